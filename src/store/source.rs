//! A scenario's text, with its tree and what it says, from which a save makes the next text.

use std::sync::Arc;

use super::error::{LoadError, TextError};
use super::guard::Limits;
use super::migration::Migration;
use super::patch::Patcher;
use super::read::{MOST_MISTAKES, Parsed};
use super::syntax::Node;
use crate::scenario::{Change, Problem, Scenario};

#[derive(Clone, Debug)]
pub(super) struct Source {
    pub text: String,
    pub scenario: Scenario,
    pub migration: Migration,
    tree: Arc<Node>,
}

/// A text with some edits in it.
pub(super) struct Patched {
    pub source: Source,
    /// The aliases, such as `*job`, that the edits have cut from their anchors.
    pub cut_aliases: Vec<String>,
}

impl Source {
    /// Fails with every mistake that can be found. `file` is what the message calls the text.
    pub fn read(text: String, file: &str) -> Result<Self, LoadError> {
        let parsed =
            Parsed::new(&text, Limits::Enforced).map_err(|why| why.in_file(file, &text))?;
        let source = Self {
            text,
            scenario: parsed.scenario,
            migration: parsed.migration,
            tree: Arc::new(parsed.tree),
        };
        if parsed.mistakes.is_empty() {
            return Ok(source);
        }
        let mistakes = [parsed.mistakes, source.wrong_names()].concat();
        Err(LoadError::listing(
            mistakes,
            MOST_MISTAKES,
            file,
            &source.text,
        ))
    }

    /// Finds the names that are given twice or refer to nothing. A name that couldn't be read
    /// has had its own message.
    pub fn wrong_names(&self) -> Vec<TextError> {
        let scenario = &self.scenario;
        let lacks_a_table = scenario.tables.is_empty()
            || scenario
                .tables
                .iter()
                .any(|table| table.name.key().is_empty());
        let follows_from_another = |problem: &Problem| {
            let is_blank = scenario
                .value(problem.place)
                .is_some_and(|name| name.shown().is_empty());
            is_blank || (lacks_a_table && problem.place.key == Change::TABLE)
        };
        let mut problems = scenario.problems(MOST_MISTAKES + 1);
        problems.retain(|problem| !follows_from_another(problem));
        problems
            .iter()
            .map(|problem| self.locate(problem))
            .collect()
    }

    pub fn locate(&self, problem: &Problem) -> TextError {
        let offset = self.tree.locate(&problem.place.steps(), &self.text);
        TextError::new(offset, problem.to_string())
    }

    /// Changes the text to read as `new`, and leaves every other byte alone. It gives `None` if the
    /// result doesn't read back as exactly that.
    pub fn patched(&self, new: &Scenario) -> Option<Patched> {
        if let Some(upgraded) = self.migration.upgraded(&self.text) {
            return Self::read(upgraded, "").ok()?.patched_as_it_is(new);
        }
        self.patched_as_it_is(new)
    }

    fn patched_as_it_is(&self, new: &Scenario) -> Option<Patched> {
        if self.scenario == *new {
            let source = self.clone();
            return Some(Patched {
                source,
                cut_aliases: vec![],
            });
        }
        let (text, cut_aliases) = Patcher::run(&self.text, &self.tree, &self.scenario, new)?;
        let mut source = Self::read(text, "")
            .ok()
            .filter(|read| read.scenario == *new)?;
        // This copy shares its lists with the editor's, which makes the two quick to compare.
        source.scenario = new.clone();
        Some(Patched {
            source,
            cut_aliases,
        })
    }

    /// Counts the marks of comments and of aliases, which is enough to tell which text has kept more.
    pub fn personal_marks(&self) -> usize {
        self.text
            .bytes()
            .filter(|byte| matches!(byte, b'#' | b'*'))
            .count()
    }
}

/// Changes a text to read as `new`.
pub fn patch(text: &str, new: &Scenario) -> Option<String> {
    let patched = Source::read(text.to_owned(), "")
        .ok()?
        .patched_as_it_is(new)?;
    Some(patched.source.text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::read::parse;

    #[test]
    fn a_cleared_key_goes_with_its_line_unless_that_would_lose_a_comment() {
        let table =
            |records: &str| format!("tables:\n- name: T\n  record_length:   1 # kept\n{records}");
        let cleared = |text: &str| patch(text, &parse(&table("")).unwrap()).unwrap();
        assert_eq!(cleared(&table("  records: 5\n")), table(""));
        assert_eq!(
            cleared(&table("  records:   5 # why\n")),
            table("  records:   null # why\n")
        );
    }
}
