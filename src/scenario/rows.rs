//! What a user does to a draft: type into a cell, and add, copy or delete a row. `Edit` makes
//! each undoable.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::workload::Subscription;
use super::{Compare, Day, Load, Name, NameIndex, Owner, Partition, Place, Rows, Scenario, Source};
use crate::quantity::Count;
use crate::text::first_few;

impl Scenario {
    /// Types into one cell. After a table's name, call `follow_renames`.
    pub fn set(&mut self, place: Place, text: &str) -> Result<(), String> {
        self.record_mut(place.owner)
            .ok_or("that row no longer exists")?
            .set(place.key, text)
    }

    /// Carries each table's new name to every reference. A name that only moved to another row is
    /// no rename.
    pub fn follow_renames(&mut self, before: &Scenario) {
        if self.table_names() == before.table_names() {
            return;
        }
        let tables = Arc::clone(&self.tables);
        let current: NameIndex = NameIndex::new(tables.iter().map(|table| &table.name));
        let mut renames: HashMap<&str, &Name> = HashMap::default();
        for (row, (old, new)) in before.tables.iter().zip(tables.iter()).enumerate() {
            let has_moved = || current.row_of(&old.name).is_some_and(|now| now != row);
            if old.name != new.name && !has_moved() {
                renames.insert(old.name.key(), &new.name);
            }
        }
        let follow = |name: &mut Name| {
            if let Some(&new) = renames.get(name.key()) {
                *name = new.clone();
            }
        };
        for unit in Arc::make_mut(&mut self.units_of_recovery) {
            if unit
                .changes
                .iter()
                .any(|change| renames.contains_key(change.table.key()))
            {
                for change in Arc::make_mut(&mut unit.changes).iter_mut() {
                    follow(&mut change.table);
                }
            }
        }
        for subscription in Arc::make_mut(&mut self.subscriptions) {
            for pattern in &mut subscription.tables.0 {
                follow(pattern);
            }
        }
        if let Some(load) = &mut self.load {
            follow(&mut load.table);
        }
    }

    /// Creates the compare or load section, if `owner` is one that is absent.
    pub fn add_section(&mut self, owner: Owner) -> Result<(), String> {
        match owner {
            Owner::Compare if self.compare.is_none() => self.compare = Some(Compare::default()),
            Owner::Load if self.load.is_none() => {
                let table = self
                    .tables
                    .first()
                    .ok_or("add a table first: a load needs one")?;
                self.load = Some(Load {
                    table: table.name.clone(),
                    input_record_length: table.record_length,
                    sources: vec![Source {
                        file: "infile".into(),
                        records: table.records.unwrap_or_default(),
                    }]
                    .into(),
                    partitions: vec![Partition::default()].into(),
                    workers: Some(Count(4)),
                    ..Load::default()
                });
            }
            _ => {}
        }
        Ok(())
    }

    /// Inserts a new row, or a copy of row `source`, under a name that no other row has.
    pub fn add_row(&mut self, rows: Rows, at: usize, source: Option<usize>) -> Result<(), String> {
        self.add_section(rows.place().owner)?;
        let label = self.unused_label(rows, at, source)?;
        let row = self
            .list_mut(rows)
            .ok_or("add a unit of recovery first")?
            .insert_row(at, source);
        if rows == Rows::Subscriptions && source.is_none() {
            row.set(Subscription::TABLES, "*")?;
        }
        row.set(row.fields()[0].key, &label)
    }

    /// Appends a row whose name the caller is about to set.
    pub fn add_blank_row(&mut self, rows: Rows) -> Result<(), String> {
        self.add_section(rows.place().owner)?;
        self.list_mut(rows)
            .ok_or("add a unit of recovery first")?
            .insert_row(usize::MAX, None);
        Ok(())
    }

    fn unused_label(&self, rows: Rows, at: usize, source: Option<usize>) -> Result<String, String> {
        let list = self.list(rows).ok_or("add a unit of recovery first")?;
        let taken: HashSet<String> = list
            .rows()
            .map(|row| Name::new(&row.label()).key().to_owned())
            .collect();
        let is_free = |label: &String| !taken.contains(Name::new(label).key());
        let copied = source.and_then(|row| list.row(row)).map(|row| row.label());
        let stem = match rows {
            Rows::Runs => return Ok(copied.unwrap_or_else(|| self.day_for_new_run(at).to_string())),
            Rows::Changes(_) => {
                let mut names = self
                    .tables
                    .iter()
                    .map(|table| table.name.as_str().to_owned());
                return names
                    .find(is_free)
                    .ok_or_else(|| "add a table first: each can be in a unit once".into());
            }
            Rows::Partitions if list.count() == 0 => return Ok(String::new()),
            Rows::Tables => "table",
            Rows::Units => "UR",
            Rows::Subscriptions => "SUB",
            Rows::Sources => "infile",
            Rows::Partitions => "KEY",
        };
        let (stem, first) = copied
            .as_deref()
            .map_or((stem, list.count() + 1), |copied| (copied, 2));
        Ok((first..)
            .map(|number| format!("{stem}_{number}"))
            .find(is_free)
            .unwrap_or_default())
    }

    fn day_for_new_run(&self, at: usize) -> Day {
        let before = self
            .compare
            .as_ref()
            .and_then(|compare| compare.runs.get(at.checked_sub(1)?));
        before.map(|run| run.day.next()).unwrap_or_default()
    }

    /// Deletes a row. A table takes with it everything that `uses_of_table` lists.
    pub fn delete_row(&mut self, rows: Rows, row: usize) {
        if let (Rows::Tables, Some(table)) = (rows, self.tables.get(row)) {
            let name = &table.name;
            for unit in Arc::make_mut(&mut self.units_of_recovery) {
                if unit.changes.iter().any(|change| change.table.is(name)) {
                    Arc::make_mut(&mut unit.changes).retain(|change| !change.table.is(name));
                }
            }
            for subscription in Arc::make_mut(&mut self.subscriptions) {
                subscription.tables.0.retain(|pattern| !pattern.is(name));
            }
            self.load.take_if(|load| load.table.is(name));
        }
        if let Some(list) = self.list_mut(rows) {
            list.remove_row(row);
        }
    }

    /// Where a table is named, in words.
    pub fn uses_of_table(&self, name: &Name) -> Vec<String> {
        let units = self
            .units_of_recovery
            .iter()
            .filter(|unit| unit.changes.iter().any(|row| row.table.is(name)));
        let subscriptions = self
            .subscriptions
            .iter()
            .filter(|row| row.tables.0.iter().any(|table| table.is(name)));
        let units = first_few(units.map(|unit| &unit.name), 8);
        let subscriptions = first_few(subscriptions.map(|row| &row.name), 8);
        let mut uses = Vec::new();
        if !units.is_empty() {
            uses.push(format!("its changes in {units}"));
        }
        if !subscriptions.is_empty() {
            uses.push(format!("its name in subscription {subscriptions}"));
        }
        if self.load.as_ref().is_some_and(|load| load.table.is(name)) {
            uses.push("the load section, which loads it".into());
        }
        uses
    }
}
