//! Puts the layouts that come in any order into log order, and ends each transaction at its place.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

use borsh::{BorshDeserialize, BorshSerialize};

use super::cells::position;
use super::lanes::{FileNumber, Lanes};
use super::layout::{Layout, LogHeader};
use super::raw::RawRow;
use super::repeats::overlap;
use super::resolve::{Event, LogRow};
use super::sorter::Sorter;
use crate::import::spill::no_room;
use crate::quantity::{LogTime, Ratio};
use crate::scenario::TableId;
use crate::staging::{Ending, Operation, RowChange};

/// The commit position of a transaction that hadn't committed when the list was made.
const NEVER: u128 = u128::MAX;
/// What CDC gives as the CCID of a change that was made outside any transaction.
const NO_TRANSACTION: &[u8] = b"0";

/// Once they are sorted, the rows of all files count as those of one.
const SORTED: FileNumber = 0;

/// A row as it is sorted: by position, and at a tie with changes before ends.
#[derive(PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
struct Positioned {
    position: u128,
    act: Act,
    commit_position: u128,
    row: Kept,
}

impl Positioned {
    /// Whether it is a change that another file has too.
    fn repeats(&self, other: &Self, layout: Layout) -> bool {
        let (one, two) = (&self.row, &other.row);
        // Within one second, a transaction may well have two audit records that look alike.
        let is_unique =
            layout != Layout::Audit || one.time.is_some_and(|time| time % LogTime::SECOND != 0);
        one.file != two.file
            && self.act < Act::Commit
            && is_unique
            && (self.position, self.act, self.commit_position)
                == (other.position, other.act, other.commit_position)
            && (&one.ur, one.table, one.rows) == (&two.ur, two.table, two.rows)
    }
}

/// An audit record as it is first sorted: by transaction, with the latest first.
#[derive(PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
struct Audited {
    ur: Box<[u8]>,
    negated_time: i64,
    act: Act,
    row: Kept,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
enum Act {
    Insert,
    Update,
    Delete,
    Commit,
    Rollback,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
struct Kept {
    ur: Box<[u8]>,
    table: usize,
    rows: u64,
    time: Option<i64>,
    plan: Box<[u8]>,
    job: Box<[u8]>,
    file: FileNumber,
}

impl Kept {
    fn of(row: &LogRow, file: FileNumber) -> (Act, Self) {
        let (act, table, rows) = match row.event {
            Event::Change(RowChange {
                table,
                operation,
                rows,
            }) => {
                let act = match operation {
                    Operation::Insert => Act::Insert,
                    Operation::Update => Act::Update,
                    Operation::Delete => Act::Delete,
                };
                (act, table.0, rows)
            }
            // Only a log in order has rows of the second kind.
            Event::End(Ending::Commit) | Event::Other => (Act::Commit, 0, 0),
            Event::End(Ending::Rollback) => (Act::Rollback, 0, 0),
        };
        (
            act,
            Self {
                ur: row.ur.into(),
                table,
                rows,
                time: row.time.map(|time| time.0),
                plan: row.plan.trim_ascii().into(),
                job: row.job.trim_ascii().into(),
                file,
            },
        )
    }

    fn as_row(&self, act: Act) -> LogRow<'_> {
        let change = |operation| {
            Event::Change(RowChange {
                table: TableId(self.table),
                operation,
                rows: self.rows,
            })
        };
        let event = match act {
            Act::Insert => change(Operation::Insert),
            Act::Update => change(Operation::Update),
            Act::Delete => change(Operation::Delete),
            Act::Commit => Event::End(Ending::Commit),
            Act::Rollback => Event::End(Ending::Rollback),
        };
        LogRow {
            ur: &self.ur,
            event,
            plan: &self.plan,
            job: &self.job,
            time: self.time.map(LogTime),
        }
    }

    /// With what an allocator adds to each of four allocations.
    fn heap_bytes(&self) -> usize {
        2 * self.ur.len() + self.plan.len() + self.job.len() + 4 * 24
    }
}

fn position_of(time: LogTime) -> u128 {
    time.0.abs_diff(i64::MIN).into()
}

fn time_at(position: u128) -> LogTime {
    LogTime(i64::MIN.saturating_add_unsigned(position as u64))
}

/// Rows that are waiting to be put in order.
pub struct Unordered {
    placed: Sorter<Positioned>,
    audited: Sorter<Audited>,
    lacks_times: bool,
    layout: Layout,
}

impl Unordered {
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            placed: Sorter::new(),
            audited: Sorter::new(),
            lacks_times: false,
        }
    }

    pub fn add_listed(
        &mut self,
        header: &LogHeader,
        raw: RawRow,
        row: &LogRow,
        file: FileNumber,
    ) -> Result<(), String> {
        let own = raw.cell(header.position);
        let commit = raw.cell(header.commit_position);
        let (act, mut row) = Kept::of(row, file);
        if row.ur.is_empty() {
            row.ur = commit.into();
        }
        let placed = if act >= Act::Commit {
            let end = position(
                if commit.is_empty() { own } else { commit },
                "commit_position",
            )?;
            Positioned {
                position: end,
                act,
                commit_position: end,
                row,
            }
        } else {
            let commit_position = if commit.is_empty() {
                NEVER
            } else {
                position(commit, "commit_position")?
            };
            Positioned {
                position: position(own, "position")?,
                act,
                commit_position,
                row,
            }
        };
        if placed.commit_position < placed.position {
            return Err(format!(
                "the commit, at {:X}, is before its change, at {:X}",
                placed.commit_position, placed.position
            ));
        }
        self.place(placed)
    }

    /// All of a transaction's bytes are held from its start. With no `end`, it is still open.
    pub fn add_total(
        &mut self,
        row: &LogRow,
        start: LogTime,
        end: Option<LogTime>,
        file: FileNumber,
    ) -> Result<(), String> {
        if let Some(end) = end.filter(|&end| end < start) {
            return Err(format!(
                "the end, {}, is before the start, {}",
                end.in_words(),
                start.in_words()
            ));
        }
        let (act, mut row) = Kept::of(row, file);
        row.time = Some(start.0);
        self.place(Positioned {
            position: position_of(start),
            act,
            commit_position: end.map_or(NEVER, position_of),
            row,
        })
    }

    fn place(&mut self, placed: Positioned) -> Result<(), String> {
        let heap_bytes = placed.row.heap_bytes();
        self.placed.push(placed, heap_bytes).map_err(no_room)
    }

    pub fn add_audited(&mut self, row: &LogRow, file: FileNumber) -> Result<(), String> {
        self.lacks_times |= row.time.is_none();
        let (act, row) = Kept::of(row, file);
        let heap_bytes = row.heap_bytes();
        let audited = Audited {
            ur: row.ur.clone(),
            negated_time: row.time.unwrap_or_default().saturating_neg(),
            act,
            row,
        };
        self.audited.push(audited, heap_bytes).map_err(no_room)
    }

    pub fn lacks_times(&self) -> bool {
        self.lacks_times
    }

    /// An audit record's position is its time, and its transaction ends with its last record. With
    /// no times, the transactions follow one another.
    fn place_audited(
        &mut self,
        watch: &mut dyn FnMut(Ratio) -> Result<(), String>,
    ) -> Result<(), String> {
        let audited = mem::replace(&mut self.audited, Sorter::new());
        let mut sorted = audited.sorted().map_err(no_room)?;
        let mut current: Box<[u8]> = Box::default();
        let mut commit_position = 0;
        let mut done = 0u64;
        while let Some(Audited { ur, act, row, .. }) = sorted.take().map_err(no_room)? {
            done += 1;
            let time = row
                .time
                .filter(|_| !self.lacks_times)
                .map(|time| position_of(LogTime(time)));
            if ur != current || *ur == *NO_TRANSACTION {
                commit_position = time.unwrap_or(done.into());
            }
            current = ur;
            let position = time
                .filter(|_| act < Act::Commit)
                .unwrap_or(commit_position);
            self.place(Positioned {
                position,
                act,
                commit_position,
                row,
            })?;
            if done.is_multiple_of(WATCHED_EVERY) {
                watch(Ratio::new(0, 1))?;
            }
        }
        Ok(())
    }

    /// `watch` hears the share that is done, and may stop it.
    pub fn replay(
        mut self,
        lanes: &mut Lanes,
        names: &[String],
        watch: &mut dyn FnMut(Ratio) -> Result<(), String>,
    ) -> Result<(), String> {
        self.place_audited(watch)?;
        let count = self.placed.count;
        let mut sorted = self.placed.sorted().map_err(no_room)?;
        let mut commits = DueCommits {
            open: BinaryHeap::new(),
            has_times: self.layout == Layout::Totals,
        };
        let mut done = 0u64;
        let mut previous: Option<Positioned> = None;
        while let Some(placed) = sorted.take().map_err(no_room)? {
            if let Some(previous) =
                previous.filter(|previous| placed.repeats(previous, self.layout))
            {
                return Err(overlap(&names[previous.row.file], &names[placed.row.file]));
            }
            let Positioned {
                position,
                act,
                commit_position,
                row,
            } = &placed;
            commits.end_before(*position, lanes);
            let mut id = id_of(&row.ur, *commit_position);
            if lanes.file_of(&id).is_none() {
                if *act >= Act::Commit {
                    id = id_of(&row.ur, NEVER);
                } else {
                    commits.open.push(Reverse((*commit_position, id.clone())));
                }
            }
            lanes.take(&id, &row.as_row(*act), SORTED)?;
            previous = Some(placed);
            done += 1;
            if done.is_multiple_of(WATCHED_EVERY) {
                lanes.tracker.require_within_limits()?;
                watch(Ratio::new(done, count))?;
            }
        }
        commits.end_before(NEVER, lanes);
        Ok(())
    }
}

const WATCHED_EVERY: u64 = 1 << 14;

/// An id may be used again, so a transaction is known by its commit position too.
fn id_of(ur: &[u8], commit_position: u128) -> Vec<u8> {
    [ur, &commit_position.to_be_bytes()].concat()
}

/// The open transactions, by where each commits.
struct DueCommits {
    open: BinaryHeap<Reverse<(u128, Vec<u8>)>>,
    /// Whether each position is a time.
    has_times: bool,
}

impl DueCommits {
    fn end_before(&mut self, position: u128, lanes: &mut Lanes) {
        while let Some(Reverse((commit, id))) = self.open.peek()
            && *commit < position
        {
            // A row of its own may have ended it already.
            if lanes.file_of(id).is_some() {
                if self.has_times {
                    lanes.tracker.set_time(time_at(*commit));
                }
                lanes.end(id, Ending::Commit, SORTED);
            }
            self.open.pop();
        }
    }
}
