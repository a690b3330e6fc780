//! Which kinds of unit were ever open together, and the longest transaction of each.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;

use super::kinds::{KindId, Kinds};
use crate::quantity::Count;
use crate::scenario::Name;

/// Kinds beyond these are left out, so that memory doesn't grow with the square of a log.
const MAX_KINDS: usize = 5_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Meetings {
    kinds: Kinds,
    records: Vec<KindRecord>,
    /// Each kind, by the event at which one last ended.
    by_last_end: BTreeMap<u64, KindId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct KindRecord {
    last_end: u64,
    most_rows: u64,
    /// The kinds that ended while one of these was open. A pair is here under one of the two.
    met: FixedBitSet,
}

impl Meetings {
    /// Call this in the order of `last_event`.
    pub(super) fn add(&mut self, unit: &Name, rows: u64, first_event: u64, last_event: u64) {
        let kind = match self.kinds.find(unit) {
            Some(kind) => kind,
            None if self.records.len() == MAX_KINDS => return,
            None => {
                self.records.push(KindRecord::default());
                self.kinds.find_or_add(unit)
            }
        };
        let record = &mut self.records[kind.0];
        self.by_last_end.remove(&record.last_end);
        for (_, other) in self.by_last_end.range(first_event..) {
            record.met.grow_and_insert(other.0);
        }
        record.last_end = last_event;
        record.most_rows = record.most_rows.max(rows);
        self.by_last_end.insert(last_event, kind);
    }

    /// `None` if the log has no such unit.
    pub fn kind_of(&self, unit: &Name) -> Option<KindId> {
        self.kinds.find(unit)
    }

    pub fn have_met(&self, one: KindId, other: KindId) -> bool {
        self.records[one.0].met.contains(other.0) || self.records[other.0].met.contains(one.0)
    }

    pub fn most_rows(&self, kind: KindId) -> Count {
        Count(self.records[kind.0].most_rows)
    }
}
