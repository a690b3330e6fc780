//! Names, which match without regard to letter case, and patterns over them.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;

use crate::text::{cut, join, printable};

/// The name of a table, a unit of recovery or a subscription. It displays with control characters
/// spelled out.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Name {
    /// The text as typed and then its key, in one allocation: an estate holds 100,000 of these.
    both: Arc<str>,
    key_start: usize,
}

impl Name {
    pub fn new(text: &str) -> Self {
        let text = text.trim();
        let key = printable(text).to_lowercase();
        // An accent may be saved as part of its letter or after it.
        let key = if key.is_ascii() {
            key
        } else {
            key.nfc().collect()
        };
        Self {
            both: [text, &key].concat().into(),
            key_start: text.len(),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.both[..self.key_start]
    }

    /// What two names share when they name the same thing.
    pub fn key(&self) -> &str {
        &self.both[self.key_start..]
    }

    /// Cuts the name short, for a sentence that must fit a page.
    pub fn short(&self) -> String {
        cut(self.as_str(), 32)
    }

    /// This name or, if that is among the `taken` keys, "NAME (2)". It is then taken too.
    pub fn unlike(&self, taken: &mut foldhash::HashSet<String>) -> Self {
        let mut name = self.clone();
        let mut number = 1;
        while !taken.insert(name.key().to_owned()) {
            number += 1;
            name = Self::new(&format!("{} ({number})", self.as_str()));
        }
        name
    }

    pub fn is(&self, other: &Self) -> bool {
        self.key() == other.key()
    }

    /// Reads this name as a pattern, in which `*` stands for any text.
    pub fn matches(&self, name: &Self) -> bool {
        let Some((start, others)) = self.key().split_once('*') else {
            return self.is(name);
        };
        let (middle, end) = others.rsplit_once('*').unwrap_or(("", others));
        let between = name
            .key()
            .strip_prefix(start)
            .and_then(|rest| rest.strip_suffix(end));
        let Some(mut rest) = between else {
            return false;
        };
        for piece in middle.split('*').filter(|piece| !piece.is_empty()) {
            let Some((_, after)) = rest.split_once(piece) else {
                return false;
            };
            rest = after;
        }
        true
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&printable(self.as_str()))
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

/// Finds a row by its name.
pub struct NameIndex<'a, Id = usize>(foldhash::HashMap<&'a str, Id>);

impl<'a, Id: From<usize> + Copy> NameIndex<'a, Id> {
    pub fn new(names: impl IntoIterator<Item = &'a Name>) -> Self {
        let rows = names.into_iter().enumerate();
        Self(rows.map(|(row, name)| (name.key(), row.into())).collect())
    }

    pub fn row_of(&self, name: &Name) -> Option<Id> {
        self.0.get(name.key()).copied()
    }
}

/// A subscription's tables: names, or patterns with `*`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Patterns(pub Vec<Name>);

impl Patterns {
    /// Stops matching the names that `is_gone`. A pattern that matches one of them gives way to the
    /// rest of `all` that it matched.
    pub fn leave_out(&mut self, all: &[&Name], is_gone: impl Fn(&Name) -> bool) {
        let gone: Vec<&Name> = all.iter().copied().filter(|name| is_gone(name)).collect();
        let mut kept = Vec::new();
        for pattern in &self.0 {
            if gone.iter().any(|name| pattern.matches(name)) {
                let rest = all
                    .iter()
                    .filter(|name| pattern.matches(name) && !is_gone(name));
                kept.extend(rest.map(|&name| name.clone()));
            } else {
                kept.push(pattern.clone());
            }
        }
        self.0 = kept;
    }
    /// Reads one cell: patterns between commas, in double quotes if they hold one.
    pub fn parse(text: &str) -> Self {
        let mut quoted = false;
        let pieces = text.split(|c| {
            quoted ^= c == '"';
            c == ',' && !quoted
        });
        let unquote = |piece: &str| match piece
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
        {
            Some(inside) => Name::new(&inside.replace("\"\"", "\"")),
            None => Name::new(piece),
        };
        Self(
            pieces
                .map(|piece| unquote(piece.trim()))
                .filter(|name| !name.as_str().is_empty())
                .collect(),
        )
    }
}

impl fmt::Display for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let quote = |text: &str| {
            if text.contains([',', '"']) {
                format!("\"{}\"", text.replace('"', "\"\""))
            } else {
                text.to_owned()
            }
        };
        f.write_str(&join(
            self.0.iter().map(|pattern| quote(pattern.as_str())),
            ", ",
        ))
    }
}

/// The subscription that holds every table, when none is listed.
pub const EVERY_TABLE: &str = "ALL";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_stands_for_any_text_or_none() {
        let matches = |pattern| Name::new(pattern).matches(&Name::new("Sales.Orders"));
        for pattern in [
            "*",
            "SALES.ORDERS",
            "sales.*",
            "*orders",
            "s*.*r*s",
            "sales.orders**",
        ] {
            assert!(matches(pattern), "{pattern}");
        }
        for pattern in ["sales", "*order", "sales.o*.orders", "*orders*sales*"] {
            assert!(!matches(pattern), "{pattern}");
        }
    }
}
