//! A sheet saved as text, with a delimiter between its cells.

use std::cmp::Ordering;
use std::io::{Read, Take};

use csv::{ReaderBuilder, StringRecord};

use super::header::Header;
use super::records::{Record, Records};
use super::scale::is_scale;
use crate::import::error::InputError;
use crate::import::lines::Input;
use crate::import::lines::{LONGEST_LINE, Lines, too_long};

pub const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];

pub fn csv_reader(delimiter: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true);
    builder
}

pub struct Delimited {
    reader: csv::Reader<Take<Input>>,
    header_line: u64,
}

impl Delimited {
    pub fn new(lines: Lines, delimiter: u8, header_line: u64) -> Self {
        let reader = csv_reader(delimiter).from_reader(lines.into_reader().take(0));
        Self {
            reader,
            header_line,
        }
    }
}

impl Records for Delimited {
    fn read(&mut self, cells: &mut StringRecord) -> Result<Option<Record>, InputError> {
        let before = self.reader.position().line();
        self.reader.get_mut().set_limit(LONGEST_LINE);
        let read = self.reader.read_record(cells);
        if self.reader.get_ref().limit() == 0 {
            return Err(too_long(before));
        }
        match read.map_err(csv::Error::into_kind) {
            Ok(true) => {}
            Ok(false) => return Ok(None),
            Err(csv::ErrorKind::Io(error)) => {
                return Err(InputError::unreadable_at(before, &error));
            }
            Err(_) => return Err(too_long(before)),
        }
        // Blank lines may come before the record, and line breaks may be inside it.
        let mut line = self.reader.position().line() - 1;
        if line > before {
            line = before.max(line - cells.as_slice().matches('\n').count() as u64);
        }
        Ok(Some(match line.cmp(&self.header_line) {
            Ordering::Less => Record::Title(line),
            Ordering::Equal => Record::Headings(line),
            Ordering::Greater => Record::Row(line),
        }))
    }
}

/// Refuses a row whose quotes or delimiters may have moved its cells. A plain row has only printable ASCII.
pub fn require_whole(
    header: &Header,
    cells: &StringRecord,
    delimiter: u8,
    is_plain: bool,
) -> Result<(), String> {
    if !is_plain
        && cells
            .iter()
            .any(|cell| holds_a_row(cell, header, delimiter))
    {
        return Err(
            "a double quote opens here, and never closes or takes in the next row: remove it"
                .into(),
        );
    }
    if cells.len() == 1 && is_split_otherwise(&cells[0], header) {
        return Err("this row isn't split into cells as the header is: correct it".into());
    }
    if delimiter == b','
        && let Some(number) = split_number(header, cells)
    {
        return Err(format!(
            "this row has more cells than it seems to need: if `{number}` is one number, quote \
             it or drop its comma"
        ));
    }
    if (header.width()..cells.len()).any(|at| !cells[at].trim().is_empty()) {
        return Err(
            "this row has more cells than the header: quote a number or name that holds the \
             delimiter"
                .into(),
        );
    }
    Ok(())
}

fn is_digits(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a cell of several lines runs to the end of the file, or has a line that reads like a row.
fn holds_a_row(cell: &str, header: &Header, delimiter: u8) -> bool {
    let is_a_row = |line: &str| {
        let pieces = Vec::from_iter(line.split(char::from(delimiter)));
        let has_a_number = pieces.iter().any(|piece| is_digits(piece.trim()));
        let is_prose = pieces.iter().any(|piece| piece.starts_with(' '));
        let is_wide = pieces.len() >= header.columns().count().clamp(2, 4);
        is_wide && (has_a_number || (pieces.len() == header.width() && !is_prose))
    };
    cell.ends_with("\n\n") || (cell.contains('\n') && cell.lines().any(is_a_row))
}

/// Whether a line with one cell would be a whole row under another delimiter. Prose has a space
/// after its commas.
fn is_split_otherwise(line: &str, header: &Header) -> bool {
    let count = |delimiter| line.split(char::from(delimiter)).count();
    let is_prose = line.contains(", ") || line.contains("; ");
    header.width() > 1 && !is_prose && DELIMITERS.map(count).contains(&header.width())
}

/// Finds two cells that may be one number, such as 1,200, where something else says that the row
/// has slipped.
fn split_number(header: &Header, cells: &StringRecord) -> Option<String> {
    let has_slipped = || {
        let mut for_words = header.for_words.iter().filter_map(|&at| cells.get(at));
        cells.len() > header.width() || for_words.any(is_digits)
    };
    header.figures.iter().find_map(|&at| {
        let second = cells.get(at + 1)?.trim_ascii_end();
        let (digits, unit) = second.split_at_checked(3)?;
        let first = cells.get(at)?.trim_ascii();
        let could_be =
            is_digits(first) && first.len() <= 3 && !first.starts_with('0') && is_digits(digits);
        let is_one_number = match unit {
            "" => could_be && (digits.starts_with('0') || has_slipped()),
            _ => {
                could_be && unit.len() <= 4 && is_scale(unit) && unit.contains(char::is_alphabetic)
            }
        };
        is_one_number.then(|| format!("{first},{second}"))
    })
}
