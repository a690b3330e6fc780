//! Ours: what would have to change for a workload to fit a budget.

mod answer;
mod combine;
mod trial;

use answer::Alone;
pub use answer::{Commits, Fit, Remedy, SENSIBLE_COMMIT};
use combine::combine;
use trial::Trial;

use super::demand::Demand;
use super::inputs::Workload;
use super::size::size;
use super::sizing::StagingPlan;
use crate::quantity::{Bytes, Count, Progress, Ratio, largest_passing};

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
    for (id, space) in plan.spaces.iter_enumerated() {
        let by_peak = size(
            Demand::default(),
            space.formula_floors(),
            &workload.scenario.staging,
        );
        if by_peak.is_ok_and(|sum| sum.total > budget) {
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

/// Gives the most completed groups at which a budget is met, if the backlog is most of the size.
pub fn most_groups(workload: Workload, plan: &StagingPlan, budget: Bytes) -> Option<Count> {
    let space = plan.deciding_space();
    let options = &workload.scenario.staging;
    if !options.cover_backlog || space.backlog().0 <= space.with_backlog().0 / 2 {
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
