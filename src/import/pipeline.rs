//! The one way from files to a scenario. `import tables` and the others limit it to one kind of file.

use std::mem;
use std::path::PathBuf;

use super::ddl;
use super::draft::Draft;
use super::error::{ImportError, InputError};
use super::facts::Facts;
use super::gather::gather;
use super::kind::InputKind;
use super::lines::name_of;
use super::log::{self, Streams, Tables};
use super::merge;
use super::options::{Logs, Reading, Sources};
use super::summary::Imported;
use crate::plan::{Plan, evaluate};
use crate::quantity::Progress;
use crate::scenario::Scenario;
use crate::staging::{JobLog, Replay, ReplayInputs, Tracker};
use crate::text::first_few;

/// Nothing is changed here: the result holds the new scenario.
pub fn import(
    sources: &Sources,
    old: &Scenario,
    progress: Progress,
) -> Result<Imported, ImportError> {
    let reading = Reading::new(&sources.options, &old.logs);
    let mut facts = gather(sources, &reading)?;
    let mut draft = Draft::new(old);
    let merged = merge_site(sources, &mut facts, &mut draft);
    require_readable(sources, &mut facts, &draft.scenario)?;
    merged?;
    if sources.prune {
        draft.prune(&mut facts.remarks);
    }
    if old.subscriptions != draft.scenario.subscriptions
        && let (Ok(before), Ok(after)) = (evaluate(old), evaluate(&draft.scenario))
    {
        before.forget_waiting(&after, &mut draft.scenario);
    }
    merge::configured(&facts, &mut draft.scenario)?;
    merge::peaks(&mut facts, &mut draft.scenario)?;
    let replay = merge_samples(sources, &mut facts, &mut draft.scenario, progress)?;
    Ok(Imported::new(old, &draft, &facts, replay))
}

/// Merges the tables, the sheets of changes and the subscriptions, on which all else depends.
fn merge_site(sources: &Sources, facts: &mut Facts, draft: &mut Draft) -> Result<(), ImportError> {
    let in_scenario = draft.scenario.tables.iter();
    let in_catalogs = facts.tables.iter().map(|(_, table)| &table.record);
    let known = Vec::from_iter(
        in_scenario
            .chain(in_catalogs)
            .map(|table| table.name.clone()),
    );
    let scripts = mem::take(&mut facts.ddl);
    let stops = ddl::follow(scripts, &known, &mut |origin, fact| {
        facts.add(&origin.file, origin.line, fact)
    });
    for stop in stops {
        facts.unread.stop_for_ddl(stop, &mut facts.remarks);
    }
    if sources.kinds.is_empty() {
        merge::sort_by_name(facts);
    }
    merge::tables(facts, draft)?;
    merge::changes(facts, draft)?;
    merge::subscriptions(facts, draft)
}

/// Merges the units that logs, accounting and job logs show. Gives the replay of the logs.
fn merge_samples(
    sources: &Sources,
    facts: &mut Facts,
    scenario: &mut Scenario,
    progress: Progress,
) -> Result<Option<Replay>, ImportError> {
    let jobs = mem::take(&mut facts.accounted.threads).into_jobs(&facts.job_logs);
    let jobs = jobs.map_err(|why| error_of_all(sources, why))?;
    if facts.files.keys().any(|kind| kind.is_a_sample()) {
        sources.options.save_in(&mut scenario.logs);
        scenario.staging.make_safe_for_samples();
        if sources.replace {
            merge::forget_what_was_derived(scenario, &jobs);
        }
    }
    let mut replay = None;
    if !facts.logs.is_empty() {
        replay = Some(merge::logs(sources, facts, scenario, progress)?);
    } else if let Some(files) = facts.files.get(&InputKind::Accounting) {
        let flags = sources
            .options
            .require_columns_among(&facts.renamed_columns);
        flags.map_err(|why| InputError::new(why).in_file(&first_few(files, 3)))?;
    }
    if !facts.accounting_files().is_empty() || !jobs.is_empty() {
        merge::jobs(&jobs, facts, scenario, sources.replace)?;
    }
    merge::narrow(facts, scenario)?;
    if let (Some(replay), Ok(plan)) = (&mut replay, evaluate(scenario)) {
        replay.inputs = ReplayInputs::new(plan.workload());
    }
    Ok(replay)
}

/// Fails if any file stops the import, or if none has any data.
fn require_readable(
    sources: &Sources,
    facts: &mut Facts,
    site: &Scenario,
) -> Result<(), ImportError> {
    let can_skip = sources.paths.len() > 1 || sources.paths[0].is_dir();
    facts
        .remarks
        .say_if_any(facts.unread.settle(site, can_skip)?);
    let only_tables = facts.files.keys().eq(&[InputKind::Tables]);
    let rows = facts.table_rows + facts.units.len() + facts.subscriptions.len();
    let is_a_plain_sheet = |kind: &InputKind| {
        !kind.is_a_sample() && !matches!(kind, InputKind::Keyword | InputKind::JobTables)
    };
    let is_empty = rows + facts.peaks.len() == 0 && facts.files.keys().all(is_a_plain_sheet);
    let message = if facts.files.is_empty() {
        let wanted = sources.kinds.first().map(|kind| kind.in_words());
        let wanted = wanted.unwrap_or("tables, subscriptions, peaks or a log");
        format!("there is nothing to import: give a file that holds {wanted}")
    } else if only_tables && facts.table_rows == 0 {
        // A table that we can't measure is a likelier cause than a view.
        let mut causes = facts.remarks.skipped_items(true);
        let names_one = |cause: &String| {
            let mut unmeasured = facts.unmeasured.iter().take(3);
            unmeasured.any(|name| cause.contains(name.as_str()))
        };
        causes.sort_by_cached_key(|cause| !names_one(cause));
        match first_few(causes, 3) {
            causes if causes.is_empty() => "there is no table to import".into(),
            causes => format!("there is no table to import: skipped {causes}"),
        }
    } else if is_empty {
        "there are no rows under the header".into()
    } else {
        return Ok(());
    };
    Err(error_of_all(sources, &message))
}

/// Makes an error that is of no one file.
fn error_of_all(sources: &Sources, message: &str) -> ImportError {
    let names = first_few(sources.paths.iter().map(|path| name_of(path)), 3);
    InputError::new(message).in_file(&names)
}

/// Reads some copies of Db2's job log, and gives any remarks on them too.
pub fn job_logs(
    paths: &[PathBuf],
    site: &Scenario,
) -> Result<(Vec<JobLog>, Vec<String>), ImportError> {
    let sources = Sources {
        paths: paths.to_vec(),
        kinds: &[InputKind::JobLog],
        ..Sources::default()
    };
    let mut facts = gather(&sources, &Reading::new(&sources.options, &site.logs))?;
    require_readable(&sources, &mut facts, site)?;
    Ok((facts.job_logs, facts.remarks.sentences(paths.len() == 1)))
}

/// Reads some logs against a plan, and changes nothing.
pub fn replay(logs: &Logs, plan: &Plan, progress: Progress) -> Result<Replay, ImportError> {
    let sources = Sources::from(logs.clone());
    let reading = Reading::new(&logs.options, &plan.scenario.logs);
    let mut facts = gather(&sources, &reading)?;
    require_readable(&sources, &mut facts, &plan.scenario)?;
    let files = mem::take(&mut facts.logs);
    let streams = Streams::new(files, &reading, progress)?;
    let tables = Tables::new(&plan.scenario, &reading, &[]);
    let tracker = Tracker::new(ReplayInputs::new(plan.workload()), None);
    let mut replay = log::replay(streams, tables, tracker, |_| {})?;
    replay.facts.notes.extend(facts.remarks.sentences(false));
    Ok(replay)
}
