//! What a source finds in a file. The rest of an import sees only these, and knows no format.

use super::accounted::Thread;
use super::error::{InputError, require_legible};
use super::log::LogFile;
use crate::import::notice::Notice;
use crate::scenario::{Change, Configured, Key, Name, Peak, Record, Table, UnitOfRecovery};
use crate::staging::JobLog;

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
    Thread(Thread),
    JobLog(JobLog),
    JobTable(JobTable),
    Notice(Notice),
    /// A sentence for the user, which is printed once however many files give it.
    Remark(String),
}

impl From<Notice> for Fact {
    fn from(notice: Notice) -> Self {
        Self::Notice(notice)
    }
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
#[derive(Clone, Default, PartialEq)]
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
