//! Merges the units and the changes that people have typed into sheets.

use std::mem;
use std::sync::Arc;

use foldhash::HashMap;
use foldhash::HashSet;

use super::change_rows::rows_of;
use super::figures::Figures;
use super::tables::require_known;
use crate::import::draft::Draft;
use crate::import::error::ImportError;
use crate::import::facts::Facts;
use crate::import::table_finder::TableFinder;
use crate::scenario::{Change, UnitOfRecovery};

pub fn merge(facts: &mut Facts, draft: &mut Draft) -> Result<(), ImportError> {
    if facts.units.is_empty() {
        return Ok(());
    }
    let finder = TableFinder::new(&draft.scenario);
    let mut unknown = Vec::new();
    let units = Arc::make_mut(&mut draft.scenario.units_of_recovery);
    let old_count = units.len();
    let confirmed = Vec::from_iter(
        units
            .iter()
            .cloned()
            .enumerate()
            .filter(|(_, unit)| unit.confirmed),
    );
    let keys = units.iter().map(|unit| unit.name.key().to_owned());
    let mut unit_rows: HashMap<String, usize> = keys.zip(0..).collect();
    let mut settings = Figures::new();
    for (origin, given) in &facts.units {
        let name = &given.record.name;
        let row = *unit_rows
            .entry(name.key().to_owned())
            .or_insert(units.len());
        if row == units.len() {
            units.push(UnitOfRecovery {
                name: name.clone(),
                ..UnitOfRecovery::default()
            });
        }
        settings.merge(row, &mut units[row], (origin, given))?;
        draft.changes.entry(name.key().to_owned()).or_default();
    }
    for (origin, given) in &facts.units {
        let name = &given.record.name;
        let row = unit_rows[name.key()];
        if row >= old_count && !settings.has(row, UnitOfRecovery::CONCURRENCY) {
            return Err(origin.error(format!("{name} needs a concurrency on its first row")));
        }
    }

    let mut change_rows = HashMap::default();
    for (at, unit) in units.iter().enumerate() {
        let keys = unit
            .changes
            .iter()
            .map(|change| (at, change.table.key().to_owned()));
        change_rows.extend(keys.zip(0..));
    }
    let mut counts = Figures::new();
    for (origin, unit, given) in &facts.changes {
        let table = finder
            .spelling(&given.record.table)
            .map_err(|why| origin.error(why))?;
        if finder.find(&table) == Ok(None) && !table.key().contains(['*', ',']) {
            unknown.push((origin, &given.record.table));
        }
        let at = unit_rows[unit.key()];
        let key = table.key().to_owned();
        let changes = Arc::make_mut(&mut units[at].changes);
        let row = *change_rows
            .entry((at, key.clone()))
            .or_insert(changes.len());
        if row == changes.len() {
            changes.push(Change {
                table,
                ..Change::default()
            });
        }
        counts.merge((at, row), &mut changes[row], (origin, given))?;
        draft
            .changes
            .entry(unit.key().to_owned())
            .or_default()
            .insert(key);
    }
    require_known(&unknown)?;
    let mut names = unit_rows.into_keys().collect();
    for (row, unit) in confirmed {
        let given = mem::replace(&mut units[row], unit);
        if given != units[row] {
            keep_beside_confirmed(given, row, units, &mut names, facts);
        }
    }
    facts.remarks.say_if_any(settings.remark());
    facts.remarks.say_if_any(counts.remark());
    Ok(())
}

/// No import changes a confirmed unit. What a sheet gives it becomes a unit of its own, if that is more.
fn keep_beside_confirmed(
    mut given: UnitOfRecovery,
    row: usize,
    units: &mut Vec<UnitOfRecovery>,
    names: &mut HashSet<String>,
    facts: &mut Facts,
) {
    let confirmed = &units[row];
    let name = confirmed.name.clone();
    let is_held = |change: &Change| {
        confirmed.changes.iter().any(|own| {
            let mut larger = rows_of(own);
            larger.raise_to(rows_of(change));
            own.table.is(&change.table) && larger == rows_of(own)
        })
    };
    if given.concurrency <= confirmed.concurrency && given.changes.iter().all(is_held) {
        facts
            .remarks
            .say(format!("{name} is confirmed, so it keeps its own figures."));
        return;
    }
    given.confirmed = false;
    let is_the_same = |unit: &&UnitOfRecovery| {
        !unit.confirmed && unit.concurrency == given.concurrency && unit.changes == given.changes
    };
    let earlier = units.iter().find(is_the_same).map(|unit| unit.name.clone());
    given.name = earlier.clone().unwrap_or_else(|| name.unlike(names));
    facts
        .remarks
        .say_beyond_confirmed(&name, "larger figures in a sheet", &given.name);
    if earlier.is_none() {
        units.push(given);
    }
}
