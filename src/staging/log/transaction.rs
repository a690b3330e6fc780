//! A transaction while it is open, and what is remembered of it afterwards.

use std::cell::OnceCell;
use std::rc::Rc;

use compact_str::CompactString;
use foldhash::HashMap;

use super::event::PlanName;
use super::kinds::Tally;
use crate::quantity::{Bytes, Count, LogTime};
use crate::scenario::{Name, TableId};

/// A point in a log.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Instant {
    pub event: u64,
    pub time: Option<LogTime>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transaction {
    pub ur: CompactString,
    pub unit: Name,
    /// Orders units that hold the same: by when the log first named their plan.
    pub(super) rank: usize,
    /// Empty if the log doesn't say.
    pub job: CompactString,
    pub rows: Count,
    pub bytes: Bytes,
    pub start: Instant,
    /// `None` if it is still open when the log ends.
    pub end: Option<Instant>,
}

/// A transaction that was seen while open. Its facts are filled in when it ends.
pub(super) type Pending = Rc<OnceCell<Transaction>>;

#[derive(Default)]
pub(super) struct OpenTransaction {
    pub ur: Vec<u8>,
    pub job: Vec<u8>,
    pub plan: Option<PlanName>,
    pub start: Instant,
    pub rows: u64,
    pub bytes: u64,
    /// Kept only while the plan is unknown, to find the shape.
    pub tally: Tally,
    /// Kept only with several subscriptions, to free each one's part.
    pub by_table: HashMap<TableId, u64>,
    pub pending: Option<Pending>,
    /// The last peak before its latest change, and what it held then. So a new peak costs nothing,
    /// however many transactions are open.
    noted_peak: u64,
    noted_bytes: u64,
}

impl OpenTransaction {
    pub fn held_at(&self, peak_event: u64) -> u64 {
        if self.noted_peak == peak_event {
            self.noted_bytes
        } else {
            self.bytes
        }
    }

    /// `peak_event` is that of the last peak before this change.
    pub fn add(&mut self, rows: u64, bytes: u64, peak_event: u64) {
        self.noted_bytes = self.held_at(peak_event);
        self.noted_peak = peak_event;
        self.rows = self.rows.saturating_add(rows);
        self.bytes = self.bytes.saturating_add(bytes);
    }

    pub fn summary(&self, unit: Name, end: Option<Instant>) -> Transaction {
        Transaction {
            ur: String::from_utf8_lossy(&self.ur).into(),
            unit,
            rank: self.plan.as_ref().map_or(usize::MAX, |plan| plan.rank),
            job: String::from_utf8_lossy(&self.job).into(),
            rows: Count(self.rows),
            bytes: Bytes(self.bytes),
            start: self.start,
            end,
        }
    }

    /// Makes it ready for the next transaction, and keeps its buffers.
    pub fn clear(&mut self) {
        self.job.clear();
        self.plan = None;
        self.rows = 0;
        self.bytes = 0;
        self.noted_bytes = 0;
        if !self.tally.is_empty() {
            self.tally.clear();
        }
    }
}
