//! `import log`: merges the units derived from a log into the scenario.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;

use tempfile::NamedTempFile;

use super::draft::Draft;
use super::error::{ImportError, InputError};
use super::files::STANDARD_INPUT;
use super::log::{self, Logs};
use crate::plan::{Plan, evaluate};
use crate::quantity::{Count, Progress, Ratio};
use crate::scenario::{
    Change, MeasuredOn, NameIndex, Rows, Scenario, TableId, UnitId, UnitOfRecovery,
};
use crate::staging::tight::{self, Groups, Slack};
use crate::staging::{Derived, Deriver, Replay, ReplayInputs};
use crate::text::first_few;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merge {
    /// A log is only a sample, so no figure is lowered.
    RaiseOnly,
    /// The units in the log get its figures, lower or not.
    Replace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    UnitForEachPlan,
    Tight(Slack),
    /// The same, without the tables that no subscription has.
    TightAndSubscribed(Slack),
}

fn planned(scenario: &Scenario, logs: &Logs) -> Result<Plan, ImportError> {
    evaluate(scenario).map_err(|problem| failure(logs, format!("it can't be imported: {problem}")))
}

fn failure(logs: &Logs, message: String) -> ImportError {
    InputError::new(message).in_file(&logs.files[0])
}

pub fn import(
    logs: &Logs,
    model: Model,
    merge: Merge,
    draft: &mut Draft,
    progress: Progress,
) -> Result<Replay, ImportError> {
    logs.options.save_in(&mut draft.scenario.logs);
    let replay = match model {
        Model::UnitForEachPlan => by_plan(logs, merge, draft, progress)?,
        Model::Tight(slack) | Model::TightAndSubscribed(slack) => {
            let (logs, _copies) = readable_twice(logs)?;
            tightly(&logs, model, slack, merge, draft, progress)?
        }
    };
    let days = replay.days.iter().map(|day| MeasuredOn(day.date()));
    draft.scenario.logs.cover(days);
    draft
        .ledger
        .notes
        .splice(..0, crate::report::log::cautions(&replay));
    Ok(replay)
}

fn by_plan(
    logs: &Logs,
    merge: Merge,
    draft: &mut Draft,
    progress: Progress,
) -> Result<Replay, ImportError> {
    let plan = planned(&draft.scenario, logs)?;
    let mut deriver = Deriver::new(false);
    let replay = log::observe(logs, &plan, &mut deriver, progress)?;
    let derived = deriver.finish(replay);
    merge_units(&derived, &plan, Model::UnitForEachPlan, merge, draft);
    let required = planned(&draft.scenario, logs)?.required();
    let peak = derived.replay.peak_to_cover(&draft.scenario.staging);
    if required.wide() > 3 * peak.wide() {
        draft.ledger.notes.push(format!(
            "The scenario requires {}, and this log peaks at {}. For a closer size, import it with \
             --tight --replace, which splits plans and derives periods.",
            required.in_words(),
            peak.in_words()
        ));
    }
    Ok(derived.replay)
}

/// A tight model reads the log twice, so a pipe is copied to a file, which goes when it is dropped.
fn readable_twice(logs: &Logs) -> Result<(Logs, Vec<NamedTempFile>), ImportError> {
    let copy_of = |path: &Path| -> io::Result<NamedTempFile> {
        let mut copy = NamedTempFile::new()?;
        if path == STANDARD_INPUT {
            io::copy(&mut io::stdin(), &mut copy)?;
        } else {
            io::copy(&mut File::open(path)?, &mut copy)?;
        }
        Ok(copy)
    };
    let mut logs = logs.clone();
    let mut copies = Vec::new();
    for path in &mut logs.files {
        if *path == Path::new(STANDARD_INPUT)
            || (path.exists() && !path.is_dir() && !log::can_be_read_twice(path))
        {
            let copy =
                copy_of(path).map_err(|error| InputError::unreadable(error).in_file(path))?;
            *path = copy.path().to_owned();
            copies.push(copy);
        }
    }
    Ok((logs, copies))
}

fn tightly(
    logs: &Logs,
    model: Model,
    slack: Slack,
    merge: Merge,
    draft: &mut Draft,
    progress: Progress,
) -> Result<Replay, ImportError> {
    let before = planned(&draft.scenario, logs)?;
    if merge == Merge::Replace {
        forget_what_was_derived(&before, &mut draft.scenario);
    }
    let plan = planned(&draft.scenario, logs)?;
    let mut groups = Groups::default();
    let first = log::observe(logs, &plan, &mut groups, &mut |done| {
        progress(Ratio::as_half(done, 0))
    })?;
    draft.scenario = tight::with_split_plans(plan.workload(), groups, &first, slack);
    drop(first);

    let split = planned(&draft.scenario, logs)?;
    let mut deriver = Deriver::new(true);
    let replay = log::observe(logs, &split, &mut deriver, &mut |done| {
        progress(Ratio::as_half(done, 1))
    })?;
    let mut derived = deriver.finish(replay);
    merge_units(&derived, &split, model, merge, draft);
    let earlier = plan.scenario.unit_index();
    let is_new = |unit: &UnitOfRecovery| earlier.row_of(&unit.name).is_none();
    Arc::make_mut(&mut draft.scenario.units_of_recovery)
        .retain(|unit| !is_new(unit) || !unit.changes.is_empty());

    let measured = planned(&draft.scenario, logs)?;
    let is_fresh = |unit: &UnitOfRecovery| is_new(unit) || merge == Merge::Replace;
    let fresh: BTreeSet<UnitId> = measured
        .scenario
        .units()
        .filter(|(_, unit)| is_fresh(unit))
        .map(|(id, _)| id)
        .collect();
    if let Some(staging) = &measured.staging {
        draft.scenario = tight::with_periods(measured.workload(), staging, &derived, &fresh, slack);
    }
    let done = planned(&draft.scenario, logs)?;
    let is_apart = |(id, unit): &(UnitId, &UnitOfRecovery)| {
        unit.hours.is_none() && !done.periods.naming(*id).is_empty()
    };
    let apart = first_few(
        done.scenario
            .units()
            .filter(is_apart)
            .map(|(_, unit)| &unit.name),
        5,
    );
    if !apart.is_empty() && done.scenario.periods.iter().any(tight::is_derived_period) {
        draft.ledger.notes.push(format!(
            "No log says when these run, so they count only in your own periods, and the size may be \
             too small: {apart}. Give each its hours."
        ));
    }
    derived.replay.inputs = ReplayInputs::of(done.workload());
    Ok(derived.replay)
}

/// Keeps each unit and period that a person has written, renamed, set an option of or referred to.
fn forget_what_was_derived(plan: &Plan, scenario: &mut Scenario) {
    Arc::make_mut(&mut scenario.periods).retain(|period| !tight::is_derived_period(period));
    scenario.logs.covered = Arc::default();
    let steps = scenario
        .what_ifs
        .iter()
        .flat_map(|what_if| what_if.steps.iter());
    let lists = scenario
        .periods
        .iter()
        .map(|period| &period.units)
        .chain(steps.map(|step| &step.units));
    let patterns = Vec::from_iter(lists.flat_map(|list| &list.0));
    let is_untouched = |unit: &UnitOfRecovery| {
        let options = [
            UnitOfRecovery::COMMIT_EVERY,
            UnitOfRecovery::SPLITTABLE,
            UnitOfRecovery::AVERAGE_PERCENT,
        ];
        tight::is_derived_unit(unit)
            && options
                .iter()
                .all(|&key| crate::scenario::Record::is_default(unit, key))
            && !patterns.iter().any(|pattern| pattern.matches(&unit.name))
    };
    let rows = Vec::from_iter(
        plan.scenario
            .units()
            .filter(|(_, unit)| is_untouched(unit))
            .map(|(id, _)| id.0),
    );
    scenario.delete_rows(Rows::Units, &rows);
}

fn merge_units(derived: &Derived, plan: &Plan, model: Model, merge: Merge, draft: &mut Draft) {
    let replay = &derived.replay;
    let rows = replay.units_by_kind(&plan.scenario);
    let mut names = plan.scenario.unit_keys();
    let mut kept_higher = Vec::new();
    let is_subscribed = |table: TableId| !plan.membership.subscriptions_of(table).is_empty();
    let is_wanted = |table| !matches!(model, Model::TightAndSubscribed(_)) || is_subscribed(table);
    let options = &plan.scenario.staging;
    let units = Arc::make_mut(&mut draft.scenario.units_of_recovery);
    for seen in derived.units(options, is_wanted) {
        let Some(row) = replay.kind_of(&seen).and_then(|kind| rows.get(&kind)) else {
            units.push(UnitOfRecovery {
                name: seen.name.unlike(&mut names),
                ..seen
            });
            continue;
        };
        let unit = &mut units[row.0];
        let replaced = merged(unit, &seen, Merge::Replace);
        *unit = merged(unit, &seen, merge);
        if *unit != replaced {
            kept_higher.push(seen.name);
        }
        match (model, merge) {
            (Model::UnitForEachPlan, _) => {}
            (_, Merge::RaiseOnly) => unit.repeats |= seen.repeats,
            (_, Merge::Replace) => (unit.repeats, unit.hours) = (seen.repeats, None),
        }
    }
    let notes = &mut draft.ledger.notes;
    let left_out = Vec::from_iter(
        derived
            .tables()
            .into_iter()
            .filter(|&table| !is_wanted(table)),
    );
    if !left_out.is_empty() {
        notes.push(format!(
            "Passed over {} that no subscription has: {}.",
            Count::from(left_out.len()).of("table"),
            first_few(left_out.iter().map(|&table| &plan.scenario[table].name), 5)
        ));
    }
    if !kept_higher.is_empty() {
        notes.push(format!(
            "Kept figures that are above the log's in {}.",
            first_few(kept_higher, 5)
        ));
    }
    let is_unseen =
        |unit: &&UnitOfRecovery| replay.kind_of(unit).is_none() && !unit.changes.is_empty();
    let unseen = plan.scenario.units_of_recovery.iter().filter(is_unseen);
    let unseen = first_few(unseen.map(|unit| &unit.name), 5);
    if !unseen.is_empty() {
        notes.push(format!("Kept the units that aren't in the log: {unseen}."));
    }
}

/// The changes keep their order, and so their comments.
fn merged(unit: &UnitOfRecovery, seen: &UnitOfRecovery, merge: Merge) -> UnitOfRecovery {
    let pick = |old: Count, new: Count| {
        if merge == Merge::Replace {
            new
        } else {
            old.max(new)
        }
    };
    let [old_rows, seen_rows] =
        [unit, seen].map(|unit| NameIndex::<usize>::new(unit.changes.iter().map(|row| &row.table)));
    let kept = unit.changes.iter().filter_map(|old| {
        match seen_rows.row_of(&old.table).map(|at| &seen.changes[at]) {
            None => (merge == Merge::RaiseOnly).then(|| old.clone()),
            Some(new) => Some(Change {
                table: old.table.clone(),
                inserts: pick(old.inserts, new.inserts),
                updates: pick(old.updates, new.updates),
                deletes: pick(old.deletes, new.deletes),
            }),
        }
    });
    let added = seen
        .changes
        .iter()
        .filter(|new| old_rows.row_of(&new.table).is_none())
        .cloned();
    let changes = kept.chain(added).collect::<Vec<_>>().into();
    UnitOfRecovery {
        concurrency: pick(unit.concurrency, seen.concurrency),
        changes,
        ..unit.clone()
    }
}
