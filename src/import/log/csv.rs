//! A log as delimited text.

use std::io::{BufRead, BufReader, Cursor, Read};

use csv::StringRecord;
use csv_core::ReadRecordResult;

use super::layout::Layout;
use super::options::{LogOptions, OPS};
use super::raw::{Batch, LONGEST_LINE, LogFormat, unreadable_at};
use super::source::Text;
use crate::import::error::InputError;
use crate::import::sheet::Columns;

pub struct CsvLog {
    input: BufReader<Text>,
    parser: csv_core::Reader,
    delimiter: u8,
    op_column: usize,
    /// Every word that `op` may hold.
    ops: Vec<String>,
}

impl CsvLog {
    /// `start` is the beginning of the file, and `rest` all that follows it.
    pub fn open(
        mut start: Vec<u8>,
        rest: Text,
        options: &LogOptions,
    ) -> Result<(Self, Layout), InputError> {
        // A stand-in of one byte for each that isn't ASCII keeps the offsets true.
        let ascii: String = start
            .iter()
            .map(|&byte| if byte.is_ascii() { byte as char } else { ' ' })
            .collect();
        let mut widest = (StringRecord::new(), 1);
        let found = Columns::search(&ascii, |row, line| {
            if row.len() > widest.0.len() {
                widest = (row.clone(), line);
            }
            Layout::of(row, line, options)
        })?;
        let (layout, delimiter, after) =
            found.ok_or_else(|| Layout::not_found(&widest.0, widest.1, options))?;
        let body = Cursor::new(start.split_off(after.byte() as usize)).chain(rest);
        let mut parser = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
        parser.set_line(after.line());
        let mut ops: Vec<String> = OPS.iter().map(|(word, _)| (*word).to_owned()).collect();
        ops.extend(options.ops.iter().map(|(word, _)| word.clone()));
        Ok((
            Self {
                input: BufReader::with_capacity(LONGEST_LINE, Box::new(body)),
                parser,
                delimiter,
                op_column: layout.op,
                ops,
            },
            layout,
        ))
    }

    /// Whether quoted text has a line that reads like a row of the log.
    #[cold]
    fn holds_a_row(&self, text: &[u8]) -> bool {
        text.split(|&byte| byte == b'\n').skip(1).any(|line| {
            let cells: Vec<&[u8]> = line.split(|&byte| byte == self.delimiter).collect();
            let op = cells
                .get(self.op_column)
                .map_or(&[][..], |cell| cell.trim_ascii());
            cells.len() > 1
                && self
                    .ops
                    .iter()
                    .any(|word| op.eq_ignore_ascii_case(word.as_bytes()))
        })
    }
}

impl LogFormat for CsvLog {
    #[inline(always)]
    fn read_row(&mut self, batch: &mut Batch) -> Result<bool, InputError> {
        let (text, ends) = batch.room();
        let first_line = self.parser.line();
        let mut bytes = 0;
        let mut cells = 0;
        loop {
            let input = self
                .input
                .fill_buf()
                .map_err(|error| unreadable_at(first_line, &error))?;
            let (result, read, written, ended) =
                self.parser
                    .read_record(input, &mut text[bytes..], &mut ends[cells..]);
            let has_left_the_line = input[..read].ends_with(b"\n");
            self.input.consume(read);
            bytes += written;
            cells += ended;
            match result {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::End => return Ok(false),
                ReadRecordResult::Record => {
                    let may_span_lines = self.parser.line() > first_line + 1 || read == 0;
                    if may_span_lines && self.holds_a_row(&text[..bytes]) {
                        let breaks =
                            text[..bytes].iter().filter(|&&byte| byte == b'\n').count() as u64;
                        let line = self.parser.line() - u64::from(has_left_the_line) - breaks;
                        return Err(InputError::at(
                            line,
                            "a double quote opens here, and takes in the next row: remove it",
                        ));
                    }
                    batch.push(
                        bytes,
                        cells,
                        self.parser.line() - u64::from(has_left_the_line),
                    );
                    return Ok(true);
                }
                ReadRecordResult::OutputFull | ReadRecordResult::OutputEndsFull => {
                    return Err(InputError::at(
                        first_line,
                        "this line is over the limit of 64 KiB, or a quote never closes",
                    ));
                }
            }
        }
    }
}
