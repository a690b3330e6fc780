//! Replays the logs, and merges their units, their peaks and the days that they cover.

use std::mem;
use std::sync::Arc;

use super::derived_units::{LogMerge, Merge};
use crate::import::error::ImportError;
use crate::import::facts::Facts;
use crate::import::file_spans::{FileSpans, Part};
use crate::import::log::event::{Action, Event};
use crate::import::log::{self, Streams, Tables};
use crate::import::options::{Reading, Sources};
use crate::import::spill::Spill;
use crate::plan::evaluate;
use crate::quantity::Progress;
use crate::report::log::cautions;
use crate::scenario::UnitOfRecovery;
use crate::scenario::{DaySpan, MeasuredOn, Scenario, SubscriptionId};
use crate::staging::{Deriver, Replay, ReplayInputs, Tracker};

pub fn merge(
    sources: &Sources,
    facts: &mut Facts,
    scenario: &mut Scenario,
    progress: Progress,
) -> Result<Replay, ImportError> {
    let was_skipping = mem::replace(&mut scenario.logs.skip_unsubscribed_tables, true);
    let reading = Reading::new(&sources.options, &scenario.logs);
    let mut streams = Streams::new(mem::take(&mut facts.logs), &reading, progress)?;
    streams.renamed_columns.extend(&facts.renamed_columns);
    let names = streams.names.clone();
    let failure = |message: String| names.error(message);
    let merge = if sources.replace {
        Merge::Replace
    } else {
        Merge::RaiseOnly
    };
    let plan = evaluate(scenario).map_err(|why| failure(format!("it can't be imported: {why}")))?;

    let mut transactions = Spill::new().map_err(|error| failure(error.message))?;
    let mut spans = FileSpans::new(&scenario.logs.imported);
    let mut keep = |ended| transactions.push(&ended);
    let tracker = Tracker::new(ReplayInputs::new(plan.workload()), Some(&mut keep));
    let tables = Tables::new(&plan.scenario, &reading, &facts.aliases);
    let replay = log::replay(streams, tables, tracker, |event| {
        note_span(&mut spans, event)
    })?;
    scenario.logs.imported = Arc::new(spans.with_earlier(&scenario.logs.imported, &names.0)?);
    let deriver = Deriver::new(plan.workload(), &replay);
    let derived = deriver.units(|take| transactions.for_each(take));
    let derived = derived.map_err(|error| failure(error.message))?;
    let waited = Vec::from_iter(
        derived
            .iter()
            .map(|own| (own.unit.log_rule(), own.in_backlog_of.clone())),
    );
    for caution in cautions(&replay) {
        facts.remarks.say(caution);
    }
    let merging = LogMerge {
        merge,
        shows_waiting: replay.shows_waiting(),
        plan: &plan,
    };
    merging.add(derived, scenario, &mut facts.remarks);

    scenario.logs.skip_unsubscribed_tables =
        was_skipping || !replay.facts.skipped_tables.is_empty();
    let days = replay.days.iter().map(|day| MeasuredOn(day.date()));
    DaySpan::add_days(&mut scenario.logs.covered, days);
    let today = crate::clock::today().map_err(failure)?;
    replay.record_months_in(scenario, MeasuredOn(today));
    let too_small = too_small_for(&replay, scenario);
    if too_small.is_empty() {
        return Ok(replay);
    }
    for id in too_small {
        for (rule, _) in waited.iter().filter(|(_, spaces)| spaces.contains(&id)) {
            let units = Arc::make_mut(&mut scenario.units_of_recovery).iter_mut();
            for unit in
                units.filter(|unit| unit.has_rule(rule) && unit.takes_logs() && !unit.confirmed)
            {
                unit.waiting = None;
            }
        }
    }
    // A confirmed unit keeps its `waiting`, so its peak has to stand as a floor.
    for id in too_small_for(&replay, scenario) {
        replay.record_floor_in(scenario, id, MeasuredOn(today));
    }
    Ok(replay)
}

/// A log is known again by its changes, since two members' commits may look the same.
fn note_span(spans: &mut FileSpans, event: &Event) {
    let Some(time) = event.time else { return };
    let part = Part {
        file: event.file,
        ..Part::default()
    };
    let checksum = matches!(event.action, Action::Change(_)).then(|| event.checksum());
    spans.see(part, time, time, checksum);
}

/// The peak that an import records is no floor, so the units must hold it. This gives the
/// subscriptions in which they don't. The units from accounting are left out, so that a log gives
/// the same units with accounting as without it.
fn too_small_for(replay: &Replay, scenario: &Scenario) -> Vec<SubscriptionId> {
    let mut scenario = scenario.clone();
    Arc::make_mut(&mut scenario.units_of_recovery).retain(UnitOfRecovery::takes_logs);
    let Some(staging) = evaluate(&scenario).ok().and_then(|plan| plan.staging) else {
        return vec![];
    };
    let is_too_small = |&id: &SubscriptionId| {
        staging.spaces[id].held_today(&scenario) < replay.spaces[id.0].with_backlog
    };
    staging.spaces.keys().filter(is_too_small).collect()
}
