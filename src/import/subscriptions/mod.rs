//! `import subscriptions`: which tables each subscription replicates.

mod mapping;
mod sheet;
mod xml;

use std::sync::Arc;

use foldhash::HashSet;
use mapping::Mapping;

use super::account::Imported;
use super::error::InputError;
use super::ledger::Ledger;
use super::sheet::Input;
use crate::scenario::{Name, Patterns, Rows, Scenario, Subscription};
use crate::text::first_few;

pub fn import(input: &Input, scenario: &Scenario) -> Result<Imported, InputError> {
    let mut ledger = Ledger::default();
    let mappings = match input {
        Input::Text { text, .. } if text.trim_start().starts_with('<') => {
            xml::read(text, &mut ledger)?
        }
        _ => sheet::read(input, &mut ledger)?,
    };
    require_known(&mappings, scenario)?;
    let given = gathered(mappings);
    let mut draft = scenario.clone();
    let mut pruned = scenario.clone();
    let mut gone = Vec::new();
    for new in &given {
        let Some(at) = scenario
            .subscriptions
            .iter()
            .position(|old| old.name.is(&new.name))
        else {
            Arc::make_mut(&mut draft.subscriptions).push(new.clone());
            Arc::make_mut(&mut pruned.subscriptions).push(new.clone());
            continue;
        };
        let old = &scenario.subscriptions[at].tables;
        let added = new
            .tables
            .0
            .iter()
            .filter(|table| !covers(old, table))
            .cloned();
        Arc::make_mut(&mut draft.subscriptions)[at]
            .tables
            .0
            .extend(added);
        let left = scenario
            .table_names()
            .iter()
            .filter(|table| covers(old, table) && !covers(&new.tables, table));
        let before = gone.len();
        gone.extend(left.map(|table| format!("{table} in {}", new.name)));
        let kept = if gone.len() == before {
            &draft.subscriptions[at]
        } else {
            new
        };
        Arc::make_mut(&mut pruned.subscriptions)[at].tables = kept.tables.clone();
    }
    let is_gone = |&at: &usize| {
        !given
            .iter()
            .any(|new| new.name.is(&scenario.subscriptions[at].name))
    };
    let rows: Vec<usize> = (0..scenario.subscriptions.len()).filter(is_gone).collect();
    gone.extend(
        rows.iter()
            .map(|&at| scenario.subscriptions[at].name.to_string()),
    );
    pruned.delete_rows(Rows::Subscriptions, &rows);
    Ok(Imported::new(scenario, &draft, ledger).lacking(&gone, scenario, &pruned))
}

fn covers(patterns: &Patterns, table: &Name) -> bool {
    patterns.0.iter().any(|pattern| pattern.matches(table))
}

/// A table that the scenario lacks would count for nothing in its subscription.
fn require_known(mappings: &[Mapping], scenario: &Scenario) -> Result<(), InputError> {
    if mappings.is_empty() {
        return Err(InputError::new(
            "there is no subscription with a table to import",
        ));
    }
    let index = scenario.table_index();
    let is_known = |pattern: &Name| {
        index.row_of(pattern).is_some()
            || scenario
                .table_names()
                .iter()
                .any(|table| pattern.matches(table))
    };
    let unknown: Vec<&Mapping> = mappings
        .iter()
        .filter(|mapping| !is_known(&mapping.table))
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
    let mut seen = HashSet::default();
    for Mapping {
        subscription: name,
        table,
        ..
    } in mappings
    {
        let at = subscriptions
            .iter()
            .rposition(|known| known.name.is(&name))
            .unwrap_or(subscriptions.len());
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
