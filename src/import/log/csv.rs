//! A log as delimited text.

use std::io::{BufRead, BufReader, Cursor, Read};

use csv_core::ReadRecordResult;

use super::raw::{Batch, LONGEST_LINE, Layout, OP, PLAN, TABLE, UR};
use super::source::Text;
use crate::import::error::InputError;
use crate::import::sheet::Columns;

pub struct CsvLog {
    pub layout: Layout,
    input: BufReader<Text>,
    parser: csv_core::Reader,
}

impl CsvLog {
    pub fn open(mut input: Text) -> Result<Self, InputError> {
        let mut start = Vec::new();
        input
            .by_ref()
            .take(LONGEST_LINE as u64)
            .read_to_end(&mut start)
            .map_err(InputError::unreadable)?;
        // A stand-in of one byte for each that isn't ASCII keeps the offsets true.
        let ascii: String = start
            .iter()
            .map(|&byte| if byte.is_ascii() { byte as char } else { ' ' })
            .collect();
        let columns = Columns {
            all: vec![UR, OP, TABLE, PLAN],
            needed: vec![vec![UR], vec![OP], vec![TABLE]],
            expected: "a CSV with the columns ur, op, table and, if known, plan",
        };
        let (delimiter, header, after) = columns.find_in(&ascii)?;
        let body = Cursor::new(start.split_off(after.byte() as usize)).chain(input);
        let mut parser = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
        parser.set_line(after.line());
        Ok(Self {
            layout: Layout::of(header),
            input: BufReader::with_capacity(LONGEST_LINE, Box::new(body)),
            parser,
        })
    }

    /// Replaces the batch's rows with the next ones, and says whether there were any.
    pub fn fill(&mut self, batch: &mut Batch) -> Result<bool, InputError> {
        batch.clear();
        while !batch.is_full() && self.read_row(batch)? {}
        Ok(!batch.is_empty())
    }

    fn read_row(&mut self, batch: &mut Batch) -> Result<bool, InputError> {
        let (text, ends) = batch.room();
        let first_line = self.parser.line();
        let mut bytes = 0;
        let mut cells = 0;
        loop {
            let input = self.input.fill_buf().map_err(InputError::unreadable)?;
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
