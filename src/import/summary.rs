//! An import's edit, and the summary of it that the user reads.

use std::fmt;

use super::draft::Draft;
use super::ledger::Ledger;
use crate::quantity::Count;
use crate::scenario::{List, Record, Scenario, changed_rows};
use crate::staging::Replay;
use crate::text::{first_few, join, printable};

const MAX_NAMED: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    pub scenario: Scenario,
    /// Of its logs, if it had any.
    pub replay: Option<Box<Replay>>,
    /// The part of the summary that says what was passed over or is in doubt.
    pub remarks: Vec<String>,
    lines: Vec<String>,
    gone: Option<Gone>,
    is_pruned: bool,
}

/// What is in the scenario, and no longer in the file.
#[derive(Clone, Debug, PartialEq)]
struct Gone {
    names: String,
    /// The whole import, with these removed.
    scenario: Scenario,
}

/// What an import did to one of the scenario's lists.
pub struct ListChanges {
    pub noun: &'static str,
    pub added: Vec<String>,
    pub changed: Vec<String>,
    pub removed: Vec<String>,
}

pub fn list_changes(old: &Scenario, new: &Scenario) -> [ListChanges; 4] {
    let lists: [(&dyn List, &dyn List); 4] = [
        (&old.subscriptions, &new.subscriptions),
        (&old.tables, &new.tables),
        (&old.units_of_recovery, &new.units_of_recovery),
        (&old.periods, &new.periods),
    ];
    lists.map(|(old, new)| {
        let mut changes = ListChanges {
            noun: new.blank_row().noun(),
            added: vec![],
            changed: vec![],
            removed: vec![],
        };
        for pair in changed_rows(old, new) {
            match pair {
                (Some(was), Some(is)) => changes.changed.push(alteration(was, is)),
                (None, is) => changes.added.extend(is.map(<dyn Record>::label)),
                (was, None) => changes.removed.extend(was.map(<dyn Record>::label)),
            }
        }
        changes
    })
}

/// What was added, changed and skipped, each by name.
pub fn details(old: &Scenario, new: &Scenario, ledger: &Ledger) -> Vec<String> {
    let lists = list_changes(old, new);
    let named = |of: fn(&ListChanges) -> &Vec<String>| {
        Vec::from_iter(lists.iter().filter_map(|list| listed(of(list), list.noun)))
    };
    let mut changed = named(|list| &list.changed);
    if old.staging != new.staging {
        changed.push(format!(
            "the options ({})",
            moved_keys(&old.staging, &new.staging)
        ));
    }
    let line = |verb: &str, parts: Vec<String>| {
        if parts.is_empty() {
            format!("{verb} nothing.")
        } else {
            format!("{verb} {}.", join(parts, "; "))
        }
    };
    let mut lines = vec![
        line("Added", named(|list| &list.added)),
        line("Changed", changed),
        line("Skipped", Vec::from_iter(listed(ledger.skipped(), "item"))),
    ];
    let removed = named(|list| &list.removed);
    if !removed.is_empty() {
        lines.insert(2, line("Removed", removed));
    }
    lines.extend(
        listed(&ledger.ignored_columns, "column").map(|columns| format!("Ignored {columns}.")),
    );
    lines.extend(ledger.notes.iter().cloned());
    lines
}

impl Imported {
    /// With the summary of one file.
    pub fn new(old: &Scenario, draft: &Draft) -> Self {
        Self::with_summary(draft, details(old, &draft.scenario, &draft.ledger))
    }

    pub fn with_summary(draft: &Draft, lines: Vec<String>) -> Self {
        let (pruned, names) = draft.pruned();
        Self {
            scenario: draft.scenario.clone(),
            replay: None,
            remarks: vec![],
            lines: lines
                .iter()
                .map(|line| printable(line).into_owned())
                .collect(),
            gone: listed(&names, "item").map(|names| Gone {
                names: printable(&names).into_owned(),
                scenario: pruned,
            }),
            is_pruned: false,
        }
    }

    pub fn can_prune(&self) -> bool {
        self.gone.is_some()
    }

    /// The same import, which also removes what has gone.
    pub fn pruned(mut self) -> Self {
        if let Some(gone) = &self.gone {
            self.scenario = gone.scenario.clone();
            self.is_pruned = true;
        }
        self
    }
}

impl fmt::Display for Imported {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for line in &self.lines {
            writeln!(f, "{line}")?;
        }
        match &self.gone {
            Some(gone) if self.is_pruned => writeln!(
                f,
                "Removed what the file no longer has, and all mention of it, {}.",
                gone.names
            ),
            Some(gone) => writeln!(
                f,
                "Kept what is in the scenario but not in the file, {}.",
                gone.names
            ),
            None => Ok(()),
        }
    }
}

pub fn listed(names: &[String], noun: &str) -> Option<String> {
    (!names.is_empty()).then(|| {
        format!(
            "{}: {}",
            Count::from(names.len()).of(noun),
            first_few(names, MAX_NAMED)
        )
    })
}

/// "record_length 100 -> 120".
fn moved_keys(old: &dyn Record, new: &dyn Record) -> String {
    let moved = old.fields().iter().filter_map(|field| {
        let was = old.value(field.key)?.shown();
        let is = new.value(field.key)?.shown();
        (was != is).then(|| {
            format!(
                "{} {} -> {is}",
                field.key,
                if was.is_empty() { "none" } else { &was }
            )
        })
    });
    join(moved, ", ")
}

fn alteration(old: &dyn Record, new: &dyn Record) -> String {
    let moved = moved_keys(old, new);
    format!(
        "{} ({})",
        new.label(),
        if moved.is_empty() {
            "its lists"
        } else {
            &moved
        }
    )
}
