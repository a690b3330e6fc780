//! The spaces under trial settings. Trying one unit costs that unit's rows, however many others
//! there are.

use std::cmp::Reverse;

use super::answer::Obstacle;
use crate::quantity::{Bytes, Count, largest_passing};
use crate::scenario::{BySubscription, ByUnit, PeriodId, SubscriptionId, UnitId};
use crate::staging::commits::Pieces;
use crate::staging::demand::{Share, SpaceDemand, plus_percent};
use crate::staging::formula::by_subscription;
use crate::staging::inputs::Workload;
use crate::staging::sizing::StagingPlan;

pub(super) struct Trial<'a> {
    pub workload: Workload<'a>,
    plan: &'a StagingPlan,
    budget: Bytes,
    pieces: ByUnit<Pieces<'a>>,
    shares: ByUnit<Vec<(SubscriptionId, Share)>>,
    spaces: BySubscription<SpaceDemand<'a>>,
    is_over: BySubscription<bool>,
}

impl<'a> Trial<'a> {
    /// Starts a trial with every unit as the scenario has it.
    pub fn new(workload: Workload<'a>, plan: &'a StagingPlan, budget: Bytes) -> Self {
        let mut trial = Self {
            workload,
            plan,
            budget,
            pieces: plan
                .units
                .keys()
                .map(|unit| Pieces::new(workload.unit_inputs(unit)))
                .collect(),
            shares: vec![vec![]; plan.units.len()].into(),
            spaces: vec![SpaceDemand::new(workload.periods, &[]); plan.spaces.len()].into(),
            is_over: vec![false; plan.spaces.len()].into(),
        };
        for unit in plan.units.keys() {
            trial.restore(unit);
        }
        trial
    }

    fn required(&self, space: SubscriptionId) -> u128 {
        let options = &self.workload.scenario.staging;
        let demand = &self.spaces[space];
        let replayed = self.plan.spaces[space]
            .floor
            .explained
            .wide()
            .min(demand.with_backlog());
        plus_percent(demand.needed(options).max(replayed), options.headroom())
    }

    pub fn fits(&self) -> bool {
        !self.is_over.contains(&true)
    }

    fn set(&mut self, unit: UnitId, commit_every: Option<Count>, concurrency: Count) {
        let scenario = self.workload.scenario;
        for (space, share) in self.shares[unit].drain(..) {
            self.spaces[space].take(&share);
        }
        for (space, volumes) in by_subscription(&self.pieces[unit], commit_every) {
            // Trials only lower the plan's own settings, so none of them overflows.
            let Ok(share) = Share::new(scenario, unit, concurrency, volumes) else {
                continue;
            };
            self.spaces[space].add(&share);
            self.shares[unit].push((space, share));
            self.is_over[space] = self.required(space) > self.budget.wide();
        }
    }

    /// Gives a unit the scenario's settings again.
    pub fn restore(&mut self, id: UnitId) {
        let unit = &self.workload.scenario[id];
        self.set(id, unit.commit_every, unit.concurrency);
    }

    /// The rows in the unit's largest commit today.
    pub fn rows_today(&self, unit: UnitId) -> Count {
        let rows = self.plan.units[unit].rows;
        rows.min(self.workload.scenario[unit].commit_every.unwrap_or(rows))
    }

    /// Has a unit commit every `rows`, unless it commits more often already.
    pub fn commit_every(&mut self, unit: UnitId, rows: Count) {
        let rows = rows.min(self.rows_today(unit));
        self.set(unit, Some(rows), self.workload.scenario[unit].concurrency);
    }

    /// The largest `commit_every`, from `least` up, at which everything fits.
    pub fn rarest_commits(&mut self, unit: UnitId, least: Count) -> Option<Count> {
        let rows = largest_passing(least.0, self.rows_today(unit).0, |rows| {
            self.commit_every(unit, Count(rows));
            self.fits()
        });
        rows.map(Count)
    }

    /// The largest concurrency at which everything fits.
    pub fn highest_concurrency(&mut self, id: UnitId) -> Option<Count> {
        let unit = &self.workload.scenario[id];
        let most = largest_passing(1, unit.concurrency.0, |most| {
            self.set(id, unit.commit_every, Count(most));
            self.fits()
        });
        most.map(Count)
    }

    /// What a unit holds where, and when, the budget is passed.
    pub fn held_in_spaces_over(&self, unit: UnitId) -> u128 {
        let Workload {
            scenario, periods, ..
        } = self.workload;
        let own = periods.naming(unit);
        let is_over = |space: SubscriptionId| {
            let is_over_during = |&period: &PeriodId| {
                let needed = self.spaces[space].needed_during(Some(period), &scenario.staging);
                plus_percent(needed, scenario.staging.headroom()) > self.budget.wide()
            };
            self.is_over[space] && (own.is_empty() || own.iter().any(is_over_during))
        };
        let over = self.shares[unit]
            .iter()
            .filter(|(space, _)| is_over(*space));
        over.map(|(_, share)| share.held().wide()).sum()
    }

    /// What is in the way at the present settings.
    pub fn obstacle(&self) -> Option<Obstacle> {
        let subscription = self
            .spaces
            .keys()
            .max_by_key(|&space| self.required(space))?;
        let period = self.spaces[subscription].deciding_period(&self.workload.scenario.staging);
        let there = self.shares.iter().flatten().filter(|(space, share)| {
            *space == subscription && self.workload.periods.counts(share.unit, period)
        });
        let mut shares: Vec<Share> = there.map(|&(_, share)| share).collect();
        shares.sort_by_key(|share| Reverse(share.held()));
        Some(Obstacle {
            subscription,
            required: Bytes::checked(self.required(subscription)).ok()?,
            shares,
        })
    }
}
