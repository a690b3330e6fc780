//! The rows of a CSV, TSV or xlsx file, by column.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use csv::StringRecord;

use super::header::{Columns, Header, csv_reader};
use super::{Flaw, require_legible, xlsx};
use crate::scenario::Record;
use crate::text::unguard_cell;

const LARGEST_INPUT: usize = 32 << 20;

pub enum Input {
    Workbook(Vec<u8>),
    Text {
        text: String,
        is_named_as_sheet: bool,
    },
}

impl Input {
    pub fn open(path: &Path) -> Result<Self, Flaw> {
        let mut bytes = Vec::new();
        let read = File::open(path)
            .and_then(|file| file.take(LARGEST_INPUT as u64 + 1).read_to_end(&mut bytes));
        if read.map_err(Flaw::unreadable)? > LARGEST_INPUT {
            return Err(Flaw::new("the file is over the limit of 32 MiB"));
        }
        if bytes.starts_with(b"PK\x03\x04") {
            return Ok(Self::Workbook(bytes));
        }
        let is_named = |ending: &&str| {
            path.extension()
                .is_some_and(|own| own.eq_ignore_ascii_case(ending))
        };
        let text = encoding_rs::UTF_8
            .decode(&bytes)
            .0
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        Ok(Self::Text {
            text,
            is_named_as_sheet: ["csv", "tsv"].iter().any(is_named),
        })
    }

    /// Hands over each row under the header. Returns what else the user should know.
    pub fn for_each_row(
        &self,
        columns: &Columns,
        mut take: impl FnMut(Row) -> Result<(), Flaw>,
    ) -> Result<Vec<String>, Flaw> {
        let mut take = |header: &Header, cells: &StringRecord, line| {
            if header.is_furniture(cells) {
                Ok(())
            } else {
                take(Row {
                    header,
                    cells,
                    line,
                })
            }
        };
        let text = match self {
            Self::Workbook(bytes) => return xlsx::for_each_row(bytes, columns, take),
            Self::Text { text, .. } => text,
        };
        let (delimiter, header, start) = columns.find_in(text)?;
        let body = &text.as_bytes()[start.byte() as usize..];
        let mut reader = csv_reader(delimiter).from_reader(body);
        let mut cells = StringRecord::new();
        while reader.read_record(&mut cells).map_err(Flaw::unreadable)? {
            let before = cells.position().cloned().unwrap_or_else(csv::Position::new);
            let source = &body[before.byte() as usize..reader.position().byte() as usize];
            let line = start.line() + before.line() - 1
                + source.iter().take_while(|&&b| b == b'\n').count() as u64;
            if cells.iter().any(|cell| cell.contains('\n'))
                && source.iter().filter(|&&b| b == b'"').count() % 2 == 1
            {
                return Err(Flaw::at(line, "a double quote opens here and never closes"));
            }
            if cells
                .iter()
                .skip(header.width())
                .any(|cell| !cell.trim().is_empty())
            {
                let message = "this row has more cells than the header: quote a number or name that holds the delimiter";
                return Err(Flaw::at(line, message));
            }
            take(&header, &cells, line)?;
        }
        Ok(vec![])
    }
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub header: &'a Header,
    cells: &'a StringRecord,
    pub line: u64,
}

impl<'a> Row<'a> {
    /// A cell without its padding, or `None` if it is blank or there is no such column.
    pub fn get(self, key: &str) -> Option<&'a str> {
        let cell = self.cells.get(self.header.position(key)?)?.trim();
        // A space between the delimiter and the quotes keeps a CSV reader from seeing them.
        let is_padded = self.cells[self.header.position(key)?].starts_with([' ', '\t']);
        let inside = cell
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
            .filter(|_| is_padded);
        Some(inside.unwrap_or(cell).trim()).filter(|cell| !cell.is_empty())
    }

    pub fn name(self, key: &str) -> Result<Option<&'a str>, Flaw> {
        self.get(key)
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

    pub fn flaw(self, message: impl std::fmt::Display) -> Flaw {
        Flaw::at(self.line, message)
    }
}

/// Sets a key from a cell.
pub fn set(record: &mut dyn Record, key: &str, text: &str, line: u64) -> Result<(), Flaw> {
    let field = record.field_named(key).ok_or_else(|| Flaw::at(line, key))?;
    record
        .set(field.key, text)
        .map_err(|why| Flaw::at(line, format!("{key}: {why}")))
}

/// Whether a name is what a spreadsheet calls its row of sums.
pub fn is_total(name: &str) -> bool {
    let word = name.trim_end_matches([':', '.', '/']);
    ["total", "totals", "grand total", "subtotal", "sum"]
        .iter()
        .any(|total| total.eq_ignore_ascii_case(word))
}
