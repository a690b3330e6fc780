//! How full one space is as a log goes by, and the fullest that it has been.

use std::collections::VecDeque;
use std::sync::Arc;

use super::moment::{Moment, Remembered};
use super::timeline::Timeline;
use super::transaction::{Instant, Lane, Transaction, TransactionId};
use crate::quantity::{Bytes, Count, LogTime, Overflow};
use crate::scenario::Name;

/// What one space held over a log.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SpaceHistory {
    pub name: Name,
    /// Of the open transactions alone.
    pub peak: Moment,
    pub with_backlog: Bytes,
    /// The same if the target may be any time behind.
    pub with_no_lag_limit: Bytes,
    /// Each day's peak with backlog, under the time at which that day began.
    pub days: Vec<(LogTime, Bytes)>,
    /// In order. The peak is among them.
    pub moments: Vec<Moment>,
    pub crossing: Option<Crossing>,
}

/// The first change after which a subscription's open transactions held more than the cap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crossing<T = Arc<Transaction>> {
    pub at: Instant,
    /// The open transaction that then held the most there, and its largest table there.
    pub cause: T,
    pub table: Name,
}

/// A committed transaction among the last `completed_groups`.
struct Completed {
    id: TransactionId,
    bytes: u64,
    /// When the target must have taken it, if its lag has a limit.
    taken_by: Option<LogTime>,
}

pub(super) struct Level {
    name: Name,
    pub timeline: Timeline,
    /// Oldest first. The first `taken` of them have left because their time came.
    completed: VecDeque<Completed>,
    taken: usize,
    backlog: u64,
    backlog_with_no_limit: u64,
    peak_with_no_limit: u64,
    /// The peak with backlog since the last day ended.
    peak_today: u64,
    days: Vec<(LogTime, Bytes)>,
    pub crossing: Option<Crossing<TransactionId>>,
}

impl Level {
    pub fn new(name: Name, max_moments: usize) -> Self {
        Self {
            name,
            timeline: Timeline::new(max_moments),
            completed: VecDeque::new(),
            taken: 0,
            backlog: 0,
            backlog_with_no_limit: 0,
            peak_with_no_limit: 0,
            peak_today: 0,
            days: vec![],
            crossing: None,
        }
    }

    #[inline(always)]
    pub fn add(&mut self, now: Instant, lane: Lane, id: TransactionId, bytes: u64) {
        self.timeline.add(now, lane, id, bytes);
        let open = self.timeline.held;
        self.peak_today = self.peak_today.max(open.saturating_add(self.backlog));
        self.peak_with_no_limit = self
            .peak_with_no_limit
            .max(open.saturating_add(self.backlog_with_no_limit));
    }

    /// Holds a committed transaction, and gives the one that it pushes out.
    pub fn hold(
        &mut self,
        id: TransactionId,
        bytes: u64,
        taken_by: Option<LogTime>,
        groups: Count,
    ) -> Option<TransactionId> {
        self.completed.push_back(Completed {
            id,
            bytes,
            taken_by,
        });
        self.backlog = self.backlog.saturating_add(bytes);
        self.backlog_with_no_limit = self.backlog_with_no_limit.saturating_add(bytes);
        if Count::from(self.completed.len()) <= groups {
            return None;
        }
        let oldest = self.completed.pop_front()?;
        self.backlog_with_no_limit = self.backlog_with_no_limit.saturating_sub(oldest.bytes);
        if self.taken > 0 {
            self.taken -= 1;
            return None;
        }
        self.backlog = self.backlog.saturating_sub(oldest.bytes);
        Some(oldest.id)
    }

    /// When the target must have taken the oldest transaction that is still held.
    pub fn next_taken_by(&self) -> Option<LogTime> {
        self.completed.get(self.taken)?.taken_by
    }

    /// Lets go of the oldest transaction, if its time has come.
    pub fn take_due(&mut self, now: LogTime) -> Option<TransactionId> {
        self.next_taken_by().filter(|&due| due <= now)?;
        let oldest = &self.completed[self.taken];
        self.taken += 1;
        self.backlog = self.backlog.saturating_sub(oldest.bytes);
        Some(oldest.id)
    }

    pub fn end_day(&mut self, day: LogTime) {
        if self.peak_today > 0 {
            self.days.push((day, Bytes(self.peak_today)));
            self.peak_today = 0;
        }
    }

    /// Every transaction that its history may show.
    pub fn shown(&self) -> impl Iterator<Item = TransactionId> {
        let cause = self.crossing.as_ref().map(|crossing| crossing.cause);
        self.timeline.shown().chain(cause)
    }

    /// Without `has_times`, the lag has no limit.
    pub fn finish(self, ended: &Remembered, has_times: bool) -> Result<SpaceHistory, Overflow> {
        // Every other figure is at most this one.
        let with_no_lag_limit = Bytes::checked(self.peak_with_no_limit.into())?;
        let days = if has_times { self.days } else { vec![] };
        let with_lag = days.iter().map(|&(_, peak)| peak).max();
        let (moments, peak) = self.timeline.finish(ended);
        let crossing = self.crossing.and_then(|Crossing { at, cause, table }| {
            let cause = Arc::clone(ended.get(&cause)?);
            Some(Crossing { at, cause, table })
        });
        Ok(SpaceHistory {
            name: self.name,
            peak,
            with_backlog: with_lag.unwrap_or(with_no_lag_limit),
            with_no_lag_limit,
            days,
            moments,
            crossing,
        })
    }
}
