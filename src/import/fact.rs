//! What a source finds in a file. The rest of an import sees only these, and knows no format.

use super::error::{InputError, require_legible};
use super::jobs::{Extract, Jobs};
use super::log::LogFile;
use crate::scenario::{Change, Configured, Key, Name, Peak, Record, Table, UnitOfRecovery};
use crate::staging::JobLog;

/// What a file is about. The summary lists the kinds in this order, and nothing else depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum InputKind {
    Tables,
    Changes,
    Subscriptions,
    Peaks,
    Keyword,
    JobTables,
    Log,
    Accounting,
    JobLog,
}

impl InputKind {
    /// Whether it shows some days of the site's work.
    pub fn is_a_sample(self) -> bool {
        matches!(self, Self::Log | Self::Accounting | Self::JobLog)
    }

    /// Whether a sheet that has been read as another kind may be read as this one too, as a sheet of
    /// each table's length and subscription is.
    pub fn can_share_a_sheet_with(self, other: Self) -> bool {
        match self {
            Self::Subscriptions => matches!(other, Self::Tables | Self::Changes),
            Self::Peaks => matches!(other, Self::Tables | Self::Changes | Self::Subscriptions),
            _ => false,
        }
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::Tables => "tables",
            Self::Changes => "changes",
            Self::Subscriptions => "subscriptions",
            Self::Peaks => "peaks",
            Self::Keyword => "the keyword in force",
            Self::Log => "a log",
            Self::JobTables => "the jobs' tables",
            Self::Accounting => "accounting",
            Self::JobLog => "Db2's job log",
        }
    }
}

pub enum Fact {
    Table(Given<Table>),
    /// The file has this table, but no length for it that we can work out.
    Unmeasured(Name),
    /// A view or an alias, which stands for a table that the file doesn't name.
    Alias(Name),
    /// DDL is followed across all the files, once they have been read.
    Ddl(String),
    Unit(Given<UnitOfRecovery>),
    /// A unit, and one of its changes.
    Change(Name, Given<Change>),
    /// A subscription, and one of its tables, which may be a pattern.
    Subscription(Name, Name),
    /// A subscription, and one of its peaks.
    Peak(Name, Peak),
    /// A log may be far too long for memory, so its events are read when it is replayed.
    Log(Box<LogFile>),
    Configured(Configured),
    /// The largest figures of each job in one file of accounting.
    Jobs(Jobs),
    Extract(Extract),
    JobLog(JobLog),
    JobTable(JobTable),
    /// Data that was passed over, in a few words. What could make a size too small is an error.
    Skipped(String),
    /// Text around the data that was passed over, such as a title.
    Aside(String),
    IgnoredColumn(String),
    /// This column was read under a heading that the user gave.
    RenamedColumn(&'static str),
    /// A sentence for the user, which is printed once however many files give it.
    Remark(String),
}

/// A table that a job changes, or a plan, or a job under one plan. Any of them may be a pattern.
#[derive(Clone)]
pub struct JobTable {
    pub plan: Option<Name>,
    pub job: Option<Name>,
    pub table: Name,
}

/// Takes each fact, with its line.
pub type Emit<'a> = &'a mut dyn FnMut(u64, Fact);

/// The keys that a file gives a record. Any other key keeps its value in the scenario.
#[derive(Clone, Default)]
pub struct Given<R> {
    pub record: R,
    pub keys: Vec<Key>,
}

impl<R: Record + Default> Given<R> {
    pub fn named(key: Key, name: &str, line: u64) -> Result<Self, InputError> {
        require_legible(name, line)?;
        let mut given = Self::default();
        if name.trim().is_empty() {
            let noun = given.record.noun();
            return Err(InputError::at(line, format!("this {noun} has no name")));
        }
        given.set(key, name, line)?;
        given.keys.clear();
        Ok(given)
    }

    pub fn set(&mut self, key: Key, text: &str, line: u64) -> Result<(), InputError> {
        let record: &mut dyn Record = &mut self.record;
        record
            .set(key, text)
            .map_err(|why| InputError::at(line, format!("{key}: {why}")))?;
        self.keys.push(key);
        Ok(())
    }
}
