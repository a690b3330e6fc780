//! What a scenario knows about logs: which of their transactions are a unit's own.

use super::name::{Name, Patterns};
use super::record::{Named, optional, record, required};
use super::workload::UnitOfRecovery;
use crate::quantity::Count;

record! {
    pub struct LogRule as "rule" {
        /// Their plan. In a log with no plans, the name that an import gives their shape.
        Value plan: Name => required("Plan");
        /// Only those of this job or correlation id.
        Value job: Option<Name> => optional("Job");
        /// Only those that change these tables and no others.
        Patterns tables: Patterns => optional("Tables").names(Named::Table);
        /// Only those that change this many rows or more.
        Value min_rows: Option<Count> => optional("Least rows");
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

impl UnitOfRecovery {
    /// A unit with no rule of its own stands for the plan of its name.
    pub fn log_rule(&self) -> LogRule {
        let by_name = || LogRule::of_plan(self.name.clone());
        self.in_log.clone().unwrap_or_else(by_name)
    }
}
