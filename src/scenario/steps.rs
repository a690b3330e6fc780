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
use super::workload::Scenario;
use crate::quantity::{Decimal, Overflow};
use crate::text::first_few;

impl Scenario {
    pub fn what_if_named(&self, name: &str) -> Result<WhatIfId, String> {
        let wanted = Name::new(name);
        let names = || self.what_ifs.iter().map(|what_if| &what_if.name);
        match (
            names().position(|name| name.is(&wanted)),
            first_few(names(), 20),
        ) {
            (Some(row), _) => Ok(WhatIfId(row)),
            (None, names) if names.is_empty() => Err("the scenario has no what-ifs".into()),
            (None, names) => Err(format!("no what-if is named `{wanted}`: they are {names}")),
        }
    }

    /// The first step of a what-if that can't be applied, whatever the workload.
    pub fn check_steps(&self, id: WhatIfId) -> Result<(), Problem> {
        let what_if = &self.what_ifs[id.0];
        if what_if.steps.is_empty() {
            let why = format!("{} has no steps, so it has no effect", what_if.name);
            return Err(Rows::Steps(id).place().problem(why));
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
            let matcher = |named| Matcher::new(self.names_of(named).into_iter());
            if !step.units.0.is_empty() {
                let changed =
                    draft.change_units(&matcher(Named::Unit).select(&step.units).rows, step);
                changed.map_err(place(Step::UNITS).overflow())?;
                continue;
            }
            let tables = matcher(Named::Table).select(&step.tables).rows;
            let changed = draft.change_tables(&tables, step);
            changed.map_err(place(Step::TABLES).overflow())?;
            if let (Some(from), Some(to), false) = (&step.from, &step.to, tables.is_empty()) {
                let moved = draft.move_tables(&tables, &step.tables, from, to);
                moved.map_err(|why| place(Step::FROM).problem(why))?;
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
            if let Some(rows) = step.commit_every {
                unit.plan_commits(rows);
            }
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
            let names = Vec::from_iter(tables.iter().map(|&id| self[id].name.clone()));
            let keys = HashSet::from_iter(names.iter().map(Name::key));
            let any = Name::new("*");
            // Rows that may be in these tables grow with them, but don't shrink with them.
            let may_be_chosen = |text: &Name| {
                let text = if text.key().is_empty() { &any } else { text };
                let may_grow = text.key().contains(['*', ',']) && percent > Decimal::HUNDRED;
                let is_possible = |pattern: &Name| names.iter().any(|name| pattern.matches(name));
                keys.contains(text.key())
                    || (may_grow && Patterns::parse(text.as_str()).0.iter().any(is_possible))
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
        self.listed_subscriptions();
        let subscriptions = Arc::make_mut(&mut self.subscriptions);
        let Some(source) = subscriptions.iter().position(|row| row.name.is(from)) else {
            let names = first_few(subscriptions.iter().map(|row| &row.name), 10);
            return Err(format!(
                "no subscription is named `{from}`: they are {names}"
            ));
        };
        let all: Vec<&Name> = self.tables.iter().map(|table| &table.name).collect();
        let held = Matcher::new(all.iter().copied()).select(&subscriptions[source].tables);
        let is_held = |id: &&TableId| held.rows.binary_search(*id).is_ok();
        let moved = Vec::from_iter(tables.iter().filter(is_held).map(|id| all[id.0]));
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
            None => subscriptions.push(Subscription {
                name: to.clone(),
                tables: Patterns(joining),
                ..Subscription::default()
            }),
        }
        Ok(())
    }
}
