//! A log of row changes, and how its units of recovery are sorted into types.

use foldhash::HashMap;

use super::engine::RowKind;
use crate::quantity::Count;
use crate::scenario::{Name, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Insert,
    Update,
    Delete,
}

impl Operation {
    pub fn row_kind(self) -> RowKind {
        if self == Self::Update {
            RowKind::Update
        } else {
            RowKind::InsertOrDelete
        }
    }
}

/// One row of a trace. A slot is a small number that stands for an open unit, and is used again
/// once that ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// `plan` is given once, on the first of the unit's rows that names it.
    Change {
        slot: usize,
        table: usize,
        operation: Operation,
        plan: Option<Name>,
    },
    Commit {
        slot: usize,
    },
    Rollback {
        slot: usize,
    },
    /// A commit or rollback with no changes before it.
    EmptyEnd,
}

/// The inserts, updates and deletes in each table.
pub(super) type Tally = HashMap<usize, [u64; 3]>;

/// The slot's entry, made if need be.
pub(super) fn entry<T: Default>(slots: &mut Vec<T>, slot: usize) -> &mut T {
    if slots.len() <= slot {
        slots.resize_with(slot + 1, T::default);
    }
    &mut slots[slot]
}

/// The set of (table, operation) in a unit, and the number of digits in its row count.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Shape(Vec<(usize, [bool; 3])>, u32);

/// Numbers the types of unit: one for each plan, and for units with no plan, one for each shape.
#[derive(Default)]
pub(super) struct Types {
    pub names: Vec<Name>,
    by_name: HashMap<String, usize>,
    by_shape: HashMap<Shape, usize>,
}

impl Types {
    pub fn of_plan(&mut self, plan: &Name) -> usize {
        if let Some(&known) = self.by_name.get(plan.key()) {
            return known;
        }
        self.by_name.insert(plan.key().to_owned(), self.names.len());
        self.names.push(plan.clone());
        self.names.len() - 1
    }

    pub fn of_shape(&mut self, tally: &Tally, tables: &[Table]) -> usize {
        let mut touched: Vec<_> = tally
            .iter()
            .map(|(&table, counts)| (table, counts.map(|rows| rows > 0)))
            .collect();
        touched.sort_unstable();
        let shape = Shape(
            touched,
            tally.values().flatten().sum::<u64>().max(1).ilog10(),
        );
        if let Some(&known) = self.by_shape.get(&shape) {
            return known;
        }
        let number = self.of_plan(&shape.name(tables));
        self.by_shape.insert(shape, number);
        number
    }
}

impl Shape {
    /// "customer+3 10-99 rows 1a2b3c4d". It depends on the shape alone, so a later trace finds the
    /// same unit again.
    fn name(&self, tables: &[Table]) -> Name {
        let mut touched: Vec<_> = self
            .0
            .iter()
            .map(|&(table, operations)| (&tables[table].name, operations))
            .collect();
        touched.sort_unstable_by_key(|(name, _)| name.key());
        let mut checksum = flate2::Crc::new();
        for (name, operations) in &touched {
            checksum.update(name.key().as_bytes());
            checksum.update(&operations.map(u8::from));
        }
        let first = touched.first().map_or("", |(name, _)| name.as_str());
        let others = if touched.len() > 1 {
            format!("+{}", touched.len() - 1)
        } else {
            String::new()
        };
        let least = Count(10u64.pow(self.1));
        let most = Count(least.0.saturating_mul(10) - 1);
        Name::new(&format!(
            "{first}{others} {least}-{most} rows {:08x}",
            checksum.sum()
        ))
    }
}
