//! What a space held over a log of unknown length, in bounded memory. The log is cut into equal
//! stretches of events, and each keeps its fullest moment. When they run out, each pair becomes
//! one, which keeps the fuller: so no peak is ever lost.

use std::cmp::Reverse;
use std::mem;
use std::rc::Rc;

use serde::Serialize;

use super::kinds::Kinds;
use super::transaction::{Instant, OpenTransaction, Pending, Transaction};
use crate::quantity::{Bytes, Count};
use crate::scenario::Name;

const MAX_STRETCHES: usize = 2048;
/// How much of a moment is kept, unless it is the peak.
const MAX_TRANSACTIONS: usize = 20;
const MAX_UNITS: usize = 6;

/// The fullest moment of one stretch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    pub at: Instant,
    pub held: Bytes,
    /// What was left when the stretch ended.
    pub held_after: Bytes,
    /// How many transactions were open.
    pub open: Count,
    /// The largest of them, each with what it held then.
    pub transactions: Vec<(Transaction, Bytes)>,
    /// Largest first. With many units, they may add up to less than `held`.
    pub units: Vec<OpenUnits>,
}

/// The transactions of one kind that were open at some moment.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct OpenUnits {
    pub unit: Name,
    pub open: Count,
    pub bytes: Bytes,
}

#[derive(Clone)]
struct Sighting {
    transaction: Pending,
    plan: Option<Name>,
    held: u64,
}

impl Sighting {
    fn of(transaction: &mut OpenTransaction, peak_event: u64) -> Option<Self> {
        let held = Some(transaction.held_at(peak_event)).filter(|&held| held > 0)?;
        Some(Self {
            transaction: Rc::clone(transaction.pending.get_or_insert_default()),
            plan: transaction.plan.as_ref().map(|plan| plan.name.clone()),
            held,
        })
    }
}

#[derive(Clone, Default)]
struct Stretch {
    at: Instant,
    held: u64,
    held_after: u64,
    open: usize,
    sightings: Vec<Sighting>,
    /// The plans of the transactions that were too small to keep.
    smaller: Vec<OpenUnits>,
}

#[derive(Default)]
pub(super) struct Timeline {
    closed: Vec<Stretch>,
    /// Its sightings so far are of the transactions that have ended since its fullest moment.
    current: Stretch,
    /// A stretch has 2 to this power events.
    halvings: u32,
    /// The fullest stretch so far, with all its sightings.
    peak: Stretch,
}

impl Timeline {
    pub fn peak_event(&self) -> u64 {
        self.current.at.event
    }

    #[inline]
    pub fn on_rise(&mut self, now: Instant, held: u64) {
        if held > self.current.held {
            self.current.at = now;
            self.current.held = held;
            self.current.sightings.clear();
        }
    }

    pub fn on_end(&mut self, transaction: &mut OpenTransaction) {
        if let Some(sighting) = Sighting::of(transaction, self.peak_event()) {
            self.current.sightings.push(sighting);
        }
    }

    pub fn ends_a_stretch(&self, event: u64) -> bool {
        event.trailing_zeros() >= self.halvings
    }

    pub fn close_stretch(&mut self, now: Instant, held: u64, open: &mut [OpenTransaction]) {
        let mut stretch = mem::replace(
            &mut self.current,
            Stretch {
                at: now,
                held,
                ..Stretch::default()
            },
        );
        for transaction in open {
            stretch
                .sightings
                .extend(Sighting::of(transaction, stretch.at.event));
        }
        stretch.open = stretch.sightings.len();
        stretch.held_after = held;
        if stretch.held > self.peak.held {
            self.peak = stretch.clone();
        }
        stretch.keep_the_largest();
        self.closed.push(stretch);
        if self.closed.len() == MAX_STRETCHES {
            self.halve();
        }
    }

    fn halve(&mut self) {
        let mut stretches = mem::take(&mut self.closed).into_iter();
        while let (Some(first), Some(second)) = (stretches.next(), stretches.next()) {
            let held_after = second.held_after;
            let fuller = if second.held > first.held {
                second
            } else {
                first
            };
            self.closed.push(Stretch {
                held_after,
                ..fuller
            });
        }
        self.halvings += 1;
    }

    /// The moments in order, and the peak in full. Every transaction must have ended.
    pub fn finish(self) -> (Vec<Moment>, Moment) {
        (
            self.closed.into_iter().map(Stretch::into_moment).collect(),
            self.peak.into_moment(),
        )
    }
}

impl Stretch {
    fn keep_the_largest(&mut self) {
        if self.sightings.len() <= MAX_TRANSACTIONS {
            return;
        }
        self.sightings
            .select_nth_unstable_by_key(MAX_TRANSACTIONS, |sighting| Reverse(sighting.held));
        let smaller = self.sightings.drain(MAX_TRANSACTIONS..);
        self.smaller = by_unit(smaller.filter_map(|sighting| {
            Some(OpenUnits {
                unit: sighting.plan?,
                open: Count(1),
                bytes: Bytes(sighting.held),
            })
        }));
        self.smaller.truncate(MAX_UNITS);
        self.smaller.shrink_to_fit();
        self.sightings.shrink_to_fit();
    }

    fn into_moment(self) -> Moment {
        let known =
            |sighting: Sighting| Some((sighting.transaction.get()?.clone(), Bytes(sighting.held)));
        let mut transactions: Vec<_> = self.sightings.into_iter().filter_map(known).collect();
        transactions.sort_by_key(|(transaction, _)| transaction.rank);
        let each = transactions.iter().map(|(transaction, bytes)| OpenUnits {
            unit: transaction.unit.clone(),
            open: Count(1),
            bytes: *bytes,
        });
        let units = by_unit(each.chain(self.smaller));
        transactions.sort_by_key(|&(_, held)| Reverse(held));
        transactions.truncate(MAX_TRANSACTIONS);
        Moment {
            at: self.at,
            held: Bytes(self.held),
            held_after: Bytes(self.held_after),
            open: self.open.into(),
            transactions,
            units,
        }
    }
}

/// Adds up those of one unit. Largest first, and as given at a tie.
fn by_unit(parts: impl Iterator<Item = OpenUnits>) -> Vec<OpenUnits> {
    let mut kinds = Kinds::default();
    let mut sums: Vec<OpenUnits> = Vec::new();
    for part in parts {
        match sums.get_mut(kinds.find_or_add(&part.unit).0) {
            Some(sum) => {
                sum.open.0 += part.open.0;
                sum.bytes.0 = sum.bytes.0.saturating_add(part.bytes.0);
            }
            None => sums.push(part),
        }
    }
    sums.sort_by_key(|sum| Reverse(sum.bytes));
    sums
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::quantity::Bytes;
    use crate::staging::log::transaction::Instant;

    #[test]
    fn thinning_keeps_a_peak_of_one_event() {
        let mut timeline = Timeline::default();
        for event in 1..=10_000 {
            let now = Instant { event, time: None };
            timeline.on_rise(now, if event == 777 { 900 } else { 5 });
            if timeline.ends_a_stretch(event) {
                timeline.close_stretch(now, 0, &mut []);
            }
        }
        let (moments, peak) = timeline.finish();
        assert_eq!((moments.len(), peak.at.event), (1250, 777));
        assert_eq!(moments[777 / 8].held, Bytes(900));
    }

    #[test]
    fn the_first_of_equal_peaks_is_kept_with_what_each_stretch_left() {
        let mut timeline = Timeline::default();
        for event in 1..=10_000 {
            let now = Instant { event, time: None };
            timeline.on_rise(now, 20_000);
            if timeline.ends_a_stretch(event) {
                timeline.close_stretch(now, event, &mut []);
            }
        }
        let (moments, peak) = timeline.finish();
        assert_eq!(peak.at.event, 1);
        for (number, moment) in (0..).zip(moments) {
            assert_eq!(
                (moment.at.event, moment.held_after.0),
                (8 * number + 1, 8 * number + 8)
            );
        }
    }
}
