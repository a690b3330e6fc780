//! Which tables each subscription holds.

use std::borrow::Cow;
use std::cell::LazyCell;

use crate::scenario::{Name, Scenario};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Membership {
    /// The subscriptions, or the one named ALL.
    pub names: Vec<Name>,
    /// Each subscription's tables, in the file's order.
    pub tables: Vec<Vec<usize>>,
    /// The patterns that match nothing, with their subscriptions.
    pub unmatched: Vec<(usize, Name)>,
    by_table: Vec<Vec<usize>>,
}

impl Membership {
    pub fn of(scenario: &Scenario) -> Self {
        let count = scenario.tables.len();
        if scenario.subscriptions.is_empty() {
            let names = vec![Name::new("ALL")];
            let tables = vec![(0..count).collect()];
            return Self {
                names,
                tables,
                unmatched: vec![],
                by_table: vec![vec![0]; count],
            };
        }
        // A pattern is tried only on the names that share its fixed start or end, so thousands stay
        // cheap.
        let index = LazyCell::new(|| scenario.table_index());
        let by_start = LazyCell::new(|| SortedKeys::new(scenario, |key| key.as_bytes().into()));
        let by_end = LazyCell::new(|| SortedKeys::new(scenario, reversed));
        let mut membership = Self {
            names: vec![],
            tables: vec![],
            unmatched: vec![],
            by_table: vec![Vec::new(); count],
        };
        for (at, subscription) in scenario.subscriptions.iter().enumerate() {
            let mut tables = Vec::new();
            for pattern in &subscription.tables.0 {
                let before = tables.len();
                let matches = |&table: &usize| pattern.matches(&scenario.tables[table].name);
                match pattern
                    .key()
                    .split_once('*')
                    .zip(pattern.key().rsplit_once('*'))
                {
                    None => tables.extend(index.row_of(pattern)),
                    Some(((start, _), (_, end))) if start.len() >= end.len() => {
                        tables.extend(
                            by_start
                                .starting_with(start.as_bytes().into())
                                .filter(matches),
                        );
                    }
                    Some((_, (_, end))) => {
                        tables.extend(by_end.starting_with(reversed(end)).filter(matches))
                    }
                }
                if tables.len() == before {
                    membership.unmatched.push((at, pattern.clone()));
                }
            }
            tables.sort_unstable();
            tables.dedup();
            for &table in tables.iter() {
                membership.by_table[table].push(at);
            }
            membership.names.push(subscription.name.clone());
            membership.tables.push(tables);
        }
        membership
    }

    pub fn subscriptions_of(&self, table: usize) -> &[usize] {
        &self.by_table[table]
    }

    pub fn holds(&self, subscription: usize, table: usize) -> bool {
        self.by_table[table].binary_search(&subscription).is_ok()
    }
}

fn reversed(key: &str) -> Cow<'_, [u8]> {
    key.bytes().rev().collect()
}

struct SortedKeys<'a>(Vec<(Cow<'a, [u8]>, usize)>);

impl<'a> SortedKeys<'a> {
    fn new(scenario: &'a Scenario, spell: fn(&str) -> Cow<'_, [u8]>) -> Self {
        let mut keys: Vec<_> = scenario
            .tables
            .iter()
            .map(|table| spell(table.name.key()))
            .zip(0..)
            .collect();
        keys.sort_unstable();
        Self(keys)
    }

    fn starting_with(&self, start: Cow<[u8]>) -> impl Iterator<Item = usize> {
        let from = self.0.partition_point(|(key, _)| *key < start);
        self.0[from..]
            .iter()
            .take_while(move |(key, _)| key.starts_with(&start))
            .map(|&(_, table)| table)
    }
}
