//! A column of a sheet, and the headings that mean it.

use unicode_normalization::UnicodeNormalization;

use crate::scenario::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    /// No doubt about a label can change a figure.
    Label,
    /// A workbook may hold this as a date.
    Time,
    Name,
    Figure,
    /// This figure feeds the size, so passing over a misspelt heading could make that too small.
    Vital,
    /// The same for a number of bytes, whose heading may give its unit.
    Size,
}

/// A column that a sheet may have.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    pub name: &'static str,
    /// Other headings that mean it, best first, in lower-case letters and digits.
    pub(super) aliases: &'static [&'static str],
    /// Whether its own name is a heading too.
    has_own_heading: bool,
    pub(super) content: Content,
    /// Whether no alias is better than another, so that its own name wins and two are refused.
    pub(super) has_equal_aliases: bool,
}

impl Column {
    pub const fn named(name: &'static str) -> Self {
        Self {
            name,
            aliases: &[],
            has_own_heading: true,
            content: Content::Name,
            has_equal_aliases: false,
        }
    }

    /// The column of a scenario's key.
    pub const fn for_key(key: Key) -> Self {
        Self::named(key.name())
    }

    pub const fn or(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// Lets the column have its own name or, failing that, just one of these.
    pub const fn or_one_of(self, aliases: &'static [&'static str]) -> Self {
        Self {
            aliases,
            has_equal_aliases: true,
            ..self
        }
    }

    /// Lets the column have these headings and no other.
    pub const fn only(self, aliases: &'static [&'static str]) -> Self {
        Self {
            aliases,
            has_own_heading: false,
            has_equal_aliases: false,
            ..self
        }
    }

    pub const fn holding(self, content: Content) -> Self {
        Self { content, ..self }
    }

    pub(super) fn is_vital(self) -> bool {
        self.content >= Content::Vital
    }

    /// Gives every heading that means it, best first.
    pub(super) fn headings(self) -> impl Iterator<Item = String> {
        let own = self.has_own_heading.then(|| fold(self.name));
        let aliases = self.aliases.iter().map(|&alias| alias.to_owned());
        let (first, last) = if self.has_equal_aliases {
            (own, None)
        } else {
            (None, own)
        };
        first.into_iter().chain(aliases).chain(last)
    }
}

/// What `--column` takes to say that a file has no such column.
pub const NONE: &str = "none";

/// The columns that one kind of sheet may have.
#[derive(Default)]
pub struct Columns {
    pub all: Vec<Column>,
    /// A header has at least one column from each of these.
    pub needed: Vec<Vec<Column>>,
    /// While any of these is absent, an unread column of numbers is refused.
    pub counts: Vec<Column>,
    /// A sentence that says what is needed.
    pub expected: &'static str,
    /// If `--column` applies, the user's own heading for each column, folded.
    pub renamed: Option<Vec<(&'static str, String)>>,
}

impl Columns {
    /// `is_a_log` says that a program wrote the file, so that it may also be JSON lines.
    pub fn needing(columns: &[Column], is_a_log: bool) -> Self {
        Self {
            all: columns.to_vec(),
            needed: columns.iter().map(|&column| vec![column]).collect(),
            renamed: is_a_log.then(Vec::new),
            ..Self::default()
        }
    }

    pub(super) fn own_heading(&self, column: Column) -> Option<&String> {
        let mut renamed = self.renamed.iter().flatten();
        Some(&renamed.find(|(name, _)| *name == column.name)?.1)
    }

    /// The user's own heading counts only in a file that has it.
    pub(super) fn position(&self, column: Column, headings: &[String]) -> Option<usize> {
        let position = |heading: &String| headings.iter().position(|given| given == heading);
        let own = self.own_heading(column);
        if own.is_some_and(|own| own == NONE || headings.contains(own)) {
            return position(own?);
        }
        let taken = Vec::from_iter(self.renamed.iter().flatten().map(|(_, own)| own));
        let mut free = column.headings().filter(|name| !taken.contains(&name));
        free.find_map(|heading| position(&heading))
    }
}

pub(super) fn without_unit(heading: &str) -> (&str, &str) {
    heading.split_once(['(', '[']).unwrap_or((heading, ""))
}

/// Folds a heading, so that "Record length (bytes)" gives "recordlength".
pub fn fold(heading: &str) -> String {
    let mut folded = without_unit(heading).0.to_lowercase();
    if !folded.is_ascii() {
        folded = folded.nfc().collect();
    }
    folded.retain(char::is_alphanumeric);
    folded
}
