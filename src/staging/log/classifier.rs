//! Says which unit a transaction is: the first whose rule it meets, or else that of its plan. In a
//! log with no plans, a transaction's shape stands for its plan.

use std::cell::LazyCell;

use foldhash::HashMap;

use super::inputs::ReplayInputs;
use super::kind::TransactionKind;
use super::transaction::KindId;
use super::transaction::OpenTransaction;
use crate::quantity::Count;
use crate::scenario::{ByTable, LogRule, Name, TableId, UnitOfRecovery};

/// More kinds than this would fill memory, and no scenario could use them.
pub const MAX_KINDS: usize = 20_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct KindsOfPlan {
    /// The kinds are in the order of the scenario's units.
    parts: Vec<KindId>,
    rest: Option<KindId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Classifier {
    kinds: Vec<TransactionKind>,
    by_plan: HashMap<String, KindsOfPlan>,
    shape_names: HashMap<Shape, Name>,
}

impl Classifier {
    pub(super) fn new(inputs: &ReplayInputs) -> Self {
        let mut classifier = Self::default();
        for kind in &inputs.kinds {
            classifier.add(kind.clone());
        }
        classifier
    }

    fn add(&mut self, kind: TransactionKind) -> KindId {
        let id = KindId(self.kinds.len());
        let of_plan = self
            .by_plan
            .entry(kind.rule.plan.key().to_owned())
            .or_default();
        if kind.rule.is_whole_plan() {
            of_plan.rest.get_or_insert(id);
        } else {
            of_plan.parts.push(id);
        }
        self.kinds.push(kind);
        id
    }

    /// A transaction's plan or, if it has none, the name of its shape.
    pub(super) fn plan_of(&mut self, transaction: &OpenTransaction, inputs: &ReplayInputs) -> Name {
        if let Some(plan) = &transaction.plan {
            return plan.clone();
        }
        // These are kept only for speed, so they are forgotten before they fill memory.
        if self.shape_names.len() == MAX_KINDS {
            self.shape_names.clear();
        }
        self.shape_names
            .entry(Shape::new(transaction))
            .or_insert_with_key(|shape| shape.name(&inputs.names))
            .clone()
    }

    /// Finds a transaction's kind, or gives `None` for a new one beyond `MAX_KINDS`.
    pub(super) fn classify(
        &mut self,
        transaction: &OpenTransaction,
        inputs: &ReplayInputs,
    ) -> Option<KindId> {
        let name = self.plan_of(transaction, inputs);
        let rows = LazyCell::new(|| inputs.replicated(&transaction.changes));
        let known = self.find(&name, |kind| kind.takes(&transaction.job, &rows));
        if known.is_some() || self.kinds.len() >= MAX_KINDS {
            return known;
        }
        let rule = LogRule::of_plan(name.clone());
        let tables = vec![];
        Some(self.add(TransactionKind { name, rule, tables }))
    }

    /// Finds the first part of a plan that is wanted, or else the rest of the plan.
    fn find(&self, plan: &Name, is_wanted: impl Fn(&TransactionKind) -> bool) -> Option<KindId> {
        let of_plan = self.by_plan.get(plan.key())?;
        let mut parts = of_plan.parts.iter().copied();
        parts
            .find(|id| is_wanted(&self.kinds[id.0]))
            .or(of_plan.rest)
    }

    pub fn kind(&self, id: KindId) -> &TransactionKind {
        &self.kinds[id.0]
    }

    /// The kind that a unit stands for. `None` if the log can have no such transaction.
    pub fn kind_of(&self, unit: &UnitOfRecovery) -> Option<KindId> {
        let rule = unit.log_rule();
        self.find(&rule.plan, |kind| kind.rule == rule)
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
    fn new(transaction: &OpenTransaction) -> Self {
        let mut tables = Vec::new();
        for (table, rows) in &transaction.changes {
            let operations = [rows.inserts > 0, rows.updates > 0, rows.deletes > 0];
            tables.push((*table, operations));
        }
        Self {
            tables,
            magnitude: transaction.rows.max(1).ilog10(),
        }
    }

    /// A name like "customer+3 10-99 rows 1a2b3c4d" depends on the shape alone, so a later log finds the
    /// same unit again.
    fn name(&self, names: &ByTable<Name>) -> Name {
        let mut tables = self.tables.clone();
        tables.sort_unstable_by_key(|&(table, _)| names[table].key());
        let mut checksum = crc32fast::Hasher::new();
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
            checksum.finalize()
        ))
    }
}
