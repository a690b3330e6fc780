//! The events of a log, in order.

use serde::Serialize;

use crate::quantity::{Count, LogTime};
use crate::scenario::{Name, TableId};
use crate::staging::engine::RowKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Commit,
    Rollback,
}

/// A small number that stands for an open transaction, and is used again once that ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane(pub usize);

impl Lane {
    /// This lane's entry, made if need be.
    pub(super) fn of<T: Default>(self, lanes: &mut Vec<T>) -> &mut T {
        if lanes.len() <= self.0 {
            lanes.resize_with(self.0 + 1, T::default);
        }
        &mut lanes[self.0]
    }
}

/// A plan's name, and how many others the log named before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlanName {
    pub name: Name,
    pub rank: usize,
}

/// Some rows of one table that a transaction changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowChange {
    pub table: TableId,
    pub operation: Operation,
    pub rows: u64,
}

/// Takes a log's events, in order. Only changes and ends count as events.
pub trait EventSink {
    /// Comes before a transaction's first change.
    fn begin(&mut self, _lane: Lane, _ur: &[u8]) {}
    /// Comes before the first change that names the job.
    fn name_job(&mut self, _lane: Lane, _job: &[u8]) {}
    /// Comes before the first change that names the plan.
    fn name_plan(&mut self, lane: Lane, plan: &PlanName);
    /// The events from here on are at this time.
    fn set_time(&mut self, _time: LogTime) {}
    fn change(&mut self, lane: Lane, change: RowChange);
    /// It has no lane if the transaction changed nothing.
    fn end(&mut self, lane: Option<Lane>, ending: Ending);
    /// Why it can't go on, if it can't. This is asked every so often.
    fn refusal(&self) -> Option<String> {
        None
    }
}

/// What the reading of a log found, besides its events.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LogFacts {
    /// Audit records don't say when a transaction committed, so its overlaps are understated.
    pub is_lower_bound: bool,
    /// Why the times were left out, if there are some that can't be read.
    pub unreadable_time: Option<String>,
    pub skipped_tables: Vec<SkippedTable>,
    /// The rows of a refresh, which is no transaction.
    pub refresh_rows: Count,
    pub ignored_columns: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SkippedTable {
    pub name: Name,
    pub rows: Count,
}
