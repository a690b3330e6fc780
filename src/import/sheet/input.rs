//! A file to import, as text or as a workbook, and the rows under its header.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use csv::StringRecord;

use super::header::{Columns, Header, csv_reader};
use super::row::Row;
use super::xlsx;
use crate::import::error::InputError;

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
        mut take: impl FnMut(Row) -> Result<(), InputError>,
    ) -> Result<Vec<String>, InputError> {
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
        let found = Columns::search(text, |row, line| columns.recognise(row, line))?;
        let (header, delimiter, start) = found.ok_or_else(|| columns.not_found())?;
        let body = &text.as_bytes()[start.byte() as usize..];
        let mut reader = csv_reader(delimiter).from_reader(body);
        let mut cells = StringRecord::new();
        while reader
            .read_record(&mut cells)
            .map_err(InputError::unreadable)?
        {
            let before = cells.position().cloned().unwrap_or_else(csv::Position::new);
            let source = &body[before.byte() as usize..reader.position().byte() as usize];
            let line = start.line() + before.line() - 1
                + source.iter().take_while(|&&b| b == b'\n').count() as u64;
            if cells.iter().any(|cell| cell.contains('\n'))
                && source.iter().filter(|&&b| b == b'"').count() % 2 == 1
            {
                return Err(InputError::at(
                    line,
                    "a double quote opens here and never closes",
                ));
            }
            if cells
                .iter()
                .skip(header.width())
                .any(|cell| !cell.trim().is_empty())
            {
                let message = "this row has more cells than the header: quote a number or name that holds \
                     the delimiter";
                return Err(InputError::at(line, message));
            }
            take(&header, &cells, line)?;
        }
        Ok(vec![])
    }
}
