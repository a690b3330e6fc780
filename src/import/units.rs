//! `import trace`: merges the units derived from a log into the scenario.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::account::Imported;
use super::ledger::Ledger;
use super::log::LogOptions;
use crate::quantity::Count;
use crate::scenario::{Change, MeasuredOn, NameIndex, Scenario, UnitOfRecovery};
use crate::staging::Derived;
use crate::text::first_few;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merge {
    /// A trace is only a sample, so no figure is lowered.
    RaiseOnly,
    /// The units in the trace get its figures, lower or not.
    Replace,
}

pub fn units_from_trace(
    derived: &Derived,
    options: &LogOptions,
    scenario: &Scenario,
    merge: Merge,
) -> Imported {
    let mut draft = scenario.clone();
    options.save_in(&mut draft.logs);
    draft
        .logs
        .cover(derived.replay.days.iter().map(|day| MeasuredOn(day.date())));
    // Where two units stand for one kind, the first takes its figures.
    let mut rows = HashMap::default();
    let mut unseen = Vec::new();
    for (id, unit) in scenario.units() {
        match derived.replay.kind_of(unit) {
            Some(kind) => _ = rows.entry(kind).or_insert(id.0),
            None => unseen.push(&unit.name),
        }
    }
    let mut names: HashSet<String> = scenario
        .units()
        .map(|(_, unit)| unit.name.key().into())
        .collect();
    let mut kept_higher = Vec::new();
    let units = Arc::make_mut(&mut draft.units_of_recovery);
    for seen in &derived.units {
        let row = derived
            .replay
            .kind_of(seen)
            .and_then(|kind| rows.get(&kind));
        match row.map(|&row| &mut units[row]) {
            None => units.push(UnitOfRecovery {
                name: seen.name.unlike(&mut names),
                ..seen.clone()
            }),
            Some(unit) => {
                let replaced = merged(unit, seen, Merge::Replace);
                *unit = merged(unit, seen, merge);
                if *unit != replaced {
                    kept_higher.push(&seen.name);
                }
            }
        }
    }
    let mut notes = vec![format!(
        "Read {}. A trace is a sample: a busier day may need more.",
        Count(derived.replay.last.event).of("event")
    )];
    notes.extend(crate::report::log::cautions(&derived.replay));
    if !kept_higher.is_empty() {
        notes.push(format!(
            "Kept figures that are above the trace's in {}.",
            first_few(kept_higher, 20)
        ));
    }
    let unseen = first_few(unseen, 20);
    if !unseen.is_empty() {
        notes.push(format!(
            "Kept the units that aren't in the trace: {unseen}."
        ));
    }
    let mut ledger = Ledger::default();
    ledger.notes = notes;
    Imported::new(scenario, &draft, ledger)
}

/// The changes keep their order, and so their comments.
fn merged(unit: &UnitOfRecovery, seen: &UnitOfRecovery, merge: Merge) -> UnitOfRecovery {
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
    let changes = kept.chain(added).collect::<Vec<_>>().into();
    UnitOfRecovery {
        concurrency: pick(unit.concurrency, seen.concurrency),
        changes,
        ..unit.clone()
    }
}
