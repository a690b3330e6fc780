//! What a scenario knows about logs: how the site's are read, which days they covered, and which of
//! their transactions are a unit's own.

use super::measurement::MeasuredOn;
use super::name::{Name, Patterns};
use super::record::{Named, Shared, optional, record, required};
use super::value::{Kind, Scalar, words};
use super::workload::UnitOfRecovery;
use crate::quantity::{Count, LogTime};
use crate::text::first_few;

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
/// The days that the imported accounting and job logs spanned.
        List accounted: Shared<DaySpan> => optional("Days accounted");
        /// The log files that were imported. An import refuses another log of the same hours, unless
/// the two are given together.
List imported: Shared<ImportedLog> => optional("Logs imported");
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
        /// The seconds from its start to its end.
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
    }
}

impl Scalar for LogTime {
    const KIND: Kind = Kind::Choice;

    fn parse(text: &str) -> Result<Self, String> {
        let time = text.trim().parse().ok().and_then(Self::from_civil);
        time.ok_or_else(|| format!("`{text}` is not a time like 2026-09-30 23:15"))
    }
}

/// What a site's own value of `op` may be taken as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpMeaning {
    Insert,
    Update,
    Delete,
    Commit,
    Rollback,
    Skip,
}

words!(
    OpMeaning,
    "insert, update, delete, commit, rollback or skip",
    Insert = "insert",
    Update = "update",
    Delete = "delete",
    Commit = "commit",
    Rollback = "rollback",
    Skip = "skip"
);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OpWords(pub Vec<(Name, OpMeaning)>);

impl OpWords {
    pub fn set(&mut self, word: Name, meaning: OpMeaning) {
        match self.0.iter_mut().find(|(known, _)| known.is(&word)) {
            Some((_, old)) => *old = meaning,
            None => self.0.push((word, meaning)),
        }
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

impl UnitOfRecovery {
    /// Whether its counts are only upper bounds, from accounting or a job log.
    pub fn is_upper_bound(&self) -> bool {
        self.evidence
            .as_ref()
            .is_some_and(|evidence| evidence.from != EvidenceFrom::Log)
    }

    pub fn jobs(&self) -> &[Name] {
        self.evidence
            .as_ref()
            .map_or(&[], |evidence| &evidence.jobs.0)
    }

    /// Names the unit for someone who knows its jobs and not its plan, as in "DSNTEP2 (job PURGE)".
    pub fn name_with_jobs(&self) -> String {
        let name = self.name.short();
        let rule = self.in_log.as_ref().and_then(|rule| rule.job.as_ref());
        let jobs = rule.map_or(self.jobs(), std::slice::from_ref);
        match jobs {
            _ if jobs
                .iter()
                .all(|job| job.key() == "*" || self.name.key().contains(job.key())) =>
            {
                name
            }
            [job] => format!("{name} (job {})", job.short()),
            _ => format!(
                "{name} (jobs {})",
                first_few(jobs.iter().map(Name::short), 2)
            ),
        }
    }

    /// Whether a rule is this unit's own, whatever its letter case.
    pub fn has_rule(&self, rule: &LogRule) -> bool {
        match &self.in_log {
            Some(own) if !own.is_whole_plan() => own == rule,
            Some(own) => rule.is_whole_plan() && own.plan.is(&rule.plan),
            None => rule.is_whole_plan() && self.name.is(&rule.plan),
        }
    }
    /// A unit with no rule of its own stands for the plan of its name.
    pub fn log_rule(&self) -> LogRule {
        let by_name = || LogRule::of_plan(self.name.clone());
        self.in_log.clone().unwrap_or_else(by_name)
    }
}
