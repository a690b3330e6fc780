//! One set of commit frequencies that fits, when no single unit's does.

use std::cmp::Reverse;

use super::answer::Commits;
use super::trial::Trial;
use crate::quantity::{Count, largest_passing};
use crate::scenario::UnitId;

/// Splits few units, none more often than every `least` rows. If nothing fits, it leaves every
/// splittable unit at `least`.
pub(super) fn combine(trial: &mut Trial, least: Count) -> Option<Vec<Commits>> {
    for (unit, _) in trial.workload.scenario.units() {
        trial.restore(unit);
    }
    let candidates = split_largest_until_it_fits(trial, least)?;
    let needed = restore_the_needless(trial, &candidates, least);
    let common = relax_together(trial, &needed, least)?;
    relax_each(trial, &needed, common)
}

/// The units that were split, largest first.
fn split_largest_until_it_fits(trial: &mut Trial, least: Count) -> Option<Vec<UnitId>> {
    let mut units = Vec::new();
    for (id, unit) in trial.workload.scenario.units() {
        if unit.splittable && trial.rows_today(id) > least {
            units.push(id);
        }
    }
    units.sort_by_cached_key(|&unit| Reverse(trial.held_in_spaces_over(unit)));
    let mut split = Vec::new();
    for unit in units {
        trial.commit_every(unit, least);
        split.push(unit);
        if trial.fits() {
            return Some(split);
        }
    }
    None
}

/// Undoes each split that the others make needless. Gives the rest, smallest first.
fn restore_the_needless(trial: &mut Trial, split: &[UnitId], least: Count) -> Vec<UnitId> {
    let mut needed = Vec::new();
    for &unit in split.iter().rev() {
        trial.restore(unit);
        if !trial.fits() {
            trial.commit_every(unit, least);
            needed.push(unit);
        }
    }
    needed
}

/// Lets all the commits grow in step, so that no one program is left committing far more often.
fn relax_together(trial: &mut Trial, units: &[UnitId], least: Count) -> Option<Count> {
    let longest = units.iter().map(|&unit| trial.rows_today(unit)).max()?;
    let commit_all = |trial: &mut Trial, rows: u64| {
        for &unit in units {
            trial.commit_every(unit, Count(rows));
        }
    };
    let common = largest_passing(least.0, longest.0, |rows| {
        commit_all(trial, rows);
        trial.fits()
    })?;
    commit_all(trial, common);
    Some(Count(common))
}

/// Gives what is left of the budget to each unit in turn.
fn relax_each(trial: &mut Trial, units: &[UnitId], common: Count) -> Option<Vec<Commits>> {
    let mut combined = Vec::new();
    for &unit in units {
        let today = trial.rows_today(unit);
        let every = trial.rarest_commits(unit, common.min(today))?;
        trial.commit_every(unit, every);
        if every < today {
            combined.push(Commits { unit, every });
        }
    }
    combined.sort_unstable_by_key(|commits| commits.unit);
    Some(combined)
}
