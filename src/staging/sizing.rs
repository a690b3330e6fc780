//! Ours: from the units' volumes to a recommendation.

use std::cmp::Reverse;
use std::sync::Arc;

use super::cap::{keyword_in_force, mark_above_cap};
use super::demand::Share;
use super::engine::{AuxiliaryStorage, Keyword, size_covering};
use super::estimate::Estimate;
use super::formula::UnitVolume;
use super::inputs::Workload;
use super::size::size;
use super::space::Space;
use super::trend::{Forecast, MonthsLeft};
use crate::quantity::{Bytes, Overflow, Ratio};
use crate::scenario::{
    BySubscription, ByUnit, Cap, LowerBound, Problem, Rows, Scenario, SubscriptionId,
    UnitOfRecovery,
};

#[derive(Clone, Debug, PartialEq)]
pub struct StagingPlan {
    pub units: ByUnit<Arc<UnitVolume>>,
    /// Each unit's concurrency x ChangeVolume.
    pub unit_totals: ByUnit<Bytes>,
    /// Counts every table once, however many subscriptions hold it.
    pub total_change_volume: Bytes,
    pub spaces: BySubscription<Space>,
    /// The subscription that sets the keyword.
    pub deciding: SubscriptionId,
    pub required: Bytes,
    /// What would be required with the formula as the basis.
    pub required_by_formula: Bytes,
    /// The least keyword that holds the required bytes.
    pub keyword: Keyword,
    /// The keyword that IBM's formula alone gives for the largest subscription, with no headroom.
    pub formula_keyword: Keyword,
    /// The keyword that is in force once our advice is followed. We never advise a lower size.
    pub advised: Keyword,
    /// The keyword that every output gives: the advised one or, if nobody has told us what is in
    /// force and IBM's default would do, our own.
    pub answer: Keyword,
    pub stg64limit: Cap,
    /// A mark that is so far above the cap that some other cap must be in force.
    pub mark_above_cap: Option<Bytes>,
    pub auxiliary: AuxiliaryStorage,
    pub estimate: Estimate,
}

impl StagingPlan {
    pub fn new(workload: Workload, units: ByUnit<Arc<UnitVolume>>) -> Result<Self, Problem> {
        let scenario = workload.scenario;
        let mut shares = BySubscription::from(vec![Vec::new(); workload.membership.names.len()]);
        let mut unit_totals = ByUnit::with_capacity(units.len());
        let mut all = Bytes::ZERO;
        for (id, unit) in scenario.units() {
            let overflow = id.at(UnitOfRecovery::CONCURRENCY).overflow();
            let total = units[id].volumes.change_volume.times(unit.concurrency);
            unit_totals.push(total.map_err(&overflow)?);
            all = Bytes::sum([all, unit_totals[id]]).map_err(&overflow)?;
            for &(subscription, volumes) in &units[id].by_subscription {
                let share = Share::new(scenario, id, unit.concurrency, volumes);
                shares[subscription].push(share.map_err(&overflow)?);
            }
        }
        Self::recommend(workload, units, unit_totals, all, shares)
            .map_err(Rows::Units.place().overflow())
    }

    fn recommend(
        workload: Workload,
        units: ByUnit<Arc<UnitVolume>>,
        unit_totals: ByUnit<Bytes>,
        total_change_volume: Bytes,
        shares: BySubscription<Vec<Share>>,
    ) -> Result<Self, Overflow> {
        let options = &workload.scenario.staging;
        let mut spaces = BySubscription::new();
        for (id, shares) in shares.into_iter_enumerated() {
            spaces.push(Space::new(workload.scenario, id, shares)?);
        }
        let required = spaces.iter().map(Space::required).max().unwrap_or_default();
        let deciding = spaces.position(|space| space.required() == required);
        let all_required = Bytes::sum(spaces.iter().map(Space::required))?;
        let largest_total = spaces.iter().map(Space::total).max().unwrap_or_default();
        let mut required_by_formula = Bytes::ZERO;
        for space in &spaces {
            let sum = size(space.demand, space.formula_floors(), options)?;
            required_by_formula = required_by_formula.max(sum.total);
        }
        let keyword = Keyword {
            size: size_covering(required)?,
            groups: options.groups(),
        };
        let in_force = keyword_in_force(options);
        let advised = if required > in_force.size.0 {
            keyword
        } else {
            // A size for fewer groups than are in force holds only once they are lowered.
            Keyword {
                groups: in_force.groups.min(keyword.groups),
                ..in_force
            }
        };
        let is_default_enough = options.configured.is_none() && advised == in_force;
        Ok(Self {
            answer: if is_default_enough { keyword } else { advised },
            deciding: deciding.unwrap_or_default(),
            keyword,
            formula_keyword: Keyword {
                size: size_covering(largest_total)?,
                ..keyword
            },
            advised,
            stg64limit: advised.stg64limit(spaces.len()),
            mark_above_cap: mark_above_cap(workload.scenario),
            auxiliary: AuxiliaryStorage::backing(all_required),
            estimate: Estimate::new(workload.scenario, &units, total_change_volume),
            required_by_formula,
            units,
            unit_totals,
            total_change_volume,
            spaces,
            required,
        })
    }

    pub fn recommended(&self) -> Bytes {
        self.keyword.size.0
    }

    /// The subscriptions whose evidence shows only the least that they need, and why.
    pub fn lower_bounds(&self) -> impl Iterator<Item = (SubscriptionId, LowerBound)> {
        self.spaces
            .iter_enumerated()
            .filter_map(|(id, space)| Some((id, space.lower_bound?)))
    }

    /// Gives the forecast of each subscription that grows, with the first to run out first.
    pub fn forecasts(&self, scenario: &Scenario, cap: Cap) -> Vec<Forecast> {
        let forecast =
            |(id, space): (_, &Space)| Forecast::new(scenario, id, space.required(), cap);
        let mut forecasts = Vec::from_iter(self.spaces.iter_enumerated().filter_map(forecast));
        forecasts.sort_by_key(|own| {
            (
                own.left.months(),
                Reverse(self.spaces[own.subscription].required()),
            )
        });
        forecasts
    }

    /// Says how long `configured` lasts, if it is given and is too small or the work grows.
    pub fn months_left(&self, scenario: &Scenario) -> Option<MonthsLeft> {
        let cap = scenario.staging.configured?.size;
        if self.required > cap.0 {
            return Some(MonthsLeft::AlreadyTooSmall);
        }
        Some(self.forecasts(scenario, cap).first()?.left)
    }

    pub fn deciding_space(&self) -> &Space {
        &self.spaces[self.deciding]
    }

    /// A figure as a share of TotalChangeVolume.
    pub fn share_of(&self, bytes: Bytes) -> Ratio {
        Ratio::new(bytes.0, self.total_change_volume.0)
    }
}
