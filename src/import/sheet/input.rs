//! A file to import, as text or as a workbook, and the rows under its header.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::header::Columns;
use super::reader::SheetReader;
use super::row::Row;
use super::{delimited, printout, xlsx};
use crate::import::error::InputError;
use crate::import::ledger::{Fate, Ledger};

const LARGEST_INPUT: usize = 32 << 20;

pub enum Input {
    Workbook(Vec<u8>),
    Text {
        text: String,
        is_named_as_sheet: bool,
    },
}

impl Input {
    pub fn open(path: &Path) -> Result<Self, InputError> {
        let mut bytes = Vec::new();
        let read = File::open(path)
            .and_then(|file| file.take(LARGEST_INPUT as u64 + 1).read_to_end(&mut bytes));
        if read.map_err(InputError::unreadable)? > LARGEST_INPUT {
            return Err(InputError::new("the file is over the limit of 32 MiB"));
        }
        if bytes.starts_with(b"PK\x03\x04") {
            return Ok(Self::Workbook(bytes));
        }
        if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(InputError::new(
                "this is an .xls workbook, or one with a password: save it as .xlsx or CSV, \
                 with none",
            ));
        }
        let is_named = |ending: &&str| {
            path.extension()
                .is_some_and(|own| own.eq_ignore_ascii_case(ending))
        };
        let text = encoding_rs::UTF_8
            .decode(&bytes)
            .0
            .replace("\r\n", "\n")
            .replace(['\r', '\u{85}', '\u{2028}'], "\n");
        Ok(Self::Text {
            text,
            is_named_as_sheet: ["csv", "tsv"].iter().any(is_named),
        })
    }

    /// Whether it has a header with these columns, even one that would be refused.
    pub fn has_header(&self, columns: &Columns) -> bool {
        let stop = |_: Row| Err(InputError::new("one row is enough"));
        self.for_each_row(columns, &mut Ledger::default(), stop) != Err(columns.not_found())
    }

    /// The first rows of a workbook's sheet, each with its number. Empty if there is no such sheet.
    pub fn sheet(&self, name: &str) -> Result<Vec<(u64, Vec<String>)>, InputError> {
        match self {
            Self::Workbook(bytes) => xlsx::first_rows(bytes, name),
            Self::Text { .. } => Ok(vec![]),
        }
    }

    /// Hands over each row under the header, and enters what became of it.
    pub fn for_each_row(
        &self,
        columns: &Columns,
        ledger: &mut Ledger,
        mut read: impl FnMut(Row) -> Result<Fate, InputError>,
    ) -> Result<(), InputError> {
        let mut sheet_reader = SheetReader {
            columns,
            ledger,
            read: &mut read,
        };
        match self {
            Self::Workbook(bytes) => xlsx::read(bytes, &mut sheet_reader),
            Self::Text { text, .. } if printout::is_printout(text) => {
                printout::read(text, &mut sheet_reader)
            }
            Self::Text { text, .. } => delimited::read(text, &mut sheet_reader),
        }
    }
}
