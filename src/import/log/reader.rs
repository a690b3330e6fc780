//! Takes the rows of a log's files in order, checks them, and hands them on.

use std::ops::ControlFlow;
use std::path::Path;

use super::cells::{Clock, not_a_time};
use super::lanes::{FileNumber, Lanes};
use super::layout::{Layout, LogHeader};
use super::merge::{Cursor, Piece, name_of, sort_by_time};
use super::options::Reading;
use super::order::Unordered;
use super::raw::{Batch, RawRow};
use super::repeats::{EarlyEnds, Repeats, Start, overlap};
use super::resolve::{Event, Resolver};
use super::source::Meter;
use crate::import::error::{ImportError, InputError};
use crate::quantity::{LogTime, Progress, Ratio};
use crate::scenario::LowerBound;
use crate::staging::{Replay, Tracker};

/// `in_all` names the files in an error that is of no one file.
pub fn read_pieces<'a>(
    mut pieces: Vec<(Piece, Start)>,
    resolver: Resolver<'a>,
    tracker: Tracker<'a>,
    progress: Progress<'a>,
    in_all: impl Fn(InputError) -> ImportError,
) -> Result<Replay, ImportError> {
    let (layout, reading) = (resolver.layout, resolver.reading);
    let is_merged = layout == Layout::InOrder && sort_by_time(&mut pieces);
    let (pieces, starts): (Vec<Piece>, Vec<_>) = pieces.into_iter().unzip();
    let names = Vec::from_iter(
        pieces
            .iter()
            .map(|piece| name_of(&piece.path).display().to_string()),
    );
    let repeats = Repeats::new(starts)
        .map_err(|[one, other]| in_all(InputError::new(overlap(&names[one], &names[other]))))?;
    let mut clock = Clock::default();
    let times = Vec::from_iter(
        pieces
            .iter()
            .map(|piece| piece.times(&mut clock).filter(|_| is_merged)),
    );
    let is_tied = |pair: &[Option<(LogTime, LogTime)>]| pair[0].is_some() && pair[0] == pair[1];
    let is_order_in_doubt = layout == Layout::InOrder
        && pieces.len() > 1
        && (!is_merged || times.windows(2).any(is_tied));
    let mut reader = LogReader {
        resolver,
        lanes: Lanes::new(tracker, pieces.len()),
        unordered: Unordered::new(layout),
        repeats: (pieces.len() > 1).then_some(repeats),
        early_ends: is_order_in_doubt.then(EarlyEnds::default),
        doubtful_commit: None,
        has_gone_back: false,
        meter: Meter::of(&Vec::from_iter(
            pieces.iter().map(|piece| piece.path.clone()),
        )),
        clock,
        names,
        progress,
    };
    if is_order_in_doubt && !is_merged {
        reader.resolver.facts.notes.push(
            "Not every file has times, so they are read one after another. If they were written side \
             by side, the real peak is higher."
                .into(),
        );
    }
    let first_times = times.iter().map(|times| times.map(|(first, _)| first));
    reader.read_all(pieces.into_iter().zip(first_times).collect(), reading)?;
    reader.finish().map_err(|why| in_all(InputError::new(why)))
}

struct LogReader<'a> {
    resolver: Resolver<'a>,
    lanes: Lanes<'a>,
    unordered: Unordered,
    repeats: Option<Repeats>,
    early_ends: Option<EarlyEnds>,
    /// The heading of an unread column that may hold the commits.
    doubtful_commit: Option<String>,
    has_gone_back: bool,
    clock: Clock,
    /// By file.
    names: Vec<String>,
    meter: Meter,
    progress: Progress<'a>,
}

fn tell(progress: Progress, done: Ratio) -> Result<(), String> {
    match progress(done) {
        ControlFlow::Continue(()) => Ok(()),
        ControlFlow::Break(()) => Err("the reading was stopped".into()),
    }
}

impl LogReader<'_> {
    /// Each file joins once the others have passed its first time. With no times, that is once they
    /// have ended.
    fn read_all(
        &mut self,
        pieces: Vec<(Piece, Option<LogTime>)>,
        reading: &Reading,
    ) -> Result<(), ImportError> {
        let mut waiting = pieces.into_iter().enumerate().peekable();
        let mut open: Vec<Cursor> = Vec::new();
        loop {
            let earliest = open.iter().map(|cursor| cursor.latest).min();
            let is_due = |start: Option<LogTime>| {
                earliest.is_none_or(|earliest| start.is_some() && start < earliest)
            };
            if let Some((number, (mut piece, start))) =
                waiting.next_if(|(_, (_, start))| is_due(*start))
            {
                let file = piece
                    .open(&self.meter, reading)
                    .map_err(|error| self.in_file(number, error))?;
                open.push(Cursor::new(number, file, start, &mut self.clock));
                continue;
            }
            let Some(at) = self.next_turn(&open) else {
                return Ok(());
            };
            let others = open.iter().filter(|other| other.number != open[at].number);
            let next_start = waiting.peek().and_then(|(_, (_, start))| *start);
            let until = others
                .filter_map(|other| other.latest)
                .chain(next_start)
                .min();
            let number = open[at].number;
            let has_more = self.read_until(&mut open[at], until);
            if !has_more.map_err(|error| self.in_file(number, error))? {
                open.remove(at);
            }
        }
    }

    fn in_file(&self, number: FileNumber, error: InputError) -> ImportError {
        error.in_file(Path::new(&self.names[number]))
    }

    /// The file with the earliest row. At a tie changes come before ends, which errs large.
    fn next_turn(&mut self, open: &[Cursor]) -> Option<usize> {
        let earliest = open.iter().map(|cursor| cursor.latest).min()?;
        let tied = (0..open.len()).filter(|&at| open[at].latest == earliest);
        tied.min_by_key(|&at| {
            let row = open[at].row();
            row.is_some_and(|raw| self.resolver.is_end(open[at].header(), raw))
        })
    }

    /// Takes a row, and then all that are before `until`. Says whether the file has more.
    fn read_until(
        &mut self,
        cursor: &mut Cursor,
        until: Option<LogTime>,
    ) -> Result<bool, InputError> {
        let is_one_file = self.names.len() == 1;
        loop {
            if is_one_file && self.resolver.layout == Layout::InOrder {
                cursor.latest = self.read_batch(cursor.batch(), cursor.latest)?;
                cursor.skip_batch();
            } else if let Some(raw) = cursor.row() {
                self.row(cursor, raw).map_err(|why| raw.error(why))?;
                cursor.advance(&mut self.clock);
            }
            if cursor.is_at_end_of_batch() {
                self.after_batch().map_err(InputError::new)?;
                if !cursor.next_batch(&mut self.clock)? {
                    self.after_file(cursor).map_err(InputError::new)?;
                    return Ok(false);
                }
            }
            if until.is_some() && cursor.latest >= until {
                return Ok(true);
            }
        }
    }

    /// With no other file to take turns with, a loop of its own is a fifth quicker. Gives the latest time.
    #[inline(never)]
    fn read_batch(
        &mut self,
        batch: &Batch,
        mut latest: Option<LogTime>,
    ) -> Result<Option<LogTime>, InputError> {
        let header: &LogHeader = &batch.header;
        for raw in batch.rows() {
            let mut time = None;
            if header.time != usize::MAX {
                time = self.clock.read(raw.cell(header.time));
                if time < latest {
                    self.note_time_going_back(0, raw, time.zip(latest));
                }
                latest = latest.max(time);
            }
            let row = self.resolver.resolve(header, raw, time);
            if let Some(row) = row.map_err(|why| raw.error(why))? {
                self.lanes
                    .take(row.ur, &row, 0)
                    .map_err(|why| raw.error(why))?;
            }
        }
        Ok(latest)
    }

    #[inline(always)]
    fn row(&mut self, cursor: &Cursor, raw: RawRow) -> Result<(), String> {
        let (file, header) = (cursor.number, cursor.header());
        if let Some(repeats) = &mut self.repeats
            && let Some(other) = repeats.see(file, header, raw, cursor.is_after_a_tick)
        {
            return Err(overlap(&self.names[file], &self.names[other]));
        }
        let layout = self.resolver.layout;
        if layout == Layout::Totals {
            return self.totals(cursor, raw);
        }
        let Some(row) = self.resolver.resolve(header, raw, cursor.time)? else {
            return Ok(());
        };
        if layout == Layout::InOrder {
            if let (Some(ends), Event::End(_)) = (&mut self.early_ends, row.event) {
                ends.see(row.ur, file);
            }
            if cursor.time < cursor.latest {
                self.note_time_going_back(file, raw, cursor.time.zip(cursor.latest));
            }
            return self.lanes.take(row.ur, &row, file);
        }
        // Once the rows are sorted, a bad name's line would be unknown.
        self.lanes.plans.of(row.plan.trim_ascii())?;
        match layout {
            Layout::Audit => self.unordered.add_audited(&row, file),
            _ => self.unordered.add_listed(header, raw, &row, file),
        }
    }

    fn totals(&mut self, cursor: &Cursor, raw: RawRow) -> Result<(), String> {
        let header = cursor.header();
        let mut time = |column| {
            let cell = raw.cell(column);
            let fault = || format!("{} is {}", header.header.title(column), not_a_time(cell));
            self.clock.read(cell).ok_or_else(fault)
        };
        let start = match time(header.start) {
            Err(_) if header.header.has_no_data(&raw.to_record()) => return Ok(()),
            start => start?,
        };
        let has_ended = !raw.cell(header.end).is_empty();
        let end = has_ended.then(|| time(header.end)).transpose()?;
        for row in self.resolver.resolve_totals(header, raw)? {
            self.lanes.plans.of(row.plan.trim_ascii())?;
            self.unordered.add_total(&row, start, end, cursor.number)?;
        }
        Ok(())
    }

    /// Clocks differ a little. A longer step back is a sign of logs that were joined end to end.
    #[cold]
    fn note_time_going_back(
        &mut self,
        file: FileNumber,
        raw: RawRow,
        times: Option<(LogTime, LogTime)>,
    ) {
        let step = times.map(|(time, latest)| latest.0.saturating_sub(time.0));
        if !self.has_gone_back && step > Some(LogTime::MINUTE) {
            self.has_gone_back = true;
            self.resolver.facts.doubts.push((
                LowerBound::TimesGoBack,
                format!(
                    "the time goes back at line {} of {}, so that file may be out of order",
                    raw.line(),
                    self.names[file]
                ),
            ));
        }
    }

    fn after_batch(&mut self) -> Result<(), String> {
        self.lanes.tracker.require_within_limits()?;
        let read = self.meter.share_read();
        // Where rows must be sorted, reading them is the first half of the work.
        let is_sorted_later = self.resolver.layout != Layout::InOrder;
        tell(
            self.progress,
            if is_sorted_later {
                read.as_half(0)
            } else {
                read
            },
        )
    }

    fn after_file(&mut self, cursor: &Cursor) -> Result<(), String> {
        let file = cursor.number;
        self.lanes.is_finished[file] = true;
        let ignored = &mut self.resolver.facts.ignored_columns;
        for title in cursor.header().header.ignored() {
            if !ignored.contains(&title) {
                ignored.push(title);
            }
        }
        self.doubtful_commit = self
            .doubtful_commit
            .take()
            .or(cursor.header().doubtful_commit());
        match self.repeats.as_mut().and_then(|repeats| repeats.end(file)) {
            Some(other) => Err(overlap(&self.names[file], &self.names[other])),
            None => Ok(()),
        }
    }

    fn finish(mut self) -> Result<Replay, String> {
        if let Some(ends) = &self.early_ends {
            ends.require_order(&mut self.lanes, &self.names)?;
        }
        let layout = self.resolver.layout;
        let mut facts = self.resolver.finish().map_err(|error| error.message)?;
        facts.is_audit = layout == Layout::Audit;
        if self.unordered.lacks_times() {
            facts.unreadable_time.get_or_insert(
                "some records have no TIMSTAMP, so no transactions are seen to overlap".into(),
            );
        }
        if self.clock.offset.is_some() && self.clock.has_time_without_offset {
            facts.doubts.push((
                LowerBound::TimesGoBack,
                "only some times have an offset from UTC, so their order is in doubt".into(),
            ));
        }
        let mut watch = |done| tell(self.progress, Ratio::as_half(done, 1));
        self.unordered
            .replay(&mut self.lanes, &self.names, &mut watch)?;
        let replay = self.lanes.tracker.finish(facts)?;
        match self.doubtful_commit {
            Some(title) if layout == Layout::InOrder && replay.ended < replay.open_at_end => {
                Err(format!(
                    "most transactions have no commit row, and the column `{title}` may be their commit. \
                 If it is a log position, give --column commit_position=HEADING and --column \
                 position=HEADING"
                ))
            }
            _ => Ok(replay),
        }
    }
}
