//! Finds the rows that patterns match. A pattern is tried only on the names that share its fixed
//! start or end, or a piece of its middle, so thousands stay cheap.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};

use foldhash::HashMap;

use super::name::{Name, Patterns};

pub struct Matcher<'a> {
    names: Vec<&'a Name>,
    by_start: OnceCell<SortedKeys<'a>>,
    by_end: OnceCell<SortedKeys<'a>>,
    /// For every three bytes in a row, the names that have them.
    by_piece: OnceCell<HashMap<Piece, Vec<usize>>>,
    /// How many names have been tried. The pieces are worth indexing only once that is many.
    tried: Cell<usize>,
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
            by_piece: OnceCell::new(),
            tried: Cell::new(0),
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

    /// In the file's order, each once.
    pub fn select_one<Id: From<usize>>(&self, pattern: &Name) -> Vec<Id> {
        self.select(&Patterns(vec![pattern.clone()])).rows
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
        let matches = |&row: &usize| pattern.matches(self.names[row]);
        self.tried.set(self.tried.get() + candidates.len());
        if self.tried.get() > 4 * self.names.len()
            && let Some(rows) = self
                .with_rarest_piece(pattern)
                .filter(|rows| rows.len() < candidates.len())
        {
            return rows.iter().copied().filter(matches).collect();
        }
        candidates
            .iter()
            .map(|&(_, row)| row)
            .filter(matches)
            .collect()
    }

    /// `None` for a pattern with no three letters in a row.
    fn with_rarest_piece(&self, pattern: &Name) -> Option<&[usize]> {
        let index = self.by_piece.get_or_init(|| {
            let mut index: HashMap<Piece, Vec<usize>> = HashMap::default();
            for (row, name) in self.names.iter().enumerate() {
                for piece in pieces_of(name.key()) {
                    index.entry(piece).or_default().push(row);
                }
            }
            index
        });
        let pieces = pattern.key().split('*').flat_map(pieces_of);
        pieces
            .map(|piece| index.get(&piece).map_or(&[][..], Vec::as_slice))
            .min_by_key(|rows| rows.len())
    }
}

/// Three bytes, as one number.
type Piece = u32;

fn pieces_of(text: &str) -> impl Iterator<Item = Piece> {
    text.as_bytes()
        .windows(3)
        .map(|bytes| Piece::from_le_bytes([bytes[0], bytes[1], bytes[2], 0]))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_index_gives_what_trying_each_name_gives() {
        let names: Vec<Name> = (0..300)
            .map(|at| Name::new(&format!("S{}.TÄB_{at}{at}", at % 7)))
            .collect();
        let matcher = Matcher::new(names.iter());
        for at in 0..200 {
            for pattern in [
                format!("*{at}*"),
                format!("*äb*{at}"),
                format!("s3*_{at}*"),
                format!("*.*{at}1*"),
            ] {
                let pattern = Name::new(&pattern);
                let expected: Vec<usize> = (0..names.len())
                    .filter(|&row| pattern.matches(&names[row]))
                    .collect();
                assert_eq!(matcher.select_one::<usize>(&pattern), expected);
            }
        }
        assert!(matcher.by_piece.get().is_some());
    }
}
