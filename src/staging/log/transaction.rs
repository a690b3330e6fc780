//! A transaction: its events, what is known while it is open, and what is remembered afterwards.

use compact_str::CompactString;

use crate::quantity::{Bytes, Count, LogTime};
use crate::scenario::{Name, TableId};
use crate::staging::engine::IMAGES_PER_UPDATE;
use borsh::{BorshDeserialize, BorshSerialize};

/// Where a list implies a commit and also has a rollback, the rollback sorts first and so counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub enum Ending {
    Rollback,
    Commit,
}

/// A small number that stands for an open transaction, and is used again once that ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lane(pub(super) usize);

/// A kind of transaction, which a unit of the scenario may stand for.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize,
)]
pub struct KindId(pub usize);

/// A plan's place among those that a log has named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlanId(pub usize);

/// What one open transaction holds in one space.
#[derive(Default)]
pub(super) struct Holding {
    pub bytes: u64,
    /// The part of that which the chart counts under its plan.
    pub in_plan: u64,
    /// The space's peak before the transaction's latest change, and what it held then. So a new
    /// peak costs nothing, however many transactions are open.
    pub earlier_event: u64,
    pub earlier_bytes: u64,
}

/// A point in a log. Only changes and ends count as events.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Instant {
    pub event: u64,
    pub time: Option<LogTime>,
}

/// The rows of one table, by operation.
#[derive(
    Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize,
)]
pub struct RowCounts {
    pub inserts: u64,
    pub updates: u64,
    pub deletes: u64,
}

impl From<[u64; 3]> for RowCounts {
    fn from([inserts, updates, deletes]: [u64; 3]) -> Self {
        Self {
            inserts,
            updates,
            deletes,
        }
    }
}

impl RowCounts {
    pub fn add(&mut self, other: Self) {
        self.inserts = self.inserts.saturating_add(other.inserts);
        self.updates = self.updates.saturating_add(other.updates);
        self.deletes = self.deletes.saturating_add(other.deletes);
    }

    pub fn all(self) -> u64 {
        self.inserts
            .saturating_add(self.updates)
            .saturating_add(self.deletes)
    }

    pub fn images(self) -> u64 {
        let updates = self.updates.saturating_mul(IMAGES_PER_UPDATE.0);
        Self { updates, ..self }.all()
    }

    pub fn raise_to(&mut self, other: Self) {
        self.inserts = self.inserts.max(other.inserts);
        self.updates = self.updates.max(other.updates);
        self.deletes = self.deletes.max(other.deletes);
    }
}

/// A transaction's rows, in the order of the tables.
pub(super) type TableRows = Vec<(TableId, RowCounts)>;

/// What units are derived from: a transaction that has ended, or is open where the log stops.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Finished {
    pub(super) kind: KindId,
    /// Empty if the log names no job.
    pub(super) job: String,
    pub(super) first_event: u64,
    pub(super) last_event: u64,
    pub(super) is_committed: bool,
    pub(super) rows: TableRows,
}

pub(super) fn rows_in(tables: &[(TableId, RowCounts)]) -> u64 {
    tables
        .iter()
        .map(|(_, rows)| rows.all())
        .fold(0, u64::saturating_add)
}

#[derive(Default)]
pub(super) struct OpenTransaction {
    pub ur: CompactString,
    /// Empty until the log names it.
    pub job: CompactString,
    pub plan: Option<Name>,
    pub plan_id: Option<PlanId>,
    pub start: Instant,
    pub rows: u64,
    pub bytes: u64,
    pub changes: TableRows,
    /// What it holds in each space, in the order of the spaces.
    pub holdings: Vec<(usize, Holding)>,
}

/// Finds a key's value in a short, sorted list, and adds the key if it isn't there.
pub(super) fn entry<K: Ord + Copy, V: Default>(list: &mut Vec<(K, V)>, key: K) -> &mut V {
    let at = list.partition_point(|(other, _)| *other < key);
    if list.get(at).is_none_or(|(other, _)| *other != key) {
        list.insert(at, (key, V::default()));
    }
    &mut list[at].1
}

impl OpenTransaction {
    pub fn summary(&self, unit: Name, end: Option<Instant>) -> Transaction {
        Transaction {
            ur: self.ur.clone(),
            unit,
            plan: self.plan.clone(),
            job: self.job.clone(),
            rows: Count(self.rows),
            bytes: Bytes(self.bytes),
            start: self.start,
            end,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transaction {
    pub ur: CompactString,
    pub unit: Name,
    pub plan: Option<Name>,
    /// Empty if the log doesn't say.
    pub job: CompactString,
    pub rows: Count,
    pub bytes: Bytes,
    pub start: Instant,
    /// A transaction that is still open when the log ends has no end.
    pub end: Option<Instant>,
}
