//! IBM's formula, from "Calculating staging resources":
//!
//! ```text
//! ChangeVolume(ur)  = sum over tables of (280 + record_length) x (inserts + 2 x updates + deletes)
//! TotalChangeVolume = sum over URs of concurrency x ChangeVolume(ur)
//! ```
//!
//! The first line is here, and the second is `Demand`.

use super::commits::{Allowance, Pieces};
use super::engine::{CONTROL_BYTES, IMAGES_PER_UPDATE};
use super::inputs::{ChangeInputs, UnitInputs};
use crate::quantity::{Bytes, Count, Decimal, Overflow};
use crate::scenario::{BySubscription, SubscriptionId};

/// One table's term of a ChangeVolume.
pub fn change_bytes(change: ChangeInputs) -> Result<Bytes, Overflow> {
    let updates = change.updates.times(IMAGES_PER_UPDATE)?;
    let images = change.inserts.plus(updates)?.plus(change.deletes)?;
    CONTROL_BYTES.plus(change.record_length)?.times(images)
}

/// A ChangeVolume, with and without `commit_every`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Volumes {
    pub whole: Bytes,
    pub change_volume: Bytes,
}

/// Everything about a unit that doesn't depend on its concurrency.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnitVolume {
    pub volumes: Volumes,
    /// Each change's term of the formula.
    pub terms: Vec<Bytes>,
    pub rows: Count,
    pub has_unknown_tables: bool,
    /// The formula applied to each subscription's tables alone, for those that the unit reaches.
    pub by_subscription: Vec<(SubscriptionId, Volumes)>,
    /// The ChangeVolume that the row filters let through, in bytes x thousandths of a percent.
    pub(super) unfiltered: u128,
}

/// A figure overflowed: in this row of the unit's changes or, with `None`, in their sum.
#[derive(Clone, Copy, Debug)]
pub struct OverflowAt(pub Option<usize>);

fn unfiltered(bytes: Bytes, filtered_percent: Decimal) -> u128 {
    bytes.wide() * (Decimal::HUNDRED.wide() - filtered_percent.wide())
}

impl UnitVolume {
    pub fn new(inputs: UnitInputs) -> Result<Self, OverflowAt> {
        let mut terms = Vec::with_capacity(inputs.changes().len());
        for (row, change) in inputs.changes().enumerate() {
            terms.push(change_bytes(change).map_err(|Overflow| OverflowAt(Some(row)))?);
        }
        let whole = Bytes::sum(terms.iter().copied()).map_err(|Overflow| OverflowAt(None))?;
        let mut volume = Self::unsplit(inputs, terms, whole);
        if let Some(rows) = inputs.commit_every.filter(|&rows| rows < volume.rows) {
            volume.split(&Pieces::new(inputs), rows);
        } else if volume.has_unknown_tables {
            volume.by_subscription = by_subscription(&Pieces::new(inputs), None);
        }
        Ok(volume)
    }

    fn unsplit(inputs: UnitInputs, terms: Vec<Bytes>, whole: Bytes) -> Self {
        let mut rows = Count::ZERO;
        let mut let_through = 0;
        let mut sums = Sums::new(None);
        for (change, &bytes) in inputs.changes().zip(&terms) {
            rows.0 += change.inserts.0 + change.updates.0 + change.deletes.0;
            let_through += unfiltered(bytes, change.filtered_percent);
            for &subscription in change.subscriptions {
                let volumes = &mut sums.sum_for(subscription).volumes;
                volumes.whole.0 += bytes.0;
                volumes.change_volume = volumes.whole;
            }
        }
        Self {
            volumes: Volumes {
                whole,
                change_volume: whole,
            },
            terms,
            rows,
            has_unknown_tables: inputs.has_unknown_tables(),
            by_subscription: sums.reached(),
            unfiltered: let_through,
        }
    }

    fn split(&mut self, pieces: &Pieces, commit_every: Count) {
        self.volumes.change_volume = Bytes::ZERO;
        self.unfiltered = 0;
        for (piece, rows) in pieces.costliest(Some(commit_every)) {
            self.volumes.change_volume.0 += piece.bytes(rows).0;
            self.unfiltered += unfiltered(piece.bytes(rows), piece.filtered_percent);
        }
        self.by_subscription = by_subscription(pieces, Some(commit_every));
    }

    pub fn is_split(&self) -> bool {
        self.volumes.change_volume < self.volumes.whole
    }
}

/// A unit's volumes in each subscription that it reaches. At its worst, a commit holds only rows
/// of that subscription's tables.
pub(super) fn by_subscription(
    pieces: &Pieces,
    commit_every: Option<Count>,
) -> Vec<(SubscriptionId, Volumes)> {
    let mut sums = Sums::new(commit_every);
    for piece in &pieces.0 {
        for &subscription in piece.subscriptions {
            let Sum { volumes, allowance } = sums.sum_for(subscription);
            volumes.whole.0 += piece.bytes(piece.rows).0;
            volumes.change_volume.0 += piece.bytes(allowance.take(piece.rows)).0;
        }
    }
    sums.reached()
}

#[derive(Clone, Copy)]
struct Sum {
    volumes: Volumes,
    allowance: Allowance,
}

/// A running sum for each subscription met so far.
struct Sums {
    sums: BySubscription<Sum>,
    blank: Sum,
}

impl Sums {
    fn new(commit_every: Option<Count>) -> Self {
        Self {
            sums: BySubscription::new(),
            blank: Sum {
                volumes: Volumes::default(),
                allowance: Allowance::new(commit_every),
            },
        }
    }

    fn sum_for(&mut self, subscription: SubscriptionId) -> &mut Sum {
        if self.sums.len() <= subscription.0 {
            self.sums.resize(subscription.0 + 1, self.blank);
        }
        &mut self.sums[subscription]
    }

    fn reached(self) -> Vec<(SubscriptionId, Volumes)> {
        let all = self
            .sums
            .into_iter_enumerated()
            .map(|(id, sum)| (id, sum.volumes));
        all.filter(|(_, volumes)| volumes.whole.0 > 0).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::quantity::{Bytes, Count, Decimal, Overflow};
    use crate::staging::inputs::ChangeInputs;

    #[test]
    fn a_term_counts_an_update_twice() {
        let change = ChangeInputs {
            inserts: Count(1),
            updates: Count(10),
            deletes: Count(100),
            record_length: Bytes(720),
            filtered_percent: Decimal::ZERO,
            subscriptions: &[],
            stand_ins: &[],
            table: crate::scenario::TableId(0),
        };
        assert_eq!(change_bytes(change), Ok(Bytes(121_000)));
        let huge = ChangeInputs {
            updates: Count(1 << 62),
            ..change
        };
        assert_eq!(change_bytes(huge), Err(Overflow));
    }
}
