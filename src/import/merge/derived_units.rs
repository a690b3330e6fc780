//! Merges the units that were derived from a log into the scenario's.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashSet;

use crate::quantity::Count;
use crate::scenario::{Change, Evidence, NameIndex, Record, Rows, Scenario, UnitOfRecovery};
use crate::staging::{DerivedUnit, RowCounts, is_named_by_import};
use crate::text::first_few;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merge {
    /// A log is only a sample, so no figure is lowered.
    RaiseOnly,
    /// The units in the log get its figures, lower or not.
    Replace,
}

/// Keeps each unit that a person has written, renamed, set an option of or referred to.
pub fn forget_what_was_derived(scenario: &mut Scenario) {
    scenario.logs.imported = Arc::default();
    scenario.logs.accounted = Arc::default();
    scenario.logs.covered = Arc::default();
    let steps = scenario
        .what_ifs
        .iter()
        .flat_map(|what_if| what_if.steps.iter());
    let patterns = Vec::from_iter(steps.flat_map(|step| &step.units.0));
    let options = [
        UnitOfRecovery::COMMIT_EVERY,
        UnitOfRecovery::SPLITTABLE,
        UnitOfRecovery::AVERAGE_PERCENT,
    ];
    let is_untouched = |unit: &UnitOfRecovery| {
        is_named_by_import(unit)
            && options.iter().all(|&key| unit.is_default(key))
            && !patterns.iter().any(|pattern| pattern.matches(&unit.name))
    };
    let untouched = scenario.units().filter(|(_, unit)| is_untouched(unit));
    let rows = Vec::from_iter(untouched.map(|(id, _)| id.0));
    scenario.delete_rows(Rows::Units, &rows);
}

/// A log that is too short to set a unit's `waiting` may still raise it. Gives remarks for the user.
pub fn merge(
    derived: Vec<DerivedUnit>,
    merge: Merge,
    log_shows_waiting: bool,
    scenario: &mut Scenario,
) -> Vec<String> {
    let mut names = scenario.unit_keys();
    let is_of_bounds = derived.iter().all(|derived| derived.unit.is_upper_bound());
    let units = Arc::make_mut(&mut scenario.units_of_recovery);
    let mut seen = HashSet::default();
    let mut kept_higher = Vec::new();
    for DerivedUnit {
        mut unit, part_of, ..
    } in derived
    {
        let rule = unit.log_rule();
        if let Some(known) = units.iter_mut().find(|known| known.has_rule(&rule)) {
            let before = known.clone();
            if known.is_upper_bound() || unit.is_upper_bound() {
                *known = merged_with_bound(known, &unit);
            } else {
                *known = merged(known, &unit, merge, log_shows_waiting);
            }
            if (before.concurrency > unit.concurrency
                || all_rows(&before).all() > all_rows(&unit).all())
                && merge == Merge::RaiseOnly
            {
                kept_higher.push(known.name.clone());
            }
            seen.insert(known.name.key().to_owned());
            continue;
        }
        unit.waiting = unit.waiting.filter(|_| log_shows_waiting);
        unit.name = unit.name.unlike(&mut names);
        seen.insert(unit.name.key().to_owned());
        // The first rule that a transaction meets takes it, so a part goes before its whole.
        let whole = part_of.filter(|whole| !whole.is_whole_plan());
        let at = whole.and_then(|whole| units.iter().position(|known| known.has_rule(&whole)));
        units.insert(at.unwrap_or(units.len()), unit);
    }
    let mut notes = Vec::new();
    if !kept_higher.is_empty() {
        notes.push(format!(
            "Kept figures that are above the log's in {}. To take lower ones, give --replace.",
            first_few(kept_higher, 5)
        ));
    }
    let unseen = units.iter().filter(|unit| {
        !seen.contains(unit.name.key())
            && !unit.changes.is_empty()
            && unit.is_upper_bound() == is_of_bounds
    });
    let unseen = first_few(unseen.map(|unit| &unit.name), 5);
    if !unseen.is_empty() {
        notes.push(format!("Kept the units that aren't in the log: {unseen}."));
    }
    notes
}

/// A unit that any upper bound has raised is an upper bound.
fn joined_evidence(unit: &UnitOfRecovery, seen: &UnitOfRecovery) -> Option<Evidence> {
    let bound = [seen, unit].into_iter().find(|unit| unit.is_upper_bound());
    let mut evidence = bound
        .unwrap_or(seen)
        .evidence
        .clone()
        .or(unit.evidence.clone())?;
    let jobs = [unit.jobs(), seen.jobs()].concat();
    let jobs = BTreeMap::from_iter(jobs.iter().map(|job| (job.as_str(), job.clone())));
    evidence.jobs.0 = jobs.into_values().collect();
    Some(evidence)
}

pub fn all_rows(unit: &UnitOfRecovery) -> RowCounts {
    let mut all = RowCounts::default();
    for change in unit.changes.iter() {
        all.add([change.inserts.0, change.updates.0, change.deletes.0].into());
    }
    all
}

/// Adds a change's rows to the change of the same table, or appends it.
pub fn add_rows(changes: &mut Vec<Change>, rows: Change) {
    match changes.iter_mut().find(|own| own.table.is(&rows.table)) {
        Some(own) => {
            own.inserts.0 = own.inserts.0.saturating_add(rows.inserts.0);
            own.updates.0 = own.updates.0.saturating_add(rows.updates.0);
            own.deletes.0 = own.deletes.0.saturating_add(rows.deletes.0);
        }
        None => changes.push(rows),
    }
}

/// Rows of known tables are merged as usual. Of the rows whose tables are unknown, only those that
/// the known ones don't account for are kept. A job that is new to the unit may change any table.
fn merged_with_bound(unit: &UnitOfRecovery, seen: &UnitOfRecovery) -> UnitOfRecovery {
    let has_new_job = seen
        .jobs()
        .iter()
        .any(|job| !unit.jobs().iter().any(|own| own.matches(job)));
    let without_unknown = |unit: &UnitOfRecovery, is_forgotten: bool| {
        let known = unit
            .changes
            .iter()
            .filter(|row| row.table.key() != "*" && !is_forgotten);
        UnitOfRecovery {
            changes: Arc::new(known.cloned().collect()),
            ..unit.clone()
        }
    };
    let is_forgotten = has_new_job && unit.is_upper_bound();
    let (old, new) = (
        without_unknown(unit, is_forgotten),
        without_unknown(seen, false),
    );
    let mut joined = merged(&old, &new, Merge::RaiseOnly, false);
    let (mut most, known) = (all_rows(unit), all_rows(&joined));
    most.raise_to(all_rows(seen));
    let rest = Change {
        inserts: Count(most.inserts.saturating_sub(known.inserts)),
        updates: Count(most.updates.saturating_sub(known.updates)),
        deletes: Count(most.deletes.saturating_sub(known.deletes)),
        ..Change::default()
    };
    let rest = match (
        has_new_job && !unit.is_upper_bound(),
        seen.changes.iter().find(|row| row.table.key() == "*"),
    ) {
        // What a log showed of other jobs says nothing of this one's tables.
        (true, Some(all)) => all.clone(),
        _ => rest,
    };
    if rest != Change::default() {
        Arc::make_mut(&mut joined.changes).push(rest);
    }
    joined
}

/// The changes keep their order, and so their comments.
fn merged(
    unit: &UnitOfRecovery,
    seen: &UnitOfRecovery,
    merge: Merge,
    log_shows_waiting: bool,
) -> UnitOfRecovery {
    let pick = |old: Count, new: Count| {
        if merge == Merge::Replace {
            new
        } else {
            old.max(new)
        }
    };
    let [old_rows, seen_rows] =
        [unit, seen].map(|unit| NameIndex::<usize>::new(unit.changes.iter().map(|row| &row.table)));
    let kept = unit.changes.iter().filter_map(|old| {
        match seen_rows.row_of(&old.table).map(|at| &seen.changes[at]) {
            None => (merge == Merge::RaiseOnly).then(|| old.clone()),
            Some(new) => Some(Change {
                table: old.table.clone(),
                inserts: pick(old.inserts, new.inserts),
                updates: pick(old.updates, new.updates),
                deletes: pick(old.deletes, new.deletes),
            }),
        }
    });
    let added = seen
        .changes
        .iter()
        .filter(|new| old_rows.row_of(&new.table).is_none())
        .cloned();
    UnitOfRecovery {
        concurrency: pick(unit.concurrency, seen.concurrency),
        waiting: match merge {
            Merge::RaiseOnly if unit.waiting.is_some() => unit.waiting.max(seen.waiting),
            _ => seen.waiting.filter(|_| log_shows_waiting),
        },
        evidence: joined_evidence(unit, seen),
        changes: kept.chain(added).collect::<Vec<_>>().into(),
        ..unit.clone()
    }
}
