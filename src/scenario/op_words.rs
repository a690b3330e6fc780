//! What a site's own values of a log's `op` column mean.

use super::name::Name;
use super::value::words;

/// What a site's own value of `op` may be taken as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpMeaning {
    Insert,
    Update,
    Delete,
    Commit,
    Rollback,
    Skip,
}

words!(
    OpMeaning,
    "insert, update, delete, commit, rollback or skip",
    Insert = "insert",
    Update = "update",
    Delete = "delete",
    Commit = "commit",
    Rollback = "rollback",
    Skip = "skip"
);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OpWords(pub Vec<(Name, OpMeaning)>);

impl OpWords {
    pub fn set(&mut self, word: Name, meaning: OpMeaning) {
        match self.0.iter_mut().find(|(known, _)| known.is(&word)) {
            Some((_, old)) => *old = meaning,
            None => self.0.push((word, meaning)),
        }
    }
}
