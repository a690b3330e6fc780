//! What an import saw of a unit, and which of a log's transactions are its own.

use super::name::{Name, Patterns};
use super::record::{Named, optional, record, required};
use super::value::words;
use super::workload::UnitOfRecovery;
use crate::quantity::Count;
use crate::text::first_few;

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

    /// Whether a log's transactions can be its own. A unit from accounting stays apart from those of
    /// a log, so that neither file lowers what the other gave, until a person confirms it.
    pub fn takes_logs(&self) -> bool {
        self.confirmed || !self.is_upper_bound()
    }

    /// Whether some units from a log have its plan and each of its jobs.
    pub fn is_shown_by(&self, logged: &[&Self]) -> bool {
        let plan = self.log_rule().plan;
        let has_its_plan = |other: &&&Self| {
            other
                .in_log
                .as_ref()
                .is_some_and(|rule| rule.plan.is(&plan))
        };
        let of_its_plan = || logged.iter().filter(has_its_plan);
        let is_logged = |job: &Name| {
            of_its_plan()
                .flat_map(|other| other.jobs())
                .any(|own| own.matches(job))
        };
        of_its_plan().next().is_some() && self.jobs().iter().all(is_logged)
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
