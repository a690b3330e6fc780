//! Puts each kind of fact into the draft. The result doesn't depend on the order of the files.

mod change_rows;
mod changes;
mod derived_units;
mod figures;
mod job_figures;
mod job_tables;
mod job_units;
mod logs;
mod peaks;
mod subscriptions;
mod tables;

pub use changes::merge as changes;
pub use derived_units::forget_what_was_derived;
pub use job_tables::narrow;
pub use job_units::merge as jobs;
pub use logs::merge as logs;
pub use peaks::merge as peaks;
pub use subscriptions::merge as subscriptions;
pub use tables::merge as tables;

use super::error::ImportError;
use super::facts::Facts;
use crate::scenario::{Name, Scenario};

/// Two copies of the member that differ are refused, since neither value would be safe to assume.
pub fn configured(facts: &Facts, scenario: &mut Scenario) -> Result<(), ImportError> {
    for (origin, values) in &facts.configured {
        let (first_origin, first) = &facts.configured[0];
        if values != first {
            let advice = "give only the member that is in force";
            let message =
                format!("the keyword is {values} here, and {first} in {first_origin}: {advice}");
            return Err(origin.error(message));
        }
        scenario.staging.configured = Some(*values);
    }
    Ok(())
}

/// New rows are added in the order of their facts. Sorted by name, that order is the same however
/// the files are named or split.
pub fn sort_by_name(facts: &mut Facts) {
    let order = |one: &Name, other: &Name| {
        alphanumeric_sort::compare_str(one.key(), other.key())
            .then(one.as_str().cmp(other.as_str()))
    };
    facts
        .tables
        .sort_by(|one, other| order(&one.1.record.name, &other.1.record.name));
    facts
        .units
        .sort_by(|one, other| order(&one.1.record.name, &other.1.record.name));
    facts
        .changes
        .sort_by(|one, other| order(&one.2.record.table, &other.2.record.table));
    facts
        .subscriptions
        .sort_by(|one, other| order(&one.1, &other.1).then(order(&one.2, &other.2)));
}
