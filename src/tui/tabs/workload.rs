//! Units of recovery, the selected unit's changes, and tables.

use super::compare::{SIDE_OPTIONS, SIDE_RUNS};
use crate::plan::{Plan, earlier_figures};
use crate::quantity::Movement;
use crate::report::Cell;
use crate::report::explain::staging as explain;
use crate::scenario::{Change, Rows, Table, TableId, UnitId, UnitOfRecovery, column_keys};
use crate::staging::{CONTROL_BYTES, RowKind, StagingPlan};
use crate::tui::grid::{Column, Grid};
use crate::tui::keys::Action::{
    Add, Clear, Enter, Export, Find, Fit, Import, NextPane, NextTab, Review, Save, Undo, Zoom,
};
use crate::tui::pane::{Band, Pane, PaneId, Picture, Scene, Tab, plain};

pub const TAB: Tab = Tab {
    title: "Workload",
    hints: &[
        Enter, Add, NextTab, Undo, Fit, Save, Export, Zoom, Clear, Find, Review, Import, NextPane,
    ],
    bands,
    pages: &[],
    is_shown: |_| true,
};

const UNITS: Pane = Pane::for_grid("units", units);
const CHANGES: Pane = Pane::for_grid("changes", changes);
const TABLES: Pane = Pane::for_grid("tables", tables);
const GANTT: Pane = Pane::for_picture("side gantt", |scene| {
    super::gantt::picture(scene, selected_table(scene))
});

const START: Pane = Pane::for_picture("start", |_| {
    let text = |width, height| plain(WHAT_TO_COLLECT, width, height).collect();
    Picture::from_lines("What to collect", 8..=12, text)
});

const WHAT_TO_COLLECT: &str = "\
Put these in one folder. Then press i and name it, or run `stageplan FOLDER`.

1. The catalog: run the SQL that `stageplan query` prints, or give DDL.
2. The subscriptions: Management Console's XML, or subscription,table.
3. Some days of log, or else accounting (SMF 101) and Db2's job log.
4. Any high-water marks, and a copy of the configuration member.

Or type a workload in: start with a table, below.";

fn bands(scene: Scene) -> Vec<Band> {
    /// The height from which there is room for the runs as well as their chart.
    const TALL: u16 = 34;
    /// The width from which the units' main columns fit beside the side pane.
    const WIDE: u16 = 120;
    let scenario = scene.scenario();
    if scenario.tables.is_empty() {
        return vec![Band::wide(START), Band::wide(TABLES)];
    }
    let workload: &[Pane] = if scenario.units_of_recovery.is_empty() {
        &[TABLES]
    } else {
        &[CHANGES, TABLES]
    };
    let is_wide = scene.window.width >= WIDE;
    let side: &[Pane] = match scenario.compare {
        None => &[],
        Some(_) if scene.window.height >= TALL => &[SIDE_OPTIONS, SIDE_RUNS, GANTT],
        Some(_) if is_wide => &[SIDE_OPTIONS, GANTT],
        Some(_) => &[GANTT],
    };
    if is_wide {
        vec![Band::split(&[&[UNITS], workload].concat(), side, 35)]
    } else {
        vec![Band::wide(UNITS), Band::split(workload, side, 35)]
    }
}

/// Gives the first pane to have the focus. With no tables yet, they are the first thing to add.
pub fn first_focus(plan: &Plan) -> PaneId {
    if plan.scenario.tables.is_empty() {
        TABLES.id
    } else {
        UNITS.id
    }
}

fn selected_unit(scene: Scene) -> Option<UnitId> {
    scene.selected(UNITS, scene.scenario().units_of_recovery.len())
}

/// The table of the selected change while the changes have the focus, or else the selected table.
fn selected_table(scene: Scene) -> Option<TableId> {
    if scene.view.has_focus(CHANGES.id)
        && let Some(unit) = selected_unit(scene)
    {
        let tables = scene.plan.links.tables_of(unit);
        if let Some(row) = scene.selected::<usize>(CHANGES, tables.len()) {
            return Some(tables[row]);
        }
    }
    scene.selected(TABLES, scene.scenario().tables.len())
}

fn units(scene: Scene<'_>) -> Grid<'_> {
    let plan = scene.plan;
    let scenario = scene.scenario();
    let keys = [
        UnitOfRecovery::NAME,
        UnitOfRecovery::CONCURRENCY,
        UnitOfRecovery::COMMIT_EVERY,
    ];
    let grid = Grid::list("Units of recovery", scenario, Rows::Units, &keys);
    let Some(staging) = plan.staging.as_ref().filter(|_| grid.rows > 0) else {
        return grid
            .hinted("Press a to add a kind of transaction, or i to import changes or a log.");
    };
    let share = |row: usize| staging.share_of(staging.unit_totals[UnitId(row)]);
    let moved = move |row| {
        let (_, total, _) = earlier_figures(UnitId(row), &scene.baseline.plan, plan)?;
        let moved = Movement::between(total, staging.unit_totals[UnitId(row)]);
        Some(Cell::Measure(moved.to_string(), moved.0))
    };
    let results = [
        Column::result("ChangeVolume", |unit| {
            staging.units[UnitId(unit)].volumes.change_volume
        }),
        Column::result("Total", |unit| staging.unit_totals[UnitId(unit)]),
        Column::result("Share", move |unit| Cell::Share(share(unit))),
        Column::result("", move |unit| Cell::Bar(share(unit))),
        Column::result("Change", moved),
    ];
    let other_inputs = [
        UnitOfRecovery::WAITING,
        UnitOfRecovery::CONFIRMED,
        UnitOfRecovery::SPLITTABLE,
    ];
    grid.with(results)
        .with_keys(scenario, &other_inputs)
        .explained(move |row| explain_unit(scene, staging, UnitId(row)))
}

fn explain_unit(scene: Scene, staging: &StagingPlan, id: UnitId) -> String {
    let unit = &scene.scenario()[id];
    let total = staging.unit_totals[id];
    let volume = explain::change_volume(scene.plan, staging, id);
    let mut text = format!("{}: {volume}; x {} = {total}", unit.name, unit.concurrency);
    if let Some((old_volume, old_total, old_share)) =
        earlier_figures(id, &scene.baseline.plan, scene.plan)
    {
        text += &format!(
            "\nSince {}: ChangeVolume {}, total {}, share {old_share} to {}.",
            scene.baseline.since,
            Movement::between(old_volume, staging.units[id].volumes.change_volume),
            Movement::between(old_total, total),
            staging.share_of(total)
        );
    }
    text
}

fn changes(scene: Scene<'_>) -> Grid<'_> {
    let plan = scene.plan;
    let scenario = scene.scenario();
    let units = &scenario.units_of_recovery;
    let Some((at, staging)) = selected_unit(scene).zip(plan.staging.as_ref()) else {
        return Grid::empty();
    };
    let unit = &scenario[at];
    let terms = &staging.units[at].terms;
    let keys = column_keys::<Change>();
    let explain = move |row: usize| {
        let (change, table) = (&unit.changes[row], plan.links.tables_of(at)[row]);
        let term = explain::term(scenario[table].record_length, change);
        let table = explain::table_of(plan, change, table);
        format!("{table}: {term} = {}", terms[row])
    };
    let most_rows = units.iter().map(|unit| unit.changes.len()).max();
    let title = format!("Changes in {}", unit.name);
    Grid::list(title, scenario, Rows::Changes(at), &keys)
        .with([Column::result("Bytes", |row| terms[row])])
        .hinted("Press a here to add a table that this unit changes.")
        .explained(explain)
        .reserving(most_rows.unwrap_or(0))
}

fn tables(scene: Scene<'_>) -> Grid<'_> {
    let scenario = scene.scenario();
    let keys = [
        Table::NAME,
        Table::RECORD_LENGTH,
        Table::RECORDS,
        Table::GROWTH_PER_DAY,
    ];
    Grid::list("Tables", scenario, Rows::Tables, &keys)
        .hinted(
            "Press a to add a table, or i to import a catalog, or paste names and record lengths.",
        )
        .explained(|row| {
            let name = &scenario.tables[row].name;
            let length = scenario.tables[row].record_length;
            let [single, update] =
                [RowKind::InsertOrDelete, RowKind::Update].map(|kind| kind.cost(length));
            format!(
                "{name}: an insert or delete holds {CONTROL_BYTES} + {length} = {single} bytes, \
                 an update {update}."
            )
        })
}
