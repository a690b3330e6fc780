//! `import all`: every file in some folders, each known by what is in it.

use std::mem;
use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::detect::{Kind, detect};
use super::draft::Draft;
use super::error::{ImportError, InputError};
use super::files::files_at;
use super::log::{LogOptions, Logs, Reading};
use super::summary::{Imported, ListChanges, details, list_changes, listed};
use super::units::{self, Merge};
use super::{changes, peaks, read_into, subscriptions, tables};
use crate::plan::Code;
use crate::plan::evaluate;
use crate::quantity::{Count, Progress};
use crate::report::advice::advice_line;
use crate::report::sum::ways_to_lower;
use crate::scenario::Scenario;
use crate::staging::Replay;
use crate::text::{cut, first_few, join};

/// With more files of a kind than this, they share a line of the summary.
const MAX_LINES_OF_A_KIND: usize = 4;
const MAX_NOTES: usize = 8;

/// Some files and folders, and how to import them.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
pub struct Sources {
    /// Files, folders, or patterns with *
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Derive the units afresh, even where that lowers them
    #[arg(long)]
    pub replace: bool,
    /// Remove what is in the scenario but no longer in the files
    #[arg(long)]
    pub prune: bool,
    #[command(flatten)]
    pub logs: LogOptions,
}

impl Sources {
    pub fn at(path: &Path) -> Self {
        Self {
            paths: vec![path.to_owned()],
            ..Self::default()
        }
    }

    /// Each file with its kind, in the order in which they must be read.
    fn files(&self, scenario: &Scenario) -> Result<Vec<(Kind, PathBuf)>, ImportError> {
        let reading = Reading::new(&self.logs, &scenario.logs);
        let mut seen = HashSet::default();
        let mut files = Vec::new();
        for path in &self.paths {
            for file in files_at(path)? {
                if seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())) {
                    let kinds = detect(&file, &reading).map_err(|error| error.in_file(&file))?;
                    files.extend(kinds.into_iter().map(|kind| (kind, file.clone())));
                }
            }
        }
        files.sort_by_key(|&(kind, _)| kind);
        match files.first() {
            Some((Kind::Other(what), file)) => Err(InputError::new(format!(
                "this is {what}, and there is nothing else to import: give a catalog listing, \
                 subscriptions, peaks or logs"
            ))
            .in_file(file)),
            _ => Ok(files),
        }
    }
}

pub fn all(sources: &Sources, old: &Scenario, progress: Progress) -> Result<Imported, ImportError> {
    let files = sources.files(old)?;
    let mut draft = Draft::of(old);
    let mut lines = Vec::new();
    let mut notes = Vec::new();
    let mut replay: Option<Replay> = None;
    let mut is_pruned = false;
    for run in files.chunk_by(|one, other| one.0 == other.0) {
        let kind = run[0].0;
        if sources.prune && kind >= Kind::Peaks && !mem::replace(&mut is_pruned, true) {
            notes.extend(prune(&mut draft));
        }
        let is_one_line =
            matches!(kind, Kind::Log(_) | Kind::Other(_)) || run.len() > MAX_LINES_OF_A_KIND;
        for run in run.chunks(if is_one_line { run.len() } else { 1 }) {
            let paths = Vec::from_iter(run.iter().map(|(_, path)| path.clone()));
            let before = draft.scenario.clone();
            let what = match kind {
                Kind::Other(what) => format!("passed over: {what}"),
                Kind::Log(_) => {
                    if replay.is_some() {
                        notes.push("Logs of two layouts are read apart. If they share any days, the size may be too small.".into());
                    }
                    let is_afresh = sources.replace && replay.is_none();
                    let read = read_logs(sources, paths.clone(), is_afresh, &mut draft, progress)?;
                    format!(
                        "{}: {}",
                        log_in_words(replay.insert(read)),
                        counts(&before, &draft.scenario)
                    )
                }
                _ => {
                    read_files(kind, &paths, &mut draft)?;
                    counts(&before, &draft.scenario)
                }
            };
            lines.push(format!("{}: {what}.", name_of(&paths)));
            if files.len() > 1 {
                notes.extend(remarks(&name_of(&paths), &mut draft));
            }
        }
    }
    if sources.prune && !is_pruned {
        notes.extend(prune(&mut draft));
    }
    if files.len() == 1 {
        notes.extend(details(old, &draft.scenario, &draft.ledger));
    }
    if notes.len() > MAX_NOTES {
        let more = Count::from(notes.split_off(MAX_NOTES).len());
        notes.push(format!(
            "And {}: import a file by itself to see all of its own.",
            more.of("more remark")
        ));
    }
    lines.extend_from_slice(&notes);
    lines.extend(outcome(&draft.scenario, replay.as_ref()));
    keep_derived_units(&mut draft);
    let mut imported = Imported::with_summary(&draft, lines);
    imported.replay = replay.map(Box::new);
    imported.remarks = notes;
    Ok(imported)
}

fn read_files(kind: Kind, paths: &[PathBuf], draft: &mut Draft) -> Result<(), ImportError> {
    let read = match kind {
        Kind::Changes => changes::import,
        Kind::Subscriptions => subscriptions::import,
        Kind::Peaks => peaks::import,
        _ => tables::import,
    };
    // A sheet of counts may have only some of the tables.
    let listed = (kind == Kind::RecordCounts).then(|| draft.tables.clone());
    for path in paths {
        read_into(draft, path, read)?;
    }
    if let Some(listed) = listed.filter(|listed| listed.is_empty()) {
        draft.tables = listed;
    }
    Ok(())
}

fn read_logs(
    sources: &Sources,
    files: Vec<PathBuf>,
    is_afresh: bool,
    draft: &mut Draft,
    progress: Progress,
) -> Result<Replay, ImportError> {
    let logs = Logs {
        files,
        options: sources.logs.clone(),
    };
    let merge = if is_afresh {
        Merge::Replace
    } else {
        Merge::RaiseOnly
    };
    units::import(&logs, merge, draft, progress)
}

/// A sheet of changes says nothing of the units that come from logs.
fn keep_derived_units(draft: &mut Draft) {
    if draft.changes.is_empty() {
        return;
    }
    for (_, unit) in draft
        .scenario
        .units()
        .filter(|(_, unit)| unit.is_imported())
    {
        let tables = unit
            .changes
            .iter()
            .map(|change| change.table.key().to_owned());
        draft
            .changes
            .entry(unit.name.key().to_owned())
            .or_default()
            .extend(tables);
    }
}

fn prune(draft: &mut Draft) -> Option<String> {
    keep_derived_units(draft);
    let (scenario, gone) = draft.pruned();
    *draft = Draft {
        ledger: mem::take(&mut draft.ledger),
        ..Draft::of(&scenario)
    };
    listed(&gone, "item").map(|names| format!("Removed what the files no longer have, {names}."))
}

fn name_of(paths: &[PathBuf]) -> String {
    match paths {
        [first, .., last] if paths.len() > 2 => {
            let last = last.file_name().unwrap_or_default().display();
            format!("{} to {last} ({} files)", first.display(), paths.len())
        }
        _ => join(paths.iter().map(|path| path.display()), " and "),
    }
}

fn log_in_words(replay: &Replay) -> String {
    let events = Count(replay.last.event).of("event");
    match replay.days.len() {
        0 => events,
        days => format!("{events} on {}", Count::from(days).of("day")),
    }
}

/// "added 3 units and 2 tables; changed 1 unit".
fn counts(old: &Scenario, new: &Scenario) -> String {
    let lists = list_changes(old, new);
    let part = |verb: &str, of: fn(&ListChanges) -> usize| {
        let counted = lists.iter().filter(|list| of(list) > 0);
        let counts = join(
            counted.map(|list| Count::from(of(list)).of(list.noun)),
            " and ",
        );
        (!counts.is_empty()).then(|| format!("{verb} {counts}"))
    };
    let peaks = |scenario: &Scenario| {
        scenario
            .subscriptions
            .iter()
            .map(|row| row.peaks.len())
            .sum::<usize>()
    };
    let new_peaks = Count::from(peaks(new).saturating_sub(peaks(old)));
    let parts = [
        part("added", |list| list.added.len()),
        (new_peaks.0 > 0).then(|| format!("recorded {}", new_peaks.of("monthly peak"))),
        part("changed", |list| list.changed.len()),
        part("removed", |list| list.removed.len()),
        (old.staging != new.staging).then(|| "changed the options".into()),
    ];
    let parts = join(parts.into_iter().flatten(), "; ");
    if parts.is_empty() {
        "no change".into()
    } else {
        parts
    }
}

/// Takes what the ledger has to say of the last file.
fn remarks(name: &str, draft: &mut Draft) -> Vec<String> {
    let ledger = mem::take(&mut draft.ledger);
    let mut remarks = ledger.notes.clone();
    if !ledger.skipped().is_empty() {
        remarks.push(format!(
            "In {name}, skipped {}.",
            cut(&first_few(ledger.skipped(), 2), 140)
        ));
    }
    if !ledger.ignored_columns.is_empty() {
        remarks.push(format!(
            "In {name}, ignored the columns {}.",
            first_few(&ledger.ignored_columns, 6)
        ));
    }
    remarks
}

/// The size, and the real peak beside it.
pub fn outcome(scenario: &Scenario, replay: Option<&Replay>) -> Vec<String> {
    let Ok(plan) = evaluate(scenario) else {
        return vec![];
    };
    let Some(staging) = &plan.staging else {
        return vec!["There is no size yet: that needs a log, or a sheet of changes.".into()];
    };
    let mut lines = vec![
        String::new(),
        advice_line(&plan).unwrap_or_default(),
        format!(
            "Size: {}, with {}% headroom.",
            staging.keyword,
            scenario.staging.headroom()
        ),
    ];
    lines.extend(ways_to_lower(&plan, staging, staging.deciding));
    lines.extend(replay.map(|replay| {
        format!(
            "{}: {} in open transactions, and {} with a slow target.",
            crate::report::log::peak_label(replay),
            replay.fullest().peak.held.in_words(),
            replay.largest_with_backlog().in_words()
        )
    }));
    let doubts = plan
        .findings
        .iter()
        .filter(|finding| finding.code == Code::NO_MONTH_END_SEEN);
    lines.extend(doubts.map(ToString::to_string));
    lines
}
