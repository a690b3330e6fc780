//! Reads back every blue cell of a workbook that we exported.

use std::sync::Arc;

use super::draft::Draft;
use super::error::InputError;
use super::ledger::{Fate, Ledger};
use super::sheet::{Column, Columns, Input, Row};
use super::{changes, tables};
use crate::quantity::{Bytes, Count};
use crate::scenario::{
    EVERY_TABLE, Key, Name, ObservedPeak, Record, Scenario, StagingOptions, UnitOfRecovery,
};

/// The options on the Summary sheet, by their labels.
const OPTIONS: [(&str, Key); 5] = [
    ("Headroom %", StagingOptions::HEADROOM_PERCENT),
    ("Completed groups", StagingOptions::COMPLETED_GROUPS),
    ("Cover backlog (1 or 0)", StagingOptions::COVER_BACKLOG),
    ("Measured margin %", StagingOptions::MEASURED_MARGIN_PERCENT),
    ("Target lag, minutes", StagingOptions::TARGET_LAG_MINUTES),
];
const UNIT_KEYS: [Key; 3] = [
    UnitOfRecovery::CONCURRENCY,
    UnitOfRecovery::COMMIT_EVERY,
    UnitOfRecovery::REPEATS,
];

const UNIT: Column = Column::named("unit");
const SUBSCRIPTION: Column = Column::named("subscription");
const MEASURED_PEAK: Column = Column::named("measured peak");

pub fn is_ours(input: &Input) -> bool {
    let rows = input.sheet("Summary").unwrap_or_default();
    let has = |label: &str| {
        rows.iter()
            .any(|(_, cells)| cells.iter().any(|cell| cell == label))
    };
    has("TotalChangeVolume") && has("Rounding step")
}

/// The workbook's formulas take 1 for true.
fn as_typed(key: Key, cell: &str) -> &str {
    match cell {
        "1" if [StagingOptions::COVER_BACKLOG, UnitOfRecovery::REPEATS].contains(&key) => "true",
        "0" if [StagingOptions::COVER_BACKLOG, UnitOfRecovery::REPEATS].contains(&key) => "false",
        _ => cell,
    }
}

fn on_sheet(name: &str) -> impl Fn(InputError) -> InputError {
    move |error| InputError {
        message: format!("sheet {name}: {}", error.message),
        ..error
    }
}

fn each_row(
    input: &Input,
    all: Vec<Column>,
    mut read: impl FnMut(Row) -> Result<(), InputError>,
) -> Result<(), InputError> {
    let columns = Columns {
        needed: all.iter().map(|&column| vec![column]).collect(),
        all,
        renamed: vec![],
        expected: "the columns that were exported",
    };
    input.for_each_row(&columns, &mut Ledger::default(), |row| {
        read(row).map(|()| Fate::Read)
    })
}

pub fn import(input: &Input, draft: &mut Draft) -> Result<(), InputError> {
    // The other sheets and columns are ours too, so there is nothing to say of them.
    let ledger = draft.ledger.clone();
    tables::import(input, draft).map_err(on_sheet("Tables"))?;
    // The workbook's lengths are no catalog's, so another file may lower them.
    draft.tables.values_mut().for_each(|length| *length = None);
    units(input, draft).map_err(on_sheet("Units"))?;
    changes::import(input, draft).map_err(on_sheet("Changes"))?;
    draft.ledger = ledger;
    options(input, &mut draft.scenario).map_err(on_sheet("Summary"))?;
    peaks(input, draft).map_err(on_sheet("Subscriptions"))
}

fn options(input: &Input, scenario: &mut Scenario) -> Result<(), InputError> {
    let options: &mut dyn Record = &mut scenario.staging;
    for (line, cells) in input.sheet("Summary")? {
        if let Some(&(_, key)) = OPTIONS
            .iter()
            .find(|(label, _)| cells.first().is_some_and(|first| first == label))
        {
            let cell = cells.get(1).map_or("", String::as_str);
            let set = options.set(key, as_typed(key, cell));
            set.map_err(|why| InputError::at(line, format!("{key}: {why}")))?;
        }
    }
    Ok(())
}

fn units(input: &Input, draft: &mut Draft) -> Result<(), InputError> {
    let units = Arc::make_mut(&mut draft.scenario.units_of_recovery);
    let columns = [UNIT].into_iter().chain(UNIT_KEYS.map(Column::of));
    let mut rows: foldhash::HashMap<String, usize> = units
        .iter()
        .map(|unit| unit.name.key().to_owned())
        .zip(0..)
        .collect();
    each_row(input, columns.collect(), |row| {
        let name = Name::new(
            row.name(UNIT)?
                .ok_or_else(|| row.error("this row has no unit"))?,
        );
        draft.changes.entry(name.key().to_owned()).or_default();
        let at = *rows.entry(name.key().to_owned()).or_insert(units.len());
        if at == units.len() {
            units.push(UnitOfRecovery {
                name,
                ..UnitOfRecovery::default()
            });
        }
        for key in UNIT_KEYS {
            let cell = row.get(Column::of(key)).unwrap_or_default();
            row.set(&mut units[at], key, as_typed(key, cell))?;
        }
        Ok(())
    })
}

fn peaks(input: &Input, draft: &mut Draft) -> Result<(), InputError> {
    each_row(input, vec![SUBSCRIPTION, MEASURED_PEAK], |row| {
        let name = Name::new(row.name(SUBSCRIPTION)?.unwrap_or_default());
        let cell = row.get(MEASURED_PEAK).unwrap_or("0");
        let peak = Count::parse(cell).map_err(|why| row.error(why))?;
        let peak = Some(Bytes(peak.0)).filter(|peak| peak.0 > 0);
        if peak.is_some() && name.as_str() == EVERY_TABLE {
            draft.scenario.listed_subscriptions();
        }
        let Some(at) = draft
            .scenario
            .subscriptions
            .iter()
            .position(|known| known.name.is(&name))
        else {
            let note = |peak: Bytes| {
                format!(
                    "The scenario has no subscription {name}, so its peak of {peak} is left out."
                )
            };
            draft.ledger.notes.extend(peak.map(note));
            return Ok(());
        };
        if draft.scenario.subscriptions[at].measured_peak() == peak {
            return Ok(());
        }
        let subscription = &mut Arc::make_mut(&mut draft.scenario.subscriptions)[at];
        subscription.observed_peak = peak.map(ObservedPeak);
        if subscription.measured_peak() == peak {
            return Ok(());
        }
        Err(row.error(format!(
            "{name}'s measured peak is below one of its dated peaks: remove that in the scenario, or \
             export the workbook again"
        )))
    })
}
