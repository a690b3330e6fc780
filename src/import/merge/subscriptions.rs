//! Merges which tables each subscription replicates. An import adds tables, and only pruning takes
//! any away.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::tables::require_known;
use crate::import::draft::Draft;
use crate::import::error::ImportError;
use crate::import::facts::Facts;
use crate::import::table_finder::TableFinder;
use crate::scenario::{Matcher, Subscription, TableId};

pub fn merge(facts: &Facts, draft: &mut Draft) -> Result<(), ImportError> {
    if facts.subscriptions.is_empty() {
        return Ok(());
    }
    let finder = TableFinder::new(&draft.scenario);
    let matcher = Matcher::new(draft.scenario.tables.iter().map(|table| &table.name));
    let subscriptions = Arc::make_mut(&mut draft.scenario.subscriptions);
    let keys = subscriptions.iter().map(|row| row.name.key().to_owned());
    let mut rows: HashMap<String, usize> = keys.zip(0..).collect();
    let held = subscriptions
        .iter()
        .map(|row| matcher.select::<TableId>(&row.tables).rows);
    let held = Vec::from_iter(held);
    let mut seen = HashSet::default();
    let mut unknown = Vec::new();
    for (origin, name, table) in &facts.subscriptions {
        let pattern = finder.spelling(table).map_err(|why| origin.error(why))?;
        let matched: Vec<TableId> = matcher.select_one(&pattern);
        if matched.is_empty() {
            unknown.push((origin, table));
        }
        let row = *rows
            .entry(name.key().to_owned())
            .or_insert(subscriptions.len());
        if row == subscriptions.len() {
            subscriptions.push(Subscription {
                name: name.clone(),
                ..Subscription::default()
            });
        }
        if seen.insert((row, pattern.key().to_owned())) {
            let given = draft
                .subscriptions
                .entry(name.key().to_owned())
                .or_default();
            given.0.push(pattern.clone());
            let is_held = |id| {
                held.get(row)
                    .is_some_and(|held| held.binary_search(id).is_ok())
            };
            if !matched.iter().all(is_held) {
                subscriptions[row].tables.0.push(pattern);
            }
        }
    }
    require_known(&unknown)
}
