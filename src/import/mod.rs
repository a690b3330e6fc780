//! Catalog listings, sheets, DDL and traces, as edits to a scenario. A failed import makes no edit
//! at all.

mod changes;
mod ddl;
mod header;
mod listing;
mod sheet;
mod summary;
mod tables;
mod trace;
mod units;
mod xlsx;

use std::fmt::Display;
use std::path::Path;

pub(crate) use header::csv_reader;
pub use listing::CATALOG_QUERY;
use sheet::Input;
pub use summary::Imported;
pub use trace::read_trace;
pub use units::{Merge, units_from_trace};

use crate::scenario::Scenario;
use crate::text::printable;

pub fn tables(path: &Path, scenario: &Scenario) -> Result<Imported, ImportError> {
    Input::open(path)
        .and_then(|input| tables::import(&input, scenario))
        .map_err(|flaw| flaw.in_file(path))
}

pub fn changes(path: &Path, scenario: &Scenario) -> Result<Imported, ImportError> {
    Input::open(path)
        .and_then(|input| changes::import(&input, scenario))
        .map_err(|flaw| flaw.in_file(path))
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ImportError(String);

/// What is wrong with an input, and on which line.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Flaw {
    line: Option<u64>,
    message: String,
}

impl Flaw {
    fn new(message: impl Display) -> Self {
        Self {
            line: None,
            message: message.to_string(),
        }
    }

    fn at(line: u64, message: impl Display) -> Self {
        Self {
            line: Some(line),
            ..Self::new(message)
        }
    }

    fn unreadable(error: impl Display) -> Self {
        Self::new(format!("can't be read: {error}"))
    }

    fn in_file(self, path: &Path) -> ImportError {
        let line = self
            .line
            .map(|line| format!(", line {line}"))
            .unwrap_or_default();
        ImportError(printable(&format!("{}{line}: {}", path.display(), self.message)).into_owned())
    }
}

/// Refuses text that was decoded from some other encoding, and so would be stored garbled.
fn require_legible(text: &str, line: u64) -> Result<(), Flaw> {
    if text.contains('\u{fffd}') {
        Err(Flaw::at(
            line,
            format!("`{text}` isn't UTF-8 or UTF-16 text: save the file as UTF-8"),
        ))
    } else {
        Ok(())
    }
}
