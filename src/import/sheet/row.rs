//! One row under a sheet's header.

use super::cells::Cells;

use super::column::Column;
use super::header::Header;
use super::header::Place;
use super::scale::{not_a_maximum, require_unscaled, speaks_of_averages};
use crate::import::error::InputError;
use crate::text::{cut, unguard_cell};

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub header: &'a Header,
    pub cells: Cells<'a>,
    pub line: u64,
}

impl<'a> Row<'a> {
    /// Gives a cell without its padding, which is empty if the row is shorter.
    #[inline]
    pub fn cell(self, at: usize) -> &'a str {
        let cell = self.cells.get(at);
        let is_plain = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_graphic);
        if is_plain(cell.as_bytes().first()) && is_plain(cell.as_bytes().last()) {
            return cell;
        }
        unpadded(cell)
    }

    /// Gives the cell at a place, which is empty if the sheet has no such column.
    #[inline]
    pub fn at(self, place: Place) -> &'a str {
        place.at.map_or("", |at| self.cell(at))
    }

    /// Gives `None` if the cell is blank or there is no such column.
    pub fn get(self, column: Column) -> Option<&'a str> {
        Some(self.cell(self.header.position(column)?)).filter(|cell| !cell.is_empty())
    }

    pub fn name(self, column: Column) -> Option<&'a str> {
        self.get(column).map(unguard_cell)
    }

    /// Gives a line of prose among the data, such as "12 record(s) selected." It is never interpreted.
    pub fn remark(self) -> Option<&'a str> {
        let mut filled = self
            .cells
            .iter()
            .map(str::trim)
            .filter(|cell| !cell.is_empty());
        let only = filled.next().filter(|_| filled.next().is_none());
        only.filter(|only| only.contains(' ') || only.starts_with(['#', '(']))
    }

    pub fn error(self, message: impl std::fmt::Display) -> InputError {
        InputError::at(self.line, message)
    }
}

#[cold]
fn unpadded(cell: &str) -> &str {
    // A space between the delimiter and the quotes keeps a CSV reader from seeing them.
    let inside = cell
        .trim()
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inside
        .filter(|_| cell.starts_with([' ', '\t']))
        .unwrap_or(cell)
        .trim()
}

/// Refuses a title which says that the figures are scaled, or are averages.
pub(super) fn require_plain_figures(prose: &str, header: &Header) -> Result<(), String> {
    require_unscaled(prose)?;
    if header.may_have("inserts") && speaks_of_averages(prose) {
        return Err(not_a_maximum(&format!(
            "`{}` says that each count",
            cut(prose, 60)
        )));
    }
    Ok(())
}

/// Whether a name is what a spreadsheet calls its row of sums.
pub fn is_total(name: &str) -> bool {
    let word = name.trim_end_matches([':', '.', '/']);
    ["total", "totals", "grand total", "subtotal", "sum"]
        .iter()
        .any(|total| total.eq_ignore_ascii_case(word))
}
