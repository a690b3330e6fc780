//! The scenario as the import has changed it so far, and what their files had.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::catalog::unpadded;
use super::remarks::Remarks;
use crate::quantity::Count;
use crate::scenario::{Matcher, Patterns, Rows, Scenario, TableId};
use crate::text::first_few;

#[derive(Default)]
pub struct Draft {
    pub scenario: Scenario,
    /// The keys of the tables in the files. Like the next two, this is empty until a file of its
    /// kind is read.
    pub tables: HashSet<String>,
    pub subscriptions: HashMap<String, Patterns>,
    /// Each unit's tables.
    pub changes: HashMap<String, HashSet<String>>,
}

impl Draft {
    pub fn new(scenario: &Scenario) -> Self {
        Self {
            scenario: scenario.clone(),
            ..Self::default()
        }
    }

    pub fn prune(&mut self, remarks: &mut Remarks) {
        let (scenario, gone) = self.pruned();
        *self = Self::new(&scenario);
        if !gone.is_empty() {
            remarks.say(format!(
                "Removed what the files no longer have, and all mention of it, {}: {}.",
                Count::from(gone.len()).of("item"),
                first_few(gone, 20)
            ));
        }
    }

    /// Gives the scenario without what its files no longer have, and the names of that.
    pub fn pruned(&self) -> (Scenario, Vec<String>) {
        let mut scenario = self.scenario.clone();
        let mut gone = Vec::new();
        if !self.changes.is_empty() {
            self.prune_changes(&mut scenario, &mut gone);
        }
        if !self.subscriptions.is_empty() {
            self.prune_subscriptions(&mut scenario, &mut gone);
        }
        if !self.tables.is_empty() {
            let confirmed = scenario.units().filter(|(_, unit)| unit.confirmed);
            let changes = confirmed.flat_map(|(_, unit)| unit.changes.iter());
            let in_use = changes.flat_map(|change| change.possible_tables().0);
            let in_use = HashSet::from_iter(in_use.map(|table| table.key().to_owned()));
            let mut rows = Vec::new();
            for (id, table) in scenario.tables() {
                if !self.tables.contains(&unpadded(table.name.key()))
                    && !in_use.contains(table.name.key())
                {
                    gone.push(table.name.to_string());
                    rows.push(id.0);
                }
            }
            scenario.delete_rows(Rows::Tables, &rows);
        }
        (scenario, gone)
    }

    fn prune_changes(&self, scenario: &mut Scenario, gone: &mut Vec<String>) {
        let mut units = Vec::new();
        // A sheet of changes says nothing of the units that come from logs.
        for (id, unit) in self
            .scenario
            .units()
            .filter(|(_, unit)| !unit.is_imported() && !unit.confirmed)
        {
            let Some(given) = self.changes.get(unit.name.key()) else {
                gone.push(unit.name.to_string());
                units.push(id.0);
                continue;
            };
            let mut rows = Vec::new();
            for (row, change) in unit.changes.iter().enumerate() {
                if !given.contains(change.table.key()) {
                    gone.push(format!("{}'s change to {}", unit.name, change.table));
                    rows.push(row);
                }
            }
            if !rows.is_empty() {
                scenario.delete_rows(Rows::Changes(id), &rows);
            }
        }
        scenario.delete_rows(Rows::Units, &units);
    }

    fn prune_subscriptions(&self, scenario: &mut Scenario, gone: &mut Vec<String>) {
        let tables = Matcher::new(self.scenario.table_names().iter());
        let mut unlisted = Vec::new();
        for (at, subscription) in self.scenario.subscriptions.iter().enumerate() {
            let Some(given) = self.subscriptions.get(subscription.name.key()) else {
                unlisted.push(at);
                continue;
            };
            let wanted: Vec<TableId> = tables.select(given).rows;
            let mut left: Vec<TableId> = tables.select(&subscription.tables).rows;
            left.retain(|id| wanted.binary_search(id).is_err());
            if !left.is_empty() {
                Arc::make_mut(&mut scenario.subscriptions)[at].tables = given.clone();
            }
            gone.extend(
                left.iter()
                    .map(|&id| format!("{} in {}", self.scenario[id].name, subscription.name)),
            );
        }
        gone.extend(
            unlisted
                .iter()
                .map(|&at| scenario.subscriptions[at].name.to_string()),
        );
        scenario.delete_rows(Rows::Subscriptions, &unlisted);
    }
}
