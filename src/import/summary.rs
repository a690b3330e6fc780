//! An import's result, and the summary of it that the user reads.

use std::fmt;
use std::sync::Arc;

use super::draft::Draft;
use super::facts::Facts;
use super::kind::InputKind;
use crate::plan::{ShownIn, evaluate};
use crate::quantity::Count;
use crate::report::advice::{advice_line, ibms_figure};
use crate::report::explain;
use crate::report::questions;
use crate::scenario::Slot;
use crate::scenario::{Change, UnitOfRecovery};
use crate::scenario::{List, Record, Scenario, changed_rows};
use crate::staging::Replay;
use crate::text::{first_few, join, printable};

#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    pub scenario: Scenario,
    /// The replay of the logs, if there were any.
    pub replay: Option<Box<Replay>>,
    /// The scenario without what the files no longer have, if they lack anything.
    pub pruned: Option<Scenario>,
    /// What was read, added and changed.
    pub changes: Vec<String>,
    /// What was passed over or is in doubt.
    pub remarks: Vec<String>,
    /// The size. It is printed last, so that nothing pushes it off a terminal's screen.
    pub outcome: Vec<String>,
}

impl Imported {
    pub(super) fn new(
        old: &Scenario,
        draft: &Draft,
        facts: &Facts,
        replay: Option<Replay>,
    ) -> Self {
        let files = facts.files.values().flatten();
        let is_one_file = files.clone().min() == files.max();
        let most = if is_one_file { 20 } else { 2 };
        let mut changes = facts.remarks.beyond_confirmed.clone();
        for (&kind, files) in &facts.files {
            let what = match replay.as_ref().filter(|_| kind == InputKind::Log) {
                Some(replay) => events_in_words(replay),
                None => kind.in_words().into(),
            };
            changes.push(format!("Read {what} from {}.", files_in_words(files)));
        }
        changes.extend(differences(old, &draft.scenario, most));

        let skipped = listed(&facts.remarks.skipped_items(is_one_file), "item", most);
        let ignored = listed(&facts.remarks.ignored_columns, "column", most.max(8));
        let (pruned, gone) = draft.pruned();
        let gone = listed(&gone, "item", most.max(5));
        let skipped = skipped.or(is_one_file.then(|| "nothing".into()));
        let mut remarks = Vec::from_iter(skipped.map(|items| format!("Skipped {items}.")));
        remarks.extend(ignored.map(|columns| format!("Ignored {columns}.")));
        remarks.extend(facts.remarks.sentences(is_one_file));
        let old_plan = evaluate(old).ok();
        remarks.extend(old_plan.and_then(|old| old.lost_waiting(&draft.scenario)));
        let kept = "Kept what is in the scenario but not in the files";
        remarks.extend(gone.iter().map(|names| format!("{kept}, {names}.")));
        let safe = |lines: Vec<String>| lines.iter().map(|line| printable(line).into()).collect();
        Self {
            scenario: draft.scenario.clone(),
            pruned: gone.map(|_| pruned),
            changes: safe(changes),
            remarks: safe(remarks),
            outcome: safe(outcome(&draft.scenario, replay.as_ref())),
            replay: replay.map(Box::new),
        }
    }
}

impl fmt::Display for Imported {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let account = join(self.changes.iter().chain(&self.remarks), "\n");
        writeln!(f, "{account}\n\n{}", self.outcome.join("\n"))
    }
}

fn files_in_words(files: &[Arc<str>]) -> String {
    match files {
        [first, _, _, ..] => format!(
            "{first} and {}",
            Count::from(files.len() - 1).of("more file")
        ),
        _ => join(files, " and "),
    }
}

fn events_in_words(replay: &Replay) -> String {
    let events = Count(replay.last.event).of("event");
    match replay.days.len() {
        0 => events,
        days => format!("{events} on {}", Count::from(days).of("day")),
    }
}

/// Gives "3 tables: A, B and 1 more", or `None` if there are no names.
pub fn listed(names: &[String], noun: &str, most: usize) -> Option<String> {
    let count = Count::from(names.len());
    (count.0 > 0).then(|| format!("{}: {}", count.of(noun), first_few(names, most)))
}

/// Says what was added, changed and removed, by name.
fn differences(old: &Scenario, new: &Scenario, most: usize) -> Vec<String> {
    let lists: [(&dyn List, &dyn List); 3] = [
        (&old.subscriptions, &new.subscriptions),
        (&old.tables, &new.tables),
        (&old.units_of_recovery, &new.units_of_recovery),
    ];
    let mut added = Vec::new();
    let mut changed = Vec::new();
    let mut removed = Vec::new();
    let mut unit_lines = Vec::new();
    for (old, new) in lists {
        let rows = Rows::between(old, new);
        let noun = new.blank_row().noun();
        added.extend(listed(&rows.added, noun, most));
        if noun == UnitOfRecovery::default().noun() {
            // Someone may have agreed to a unit's figures, so each one that changes is named.
            let count = Count::from(rows.changed.len());
            changed.extend((count.0 > 0).then(|| count.of(noun)));
            unit_lines.extend(rows.changed.iter().map(|unit| format!("- {unit}")));
            removed.extend(listed(&rows.removed, noun, usize::MAX));
        } else {
            changed.extend(listed(&rows.changed, noun, most));
            removed.extend(listed(&rows.removed, noun, most));
        }
    }
    if old.staging != new.staging {
        changed.push(format!("the options{}", moves(&old.staging, &new.staging)));
    }
    let line = |verb: &str, parts: Vec<String>| match join(parts, "; ") {
        parts if parts.is_empty() => format!("{verb} nothing."),
        parts => format!("{verb} {parts}."),
    };
    let mut lines = vec![line("Added", added), line("Changed", changed)];
    lines.extend(unit_lines);
    lines.extend((!removed.is_empty()).then(|| line("Removed", removed)));
    lines
}

/// The names of the rows that differ between two lists.
#[derive(Default)]
struct Rows {
    added: Vec<String>,
    changed: Vec<String>,
    removed: Vec<String>,
}

impl Rows {
    fn between(old: &dyn List, new: &dyn List) -> Self {
        let mut rows = Self::default();
        for pair in changed_rows(old, new) {
            match pair {
                (Some(was), Some(is)) => {
                    rows.changed
                        .push(format!("{}{}", is.label(), moves(was, is)))
                }
                (None, is) => rows.added.extend(is.map(<dyn Record>::label)),
                (was, None) => rows.removed.extend(was.map(<dyn Record>::label)),
            }
        }
        rows
    }
}

/// Gives " (record_length 100 -> 120)", with the counts of a unit's changes too.
fn moves(old: &dyn Record, new: &dyn Record) -> String {
    let mut moved = moved_cells(old, new);
    if let (Some(was), Some(is)) = (changes_of(old), changes_of(new)) {
        for pair in changed_rows(was, is) {
            let blank = is.blank_row();
            let label = pair
                .1
                .or(pair.0)
                .map(<dyn Record>::label)
                .unwrap_or_default();
            let mut counts = moved_cells(pair.0.unwrap_or(&*blank), pair.1.unwrap_or(&*blank));
            counts.retain(|cell| !cell.starts_with(Change::TABLE.name()));
            moved.extend(counts.iter().map(|count| format!("{label}: {count}")));
        }
    }
    match join(moved, "; ") {
        moved if moved.is_empty() && changes_of(new).is_some() => " (only its evidence)".into(),
        moved if moved.is_empty() => moved,
        moved => format!(" ({moved})"),
    }
}

fn changes_of(record: &dyn Record) -> Option<&dyn List> {
    match record.slot(UnitOfRecovery::CHANGES)? {
        Slot::List(changes) => Some(changes),
        _ => None,
    }
}

fn moved_cells(old: &dyn Record, new: &dyn Record) -> Vec<String> {
    let shown = |record: &dyn Record, key| {
        let text = record.value(key)?.shown();
        Some(if text.is_empty() { "none".into() } else { text })
    };
    let moved = |key| {
        let was = shown(old, key)?;
        let is = shown(new, key)?;
        (was != is).then(|| format!("{key} {was} -> {is}"))
    };
    old.cell_keys().filter_map(moved).collect()
}

/// Gives the advice and the size, with the log's peak beside it.
fn outcome(scenario: &Scenario, replay: Option<&Replay>) -> Vec<String> {
    let Ok(plan) = evaluate(scenario) else {
        return vec![];
    };
    let Some(staging) = &plan.staging else {
        let no_size = "There is no size yet: that needs a log, accounting or a sheet of changes.";
        let answer = plan.compare.ready().map(explain::compare::answer);
        let is_for_a_compare = scenario.compare.is_some();
        return Vec::from_iter(answer.or((!is_for_a_compare).then(|| no_size.into())));
    };
    let headroom = scenario.staging.headroom();
    let mut lines = Vec::from_iter(advice_line(&plan));
    lines.push(format!(
        "Size: {}, with {headroom}% headroom.",
        staging.answer
    ));
    lines.extend(ibms_figure(&plan));
    lines.extend(replay.map(|replay| {
        format!(
            "{}: {} in open transactions, and {} with a slow target.",
            crate::report::moments::peak_label(replay),
            replay.fullest().peak.held.in_words(),
            replay.largest_with_backlog().in_words()
        )
    }));
    let doubts = plan
        .findings
        .iter()
        .filter(|finding| finding.code.shown_in.contains(&ShownIn::Import));
    lines.extend(doubts.map(ToString::to_string));
    if !plan.questions.is_empty() {
        lines.push(questions::HEADING.into());
        lines.extend(questions::first_few(&plan).map(|question| format!("- {question}")));
    }
    lines
}
