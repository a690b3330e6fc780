//! A sheet of each job's tables is a person's word. It narrows `*` for the jobs that it names, and
//! never takes a named table away.

use std::mem;
use std::sync::Arc;

use super::change_rows::{edit_rows, listed, rows_of};
use super::tables::require_known;
use crate::import::error::ImportError;
use crate::import::fact::JobTable;
use crate::import::facts::Facts;
use crate::import::table_finder::TableFinder;
use crate::scenario::{Change, Matcher, Name, Scenario, UnitOfRecovery};
use crate::text::first_few;

pub fn narrow(facts: &mut Facts, scenario: &mut Scenario) -> Result<(), ImportError> {
    if facts.job_tables.is_empty() {
        return Ok(());
    }
    let sheet = in_own_spelling(facts, scenario)?;
    let mut left = Vec::new();
    let units = Arc::make_mut(&mut scenario.units_of_recovery);
    for unit in units.iter_mut().filter(|unit| !unit.confirmed) {
        give_tables(unit, &sheet);
        if unit.changes.iter().any(Change::is_of_any_table) {
            left.push(unit.name.clone());
        }
    }
    if !left.is_empty() {
        let names = first_few(left, 4);
        facts
            .remarks
            .say(format!("No tables are given for the jobs of {names}."));
    }
    Ok(())
}

/// Gives the sheet's rows, with each table as the scenario spells it.
fn in_own_spelling(facts: &Facts, scenario: &Scenario) -> Result<Vec<JobTable>, ImportError> {
    let finder = TableFinder::new(scenario);
    let matcher = Matcher::new(scenario.table_names().iter());
    let mut unknown = Vec::new();
    let mut sheet = Vec::new();
    for (origin, row) in &facts.job_tables {
        let table = finder
            .spelling(&row.table)
            .map_err(|why| origin.error(why))?;
        if matcher.select_one::<usize>(&table).is_empty() {
            unknown.push((origin, &row.table));
        }
        sheet.push(JobTable {
            table,
            ..row.clone()
        });
    }
    require_known(&unknown).map(|()| sheet)
}

/// Gives the tables that the sheet has for a job of a plan, or for a plan that names no job.
fn tables_of(sheet: &[JobTable], plan: &Name, job: Option<&Name>) -> Vec<Name> {
    let is_its_job = |named: &Name| job.is_some_and(|job| named.matches(job));
    let is_its_row = |row: &&JobTable| {
        row.plan.as_ref().is_none_or(|named| named.matches(plan))
            && row.job.as_ref().is_none_or(is_its_job)
    };
    sheet
        .iter()
        .filter(is_its_row)
        .map(|row| row.table.clone())
        .collect()
}

fn give_tables(unit: &mut UnitOfRecovery, sheet: &[JobTable]) {
    let plan = unit.log_rule().plan;
    let by_job = match unit.jobs() {
        [] => vec![tables_of(sheet, &plan, None)],
        jobs => jobs
            .iter()
            .map(|job| tables_of(sheet, &plan, Some(job)))
            .collect(),
    };
    let given = by_job.concat();
    if given.is_empty() {
        return;
    }
    let has_every_job = by_job.iter().all(|tables| !tables.is_empty());
    let can_widen = unit.is_upper_bound();
    let evidence = unit.evidence.clone().unwrap_or_default();
    let changes = Arc::make_mut(&mut unit.changes);
    for change in mem::take(changes) {
        let tables = match change.is_of_any_table() {
            true => has_every_job.then(|| given.clone()),
            false => can_widen.then(|| [change.possible_tables().0, given.clone()].concat()),
        };
        // The rows of a table that accounting named stay there, apart from all others.
        let is_apart = |table: &Name| !evidence.names(&change.table) && !evidence.names(table);
        let table = tables
            .map(listed)
            .filter(is_apart)
            .unwrap_or(change.table.clone());
        edit_rows(changes, table, |rows| rows.add(rows_of(&change)));
    }
}
