//! Streams the rows of a sheet. A long one is split into cells and checked on a second thread, a few
//! batches ahead of the source that reads it.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::thread;

use csv::StringRecord;

use super::cells::PackedRows;
use super::column::Columns;
use super::header::Header;
use super::reader::Reader;
use super::row::Row;
use super::unread_numbers::UnreadNumbers;
use crate::import::error::InputError;
use crate::import::lines::Lines;
use crate::import::notice::Notify;

const BYTES_IN_A_BATCH: usize = 256 << 10;
const BATCHES_AHEAD: usize = 4;

#[derive(Default)]
struct Batch {
    rows: PackedRows,
    /// Each header that comes into force, with the number of its first row.
    headers: VecDeque<(usize, Arc<Header>)>,
    /// The last batch says how the sheet ended.
    end: Option<Result<(), InputError>>,
    /// The last batch also brings the reader back.
    reader: Option<Box<Reader>>,
}

impl Batch {
    fn fill(&mut self, reader: &mut Reader) {
        let mut header = Arc::clone(&reader.header);
        let mut cells = StringRecord::new();
        self.rows.clear();
        while self.end.is_none() && self.rows.bytes() < BYTES_IN_A_BATCH {
            let next = self.rows.count();
            match reader.read(&mut cells, &mut self.rows) {
                Ok(true) => {}
                end => self.end = Some(end.map(drop)),
            }
            if !Arc::ptr_eq(&header, &reader.header) {
                header = Arc::clone(&reader.header);
                self.headers.push_back((next, Arc::clone(&header)));
            }
        }
    }
}

/// Fills batches until the sheet ends, or until nothing is there to take them.
fn read_ahead(mut reader: Box<Reader>, full: &SyncSender<Batch>, spare: &Receiver<Batch>) {
    loop {
        let mut batch = spare.try_recv().unwrap_or_default();
        batch.fill(&mut reader);
        if batch.end.is_some() {
            batch.reader = Some(reader);
            _ = full.send(batch);
            return;
        }
        if full.send(batch).is_err() {
            return;
        }
    }
}

enum Supply {
    Here(Box<Reader>),
    Ahead {
        full: Receiver<Batch>,
        spare: Sender<Batch>,
    },
}

pub struct Sheet {
    supply: Supply,
    header: Arc<Header>,
    batch: Batch,
    /// How many of the batch's rows have been given out.
    taken: usize,
    unread_numbers: UnreadNumbers,
}

impl Sheet {
    pub fn open(lines: Lines, columns: Columns) -> Result<Self, InputError> {
        let is_short = lines.is_all_in_head();
        let reader = Box::new(Reader::open(lines, columns)?);
        let header = Arc::clone(&reader.header);
        let supply = if is_short {
            Supply::Here(reader)
        } else {
            let (filled, full) = sync_channel(BATCHES_AHEAD);
            let (spare, emptied) = channel();
            let thread =
                thread::Builder::new().spawn(move || read_ahead(reader, &filled, &emptied));
            thread.map_err(InputError::unreadable)?;
            Supply::Ahead { full, spare }
        };
        Ok(Self {
            supply,
            header,
            batch: Batch::default(),
            taken: 0,
            unread_numbers: UnreadNumbers::default(),
        })
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    #[inline]
    pub fn next_row(&mut self) -> Result<Option<Row<'_>>, InputError> {
        while self.taken == self.batch.rows.count() {
            if let Some(end) = &self.batch.end {
                end.clone()?;
                self.unread_numbers.require_none(&self.header)?;
                return Ok(None);
            }
            self.take_next_batch()?;
        }
        if let Some((_, header)) = self
            .batch
            .headers
            .pop_front_if(|(first, _)| *first == self.taken)
        {
            self.header = header;
        }
        let (line, cells) = self.batch.rows.get(self.taken);
        self.taken += 1;
        let row = Row {
            header: &self.header,
            cells,
            line,
        };
        self.unread_numbers.see(row)?;
        Ok(Some(row))
    }

    fn take_next_batch(&mut self) -> Result<(), InputError> {
        match &mut self.supply {
            Supply::Here(reader) => self.batch.fill(reader),
            Supply::Ahead { full, spare } => {
                let next = full.recv().map_err(InputError::unreadable)?;
                _ = spare.send(mem::replace(&mut self.batch, next));
            }
        }
        if let Some(reader) = self.batch.reader.take() {
            self.supply = Supply::Here(reader);
        }
        self.taken = 0;
        Ok(())
    }

    /// After the last row, this reports the titles and the columns that were passed over.
    pub fn finish(&mut self, notify: Notify) {
        if let Supply::Here(reader) = &mut self.supply {
            reader.finish(notify);
        }
    }
}
