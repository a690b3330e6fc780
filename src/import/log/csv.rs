//! A log as delimited text.

use std::io::{BufRead, BufReader, Cursor, Read};
use std::sync::Arc;

use csv::StringRecord;
use csv_core::ReadRecordResult;

use super::cells::Clock;
use super::layout::{LogHeader, missing_columns};
use super::options::{Op, Reading};
use super::raw::{Batch, LONGEST_LINE, LogFormat, RawRow, unreadable_at};
use super::source::Text;
use crate::import::error::InputError;
use crate::import::sheet::Columns;

/// Its thread writes to it at every row, so it shares no cache line with what the replay reads.
#[repr(align(128))]
pub struct CsvLog {
    input: BufReader<Text>,
    parser: csv_core::Reader,
    delimiter: u8,
    header: Arc<LogHeader>,
    /// The header's, which the replay's thread also reads.
    width: usize,
    reading: Reading,
    /// Of the rows so far.
    rows: u64,
    short_rows: u64,
    /// Whether the first row ends in a time that can be read.
    ends_in_a_time: bool,
    /// The line of the row just read, if it is cut short should it be the last.
    cut_line: Option<u64>,
}

impl CsvLog {
    /// `start` is the beginning of the file, and `rest` all that follows it.
    pub fn open(mut start: Vec<u8>, rest: Text, reading: &Reading) -> Result<Self, InputError> {
        // A stand-in of one byte for each that isn't UTF-8 keeps the offsets true.
        let mut text = String::new();
        for chunk in start.utf8_chunks() {
            text += chunk.valid();
            text += &"?".repeat(chunk.invalid().len());
        }
        let mut widest = (StringRecord::new(), 1);
        let found = Columns::search(&text, |row, line| {
            if row.len() > widest.0.len() {
                widest = (row.clone(), line);
            }
            LogHeader::of(row, line, reading)
        })?;
        let (header, delimiter, after) =
            found.ok_or_else(|| missing_columns(&widest.0, widest.1, reading))?;
        header.require_flagged_columns(reading)?;
        let body = Cursor::new(start.split_off(after.byte() as usize)).chain(rest);
        let mut parser = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
        parser.set_line(after.line());
        Ok(Self {
            input: BufReader::with_capacity(LONGEST_LINE, Box::new(body)),
            parser,
            delimiter,
            width: header.header.width(),
            header: Arc::new(header),
            reading: reading.clone(),
            rows: 0,
            short_rows: 0,
            ends_in_a_time: false,
            cut_line: None,
        })
    }

    /// Whether a row would have been cut short, were it the last. Some tools leave out blank cells
    /// at the end of a line, so a short one that has its line break is whole among others like it.
    #[cold]
    fn looks_cut(&mut self, row: RawRow, has_line_break: bool) -> bool {
        let LogHeader {
            header,
            op,
            time,
            start,
            end,
            ..
        } = &*self.header;
        let last = header.width() - 1;
        let has_time = [*time, *start, *end].contains(&last)
            && Clock::default().read(row.cell(last)).is_some();
        if self.rows == 1 {
            self.ends_in_a_time = has_time;
        }
        if row.width() >= header.width() {
            return !has_line_break
                && self.ends_in_a_time
                && !has_time
                && !row.cell(last).is_empty();
        }
        if has_line_break && self.short_rows > 1 {
            return false;
        }
        let is_bare_end = row.width() - 1 == *op && self.is_end(row.cell(*op));
        let is_blank = || row.width() == 1 && header.has_no_data(&row.to_record());
        self.short_rows += 1;
        let is_odd = !has_line_break || (self.short_rows == 1 && self.rows > 1);
        is_odd && !is_bare_end && !is_blank()
    }

    fn is_end(&self, op: &[u8]) -> bool {
        // A lone C may be all that is left of a longer word.
        matches!(self.reading.op(op), Some(Op::End(_)))
    }

    /// Whether quoted text has a line that reads like a row of the log.
    #[cold]
    fn holds_a_row(&self, text: &[u8]) -> bool {
        text.split(|&byte| byte == b'\n').skip(1).any(|line| {
            let cells: Vec<&[u8]> = line.split(|&byte| byte == self.delimiter).collect();
            let is_a_row = match cells.get(self.header.op) {
                Some(op) => self.reading.op(op).is_some(),
                None => cells.len() >= self.width,
            };
            cells.len() > 1 && is_a_row
        })
    }
}

impl LogFormat for CsvLog {
    fn header(&self) -> &Arc<LogHeader> {
        &self.header
    }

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
                ReadRecordResult::End => {
                    return match self.cut_line {
                        Some(line) => Err(InputError::at(
                            line,
                            "the last line is cut short: copy the file again, or complete the line",
                        )),
                        None => Ok(false),
                    };
                }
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
                    let line = self.parser.line() - u64::from(has_left_the_line);
                    self.rows += 1;
                    self.cut_line = None;
                    if cells < self.width || read == 0 || self.rows == 1 {
                        let row = RawRow::new(&text[..bytes], &ends[..cells], line);
                        self.cut_line = self.looks_cut(row, read > 0).then_some(line);
                    }
                    batch.push(bytes, cells, line);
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
