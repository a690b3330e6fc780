//! Rows as a format's reader yields them: cells of bytes, with no meaning yet.

use std::fmt::Display;
use std::sync::Arc;
use std::{io, mem};

use csv::StringRecord;

use super::layout::LogHeader;
use crate::import::error::InputError;

pub const LONGEST_LINE: usize = 64 << 10;
/// Small enough for a batch to stay in the processor's cache.
const BATCH_BYTES: usize = 64 << 10;
const BATCH_CELLS: usize = 16 << 10;

/// A file's reader.
pub trait LogFormat: Send {
    /// As far as the file has been read. JSON may bring new keys at any line.
    fn header(&self) -> &Arc<LogHeader>;

    /// Adds the next row to the batch, and says whether there was one.
    fn read_row(&mut self, batch: &mut Batch) -> Result<bool, InputError>;

    /// Replaces the batch's rows with the next ones, and says whether there were any.
    fn fill(&mut self, batch: &mut Batch) -> Result<bool, InputError> {
        batch.rows.clear();
        batch.used = Extent::default();
        while !batch.is_full() && self.read_row(batch)? {}
        batch.header = Arc::clone(self.header());
        Ok(!batch.rows.is_empty())
    }
}

/// A gzip that stops early fails only when its end is reached.
pub fn unreadable_at(line: u64, error: &io::Error) -> InputError {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => {
            InputError::at(line, "the file can't be read beyond here: it was cut short")
        }
        _ => InputError::at(line, format!("the file can't be read beyond here: {error}")),
    }
}

/// Some rows, with all their cells in one buffer.
pub struct Batch {
    pub header: Arc<LogHeader>,
    text: Vec<u8>,
    /// Where each cell ends, counted from the start of its row.
    ends: Vec<usize>,
    rows: Vec<Extent>,
    /// Where the last row stops.
    used: Extent,
}

/// Where a row stops in the batch's buffers, and its last line in the file.
#[derive(Clone, Copy, Default)]
struct Extent {
    text: usize,
    ends: usize,
    line: u64,
}

impl Batch {
    pub fn new(header: Arc<LogHeader>) -> Self {
        Self {
            header,
            text: vec![0; BATCH_BYTES + LONGEST_LINE],
            ends: vec![0; BATCH_CELLS + LONGEST_LINE],
            rows: vec![],
            used: Extent::default(),
        }
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub fn is_full(&self) -> bool {
        self.used.text >= BATCH_BYTES || self.used.ends >= BATCH_CELLS
    }

    /// Room for the next row's text, and for the ends of its cells.
    #[inline]
    pub fn room(&mut self) -> (&mut [u8], &mut [usize]) {
        (
            &mut self.text[self.used.text..][..LONGEST_LINE],
            &mut self.ends[self.used.ends..][..LONGEST_LINE],
        )
    }

    /// Keeps the row that has been written into `room`.
    #[inline]
    pub fn push(&mut self, bytes: usize, cells: usize, line: u64) {
        let row = Extent {
            text: self.used.text + bytes,
            ends: self.used.ends + cells,
            line,
        };
        self.rows.push(row);
        self.used = row;
    }

    #[inline]
    pub fn row(&self, at: usize) -> Option<RawRow<'_>> {
        let end = self.rows.get(at)?;
        let start = at
            .checked_sub(1)
            .map_or(Extent::default(), |before| self.rows[before]);
        Some(self.between(start, *end))
    }

    pub fn rows(&self) -> impl Iterator<Item = RawRow<'_>> {
        let mut start = Extent::default();
        let rows = self.rows.iter();
        rows.map(move |&end| self.between(mem::replace(&mut start, end), end))
    }

    #[inline]
    fn between(&self, start: Extent, end: Extent) -> RawRow<'_> {
        RawRow {
            text: &self.text[start.text..end.text],
            ends: &self.ends[start.ends..end.ends],
            last_line: end.line,
        }
    }
}

#[derive(Clone, Copy)]
pub struct RawRow<'a> {
    text: &'a [u8],
    ends: &'a [usize],
    last_line: u64,
}

impl<'a> RawRow<'a> {
    /// Of some cells end to end, and where each ends.
    pub fn new(text: &'a [u8], ends: &'a [usize], last_line: u64) -> Self {
        Self {
            text,
            ends,
            last_line,
        }
    }

    /// Without its padding. Empty if there is no such cell.
    #[inline]
    pub fn cell(self, at: usize) -> &'a [u8] {
        self.spelling(at).trim_ascii()
    }

    /// A cell with its padding, which is quicker where it is only looked up.
    #[inline]
    pub fn spelling(self, at: usize) -> &'a [u8] {
        let Some(&end) = self.ends.get(at) else {
            return &[];
        };
        let start = if at == 0 { 0 } else { self.ends[at - 1] };
        &self.text[start..end]
    }

    pub fn width(self) -> usize {
        self.ends.len()
    }

    pub fn to_record(self) -> StringRecord {
        (0..self.width())
            .map(|at| String::from_utf8_lossy(self.cell(at)))
            .collect()
    }

    /// The line on which it starts.
    pub fn line(self) -> u64 {
        let breaks = self.text.iter().filter(|&&byte| byte == b'\n').count();
        self.last_line.saturating_sub(breaks as u64)
    }

    pub fn error(self, message: impl Display) -> InputError {
        InputError::at(self.line(), message)
    }
}
