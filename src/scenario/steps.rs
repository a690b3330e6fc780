//! Applies a what-if's steps to a scenario.

use std::sync::Arc;

use foldhash::HashSet;

use super::id::{TableId, UnitId, WhatIfId};
use super::matcher::Matcher;
use super::name::{Name, Patterns};
use super::place::{Problem, Rows};
use super::record::Named;
use super::subscription::Subscription;
use super::what_if::Step;
use super::workload::{Change, Scenario};
use crate::quantity::{Decimal, Overflow};
use crate::text::first_few;

impl Scenario {
    pub fn what_if_named(&self, name: &str) -> Result<WhatIfId, String> {
        let wanted = Name::new(name);
        if let Some((id, _)) = self
            .what_ifs()
            .find(|(_, what_if)| what_if.name.is(&wanted))
        {
            return Ok(id);
        }
        Err(
            match first_few(self.what_ifs.iter().map(|what_if| &what_if.name), 20) {
                names if names.is_empty() => "the scenario has no what-ifs".into(),
                names => format!("no what-if is named `{wanted}`: they are {names}"),
            },
        )
    }

    /// The first step of a what-if that can't be applied, whatever the workload.
    pub fn check_steps(&self, id: WhatIfId) -> Result<(), Problem> {
        let what_if = &self.what_ifs[id.0];
        if what_if.steps.is_empty() {
            return Err(Rows::Steps(id).place().problem(format!(
                "{} has no steps, so it has no effect",
                what_if.name
            )));
        }
        for (row, step) in what_if.steps.iter().enumerate() {
            step.check()
                .map_err(|(key, why)| Rows::Steps(id).at(row, key).problem(why))?;
        }
        Ok(())
    }

    /// This scenario with a what-if applied, and so no longer listed.
    pub fn with_what_if(&self, id: WhatIfId) -> Result<Self, Problem> {
        self.check_steps(id)?;
        let mut draft = self.clone();
        let what_if = Arc::make_mut(&mut draft.what_ifs).remove(id.0);
        for (row, step) in what_if.steps.iter().enumerate() {
            let place = |key| Rows::Steps(id).at(row, key);
            if step.units.0.is_empty() {
                let tables = Matcher::new(self.table_names().iter())
                    .select(&step.tables)
                    .rows;
                draft
                    .change_tables(&tables, step)
                    .map_err(place(Step::TABLES).overflow())?;
                if let (Some(from), Some(to)) = (&step.from, &step.to)
                    && !tables.is_empty()
                {
                    draft
                        .move_tables(&tables, &step.tables, from, to)
                        .map_err(|why| place(Step::FROM).problem(why))?;
                }
            } else {
                let units = Matcher::new(self.names_of(Named::Unit).into_iter())
                    .select(&step.units)
                    .rows;
                draft
                    .change_units(&units, step)
                    .map_err(place(Step::UNITS).overflow())?;
            }
        }
        Ok(draft)
    }

    fn change_units(&mut self, units: &[UnitId], step: &Step) -> Result<(), Overflow> {
        for &id in units {
            let unit = self.unit_mut(id);
            if let Some(percent) = step.rows_percent {
                for change in Arc::make_mut(&mut unit.changes) {
                    change.scale(percent)?;
                }
            }
            unit.concurrency = step.concurrency.unwrap_or(unit.concurrency);
            if let Some(percent) = step.concurrency_percent {
                unit.concurrency = percent.percent_of(unit.concurrency)?;
            }
            unit.commit_every = step.commit_every.or(unit.commit_every);
        }
        Ok(())
    }

    fn change_tables(&mut self, tables: &[TableId], step: &Step) -> Result<(), Overflow> {
        if let Some(bytes) = step.add_bytes {
            for id in tables {
                let table = &mut Arc::make_mut(&mut self.tables)[id.0];
                table.record_length = table.record_length.plus(bytes)?;
            }
        }
        if let Some(percent) = step.rows_percent {
            let keys: HashSet<String> = tables
                .iter()
                .map(|&id| self[id].name.key().to_owned())
                .collect();
            let is_chosen = |name: &Name| keys.contains(name.key());
            // Rows that may be in these tables grow with them, but don't shrink with them.
            let names = Vec::from_iter(tables.iter().map(|&id| self[id].name.clone()));
            let may_be_chosen = |text: &Name| {
                let is_unknown = text.key().is_empty() || text.key().contains(['*', ',']);
                let is_possible = |pattern: &Name| names.iter().any(|name| pattern.matches(name));
                let change = || Change {
                    table: text.clone(),
                    ..Change::default()
                };
                is_chosen(text)
                    || (is_unknown
                        && percent > Decimal::HUNDRED
                        && change().possible_tables().0.iter().any(is_possible))
            };
            for change in self.changes_of(may_be_chosen).flatten() {
                if may_be_chosen(&change.table) {
                    change.scale(percent)?;
                }
            }
        }
        Ok(())
    }

    /// Moves those of `tables`, which `patterns` select, that `from` holds.
    fn move_tables(
        &mut self,
        tables: &[TableId],
        patterns: &Patterns,
        from: &Name,
        to: &Name,
    ) -> Result<(), String> {
        let subscription = |name: Name, tables| Subscription {
            name,
            tables,
            ..Subscription::default()
        };
        self.listed_subscriptions();
        let subscriptions = Arc::make_mut(&mut self.subscriptions);
        let Some(source) = subscriptions.iter().position(|row| row.name.is(from)) else {
            let names = first_few(subscriptions.iter().map(|row| &row.name), 10);
            return Err(format!(
                "no subscription is named `{from}`: they are {names}"
            ));
        };
        let all: Vec<&Name> = self.tables.iter().map(|table| &table.name).collect();
        let held: Vec<TableId> = Matcher::new(all.iter().copied())
            .select(&subscriptions[source].tables)
            .rows;
        let moved: Vec<&Name> = tables
            .iter()
            .filter(|id| held.binary_search(id).is_ok())
            .map(|id| all[id.0])
            .collect();
        if moved.is_empty() {
            return Err(format!(
                "{from} holds none of these tables, so the move has no effect"
            ));
        }
        let keys: HashSet<&str> = moved.iter().map(|name| name.key()).collect();
        subscriptions[source]
            .tables
            .leave_out(&all, |name| keys.contains(name.key()));
        let joining = if moved.len() == tables.len() {
            patterns.0.clone()
        } else {
            moved.into_iter().cloned().collect()
        };
        match subscriptions.iter_mut().find(|row| row.name.is(to)) {
            Some(target) => target.tables.0.extend(joining),
            None => subscriptions.push(subscription(to.clone(), Patterns(joining))),
        }
        Ok(())
    }
}
