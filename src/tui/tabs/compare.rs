//! The compare schedule: in full on its own tab, and in brief beside the workload.

use super::members::{MEMBERS, selected_member};
use crate::compare::{InterleaveResult, RunPlan};
use crate::report::explain::compare as explain;
use crate::scenario::{Compare, Key, Owner, Rows, Run, column_keys};
use crate::tui::grid::{Column, Grid, GridCell, Link};
use crate::tui::keys::Action;
use crate::tui::pane::{Band, Pane, Scene, Tab};

pub const TAB: Tab = Tab {
    title: "Compare",
    hints: &[
        Action::Enter,
        Action::Add,
        Action::Schedule,
        Action::NextTab,
        Action::Undo,
        Action::Save,
        Action::Export,
        Action::Preset,
        Action::Zoom,
        Action::Clear,
        Action::Find,
        Action::NextPane,
    ],
    bands,
};

const RUNS: Pane = Pane::of_grid("runs", runs);
const OPTIONS: Pane = Pane::of_grid("compare options", options);
const INTERLEAVES: Pane = Pane::of_grid("interleaves", interleaves);
const GANTT: Pane = Pane::of_picture("gantt", |scene| {
    super::gantt::picture(scene, selected_member(scene))
});
pub const SIDE_OPTIONS: Pane = Pane::of_grid("side options", side_options);
pub const SIDE_RUNS: Pane = Pane::of_grid("side runs", side_runs);

const NO_SECTION: &str = "Press a here to plan MIMIX compares.";

fn bands(scene: Scene) -> Vec<Band> {
    if scene.scenario().compare.is_none() {
        return vec![Band::wide(OPTIONS)];
    }
    vec![
        Band::wide(RUNS),
        Band::split(&[OPTIONS, INTERLEAVES], &[MEMBERS, GANTT], 52),
    ]
}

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

fn options(scene: Scene<'_>) -> Grid<'_> {
    // What is tried most often comes first.
    let first = [
        Compare::MB_PER_SECOND,
        Compare::INTERLEAVE,
        Compare::SUBSETS,
    ];
    let mut others = scene.places(Owner::Compare);
    others.retain(|place| !first.contains(&place.key));
    let places = first
        .map(|key| Owner::Compare.at(key))
        .into_iter()
        .chain(others)
        .collect();
    Grid::settings("Options", scene.scenario(), Owner::Compare, places).hinted(NO_SECTION)
}

fn side_options(scene: Scene<'_>) -> Grid<'_> {
    let title = match scene.scenario().compare {
        Some(_) => "Compare",
        None => "No compare schedule: Tab here and press a to start one",
    };
    let places = [Compare::SUBSETS, Compare::INTERLEAVE].map(|key| Owner::Compare.at(key));
    Grid::settings(title, scene.scenario(), Owner::Compare, places.into())
}

fn interleaves(scene: Scene<'_>) -> Grid<'_> {
    let outcomes: &[InterleaveResult] = scene
        .plan
        .compare
        .ready()
        .map_or(&[], |compare| &compare.alternatives);
    let columns = vec![
        Column::result("", |row| GridCell::text(outcomes[row].interleave)),
        Column::result("Missed", |row| outcomes[row].coverage.missed),
        Column::result("Repositions", |row| outcomes[row].repositions),
        Column::result("Fullest", |row| outcomes[row].fullest.map(GridCell::Share)),
    ];
    let grid = Grid::results("Interleaves (Enter picks one)", outcomes.len(), columns)
        .explained(|_| {
            "*NONE reads in sequence, but its bins move as a member grows. *CALC and a byte count \
         scatter the reads, and their bins stay put."
                .into()
        })
        .linked(|row| {
            Link::Set(
                Owner::Compare.at(Compare::INTERLEAVE),
                outcomes[row].interleave.to_string(),
            )
        });
    Grid {
        least_rows: 1,
        ..grid
    }
}
