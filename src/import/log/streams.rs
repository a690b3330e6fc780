//! Takes the events of all a log's files in order of time.

use std::collections::BTreeMap;
use std::mem;

use super::clock::Clock;
use super::event::{Event, Events, FileNames, Order};
use super::file::{LogFile, goes_back};
use super::repeats::Repeats;
use super::unordered::Unordered;
use crate::import::error::ImportError;
use crate::import::lines::Meter;
use crate::import::notice::Notice;
use crate::import::source::{InputError, Reading};
use crate::quantity::{LogTime, Progress, Ratio};
use crate::scenario::LowerBound;
use crate::staging::LogFacts;

/// Each open file takes memory and a handle. A data sharing group has at most 32 members.
const MAX_OPEN_FILES: usize = 256;
/// A file whose time goes back this often is in some other order than that of its times.
const MAX_STEPS_BACK: usize = 10;
const LINES_BETWEEN_REPORTS: u64 = 1 << 12;

enum Waiting {
    File(usize, Box<LogFile>),
    /// The events of all the files of one layout that had to be sorted.
    Sorted(Box<dyn Events>),
}

/// An open stream, at its next event.
struct Cursor {
    events: Box<dyn Events>,
    is_sorted: bool,
    next: Event,
    /// The latest time so far, by which the stream takes its turn.
    latest: Option<LogTime>,
    steps_back: usize,
}

pub struct Streams<'a> {
    pub names: FileNames,
    pub facts: LogFacts,
    /// Whether each file has ended, so that another may go on where it stopped.
    pub is_finished: Vec<bool>,
    pub is_order_in_doubt: bool,
    reading: &'a Reading,
    clock: Clock,
    repeats: Repeats,
    /// The streams that have yet to join, with their first times. The next is the last.
    waiting: Vec<(Vec<LogTime>, Waiting)>,
    pub renamed_columns: Vec<&'static str>,
    meter: Meter,
    total_bytes: u64,
    progress: Progress<'a>,
}

impl<'a> Streams<'a> {
    /// Sorts the layouts that need it.
    pub fn new(
        mut files: Vec<LogFile>,
        reading: &'a Reading,
        progress: Progress<'a>,
    ) -> Result<Self, ImportError> {
        let names = FileNames(files.iter().map(|file| file.name.clone()).collect());
        let starts = files.iter_mut().map(|file| mem::take(&mut file.start));
        let mut streams = Self {
            repeats: Repeats::new(starts.collect(), &names).map_err(|why| names.error(why))?,
            names,
            facts: LogFacts::default(),
            is_finished: vec![false; files.len()],
            is_order_in_doubt: false,
            reading,
            clock: Clock::default(),
            waiting: vec![],
            renamed_columns: vec![],
            meter: Meter::default(),
            total_bytes: files.iter().map(|file| file.bytes).sum(),
            progress,
        };
        // One file with no commits may be a piece of a log whose other files have them.
        let mut in_order = files.iter().filter(|file| file.order <= Order::ByTime);
        if in_order.all(|file| file.may_be_audit) {
            for file in files.iter_mut().filter(|file| file.may_be_audit) {
                file.order = Order::UntilLastRecord;
            }
        }
        let is_by_position = files.iter().all(|file| file.order == Order::ByPosition);
        let is_one_file = matches!(&files[..], [only] if only.order == Order::AsWritten);
        streams.clock.does_order_depend_on_it = !is_by_position && !is_one_file;
        streams.clock.is_day_first = files.iter().find_map(|file| file.is_day_first);
        // Times are given at the first offset from UTC that is read, which must be the earliest file's.
        let mut scout = Clock::default();
        let starts = files.iter().filter_map(|file| file.times.first());
        if let Some(earliest) = starts.min_by_key(|time| scout.read(time)) {
            streams.clock.read(earliest);
        }
        streams.line_up(files)?;
        Ok(streams)
    }

    fn line_up(&mut self, files: Vec<LogFile>) -> Result<(), ImportError> {
        let mut lists = BTreeMap::new();
        for (number, file) in files.into_iter().enumerate() {
            if file.order == Order::AsWritten {
                let times = file.times.iter().flat_map(|time| self.clock.read(time));
                self.waiting
                    .push((times.collect(), Waiting::File(number, Box::new(file))));
            } else {
                let list = lists
                    .entry(file.order)
                    .or_insert(Unordered::new(file.order));
                let read = self.read_to_sort(number, file, list);
                read.map_err(|error| error.in_file(&self.names.0[number]))?;
            }
        }
        for list in lists.into_values() {
            let sorted = list.sorted(&self.names, &mut self.facts);
            let (start, events) = sorted.map_err(|error| self.names.error(error.message))?;
            self.waiting
                .push((Vec::from_iter(start), Waiting::Sorted(events)));
        }
        let waiting = &mut self.waiting;
        waiting.sort_by_key(|(times, _)| (times.is_empty(), times.clone()));
        waiting.reverse();
        let lacks_times = waiting.len() > 1 && waiting[0].0.is_empty();
        self.is_order_in_doubt = lacks_times || waiting.windows(2).any(|two| two[0].0 == two[1].0);
        if lacks_times {
            let note = "Not every file has times, so they are read one after another. If they were \
                        written side by side, the real peak is higher.";
            self.facts.notes.push(note.into());
        }
        Ok(())
    }

    fn read_to_sort(
        &mut self,
        number: usize,
        file: LogFile,
        list: &mut Unordered,
    ) -> Result<(), InputError> {
        let mut cursor = self.open(Waiting::File(number, Box::new(file)))?;
        while self.read(&mut cursor)? {
            list.add(cursor.next.clone(), &mut self.clock)?;
        }
        Ok(())
    }

    fn open(&self, waiting: Waiting) -> Result<Cursor, InputError> {
        let mut next = Event::default();
        let (events, is_sorted) = match waiting {
            Waiting::Sorted(events) => (events, true),
            Waiting::File(number, file) => {
                next.file = number;
                (file.open(&self.meter, self.reading)?, false)
            }
        };
        Ok(Cursor {
            events,
            is_sorted,
            next,
            latest: None,
            steps_back: 0,
        })
    }

    /// Moves a cursor to its next event, and says whether there was one.
    fn read(&mut self, cursor: &mut Cursor) -> Result<bool, InputError> {
        let next = &mut cursor.next;
        let file = next.file;
        let ignored = &mut self.facts.ignored_columns;
        let has_more = cursor.events.read(next, &mut |line, notice| match notice {
            Notice::IgnoredColumn(title) if !ignored.contains(&title) => ignored.push(title),
            Notice::RenamedColumn(name) => self.renamed_columns.push(name),
            Notice::Skipped(what) | Notice::Aside(what) => {
                let name = &self.names.0[file];
                self.facts
                    .notes
                    .push(format!("Skipped {name}, line {line} ({what})."));
            }
            Notice::IgnoredColumn(_) => {}
        })?;
        if !cursor.is_sorted {
            self.is_finished[next.file] = !has_more;
            next.time = self.clock.time_at(&next.time_text, next.line)?;
        }
        if next.line.is_multiple_of(LINES_BETWEEN_REPORTS) && next.line > 0 {
            let done = Ratio::new(
                self.meter.bytes_read().min(self.total_bytes),
                self.total_bytes,
            );
            if (self.progress)(done).is_break() {
                return Err(InputError::new("the reading was stopped"));
            }
        }
        Ok(has_more)
    }

    /// Reads the next event, and checks that it comes in its order and isn't in another file too.
    fn advance(&mut self, cursor: &mut Cursor) -> Result<bool, InputError> {
        let previous = cursor.next.time.or(cursor.latest);
        let has_more = self.read(cursor)?;
        let Event {
            time, line, file, ..
        } = cursor.next;
        let is_after_a_tick = time > cursor.latest;
        cursor.latest = cursor.latest.max(time);
        let other = match has_more {
            _ if cursor.is_sorted => return Ok(has_more),
            true => self.repeats.see(&cursor.next, is_after_a_tick),
            false => self.repeats.end(file),
        };
        if let Some(other) = other {
            return Err(InputError::new(self.names.overlap(file, other)));
        }
        if goes_back(previous, time) {
            cursor.steps_back += 1;
            if cursor.steps_back == MAX_STEPS_BACK {
                let message = "the time keeps going back, so the lines are out of order: sort them";
                return Err(InputError::at(line, message));
            }
            let name = &self.names.0[file];
            let doubt =
                format!("the time goes back at line {line} of {name}, so it may be out of order");
            self.facts.doubt(LowerBound::TimesGoBack, doubt);
        }
        Ok(has_more)
    }

    /// Each stream joins once the others have passed its first time or, if it has no times, once
    /// they have ended. At a tie, changes come before ends, which errs large.
    pub fn for_each(
        &mut self,
        mut take: impl FnMut(&Event, &Self) -> Result<(), String>,
    ) -> Result<(), ImportError> {
        let mut open: Vec<Cursor> = Vec::new();
        loop {
            let turn = |&at: &usize| (open[at].latest, open[at].next.action.is_end());
            let first = (0..open.len()).min_by_key(turn);
            let is_due = |(times, _): &mut (Vec<LogTime>, _)| {
                first.is_none_or(|at| !times.is_empty() && Some(times[0]) < open[at].latest)
            };
            let at = match (self.waiting.pop_if(is_due), first) {
                (None, None) => return Ok(()),
                (None, Some(at)) => {
                    let event = &open[at].next;
                    take(event, self).map_err(|why| self.names.error_at(event, why))?;
                    at
                }
                (Some(_), _) if open.len() == MAX_OPEN_FILES => {
                    return Err(self.names.error(format!(
                        "more than the limit of {MAX_OPEN_FILES} logs cover the same time: join them \
                         into fewer files, each sorted by time"
                    )));
                }
                (Some((_, waiting)), _) => {
                    let cursor = self.open(waiting);
                    open.push(cursor.map_err(|error| self.names.error(error.message))?);
                    open.len() - 1
                }
            };
            let has_more = self.advance(&mut open[at]);
            if !has_more.map_err(|error| error.in_file(&self.names.0[open[at].next.file]))? {
                open.remove(at);
            }
        }
    }

    pub fn finish(mut self) -> Result<LogFacts, String> {
        self.reading
            .flags
            .require_columns_among(&self.renamed_columns)?;
        self.facts.unreadable_time = self.clock.doubt()?.or(self.facts.unreadable_time);
        if self.clock.has_mixed_offsets() {
            let doubt = "only some times have an offset from UTC, so their order is in doubt";
            self.facts.doubt(LowerBound::TimesGoBack, doubt.into());
        }
        Ok(self.facts)
    }
}
