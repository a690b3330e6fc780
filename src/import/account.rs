//! An import's edit, and the account of it that the user reads.

use std::fmt;

use super::ledger::Ledger;
use crate::quantity::Count;
use crate::scenario::{Edit, List, Name, NameIndex, Record, Scenario};
use crate::text::{first_few, join, printable};

const MAX_NAMED: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    pub edit: Edit,
    lines: Vec<String>,
    gone: Option<Gone>,
    is_pruned: bool,
}

/// What is in the scenario, and no longer in the file.
#[derive(Clone, Debug, PartialEq)]
struct Gone {
    names: String,
    /// The whole import, with these removed.
    edit: Edit,
}

impl Imported {
    pub fn new(old: &Scenario, new: &Scenario, ledger: Ledger) -> Self {
        let mut added = vec![];
        let mut changed = vec![];
        let lists: [(&dyn List, &dyn List, NameIndex); 3] = [
            (
                &old.subscriptions,
                &new.subscriptions,
                NameIndex::new(old.subscriptions.iter().map(|row| &row.name)),
            ),
            (
                &old.tables,
                &new.tables,
                NameIndex::new(old.table_names().iter()),
            ),
            (
                &old.units_of_recovery,
                &new.units_of_recovery,
                NameIndex::new(old.units().map(|(_, unit)| &unit.name)),
            ),
        ];
        for (old, new, index) in lists {
            let mut fresh = vec![];
            let mut altered = vec![];
            for row in new.rows() {
                match index
                    .row_of(&Name::new(&row.label()))
                    .and_then(|at| old.row(at))
                {
                    None => fresh.push(row.label()),
                    Some(was) if !was.same_as(row) => altered.push(alteration(was, row)),
                    Some(_) => {}
                }
            }
            let noun = new.blank_row().noun();
            added.extend(listed(&fresh, noun));
            changed.extend(listed(&altered, noun));
        }
        let skipped = listed(ledger.skipped(), "item").into_iter().collect();
        let ignored =
            listed(&ledger.ignored_columns, "column").map(|columns| format!("Ignored {columns}."));
        let line = |(verb, parts): (&str, Vec<String>)| {
            if parts.is_empty() {
                format!("{verb} nothing.")
            } else {
                format!("{verb} {}.", join(parts, "; "))
            }
        };
        let lines = [("Added", added), ("Changed", changed), ("Skipped", skipped)].map(line);
        let lines = lines
            .iter()
            .chain(&ignored)
            .chain(&ledger.notes)
            .map(|line| printable(line).into_owned())
            .collect();
        Self {
            edit: Edit::between(old, new),
            lines,
            gone: None,
            is_pruned: false,
        }
    }

    /// Adds what the file no longer has. `pruned` is the new scenario without it.
    pub fn lacking(mut self, names: &[String], old: &Scenario, pruned: &Scenario) -> Self {
        self.gone = listed(names, "item").map(|names| Gone {
            names: printable(&names).into_owned(),
            edit: Edit::between(old, pruned),
        });
        self
    }

    pub fn can_prune(&self) -> bool {
        self.gone.is_some()
    }

    /// The same import, which also removes what has gone.
    pub fn pruned(mut self) -> Self {
        if let Some(gone) = &self.gone {
            self.edit = gone.edit.clone();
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

fn listed(names: &[String], noun: &str) -> Option<String> {
    (!names.is_empty()).then(|| {
        format!(
            "{}: {}",
            Count::from(names.len()).of(noun),
            first_few(names, MAX_NAMED)
        )
    })
}

/// "ORDERS (record_length 100 -> 120)".
fn alteration(old: &dyn Record, new: &dyn Record) -> String {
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
    let moved = join(moved, ", ");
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
