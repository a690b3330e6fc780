//! What is told of each transaction once its unit is known, and what every replay keeps of that.

use super::classifier::{Classifier, KindId};
use super::overlaps::Overlaps;
use super::transaction::{OpenTransaction, Transaction};
use crate::quantity::{Count, LogTime};
use crate::scenario::Hours;

const MAX_LARGEST: usize = 20;

/// A transaction that has ended, or that is still open where the log stops.
pub struct Ended<'a> {
    pub(super) transaction: &'a OpenTransaction,
    /// `None` once the log has too many kinds.
    pub(super) kind: Option<KindId>,
    pub(super) last_event: u64,
    /// The latest time that the log has shown.
    pub(super) clock: Option<LogTime>,
    pub(super) classifier: &'a Classifier,
}

impl Ended<'_> {
    /// Adds the minutes in which it was open, or may have been.
    pub(super) fn mark(&self, hours: &mut Hours) {
        match self.transaction.start_clock.zip(self.clock) {
            Some((start, end)) => hours.add_times(start, end),
            None => hours.add_times(LogTime(0), LogTime(LogTime::DAY)),
        }
    }
}

/// A transaction's stay in the spaces: from its first change until the last of them lets it go.
#[derive(Clone, Copy)]
pub struct Stay {
    pub(super) kind: KindId,
    pub(super) first_event: u64,
    pub(super) last_event: u64,
}

/// Hears of each transaction, in the order in which they end or leave.
pub trait Observer {
    fn ended(&mut self, _ended: &Ended) {}

    /// Whether it wants `left` even if the lag has no limit.
    fn follows_stays(&self) -> bool {
        false
    }

    fn left(&mut self, _stay: Stay) {}

    /// Why it can't go on, if it can't. This is asked every so often.
    fn refusal(&self) -> Option<String> {
        None
    }
}

/// A replay alone needs no other.
impl Observer for () {}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transactions {
    /// Largest first.
    pub largest: Vec<Transaction>,
    /// With a limit on the lag, a transaction overlaps others for as long as it is held.
    pub overlaps: Overlaps,
    has_lag: bool,
    /// By kind, the rows of its longest transaction.
    most_rows: Vec<Count>,
}

impl Transactions {
    pub(super) fn new(has_lag: bool) -> Self {
        Self {
            has_lag,
            ..Self::default()
        }
    }

    pub(super) fn is_among_the_largest(&self, bytes: u64) -> bool {
        let least = self.largest.get(MAX_LARGEST - 1);
        least.is_none_or(|least| bytes > least.bytes.0)
    }

    pub(super) fn add_large(&mut self, transaction: Transaction) {
        let is_larger = |other: &Transaction| other.bytes >= transaction.bytes;
        let rank = self.largest.partition_point(is_larger);
        self.largest.insert(rank, transaction);
        self.largest.truncate(MAX_LARGEST);
    }

    /// 0 if the log has none of that kind.
    pub fn most_rows(&self, kind: KindId) -> Count {
        self.most_rows.get(kind.0).copied().unwrap_or_default()
    }
}

impl Observer for Transactions {
    fn ended(&mut self, ended: &Ended) {
        let Some(kind) = ended.kind else {
            return;
        };
        if !self.has_lag {
            let first_event = ended.transaction.start.event;
            self.overlaps.add(kind, first_event, ended.last_event);
        }
        if self.most_rows.len() <= kind.0 {
            self.most_rows.resize(kind.0 + 1, Count::ZERO);
        }
        self.most_rows[kind.0] = self.most_rows[kind.0].max(Count(ended.transaction.rows));
    }

    fn left(&mut self, stay: Stay) {
        if self.has_lag {
            self.overlaps
                .add(stay.kind, stay.first_event, stay.last_event);
        }
    }
}
