//! The spaces under trial settings. Trying one unit costs that unit's rows, however many others
//! there are.

use std::cmp::Reverse;

use super::answer::Obstacle;
use crate::quantity::{Bytes, Count, LARGEST, largest_passing};
use crate::scenario::{BySubscription, ByUnit, StagingOptions, UnitId};
use crate::staging::commits::Pieces;
use crate::staging::demand::{Demand, Share};
use crate::staging::formula::by_subscription;
use crate::staging::inputs::Workload;
use crate::staging::size::{Floors, size};
use crate::staging::sizing::StagingPlan;

pub(super) struct Trial<'a> {
    pub workload: Workload<'a>,
    plan: &'a StagingPlan,
    budget: Bytes,
    pieces: ByUnit<Pieces<'a>>,
    spaces: BySubscription<TrialSpace>,
    /// How many of the spaces are over the budget.
    spaces_over: usize,
}

/// The peaks were measured before any change, so a trial leaves them out.
struct TrialSpace {
    shares: Vec<Share>,
    demand: Demand,
    required: Bytes,
}

impl TrialSpace {
    fn replace(&mut self, share: Share, options: &StagingOptions) {
        if let Ok(at) = self
            .shares
            .binary_search_by_key(&share.unit, |own| own.unit)
        {
            self.demand = self
                .demand
                .without(&self.shares[at], &self.shares)
                .with(&share);
            self.shares[at] = share;
            self.required = required(self.demand, options);
        }
    }
}

fn required(demand: Demand, options: &StagingOptions) -> Bytes {
    size(demand, Floors::default(), options).map_or(Bytes(LARGEST), |sum| sum.total)
}

impl<'a> Trial<'a> {
    /// Starts a trial with every unit as the scenario has it.
    pub fn new(workload: Workload<'a>, plan: &'a StagingPlan, budget: Bytes) -> Self {
        let pieces = |unit| Pieces::new(workload.unit_inputs(unit));
        let spaces = BySubscription::from_iter(plan.spaces.iter().map(|space| TrialSpace {
            shares: space.shares.clone(),
            demand: space.demand,
            required: required(space.demand, &workload.scenario.staging),
        }));
        Self {
            workload,
            plan,
            budget,
            pieces: plan.units.keys().map(pieces).collect(),
            spaces_over: spaces
                .iter()
                .filter(|space| space.required > budget)
                .count(),
            spaces,
        }
    }

    pub fn fits(&self) -> bool {
        self.spaces_over == 0
    }

    fn set(&mut self, unit: UnitId, commit_every: Option<Count>, concurrency: Count) {
        let scenario = self.workload.scenario;
        for (id, volumes) in by_subscription(&self.pieces[unit], commit_every) {
            // Trials only lower the plan's own settings, so none of them overflows.
            let Ok(share) = Share::new(scenario, unit, concurrency, volumes) else {
                continue;
            };
            let space = &mut self.spaces[id];
            self.spaces_over -= usize::from(space.required > self.budget);
            space.replace(share, &scenario.staging);
            self.spaces_over += usize::from(space.required > self.budget);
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

    /// What a unit holds in the spaces that are over the budget.
    pub fn held_in_spaces_over(&self, unit: UnitId) -> u128 {
        let reached = self.plan.units[unit].by_subscription.iter();
        let over = reached.filter(|&&(id, _)| self.spaces[id].required > self.budget);
        let shares = over.filter_map(|&(id, _)| self.plan.spaces[id].share_of(unit));
        shares.map(|share| share.held().wide()).sum()
    }

    /// What is in the way at the present settings.
    pub fn obstacle(&self) -> Option<Obstacle> {
        let spaces = self.spaces.iter_enumerated();
        let (subscription, space) = spaces.max_by_key(|(_, space)| space.required)?;
        let mut shares = space.shares.clone();
        shares.sort_by_key(|share| Reverse(share.held()));
        Some(Obstacle {
            subscription,
            required: space.required,
            shares,
        })
    }
}
