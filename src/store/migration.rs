//! Opens a file of version 1. That version had a unit's `hours` and a limit on the target's lag,
//! and version 2 has neither.

use std::ops::Range;
use std::sync::Arc;

use super::guard::Limits;
use super::syntax::Node;
use crate::quantity::Count;
use crate::scenario::Scenario;
use crate::text::join;

pub(super) const LAG: &str = "target_lag_minutes";
pub(super) const HOURS: &str = "hours";

/// What a file of version 1 has, and version 2 sets aside.
#[derive(Clone, Debug, Default)]
pub(super) struct Migration {
    /// Where each key that has gone stands with its value, in the order of the text.
    entries: Vec<Range<usize>>,
    units_with_hours: usize,
    lag_minutes: Option<Count>,
}

fn entry<'a>(mapping: &'a Node, key: &str, text: &str) -> Option<(&'a Node, &'a Node)> {
    mapping.entries().find(|(name, _)| name.value(text) == key)
}

/// Parses a text, unless it is of version 2. A file that we saved says so on a line of its own.
fn version_1_root(text: &str) -> Option<Node> {
    if text.lines().any(|line| line == "version: 2") {
        return None;
    }
    Node::parse(text, Limits::Enforced).ok().filter(|root| {
        entry(root, Scenario::VERSION.name(), text)
            .is_none_or(|(_, version)| Count::parse(version.value(text)) != Ok(Count(2)))
    })
}

impl Migration {
    pub fn needed_by(text: &str) -> Self {
        let mut migration = Self::default();
        let may_have_any = text.contains(LAG) || text.contains(HOURS);
        let Some(root) = may_have_any.then(|| version_1_root(text)).flatten() else {
            return migration;
        };
        let units = entry(&root, Scenario::UNITS_OF_RECOVERY.name(), text);
        for unit in units.iter().flat_map(|(_, list)| &list.children) {
            if let Some((key, hours)) = entry(unit, HOURS, text) {
                migration.set_aside(unit, key.span.start..hours.span.end, text);
                migration.units_with_hours += 1;
            }
        }
        if let Some((_, staging)) = entry(&root, Scenario::STAGING.name(), text)
            && let Some((key, lag)) = entry(staging, LAG, text)
        {
            migration.set_aside(staging, key.span.start..lag.span.end, text);
            migration.lag_minutes = Count::parse(lag.value(text)).ok();
        }
        migration.entries.sort_by_key(|entry| entry.start);
        migration
    }

    /// Within braces, an entry takes its comma with it.
    fn set_aside(&mut self, mapping: &Node, mut entry: Range<usize>, text: &str) {
        let after = text[entry.end..].trim_start().strip_prefix(',');
        if let Some(rest) = after.filter(|_| mapping.is_flow()) {
            entry.end = text.len() - rest.trim_start_matches(' ').len();
        }
        self.entries.push(entry);
    }

    /// The text with spaces in place of the keys that have gone, so that an error keeps its place.
    pub fn blanked(&self, text: &str) -> String {
        let mut blanked = text.to_owned();
        for entry in &self.entries {
            let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
            let spaces = String::from_iter(text[entry.clone()].bytes().map(blank));
            blanked.replace_range(entry.clone(), &spaces);
        }
        blanked
    }

    /// The lag was all that kept an imported unit from repeating, so those units repeat again.
    pub fn apply(&self, scenario: &mut Scenario) {
        if self.lag_minutes.is_some() {
            for unit in Arc::make_mut(&mut scenario.units_of_recovery) {
                unit.repeats |= unit.is_imported();
            }
        }
    }

    /// One line for the user, if anything was set aside.
    pub fn notice(&self) -> Option<String> {
        let lag = self
            .lag_minutes
            .map(|minutes| format!("{LAG}: {}", minutes.0));
        let hours = (self.units_with_hours > 0).then(|| {
            format!(
                "the {HOURS} of {}",
                Count::from(self.units_with_hours).of("unit")
            )
        });
        let set_aside = join(lag.into_iter().chain(hours), " and ");
        (!set_aside.is_empty()).then(|| {
            format!(
                "Version 1 file: set aside {set_aside}. The size is safe but may be large, so \
                 import your logs again, with --replace."
            )
        })
    }

    /// The text as version 2 spells it. The lag stays as a comment.
    pub fn upgraded(&self, text: &str) -> String {
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut upgraded = text.to_owned();
        for entry in self.entries.iter().rev() {
            let start = text[..entry.start].rfind('\n').map_or(0, |at| at + 1);
            let end = text[entry.end..]
                .find('\n')
                .map_or(text.len(), |at| entry.end + at + 1);
            let rest = text[entry.end..end].trim();
            let is_alone = text[start..entry.start].trim().is_empty() && rest.is_empty();
            upgraded.replace_range(if is_alone { start..end } else { entry.clone() }, "");
        }
        if let Some(Count(minutes)) = self.lag_minutes {
            if !upgraded.ends_with('\n') {
                upgraded += line_end;
            }
            upgraded += &format!(
                "# {LAG}: {minutes} was set aside. The size covers a target that stops.{line_end}"
            );
        }
        with_version_2(upgraded, line_end)
    }
}

fn with_version_2(mut text: String, line_end: &str) -> String {
    let Some(root) = version_1_root(&text) else {
        return text;
    };
    match (
        entry(&root, Scenario::VERSION.name(), &text),
        root.children.first(),
    ) {
        (Some((_, version)), _) if version.span.is_empty() => {
            text.insert_str(version.span.start, " 2")
        }
        (Some((_, version)), _) => text.replace_range(version.span.clone(), "2"),
        (None, Some(first)) if root.is_flow() => text.insert_str(first.span.start, "version: 2, "),
        (None, Some(first)) => {
            let before = text[..first.span.start]
                .rsplit('\n')
                .next()
                .unwrap_or_default();
            let line = format!("version: 2{line_end}{}", " ".repeat(before.len()));
            text.insert_str(first.span.start, &line);
        }
        (None, None) => {}
    }
    text
}
