//! One line of a log, as every source gives it.

use std::cmp::Ordering;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::import::error::{ImportError, InputError};
use crate::import::notice::Notify;
use crate::quantity::LogTime;
use crate::staging::{Ending, RowCounts};
use crate::text::first_few;

#[derive(
    Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize,
)]
pub enum Action {
    Change(RowCounts),
    End(Ending),
    /// Nothing is staged, but the line shows that its transaction has begun.
    #[default]
    Nothing,
    /// A clear or another event of a whole table, which has no rows.
    WholeTable,
    /// A row of a refresh, which is no transaction.
    Refresh,
}

impl Action {
    pub fn change(rows: RowCounts) -> Self {
        if rows.all() > 0 {
            Self::Change(rows)
        } else {
            Self::Nothing
        }
    }
    pub fn is_end(self) -> bool {
        matches!(self, Self::End(_))
    }
}

/// Any text here may be empty.
#[derive(Clone, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Event {
    /// Where the transaction ends, if the log says so beforehand. With the id, this tells it from
    /// the others.
    pub commit_position: Option<u128>,
    pub ur: String,
    pub action: Action,
    pub schema: String,
    pub table: String,
    pub plan: String,
    pub job: String,
    pub time_text: String,
    /// When the transaction ends, in a list of transactions.
    pub end_text: String,
    /// The event's place in the log, in a change list.
    pub position: u128,
    /// A source leaves these two alone: they are filled in as the files are merged.
    pub time: Option<LogTime>,
    pub file: usize,
    pub line: u64,
}

/// The commit position of a transaction that hadn't committed when its list was made.
pub const NEVER: u128 = u128::MAX;

/// This is the order of events that are at one position. It keeps each transaction's ends together,
/// and each change beside its copy in another file.
impl Ord for Event {
    fn cmp(&self, other: &Self) -> Ordering {
        let place = |event: &Self| (event.position, event.time, event.file, event.line);
        let by_texts = || match self.action {
            Action::End(_) => Ordering::Equal,
            _ => self.texts().cmp(&other.texts()),
        };
        (self.commit_position.cmp(&other.commit_position))
            .then_with(|| self.ur.cmp(&other.ur))
            .then(self.action.cmp(&other.action))
            .then_with(by_texts)
            .then_with(|| place(self).cmp(&place(other)))
    }
}

impl PartialOrd for Event {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Event {
    fn texts(&self) -> [&str; 6] {
        [
            &self.schema,
            &self.table,
            &self.plan,
            &self.job,
            &self.time_text,
            &self.end_text,
        ]
    }

    /// Scenarios keep these, so the way that one is worked out must not change.
    pub fn checksum(&self) -> u32 {
        let mut checksum = crc32fast::Hasher::new();
        for text in [
            &self.ur,
            &self.table,
            &self.plan,
            &self.job,
            &self.time_text,
        ] {
            checksum.update(text.as_bytes());
        }
        if let Action::Change(rows) = self.action {
            let counts = [
                rows.inserts,
                rows.updates,
                rows.deletes,
                self.position as u64,
            ];
            checksum.update(counts.map(u64::to_le_bytes).as_flattened());
        }
        checksum.finalize()
    }
}

/// What gives a log's events their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Order {
    AsWritten,
    /// The log has its commits, but was sorted by something else than time.
    ByTime,
    /// Each change has its position and that of its commit.
    ByPosition,
    /// All of a transaction's rows count from its start until its end.
    FromStartToEnd,
    /// Audit records have no commits, so a transaction ends with its last record.
    UntilLastRecord,
}

pub struct Log {
    pub order: Order,
    /// Whether this file, taken alone, looks like audit records under other headings.
    pub may_be_audit: bool,
    pub events: Box<dyn Events>,
}

pub trait Events {
    /// Overwrites `event` with the next one, and says whether there was one. At the end, it reports
    /// what it passed over.
    fn read(&mut self, event: &mut Event, notify: Notify) -> Result<bool, InputError>;
}

/// The names of a reading's files, by their numbers.
#[derive(Clone)]
pub struct FileNames(pub Arc<[Arc<str>]>);

impl FileNames {
    /// Makes an error that is of no one file.
    pub fn error(&self, message: String) -> ImportError {
        InputError::new(message).in_file(&first_few(self.0.iter(), 3))
    }

    pub fn error_at(&self, event: &Event, message: String) -> ImportError {
        InputError::at(event.line, message).in_file(&self.0[event.file])
    }

    pub fn overlap(&self, one: usize, other: usize) -> String {
        let both = format!("{} and {}", self.0[one], self.0[other]);
        format!("{both} have some of the same rows: cut them where they meet, or leave one out")
    }
}
