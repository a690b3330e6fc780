//! The compare's runs, as a grid.

use crate::compare::RunPlan;
use crate::report::explain::compare as explain;
use crate::scenario::{Key, Rows, Run, column_keys};
use crate::tui::grid::{Column, Grid, GridCell};
use crate::tui::pane::{Pane, Scene};

pub const RUNS: Pane = Pane::of_grid("runs", runs);

pub const SIDE_RUNS: Pane = Pane::of_grid("side runs", side_runs);

fn of_run<'a, E: Into<GridCell> + 'a>(
    scene: Scene<'a>,
    title: &'static str,
    entry: fn(&RunPlan) -> E,
) -> Column<'a> {
    Column::result(title, move |row| {
        scene
            .plan
            .compare
            .ready()
            .map(|compare| entry(&compare.runs[row]))
    })
}

fn runs_with<'a>(scene: Scene<'a>, title: String, keys: &[Key]) -> Grid<'a> {
    let plan = scene.plan;
    let scenario = scene.scenario();
    Grid::list(title, scenario, Rows::Runs, keys)
        .hinted("Press a here to add a run, or p for a preset.")
        .explained(|row| {
            match (
                &scenario.compare,
                plan.compare.ready(),
                plan.compare.problem(),
            ) {
                (Some(section), Some(compare), _) => explain::run(section, compare, row),
                (_, _, problem) => problem.map(ToString::to_string).unwrap_or_default(),
            }
        })
}

fn runs(scene: Scene<'_>) -> Grid<'_> {
    let planned = scene.plan.compare_section();
    let outlook = planned.and_then(|(section, compare)| explain::outlook(section, compare));
    let title = outlook.map_or("Runs".into(), |outlook| format!("Runs. {outlook}"));
    runs_with(scene, title, &column_keys::<Run>()).with([
        of_run(scene, "Time", |run| run.time),
        of_run(scene, "Used", |run| run.fullness.map(GridCell::Share)),
        of_run(scene, "", |run| run.fullness.map(GridCell::Bar)),
        of_run(scene, "Records", |run| run.reading.records),
        of_run(scene, "Bytes", |run| run.reading.bytes),
        of_run(scene, "Repositions", |run| run.reading.repositions),
    ])
}

fn side_runs(scene: Scene<'_>) -> Grid<'_> {
    let bin = |key, title| Column::key(scene.scenario(), Rows::Runs, key).titled(title);
    runs_with(scene, "Runs, for all tables".into(), &[Run::DAY]).with([
        bin(Run::FIRST, "From"),
        bin(Run::LAST, "To"),
        of_run(scene, "Records", |run| run.reading.records),
        of_run(scene, "Time", |run| run.time),
        of_run(scene, "Used", |run| run.fullness.map(GridCell::Share)),
        of_run(scene, "", |run| run.fullness.map(GridCell::Bar)),
    ])
}
