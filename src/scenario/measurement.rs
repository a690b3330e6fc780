//! Peaks that were measured, and whether the size comes from them.

use std::fmt;

use jiff::civil::Date;

use super::record::{record, required, usual};
use super::value::{Kind, ObservedPeak, Scalar, words};
use crate::quantity::Bytes;

record! {
    pub struct Peak as "peak" {
        /// The day of the measurement, such as 2026-09-30.
        Value date: MeasuredOn => required("Date");
        /// The most that the space held, where 1K is 1024.
        Value bytes: ObservedPeak = ObservedPeak(Bytes(1)) => required("Bytes").positive();
        /// status, for the engine's STATUS command; replay; or import. The first two are floors for the
        /// size, and a peak that an import recorded is only history.
        Value source: PeakSource => usual("Source");
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct MeasuredOn(pub Date);

impl fmt::Display for MeasuredOn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0)
    }
}

impl Scalar for MeasuredOn {
    const KIND: Kind = Kind::Choice;

    fn parse(text: &str) -> Result<Self, String> {
        let date = text.trim().parse();
        date.map(Self).map_err(|_| {
            format!("`{text}` is not a date: write the year, month and day, like 2026-09-30")
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PeakSource {
    #[default]
    Status,
    Replay,
    Import,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Basis {
    #[default]
    Formula,
    Measured,
}

words!(
    PeakSource,
    "status, replay or import",
    Status = "status",
    Replay = "replay",
    Import = "import"
);
words!(
    Basis,
    "formula or measured",
    Formula = "formula",
    Measured = "measured"
);

/// Why the evidence for a subscription shows only the least that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LowerBound {
    AuditRecords,
    TimesGoBack,
    SkippedTable,
    CutTransaction,
    MarkAtCap,
    JobLogOnly,
}

words!(
    LowerBound,
    "a reason for a lower bound",
    AuditRecords = "audit-records",
    TimesGoBack = "times-go-back",
    SkippedTable = "skipped-table",
    CutTransaction = "cut-transaction",
    MarkAtCap = "mark-at-cap",
    JobLogOnly = "job-log-only"
);

impl LowerBound {
    pub fn reason(self) -> &'static str {
        match self {
            Self::AuditRecords => "audit records don't say when a transaction committed",
            Self::TimesGoBack => "the log's times go back, so its order is in doubt",
            Self::SkippedTable => "the log has rows of a table with no record length",
            Self::CutTransaction => "the log begins or ends inside a large transaction",
            Self::MarkAtCap => "its high-water mark is where the cap stopped it",
            Self::JobLogOnly => "a job log shows only the transactions that pass its threshold",
        }
    }

    pub fn what_to_collect(self) -> &'static str {
        match self {
            Self::AuditRecords => "Import a log that has the commits.",
            Self::TimesGoBack => "Import the log again in order, on one clock.",
            Self::SkippedTable => "Import that table's record length, and then the log again.",
            Self::CutTransaction => "Import a longer log, which has that transaction whole.",
            Self::MarkAtCap => "Once the cap is raised, import a later mark or a later log.",
            Self::JobLogOnly => "Import the accounting records of the same days with it.",
        }
    }
}
