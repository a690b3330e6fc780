//! What must hold of every scenario, even between two keystrokes: names are distinct, and
//! references resolve.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::id::{ByUnit, SubscriptionId, TableId, UnitId};
use super::load::Load;
use super::matcher::Matcher;
use super::name::{Name, NameIndex};
use super::place::{Owner, Place, Problem, Rows};
use super::record::Key;
use super::workload::{Change, Scenario};
use crate::text::did_you_mean;

type Report<'a> = &'a mut dyn FnMut(Problem) -> Result<(), Problem>;

/// The table that each reference names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Links {
    changes: ByUnit<Vec<TableId>>,
    /// The changes that may be to several tables, by the key of their text.
    unknown: HashMap<String, UnknownTable>,
    pub load_table: Option<TableId>,
}

/// A row whose table is unknown counts in each subscription at the longest record that it may have
/// there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct UnknownTable {
    /// The tables that it may be, with the longest first.
    pub possible: Vec<TableId>,
    /// The subscriptions that it may reach, and the longest of those tables in each.
    pub subscriptions: Vec<SubscriptionId>,
    pub longest: Vec<TableId>,
}

impl Links {
    /// Gives the table of each change in a unit or, where that is unknown, the longest that it may be.
    pub fn tables_of(&self, unit: UnitId) -> &[TableId] {
        &self.changes[unit]
    }

    pub fn unknown_table(&self, change: &Change) -> Option<&UnknownTable> {
        if self.unknown.is_empty() {
            // Most scenarios have none, and this spares every edit from reading each change's name.
            return None;
        }
        self.unknown.get(change.table.key())
    }

    /// Finds the longest table that each unknown one may be in each subscription.
    pub fn place_unknown<'a>(
        &mut self,
        subscriptions_of: impl Fn(TableId) -> &'a [SubscriptionId],
    ) {
        for unknown in self.unknown.values_mut() {
            let mut longest = BTreeMap::new();
            for &table in &unknown.possible {
                for &subscription in subscriptions_of(table) {
                    longest.entry(subscription).or_insert(table);
                }
            }
            (unknown.subscriptions, unknown.longest) = longest.into_iter().unzip();
        }
    }
}

impl Scenario {
    /// Gives the links of a valid scenario, or else its first problem.
    pub fn validate(&self) -> Result<Links, Problem> {
        self.check(&mut Err)
    }

    /// Gives the first `most` problems.
    pub fn problems(&self, most: usize) -> Vec<Problem> {
        let mut problems = Vec::new();
        _ = self.check(&mut |problem| {
            problems.push(problem.clone());
            if problems.len() < most {
                Ok(())
            } else {
                Err(problem)
            }
        });
        problems
    }

    /// `report` is given each problem, and stops the check by giving it back.
    fn check(&self, report: Report) -> Result<Links, Problem> {
        let units = self.units().map(|(_, unit)| &unit.name);
        let subscriptions = self.subscriptions.iter().map(|row| &row.name);
        let what_ifs = self.what_ifs.iter().map(|row| &row.name);
        self.require_distinct(Rows::Tables, self.table_names().iter(), report)?;
        self.require_distinct(Rows::Units, units, report)?;
        self.require_distinct(Rows::Subscriptions, subscriptions, report)?;
        self.require_distinct(Rows::WhatIfs, what_ifs, report)?;
        let index = self.table_index();
        let mut links = Links::default();
        let mut last_changed_by = vec![None; self.tables.len()];
        for (id, unit) in self.units() {
            let mut tables = Vec::with_capacity(unit.changes.len());
            for (row, change) in unit.changes.iter().enumerate() {
                let place = Rows::Changes(id).at(row, Change::TABLE);
                let Some(table) = index.row_of(&change.table) else {
                    match self.longest_possible(change, place, &mut links) {
                        Ok(longest) => tables.push(longest),
                        Err(problem) => report(problem)?,
                    }
                    continue;
                };
                if last_changed_by[table.0].replace(id) == Some(id) {
                    let message = format!(
                        "`{}` is listed twice in {}: give it one row",
                        change.table, unit.name
                    );
                    report(place.problem(message))?;
                }
                tables.push(table);
            }
            links.changes.push(tables);
        }
        if let Some(load) = &self.load {
            links.load_table = NameIndex::row_of(&index, &load.table);
            if links.load_table.is_none() {
                report(self.no_such_table(&load.table, Owner::Load.at(Load::TABLE)))?;
            }
        }
        Ok(links)
    }

    fn longest_possible(
        &self,
        change: &Change,
        place: Place,
        links: &mut Links,
    ) -> Result<TableId, Problem> {
        let unknown = links
            .unknown
            .entry(change.table.key().to_owned())
            .or_default();
        if unknown.possible.is_empty() {
            let selection =
                Matcher::new(self.table_names().iter()).select(&change.possible_tables());
            if let Some(name) = selection.unmatched.first() {
                return Err(self.no_such_table(name, place));
            }
            unknown.possible = selection.rows;
            unknown
                .possible
                .sort_by_key(|&table| Reverse(self[table].record_length));
        }
        let longest = unknown.possible.first().copied();
        longest.ok_or_else(|| self.no_such_table(&change.table, place))
    }

    fn no_such_table(&self, name: &Name, place: Place) -> Problem {
        let hint = did_you_mean(name.as_str(), self.table_names().iter().map(Name::as_str));
        let hint = hint.as_deref().unwrap_or("add it to the tables");
        place.problem(format!("no table is named `{name}`: {hint}"))
    }

    fn require_distinct<'a>(
        &self,
        rows: Rows,
        names: impl Iterator<Item = &'a Name>,
        report: Report,
    ) -> Result<(), Problem> {
        let mut seen = HashSet::default();
        for (row, name) in names.enumerate() {
            if name.key().is_empty() || !seen.insert(name.key()) {
                let noun = self
                    .list(rows)
                    .map_or("row", |list| list.blank_row().noun());
                let message = match name.key() {
                    "" => format!("a {noun} needs a name"),
                    _ => format!(
                        "duplicate name: another {noun} is named `{name}`, and letter case doesn't count"
                    ),
                };
                report(rows.at(row, Key("name")).problem(message))?;
            }
        }
        Ok(())
    }
}
