//! Finds the rows that names and patterns match.

use std::cell::OnceCell;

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

impl<'a> Matcher<'a> {
    pub fn new(names: impl Iterator<Item = &'a Name>) -> Self {
        Self {
            names: names.collect(),
            index: OnceCell::new(),
        }
    }

    pub fn select<Id: From<usize>>(&self, patterns: &Patterns) -> Selection<Id> {
        let (mut rows, mut unmatched) = (Vec::new(), Vec::new());
        for pattern in &patterns.0 {
            let matched = self.select_one::<usize>(pattern);
            if matched.is_empty() {
                unmatched.push(pattern.clone());
            }
            rows.extend(matched);
        }
        rows.sort_unstable();
        rows.dedup();
        let rows = rows.into_iter().map(Id::from).collect();
        Selection { rows, unmatched }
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
}
