//! One file of a log, whose rows a thread reads ahead while the last ones are replayed.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::{iter, mem, thread};

use super::csv::CsvLog;
use super::json_lines::{JsonLog, is_json_lines};
use super::layout::{Layout, LogHeader};
use super::options::Reading;
use super::raw::{Batch, LONGEST_LINE, LogFormat, unreadable_at};
use super::source::{Meter, metered_text};
use crate::import::error::InputError;
use crate::import::sheet::Columns;

/// How many batches go round between the two threads.
const BATCHES: usize = 8;

/// The layout of a file that starts so, if it is a log.
pub fn layout_of(
    path: &Path,
    start: &[u8],
    reading: &Reading,
) -> Result<Option<Layout>, InputError> {
    let opening = start.trim_ascii_start();
    if is_json_lines(opening) || opening.starts_with(b"[{") {
        let opened = OpenedLog::open(path, &Meter::default(), reading)?;
        return Ok(Some(opened.first.header.layout));
    }
    let text = String::from_utf8_lossy(start);
    if text.contains('\0') || opening.is_empty() {
        return Ok(None);
    }
    let found = Columns::search(&text, |row, line| LogHeader::of(row, line, reading))?;
    Ok(found.map(|(header, ..)| header.layout))
}

/// A file of which only the first rows have been read.
pub struct OpenedLog {
    pub first: Batch,
    format: Box<dyn LogFormat>,
}

impl OpenedLog {
    pub fn open(path: &Path, meter: &Meter, reading: &Reading) -> Result<Self, InputError> {
        let mut rest = metered_text(path, meter).map_err(InputError::unreadable)?;
        let mut start = Vec::new();
        if let Err(error) = rest
            .by_ref()
            .take(LONGEST_LINE as u64)
            .read_to_end(&mut start)
        {
            return Err(unreadable_at(
                1 + start.iter().filter(|&&byte| byte == b'\n').count() as u64,
                &error,
            ));
        }
        let opening = start.trim_ascii_start();
        if opening
            .strip_prefix(b"[")
            .is_some_and(|rest| rest.trim_ascii_start().starts_with(b"{"))
        {
            return Err(InputError::new(
                "this is a JSON array: save it as JSON lines, with one object on each",
            ));
        }
        let mut format: Box<dyn LogFormat> = if is_json_lines(opening) {
            Box::new(JsonLog::open(start, rest, reading)?)
        } else {
            Box::new(CsvLog::open(start, rest, reading)?)
        };
        let mut first = Batch::new(Arc::clone(format.header()));
        format.fill(&mut first)?;
        Ok(Self { first, format })
    }

    /// The thread ends at the end of the file, or when the result is dropped.
    pub fn read_ahead(self) -> LogFile {
        let Self { first, mut format } = self;
        let (fill, filled) = channel();
        let (emptied, empty) = channel();
        let header = Arc::clone(&first.header);
        thread::spawn(move || {
            let fresh = iter::repeat_with(|| Batch::new(Arc::clone(&header)));
            for mut batch in fresh.take(BATCHES).chain(empty) {
                let outcome = format
                    .fill(&mut batch)
                    .map(|has_rows| has_rows.then_some(batch));
                let is_last = !matches!(outcome, Ok(Some(_)));
                if fill.send(outcome).is_err() || is_last {
                    return;
                }
            }
        });
        LogFile {
            batch: first,
            filled,
            emptied,
        }
    }
}

pub struct LogFile {
    pub batch: Batch,
    filled: Receiver<Result<Option<Batch>, InputError>>,
    emptied: Sender<Batch>,
}

impl LogFile {
    /// Moves on to the next batch, and says whether there was one.
    pub fn next_batch(&mut self) -> Result<bool, InputError> {
        let Some(batch) = self.filled.recv().map_err(InputError::unreadable)?? else {
            return Ok(false);
        };
        // The thread needs no more once it has reached the end.
        _ = self.emptied.send(mem::replace(&mut self.batch, batch));
        Ok(true)
    }
}
