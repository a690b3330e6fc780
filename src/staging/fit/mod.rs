//! Ours: what would have to change for a workload to fit a budget.

mod answer;
mod combine;
mod trial;

use answer::Alone;
pub use answer::{Commits, Fit, Remedy, SENSIBLE_COMMIT};
use combine::combine;
use trial::Trial;

use super::commits::Pieces;
use super::demand::plus_percent;
use super::inputs::Workload;
use super::sizing::StagingPlan;
use super::space::Space;
use crate::quantity::{Bytes, Count, Progress, Ratio, largest_passing};
use crate::scenario::{SubscriptionId, UnitId};
use std::cmp::Reverse;

/// Gives `None` if the user stops it.
pub fn fit(
    workload: Workload,
    plan: &StagingPlan,
    budget: Bytes,
    progress: Progress,
) -> Option<Fit> {
    let mut fit = Fit {
        budget,
        ..Fit::default()
    };
    if plan.required_by_formula <= budget {
        fit.fits_already = true;
        fit.combined = Some(vec![]);
        return Some(fit);
    }
    let headroom = workload.scenario.staging.headroom();
    for (id, space) in plan.spaces.iter_enumerated() {
        if plus_percent(space.floor.firm().wide(), headroom) > budget.wide() {
            fit.observed_over.push(id);
        }
    }
    fit.alone = vec![Alone::default(); plan.units.len()].into();
    fit.completed_groups = most_groups(workload, plan, budget);
    let mut trial = Trial::new(workload, plan, budget);
    if trial.fits() {
        return Some(fit);
    }
    for (id, unit) in workload.scenario.units() {
        progress(Ratio::new(id.0 as u64, plan.units.len() as u64)).continue_value()?;
        if unit.splittable {
            fit.alone[id].commit_every = trial.rarest_commits(id, Count(1));
        }
        fit.alone[id].concurrency = trial.highest_concurrency(id);
        trial.restore(id);
    }
    // One program change is the fewest possible, and the rarest commits disturb it least.
    let singles = fit.alone.iter_enumerated().filter_map(|(unit, alone)| {
        Some(Commits {
            unit,
            every: alone.commit_every?,
        })
    });
    let single = singles.max_by_key(|commits| commits.every);
    for least in [SENSIBLE_COMMIT, Count(1)] {
        fit.combined = match single {
            Some(single) if single.every >= least => Some(vec![single]),
            _ => combine(&mut trial, least),
        };
        if fit.combined.is_some() {
            break;
        }
    }
    if fit.combined.is_none() {
        fit.obstacle = trial.obstacle();
    }
    Some(fit)
}

fn most_groups(workload: Workload, plan: &StagingPlan, budget: Bytes) -> Option<Count> {
    let (space, options) = (plan.deciding_space(), &workload.scenario.staging);
    if !options.covers_backlog() || space.backlog.0 <= space.with_backlog.0 / 2 {
        return None;
    }
    let mut scenario = workload.scenario.clone();
    let groups = largest_passing(1, options.groups().0, |groups| {
        scenario.staging.completed_groups = Some(Count(groups));
        let fewer = Workload {
            scenario: &scenario,
            ..workload
        };
        StagingPlan::new(fewer, plan.units.clone())
            .is_ok_and(|plan| plan.required_by_formula <= budget)
    });
    groups.map(Count)
}

/// The units that keep a subscription's backlog above half of what it is, largest first, and a
/// `commit_every` that cuts each one's to a tenth. Gives `None` if no sensible value does.
pub fn commits_against_backlog(
    workload: Workload,
    space: &Space,
    id: SubscriptionId,
) -> Option<(Vec<UnitId>, Count)> {
    let mut large = Vec::from_iter(&space.shares);
    large.retain(|share| share.backlog.0 > space.backlog.0 / 2);
    large.sort_by_key(|share| Reverse(share.backlog));
    let one_commit = space.backlog.0 / 10 / workload.scenario.staging.groups().0;
    let mut rows = Count(u64::MAX);
    for share in &large {
        let pieces = Pieces::new(workload.unit_inputs(share.unit)).within(id);
        let costliest = pieces.0.iter().find(|piece| piece.rows.0 > 0);
        let costliest = costliest.filter(|_| workload.scenario[share.unit].splittable)?;
        rows = rows.min(Count(one_commit / costliest.cost.0).roundly());
    }
    (rows >= SENSIBLE_COMMIT).then(|| (large.iter().map(|share| share.unit).collect(), rows))
}
