//! An import's edit, and the account of it that the user reads.

use std::fmt;

use super::ledger::Ledger;
use crate::quantity::Count;
use crate::scenario::{Edit, List, Name, NameIndex, Record, Scenario};
use crate::text::{first_few, join, printable};

const MOST_NAMED: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    pub edit: Edit,
    pub lines: Vec<String>,
}

impl Imported {
    pub fn new(old: &Scenario, new: &Scenario, ledger: Ledger) -> Self {
        let mut added = vec![];
        let mut changed = vec![];
        let lists: [(&dyn List, &dyn List, NameIndex); 2] = [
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
        }
    }
}

impl fmt::Display for Imported {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for line in &self.lines {
            writeln!(f, "{line}")?;
        }
        Ok(())
    }
}

fn listed(names: &[String], noun: &str) -> Option<String> {
    (!names.is_empty()).then(|| {
        format!(
            "{}: {}",
            Count::from(names.len()).of(noun),
            first_few(names, MOST_NAMED)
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
            "its changes"
        } else {
            &moved
        }
    )
}
