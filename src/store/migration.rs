//! Opens a file of an earlier version, or with no version. The file's tree is rewritten before it is
//! read, so the reader knows only the current version. The same changes are made to the text when it
//! is next saved.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::error::line_start;
use super::syntax::{Form, Node};
use crate::plan::{Plan, evaluate};
use crate::quantity::Count;
use crate::scenario::{
    Evidence, Key, Peak, PeakSource, Scalar, Scenario, StagingOptions, Subscription,
    UnitOfRecovery, Version,
};
use crate::staging::Space;
use crate::text::join;

// Only version 1 had these keys.
const LAG: &str = "target_lag_minutes";
const HOURS: &str = "hours";

// Versions 1 and 2 had these.
const PERIODS: &str = "periods";
const REPEATS: &str = "repeats";
const BEFORE_EDIT: &str = "before_edit";
const ACCOUNTING_AND_JOB_LOG: &str = "accounting-and-job-log";

/// Says what to write in place of a key that an earlier version had.
pub(super) fn advice_on_old_key(key: &str) -> Option<&'static str> {
    match key {
        LAG | HOURS | PERIODS => Some("the size doesn't depend on the time of day, so remove it"),
        REPEATS => Some("write `waiting: 0` for a job that doesn't run again"),
        BEFORE_EDIT => Some("write `source: import` for a peak that is only history"),
        _ => None,
    }
}

/// A change to the file's text.
#[derive(Clone, Debug)]
enum Edit {
    Replace(String),
    /// Removes an entry, with its lines if it has them to itself.
    Remove,
    /// Turns an entry that has its lines to itself into a comment.
    Comment,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Migration {
    is_needed: bool,
    /// Each edit is kept under its start and its end. An alias may lead to the same one again.
    edits: BTreeMap<(usize, usize), Edit>,
    /// These comments go at the end of the file.
    comments: Vec<String>,
    periods: usize,
    units_with_hours: usize,
    lag_minutes: Option<Count>,
}

fn scalar_at<T: Scalar>(mapping: &Node, key: &str, text: &str) -> Option<T> {
    T::parse(mapping.get(key, text)?.value(text)).ok()
}

fn rows_of<'a>(
    mapping: &'a mut Node,
    list: Key,
    text: &str,
) -> impl Iterator<Item = &'a mut Node> + use<'a> {
    let rows = mapping.get_mut(list.name(), text).into_iter();
    rows.flat_map(|list| &mut list.children)
        .map(Node::resolved_mut)
}

impl Migration {
    pub fn rewrite(root: &mut Node, text: &str) -> Self {
        let version: Option<Count> = scalar_at(root, Scenario::VERSION.name(), text);
        let mut migration = Self::default();
        if version >= Some(Version::CURRENT) {
            return migration;
        }
        migration.is_needed = true;
        migration.version(root, text);
        migration.periods(root, text);

        let is_version_1 = version != Some(Count(2));
        let mut covers_backlog = true;
        if let Some(staging) = root.get_mut(Scenario::STAGING.name(), text) {
            covers_backlog =
                scalar_at(staging, StagingOptions::COVER_BACKLOG.name(), text) != Some(false);
            if is_version_1 {
                migration.lag(staging, text);
            }
        }
        for unit in rows_of(root, Scenario::UNITS_OF_RECOVERY, text) {
            if is_version_1 && migration.remove(unit, HOURS, text) {
                migration.units_with_hours += 1;
            }
            migration.repeats(unit, text);
            migration.evidence(unit, text);
        }
        for subscription in rows_of(root, Scenario::SUBSCRIPTIONS, text) {
            for peak in rows_of(subscription, Subscription::PEAKS, text) {
                migration.before_edit(peak, covers_backlog, text);
            }
        }
        migration
    }

    fn edit(&mut self, span: Range<usize>, edit: Edit) {
        self.edits.insert((span.start, span.end), edit);
    }

    /// Gives a scalar another value, in the tree and in the text.
    fn respell(&mut self, scalar: &mut Node, value: &str) {
        scalar.form = Form::Scalar;
        scalar.unescaped = Some(value.into());
        let space = if scalar.span.is_empty() { " " } else { "" };
        self.edit(
            scalar.span.clone(),
            Edit::Replace(format!("{space}{value}")),
        );
    }

    /// Takes an entry out of a mapping, and says whether it was there.
    fn remove(&mut self, mapping: &mut Node, key: &str, text: &str) -> bool {
        let Some(at) = mapping.position(key, text) else {
            return false;
        };
        let mut span = mapping.children[at].span.start..mapping.children[at + 1].span.end;
        // Within braces, an entry takes its comma with it.
        if let Some(rest) = text[span.end..].trim_start().strip_prefix(',')
            && mapping.is_flow()
        {
            span.end = text.len() - rest.trim_start_matches(' ').len();
        }
        self.edit(span, Edit::Remove);
        mapping.children.drain(at..at + 2);
        true
    }

    fn version(&mut self, root: &mut Node, text: &str) {
        let current = Version.to_string();
        if let Some(version) = root.get(Scenario::VERSION.name(), text) {
            return self.edit(version.span.clone(), Edit::Replace(current));
        }
        let Some(start) = root.children.first().map(|key| key.span.start) else {
            return;
        };
        let separator = if root.is_flow() {
            ", ".to_owned()
        } else {
            format!("\n{}", " ".repeat(start - line_start(text, start)))
        };
        let entry = format!("{}: {current}{separator}", Scenario::VERSION);
        self.edit(start..start, Edit::Replace(entry));
    }

    fn periods(&mut self, root: &mut Node, text: &str) {
        let Some(at) = root.position(PERIODS, text) else {
            return;
        };
        let span = root.children[at].span.start..root.children[at + 1].span.end;
        self.periods = root.children[at + 1].resolved().children.len();
        if root.is_flow() {
            self.comments.extend(text[span].lines().map(str::to_owned));
            self.remove(root, PERIODS, text);
        } else {
            self.edit(span, Edit::Comment);
            root.children.drain(at..at + 2);
        }
    }

    fn lag(&mut self, staging: &mut Node, text: &str) {
        self.lag_minutes = scalar_at(staging, LAG, text);
        self.remove(staging, LAG, text);
        if let Some(Count(minutes)) = self.lag_minutes {
            let why = "The size covers a target that stops.";
            self.comments
                .push(format!("{LAG}: {minutes} was set aside. {why}"));
        }
    }

    /// `repeats: false` becomes `waiting: 0`. But where only the lag kept an imported unit from
    /// repeating, it repeats again.
    fn repeats(&mut self, unit: &mut Node, text: &str) {
        // A value that isn't true or false is left for the reader to refuse.
        let Some(repeats) = scalar_at::<bool>(unit, REPEATS, text) else {
            return;
        };
        let is_imported = unit.get(UnitOfRecovery::IN_LOG.name(), text).is_some();
        if repeats || (is_imported && self.lag_minutes.is_some()) {
            self.remove(unit, REPEATS, text);
            return;
        }
        self.remove(unit, UnitOfRecovery::WAITING.name(), text);
        if let Some(at) = unit.position(REPEATS, text) {
            self.respell(&mut unit.children[at], UnitOfRecovery::WAITING.name());
            self.respell(&mut unit.children[at + 1], "0");
        }
    }

    fn evidence(&mut self, unit: &mut Node, text: &str) {
        if let Some(evidence) = unit.get_mut(UnitOfRecovery::EVIDENCE.name(), text)
            && let Some(from) = evidence.get_mut(Evidence::FROM.name(), text)
            && from
                .value(text)
                .eq_ignore_ascii_case(ACCOUNTING_AND_JOB_LOG)
        {
            self.respell(from, "accounting");
        }
    }

    /// A size that leaves out the backlog relied on the peak, so there it stays a floor.
    fn before_edit(&mut self, peak: &mut Node, covers_backlog: bool, text: &str) {
        let was_marked = scalar_at(peak, BEFORE_EDIT, text) == Some(true);
        let is_replayed = scalar_at(peak, Peak::SOURCE.name(), text) == Some(PeakSource::Replay);
        self.remove(peak, BEFORE_EDIT, text);
        if let Some(source) = peak.get_mut(Peak::SOURCE.name(), text)
            && was_marked
            && is_replayed
            && covers_backlog
        {
            self.respell(source, &PeakSource::Import.to_string());
        }
    }

    /// A replayed peak that the units could hold was no floor, so it becomes history.
    pub fn settle_peaks(&self, scenario: &mut Scenario) {
        let has_replay = |own: &Subscription| own.peaks_from(PeakSource::Replay).next().is_some();
        if !self.is_needed
            || !scenario.staging.cover_backlog
            || !scenario.subscriptions.iter().any(has_replay)
        {
            return;
        }
        // A scenario that can't be planned is refused later, with its place.
        let Ok(Plan {
            staging: Some(staging),
            ..
        }) = evaluate(scenario)
        else {
            return;
        };
        for (id, space) in staging.spaces.iter_enumerated() {
            let held = held_in_version_2(scenario, space);
            let subscription = &mut Arc::make_mut(&mut scenario.subscriptions)[id.0];
            for peak in Arc::make_mut(&mut subscription.peaks) {
                if peak.source == PeakSource::Replay && peak.bytes.0.wide() <= held {
                    peak.source = PeakSource::Import;
                }
            }
        }
    }

    /// One line for the user, if anything was set aside.
    pub fn notice(&self) -> Option<String> {
        let mut set_aside = Vec::new();
        if self.periods > 0 {
            set_aside.push(Count::from(self.periods).of("period"));
        }
        if let Some(Count(minutes)) = self.lag_minutes {
            set_aside.push(format!("{LAG}: {minutes}"));
        }
        if self.units_with_hours > 0 {
            let units = Count::from(self.units_with_hours).of("unit");
            set_aside.push(format!("the {HOURS} of {units}"));
        }
        let remedy = match self.lag_minutes {
            Some(_) => "import your logs again, with --replace",
            None => "give each batch job its `waiting`",
        };
        (!set_aside.is_empty()).then(|| {
            format!(
                "Set aside {} from an earlier format. The size is safe but may be large, so {remedy}.",
                join(set_aside, " and ")
            )
        })
    }

    /// Gives the text as the current version spells it, unless it is so already.
    pub fn upgraded(&self, text: &str) -> Option<String> {
        if !self.is_needed {
            return None;
        }
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut upgraded = String::with_capacity(text.len());
        let mut copied = 0;
        for (&(start, end), edit) in &self.edits {
            let (span, new) = match edit {
                Edit::Replace(new) => (start..end, new.replace('\n', line_end)),
                Edit::Remove => (with_its_lines(start..end, text), String::new()),
                Edit::Comment => (
                    start..end,
                    format!("# {}", text[start..end].replace('\n', "\n# ")),
                ),
            };
            upgraded += &text[copied..span.start.max(copied)];
            upgraded += &new;
            copied = span.end;
        }
        upgraded += &text[copied..];
        for comment in &self.comments {
            if !upgraded.ends_with('\n') {
                upgraded += line_end;
            }
            upgraded += &format!("# {comment}{line_end}");
        }
        Some(upgraded)
    }
}

/// Widens an entry to its whole lines, if nothing else is on them.
fn with_its_lines(entry: Range<usize>, text: &str) -> Range<usize> {
    let start = line_start(text, entry.start);
    let rest = text[entry.end..]
        .split_inclusive('\n')
        .next()
        .unwrap_or_default();
    if text[start..entry.start].trim().is_empty() && rest.trim().is_empty() {
        start..entry.end + rest.len()
    } else {
        entry
    }
}

/// Version 2 held a peak against the units without any `commit_every`, and took `waiting` as it was
/// written, even below the concurrency. A peak that they hold today needs no floor either.
fn held_in_version_2(scenario: &Scenario, space: &Space) -> u128 {
    let groups = scenario.staging.groups();
    let tens = groups.wide().div_ceil(UnitOfRecovery::WAITING_AMONG.wide());
    let mut total = 0;
    let mut backlog = 0;
    for share in space.shares.iter().filter(|share| share.total.0 > 0) {
        let unit = &scenario[share.unit];
        let waiting = unit.waiting.unwrap_or(groups).wide() * tens;
        total += unit.concurrency.wide() * share.volumes.whole.wide();
        backlog = backlog.max(waiting.min(groups.wide()) * share.volumes.whole.wide());
    }
    space.with_backlog().wide().max(total + backlog)
}
