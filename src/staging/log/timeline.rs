//! What a space held over a log of unknown length, in bounded memory. Its events are cut into
//! stretches, and each keeps its fullest moment. When they run out, each pair becomes one, which
//! keeps the fuller: so no peak is ever lost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

use super::classifier::KindId;
use super::moment::{Known, MAX_TRANSACTIONS, Moment, Part, Remembered, State, Stretch, by_unit};
use super::transaction::{Instant, Lane, TransactionId};
use crate::quantity::{Bytes, Count};

/// What one open transaction holds in this space.
struct Holding {
    lane: Lane,
    id: TransactionId,
    bytes: u64,
    /// The fullest event before its latest change, and what it held then. So a new fullest moment
    /// costs nothing, however many transactions are open.
    earlier_event: u64,
    earlier_bytes: u64,
    /// Whether a closed stretch shows it.
    is_shown: bool,
}

impl Holding {
    fn bytes_at(&self, fullest: Instant) -> u64 {
        if self.earlier_event == fullest.event {
            self.earlier_bytes
        } else {
            self.bytes
        }
    }
}

/// What a transaction leaves behind when it ends.
pub(super) struct Freed {
    pub bytes: u64,
    /// Whether a moment may show it, so that it must be remembered.
    pub is_shown: bool,
}

/// A sum that saturates stays in the peak, where it is found to be too large.
#[derive(Default)]
pub(super) struct Timeline {
    pub held: u64,
    holdings: Vec<Holding>,
    /// By lane, the number of its holding, from 1, or else 0.
    numbers: Vec<u32>,
    closed: Vec<Stretch>,
    max_stretches: usize,
    /// Its parts so far are of the transactions that have ended since its fullest moment.
    current: Stretch,
    /// The bytes of the largest of those parts, with the least on top.
    largest_ended: BinaryHeap<Reverse<u64>>,
    /// Those that were already too small to show when they ended.
    small_ended: Vec<(KindId, u64)>,
    events_in_current: usize,
    events_per_stretch: usize,
    /// The fullest stretch so far, with all its parts.
    peak: Stretch,
}

impl Timeline {
    pub fn new(max_stretches: usize) -> Self {
        Self {
            max_stretches: max_stretches.next_multiple_of(2),
            events_per_stretch: 1,
            ..Self::default()
        }
    }

    #[inline(always)]
    pub fn add(&mut self, now: Instant, lane: Lane, id: TransactionId, bytes: u64) {
        let at = self.position(lane).unwrap_or_else(|| self.begin(lane, id));
        let holding = &mut self.holdings[at];
        if holding.earlier_event != self.current.at.event {
            holding.earlier_event = self.current.at.event;
            holding.earlier_bytes = holding.bytes;
        }
        holding.bytes = holding.bytes.saturating_add(bytes);
        self.held = self.held.saturating_add(bytes);
        self.events_in_current += 1;
        if self.held > self.current.held {
            self.current.at = now;
            self.current.held = self.held;
            self.current.parts.clear();
            self.largest_ended.clear();
            self.small_ended.clear();
        }
    }

    #[inline(always)]
    fn position(&self, lane: Lane) -> Option<usize> {
        (*self.numbers.get(lane.0)? as usize).checked_sub(1)
    }

    fn begin(&mut self, lane: Lane, id: TransactionId) -> usize {
        self.holdings.push(Holding {
            lane,
            id,
            bytes: 0,
            earlier_event: 0,
            earlier_bytes: 0,
            is_shown: false,
        });
        if self.numbers.len() <= lane.0 {
            self.numbers.resize(lane.0 + 1, 0);
        }
        self.numbers[lane.0] = self.holdings.len() as u32;
        self.holdings.len() - 1
    }

    /// `None` if the transaction holds nothing here.
    #[inline]
    pub fn free(&mut self, lane: Lane, kind: Option<KindId>) -> Option<Freed> {
        let at = self.position(lane)?;
        let holding = self.holdings.swap_remove(at);
        if let Some(moved) = self.holdings.get(at) {
            self.numbers[moved.lane.0] = self.numbers[lane.0];
        }
        self.numbers[lane.0] = 0;
        self.held = self.held.saturating_sub(holding.bytes);
        self.events_in_current += 1;
        let bytes = holding.bytes_at(self.current.at);
        let is_part = bytes > 0 && self.note_ended(holding.id, bytes, kind);
        Some(Freed {
            bytes: holding.bytes,
            is_shown: holding.is_shown || is_part,
        })
    }

    /// Notes its part of the fullest moment, and says whether that may be shown by itself.
    fn note_ended(&mut self, id: TransactionId, bytes: u64, kind: Option<KindId>) -> bool {
        if self.largest_ended.len() == MAX_TRANSACTIONS {
            let is_small = self
                .largest_ended
                .peek()
                .is_some_and(|least| bytes <= least.0);
            if let Some(kind) = kind.filter(|_| is_small) {
                self.small_ended.push((kind, bytes));
                return false;
            }
            self.largest_ended.pop();
        }
        self.largest_ended.push(Reverse(bytes));
        self.current.parts.push(Part {
            id,
            bytes,
            state: State::Ended(kind),
        });
        true
    }

    /// Closing a stretch reads every open transaction, so with many of them a stretch is longer.
    #[inline]
    pub fn is_stretch_over(&self) -> bool {
        let crowd = self.holdings.len().saturating_sub(64);
        self.events_in_current >= self.events_per_stretch.max(4 * crowd)
    }

    pub fn close_stretch(&mut self, now: Instant, known: &Known) {
        if mem::take(&mut self.events_in_current) == 0 {
            return;
        }
        let next = Stretch {
            at: now,
            held: self.held,
            ..Stretch::default()
        };
        let mut stretch = mem::replace(&mut self.current, next);
        for holding in &self.holdings {
            let bytes = holding.bytes_at(stretch.at);
            if bytes > 0 {
                stretch.parts.push(Part {
                    id: holding.id,
                    bytes,
                    state: State::Open(holding.lane),
                });
            }
        }
        stretch.open = stretch.parts.len() + self.small_ended.len();
        let unit_of = |kind| &known.classifier.kind(kind).name;
        let small = self.small_ended.drain(..);
        stretch.smaller =
            by_unit(small.map(|(kind, bytes)| (unit_of(kind), Count(1), Bytes(bytes))));
        self.largest_ended.clear();
        stretch.held_after = self.held;
        if stretch.held > self.peak.held {
            self.peak = stretch.clone();
            self.mark_as_shown(&stretch.parts);
        }
        stretch.keep_the_largest(known);
        self.mark_as_shown(&stretch.parts);
        self.closed.push(stretch);
        if self.closed.len() == self.max_stretches {
            self.halve();
        }
    }

    /// The open transaction that holds the most, or the oldest at a tie. It will be remembered.
    pub fn show_largest(&mut self) -> Option<Lane> {
        let holdings = self.holdings.iter_mut();
        let largest = holdings.max_by_key(|held| (held.bytes, Reverse(held.id)))?;
        largest.is_shown = true;
        Some(largest.lane)
    }

    fn mark_as_shown(&mut self, parts: &[Part]) {
        for part in parts {
            if let State::Open(lane) = part.state
                && let Some(at) = self.position(lane)
            {
                self.holdings[at].is_shown = true;
            }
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
        self.events_per_stretch *= 2;
    }

    /// Every transaction that a moment may still show.
    pub fn shown(&self) -> impl Iterator<Item = TransactionId> {
        let stretches = self.closed.iter().chain([&self.current, &self.peak]);
        stretches.flat_map(|stretch| stretch.parts.iter().map(|part| part.id))
    }

    /// The moments in order, and the peak in full. Every transaction must have been remembered.
    pub fn finish(self, ended: &Remembered) -> (Vec<Moment>, Moment) {
        let moments = self.closed.into_iter();
        (
            moments.map(|stretch| stretch.into_moment(ended)).collect(),
            self.peak.into_moment(ended),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One transaction after another, each of two events.
    fn timeline_of(bytes_at: impl Fn(u64) -> u64) -> (Vec<Moment>, Moment) {
        let mut timeline = Timeline::new(2048);
        for event in 1..=10_000 {
            let now = Instant { event, time: None };
            if event % 2 == 1 {
                timeline.add(now, Lane(0), TransactionId(event), bytes_at(event));
            } else {
                timeline.free(Lane(0), None);
            }
            if timeline.is_stretch_over() {
                timeline.close_stretch(now, &Known::default());
            }
        }
        timeline.finish(&Remembered::default())
    }

    #[test]
    fn thinning_keeps_a_peak_of_one_event() {
        let (moments, peak) = timeline_of(|event| if event == 777 { 900 } else { 5 });
        assert_eq!((moments.len(), peak.at.event), (1250, 777));
        assert_eq!(moments[777 / 8].held, Bytes(900));
    }

    #[test]
    fn the_first_of_equal_peaks_is_kept_with_what_each_stretch_left() {
        let (moments, peak) = timeline_of(|_| 20_000);
        assert_eq!(peak.at.event, 1);
        for (number, moment) in (0..).zip(moments) {
            assert_eq!((moment.at.event, moment.held_after.0), (8 * number + 1, 0));
        }
    }
}
