//! One row under a sheet's header.

use csv::StringRecord;

use super::column::Column;
use super::header::Header;
use crate::import::error::{InputError, require_legible};
use crate::scenario::{Key, Record};
use crate::text::unguard_cell;

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub header: &'a Header,
    pub cells: &'a StringRecord,
    pub line: u64,
}

impl<'a> Row<'a> {
    /// A cell without its padding, or `None` if it is blank or there is no such column.
    pub fn get(self, column: Column) -> Option<&'a str> {
        let cell = self.cells.get(self.header.position(column)?)?.trim();
        // A space between the delimiter and the quotes keeps a CSV reader from seeing them.
        let is_padded = self.cells[self.header.position(column)?].starts_with([' ', '\t']);
        let inside = cell
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
            .filter(|_| is_padded);
        Some(inside.unwrap_or(cell).trim()).filter(|cell| !cell.is_empty())
    }

    pub fn name(self, column: Column) -> Result<Option<&'a str>, InputError> {
        self.get(column)
            .map(|name| require_legible(name, self.line).map(|()| unguard_cell(name)))
            .transpose()
    }

    /// A line of prose under the data, such as "12 record(s) selected."
    pub fn remark(self) -> Option<&'a str> {
        let mut filled = self
            .cells
            .iter()
            .map(str::trim)
            .filter(|cell| !cell.is_empty());
        filled
            .next()
            .filter(|only| filled.next().is_none() && (only.contains(' ') || only.starts_with('#')))
    }

    /// Sets a key from the text of one of this row's cells.
    pub fn set(self, record: &mut dyn Record, key: Key, text: &str) -> Result<(), InputError> {
        record
            .set(key, text)
            .map_err(|why| self.error(format!("{key}: {why}")))
    }

    pub fn error(self, message: impl std::fmt::Display) -> InputError {
        InputError::at(self.line, message)
    }
}

/// Whether a name is what a spreadsheet calls its row of sums.
pub fn is_total(name: &str) -> bool {
    let word = name.trim_end_matches([':', '.', '/']);
    ["total", "totals", "grand total", "subtotal", "sum"]
        .iter()
        .any(|total| total.eq_ignore_ascii_case(word))
}
