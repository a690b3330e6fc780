//! How full one space is as a log goes by, and the fullest that it has been.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

use super::peak::Fullest;
use super::timeline::{Moment, Timeline};
use super::transaction::{Holding, Instant, PlanId, Transaction};
use crate::quantity::{Bytes, Count, LogTime, Overflow};
use crate::scenario::Name;

/// What one space held over a log.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SpaceHistory {
    pub name: Name,
    /// The peak of the open transactions alone.
    pub peak: Fullest,
    pub with_backlog: Bytes,
    /// Each day's peak with backlog, under the time at which that day began.
    pub days: Vec<(LogTime, Bytes)>,
    /// The moments are in order, and the peak is among them.
    pub moments: Vec<Moment>,
    pub crossing: Option<Crossing>,
}

/// The first change after which a subscription's open transactions held more than the cap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crossing {
    pub at: Instant,
    /// The open transaction that then held the most there, and its largest table there.
    pub cause: Arc<Transaction>,
    pub table: Name,
}

pub(super) struct Level {
    pub history: SpaceHistory,
    pub timeline: Timeline,
    /// The bytes of the last `completed_groups` commits, oldest first, and their sum.
    completed: VecDeque<u64>,
    backlog: u64,
    /// The peak with backlog since the last day ended.
    peak_today: Bytes,
}

impl Level {
    pub fn new(name: Name, max_moments: usize) -> Self {
        Self {
            history: SpaceHistory {
                name,
                ..SpaceHistory::default()
            },
            timeline: Timeline::new(max_moments),
            completed: VecDeque::new(),
            backlog: 0,
            peak_today: Bytes::ZERO,
        }
    }

    pub fn add(&mut self, now: Instant, plan: Option<PlanId>, holding: &mut Holding, bytes: u64) {
        let peak = &mut self.history.peak;
        if holding.earlier_event != peak.at.event {
            holding.earlier_event = peak.at.event;
            holding.earlier_bytes = holding.bytes;
        }
        holding.bytes = holding.bytes.saturating_add(bytes);
        if self.timeline.add(now, plan, bytes) {
            holding.in_plan = holding.in_plan.saturating_add(bytes);
        }
        let held = self.timeline.held;
        if held > peak.held {
            peak.at = now;
            peak.held = held;
            peak.transactions.clear();
        }
        self.peak_today = self
            .peak_today
            .max(Bytes(held.0.saturating_add(self.backlog)));
        self.history.with_backlog = self.history.with_backlog.max(self.peak_today);
    }

    /// Keeps what a transaction was, if the peak or the crossing shows it. Only its end tells that.
    pub fn remember(
        &mut self,
        holding: &Holding,
        first_event: u64,
        mut summary: impl FnMut() -> Arc<Transaction>,
    ) {
        let SpaceHistory { peak, crossing, .. } = &mut self.history;
        let at_peak = if holding.earlier_event == peak.at.event {
            holding.earlier_bytes
        } else {
            holding.bytes
        };
        if at_peak > 0 {
            peak.transactions.push((summary(), Bytes(at_peak)));
        }
        if let Some(crossing) = crossing
            .as_mut()
            .filter(|crossing| crossing.cause.start.event == first_event)
        {
            crossing.cause = summary();
        }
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
        if self.peak_today.0 > 0 {
            self.history
                .days
                .push((day, mem::take(&mut self.peak_today)));
        }
    }

    pub fn finish(self, has_times: bool) -> Result<SpaceHistory, Overflow> {
        let SpaceHistory {
            peak,
            days,
            with_backlog,
            ..
        } = self.history;
        Ok(SpaceHistory {
            peak: peak.summarised(),
            // Every other figure is at most this one.
            with_backlog: Bytes::checked(with_backlog.wide())?,
            days: if has_times { days } else { vec![] },
            moments: self.timeline.finish(),
            ..self.history
        })
    }
}
