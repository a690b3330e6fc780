//! The scenario as the importers have changed it so far, and what their files had.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::ledger::Ledger;
use super::tables::unpadded;
use crate::quantity::Bytes;
use crate::scenario::{Matcher, Patterns, Rows, Scenario, TableId};

#[derive(Clone)]
pub struct Draft {
    pub scenario: Scenario,
    pub ledger: Ledger,
    /// These three are by key, and empty until a file of their kind is read. A table has the length
    /// that a file gave it, if one did.
    pub tables: HashMap<String, Option<Bytes>>,
    pub subscriptions: HashMap<String, Patterns>,
    /// Each unit's tables.
    pub changes: HashMap<String, HashSet<String>>,
}

impl Draft {
    pub fn of(scenario: &Scenario) -> Self {
        Self {
            scenario: scenario.clone(),
            ledger: Ledger::default(),
            tables: HashMap::default(),
            subscriptions: HashMap::default(),
            changes: HashMap::default(),
        }
    }

    /// The scenario without what its files no longer have, and the names of that.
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
            let mut rows = Vec::new();
            for (id, table) in scenario.tables() {
                if !self.tables.contains_key(&unpadded(table.name.key())) {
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
        for (id, unit) in self.scenario.units() {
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
