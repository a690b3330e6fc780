//! Which transactions overlapped: how many of one kind, and which kinds with each other. Both take
//! each transaction as its first and last event, in the order of the last.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use super::classifier::KindId;
use crate::quantity::Count;

/// The most transactions that overlapped at once.
#[derive(Clone, Default)]
pub(super) struct Concurrency {
    /// Transactions that overlap need a thread each. These are the events at which each thread was
    /// last freed, in order, so their number is the concurrency.
    threads: VecDeque<u64>,
}

impl Concurrency {
    pub fn add(&mut self, first_event: u64, last_event: u64) {
        let free = self.threads.partition_point(|&freed| freed < first_event);
        if free > 0 {
            self.threads.remove(free - 1);
        }
        self.threads.push_back(last_event);
    }

    pub fn most(&self) -> Count {
        self.threads.len().into()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Overlaps {
    kinds: Vec<KindOverlaps>,
    /// The events at which kinds ended, in order. It has at least the last of each kind.
    ends: Vec<(u64, KindId)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct KindOverlaps {
    last_event: u64,
    /// The kinds that ended during one of these. A pair is here under one of the two.
    others: FixedBitSet,
}

impl Overlaps {
    pub(super) fn add(&mut self, kind: KindId, first_event: u64, last_event: u64) {
        if self.kinds.len() <= kind.0 {
            self.kinds.resize_with(kind.0 + 1, KindOverlaps::default);
        }
        let own = &mut self.kinds[kind.0];
        for &(_, other) in self
            .ends
            .iter()
            .rev()
            .take_while(|(event, _)| *event >= first_event)
        {
            own.others.grow_and_insert(other.0);
        }
        if own.last_event != last_event {
            own.last_event = last_event;
            self.ends.push((last_event, kind));
        }
        if self.ends.len() > 2 * self.kinds.len() {
            self.ends
                .retain(|&(event, kind)| event == self.kinds[kind.0].last_event);
        }
    }

    pub fn contains(&self, one: KindId, other: KindId) -> bool {
        self.kinds[one.0].others.contains(other.0) || self.kinds[other.0].others.contains(one.0)
    }
}
