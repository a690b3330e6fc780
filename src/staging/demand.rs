//! The sum over units. Sizing, fitting and the estimate all add units to a `Demand`, and fitting
//! takes them out again.

use std::cmp::Reverse;
use std::ops::{AddAssign, SubAssign};

use super::formula::Volumes;
use super::periods::Periods;
use crate::quantity::{Bytes, Count, Decimal, Overflow};
use crate::scenario::{ByPeriod, PeriodId, Scenario, StagingOptions, UnitId};

/// What some units hold together. It is wide, so that only the final figure needs a check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Demand {
    /// IBM's sum of concurrency x ChangeVolume.
    pub total: u128,
    /// Ours: committed pieces that the target hasn't taken yet.
    pub retained: u128,
}

impl Demand {
    /// Gives the demand of `concurrency` open units of one `volume`.
    pub fn open(concurrency: u128, volume: u128) -> Self {
        Self {
            total: concurrency * volume,
            retained: 0,
        }
    }

    pub fn held(self) -> u128 {
        self.total + self.retained
    }
}

impl AddAssign for Demand {
    fn add_assign(&mut self, other: Self) {
        self.total += other.total;
        self.retained += other.retained;
    }
}

impl SubAssign for Demand {
    fn sub_assign(&mut self, other: Self) {
        self.total -= other.total;
        self.retained -= other.retained;
    }
}

/// What one unit puts in one subscription's space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub unit: UnitId,
    pub volumes: Volumes,
    pub total: Bytes,
    pub retained: Bytes,
    /// What a slow target could add to those.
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
        let waiting = volumes.whole.wide() * scenario[unit].waiting_among(groups).wide();
        let backlog = waiting.min(completed - retained);
        let piles_up = scenario[unit].repeats && concurrency.0 > 0;
        Ok(Self {
            unit,
            volumes,
            total: volumes.change_volume.times(concurrency)?,
            retained: Bytes::checked(retained)?,
            backlog: Bytes::checked(if piles_up { backlog } else { 0 })?,
        })
    }

    pub fn held(&self) -> Bytes {
        Bytes(self.total.0 + self.retained.0)
    }

    pub fn demand(&self) -> Demand {
        Demand {
            total: self.total.wide(),
            retained: self.retained.wide(),
        }
    }
}

/// The demand on one subscription's space. A period is one more `Demand`.
#[derive(Clone, Debug)]
pub struct SpaceDemand<'a> {
    periods: &'a Periods,
    pub all_at_once: Demand,
    /// This is the demand of the units that no period names.
    in_every_period: Demand,
    /// This is the demand of the units that each period names.
    by_period: ByPeriod<Demand>,
    backlogs: Vec<Bytes>,
    /// At worst the completed groups are all of one unit, so only the largest backlog counts.
    pub backlog: Bytes,
}

impl<'a> SpaceDemand<'a> {
    pub fn new(periods: &'a Periods, shares: &[Share]) -> Self {
        let mut demand = Self {
            periods,
            all_at_once: Demand::default(),
            in_every_period: Demand::default(),
            by_period: vec![Demand::default(); periods.names.len()].into(),
            backlogs: Vec::with_capacity(shares.len()),
            backlog: Bytes::ZERO,
        };
        for share in shares {
            demand.add(share);
        }
        demand
    }

    pub fn add(&mut self, share: &Share) {
        self.update(share, Demand::add_assign);
        self.backlogs.push(share.backlog);
        self.backlog = self.backlog.max(share.backlog);
    }

    /// Takes out a share that was added.
    pub fn take(&mut self, share: &Share) {
        self.update(share, Demand::sub_assign);
        if let Some(at) = self.backlogs.iter().rposition(|&own| own == share.backlog) {
            self.backlogs.swap_remove(at);
        }
        if share.backlog == self.backlog {
            self.backlog = self.backlogs.iter().copied().max().unwrap_or_default();
        }
    }

    fn update(&mut self, share: &Share, with: impl Fn(&mut Demand, Demand)) {
        with(&mut self.all_at_once, share.demand());
        let periods = self.periods.naming(share.unit);
        if periods.is_empty() {
            with(&mut self.in_every_period, share.demand());
        }
        for &period in periods {
            with(&mut self.by_period[period], share.demand());
        }
    }

    /// Gives the demand in a period or, with `None`, of all units at once.
    pub fn during(&self, period: Option<PeriodId>) -> Demand {
        let Some(period) = period else {
            return self.all_at_once;
        };
        let mut demand = self.in_every_period;
        demand += self.by_period[period];
        demand
    }

    /// Gives the period that holds the most, or the first at a tie.
    pub fn worst_period(&self) -> Option<PeriodId> {
        self.by_period
            .keys()
            .min_by_key(|&period| Reverse(self.by_period[period].held()))
    }

    /// A stopped target carries one period's work into the next, so this ignores the periods.
    pub fn with_backlog(&self) -> u128 {
        self.all_at_once.held() + self.backlog.wide()
    }

    /// The period that the space is sized for.
    pub fn deciding_period(&self, options: &StagingOptions) -> Option<PeriodId> {
        self.worst_period().filter(|_| !options.covers_backlog())
    }

    /// What the workload needs, before any measurement or headroom.
    pub fn needed(&self, options: &StagingOptions) -> u128 {
        self.needed_during(self.deciding_period(options), options)
    }

    pub fn needed_during(&self, period: Option<PeriodId>, options: &StagingOptions) -> u128 {
        if options.covers_backlog() {
            self.with_backlog()
        } else {
            self.during(period).held()
        }
    }
}

/// Adds a percentage, and rounds up.
pub fn plus_percent(bytes: u128, percent: Decimal) -> u128 {
    let hundred = Decimal::HUNDRED.wide();
    bytes
        .saturating_mul(hundred + percent.wide())
        .div_ceil(hundred)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::quantity::{Bytes, Decimal};

    #[test]
    fn the_largest_backlog_follows_what_is_taken_out() {
        let share = |backlog| Share {
            unit: UnitId(0),
            volumes: Volumes::default(),
            total: Bytes::ZERO,
            retained: Bytes::ZERO,
            backlog: Bytes(backlog),
        };
        let periods = Periods::new(&Scenario {
            units_of_recovery: vec![Default::default()].into(),
            ..Scenario::default()
        });
        let mut demand = SpaceDemand::new(&periods, &[5, 9, 7, 9].map(share));
        for (taken, largest) in [(7, 9), (9, 9), (9, 5), (5, 0)] {
            demand.take(&share(taken));
            assert_eq!(demand.backlog, Bytes(largest));
        }
    }

    #[test]
    fn a_percentage_rounds_up() {
        assert_eq!(plus_percent(101, Decimal::whole(10)), 112);
        assert_eq!(plus_percent(100, Decimal::whole(10)), 110);
    }
}
