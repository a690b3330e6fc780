//! What must hold of every scenario, even between two keystrokes: names are distinct, and
//! references resolve.

use std::sync::Arc;

use foldhash::HashSet;

use super::load::Load;
use super::workload::Change;
use super::{Name, Owner, Place, Problem, Rows, Scenario, Table};
use crate::text::did_you_mean;

/// The table that each reference names, as an index into `Scenario::tables`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Links {
    changes: Vec<Vec<usize>>,
    pub load_table: Option<usize>,
}

impl Links {
    /// The table of each change in a unit.
    pub fn tables_of(&self, unit: usize) -> &[usize] {
        &self.changes[unit]
    }
}

impl Scenario {
    pub fn validate(&self) -> Result<Links, Problem> {
        self.validate_after(None)
    }

    /// Validates, taking from an earlier scenario the links that can't have changed.
    pub fn validate_after(&self, earlier: Option<(&Scenario, &Links)>) -> Result<Links, Problem> {
        if earlier.is_none_or(|(earlier, _)| !self.has_table_names_of(earlier)) {
            require_distinct(
                Rows::Tables,
                "table",
                self.tables.iter().map(|table| &table.name),
            )?;
        }
        require_distinct(
            Rows::Units,
            "unit",
            self.units_of_recovery.iter().map(|unit| &unit.name),
        )?;
        require_distinct(
            Rows::Subscriptions,
            "subscription",
            self.subscriptions.iter().map(|row| &row.name),
        )?;

        let index = std::cell::LazyCell::new(|| self.table_index());
        let find = |name: &Name, place: Place| {
            index
                .row_of(name)
                .ok_or_else(|| self.unknown_table(name, place))
        };
        let mut last_changed_by = vec![None; self.tables.len()];
        let row_now = |(row, old): (usize, &Table)| match self.tables.get(row) {
            Some(new) if new.name == old.name => Some(row),
            _ => index.row_of(&old.name),
        };
        let moved: Vec<_> = earlier
            .iter()
            .flat_map(|(old, _)| old.tables.iter())
            .enumerate()
            .map(row_now)
            .collect();
        let mut links = Links::default();
        for (at, unit) in self.units_of_recovery.iter().enumerate() {
            let known = earlier
                .and_then(|(old, links)| Some(&links.changes[old.unit_with_changes_of(self, at)?]));
            if let Some(known) =
                known.filter(|known| known.iter().all(|&table| moved[table].is_some()))
            {
                links.changes.push(
                    known
                        .iter()
                        .map(|&table| moved[table].unwrap_or(table))
                        .collect(),
                );
                continue;
            }
            let tables = unit.changes.iter().enumerate().map(|(row, change)| {
                let place = Rows::Changes(at).at(row, Change::TABLE);
                let table = find(&change.table, place)?;
                if last_changed_by[table].replace(at) == Some(at) {
                    let table = &change.table;
                    let unit = &unit.name;
                    return Err(place.problem(format!(
                        "`{table}` is listed twice in {unit}: give it one row"
                    )));
                }
                Ok(table)
            });
            links.changes.push(tables.collect::<Result<_, _>>()?);
        }
        links.load_table = self
            .load
            .as_ref()
            .map(|load| find(&load.table, Owner::Load.at(Load::TABLE)))
            .transpose()?;
        Ok(links)
    }

    /// The unit that has the changes of `edited`'s unit `at`: in the same row, or as far from the
    /// last.
    pub fn unit_with_changes_of(&self, edited: &Self, at: usize) -> Option<usize> {
        let own = &self.units_of_recovery;
        let edited = &edited.units_of_recovery;
        let rows = [Some(at), (at + own.len()).checked_sub(edited.len())];
        rows.into_iter().flatten().find(|&row| {
            own.get(row)
                .is_some_and(|unit| unit.changes == edited[at].changes)
        })
    }

    /// Whether the same names stand in the same order.
    pub fn has_table_names_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.tables, &other.tables)
            || self
                .tables
                .iter()
                .map(|table| &table.name)
                .eq(other.tables.iter().map(|table| &table.name))
    }

    fn unknown_table(&self, name: &Name, place: Place) -> Problem {
        let hint = did_you_mean(
            name.as_str(),
            self.tables.iter().map(|table| table.name.as_str()),
        );
        place.problem(format!(
            "no table is named `{name}`: {}",
            hint.as_deref().unwrap_or("add it to the tables")
        ))
    }
}

fn require_distinct<'a>(
    rows: Rows,
    noun: &str,
    names: impl Iterator<Item = &'a Name>,
) -> Result<(), Problem> {
    let mut seen = HashSet::with_capacity_and_hasher(names.size_hint().0, Default::default());
    for (row, name) in names.enumerate() {
        let message = if name.key().is_empty() {
            format!("a {noun} needs a name")
        } else if !seen.insert(name.key()) {
            format!(
                "duplicate name: another {noun} is named `{name}`, and letter case doesn't count"
            )
        } else {
            continue;
        };
        return Err(rows.at(row, Table::NAME).problem(message));
    }
    Ok(())
}
