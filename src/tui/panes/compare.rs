//! The compare schedule: in full on its own tab, and in brief beside the workload.

use super::Scene;
use crate::compare::{ComparePlan, InterleaveResult, RunPlan};
use crate::report::explain::compare as explain;
use crate::scenario::{Compare, Key, Owner, Rows, Run, column_keys};
use crate::tui::grid::{Column, Grid, GridCell};

const NO_SECTION: &str = "Press a here to plan MIMIX compares.";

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

pub fn runs(scene: Scene<'_>) -> Grid<'_> {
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

pub fn side_runs(scene: Scene<'_>) -> Grid<'_> {
    let bin = |key, title| Column::key(scene.scenario(), Rows::Runs, key).titled(title);
    runs_with(scene, "Runs, by bin".into(), &[Run::DAY]).with([
        bin(Run::FIRST, "From"),
        bin(Run::LAST, "To"),
        of_run(scene, "Records", |run| run.reading.records),
        of_run(scene, "Time", |run| run.time),
        of_run(scene, "Used", |run| run.fullness.map(GridCell::Share)),
        of_run(scene, "", |run| run.fullness.map(GridCell::Bar)),
    ])
}

pub fn options(scene: Scene<'_>) -> Grid<'_> {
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

pub fn side_options(scene: Scene<'_>) -> Grid<'_> {
    let places = [Compare::SUBSETS, Compare::INTERLEAVE]
        .map(|key| Owner::Compare.at(key))
        .into();
    Grid::settings("Compare", scene.scenario(), Owner::Compare, places).hinted(NO_SECTION)
}

pub fn interleaves(scene: Scene<'_>) -> Grid<'_> {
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
    Grid { least_rows: 3, ..Grid::results("Interleaves (Enter picks one)", outcomes.len(), columns) }.explained(|_| {
        "*NONE reads in sequence, but its bins move as a member grows. *CALC and a byte count scatter the reads, and \
         their bins stay put."
            .into()
    })
}

pub fn members(scene: Scene<'_>) -> Grid<'_> {
    let Some(compare) = scene.plan.compare.ready() else {
        return Grid::results("Members", 0, vec![]);
    };
    let name = move |row: usize| &scene.scenario()[compare.cycle.members[row].table].name;
    let columns = vec![
        Column::result("Table", move |row| GridCell::text(name(row))),
        Column::result("Covered", |row| compare.members[row].covered),
        Column::result("Missed", |row| compare.members[row].missed),
    ];
    Grid::results("Members", compare.members.len(), columns)
        .hinted("Give a table its records, on tab 1.")
        .explained(move |row| {
            format!(
                "{}: {}.\n{}",
                name(row),
                explain::layout(&compare.cycle.members[row]),
                missed(compare, row, 100)
            )
        })
}

pub fn missed(compare: &ComparePlan, member: usize, most: usize) -> String {
    match compare.members[member].missed.0 {
        0 => "Nothing missed".into(),
        _ => format!("Missed: {}", explain::missed_ranges(compare, member, most)),
    }
}
