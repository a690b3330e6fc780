//! Says which unit a transaction is: that of its plan or, with no plan, that of its shape.

use foldhash::HashMap;

use super::transaction::OpenTransaction;
use crate::quantity::Count;
use crate::scenario::{ByTable, Name, TableId, UnitOfRecovery};

/// More kinds than this would fill memory, and no scenario could use them.
pub const MAX_KINDS: usize = 20_000;

/// A kind of transaction, which a unit of the scenario may stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KindId(pub usize);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Classifier {
    tables: ByTable<Name>,
    /// Each kind's name, in the order that the log shows them.
    names: Vec<Name>,
    by_plan: HashMap<String, KindId>,
    shape_names: HashMap<Shape, Name>,
}

impl Classifier {
    pub(super) fn new(tables: ByTable<Name>) -> Self {
        Self {
            tables,
            ..Self::default()
        }
    }

    /// A transaction's plan or, if it has none, the name of its shape.
    pub(super) fn plan_of(&mut self, transaction: &OpenTransaction) -> Name {
        if let Some(plan) = &transaction.plan {
            return plan.name.clone();
        }
        // These are kept only for speed, so they are forgotten before they fill memory.
        if self.shape_names.len() == MAX_KINDS {
            self.shape_names.clear();
        }
        self.shape_names
            .entry(Shape::of(transaction))
            .or_insert_with_key(|shape| shape.name(&self.tables))
            .clone()
    }

    /// `None` for a new kind beyond `MAX_KINDS`.
    pub(super) fn classify(&mut self, transaction: &OpenTransaction) -> Option<KindId> {
        match &transaction.plan {
            Some(plan) => self.kind_in_plan(&plan.name),
            None => {
                let shape = self.plan_of(transaction);
                self.kind_in_plan(&shape)
            }
        }
    }

    fn kind_in_plan(&mut self, plan: &Name) -> Option<KindId> {
        if let Some(&known) = self.by_plan.get(plan.key()) {
            return Some(known);
        }
        if self.names.len() == MAX_KINDS {
            return None;
        }
        let kind = KindId(self.names.len());
        self.by_plan.insert(plan.key().to_owned(), kind);
        self.names.push(plan.clone());
        Some(kind)
    }

    pub(super) fn name(&self, kind: KindId) -> &Name {
        &self.names[kind.0]
    }

    /// The kind that a unit stands for. `None` if the log has no such transaction.
    pub fn kind_of(&self, unit: &UnitOfRecovery) -> Option<KindId> {
        self.by_plan.get(unit.name.key()).copied()
    }
}

/// What tells transactions apart in a log that names no plans.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Shape {
    /// Each table, and whether it has inserts, updates and deletes.
    tables: Vec<(TableId, [bool; 3])>,
    /// The row count's power of ten.
    magnitude: u32,
}

impl Shape {
    fn of(transaction: &OpenTransaction) -> Self {
        let mut tables = Vec::new();
        for (&table, rows) in &transaction.tables {
            let operations = [rows.inserts > 0, rows.updates > 0, rows.deletes > 0];
            tables.push((table, operations));
        }
        tables.sort_unstable();
        Self {
            tables,
            magnitude: transaction.rows.max(1).ilog10(),
        }
    }

    /// "customer+3 10-99 rows 1a2b3c4d". It depends on the shape alone, so a later log finds the
    /// same unit again.
    fn name(&self, names: &ByTable<Name>) -> Name {
        let mut tables = self.tables.clone();
        tables.sort_unstable_by_key(|&(table, _)| names[table].key());
        let mut checksum = flate2::Crc::new();
        for &(table, operations) in &tables {
            checksum.update(names[table].key().as_bytes());
            checksum.update(&operations.map(u8::from));
        }
        let first = tables
            .first()
            .map_or("", |&(table, _)| names[table].as_str());
        let others = match tables.len() {
            0 | 1 => String::new(),
            count => format!("+{}", count - 1),
        };
        let least = Count(10u64.pow(self.magnitude));
        let most = Count(least.0.saturating_mul(10) - 1);
        Name::new(&format!(
            "{first}{others} {least}-{most} rows {:08x}",
            checksum.sum()
        ))
    }
}
