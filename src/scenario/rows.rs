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
        self.add_section(rows.place().owner)?;
        let label = self.unused_labels(rows, at, source)?.next();
        self.insert_labelled(rows, at, source, label)
    }

    /// Appends rows under names that no others have.
    pub fn append_rows(&mut self, rows: Rows, count: usize) -> Result<(), String> {
        self.add_section(rows.place().owner)?;
        let end = self.list(rows).map_or(0, List::count);
        let labels: Vec<String> = self.unused_labels(rows, end, None)?.take(count).collect();
        let mut labels = labels.into_iter();
        for _ in 0..count {
            self.insert_labelled(rows, usize::MAX, None, labels.next())?;
        }
        Ok(())
    }

    fn insert_labelled(
        &mut self,
        rows: Rows,
        at: usize,
        source: Option<usize>,
        label: Option<String>,
    ) -> Result<(), String> {
        let label = label.ok_or("add a table first: each can be in a unit once")?;
        // The first takes the place of ALL, which holds every table.
        let is_first_subscription = rows == Rows::Subscriptions && self.subscriptions.is_empty();
        let row = self
            .list_mut(rows)
            .ok_or(no_owner(rows))?
            .insert_row(at, source);
        if is_first_subscription {
            row.set(Subscription::TABLES, "*")?;
        }
        row.set(row.fields()[0].key, &label)
    }

    /// What the first key of new rows may hold, from row `at` on.
    fn unused_labels(
        &self,
        rows: Rows,
        at: usize,
        source: Option<usize>,
    ) -> Result<Box<dyn Iterator<Item = String> + '_>, String> {
        let list = self.list(rows).ok_or(no_owner(rows))?;
        let taken: HashSet<String> = list
            .rows()
            .map(|row| Name::new(&row.label()).key().to_owned())
            .collect();
        let is_free = move |label: &String| !taken.contains(Name::new(label).key());
        let copied = source.and_then(|row| list.row(row)).map(|row| row.label());
        let stem = match rows {
            Rows::Runs => {
                let days = iter::successors(Some(self.day_for_new_run(at)), |day| Some(day.next()));
                return Ok(Box::new(
                    copied.into_iter().chain(days.map(|day| day.to_string())),
                ));
            }
            Rows::Changes(_) => {
                let names = self
                    .table_names()
                    .iter()
                    .map(|name| name.as_str().to_owned());
                return Ok(Box::new(names.filter(is_free)));
            }
            Rows::Steps(_) => {
                return Ok(Box::new(
                    copied.into_iter().chain(iter::repeat(String::new())),
                ));
            }
            Rows::Peaks(_) => {
                return Ok(Box::new(
                    copied
                        .into_iter()
                        .chain(iter::repeat(MeasuredOn::default().to_string())),
                ));
            }
            Rows::WhatIfs => "What-if",
            Rows::Tables => "table",
            Rows::Units => "UR",
            Rows::Periods => "PERIOD",
            Rows::Subscriptions => "SUB",
            Rows::Sources => "infile",
            Rows::Partitions => "KEY",
        };
        let first = if copied.is_some() {
            2
        } else {
            list.count() + 1
        };
        let stem = copied.unwrap_or_else(|| stem.to_owned());
        let numbered = (first..).map(move |number| format!("{stem}_{number}"));
        // One partition must have the empty key.
        let empty_key = (rows == Rows::Partitions && list.count() == 0).then(String::new);
        Ok(Box::new(
            empty_key.into_iter().chain(numbered.filter(is_free)),
        ))
    }

    fn day_for_new_run(&self, at: usize) -> Day {
        let before = self
            .compare
            .as_ref()
            .and_then(|compare| compare.runs.get(at.checked_sub(1)?));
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
