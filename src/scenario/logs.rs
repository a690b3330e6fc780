//! What a scenario knows about logs: how the site's are read, and which days they covered.

use super::measurement::MeasuredOn;
use super::op_words::OpWords;
use super::record::{Shared, optional, record, required};
use super::value::{Kind, Scalar};
use crate::quantity::{Count, LogTime};

record! {
    pub struct LogSettings as "logs section" {
        /// The site's own heading for any of our columns, as last given with --column.
        Section columns: LogColumns => optional("Columns");
        /// What the site's own values of op mean, as last given with --op: {UPD: update}.
        Ops ops: OpWords => optional("Operations");
        /// True: a log's tables that no subscription has need no record length.
        Value skip_unsubscribed_tables: bool => optional("Skip unsubscribed tables");
        /// The days that the imported logs spanned.
        List covered: Shared<DaySpan> => optional("Days covered");
        /// The days that the imported accounting spanned.
        List accounted: Shared<DaySpan> => optional("Days accounted");
        /// The log files that were imported. An import refuses another log of the same hours, unless
        /// the two are given together.
        List imported: Shared<ImportedLog> => optional("Logs imported");
        /// The same for the files of accounting, with an entry for each member in each.
        List accounting: Shared<ImportedLog> => optional("Accounting imported");
    }
}

record! {
    pub struct LogColumns as "columns section" {
        /// The transaction's id.
        Value ur: Option<String> => optional("ur");
        /// What the line does.
        Value op: Option<String> => optional("op");
        /// The table.
        Value table: Option<String> => optional("table");
        /// The table's owner.
        Value schema: Option<String> => optional("schema");
        /// The kind of transaction.
        Value plan: Option<String> => optional("plan");
        /// The job or correlation id.
        Value job: Option<String> => optional("job");
        /// The line's time.
        Value time: Option<String> => optional("time");
        /// How many rows the line stands for, or none if no column says.
        Value rows: Option<String> => optional("rows");
        /// The change's log position.
        Value position: Option<String> => optional("position");
        /// The log position of its commit.
        Value commit_position: Option<String> => optional("commit_position");
        /// When the transaction began.
        Value start: Option<String> => optional("start");
        /// When it ended.
        Value end: Option<String> => optional("end");
        /// The rows that it inserted in the table.
        Value inserts: Option<String> => optional("inserts");
        /// The rows that it updated.
        Value updates: Option<String> => optional("updates");
        /// The rows that it deleted.
        Value deletes: Option<String> => optional("deletes");
        /// The commits of a thread, in accounting.
        Value commits: Option<String> => optional("commits");
        /// The log records that it wrote.
        Value log_records: Option<String> => optional("log_records");
        /// The day of its end, if the times have no dates.
        Value date: Option<String> => optional("date");
        /// The time from its start to its end, which is read if no start is given.
        Value elapsed: Option<String> => optional("elapsed");
        /// The thread's Db2 subsystem.
        Value subsystem: Option<String> => optional("subsystem");
    }
}

record! {
    pub struct DaySpan as "span" {
        /// The first day.
        Value from: MeasuredOn => required("From");
        /// The last day.
        Value to: MeasuredOn => required("To");
    }
}

record! {
    pub struct ImportedLog as "log" {
        /// The time of its first event.
        Value from: LogTime => required("From");
        /// The time of its last event.
        Value to: LogTime => required("To");
        /// The checksums of its first and its last change, by which it is known again.
        Value checksums: String => required("Checksums");
        /// The member of the data sharing group, if the file names it.
        Value member: Option<String> => optional("Member");
    }
}

impl Scalar for LogTime {
    const KIND: Kind = Kind::Choice;

    fn parse(text: &str) -> Result<Self, String> {
        let time = text.trim().parse().ok().and_then(Self::from_civil);
        time.ok_or_else(|| format!("`{text}` is not a time like 2026-09-30 23:15"))
    }
}

impl LogSettings {
    pub fn days_covered(&self) -> Count {
        let hours = |span: &DaySpan| span.to.0.duration_since(span.from.0).as_hours();
        let days = |span| hours(span).unsigned_abs() / 24 + 1;
        Count(self.covered.iter().map(days).sum())
    }
}

impl DaySpan {
    /// Adds some days to a list, and joins the spans that touch.
    pub fn add_days(list: &mut Shared<Self>, days: impl Iterator<Item = MeasuredOn>) {
        let mut spans = list.to_vec();
        spans.extend(days.map(|day| DaySpan { from: day, to: day }));
        spans.sort_by_key(|span| span.from);
        let mut joined: Vec<DaySpan> = Vec::new();
        for span in spans {
            let day_before = span.from.0.yesterday().unwrap_or(span.from.0);
            match joined.last_mut() {
                Some(last) if day_before <= last.to.0 => last.to = last.to.max(span.to),
                _ => joined.push(span),
            }
        }
        *list = joined.into();
    }
}
