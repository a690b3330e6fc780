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
    /// The same, for what stands around the data, such as a title.
    Aside(String),
}

#[derive(Clone, Default)]
pub struct Ledger {
    skipped: Vec<String>,
    /// Those of them that are data, which is why nothing may be left to import.
    pub skipped_data: Vec<String>,
    pub ignored_columns: Vec<String>,
    /// Tables that the input has, with no length that we can work out.
    pub unmeasured: Vec<Name>,
    pub notes: Vec<String>,
}

impl Ledger {
    pub fn enter(&mut self, line: u64, fate: Fate) {
        match fate {
            Fate::Read | Fate::Irrelevant => {}
            Fate::Skipped(ref what) | Fate::Aside(ref what) => {
                let entry = format!("line {line} ({})", cut(what, 300));
                if matches!(fate, Fate::Skipped(_)) {
                    self.skipped_data.push(entry.clone());
                }
                self.skipped.push(entry);
            }
        }
    }

    pub fn skipped(&self) -> &[String] {
        &self.skipped
    }
}
