//! Ours: the least that a subscription's peaks say it needs.

use super::cap::Marks;
use crate::quantity::Bytes;
use crate::scenario::{PeakSource, Subscription};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Floor {
    /// The largest of the engine's own marks. Nothing lowers it.
    pub measured: Bytes,
    /// The largest replayed peak that the units can't account for. Nothing lowers it either.
    pub unexplained: Bytes,
    /// The largest replayed peak that the units could hold. It falls if they are made to hold less.
    pub explained: Bytes,
}

impl Floor {
    /// `units_hold` is the most that the units hold without any `commit_every`.
    pub(super) fn new(subscription: &Subscription, marks: Marks, units_hold: Bytes) -> Self {
        let mut floor = Self {
            measured: marks.counted(subscription),
            ..Self::default()
        };
        for peak in subscription.peaks_from(PeakSource::Replay) {
            let largest = if peak.before_edit || peak.bytes.0 <= units_hold {
                &mut floor.explained
            } else {
                &mut floor.unexplained
            };
            *largest = peak.bytes.0.max(*largest);
        }
        floor
    }

    /// The part that no change to the units can lower.
    pub fn firm(self) -> Bytes {
        self.measured.max(self.unexplained)
    }

    /// `with_backlog` is the units' total, retained and backlog together.
    pub fn bytes(self, with_backlog: u128) -> u128 {
        let replayed = self.explained.wide().min(with_backlog);
        replayed.max(self.firm().wide())
    }
}
