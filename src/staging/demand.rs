//! What each unit puts in a staging space, and the sum over the units.

use std::cmp::Reverse;

use super::formula::Volumes;
use crate::quantity::{Bytes, Count, Overflow};
use crate::scenario::{Scenario, UnitId};

/// What one unit puts in one subscription's space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub unit: UnitId,
    pub volumes: Volumes,
    pub total: Bytes,
    pub retained: Bytes,
    /// What a stopped target could add to those.
    pub backlog: Bytes,
}

impl Share {
    pub(super) fn new(
        scenario: &Scenario,
        unit: UnitId,
        concurrency: Count,
        volumes: Volumes,
    ) -> Result<Self, Overflow> {
        let groups = scenario.staging.groups();
        let completed = volumes.change_volume.wide() * groups.wide();
        let committed = volumes.whole.above(volumes.change_volume).wide() * concurrency.wide();
        let retained = completed.min(committed);
        // A transaction that `commit_every` cuts into pieces still waits whole, while there are groups.
        let waiting =
            volumes.whole.wide() * scenario[unit].waiting_among(groups, concurrency).wide();
        Ok(Self {
            unit,
            volumes,
            total: volumes.change_volume.times(concurrency)?,
            retained: Bytes::checked(retained)?,
            backlog: Bytes::checked(waiting.min(completed - retained))?,
        })
    }

    pub fn held(&self) -> Bytes {
        Bytes(self.total.0 + self.retained.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backlog {
    pub unit: UnitId,
    pub bytes: Bytes,
}

/// What some units hold together. Its sums are wide, so that only the final figure needs a check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Demand {
    /// IBM's sum of concurrency x ChangeVolume.
    pub total: u128,
    /// Ours: committed pieces that the target hasn't taken yet.
    pub retained: u128,
    /// Ours: at worst the completed groups are all of one unit, so only the largest backlog counts.
    pub backlog: Option<Backlog>,
}

impl Demand {
    pub fn of<'a>(shares: impl IntoIterator<Item = &'a Share>) -> Self {
        shares.into_iter().fold(Self::default(), Self::with)
    }

    pub fn with(mut self, share: &Share) -> Self {
        self.total += share.total.wide();
        self.retained += share.retained.wide();
        let own = Backlog {
            unit: share.unit,
            bytes: share.backlog,
        };
        let rank = |backlog: Backlog| (backlog.bytes, Reverse(backlog.unit));
        if own.bytes.0 > 0 && Some(rank(own)) > self.backlog.map(rank) {
            self.backlog = Some(own);
        }
        self
    }

    /// Takes out one of the `shares` that make up this demand.
    pub fn without(mut self, share: &Share, shares: &[Share]) -> Self {
        if self
            .backlog
            .is_some_and(|backlog| backlog.unit == share.unit)
        {
            return Self::of(shares.iter().filter(|other| other.unit != share.unit));
        }
        self.total -= share.total.wide();
        self.retained -= share.retained.wide();
        self
    }

    pub fn backlog_bytes(self) -> Bytes {
        self.backlog.map_or(Bytes::ZERO, |backlog| backlog.bytes)
    }

    pub fn with_backlog(self) -> u128 {
        self.total + self.retained + self.backlog_bytes().wide()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_backlog_follows_what_is_taken_out() {
        let share = |(backlog, unit)| Share {
            unit: UnitId(unit),
            volumes: Volumes::default(),
            total: Bytes(1),
            retained: Bytes::ZERO,
            backlog: Bytes(backlog),
        };
        let shares = Vec::from_iter([5, 9, 7].into_iter().zip(0..).map(share));
        let without = |share| Demand::of(&shares).without(share, &shares).with_backlog();
        assert_eq!(Vec::from_iter(shares.iter().map(without)), [11, 9, 11]);
    }
}
