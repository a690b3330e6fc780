//! Narrows the rows of unknown tables to the tables that their jobs are known to change.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::derived_units::add_rows;
use super::tables::require_known;
use crate::import::error::ImportError;
use crate::import::fact::JobTable;
use crate::import::facts::Facts;
use crate::import::table_finder::TableFinder;
use crate::scenario::{Change, Matcher, Name, Patterns, Scenario, UnitOfRecovery};
use crate::text::first_few;

/// Gives the tables that a person or an earlier sheet has given to the units from accounting, so
/// that the next import of accounting keeps them.
pub fn known_tables(scenario: &Scenario) -> Vec<JobTable> {
    let mut rows = Vec::new();
    for (_, unit) in scenario.units().filter(|(_, unit)| unit.is_upper_bound()) {
        let jobs = unit.jobs().iter().cloned().map(Some);
        for job in jobs.chain(unit.jobs().is_empty().then_some(None)) {
            let tables = unit
                .changes
                .iter()
                .flat_map(|change| change.possible_tables().0);
            let plan = Some(unit.log_rule().plan);
            rows.extend(tables.map(|table| JobTable {
                plan: plan.clone(),
                job: job.clone(),
                table,
            }));
        }
    }
    rows
}

/// Gives the tables of all a unit's jobs, unless those of any job are unknown.
fn tables_of(unit: &UnitOfRecovery, rows: &[JobTable]) -> Option<Name> {
    let plan = unit.log_rule().plan;
    let jobs = unit
        .jobs()
        .iter()
        .map(Some)
        .chain(unit.jobs().is_empty().then_some(None));
    let mut tables = BTreeMap::new();
    for job in jobs {
        let is_own = |row: &&JobTable| {
            let is_its_job = |own: &Name| job.is_some_and(|job| own.matches(job));
            row.plan.as_ref().is_none_or(|own| own.matches(&plan))
                && row.job.as_ref().is_none_or(is_its_job)
        };
        let mut own = rows.iter().filter(is_own).peekable();
        own.peek()?;
        tables.extend(own.map(|row| (row.table.key(), row.table.clone())));
    }
    let is_any = tables.contains_key("*");
    (!is_any).then(|| Name::new(&Patterns(tables.into_values().collect()).to_string()))
}

pub fn narrow(
    facts: &mut Facts,
    known: &[JobTable],
    scenario: &mut Scenario,
) -> Result<(), ImportError> {
    if facts.job_tables.is_empty() && known.is_empty() {
        return Ok(());
    }
    let (finder, matcher) = (
        TableFinder::new(scenario),
        Matcher::new(scenario.table_names().iter()),
    );
    let mut unknown = Vec::new();
    let mut sheet = Vec::new();
    for (origin, JobTable { plan, job, table }) in &facts.job_tables {
        let spelling = finder.spelling(table).map_err(|why| origin.error(why))?;
        if matcher.select_one::<usize>(&spelling).is_empty() {
            unknown.push((origin, table));
        }
        sheet.push(JobTable {
            plan: plan.clone(),
            job: job.clone(),
            table: spelling,
        });
    }
    require_known(&unknown)?;
    let mut left = Vec::new();
    for unit in Arc::make_mut(&mut scenario.units_of_recovery) {
        let from_sheet = tables_of(unit, &sheet);
        // A new sheet replaces what an earlier one said.
        let is_replaced = from_sheet.is_some() && unit.is_upper_bound() && unit.changes.len() == 1;
        let Some(at) = unit
            .changes
            .iter()
            .position(|row| is_replaced || row.table.key() == "*")
        else {
            continue;
        };
        let Some(table) = from_sheet.or_else(|| tables_of(unit, known)) else {
            left.push(unit.name.clone());
            continue;
        };
        let changes = Arc::make_mut(&mut unit.changes);
        let rows = changes.remove(at);
        add_rows(changes, Change { table, ..rows });
    }
    if !sheet.is_empty() && !left.is_empty() {
        facts.remarks.say(format!(
            "No tables are given for the jobs of {}.",
            first_few(left, 4)
        ));
    }
    Ok(())
}
