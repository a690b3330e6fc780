//! A named set of changes to try beside the scenario.

use super::name::{Name, Patterns};
use super::record::{Key, Named, Shared, optional, record, required};
use crate::quantity::{Bytes, Count, Decimal};
use crate::text::join;

record! {
    pub struct WhatIf as "what-if" {
        /// The what-if's name, such as Month end doubles.
        Value name: Name => required("Name");
        /// Applied in order. Each has units or tables, and one or more effects.
        List steps: Shared<Step> => optional("Steps");
    }
}

record! {
    pub struct Step as "step" {
        /// The units that it changes: names, or patterns with *.
        Patterns units: Patterns => optional("Units").names(Named::Unit);
        /// The tables that it changes: names, or patterns with *.
        Patterns tables: Patterns => optional("Tables").names(Named::Table);
        /// The row counts as a percentage of today's, rounded up. 200 doubles them.
        Value rows_percent: Option<Decimal> => optional("Rows %").at_most(1_000_000);
        /// The units' concurrency as a percentage of today's, rounded up. 0 retires a job.
        Value concurrency_percent: Option<Decimal> => optional("Concurrency %").at_most(1_000_000);
        /// The units commit every so many rows.
        Value commit_every: Option<Count> => optional("Commit").positive();
        /// Added to each table's record length.
        Value add_bytes: Option<Bytes> => optional("Add bytes").length();
        /// The subscription that the tables leave.
        Value from: Option<Name> => optional("From").names(Named::Subscription);
        /// The subscription that they join, which is made if it is new.
        Value to: Option<Name> => optional("To").names(Named::Subscription);
        /// The units' concurrency. It launches a planned job, which is a unit whose own is 0.
        Value concurrency: Option<Count> => optional("Concurrency");
    }
}

impl Step {
    /// The key at fault and what is wrong, if it can't be applied.
    pub fn check(&self) -> Result<(), (Key, String)> {
        let for_units = [
            (
                Self::CONCURRENCY_PERCENT,
                self.concurrency_percent.is_some(),
            ),
            (Self::COMMIT_EVERY, self.commit_every.is_some()),
            (Self::CONCURRENCY, self.concurrency.is_some()),
        ];
        let for_tables = [
            (Self::ADD_BYTES, self.add_bytes.is_some()),
            (Self::FROM, self.from.is_some()),
            (Self::TO, self.to.is_some()),
        ];
        let (subject, own, others) = match (self.units.0.is_empty(), self.tables.0.is_empty()) {
            (true, true) => {
                return Err((Self::UNITS, "this step needs `units` or `tables`".into()));
            }
            (false, false) => {
                return Err((
                    Self::TABLES,
                    "this step has both `units` and `tables`: give each a step".into(),
                ));
            }
            (false, true) => (Self::UNITS, &for_units[..], &for_tables[..]),
            (true, false) => (Self::TABLES, &for_tables[..], &for_units[..]),
        };
        if let Some(&(key, _)) = others.iter().find(|(_, is_given)| *is_given) {
            return Err((key, format!("`{key}` has no effect on `{subject}`")));
        }
        if self.rows_percent.is_none() && !own.iter().any(|(_, is_given)| *is_given) {
            let effects = join(own.iter().map(|(key, _)| key), ", ");
            return Err((
                subject,
                format!("this step has no effect: give it one of rows_percent, {effects}"),
            ));
        }
        match (&self.from, &self.to) {
            (Some(_), None) => Err((Self::TO, "a move needs `to`, as well as `from`".into())),
            (None, Some(_)) => Err((Self::FROM, "a move needs `from`, as well as `to`".into())),
            (Some(from), Some(to)) if from.is(to) => Err((
                Self::TO,
                format!("a move from {from} to itself has no effect"),
            )),
            _ => Ok(()),
        }
    }
}
