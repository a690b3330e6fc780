//! A kind of transaction, and the rule by which it is known.

use super::transaction::{RowCounts, rows_in};
use crate::scenario::{LogRule, Matcher, Name, Scenario, TableId, UnitOfRecovery};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TransactionKind {
    pub name: Name,
    pub rule: LogRule,
    /// The rule's tables are kept in order.
    pub(super) tables: Vec<TableId>,
}

impl TransactionKind {
    /// The kinds that a log's plans alone wouldn't give: those of split and renamed units.
    pub(super) fn all_in(scenario: &Scenario) -> Vec<Self> {
        let matcher = Matcher::new(scenario.table_names().iter());
        let of_unit = |unit: &UnitOfRecovery| {
            let rule = unit.in_log.as_ref().filter(|_| unit.takes_logs())?;
            (!rule.is_whole_plan() || !rule.plan.is(&unit.name)).then(|| Self {
                name: unit.name.clone(),
                rule: rule.clone(),
                tables: matcher.select(&rule.tables).rows,
            })
        };
        scenario
            .units_of_recovery
            .iter()
            .filter_map(of_unit)
            .collect()
    }

    /// `rows` are those of the transaction's replicated tables.
    pub(super) fn takes(&self, job: &str, rows: &[(TableId, RowCounts)]) -> bool {
        let has_the_tables = || rows.iter().map(|(table, _)| table).eq(&self.tables);
        let LogRule {
            min_rows,
            tables,
            job: own_job,
            ..
        } = &self.rule;
        min_rows.is_none_or(|least| least.0 <= rows_in(rows))
            && (tables.0.is_empty() || has_the_tables())
            && own_job.as_ref().is_none_or(|own| Name::new(job).is(own))
    }
}
