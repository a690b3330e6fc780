//! A transaction: its events, what is known while it is open, and what is remembered afterwards.

use compact_str::CompactString;
use smallvec::SmallVec;

use super::classifier::KindId;
use crate::quantity::{Bytes, Count, LogTime};
use crate::scenario::{Name, TableId};
use crate::staging::engine::{IMAGES_PER_UPDATE, RowKind};
use borsh::{BorshDeserialize, BorshSerialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Operation {
    Insert,
    Update,
    Delete,
}

impl Operation {
    pub fn row_kind(self) -> RowKind {
        match self {
            Self::Update => RowKind::Update,
            Self::Insert | Self::Delete => RowKind::InsertOrDelete,
        }
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize,
)]
pub enum Ending {
    Commit,
    Rollback,
}

/// Some rows of one table that a transaction changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowChange {
    pub table: TableId,
    pub operation: Operation,
    pub rows: u64,
}

impl RowChange {
    /// Adds the rows of another, if that does the same to the same table.
    fn absorb(&mut self, other: Self) -> bool {
        let is_alike = (self.table, self.operation) == (other.table, other.operation);
        if is_alike {
            self.rows = self.rows.saturating_add(other.rows);
        }
        is_alike
    }
}

/// A small number that stands for an open transaction, and is used again once that ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lane(pub(super) usize);

/// A plan's place among those that a log has named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlanId(pub usize);

/// What one open transaction holds in one space.
#[derive(Default)]
pub(super) struct Holding {
    pub level: usize,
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
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    BorshSerialize,
    BorshDeserialize,
)]
pub struct RowCounts {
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

    pub fn by_operation(self) -> [(Operation, u64); 3] {
        [
            (Operation::Insert, self.inserts),
            (Operation::Update, self.updates),
            (Operation::Delete, self.deletes),
        ]
    }

    pub fn all(self) -> u64 {
        self.inserts
            .saturating_add(self.updates)
            .saturating_add(self.deletes)
    }

    pub fn images(self) -> u64 {
        self.updates
            .saturating_mul(IMAGES_PER_UPDATE.0)
            .saturating_add(self.inserts)
            .saturating_add(self.deletes)
    }

    pub fn raise_to(&mut self, other: Self) {
        self.inserts = self.inserts.max(other.inserts);
        self.updates = self.updates.max(other.updates);
        self.deletes = self.deletes.max(other.deletes);
    }
}

/// A transaction's changes. Most are never needed by table, so they are only added up when asked
/// for, or to keep the list short.
#[derive(Default)]
pub(super) struct Changes {
    list: SmallVec<[RowChange; 2]>,
}

impl Changes {
    pub fn add(&mut self, change: RowChange) {
        if let Some(last) = self.list.last_mut()
            && last.absorb(change)
        {
            return;
        }
        if self.list.len() == self.list.capacity() {
            self.make_room();
        }
        self.list.push(change);
    }

    /// Adds up a long list, so that it grows with the tables and not with the changes.
    #[cold]
    fn make_room(&mut self) {
        if self.list.len() >= 64 {
            self.list
                .sort_unstable_by_key(|change| (change.table, change.operation));
            self.list.dedup_by(|next, kept| kept.absorb(*next));
        }
        self.list.reserve(self.list.len());
    }

    /// In the order of the tables.
    pub fn by_table(&self) -> TableRows {
        let mut rows = TableRows::new();
        for change in &self.list {
            let at = rows.partition_point(|&(table, _)| table < change.table);
            if rows.get(at).is_none_or(|&(table, _)| table != change.table) {
                rows.insert(at, (change.table, RowCounts::default()));
            }
            rows[at].1.add(change.operation, change.rows);
        }
        rows
    }
}

pub(super) type TableRows = SmallVec<[(TableId, RowCounts); 8]>;

/// What units are derived from: a transaction that has ended, or is open where the log stops.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Finished {
    pub(super) kind: KindId,
    /// Empty if the log names no job.
    pub(super) job: String,
    pub(super) first_event: u64,
    pub(super) last_event: u64,
    pub(super) is_committed: bool,
    /// In the order of the tables.
    pub(super) rows: Vec<(TableId, RowCounts)>,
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
    pub changes: Changes,
    /// In the order of the spaces.
    pub holdings: SmallVec<[Holding; 2]>,
}

impl OpenTransaction {
    pub fn holding_in(&mut self, level: usize) -> &mut Holding {
        let at = self
            .holdings
            .partition_point(|holding| holding.level < level);
        if self
            .holdings
            .get(at)
            .is_none_or(|holding| holding.level != level)
        {
            self.holdings.insert(
                at,
                Holding {
                    level,
                    ..Holding::default()
                },
            );
        }
        &mut self.holdings[at]
    }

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
    /// `None` if it is still open when the log ends.
    pub end: Option<Instant>,
}
