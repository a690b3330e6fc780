//! Ours: how the figures of one job raise its unit.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::change_rows::{add_rows, joined_tables, raise_rows, rows_of, with_rows};
use crate::import::jobs::{Crowding, Job, JobKey};
use crate::import::table_finder::TableFinder;
use crate::quantity::Count;
use crate::scenario::{Change, Evidence, EvidenceFrom, LogRule, Name, Patterns, UnitOfRecovery};
use crate::staging::{IMAGES_PER_UPDATE, RowCounts};

/// A mass delete, a cascade or a trigger may not be in the counts of rows, so at least one update
/// is counted for every so many log records.
const RECORDS_AN_UPDATE: u64 = 4;

/// With more log records than this for each of its rows, a confirmed unit doesn't hold its job.
const MOST_RECORDS_A_ROW: u64 = 10;

/// One job, with its tables found among the scenario's.
pub struct Seen {
    job: Job,
    names: Patterns,
    crowding: Crowding,
    waiting: Count,
    /// Accounting that is too short to set a unit's `waiting` may still raise it.
    can_set_waiting: bool,
    named_tables: Vec<Change>,
    in_unknown_tables: RowCounts,
}

fn images_for(log_records: u64) -> u64 {
    log_records.div_ceil(RECORDS_AN_UPDATE) * IMAGES_PER_UPDATE.0
}

impl Seen {
    pub fn new(key: &JobKey, mut job: Job, shows_waiting: bool, finder: &TableFinder) -> Self {
        let mut named_tables = Vec::new();
        let mut in_unknown_tables = RowCounts::default();
        for (table, rows) in job.most_rows() {
            match finder.own_name(&Name::new(table)) {
                Some(table) => add_rows(&mut named_tables, with_rows(table.clone(), rows)),
                None => in_unknown_tables.add(rows),
            }
        }
        let crowding = job.crowding();
        // Twice what was seen leaves room for a job to be run again.
        let waiting = Count(2 * crowding.in_busiest_week);
        Self {
            names: job.names(key),
            waiting,
            can_set_waiting: shows_waiting && job.has_threads(),
            job,
            crowding,
            named_tables,
            in_unknown_tables,
        }
    }

    /// Gives a unit that has none of the job's rows yet.
    pub fn empty_unit(&self, name: Name, key: &JobKey) -> UnitOfRecovery {
        let rule = LogRule {
            job: (!key.job.is_empty()).then(|| Name::new(&key.job)),
            ..LogRule::of_plan(Name::new(&key.plan))
        };
        let mut unit = UnitOfRecovery {
            name,
            in_log: Some(rule),
            ..UnitOfRecovery::default()
        };
        self.clear(&mut unit);
        unit
    }

    /// Takes an earlier import's figures off a unit. The tables that a person gave stay.
    pub fn clear(&self, unit: &mut UnitOfRecovery) {
        let old = unit.evidence.take().unwrap_or_default();
        let typed = Vec::from_iter(
            unit.changes
                .iter()
                .filter(|change| !is_named_by(&old, change)),
        );
        let tables = (!typed.is_empty()).then(|| joined_tables(typed));
        let change = tables.map(|tables| with_rows(tables, RowCounts::default()));
        unit.changes = Arc::new(Vec::from_iter(change));
        unit.concurrency = Count(1);
        unit.waiting = self.can_set_waiting.then_some(self.waiting);
        unit.evidence = Some(Evidence {
            from: EvidenceFrom::JobLog,
            jobs: old.jobs,
            ..Evidence::default()
        });
    }

    pub fn raise(&self, unit: &mut UnitOfRecovery) {
        let has_new_job = self.new_job(unit).is_some();
        unit.concurrency = unit.concurrency.max(Count(self.crowding.at_once));
        let evidence = unit.evidence.get_or_insert_default();
        self.add_to(evidence);
        let changes = Arc::make_mut(&mut unit.changes);
        for seen in &self.named_tables {
            raise_rows(changes, seen.clone());
        }
        // What a person said of the tables of some jobs says nothing of a new job's.
        let can_hold = |change: &&Change| match has_new_job {
            true => change.is_of_any_table(),
            false => !is_named_by(evidence, change),
        };
        let holders = Vec::from_iter(changes.iter().filter(can_hold));
        let mut held = RowCounts::default();
        for change in &holders {
            held.add(rows_of(change));
        }
        let missing = self.missing_from(held);
        if missing.all() > 0 {
            let tables = joined_tables(holders);
            add_rows(changes, with_rows(tables, missing));
            held.add(missing);
        }
        unit.waiting = self.raised_waiting(unit.waiting, held);
    }

    fn add_to(&self, evidence: &mut Evidence) {
        if self.job.has_threads() {
            evidence.from = EvidenceFrom::Accounting;
        }
        let jobs = evidence.jobs.0.iter().chain(&self.names.0);
        evidence.jobs = without_repeats(jobs);
        let named = self.named_tables.iter().map(|change| &change.table);
        evidence.tables = without_repeats(evidence.tables.0.iter().chain(named));
        let hint = |figure: u64| (figure > 0).then_some(Count(figure));
        evidence.average_rows = evidence.average_rows.max(hint(self.job.rows_a_commit));
        evidence.log_records = evidence.log_records.max(hint(self.job.warned_log_records));
    }

    /// Gives the rows in unknown tables that the job has beyond those that its unit holds.
    fn missing_from(&self, held: RowCounts) -> RowCounts {
        let mut wanted = self.in_unknown_tables;
        wanted.raise_to(held);
        let log_records = self
            .job
            .log_records_in_a_thread
            .max(self.job.warned_log_records);
        let hidden = images_for(log_records).saturating_sub(wanted.images());
        RowCounts {
            inserts: wanted.inserts - held.inserts,
            updates: wanted.updates - held.updates + hidden.div_ceil(IMAGES_PER_UPDATE.0),
            deletes: wanted.deletes - held.deletes,
        }
    }

    /// A `waiting` from accounting says nothing of the job log's transactions, so it must leave
    /// room for ten of those.
    fn raised_waiting(&self, old: Option<Count>, held: RowCounts) -> Option<Count> {
        let among = UnitOfRecovery::WAITING_AMONG;
        let warned = images_for(self.job.warned_log_records).saturating_mul(among.0);
        let for_job_log = Count(warned.div_ceil(held.images().max(1)));
        let waiting = old?.max(self.waiting).max(for_job_log);
        (waiting < among).then_some(waiting)
    }

    fn new_job(&self, unit: &UnitOfRecovery) -> Option<&Name> {
        let known = unit.jobs();
        let is_new = |name: &&Name| !known.iter().any(|own| own.matches(name));
        self.names
            .0
            .iter()
            .find(is_new)
            .filter(|_| !known.is_empty())
    }

    /// Says what the files show that a confirmed unit doesn't hold, if they show anything.
    pub fn excess_over(&self, unit: &UnitOfRecovery) -> Option<String> {
        let rows = unit.rows_in_a_commit().0;
        let log_records = self
            .job
            .log_records_a_commit
            .max(self.job.warned_log_records);
        let is_its_table = |table: &Name| {
            let mut own = unit
                .changes
                .iter()
                .flat_map(|change| change.possible_tables().0);
            own.any(|pattern| pattern.matches(table))
        };
        let mut tables = self.named_tables.iter().map(|change| &change.table);
        if self.crowding.at_once > unit.concurrency.0 {
            Some(format!(
                "{} at once",
                Count(self.crowding.at_once).of("thread")
            ))
        } else if self.job.rows_a_commit > rows {
            Some(format!(
                "{} a commit",
                Count(self.job.rows_a_commit).of("row")
            ))
        } else if log_records > rows.saturating_mul(MOST_RECORDS_A_ROW) {
            Some(format!(
                "{} in one transaction",
                Count(log_records).of("log record")
            ))
        } else if let Some(table) = tables.find(|table| !is_its_table(table)) {
            Some(format!("changes to {table}"))
        } else {
            self.new_job(unit).map(|job| format!("another job, {job}"))
        }
    }
}

/// Whether accounting itself named a change's table. Any other is unknown, or a person's word.
pub fn is_named_by(evidence: &Evidence, change: &Change) -> bool {
    evidence
        .tables
        .0
        .iter()
        .any(|table| table.is(&change.table))
}

/// Gives the names in order, without those that another of them matches.
fn without_repeats<'a>(names: impl Iterator<Item = &'a Name>) -> Patterns {
    let by_key = BTreeMap::from_iter(names.map(|name| (name.key(), name)));
    let patterns = Vec::from_iter(by_key.values().filter(|name| name.key().contains('*')));
    let is_matched = |name: &Name| {
        patterns
            .iter()
            .any(|other| !other.is(name) && other.matches(name))
    };
    Patterns(
        by_key
            .values()
            .filter(|name| !is_matched(name))
            .map(|&name| name.clone())
            .collect(),
    )
}
