//! What a user does to a draft's lists: add, copy and delete rows.

use std::iter;

use foldhash::HashSet;

use super::measurement::MeasuredOn;
use super::record::List;
use super::subscription::Subscription;
use super::{Compare, Day, Load, Name, Owner, Partition, Place, Rows, Scenario, Source};
use crate::quantity::Count;

fn no_owner(rows: Rows) -> &'static str {
    match rows {
        Rows::Steps(_) => "add a what-if first",
        Rows::Peaks(_) => "add a subscription first",
        _ => "add a unit of recovery first",
    }
}

impl Scenario {
    /// Types into one cell. After a table's name, call `follow_renames`.
    pub fn set(&mut self, place: Place, text: &str) -> Result<(), String> {
        self.record_mut(place.owner)
            .ok_or("that row no longer exists")?
            .set(place.key, text)
    }

    /// Creates the compare or load section, if `owner` is one that is absent.
    pub fn add_section(&mut self, owner: Owner) -> Result<(), String> {
        match owner {
            Owner::Compare if self.compare.is_none() => self.compare = Some(Compare::default()),
            Owner::Load if self.load.is_none() => {
                let table = self.tables.first();
                let table = table.ok_or("add a table first: a load needs one")?;
                self.load = Some(Load {
                    table: table.name.clone(),
                    input_record_length: table.record_length,
                    sources: vec![Source {
                        file: "infile".into(),
                        records: table.records.unwrap_or_default(),
                        layout: None,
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
        self.insert_rows(rows, at, source, 1)
    }

    /// Appends rows under names that no others have.
    pub fn append_rows(&mut self, rows: Rows, count: usize) -> Result<(), String> {
        self.insert_rows(rows, self.list(rows).map_or(0, List::count), None, count)
    }

    fn insert_rows(
        &mut self,
        rows: Rows,
        at: usize,
        source: Option<usize>,
        count: usize,
    ) -> Result<(), String> {
        self.add_section(rows.place().owner)?;
        let labels = self.unused_labels(rows, at, source, count)?;
        if labels.len() < count {
            return Err("add a table first: each can be in a unit once".into());
        }
        let list = self.list_mut(rows).ok_or(no_owner(rows))?;
        for (label, at) in labels.iter().zip(at..) {
            // The first subscription takes the place of ALL, which holds every table.
            let is_first_subscription = rows == Rows::Subscriptions && list.count() == 0;
            let row = list.insert_row(at, source);
            if is_first_subscription {
                row.set(Subscription::TABLES, "*")?;
            }
            row.set(row.fields()[0].key, label)?;
        }
        Ok(())
    }

    /// Gives what the first key may hold in up to `count` new rows, from row `at` on.
    fn unused_labels(
        &self,
        rows: Rows,
        at: usize,
        source: Option<usize>,
        count: usize,
    ) -> Result<Vec<String>, String> {
        let list = self.list(rows).ok_or(no_owner(rows))?;
        let key = |label: &str| Name::new(label).key().to_owned();
        let taken = HashSet::from_iter(list.rows().map(|row| key(&row.label())));
        let is_free = |label: &String| !taken.contains(&key(label));
        let copied = source.and_then(|row| list.row(row)).map(|row| row.label());
        let stem = match (rows, &copied) {
            (Rows::Changes(_), _) => {
                let names = self.tables.iter().map(|own| own.name.as_str().to_owned());
                return Ok(names.filter(is_free).take(count).collect());
            }
            (Rows::Runs | Rows::Steps(_) | Rows::Peaks(_), Some(label)) => {
                return Ok(vec![label.clone()]);
            }
            (_, Some(label)) => label,
            (Rows::Runs, None) => {
                let days = iter::successors(Some(self.day_for_new_run(at)), |day| Some(day.next()));
                return Ok(days.take(count).map(|day| day.to_string()).collect());
            }
            (Rows::Steps(_), None) => return Ok(vec![String::new(); count]),
            (Rows::Peaks(_), None) => return Ok(vec![MeasuredOn::default().to_string(); count]),
            (Rows::WhatIfs, None) => "What-if",
            (Rows::Tables, None) => "table",
            (Rows::Units, None) => "UR",
            (Rows::Subscriptions, None) => "SUB",
            (Rows::Sources, None) => "infile",
            (Rows::Partitions, None) => "KEY",
        };
        let first = copied.as_ref().map_or(list.count() + 1, |_| 2);
        let numbered = (first..).map(|number| format!("{stem}_{number}"));
        // One partition must have the empty key.
        let empty_key = (rows == Rows::Partitions && list.count() == 0).then(String::new);
        let labels = empty_key.into_iter().chain(numbered.filter(is_free));
        Ok(labels.take(count).collect())
    }

    fn day_for_new_run(&self, at: usize) -> Day {
        let compare = self.compare.as_ref();
        let before = compare.and_then(|compare| compare.runs.get(at.checked_sub(1)?));
        before.map(|run| run.day.next()).unwrap_or_default()
    }

    /// Deletes rows. A table takes with it everything that `uses_of_rows` lists.
    pub fn delete_rows(&mut self, list: Rows, rows: &[usize]) {
        self.forget_rows(list, rows);
        if let Some(list) = self.list_mut(list) {
            list.remove_rows(&rows.iter().copied().collect());
        }
    }
}
