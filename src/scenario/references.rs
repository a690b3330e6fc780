//! Keeps the names in one list true when a row of another is renamed or deleted.

use std::cell::LazyCell;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::name::{Name, NameIndex, Patterns};
use super::place::Rows;
use super::record::{Named, Shared};
use super::what_if::{Step, WhatIf};
use super::workload::{Change, Scenario};
use crate::text::first_few;

const NAMED_LISTS: [(Rows, Named); 3] = [
    (Rows::Tables, Named::Table),
    (Rows::Units, Named::Unit),
    (Rows::Subscriptions, Named::Subscription),
];

fn steps_mut(what_ifs: &mut Shared<WhatIf>) -> impl Iterator<Item = &mut Step> {
    Arc::make_mut(what_ifs)
        .iter_mut()
        .flat_map(|what_if| Arc::make_mut(&mut what_if.steps))
}

/// Whether a change names a wanted table, alone or in a list.
fn names_any(change: &Change, is_wanted: impl Fn(&Name) -> bool) -> bool {
    let is_a_list = || change.table.key().bytes().any(|byte| byte == b',');
    is_wanted(&change.table) || (is_a_list() && change.possible_tables().0.iter().any(is_wanted))
}

/// Edits the names in a change that lists several tables.
fn edit_list(change: &mut Change, edit: impl FnOnce(&mut Vec<Name>)) {
    let mut tables = change.possible_tables();
    edit(&mut tables.0);
    if tables != change.possible_tables() {
        change.table = Name::new(&tables.to_string());
    }
}

impl Scenario {
    /// The lists of patterns that may name such rows.
    fn patterns_mut(&mut self, named: Named) -> Vec<&mut Patterns> {
        let steps = steps_mut(&mut self.what_ifs);
        match named {
            Named::Table => {
                let subscriptions = Arc::make_mut(&mut self.subscriptions).iter_mut();
                let units = Arc::make_mut(&mut self.units_of_recovery).iter_mut();
                let mut all = Vec::from_iter(subscriptions.map(|row| &mut row.tables));
                for unit in units {
                    all.extend(unit.in_log.as_mut().map(|rule| &mut rule.tables));
                    all.extend(unit.evidence.as_mut().map(|evidence| &mut evidence.tables));
                }
                all.extend(steps.map(|step| &mut step.tables));
                all
            }
            Named::Unit => steps.map(|step| &mut step.units).collect(),
            Named::Subscription => vec![],
        }
    }

    /// The changes of each unit that changes one of these tables.
    pub(super) fn changes_of(
        &mut self,
        is_wanted: impl Fn(&Name) -> bool,
    ) -> impl Iterator<Item = &mut Vec<Change>> {
        let units = Arc::make_mut(&mut self.units_of_recovery).iter_mut();
        let units =
            units.filter(move |unit| unit.changes.iter().any(|own| names_any(own, &is_wanted)));
        units.map(|unit| Arc::make_mut(&mut unit.changes))
    }

    /// Lets the changes that spell a table alike share one copy of its name. Every edit reads those
    /// names, and an estate's then fit the processor's cache.
    pub fn share_table_names(&mut self) {
        let mut names = HashMap::default();
        for unit in Arc::make_mut(&mut self.units_of_recovery) {
            for change in Arc::make_mut(&mut unit.changes) {
                match names.get(change.table.as_str()) {
                    Some(shared) => change.table = Name::clone(shared),
                    None => {
                        _ = names.insert(change.table.as_str().to_owned(), change.table.clone())
                    }
                }
            }
        }
    }

    /// Carries each row's new name to every reference.
    pub fn follow_renames(&mut self, before: &Scenario) {
        for (_, named) in NAMED_LISTS {
            let renames = renames(&before.names_of(named), &self.names_of(named));
            if renames.is_empty() {
                continue;
            }
            let follow = |name: &mut Name| {
                if let Some(new) = renames.get(name.key()) {
                    *name = new.clone();
                }
            };
            for patterns in self.patterns_mut(named) {
                patterns.0.iter_mut().for_each(follow);
            }
            if named == Named::Subscription {
                for step in steps_mut(&mut self.what_ifs) {
                    step.from.iter_mut().chain(&mut step.to).for_each(follow);
                }
            }
            if named == Named::Table {
                let is_renamed = |name: &Name| renames.contains_key(name.key());
                for change in self.changes_of(is_renamed).flatten() {
                    if is_renamed(&change.table) {
                        follow(&mut change.table);
                    } else {
                        edit_list(change, |tables| tables.iter_mut().for_each(follow));
                    }
                }
                if let Some(load) = &mut self.load {
                    follow(&mut load.table);
                }
            }
        }
    }

    fn keys_of(&self, named: Named, rows: &[usize]) -> HashSet<String> {
        let names = self.names_of(named);
        rows.iter()
            .filter_map(|&row| Some(names.get(row)?.key().to_owned()))
            .collect()
    }

    /// Takes out every reference to rows that are about to go.
    pub(super) fn forget_rows(&mut self, list: Rows, rows: &[usize]) {
        let Some(&(_, named)) = NAMED_LISTS.iter().find(|(known, _)| *known == list) else {
            return;
        };
        let keys = self.keys_of(named, rows);
        let is_gone = |name: &Name| keys.contains(name.key());
        for patterns in self.patterns_mut(named) {
            patterns.0.retain(|pattern| !is_gone(pattern));
        }
        if named == Named::Table {
            for changes in self.changes_of(is_gone) {
                changes.retain(|change| {
                    !is_gone(&change.table) && !change.possible_tables().0.iter().all(is_gone)
                });
                for change in changes {
                    edit_list(change, |tables| tables.retain(|name| !is_gone(name)));
                }
            }
            self.load.take_if(|load| is_gone(&load.table));
        }
    }

    /// What else would go with these rows, in words. Only a table takes more than its name.
    pub fn uses_of_rows(&self, list: Rows, rows: &[usize]) -> Vec<String> {
        let mut uses = Vec::new();
        if list != Rows::Tables {
            return uses;
        }
        let keys = self.keys_of(Named::Table, rows);
        let is_named = |name: &Name| keys.contains(name.key());
        let units = self.units_of_recovery.iter();
        let units = units.filter(|unit| unit.changes.iter().any(|row| names_any(row, is_named)));
        let units = first_few(units.map(|unit| &unit.name), 8);
        if !units.is_empty() {
            uses.push(format!("its changes in {units}"));
        }
        let subscriptions = self.subscriptions.iter();
        let subscriptions = subscriptions.filter(|row| row.tables.0.iter().any(is_named));
        let subscriptions = first_few(subscriptions.map(|row| &row.name), 8);
        if !subscriptions.is_empty() {
            uses.push(format!("its name in subscription {subscriptions}"));
        }
        if self.load.as_ref().is_some_and(|load| is_named(&load.table)) {
            uses.push("the load section, which loads it".into());
        }
        uses
    }
}

/// New names, by the key of the old. A name that only moved to another row is no rename.
fn renames(old: &[&Name], new: &[&Name]) -> HashMap<String, Name> {
    let current: LazyCell<NameIndex, _> = LazyCell::new(|| NameIndex::new(new.iter().copied()));
    let mut renames = HashMap::default();
    for (row, (&old, &new)) in old.iter().zip(new).enumerate() {
        if old != new && current.row_of(old).is_none_or(|now| now == row) {
            renames.insert(old.key().to_owned(), new.clone());
        }
    }
    renames
}
