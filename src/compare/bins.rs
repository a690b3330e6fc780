//! How ADVSUBSET deals a member's records into bins.

use std::fmt;

use crate::quantity::{Bytes, Count};

/// Bins or relative record numbers, from 1, with both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub first: u64,
    pub last: u64,
}

impl Span {
    /// `None` if it would be empty.
    pub fn new(first: u64, last: u64) -> Option<Self> {
        (first <= last).then_some(Self { first, last })
    }

    pub fn size(self) -> u64 {
        self.last - self.first + 1
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        Self::new(self.first.max(other.first), self.last.min(other.last))
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (Count(self.first), Count(self.last)) {
            (first, last) if first == last => write!(f, "{first}"),
            (first, last) => write!(f, "{first}-{last}"),
        }
    }
}

/// The parts of `1..=last` that no span covers. `spans` must be sorted.
pub(super) fn gaps(spans: &[Span], last: u64) -> impl Iterator<Item = Span> {
    let mut next = 1;
    spans
        .iter()
        .copied()
        .chain([Span {
            first: last + 1,
            last: last + 1,
        }])
        .filter_map(move |span| {
            let gap = Span::new(next, (span.first - 1).min(last));
            next = next.max(span.last + 1);
            gap
        })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// `*NONE`: each bin is one block of the member, so the bins move as it grows.
    Blocks { subsets: u64 },
    /// Stripes of `stripe` records, dealt round the bins, which stay put.
    Stripes { subsets: u64, stripe: u64 },
}

impl Layout {
    pub fn new(subsets: u64, interleave: Option<Bytes>, record_length: Bytes) -> Self {
        match interleave {
            None => Self::Blocks { subsets },
            Some(bytes) => Self::Stripes {
                subsets,
                stripe: (bytes.0 / record_length.0).max(1),
            },
        }
    }

    /// How many of a member's `records` are in `bins`, and in how many separate ranges.
    pub fn read(self, bins: Span, records: u64) -> (u64, u64) {
        match self {
            Self::Blocks { subsets } => {
                block(subsets, bins, records).map_or((0, 0), |block| (block.size(), 1))
            }
            Self::Stripes { subsets, .. } if bins.size() == subsets => (records, records.min(1)),
            Self::Stripes { subsets, stripe } => {
                // A product that saturates is beyond the member's end, which is all that matters
                // about it.
                let round = stripe.saturating_mul(subsets);
                let rounds = records / round;
                let width = stripe.saturating_mul(bins.size());
                let in_last_round = (records % round)
                    .saturating_sub(stripe.saturating_mul(bins.first - 1))
                    .min(width);
                (
                    rounds * width + in_last_round,
                    rounds + in_last_round.min(1),
                )
            }
        }
    }
}

/// The records that `bins` hold under `*NONE`.
pub(super) fn block(subsets: u64, bins: Span, records: u64) -> Option<Span> {
    let end_of = |bin: u64| match bin.checked_mul(records) {
        Some(product) => product / subsets,
        None => (u128::from(bin) * u128::from(records) / u128::from(subsets)) as u64,
    };
    Span::new(end_of(bins.first - 1) + 1, end_of(bins.last))
}
