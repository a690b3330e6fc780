//! A sheet of each job's tables is a person's word. It narrows `*` for the jobs that it names, and
//! never takes a named table away.

use std::mem;
use std::sync::Arc;

use super::change_rows::{add_rows, listed};
use super::job_figures::is_named_by;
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
        Given::new(unit, &sheet).apply_to(unit);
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

/// The tables that the sheet gives to a unit's jobs.
struct Given {
    tables: Vec<Name>,
    has_every_job: bool,
}

impl Given {
    fn new(unit: &UnitOfRecovery, sheet: &[JobTable]) -> Self {
        let plan = unit.log_rule().plan;
        let mut jobs = Vec::from_iter(unit.jobs().iter().map(Some));
        if jobs.is_empty() {
            jobs.push(None);
        }
        let mut given = Self {
            tables: vec![],
            has_every_job: true,
        };
        for job in jobs {
            let is_its_job = |named: &Name| job.is_some_and(|job| named.matches(job));
            let is_its_row = |row: &&JobTable| {
                row.plan.as_ref().is_none_or(|named| named.matches(&plan))
                    && row.job.as_ref().is_none_or(is_its_job)
            };
            let tables =
                Vec::from_iter(sheet.iter().filter(is_its_row).map(|row| row.table.clone()));
            given.has_every_job &= !tables.is_empty();
            given.tables.extend(tables);
        }
        given
    }

    fn apply_to(&self, unit: &mut UnitOfRecovery) {
        if self.tables.is_empty() {
            return;
        }
        let evidence = unit.evidence.clone().unwrap_or_default();
        let named = Vec::from_iter(
            unit.changes
                .iter()
                .filter(|change| !change.is_of_any_table())
                .flat_map(|change| change.possible_tables().0),
        );
        let is_new = |table: &&Name| !named.iter().any(|own| own.matches(table));
        let new_tables = Vec::from_iter(self.tables.iter().filter(is_new).cloned());
        let can_widen = unit.is_upper_bound() && !new_tables.is_empty();
        let changes = Arc::make_mut(&mut unit.changes);
        for mut change in mem::take(changes) {
            if change.is_of_any_table() && self.has_every_job {
                let narrowed = Change {
                    table: listed(self.tables.clone()),
                    ..change.clone()
                };
                // The next import must still tell these rows from those that accounting named.
                if !is_named_by(&evidence, &narrowed) {
                    change = narrowed;
                }
            } else if can_widen && !change.is_of_any_table() && !is_named_by(&evidence, &change) {
                change.table = listed([change.possible_tables().0, new_tables.clone()].concat());
            }
            add_rows(changes, change);
        }
    }
}
