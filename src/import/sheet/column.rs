//! A column of a sheet, and the headings that mean it.

use unicode_normalization::UnicodeNormalization;

use crate::scenario::Key;

/// A column that a sheet may have.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    pub name: &'static str,
    /// Other headings that mean it, best first, in lower-case letters and digits.
    pub(super) aliases: &'static [&'static str],
    /// Whether its own name is a heading too.
    has_own_heading: bool,
    /// Whether it feeds the size, so that passing over a misspelt one could make that too small.
    pub(super) is_vital: bool,
    /// Whether it is only a label, in which no doubt can change a figure.
    pub(super) is_label: bool,
    /// Whether no alias is better than another, so that its own name wins and two are refused.
    pub(super) has_equal_aliases: bool,
}

impl Column {
    pub const fn named(name: &'static str) -> Self {
        Self {
            name,
            aliases: &[],
            has_own_heading: true,
            is_vital: false,
            is_label: false,
            has_equal_aliases: false,
        }
    }

    /// The column of a scenario's key.
    pub const fn of(key: Key) -> Self {
        Self::named(key.name())
    }

    pub const fn or(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// With its own name or, failing that, just one of these.
    pub const fn or_one_of(self, aliases: &'static [&'static str]) -> Self {
        Self {
            aliases,
            has_equal_aliases: true,
            ..self
        }
    }

    /// With these headings and no other.
    pub const fn only(self, aliases: &'static [&'static str]) -> Self {
        Self {
            aliases,
            has_own_heading: false,
            has_equal_aliases: false,
            ..self
        }
    }

    pub const fn vital(self) -> Self {
        Self {
            is_vital: true,
            ..self
        }
    }

    pub const fn label(self) -> Self {
        Self {
            is_label: true,
            ..self
        }
    }

    pub(super) fn position_in(
        self,
        headings: &[String],
        renamed: &[(&'static str, String)],
    ) -> Option<usize> {
        let position = |heading: String| headings.iter().position(|given| *given == heading);
        if let Some((_, own)) = renamed.iter().find(|(name, _)| *name == self.name) {
            return position(fold(own));
        }
        let is_free = |heading: &String| renamed.iter().all(|(_, own)| fold(own) != *heading);
        self.headings().filter(is_free).find_map(position)
    }

    /// Every heading that means it, best first.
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

pub(super) fn without_unit(heading: &str) -> (&str, &str) {
    heading.split_once(['(', '[']).unwrap_or((heading, ""))
}

/// "Record length (bytes)" gives "recordlength".
pub fn fold(heading: &str) -> String {
    folded(heading).collect()
}

pub(super) fn folded(heading: &str) -> impl Iterator<Item = char> {
    let letters = without_unit(heading).0.nfc();
    letters
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
}
