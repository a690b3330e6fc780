//! Sorts transactions into kinds of unit: one for each plan and, for those with no plan, one for
//! each shape.

use foldhash::HashMap;

use super::event::Operation;
use crate::quantity::Count;
use crate::scenario::{ByTable, Name, TableId};

/// The rows of one table, by operation.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RowCounts {
    pub inserts: u64,
    pub updates: u64,
    pub deletes: u64,
}

impl RowCounts {
    pub fn add(&mut self, operation: Operation, rows: u64) {
        let count = match operation {
            Operation::Insert => &mut self.inserts,
            Operation::Update => &mut self.updates,
            Operation::Delete => &mut self.deletes,
        };
        *count = count.saturating_add(rows);
    }

    pub fn raise_to(&mut self, other: Self) {
        self.inserts = self.inserts.max(other.inserts);
        self.updates = self.updates.max(other.updates);
        self.deletes = self.deletes.max(other.deletes);
    }

    fn each(self) -> [u64; 3] {
        [self.inserts, self.updates, self.deletes]
    }
}

/// A transaction's rows in each table.
pub(super) type Tally = HashMap<TableId, RowCounts>;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Shape {
    /// Each table, and whether it has inserts, updates and deletes.
    touched: Vec<(TableId, [bool; 3])>,
    /// The row count's power of ten.
    magnitude: u32,
}

/// Names the transactions that have no plan, each by its shape.
#[derive(Default)]
pub(super) struct ShapeNames(HashMap<Shape, Name>);

impl ShapeNames {
    /// Names are kept only for speed, so they are forgotten before they fill memory.
    const MAX_KEPT: usize = 10_000;

    pub fn of(&mut self, tally: &Tally, tables: &ByTable<Name>) -> Name {
        if self.0.len() == Self::MAX_KEPT {
            self.0.clear();
        }
        self.0
            .entry(Shape::of(tally))
            .or_insert_with_key(|shape| shape.name(tables))
            .clone()
    }
}

/// A kind of unit, numbered in the order that the log shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KindId(pub usize);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Kinds {
    pub names: Vec<Name>,
    by_name: HashMap<String, KindId>,
}

impl Kinds {
    pub fn find(&self, name: &Name) -> Option<KindId> {
        self.by_name.get(name.key()).copied()
    }

    pub fn find_or_add(&mut self, name: &Name) -> KindId {
        if let Some(known) = self.find(name) {
            return known;
        }
        let kind = KindId(self.names.len());
        self.by_name.insert(name.key().to_owned(), kind);
        self.names.push(name.clone());
        kind
    }
}

impl Shape {
    fn of(tally: &Tally) -> Self {
        let mut touched = Vec::new();
        for (&table, counts) in tally {
            touched.push((table, counts.each().map(|rows| rows > 0)));
        }
        touched.sort_unstable();
        let rows = tally
            .values()
            .flat_map(|counts| counts.each())
            .fold(0, u64::saturating_add);
        Self {
            touched,
            magnitude: rows.max(1).ilog10(),
        }
    }

    /// "customer+3 10-99 rows 1a2b3c4d". It depends on the shape alone, so a later log finds the
    /// same unit again.
    fn name(&self, tables: &ByTable<Name>) -> Name {
        let mut touched = self.touched.clone();
        touched.sort_unstable_by_key(|&(table, _)| tables[table].key());
        let mut checksum = flate2::Crc::new();
        for &(table, operations) in &touched {
            checksum.update(tables[table].key().as_bytes());
            checksum.update(&operations.map(u8::from));
        }
        let first = touched
            .first()
            .map_or("", |&(table, _)| tables[table].as_str());
        let others = match touched.len() {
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
