//! One file of a log, whose rows a thread reads ahead while the last ones are replayed.

use std::io::Read;
use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::{iter, thread};

use super::csv::CsvLog;
use super::json_lines::JsonLog;
use super::layout::Layout;
use super::options::LogOptions;
use super::raw::{Batch, LONGEST_LINE, LogFormat, unreadable_at};
use super::source::{Meter, text};
use crate::import::error::InputError;

/// How many batches go round between the two threads.
const BATCHES: usize = 8;

pub struct LogFile {
    pub layout: Layout,
    filled: Receiver<Result<Option<Batch>, InputError>>,
    emptied: Sender<Batch>,
}

impl LogFile {
    pub fn open(path: &Path, meter: &Meter, options: &LogOptions) -> Result<Self, InputError> {
        let mut rest = text(path, meter).map_err(InputError::unreadable)?;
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
        if opening.starts_with(b"{") {
            JsonLog::open(start, rest, options)
                .map(|(format, layout)| Self::read_ahead(format, layout))
        } else {
            CsvLog::open(start, rest, options)
                .map(|(format, layout)| Self::read_ahead(format, layout))
        }
    }

    /// The thread ends at the end of the file, or when this is dropped.
    fn read_ahead(mut format: impl LogFormat + 'static, layout: Layout) -> Self {
        let (fill, filled) = channel();
        let (emptied, empty) = channel();
        thread::spawn(move || {
            for mut batch in iter::repeat_with(Batch::new).take(BATCHES).chain(empty) {
                let outcome = format
                    .fill(&mut batch)
                    .map(|has_rows| has_rows.then_some(batch));
                let is_last = !matches!(outcome, Ok(Some(_)));
                if fill.send(outcome).is_err() || is_last {
                    return;
                }
            }
        });
        Self {
            layout,
            filled,
            emptied,
        }
    }

    /// Hands over the next batch, and says whether there was one.
    pub fn next_batch(
        &self,
        take: impl FnOnce(&Batch) -> Result<(), InputError>,
    ) -> Result<bool, InputError> {
        let Some(batch) = self.filled.recv().map_err(InputError::unreadable)?? else {
            return Ok(false);
        };
        take(&batch)?;
        // The thread needs no more once it has reached the end.
        _ = self.emptied.send(batch);
        Ok(true)
    }
}
