//! The files of a log, and the order in which their rows are taken.

use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::cells::Clock;
use super::file::{LogFile, OpenedLog};
use super::lanes::FileNumber;
use super::layout::{Layout, LogHeader};
use super::options::{Op, Reading};
use super::raw::{Batch, RawRow};
use super::repeats::Start;
use super::source::{Meter, can_be_read_twice};
use crate::import::error::InputError;
use crate::import::files::STANDARD_INPUT;
use crate::quantity::LogTime;

pub fn name_of(path: &Path) -> &Path {
    if path == STANDARD_INPUT {
        Path::new("standard input")
    } else {
        path
    }
}

/// A file, and what its first rows tell.
pub struct Piece {
    pub path: PathBuf,
    pub layout: Layout,
    pub header_line: u64,
    has_rows: bool,
    /// The first time and the last that can be read among them.
    times: Option<[Box<[u8]>; 2]>,
    pub looks_like_audit: bool,
    /// Only a pipe stays open until its turn, so that memory doesn't grow with the files.
    opened: Option<OpenedLog>,
}

impl Piece {
    pub fn of(path: &Path, reading: &Reading) -> Result<(Self, Start), InputError> {
        let opened = OpenedLog::open(path, &Meter::default(), reading)?;
        let batch = &opened.first;
        let header = &batch.header;
        let cells = Vec::from_iter(batch.rows().map(|raw| raw.cell(header.time)));
        let cells = || cells.iter().copied();
        let is_time = |cell: &&[u8]| Clock::default().read(cell).is_some();
        let times = cells().find(is_time).zip(cells().rfind(is_time));
        let start = Start::of(batch, reading);
        let piece = Self {
            path: path.to_owned(),
            layout: header.layout,
            header_line: header.line,
            has_rows: batch.row(0).is_some(),
            times: times.map(|(first, last)| [first.into(), last.into()]),
            looks_like_audit: looks_like_audit(batch, reading),
            opened: (!can_be_read_twice(path)).then_some(opened),
        };
        Ok((piece, start))
    }

    pub fn times(&self, clock: &mut Clock) -> Option<(LogTime, LogTime)> {
        let [first, last] = self.times.as_ref()?;
        clock.read(first).zip(clock.read(last))
    }

    pub fn open(&mut self, meter: &Meter, reading: &Reading) -> Result<LogFile, InputError> {
        let opened = match self.opened.take() {
            Some(opened) => opened,
            None => OpenedLog::open(&self.path, meter, reading)?,
        };
        Ok(opened.read_ahead())
    }
}

/// Audit records under other headings have CDC's entry types, and no commits among them.
fn looks_like_audit(batch: &Batch, reading: &Reading) -> bool {
    const MANY_TRANSACTIONS: usize = 100;
    let header = &batch.header;
    let ops: HashSet<&[u8]> = batch.rows().map(|raw| raw.cell(header.op)).collect();
    if ops.iter().any(|op| reading.op(op).is_some_and(Op::is_end)) {
        return false;
    }
    let is_entry_type =
        |op: &&[u8]| Op::of_entry_type(&String::from_utf8_lossy(op).to_lowercase()).is_some();
    let ids: HashSet<&[u8]> = batch.rows().map(|raw| raw.cell(header.ur)).collect();
    let is_enough = !batch.is_full() || ids.len() >= MANY_TRANSACTIONS;
    header.has_audit_headings() || (is_enough && ops.iter().all(is_entry_type))
}

/// Puts the files in the order in which they start, if they all have times, and says whether they do.
pub fn sort_by_time(pieces: &mut [(Piece, Start)]) -> bool {
    let mut clock = Clock::default();
    let mut with_rows = pieces.iter().filter(|(piece, _)| piece.has_rows);
    if !with_rows.all(|(piece, _)| piece.times.is_some()) {
        return false;
    }
    pieces.sort_by_cached_key(|(piece, _)| piece.times(&mut clock));
    true
}

/// A file that is being read, at its next row.
pub struct Cursor {
    pub number: FileNumber,
    file: LogFile,
    row: usize,
    /// That of the next row, if it has one that can be read.
    pub time: Option<LogTime>,
    /// The latest time so far, by which the file takes its turn.
    pub latest: Option<LogTime>,
    /// Whether the next row is the first at that time.
    pub is_after_a_tick: bool,
}

impl Cursor {
    pub fn new(
        number: FileNumber,
        file: LogFile,
        first_time: Option<LogTime>,
        clock: &mut Clock,
    ) -> Self {
        let mut cursor = Self {
            number,
            file,
            row: 0,
            time: None,
            latest: first_time,
            is_after_a_tick: true,
        };
        cursor.read_time(clock);
        cursor.is_after_a_tick = true;
        cursor
    }

    pub fn header(&self) -> &LogHeader {
        &self.file.batch.header
    }

    pub fn batch(&self) -> &Batch {
        &self.file.batch
    }

    pub fn skip_batch(&mut self) {
        self.row = self.file.batch.row_count();
    }

    /// `None` at the end of a batch.
    #[inline(always)]
    pub fn row(&self) -> Option<RawRow<'_>> {
        self.file.batch.row(self.row)
    }

    #[inline(always)]
    pub fn is_at_end_of_batch(&self) -> bool {
        self.row >= self.file.batch.row_count()
    }

    #[inline(always)]
    fn read_time(&mut self, clock: &mut Clock) {
        let column = self.header().time;
        if column == usize::MAX {
            return;
        }
        if let Some(raw) = self.row() {
            self.time = clock.read(raw.cell(column));
            self.is_after_a_tick = self.time > self.latest;
            self.latest = self.latest.max(self.time);
        }
    }

    #[inline(always)]
    pub fn advance(&mut self, clock: &mut Clock) {
        self.row += 1;
        self.read_time(clock);
    }

    /// Says whether there was another.
    pub fn next_batch(&mut self, clock: &mut Clock) -> Result<bool, InputError> {
        let has_more = self.file.next_batch()?;
        if has_more {
            self.row = 0;
            self.read_time(clock);
        }
        Ok(has_more)
    }
}
