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

pub(super) struct Level {
    name: Name,
    pub timeline: Timeline,
    /// The bytes of the last `completed_groups` commits, oldest first, and their sum.
    completed: VecDeque<u64>,
    backlog: u64,
    peak_with_backlog: u64,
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
            backlog: 0,
            peak_with_backlog: 0,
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
        self.peak_with_backlog = self.peak_with_backlog.max(self.peak_today);
    }

    /// Holds a committed transaction until `groups` later ones have come, as a stopped target would.
    pub fn hold(&mut self, bytes: u64, groups: Count) {
        self.completed.push_back(bytes);
        self.backlog = self.backlog.saturating_add(bytes);
        if Count::from(self.completed.len()) > groups
            && let Some(oldest) = self.completed.pop_front()
        {
            self.backlog = self.backlog.saturating_sub(oldest);
        }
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

    pub fn finish(self, ended: &Remembered, has_times: bool) -> Result<SpaceHistory, Overflow> {
        // Every other figure is at most this one.
        let with_backlog = Bytes::checked(self.peak_with_backlog.into())?;
        let days = if has_times { self.days } else { vec![] };
        let (moments, peak) = self.timeline.finish(ended);
        let crossing = self.crossing.and_then(|Crossing { at, cause, table }| {
            let cause = Arc::clone(ended.get(&cause)?);
            Some(Crossing { at, cause, table })
        });
        Ok(SpaceHistory {
            name: self.name,
            peak,
            with_backlog,
            days,
            moments,
            crossing,
        })
    }
}
