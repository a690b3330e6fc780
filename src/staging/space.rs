//! Ours: what one subscription's staging space must hold.

use std::cmp::Reverse;

use super::cap::Marks;
use super::demand::{Share, SpaceDemand, plus_percent};
use super::floor::Floor;
use super::formula::Volumes;
use super::inputs::Workload;
use super::periods::Periods;
use crate::quantity::{Bytes, LARGEST, Overflow};
use crate::scenario::{Basis, ByPeriod, LowerBound, PeriodId, Subscription, SubscriptionId};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Space {
    pub shares: Vec<Share>,
    /// The total and the retained bytes are for all units at once.
    pub total: Bytes,
    pub retained: Bytes,
    pub backlog: Bytes,
    /// Total, retained and backlog together.
    pub with_backlog: Bytes,
    /// Total plus retained, in each period.
    pub periods: ByPeriod<Bytes>,
    pub worst_period: Option<PeriodId>,
    /// The period that it is sized for. A size that covers the backlog is for all units at once.
    pub period: Option<PeriodId>,
    pub measured_peak: Option<Bytes>,
    pub floor: Floor,
    pub lower_bound: Option<LowerBound>,
    /// The most that today's programs could hold: total plus backlog, both without any
    /// `commit_every`. It is worked out only if there is a peak to hold against it.
    pub most_explained: Bytes,
    /// What it would require with the formula as the basis.
    pub required_by_formula: Bytes,
    /// Whether a measurement, and not the workload, gives the required bytes.
    pub is_decided_by_peak: bool,
    pub required: Bytes,
    /// What it would require if every unit could be open at once.
    pub required_all_at_once: Bytes,
}

impl Space {
    pub(super) fn new(
        workload: Workload,
        id: SubscriptionId,
        shares: Vec<Share>,
        marks: Marks,
    ) -> Result<Self, Overflow> {
        let options = &workload.scenario.staging;
        let demand = SpaceDemand::new(workload.periods, &shares);
        let subscription = workload.scenario.subscription(id);
        let measured_peak = subscription.and_then(Subscription::measured_peak);
        let most_explained = match measured_peak {
            Some(_) => most_explained(workload, &shares).unwrap_or(Bytes(LARGEST)),
            None => Bytes::ZERO,
        };
        let floor = subscription
            .map(|own| Floor::new(own, marks, most_explained))
            .unwrap_or_default();
        let peak = floor.bytes(demand.with_backlog());
        let with_headroom = |needed| Bytes::checked(plus_percent(needed, options.headroom()));
        let is_measured = options.basis == Basis::Measured && measured_peak > Some(Bytes::ZERO);
        let required = |needed: u128| {
            with_headroom(if is_measured {
                plus_percent(floor.bytes(u128::MAX), options.measured_margin_percent)
            } else {
                needed.max(peak)
            })
        };
        let held_during = |period| Bytes::checked(demand.during(Some(period)).held());
        let periods = workload.periods.names.keys().map(held_during);
        let stopped = subscription.filter(|own| marks.has_stopped(own));
        let recorded = subscription.and_then(|own| own.lower_bound);
        Ok(Self {
            shares,
            total: Bytes::checked(demand.all_at_once.total)?,
            retained: Bytes::checked(demand.all_at_once.retained)?,
            backlog: demand.backlog,
            with_backlog: Bytes::checked(demand.with_backlog())?,
            periods: periods.collect::<Result<_, _>>()?,
            worst_period: demand.worst_period(),
            period: demand.deciding_period(options),
            measured_peak,
            floor,
            lower_bound: stopped.map(|_| LowerBound::MarkAtCap).or(recorded),
            most_explained,
            required_by_formula: with_headroom(demand.needed(options).max(peak))?,
            is_decided_by_peak: is_measured || peak > demand.needed(options),
            required: required(demand.needed(options))?,
            required_all_at_once: required(demand.needed_during(None, options))?,
        })
    }

    /// Total plus retained. With no periods, that is for all units at once.
    pub fn held_in_worst_period(&self) -> Bytes {
        let all_at_once = Bytes(self.total.0 + self.retained.0);
        self.worst_period
            .map_or(all_at_once, |period| self.periods[period])
    }

    /// The shares of the units that count in the period that it is sized for.
    pub fn deciding_shares(&self, periods: &Periods) -> impl Iterator<Item = &Share> {
        self.shares
            .iter()
            .filter(|share| periods.counts(share.unit, self.period))
    }

    pub fn largest_backlog(&self) -> Option<&Share> {
        self.shares
            .iter()
            .filter(|share| share.backlog.0 > 0)
            .min_by_key(|share| Reverse(share.backlog))
    }
}

/// Gives `None` if that is beyond any figure.
fn most_explained(workload: Workload, shares: &[Share]) -> Option<Bytes> {
    let scenario = workload.scenario;
    let mut demand = SpaceDemand::new(workload.periods, &[]);
    for share in shares {
        let unsplit = Volumes {
            change_volume: share.volumes.whole,
            ..share.volumes
        };
        let concurrency = scenario[share.unit].concurrency;
        demand.add(&Share::new(scenario, share.unit, concurrency, unsplit).ok()?);
    }
    Bytes::checked(demand.with_backlog()).ok()
}
