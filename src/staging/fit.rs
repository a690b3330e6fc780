//! What would have to change for a workload to fit a budget.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::formula::by_subscription;
use super::sizing::with_headroom;
use super::{Share, StagingPlan, Workload};
use crate::quantity::{Bytes, Count, largest_passing};
use crate::scenario::Scenario;

/// One change to one unit, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    CommitEvery(usize, Count),
    Concurrency(usize, Count),
}

impl Remedy {
    pub fn apply(self, draft: &mut Scenario) {
        let units = Arc::make_mut(&mut draft.units_of_recovery);
        match self {
            Self::CommitEvery(unit, rows) => units[unit].commit_every = Some(rows),
            Self::Concurrency(unit, most) => units[unit].concurrency = most,
        }
    }
}

/// The subscription that is still largest when every splittable unit commits after each row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obstacle {
    pub subscription: usize,
    pub required: Bytes,
    /// What each unit then holds there, largest first.
    pub units: Vec<(usize, Bytes)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fit {
    pub budget: Bytes,
    pub fits_already: bool,
    /// For each unit, the largest `commit_every` and the largest concurrency that fit by that
    /// change alone.
    pub alone: Vec<(Option<Count>, Option<Count>)>,
    /// Units and their `commit_every`, which fit together.
    pub combined: Option<Vec<(usize, Count)>>,
    pub obstacle: Option<Obstacle>,
    /// The subscriptions whose observed peak, which the search leaves out, is over the budget.
    pub observed_over: Vec<usize>,
}

impl Fit {
    pub fn single_remedies(&self) -> impl Iterator<Item = Remedy> {
        self.alone
            .iter()
            .enumerate()
            .flat_map(|(unit, &(rows, most))| {
                let commit = rows.map(|rows| Remedy::CommitEvery(unit, rows));
                commit
                    .into_iter()
                    .chain(most.map(|most| Remedy::Concurrency(unit, most)))
            })
    }

    pub fn combined_remedies(&self) -> Vec<Remedy> {
        self.combined
            .iter()
            .flatten()
            .map(|&(unit, rows)| Remedy::CommitEvery(unit, rows))
            .collect()
    }

    pub fn has_answer(&self) -> bool {
        self.combined.is_some() || self.single_remedies().next().is_some()
    }
}

pub fn fit(workload: Workload, plan: &StagingPlan, budget: Bytes) -> Fit {
    if plan.required <= budget {
        return Fit {
            budget,
            fits_already: true,
            combined: Some(vec![]),
            ..Fit::default()
        };
    }
    let is_over =
        |peak: Bytes| with_headroom(peak.wide(), &workload.scenario.staging) > budget.wide();
    let observed_over =
        (0..plan.spaces.len()).filter(|&at| plan.spaces[at].observed_peak.is_some_and(is_over));
    let alone = vec![(None, None); plan.units.len()];
    let mut fit = Fit {
        budget,
        alone,
        observed_over: observed_over.collect(),
        ..Fit::default()
    };
    let mut search = Search::new(workload, plan, budget);
    if search.fits() {
        return fit;
    }
    for (at, unit) in workload.scenario.units_of_recovery.iter().enumerate() {
        let rows = if unit.splittable {
            search.largest_commit(at, 1)
        } else {
            None
        };
        let most = largest_passing(1, unit.concurrency.0, |most| {
            search.set(at, unit.commit_every, Count(most))
        });
        search.restore(at);
        fit.alone[at] = (rows, most.map(Count));
    }
    // One program change is the fewest possible, and the rarest commits disturb it least.
    let single = fit
        .alone
        .iter()
        .enumerate()
        .filter_map(|(at, alone)| Some((at, alone.0?)))
        .max_by_key(|&(_, n)| n);
    fit.combined = single
        .map(|single| vec![single])
        .or_else(|| search.combine());
    if fit.combined.is_none() {
        fit.obstacle = search.obstacle();
    }
    fit
}

/// The spaces under trial settings. Trying one unit costs that unit's rows, however many others
/// there are.
struct Search<'a> {
    workload: Workload<'a>,
    plan: &'a StagingPlan,
    budget: Bytes,
    shares: Vec<Vec<(usize, Share)>>,
    held: Vec<u128>,
    backlogs: Vec<BTreeSet<(Bytes, usize)>>,
    spaces_over: usize,
}

impl<'a> Search<'a> {
    fn new(workload: Workload<'a>, plan: &'a StagingPlan, budget: Bytes) -> Self {
        let shares = vec![vec![]; plan.units.len()];
        let held = vec![0; plan.spaces.len()];
        let backlogs = vec![BTreeSet::new(); plan.spaces.len()];
        let mut search = Self {
            workload,
            plan,
            budget,
            shares,
            held,
            backlogs,
            spaces_over: 0,
        };
        for unit in 0..plan.units.len() {
            search.restore(unit);
        }
        search
    }

    fn required(&self, space: usize) -> u128 {
        let backlog = self.backlogs[space]
            .last()
            .map_or(0, |(bytes, _)| bytes.wide());
        with_headroom(self.held[space] + backlog, &self.workload.scenario.staging)
    }

    fn is_over(&self, space: usize) -> bool {
        self.required(space) > self.budget.wide()
    }

    fn fits(&self) -> bool {
        self.spaces_over == 0
    }

    /// Gives a unit these settings, and says whether everything then fits.
    fn set(&mut self, unit: usize, commit_every: Option<Count>, concurrency: Count) -> bool {
        let scenario = self.workload.scenario;
        // Trials only lower the plan's own settings, so none of them overflows.
        let share = |(space, volumes)| {
            Some((
                space,
                Share::new(scenario, unit, concurrency, volumes).ok()?,
            ))
        };
        let volumes = by_subscription(
            &self.plan.units[unit].pieces,
            self.workload,
            unit,
            commit_every,
        );
        let new: Vec<_> = volumes.into_iter().filter_map(share).collect();
        for (at, &(space, share)) in new.iter().enumerate() {
            self.spaces_over -= usize::from(self.is_over(space));
            if let Some((_, old)) = self.shares[unit].get(at) {
                self.held[space] -= old.held().wide();
                self.backlogs[space].remove(&(old.backlog, unit));
            }
            self.held[space] += share.held().wide();
            if scenario.staging.cover_backlog {
                self.backlogs[space].insert((share.backlog, unit));
            }
            self.spaces_over += usize::from(self.is_over(space));
        }
        self.shares[unit] = new;
        self.fits()
    }

    fn restore(&mut self, unit: usize) -> bool {
        let given = &self.workload.scenario.units_of_recovery[unit];
        self.set(unit, given.commit_every, given.concurrency)
    }

    /// The rows in the unit's largest commit today.
    fn rows(&self, unit: usize) -> u64 {
        let rows = self.plan.units[unit].rows;
        self.workload.scenario.units_of_recovery[unit]
            .commit_every
            .map_or(rows, |every| every.min(rows))
            .0
    }

    fn commit(&mut self, unit: usize, rows: u64) -> bool {
        let concurrency = self.workload.scenario.units_of_recovery[unit].concurrency;
        self.set(unit, Some(Count(rows.min(self.rows(unit)))), concurrency)
    }

    fn largest_commit(&mut self, unit: usize, least: u64) -> Option<Count> {
        largest_passing(least, self.rows(unit), |rows| self.commit(unit, rows)).map(Count)
    }

    fn held_in_spaces_over(&self, unit: usize) -> u128 {
        self.shares[unit]
            .iter()
            .filter(|(space, _)| self.is_over(*space))
            .map(|(_, share)| share.held().wide())
            .sum()
    }

    /// Splits the largest units until all fits, drops any that isn't needed, and then lets commits
    /// grow: first together, so that no program is left committing every row, and then one by one,
    /// up to the budget.
    fn combine(&mut self) -> Option<Vec<(usize, Count)>> {
        let units = &self.workload.scenario.units_of_recovery;
        let mut split: Vec<usize> = (0..units.len())
            .filter(|&at| units[at].splittable && self.rows(at) > 1)
            .collect();
        split.sort_by_cached_key(|&unit| Reverse(self.held_in_spaces_over(unit)));
        let needed = split.iter().position(|&unit| self.commit(unit, 1))?;
        split.truncate(needed + 1);
        split.reverse();
        split.retain(|&unit| !self.restore(unit) && self.commit(unit, 1));

        let longest = split.iter().map(|&unit| self.rows(unit)).max()?;
        let mut commit_all = |rows| {
            for &unit in split.iter() {
                self.commit(unit, rows);
            }
            self.fits()
        };
        let common = largest_passing(1, longest, &mut commit_all)?;
        commit_all(common);
        let mut combined = Vec::new();
        for unit in split {
            let rows = self.largest_commit(unit, common.min(self.rows(unit)))?;
            self.commit(unit, rows.0);
            if rows.0 < self.rows(unit) {
                combined.push((unit, rows));
            }
        }
        combined.sort_unstable();
        Some(combined)
    }

    /// Call this when `combine` has failed, and so left every splittable unit at one row a commit.
    fn obstacle(&self) -> Option<Obstacle> {
        let subscription = (0..self.held.len()).max_by_key(|&space| self.required(space))?;
        let shares = self
            .shares
            .iter()
            .flatten()
            .filter(|(space, _)| *space == subscription);
        let mut units: Vec<_> = shares
            .map(|(_, share)| (share.unit, share.held()))
            .collect();
        units.sort_by_key(|&(_, held)| Reverse(held));
        Some(Obstacle {
            subscription,
            required: Bytes::checked(self.required(subscription)).ok()?,
            units,
        })
    }
}
