//! Units of recovery, the selected unit's changes, and tables.

use super::{Pane, Scene};
use crate::plan::UnitMovement;
use crate::report::explain::staging as explain;
use crate::scenario::{Change, Rows, Table, UnitId, UnitOfRecovery, column_keys};
use crate::staging::{CONTROL_BYTES, RowKind};
use crate::tui::grid::{Column, Grid, GridCell};

pub fn units(scene: Scene<'_>) -> Grid<'_> {
    let plan = scene.plan;
    let scenario = scene.scenario();
    let grid = Grid::list(
        "Units of recovery",
        scenario,
        Rows::Units,
        &[UnitOfRecovery::NAME, UnitOfRecovery::CONCURRENCY],
    );
    let Some(staging) = &plan.staging else {
        return grid.hinted(if scenario.tables.is_empty() {
            "Start with a table, below. Then come here and add each kind of transaction."
        } else {
            "Press a to add a kind of transaction, or i to import changes or a trace."
        });
    };
    let share = |row: usize| staging.share_of(staging.unit_totals[UnitId(row)]);
    let moved = move |row| UnitMovement::of(UnitId(row), scene.opened, plan);
    let results = [
        Column::result("ChangeVolume", |unit| {
            staging.units[UnitId(unit)].volumes.change_volume
        }),
        Column::result("Share", move |unit| GridCell::Share(share(unit))),
        Column::result("Total", |unit| staging.unit_totals[UnitId(unit)]),
        Column::result("", move |unit| GridCell::Bar(share(unit))),
        Column::result("Moved", move |unit| {
            moved(unit).map(|moved| GridCell::figure(moved.total.0, moved.total))
        }),
    ];
    grid.with(results).with_other_keys(scenario).explained(move |at| {
        let unit = &scenario[UnitId(at)];
let total = staging.unit_totals[UnitId(at)];
        let since = moved(at).map(|UnitMovement { change_volume, total, old_share }| {
            format!("\nSince opened: ChangeVolume {change_volume}, total {total}, share {old_share} to {}.", share(at))
        });
        let volume = explain::change_volume(plan, staging, UnitId(at));
        format!("{}: {volume}; x {} = {total}{}", unit.name, unit.concurrency, since.unwrap_or_default())
    })
}

pub fn changes(scene: Scene<'_>) -> Grid<'_> {
    let plan = scene.plan;
    let scenario = scene.scenario();
    let units = &scenario.units_of_recovery;
    let Some((at, staging)) = scene
        .view
        .selected(Pane::Units, units.len())
        .map(UnitId)
        .zip(plan.staging.as_ref())
    else {
        return Grid::list("Changes", scenario, Rows::Changes(UnitId(0)), &[])
            .hinted("Each unit's inserts, updates and deletes go here.");
    };
    let unit = &scenario[at];
    let terms = &staging.units[at].terms;
    let keys = column_keys::<Change>();
    let grid = Grid::list(
        format!("Changes in {}", unit.name),
        scenario,
        Rows::Changes(at),
        &keys,
    )
    .with([Column::result("Bytes", |row| terms[row])])
    .hinted("Press a here to add a table that this unit changes.")
    .explained(move |row| {
        let table = &scenario[plan.links.tables_of(at)[row]];
        format!(
            "{}: {} = {}",
            table.name,
            explain::term(table.record_length, &unit.changes[row]),
            terms[row]
        )
    });
    Grid {
        room: units
            .iter()
            .map(|unit| unit.changes.len())
            .max()
            .unwrap_or(0),
        ..grid
    }
}

pub fn tables(scene: Scene<'_>) -> Grid<'_> {
    let scenario = scene.scenario();
    let keys = column_keys::<Table>();
    Grid::list("Tables", scenario, Rows::Tables, &keys)
        .hinted("Press a to add a table, or i to import a catalog, or paste names and record lengths.")
        .explained(|row| {
            let name = &scenario.tables[row].name;
let length = scenario.tables[row].record_length;
            let [single, update] = [RowKind::InsertOrDelete, RowKind::Update].map(|kind| kind.cost(length));
            format!(
                "{name}: an insert or delete holds {CONTROL_BYTES} + {length} = {single} bytes, an update {update}."
            )
        })
}
