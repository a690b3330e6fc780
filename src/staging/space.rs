//! One subscription's staging space: what is in it, its peaks, and its size.

use super::cap::Marks;
use super::demand::{Demand, Share};
use super::formula::Volumes;
use super::size::{Floors, PeakKind, Sum, size};
use crate::quantity::{Bytes, LARGEST, Overflow};
use crate::scenario::{
    Basis, LowerBound, PeakSource, Scenario, Subscription, SubscriptionId, UnitId,
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Space {
    /// The shares are in the order of their units.
    pub shares: Vec<Share>,
    pub demand: Demand,
    pub floors: Floors,
    pub sum: Sum,
    pub measured_peak: Option<Bytes>,
    pub lower_bound: Option<LowerBound>,
}

impl Space {
    pub(super) fn new(
        scenario: &Scenario,
        id: SubscriptionId,
        shares: Vec<Share>,
    ) -> Result<Self, Overflow> {
        let demand = Demand::of(&shares);
        Bytes::checked(demand.with_backlog())?;
        let subscription = scenario.subscription(id);
        let floors = subscription
            .map(|own| floors(scenario, own))
            .unwrap_or_default();
        let stopped = subscription.filter(|own| Marks::new(scenario).has_stopped(own));
        let recorded = subscription.and_then(|own| own.lower_bound);
        Ok(Self {
            shares,
            demand,
            floors,
            sum: size(demand, floors, &scenario.staging)?,
            measured_peak: subscription.and_then(Subscription::measured_peak),
            lower_bound: stopped.map(|_| LowerBound::MarkAtCap).or(recorded),
        })
    }

    pub fn required(&self) -> Bytes {
        self.sum.total
    }

    pub fn is_decided_by_peak(&self) -> bool {
        self.sum.peak().is_some()
    }

    /// IBM's formula over this subscription's tables. Like the next two, it is known to fit.
    pub fn total(&self) -> Bytes {
        Bytes(self.demand.total as u64)
    }

    pub fn retained(&self) -> Bytes {
        Bytes(self.demand.retained as u64)
    }

    pub fn with_backlog(&self) -> Bytes {
        Bytes(self.demand.with_backlog() as u64)
    }

    pub fn backlog(&self) -> Bytes {
        self.demand.backlog_bytes()
    }

    /// The largest peak that no change to the units can lower.
    pub fn floor(&self) -> Bytes {
        self.floors.floor.map_or(Bytes::ZERO, |(bytes, _)| bytes)
    }

    pub fn share_of(&self, unit: UnitId) -> Option<&Share> {
        let at = self.shares.binary_search_by_key(&unit, |share| share.unit);
        self.shares.get(at.ok()?)
    }

    pub fn demand_without(&self, unit: UnitId) -> Demand {
        match self.share_of(unit) {
            Some(share) => self.demand.without(share, &self.shares),
            None => self.demand,
        }
    }

    pub fn largest_backlog(&self) -> Option<&Share> {
        self.share_of(self.demand.backlog?.unit)
    }

    /// Gives the floors as they are with the formula as the basis.
    pub fn formula_floors(&self) -> Floors {
        Floors {
            basis: None,
            ..self.floors
        }
    }

    /// The most that today's programs hold with their backlog. A `commit_every` that is only planned
    /// doesn't count, because every peak was measured without it.
    pub fn held_today(&self, scenario: &Scenario) -> Bytes {
        let today = |share: &Share| {
            let unit = &scenario[share.unit];
            let unsplit = Volumes {
                change_volume: share.volumes.whole,
                ..share.volumes
            };
            let volumes = if unit.confirmed {
                share.volumes
            } else {
                unsplit
            };
            Share::new(scenario, share.unit, unit.concurrency, volumes)
        };
        let shares: Result<Vec<Share>, Overflow> = self.shares.iter().map(today).collect();
        let held = shares.and_then(|shares| Bytes::checked(Demand::of(&shares).with_backlog()));
        held.unwrap_or(Bytes(LARGEST))
    }
}

/// Every peak is a floor, but for those that an import recorded.
fn floors(scenario: &Scenario, subscription: &Subscription) -> Floors {
    let replayed = |bytes: Option<Bytes>| bytes.map(|bytes| (bytes, PeakKind::Replayed));
    let mark = Marks::new(scenario).counted(subscription);
    let floor = mark.max(replayed(subscription.largest_peak(PeakSource::Replay)));
    let largest = floor.max(replayed(subscription.replayed_peak()));
    let is_measured = scenario.staging.basis == Basis::Measured;
    Floors {
        floor,
        basis: largest.filter(|(bytes, _)| is_measured && bytes.0 > 0),
    }
}
