//! Puts a change list, or audit records, into log order, and ends each transaction at its place.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::{io, mem};

use borsh::{BorshDeserialize, BorshSerialize};

use super::cells::position;
use super::lanes::Lanes;
use super::layout::Layout;
use super::raw::RawRow;
use super::resolve::{Deed, LogRow};
use super::sorter::Sorter;
use crate::quantity::{LogTime, Ratio};
use crate::scenario::TableId;
use crate::staging::{Ending, Operation, RowChange};

/// The commit position of a transaction that hadn't committed when the list was made.
const NEVER: u128 = u128::MAX;
/// What CDC gives as the CCID of a change that was made outside any transaction.
const NO_TRANSACTION: &[u8] = b"0";

/// A row as it is sorted: by position, and at a tie with changes before ends.
#[derive(PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
struct Positioned {
    position: u128,
    act: Act,
    commit_position: u128,
    row: Kept,
}

/// An audit record as it is first sorted: by transaction, with the latest first.
#[derive(PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
struct Audited {
    ur: Box<[u8]>,
    earliness: i64,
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
}

impl Kept {
    fn of(row: &LogRow) -> (Act, Self) {
        let (act, table, rows) = match row.deed {
            Deed::Change(RowChange {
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
            Deed::End(Ending::Commit) => (Act::Commit, 0, 0),
            Deed::End(Ending::Rollback) => (Act::Rollback, 0, 0),
        };
        (
            act,
            Self {
                ur: row.ur.into(),
                table,
                rows,
                time: row.time.map(|time| time.0),
                plan: row.plan.into(),
                job: row.job.into(),
            },
        )
    }

    fn as_row(&self, act: Act) -> LogRow<'_> {
        let change = |operation| {
            Deed::Change(RowChange {
                table: TableId(self.table),
                operation,
                rows: self.rows,
            })
        };
        let deed = match act {
            Act::Insert => change(Operation::Insert),
            Act::Update => change(Operation::Update),
            Act::Delete => change(Operation::Delete),
            Act::Commit => Deed::End(Ending::Commit),
            Act::Rollback => Deed::End(Ending::Rollback),
        };
        LogRow {
            ur: &self.ur,
            deed,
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

fn no_room(error: io::Error) -> String {
    format!("the temporary folder can't hold the rows while they are sorted: {error}")
}

/// Rows that are waiting to be put in order.
pub struct Unordered {
    placed: Sorter<Positioned>,
    audited: Sorter<Audited>,
    lacks_times: bool,
}

impl Unordered {
    pub fn new() -> Self {
        Self {
            placed: Sorter::new(),
            audited: Sorter::new(),
            lacks_times: false,
        }
    }

    pub fn add_listed(&mut self, layout: &Layout, raw: RawRow, row: &LogRow) -> Result<(), String> {
        let own = raw.cell(layout.position);
        let commit = raw.cell(layout.commit_position);
        let (act, mut row) = Kept::of(row);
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

    fn place(&mut self, placed: Positioned) -> Result<(), String> {
        let heap_bytes = placed.row.heap_bytes();
        self.placed.push(placed, heap_bytes).map_err(no_room)
    }

    pub fn add_audited(&mut self, row: &LogRow) -> Result<(), String> {
        self.lacks_times |= row.time.is_none();
        let (act, row) = Kept::of(row);
        let heap_bytes = row.heap_bytes();
        let audited = Audited {
            ur: row.ur.clone(),
            earliness: row.time.unwrap_or_default().saturating_neg(),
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
                .map(|time| time.abs_diff(i64::MIN).into());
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
        watch: &mut dyn FnMut(Ratio) -> Result<(), String>,
    ) -> Result<(), String> {
        self.place_audited(watch)?;
        let count = self.placed.count;
        let mut sorted = self.placed.sorted().map_err(no_room)?;
        let mut commits = DueCommits::default();
        let mut done = 0u64;
        while let Some(Positioned {
            position,
            act,
            commit_position,
            row,
        }) = sorted.take().map_err(no_room)?
        {
            commits.end_before(position, lanes);
            let mut id = id_of(&row.ur, commit_position);
            if !lanes.is_open(&id) {
                if act >= Act::Commit {
                    id = id_of(&row.ur, NEVER);
                } else {
                    commits.0.push(Reverse((commit_position, id.clone())));
                }
            }
            lanes.take(&id, &row.as_row(act))?;
            done += 1;
            if done.is_multiple_of(WATCHED_EVERY) {
                if let Some(refusal) = lanes.tracker.refusal() {
                    return Err(refusal);
                }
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
#[derive(Default)]
struct DueCommits(BinaryHeap<Reverse<(u128, Vec<u8>)>>);

impl DueCommits {
    fn end_before(&mut self, position: u128, lanes: &mut Lanes) {
        while let Some(Reverse((commit, id))) = self.0.peek()
            && *commit < position
        {
            // A row of its own may have ended it already.
            if lanes.is_open(id) {
                lanes.end(id, Ending::Commit);
            }
            self.0.pop();
        }
    }
}
