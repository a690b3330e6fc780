//! The compare schedule: in full on its own tab, and in brief beside the workload.

use super::week::{FORECAST, WEEK};
use crate::compare::{ComparePlan, RunPlan};
use crate::report::Cell;
use crate::report::explain::compare as explain;
use crate::report::tables;
use crate::scenario::{Compare, Key, Owner, Rows, Run, TableId, column_keys};
use crate::text::join;
use crate::tui::grid::{Column, Grid, Link};
use crate::tui::keys::Action::{
    Add, Clear, Enter, Export, Find, NextPane, NextTab, Preset, Save, Schedule, Undo, Zoom,
};
use crate::tui::pane::{Band, Pane, Scene, Tab};

pub const TAB: Tab = Tab {
    title: "Compare",
    hints: &[
        Enter, Add, Schedule, NextTab, Undo, Save, Export, Preset, Zoom, Clear, Find, NextPane,
    ],
    bands,
    pages: &[],
    is_shown: |scenario| scenario.compare.is_some(),
};

const OPTIONS: Pane = Pane::for_grid("compare options", options);
const INTERLEAVES: Pane = Pane::for_grid("interleaves", interleaves);
const GANTT: Pane = Pane::for_picture("gantt", |scene| {
    super::gantt::picture(scene, selected_member(scene))
});
pub const SIDE_OPTIONS: Pane = Pane::for_grid("side options", side_options);

/// There is no room for every picture, so those of time give way to that of a member's records
/// while the focus is on a member or an interleave.
fn bands(scene: Scene) -> Vec<Band> {
    const TALL: u16 = 36;
    let Some((section, _)) = scene.plan.compare_section() else {
        return vec![Band::wide(RUNS), Band::wide(OPTIONS)];
    };
    let has_starts = section.runs.iter().any(|run| run.start.is_some());
    let right: &[Pane] = if !has_starts || scene.is_on(&[MEMBERS, INTERLEAVES, GANTT]) {
        &[MEMBERS, GANTT]
    } else if scene.window.height >= TALL {
        &[MEMBERS, WEEK, FORECAST]
    } else if scene.is_on(&[OPTIONS, FORECAST]) {
        &[MEMBERS, FORECAST]
    } else {
        &[WEEK]
    };
    vec![
        Band::wide(RUNS),
        Band::split(&[OPTIONS, INTERLEAVES], right, 52),
    ]
}

fn options(scene: Scene<'_>) -> Grid<'_> {
    // What is tried most often comes first.
    let first = [
        Compare::MB_PER_SECOND,
        Compare::INTERLEAVE,
        Compare::SUBSETS,
    ];
    let mut places = scene.places(Owner::Compare);
    places.sort_by_key(|place| first.iter().take_while(|&&key| key != place.key).count());
    Grid::settings("Options", scene.scenario(), places)
}

fn side_options(scene: Scene<'_>) -> Grid<'_> {
    let places = [Compare::SUBSETS, Compare::INTERLEAVE].map(|key| Owner::Compare.at(key));
    Grid::settings("Compare", scene.scenario(), places.into())
}

fn interleaves(scene: Scene<'_>) -> Grid<'_> {
    let Some(compare) = scene.plan.compare.ready() else {
        return Grid::empty();
    };
    let meaning = "*NONE reads in sequence, but its bins move as a member grows. *CALC and a byte \
                   count scatter the reads, and their bins stay put.";
    let place = Owner::Compare.at(Compare::INTERLEAVE);
    Grid::from_table(
        "Interleaves (Enter picks one)",
        tables::interleaves(compare),
    )
    .explained(|_| meaning.into())
    .linked(move |row| Link::Set(place, compare.alternatives[row].interleave.to_string()))
}

pub const RUNS: Pane = Pane::for_grid("runs", runs);

pub const SIDE_RUNS: Pane = Pane::for_grid("side runs", side_runs);

fn run_column<'a, E: Into<Cell> + 'a>(
    scene: Scene<'a>,
    title: &'static str,
    entry: fn(&RunPlan) -> E,
) -> Column<'a> {
    let compare = scene.plan.compare.ready();
    Column::result(title, move |row| Some(entry(&compare?.runs[row])))
}

fn runs_with<'a>(scene: Scene<'a>, title: String, keys: &[Key]) -> Grid<'a> {
    let plan = scene.plan;
    let scenario = scene.scenario();
    Grid::list(title, scenario, Rows::Runs, keys)
        .hinted("Press a here to add a run, or p for a preset.")
        .explained(|row| match plan.compare_section() {
            Some((section, compare)) => explain::run(section, compare, row),
            None => join(plan.compare.problem(), ""),
        })
}

fn runs(scene: Scene<'_>) -> Grid<'_> {
    let planned = scene.plan.compare_section();
    let outlook = planned.and_then(|(section, compare)| explain::outlook(section, compare));
    let title = outlook.map_or("Runs".into(), |outlook| format!("Runs. {outlook}"));
    runs_with(scene, title, &column_keys::<Run>()).with([
        run_column(scene, "Time", |run| run.time),
        run_column(scene, "Used", |run| run.fullness.map(Cell::Share)),
        run_column(scene, "", |run| run.fullness.map(Cell::Bar)),
        run_column(scene, "Records", |run| run.reading.records),
        run_column(scene, "Bytes", |run| run.reading.bytes),
        run_column(scene, "Repositions", |run| run.reading.repositions),
    ])
}

fn side_runs(scene: Scene<'_>) -> Grid<'_> {
    let bin = |key, title| Column::key(scene.scenario(), Rows::Runs, key).titled(title);
    runs_with(scene, "Runs, for all tables".into(), &[Run::DAY]).with([
        bin(Run::FIRST, "From"),
        bin(Run::LAST, "To"),
        run_column(scene, "Records", |run| run.reading.records),
        run_column(scene, "Time", |run| run.time),
        run_column(scene, "Used", |run| run.fullness.map(Cell::Share)),
        run_column(scene, "", |run| run.fullness.map(Cell::Bar)),
    ])
}

const MEMBERS: Pane = Pane::for_grid("members", members);

fn members(scene: Scene<'_>) -> Grid<'_> {
    let Some(compare) = scene.plan.compare.ready() else {
        return Grid::empty();
    };
    let costs = compare.costs();
    let member = move |row: usize| &compare.cycle.members[costs[row].member];
    let name = move |row: usize| &scene.scenario()[member(row).table].name;
    let coverage = move |row: usize| compare.members[costs[row].member];
    let columns = vec![
        Column::result("Table", move |row| Cell::text(name(row))),
        Column::result("Time", move |row| costs[row].time),
        Column::result("Bytes", move |row| Cell::Size(costs[row].bytes)),
        Column::result("Missed", move |row| coverage(row).missed),
        Column::result("Covered", move |row| coverage(row).covered),
    ];
    Grid::results("Members, longest first", costs.len(), columns)
        .hinted("Give a table its records, on the Workload tab.")
        .explained(move |row| {
            let missed = missed(compare, costs[row].member, 100);
            format!("{}: {}.\n{missed}", name(row), explain::layout(member(row)))
        })
}

/// The table whose row is selected.
fn selected_member(scene: Scene) -> Option<TableId> {
    let compare = scene.plan.compare.ready()?;
    let row: usize = scene.selected(MEMBERS, compare.members.len())?;
    Some(compare.cycle.members[compare.costs()[row].member].table)
}

pub fn missed(compare: &ComparePlan, member: usize, most: usize) -> String {
    match compare.members[member].missed.0 {
        0 => "Nothing missed".into(),
        _ => format!("Missed: {}", explain::missed_ranges(compare, member, most)),
    }
}
