//! The main screen: the answer, the units of recovery, the selected unit's changes, and the tables.

use super::answer;
use super::compare::SIDE_RUNS;
use super::formula::FORMULA;
use super::simulator::{SIMULATOR, TONIGHTS_BINS};
use super::size_bar::Colours;
use crate::plan::earlier_figures;
use crate::quantity::Movement;
use crate::report::Cell;
use crate::report::explain::staging as explain;
use crate::scenario::{Change, Rows, Table, UnitId, UnitOfRecovery, column_keys};
use crate::staging::{CONTROL_BYTES, RowKind, StagingPlan};
use crate::tui::grid::{Badge, Column, Grid};
use crate::tui::ids::PaneId;
use crate::tui::keys::Action::{
    Add, Clear, Enter, Export, Find, Fit, Import, NextPane, NextTab, Review, Save, Undo, Zoom,
};
use crate::tui::pane::{Pane, Picture, Scene, TabStop, plain};
use crate::tui::tab::{Band, Tab, shown};

pub const TAB: Tab = Tab {
    hints: &[
        Add, NextPane, NextTab, Save, Undo, Export, Enter, Import, Fit, Zoom, Clear, Find, Review,
    ],
    bands,
    pages: &[],
    is_shown: |_| true,
};

const UNITS: Pane = Pane::for_grid(PaneId::Units, units);
const CHANGES: Pane = Pane::for_grid(PaneId::Changes, changes);
const TABLES: Pane = Pane::for_grid(PaneId::Tables, tables);

const START: Pane = Pane::for_picture(PaneId::Start, |scene| {
    let lines = plain(WHAT_TO_COLLECT, scene.width, usize::MAX).count() as u16;
    let text = |width, height| plain(WHAT_TO_COLLECT, width, height).collect();
    Picture::from_lines("No size yet", 2..=lines, text)
})
.with_tab_stop(TabStop::Never);

const WHAT_TO_COLLECT: &str = "\
Type a unit of recovery below, or put these in a folder and press F6.
1. The catalog: run the SQL that `stageplan query` prints, or give DDL.
2. The subscriptions: Management Console's XML, or subscription,table.
3. Some days of log, or else accounting (SMF 101) and Db2's job log.
4. Any high-water marks, and a copy of the configuration member.";

fn bands(scene: Scene) -> Vec<Band> {
    /// From this height, there is room for the formula and for the runs.
    const TALL: u16 = 34;
    let scenario = scene.scenario();
    let has_units = !scenario.units_of_recovery.is_empty();
    let is_tall = scene.window.height >= TALL;
    let has_size = scene.plan.staging.is_some();
    let top = [
        (answer::pane(scene.plan), has_size),
        (START, !has_size && super::is_about_staging(scene)),
        (UNITS, true),
    ];
    let formula = (FORMULA, has_units && is_tall);
    if scenario.compare.is_some() {
        let left = shown(
            top.into_iter()
                .chain([(CHANGES, has_units), (TABLES, true), formula]),
        );
        let has_runs = scenario
            .compare
            .iter()
            .any(|compare| !compare.runs.is_empty());
        let side = shown([
            (SIMULATOR, true),
            (TONIGHTS_BINS, has_runs),
            (SIDE_RUNS, is_tall),
        ]);
        let percent = if scene.window.width < 120 { 43 } else { 38 };
        return vec![Band::split(&left, &side, percent)];
    }
    let mut bands = Band::stacked(top);
    bands.push(match has_units {
        true => Band::split(&[CHANGES], &[TABLES], 40),
        false => Band::wide(TABLES),
    });
    bands.extend(Band::stacked([formula]));
    bands
}

fn selected_unit(scene: Scene) -> Option<UnitId> {
    scene.selected(UNITS, scene.scenario().units_of_recovery.len())
}

fn units(scene: Scene<'_>) -> Grid<'_> {
    let plan = scene.plan;
    let scenario = scene.scenario();
    let keys = [UnitOfRecovery::NAME, UnitOfRecovery::CONCURRENCY];
    let mut grid = Grid::list("Units of recovery", scenario, Rows::Units, &keys);
    let Some(staging) = plan.staging.as_ref().filter(|_| grid.rows > 0) else {
        return grid
            .hinted("Type the name of a job or a transaction, such as ORDERS, and press Tab.");
    };
    let share = |row: usize| staging.share_of(staging.unit_totals[UnitId(row)]);
    grid = grid
        .with([
            Column::result("ChangeVolume", |unit| {
                staging.units[UnitId(unit)].volumes.change_volume
            }),
            Column::result("Share", move |unit| Cell::Share(share(unit))),
            Column::bar(move |unit| Some(share(unit))),
        ])
        .with_keys(
            scenario,
            &[UnitOfRecovery::COMMIT_EVERY, UnitOfRecovery::WAITING],
        )
        .with([Column::result("Total", |unit| {
            staging.unit_totals[UnitId(unit)]
        })])
        .with_keys(
            scenario,
            &[UnitOfRecovery::CONFIRMED, UnitOfRecovery::SPLITTABLE],
        );
    let old = scene.baseline.plan.staging.as_ref();
    if old.is_some_and(|old| old.unit_totals != staging.unit_totals) {
        grid = grid.with([Column::result("Change", move |row| {
            let (_, total, _) = earlier_figures(UnitId(row), &scene.baseline.plan, plan)?;
            let moved = Movement::between(total, staging.unit_totals[UnitId(row)]);
            Some(Cell::Measure(moved.to_string(), moved.0))
        })]);
    }
    if scenario.units_of_recovery.iter().any(|unit| unit.confirmed) {
        grid.title += " (✓ confirmed)";
    }
    let colours = Colours::new(staging);
    grid.badge = Some(Box::new(move |row| Badge {
        style: colours.of(UnitId(row)),
        is_confirmed: scenario[UnitId(row)].confirmed,
    }));
    grid.explained(move |row| explain_unit(scene, staging, UnitId(row)))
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
        let change = &unit.changes[row];
        let table = plan.links.tables_of(at)[row];
        let term = explain::term(scenario[table].record_length, change);
        let table = explain::table_of(plan, change, table);
        format!("{table}: {term} = {}", terms[row])
    };
    let most_rows = units.iter().map(|unit| unit.changes.len()).max();
    let title = format!("Changes in {}", unit.name);
    Grid::list(title, scenario, Rows::Changes(at), &keys)
        .with([Column::result("Bytes", |row| terms[row])])
        .hinted("Type a table that this unit changes.")
        .explained(explain)
        .reserving(most_rows.unwrap_or(0).min(8))
}

fn tables(scene: Scene<'_>) -> Grid<'_> {
    let scenario = scene.scenario();
    let mut keys = vec![Table::NAME, Table::RECORD_LENGTH];
    if scenario.compare.is_some() {
        keys.extend([Table::RECORDS, Table::GROWTH_PER_DAY]);
    }
    Grid::list("Tables", scenario, Rows::Tables, &keys)
        .hinted("Name each table in a unit's changes, or type or paste them here.")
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
