//! What an import saw of a unit, and which of a log's transactions are its own.

use super::name::{Name, Patterns};
use super::record::{Named, optional, record, required};
use super::value::words;
use crate::quantity::Count;

record! {
    pub struct LogRule as "rule" {
        /// The transactions' plan. In a log with no plans, the name that an import gives their shape.
        Value plan: Name => required("Plan");
        /// Takes only the transactions of this job or correlation id.
        Value job: Option<Name> => optional("Job");
        /// Takes only the transactions that change these replicated tables and no others.
        Patterns tables: Patterns => optional("Tables").names(Named::Table);
        /// Takes only the transactions that change this many replicated rows or more.
        Value min_rows: Option<Count> => optional("Least rows");
    }
}

record! {
    pub struct Evidence as "evidence" {
        /// log; or accounting or job-log, which give only an upper bound.
        Value from: EvidenceFrom => required("From");
        /// The jobs that did this work. A sheet of each job's tables narrows a unit by these.
        Patterns jobs: Patterns => optional("Jobs");
        /// The tables that accounting itself named. No sheet changes their rows.
        Patterns tables: Patterns => optional("Tables").names(Named::Table);
        /// The most rows that one thread changed, divided by its commits. It is only a hint.
        Value average_rows: Option<Count> => optional("Average rows");
        /// The largest count of log records in a DSNJ031I. It is only a hint.
        Value log_records: Option<Count> => optional("Log records");
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EvidenceFrom {
    #[default]
    Log,
    Accounting,
    JobLog,
}

words!(
    EvidenceFrom,
    "log, accounting or job-log",
    Log = "log",
    Accounting = "accounting",
    JobLog = "job-log"
);

impl Evidence {
    /// Whether accounting itself named a table. Any other is unknown, or a person's word.
    pub fn names(&self, table: &Name) -> bool {
        self.tables.0.iter().any(|named| named.is(table))
    }
}

impl LogRule {
    pub fn of_plan(plan: Name) -> Self {
        Self {
            plan,
            ..Self::default()
        }
    }

    /// Whether it takes all that the other rules leave of its plan.
    pub fn is_whole_plan(&self) -> bool {
        self.job.is_none() && self.tables.0.is_empty() && self.min_rows.is_none()
    }
}
