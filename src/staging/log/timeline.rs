//! What a space held over a log of unknown length, in bounded memory. Its events are cut into
//! stretches, and each keeps its fullest moment. When they run out, each pair becomes one, which
//! keeps the fuller, so no peak is ever lost.

use std::mem;

use super::transaction::{Holding, Instant, PlanId, entry};
use crate::quantity::Bytes;

/// What further plans hold is in the total, but has no part of its own.
const MAX_PLANS: usize = 16;

/// The fullest moment of one stretch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    pub at: Instant,
    pub held: Bytes,
    /// What was left when the stretch ended.
    pub held_after: Bytes,
    /// What each plan held. These may add up to less than `held`.
    pub plans: Vec<(PlanId, Bytes)>,
}

/// A sum that saturates stays in the peak, where it is found to be too large.
#[derive(Default)]
pub(super) struct Timeline {
    pub held: Bytes,
    plans: Vec<(PlanId, Bytes)>,
    closed: Vec<Moment>,
    max_stretches: usize,
    fullest: Moment,
    events_in_stretch: usize,
    events_per_stretch: usize,
}

impl Timeline {
    pub fn new(max_stretches: usize) -> Self {
        Self {
            max_stretches: max_stretches.next_multiple_of(2),
            events_per_stretch: 1,
            ..Self::default()
        }
    }

    /// Says whether the bytes were counted under their plan.
    pub fn add(&mut self, now: Instant, plan: Option<PlanId>, bytes: u64) -> bool {
        self.held.0 = self.held.0.saturating_add(bytes);
        let has_room = |plan: &PlanId| {
            self.plans.len() < MAX_PLANS || self.plans.iter().any(|(known, _)| known == plan)
        };
        let plan = plan.filter(has_room);
        if let Some(plan) = plan {
            let part = entry(&mut self.plans, plan);
            part.0 = part.0.saturating_add(bytes);
        }
        self.count_event(now);
        plan.is_some()
    }

    pub fn free(&mut self, now: Instant, plan: Option<PlanId>, holding: &Holding) {
        self.held = self.held.above(Bytes(holding.bytes));
        self.plans.retain_mut(|(known, held)| {
            if Some(*known) == plan {
                *held = held.above(Bytes(holding.in_plan));
            }
            held.0 > 0
        });
        self.count_event(now);
    }

    fn count_event(&mut self, now: Instant) {
        if self.events_in_stretch == 0 || self.held > self.fullest.held {
            self.fullest.at = now;
            self.fullest.held = self.held;
            self.fullest.plans.clone_from(&self.plans);
        }
        self.events_in_stretch += 1;
        if self.events_in_stretch == self.events_per_stretch {
            self.close_stretch();
        }
    }

    fn close_stretch(&mut self) {
        self.events_in_stretch = 0;
        self.closed.push(Moment {
            held_after: self.held,
            ..mem::take(&mut self.fullest)
        });
        if self.closed.len() == self.max_stretches {
            let mut moments = mem::take(&mut self.closed).into_iter();
            while let (Some(mut first), Some(second)) = (moments.next(), moments.next()) {
                first.held_after = second.held_after;
                self.closed.push(if second.held > first.held {
                    second
                } else {
                    first
                });
            }
            self.events_per_stretch *= 2;
        }
    }

    pub fn finish(mut self) -> Vec<Moment> {
        if self.events_in_stretch > 0 {
            self.close_stretch();
        }
        self.closed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One transaction after another, each of two events.
    fn moments_of(bytes_at: impl Fn(u64) -> u64) -> Vec<Moment> {
        let mut timeline = Timeline::new(2048);
        for event in (1..10_000).step_by(2) {
            let at = |event| Instant { event, time: None };
            timeline.add(at(event), None, bytes_at(event));
            let bytes = bytes_at(event);
            let holding = Holding {
                bytes,
                ..Holding::default()
            };
            timeline.free(at(event + 1), None, &holding);
        }
        timeline.finish()
    }

    #[test]
    fn thinning_keeps_a_peak_of_one_event() {
        let moments = moments_of(|event| if event == 777 { 900 } else { 5 });
        assert_eq!((moments.len(), moments[777 / 8].held), (1250, Bytes(900)));
    }

    #[test]
    fn the_first_of_equal_peaks_is_kept_with_what_each_stretch_left() {
        for (number, moment) in (0..).zip(moments_of(|_| 20_000)) {
            assert_eq!((moment.at.event, moment.held_after.0), (8 * number + 1, 0));
        }
    }
}
