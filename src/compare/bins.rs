//! How ADVSUBSET divides a member's records into bins.

use std::fmt;

use crate::quantity::{Bytes, Count};

/// Bins or relative record numbers, from 1, with both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub first: u64,
    pub last: u64,
}

impl Span {
    /// Gives `None` if the span would be empty.
    pub fn new(first: u64, last: u64) -> Option<Self> {
        (first <= last).then_some(Self { first, last })
    }

    pub fn size(self) -> u64 {
        self.last - self.first + 1
    }

    pub fn holds(self, number: u64) -> bool {
        (self.first..=self.last).contains(&number)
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
    let beyond = Span {
        first: last + 1,
        last: last + 1,
    };
    let mut next = 1;
    spans
        .iter()
        .copied()
        .chain([beyond])
        .filter_map(move |span| {
            let gap = Span::new(next, (span.first - 1).min(last));
            next = next.max(span.last + 1);
            gap
        })
}

/// Sorts some spans, and joins those that touch.
pub(super) fn joined(mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_unstable();
    spans.dedup_by(|next, earlier| {
        let touches = next.first <= earlier.last + 1;
        if touches {
            earlier.last = earlier.last.max(next.last);
        }
        touches
    });
    spans
}

/// Some of a member's records, and the separate ranges that they are in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stretches {
    pub records: u64,
    pub ranges: u64,
}

impl Stretches {
    pub fn one(records: u64) -> Self {
        Self {
            records,
            ranges: records.min(1),
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            records: self.records + other.records,
            ranges: self.ranges + other.ranges,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// `*NONE`: each bin is one block of the member, so the bins move as it grows.
    Blocks { subsets: u64 },
    /// Stripes of `stripe` records, assigned in turn to the bins, which stay put.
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

    /// Gives the bin of one record, in a member that has `records` of them.
    pub fn bin_of(self, record: u64, records: u64) -> Option<u64> {
        if !(1..=records).contains(&record) {
            return None;
        }
        Some(match self {
            Self::Blocks { subsets } => {
                (u128::from(record) * u128::from(subsets)).div_ceil(records.into()) as u64
            }
            Self::Stripes { subsets, stripe } => (record - 1) / stripe % subsets + 1,
        })
    }

    /// Gives the records in one round of stripes, after which the pattern repeats.
    pub fn round(self) -> Option<u64> {
        match self {
            Self::Blocks { .. } => None,
            Self::Stripes { subsets, stripe } => Some(stripe.saturating_mul(subsets)),
        }
    }

    /// Gives the bins that hold all of a member, if it is smaller than one round of stripes.
    pub fn bins_of_a_small_member(self, records: u64) -> Option<Span> {
        let last = self.bin_of(records, records).unwrap_or(1);
        (self.round()? > records).then_some(Span { first: 1, last })
    }

    /// Gives the stretches of a member's `records` that are in `bins`.
    pub fn read(self, bins: Span, records: u64) -> Stretches {
        match self {
            Self::Blocks { subsets } => {
                Stretches::one(block(subsets, bins, records).map_or(0, Span::size))
            }
            Self::Stripes { subsets, .. } if bins.size() == subsets => Stretches::one(records),
            Self::Stripes { subsets, stripe } => {
                // A product that saturates is beyond the member's end, which is all that matters.
                let round = stripe.saturating_mul(subsets);
                let width = stripe.saturating_mul(bins.size());
                let before = stripe.saturating_mul(bins.first - 1);
                let whole_rounds = Stretches {
                    records: records / round * width,
                    ranges: records / round,
                };
                whole_rounds.plus(Stretches::one(
                    (records % round).saturating_sub(before).min(width),
                ))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stripes_are_dealt_round_the_bins() {
        let layout = Layout::new(3, Some(Bytes(25)), Bytes(10));
        // Bin 2 has records 3-4, 9-10 and 15.
        let read = layout.read(Span { first: 2, last: 2 }, 15);
        assert_eq!(
            read,
            Stretches {
                records: 5,
                ranges: 3
            }
        );
    }

    #[test]
    fn a_block_of_a_huge_member_is_exact() {
        let block = block(
            1000,
            Span {
                first: 500,
                last: 500,
            },
            1_000_000_000_000_000_000,
        );
        assert_eq!(
            block,
            Span::new(499_000_000_000_000_001, 500_000_000_000_000_000)
        );
    }
}
