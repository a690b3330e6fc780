//! The one rule of imports: each statement, row and column is read, known to be irrelevant, or
//! reported.
//!
//! A reader never walks its input. `Input::for_each_row` and `for_each_statement` do, and they
//! enter the `Fate` that the reader must give for each piece. What could make a size too small is
//! no fate, but an error.

use crate::scenario::Name;
use crate::text::cut;

#[must_use]
pub enum Fate {
    Read,
    /// Known to have no bearing on any figure.
    Irrelevant,
    /// Passed over, in whole or in part. This says what it was.
    Skipped(String),
}

#[derive(Clone, Default)]
pub struct Ledger {
    skipped: Vec<String>,
    pub ignored_columns: Vec<String>,
    /// Tables that the input has, with no length that we can work out.
    pub unmeasured: Vec<Name>,
    pub notes: Vec<String>,
}

impl Ledger {
    pub fn enter(&mut self, line: u64, fate: Fate) {
        match fate {
            Fate::Read | Fate::Irrelevant => {}
            Fate::Skipped(what) => self
                .skipped
                .push(format!("line {line} ({})", cut(&what, 300))),
        }
    }

    pub fn skipped(&self) -> &[String] {
        &self.skipped
    }
}
