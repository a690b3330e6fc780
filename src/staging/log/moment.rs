//! What is kept of a stretch's fullest moment: its largest transactions, and the rest by unit.

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::HashMap;
use serde::Serialize;

use super::classifier::{Classifier, KindId};
use super::transaction::{Instant, Lane, OpenTransaction, Transaction, TransactionId};
use crate::quantity::{Bytes, Count};
use crate::scenario::Name;

/// How much of a moment is kept, unless it is the peak.
pub(super) const MAX_TRANSACTIONS: usize = 20;
const MAX_UNITS: usize = 6;

/// Every transaction that some timeline shows.
pub(super) type Remembered = HashMap<TransactionId, Arc<Transaction>>;

/// What gives the parts of a moment their units.
#[derive(Default)]
pub(super) struct Known {
    /// By lane.
    pub open: Vec<OpenTransaction>,
    pub classifier: Classifier,
}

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
    pub transactions: Vec<(Arc<Transaction>, Bytes)>,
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

impl OpenUnits {
    fn parts(&self) -> (&Name, Count, Bytes) {
        (&self.unit, self.open, self.bytes)
    }
}

/// A transaction's part of a moment.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub id: TransactionId,
    pub bytes: u64,
    pub state: State,
}

/// Whether a transaction was still open when its stretch was closed.
#[derive(Clone, Copy)]
pub(super) enum State {
    Open(Lane),
    Ended(Option<KindId>),
}

#[derive(Clone, Default)]
pub(super) struct Stretch {
    pub at: Instant,
    pub held: u64,
    pub held_after: u64,
    pub open: usize,
    pub parts: Vec<Part>,
    /// The transactions that were too small to keep.
    pub smaller: Vec<OpenUnits>,
}

impl Stretch {
    pub fn keep_the_largest(&mut self, known: &Known) {
        if self.parts.len() > MAX_TRANSACTIONS {
            let largest_first = |part: &Part| (Reverse(part.bytes), part.id);
            self.parts
                .select_nth_unstable_by_key(MAX_TRANSACTIONS, largest_first);
            // A transaction's unit is known only once it ends. Until then its plan stands for it.
            let unit_of = |part: Part| match part.state {
                State::Open(lane) => Some(&known.open[lane.0].plan.as_ref()?.name),
                State::Ended(kind) => Some(&known.classifier.kind(kind?).name),
            };
            let parts = self.parts.drain(MAX_TRANSACTIONS..);
            let parts =
                parts.filter_map(|part| Some((unit_of(part)?, Count(1), Bytes(part.bytes))));
            self.smaller = by_unit(self.smaller.iter().map(OpenUnits::parts).chain(parts));
        }
        self.smaller.truncate(MAX_UNITS);
        self.smaller.shrink_to_fit();
        self.parts.shrink_to_fit();
    }

    pub fn into_moment(self, ended: &Remembered) -> Moment {
        let known = |part: &Part| Some((Arc::clone(ended.get(&part.id)?), Bytes(part.bytes)));
        let mut transactions: Vec<_> = self.parts.iter().filter_map(known).collect();
        transactions.sort_by_key(|(transaction, _)| {
            let rank = transaction.plan.as_ref().map(|plan| plan.rank);
            (rank.unwrap_or(usize::MAX), transaction.start.event)
        });
        let larger = transactions
            .iter()
            .map(|(transaction, bytes)| (&transaction.unit, Count(1), *bytes));
        let smaller = self.smaller.iter().map(OpenUnits::parts);
        let units = by_unit(larger.chain(smaller));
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
pub(super) fn by_unit<'a>(parts: impl Iterator<Item = (&'a Name, Count, Bytes)>) -> Vec<OpenUnits> {
    let mut rows: HashMap<&str, usize> = HashMap::default();
    let mut sums: Vec<OpenUnits> = Vec::new();
    for (unit, open, bytes) in parts {
        let row = *rows.entry(unit.key()).or_insert(sums.len());
        match sums.get_mut(row) {
            Some(sum) => {
                sum.open.0 += open.0;
                sum.bytes.0 = sum.bytes.0.saturating_add(bytes.0);
            }
            None => sums.push(OpenUnits {
                unit: unit.clone(),
                open,
                bytes,
            }),
        }
    }
    sums.sort_by_key(|sum| Reverse(sum.bytes));
    sums
}
