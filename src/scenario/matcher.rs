//! Finds the rows that patterns match. A pattern is tried only on the names that share its fixed
//! start or end, so thousands stay cheap.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::name::{Name, Patterns};

pub struct Matcher<'a> {
    names: Vec<&'a Name>,
    by_start: OnceCell<SortedKeys<'a>>,
    by_end: OnceCell<SortedKeys<'a>>,
}

/// What a list of patterns selects.
pub struct Selection<Id> {
    /// In the file's order, each once.
    pub rows: Vec<Id>,
    /// The patterns that match nothing.
    pub unmatched: Vec<Name>,
}

impl<'a> Matcher<'a> {
    pub fn new(names: impl Iterator<Item = &'a Name>) -> Self {
        Self {
            names: names.collect(),
            by_start: OnceCell::new(),
            by_end: OnceCell::new(),
        }
    }

    pub fn select<Id: From<usize>>(&self, patterns: &Patterns) -> Selection<Id> {
        let mut rows = Vec::new();
        let mut unmatched = Vec::new();
        for pattern in &patterns.0 {
            let matched = self.rows_matching(pattern);
            if matched.is_empty() {
                unmatched.push(pattern.clone());
            }
            rows.extend(matched);
        }
        rows.sort_unstable();
        rows.dedup();
        Selection {
            rows: rows.into_iter().map(Id::from).collect(),
            unmatched,
        }
    }

    /// It needs no sorted keys, so it is the cheaper for a few patterns.
    pub fn matches_any(&self, pattern: &Name) -> bool {
        self.names.iter().any(|name| pattern.matches(name))
    }

    fn rows_matching(&self, pattern: &Name) -> Vec<usize> {
        let start = pattern.key().split('*').next().unwrap_or_default();
        let end = pattern.key().rsplit('*').next().unwrap_or_default();
        let candidates = if start.len() >= end.len() {
            self.by_start
                .get_or_init(|| SortedKeys::new(&self.names, forwards))
                .starting_with(&forwards(start))
        } else {
            self.by_end
                .get_or_init(|| SortedKeys::new(&self.names, backwards))
                .starting_with(&backwards(end))
        };
        let rows = candidates.iter().map(|&(_, row)| row);
        rows.filter(|&row| pattern.matches(self.names[row]))
            .collect()
    }
}

fn forwards(key: &str) -> Cow<'_, [u8]> {
    key.as_bytes().into()
}

fn backwards(key: &str) -> Cow<'_, [u8]> {
    key.bytes().rev().collect()
}

/// Each name's key, and its row.
struct SortedKeys<'a>(Vec<(Cow<'a, [u8]>, usize)>);

impl<'a> SortedKeys<'a> {
    fn new(names: &[&'a Name], spell: fn(&str) -> Cow<'_, [u8]>) -> Self {
        let mut keys: Vec<_> = names
            .iter()
            .map(|name| spell(name.key()))
            .zip(0..)
            .collect();
        keys.sort_unstable();
        Self(keys)
    }

    fn starting_with(&self, start: &[u8]) -> &[(Cow<'a, [u8]>, usize)] {
        let rest = &self.0[self.0.partition_point(|(key, _)| **key < *start)..];
        &rest[..rest.partition_point(|(key, _)| key.starts_with(start))]
    }
}
