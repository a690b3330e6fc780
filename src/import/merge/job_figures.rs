//! Ours: how the figures of one job raise its unit.

use std::sync::Arc;

use super::change_rows::{edit_rows, listed, rows_of};
use crate::import::jobs::{Figures, Job};
use crate::import::table_finder::TableFinder;
use crate::quantity::Count;
use crate::scenario::{Change, Evidence, EvidenceFrom, Name, UnitOfRecovery};
use crate::staging::{IMAGES_PER_UPDATE, RowCounts};

/// With more log records than this for each of its rows, a confirmed unit doesn't hold its job.
const MOST_RECORDS_A_ROW: u64 = 10;

/// A mass delete, a cascade or a trigger may not be in the counts of rows, so at least one update
/// is counted for every four log records.
fn images_for(log_records: u64) -> u64 {
    log_records.div_ceil(4) * IMAGES_PER_UPDATE.0
}

pub fn raise(unit: &mut UnitOfRecovery, job: &Job, finder: &TableFinder) {
    let threads = Count(job.most(Figures::threads_at_once));
    unit.concurrency = unit.concurrency.max(threads);

    let evidence = unit.evidence.get_or_insert_default();
    let hint = |figure: u64| (figure > 0).then_some(Count(figure));
    let average_rows = job.most(|most| most.rows_a_commit);
    evidence.average_rows = evidence.average_rows.max(hint(average_rows));
    evidence.log_records = evidence.log_records.max(hint(job.warned));
    if !job.by_table.is_empty() {
        evidence.from = EvidenceFrom::Accounting;
    }

    let mut named = Vec::new();
    let mut unknown = RowCounts::default();
    for (table, most) in &job.by_table {
        match finder.own_name(&Name::new(table)) {
            Some(table) => edit_rows(&mut named, table.clone(), |rows| rows.add(most.rows)),
            None => unknown.add(most.rows),
        }
    }
    let changes = Arc::make_mut(&mut unit.changes);
    for seen in named {
        let most = rows_of(&seen);
        edit_rows(changes, seen.table.clone(), |rows| rows.raise_to(most));
        if !evidence.names(&seen.table) {
            evidence.tables.0.push(seen.table);
        }
    }
    let log_records = job.most(|most| most.log_records).max(job.warned);
    let held = hold_unknown_rows(changes, evidence, unknown, log_records);
    unit.waiting = unit.waiting.and_then(|old| raised_waiting(old, job, held));
}

/// The rows of unknown tables go to the tables that a person gave, or else to `*`. This gives the
/// rows that those then have.
fn hold_unknown_rows(
    changes: &mut Vec<Change>,
    evidence: &Evidence,
    mut wanted: RowCounts,
    log_records: u64,
) -> RowCounts {
    let is_a_holder = |change: &&Change| !evidence.names(&change.table);
    let holders = Vec::from_iter(changes.iter().filter(is_a_holder));
    let mut held = RowCounts::default();
    for change in &holders {
        held.add(rows_of(change));
    }
    wanted.raise_to(held);
    let hidden = images_for(log_records).saturating_sub(wanted.images());
    wanted.updates += hidden.div_ceil(IMAGES_PER_UPDATE.0);
    if wanted != held {
        let tables = holders.iter().flat_map(|change| change.possible_tables().0);
        let tables = match holders[..] {
            [only] => only.table.clone(),
            _ => listed(tables.collect()),
        };
        let missing = RowCounts {
            inserts: wanted.inserts - held.inserts,
            updates: wanted.updates - held.updates,
            deletes: wanted.deletes - held.deletes,
        };
        edit_rows(changes, tables, |rows| rows.add(missing));
    }
    wanted
}

/// Twice the busiest week leaves room for a job to be run again. That says nothing of the job log's
/// transactions, so ten of those must fit too.
fn raised_waiting(old: Count, job: &Job, held: RowCounts) -> Option<Count> {
    let among = UnitOfRecovery::WAITING_AMONG;
    let for_accounting = Count(2 * job.most(Figures::threads_in_a_week));
    let warned = images_for(job.warned).saturating_mul(among.0);
    let for_job_log = Count(warned.div_ceil(held.images().max(1)));
    let waiting = old.max(for_accounting).max(for_job_log);
    (waiting < among).then_some(waiting)
}

/// Says what the files show of a job that its confirmed unit doesn't hold, if they show anything.
pub fn excess_over(unit: &UnitOfRecovery, job: &Job, finder: &TableFinder) -> Option<String> {
    let threads = Count(job.most(Figures::threads_at_once));
    let rows = Count(job.most(|most| most.rows_a_commit));
    let log_records = Count(job.most(|most| most.log_records_a_commit).max(job.warned));
    if threads > unit.concurrency {
        return Some(format!("{} at once", threads.of("thread")));
    }
    if rows > unit.rows_in_a_commit() {
        return Some(format!("{} a commit", rows.of("row")));
    }
    if log_records.0 > unit.rows_in_a_commit().0.saturating_mul(MOST_RECORDS_A_ROW) {
        return Some(format!(
            "{} in one transaction",
            log_records.of("log record")
        ));
    }
    let own = Vec::from_iter(
        unit.changes
            .iter()
            .map(Change::possible_tables)
            .flat_map(|tables| tables.0),
    );
    let mut named = job
        .by_table
        .keys()
        .filter_map(|table| finder.own_name(&Name::new(table)));
    let other = named.find(|table| !own.iter().any(|pattern| pattern.matches(table)))?;
    Some(format!("changes to {other}"))
}
