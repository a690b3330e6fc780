//! `import subscriptions`: which tables each subscription replicates.

mod mapping;
mod sheet;
mod xml;

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use mapping::Mapping;

use super::account::Imported;
use super::error::InputError;
use super::ledger::Ledger;
use super::sheet::Input;
use crate::scenario::{Matcher, Name, NameIndex, Rows, Scenario, Subscription, TableId};
use crate::text::first_few;

pub fn import(input: &Input, scenario: &Scenario) -> Result<Imported, InputError> {
    let mut ledger = Ledger::default();
    let mappings = match input {
        Input::Text { text, .. } if text.trim_start().starts_with('<') => {
            xml::read(text, &mut ledger)?
        }
        _ => sheet::read(input, &mut ledger)?,
    };
    let tables = Matcher::new(scenario.table_names().iter());
    require_known(&mappings, &tables)?;
    let existing: NameIndex = NameIndex::new(scenario.subscriptions.iter().map(|old| &old.name));
    let given = gathered(mappings);
    let mut draft = scenario.clone();
    let mut pruned = scenario.clone();
    let mut gone = Vec::new();
    for new in &given {
        let Some(at) = existing.row_of(&new.name) else {
            Arc::make_mut(&mut draft.subscriptions).push(new.clone());
            Arc::make_mut(&mut pruned.subscriptions).push(new.clone());
            continue;
        };
        let held: Vec<TableId> = tables.select(&scenario.subscriptions[at].tables).rows;
        let wanted: Vec<TableId> = tables.select(&new.tables).rows;
        let adds_a_table = |pattern: &&Name| {
            let matched: Vec<TableId> = tables.select_one(pattern);
            matched.iter().any(|id| held.binary_search(id).is_err())
        };
        let added = new.tables.0.iter().filter(adds_a_table).cloned();
        Arc::make_mut(&mut draft.subscriptions)[at]
            .tables
            .0
            .extend(added);
        let left = held.iter().filter(|id| wanted.binary_search(id).is_err());
        let before = gone.len();
        gone.extend(left.map(|&id| format!("{} in {}", scenario[id].name, new.name)));
        let kept = if gone.len() == before {
            &draft.subscriptions[at]
        } else {
            new
        };
        Arc::make_mut(&mut pruned.subscriptions)[at].tables = kept.tables.clone();
    }
    let listed: NameIndex = NameIndex::new(given.iter().map(|new| &new.name));
    let is_gone = |&at: &usize| listed.row_of(&scenario.subscriptions[at].name).is_none();
    let rows: Vec<usize> = (0..scenario.subscriptions.len()).filter(is_gone).collect();
    gone.extend(
        rows.iter()
            .map(|&at| scenario.subscriptions[at].name.to_string()),
    );
    pruned.delete_rows(Rows::Subscriptions, &rows);
    Ok(Imported::new(scenario, &draft, ledger).lacking(&gone, scenario, &pruned))
}

/// A table that the scenario lacks would count for nothing in its subscription.
fn require_known(mappings: &[Mapping], tables: &Matcher) -> Result<(), InputError> {
    if mappings.is_empty() {
        return Err(InputError::new(
            "there is no subscription with a table to import",
        ));
    }
    let unknown: Vec<&Mapping> = mappings
        .iter()
        .filter(|mapping| tables.select_one::<TableId>(&mapping.table).is_empty())
        .collect();
    let Some(first) = unknown.first() else {
        return Ok(());
    };
    let names = first_few(unknown.iter().map(|mapping| &mapping.table), 100);
    Err(InputError::at(
        first.line,
        format!("no record length is known for {names}: import the tables first"),
    ))
}

fn gathered(mappings: Vec<Mapping>) -> Vec<Subscription> {
    let mut subscriptions: Vec<Subscription> = Vec::new();
    let mut rows = HashMap::default();
    let mut seen = HashSet::default();
    for Mapping {
        subscription: name,
        table,
        ..
    } in mappings
    {
        let at = *rows
            .entry(name.key().to_owned())
            .or_insert(subscriptions.len());
        if at == subscriptions.len() {
            subscriptions.push(Subscription {
                name,
                ..Subscription::default()
            });
        }
        if seen.insert((at, table.key().to_owned())) {
            subscriptions[at].tables.0.push(table);
        }
    }
    subscriptions
}
