//! Finds the rows that names and patterns match.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use aho_corasick::AhoCorasick;

use super::name::{Name, NameIndex, Patterns};

pub struct Matcher<'a> {
    names: Vec<&'a Name>,
    /// A plain name is looked up, and only a pattern is tried against every name.
    index: OnceCell<NameIndex<'a>>,
}

/// What a list of patterns selects.
pub struct Selection<Id> {
    /// Each row stands once, in the file's order.
    pub rows: Vec<Id>,
    /// The patterns that match nothing.
    pub unmatched: Vec<Name>,
}

impl<Id: From<usize>> Selection<Id> {
    fn new(patterns: &Patterns, rows_of: impl Fn(&Name) -> Vec<usize>) -> Self {
        let mut rows = Vec::new();
        let mut unmatched = Vec::new();
        for pattern in &patterns.0 {
            let matched = rows_of(pattern);
            if matched.is_empty() {
                unmatched.push(pattern.clone());
            }
            rows.extend(matched);
        }
        rows.sort_unstable();
        rows.dedup();
        let rows = rows.into_iter().map(Id::from).collect();
        Self { rows, unmatched }
    }
}

/// Gives `None` for a plain name, and for a pattern that is only stars.
fn longest_piece(pattern: &Name) -> Option<&str> {
    let pieces = pattern.key().split('*');
    let longest = pieces.max_by_key(|piece| piece.len())?;
    (!longest.is_empty() && longest != pattern.key()).then_some(longest)
}

impl<'a> Matcher<'a> {
    pub fn new(names: impl Iterator<Item = &'a Name>) -> Self {
        Self {
            names: names.collect(),
            index: OnceCell::new(),
        }
    }

    pub fn select<Id: From<usize>>(&self, patterns: &Patterns) -> Selection<Id> {
        Selection::new(patterns, |pattern| self.select_one(pattern))
    }

    /// Does as `select` for many lists, in one pass over the names. Only a name that holds a pattern's
    /// longest piece is tried against that pattern.
    pub fn select_each<Id: From<usize>>(
        &self,
        lists: &[&Patterns],
    ) -> impl Iterator<Item = Selection<Id>> {
        let all = lists.iter().flat_map(|list| &list.0);
        let pieces = BTreeSet::from_iter(all.filter_map(longest_piece));
        let pieces = Vec::from_iter(pieces);
        let holders = self.rows_holding(&pieces);
        lists.iter().map(move |list| {
            Selection::new(list, |pattern| {
                let at = longest_piece(pattern).and_then(|piece| pieces.binary_search(&piece).ok());
                let Some(rows) = at.and_then(|at| holders.get(at)) else {
                    return self.select_one(pattern);
                };
                let rows = rows.iter().copied();
                rows.filter(|&row| pattern.matches(self.names[row]))
                    .collect()
            })
        })
    }

    /// Gives the rows whose names hold each piece, or nothing if the pieces are too many to search for.
    fn rows_holding(&self, pieces: &[&str]) -> Vec<Vec<usize>> {
        let Some(finder) = AhoCorasick::new(pieces).ok().filter(|_| !pieces.is_empty()) else {
            return vec![];
        };
        let mut holders = vec![Vec::new(); pieces.len()];
        for (row, name) in self.names.iter().enumerate() {
            for found in finder.find_overlapping_iter(name.key()) {
                let rows = &mut holders[found.pattern()];
                if rows.last() != Some(&row) {
                    rows.push(row);
                }
            }
        }
        holders
    }

    pub fn select_one<Id: From<usize>>(&self, pattern: &Name) -> Vec<Id> {
        let pieces = Vec::from_iter(pattern.key().split('*'));
        let [start, middle @ .., end] = &pieces[..] else {
            let index = || NameIndex::new(self.names.iter().copied());
            let row = self.index.get_or_init(index).row_of(pattern);
            return Vec::from_iter(row.map(Id::from));
        };
        // Most names lack one of the pattern's pieces, which is quicker to see than their order.
        let has_pieces = |key: &str| {
            key.starts_with(start) && key.ends_with(end) && middle.iter().all(|&p| key.contains(p))
        };
        let matches = |name: &Name| has_pieces(name.key()) && pattern.matches(name);
        let rows = (0..self.names.len()).filter(|&row| matches(self.names[row]));
        rows.map(Id::from).collect()
    }

    pub fn matches_any(&self, pattern: &Name) -> bool {
        self.names.iter().any(|name| pattern.matches(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_patterns_select_each_row_once_and_in_order() {
        let names = ["S.Äb", "S.B", "T.B"].map(Name::new);
        let selection =
            Matcher::new(names.iter()).select::<usize>(&Patterns::parse("t.b, *.B, s.äb, X*"));
        assert_eq!(selection.rows, [0, 1, 2]);
        assert_eq!(selection.unmatched, [Name::new("X*")]);
    }

    #[test]
    fn many_lists_select_what_each_does_alone() {
        let names = ["AB.AB", "B.ABC", "C.B"].map(Name::new);
        let matcher = Matcher::new(names.iter());
        let lists = ["*", "ab*", "*ab*", "*b", "c.b, *abc", "a*c", "*.*b*"].map(Patterns::parse);
        let lists = Vec::from_iter(&lists);
        for (list, together) in lists.iter().zip(matcher.select_each::<usize>(&lists)) {
            let alone = matcher.select::<usize>(list);
            assert_eq!(together.rows, alone.rows, "{list}");
            assert_eq!(together.unmatched, alone.unmatched, "{list}");
        }
    }
}
