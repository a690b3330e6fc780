//! Replays the logs, and merges their units, their peaks and the days that they cover.

use std::mem;
use std::sync::Arc;

use super::derived_units::{self, Merge, forget_what_was_derived};
use crate::import::error::ImportError;
use crate::import::facts::Facts;
use crate::import::log::{self, EarlierLogs, Streams, Tables};
use crate::import::options::{Reading, Sources};
use crate::import::spill::{Spill, no_room};
use crate::plan::evaluate;
use crate::quantity::Progress;
use crate::report::log::cautions;
use crate::scenario::{DaySpan, MeasuredOn, Scenario};
use crate::staging::{Deriver, Replay, ReplayInputs, Tracker};

pub fn merge(
    sources: &Sources,
    facts: &mut Facts,
    scenario: &mut Scenario,
    progress: Progress,
) -> Result<Replay, ImportError> {
    sources.options.save_in(&mut scenario.logs);
    let was_skipping = mem::replace(&mut scenario.logs.skip_unsubscribed_tables, true);
    let reading = Reading::new(&sources.options, &scenario.logs);
    let streams = Streams::new(mem::take(&mut facts.logs), &reading, progress)?;
    let names = streams.names.clone();
    let failure = |message: String| names.error(message);
    let planned = |scenario: &Scenario| {
        evaluate(scenario).map_err(|problem| failure(format!("it can't be imported: {problem}")))
    };
    scenario.staging.make_safe_for_samples();
    let mut merge = Merge::RaiseOnly;
    if sources.replace {
        merge = Merge::Replace;
        forget_what_was_derived(scenario);
    }
    let plan = planned(scenario)?;

    let mut transactions = Spill::new().map_err(no_room).map_err(failure)?;
    let mut earlier = EarlierLogs::new(&scenario.logs.imported);
    let mut keep = |ended| transactions.push(&ended);
    let tracker = Tracker::new(ReplayInputs::of(plan.workload()), Some(&mut keep));
    let tables = Tables::new(&plan.scenario, &reading, &facts.aliases);
    let mut replay = log::replay(streams, tables, tracker, |event| earlier.see(event))?;
    scenario.logs.imported = Arc::new(earlier.with_these_logs(&names)?);
    let derived = Deriver::for_log(plan.workload(), &replay).units(|take| {
        for transaction in transactions.items()? {
            take(&transaction?);
        }
        Ok(())
    });
    let derived = derived.map_err(no_room).map_err(failure)?;
    let remarks = derived_units::merge(derived, merge, replay.shows_waiting(), scenario);
    for remark in cautions(&replay).chain(remarks) {
        facts.remarks.say(remark);
    }

    scenario.logs.skip_unsubscribed_tables =
        was_skipping || !replay.facts.skipped_tables.is_empty();
    let days = replay.days.iter().map(|day| MeasuredOn(day.date()));
    DaySpan::add_days(&mut scenario.logs.covered, days);
    let today = crate::clock::today().map_err(failure)?;
    replay.record_months_in(scenario, MeasuredOn(today));
    replay.inputs = ReplayInputs::of(planned(scenario)?.workload());
    Ok(replay)
}
