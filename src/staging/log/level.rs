//! How full one space is as a log goes by, and the fullest that it has been.

use std::collections::VecDeque;

use super::timeline::{Moment, Remembered, Timeline};
use super::transaction::{Instant, Lane, TransactionId};
use crate::quantity::{Bytes, Count, Overflow};
use crate::scenario::Name;

/// What one space held over a log.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SpaceHistory {
    pub name: Name,
    /// Of the open transactions alone.
    pub peak: Moment,
    pub with_backlog: Bytes,
    /// In order. The peak is among them.
    pub moments: Vec<Moment>,
}

pub(super) struct Level {
    pub name: Name,
    pub timeline: Timeline,
    /// The last committed transactions, which a slow target hasn't taken.
    completed: VecDeque<u64>,
    completed_bytes: u64,
    peak_with_backlog: u64,
}

impl Level {
    pub fn new(name: Name, max_moments: usize) -> Self {
        Self {
            name,
            timeline: Timeline::new(max_moments),
            completed: VecDeque::new(),
            completed_bytes: 0,
            peak_with_backlog: 0,
        }
    }

    #[inline]
    pub fn add(&mut self, now: Instant, lane: Lane, id: TransactionId, bytes: u64) {
        self.timeline.add(now, lane, id, bytes);
        let with_backlog = self.timeline.held.saturating_add(self.completed_bytes);
        self.peak_with_backlog = self.peak_with_backlog.max(with_backlog);
    }

    /// Holds a committed transaction among the last `groups`.
    pub fn hold(&mut self, bytes: u64, groups: Count) {
        self.completed.push_back(bytes);
        self.completed_bytes = self.completed_bytes.saturating_add(bytes);
        if Count::from(self.completed.len()) > groups {
            let taken = self.completed.pop_front().unwrap_or_default();
            self.completed_bytes = self.completed_bytes.saturating_sub(taken);
        }
    }

    pub fn finish(self, ended: &Remembered) -> Result<SpaceHistory, Overflow> {
        let (moments, peak) = self.timeline.finish(ended);
        Ok(SpaceHistory {
            name: self.name,
            peak,
            // Every other figure is at most this one.
            with_backlog: Bytes::checked(self.peak_with_backlog.into())?,
            moments,
        })
    }
}
