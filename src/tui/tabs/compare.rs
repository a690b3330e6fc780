//! The Compare tab: the simulator, the runs, the options and the members.

use super::simulator::SIMULATOR;
use super::week::{FORECAST, WEEK};
use crate::compare::{ComparePlan, RunPlan};
use crate::report::Cell;
use crate::report::explain::compare as explain;
use crate::report::tables;
use crate::scenario::{Compare, Key, Owner, Rows, Run, column_keys};
use crate::text::join;
use crate::tui::grid::{Column, Grid, Link};
use crate::tui::ids::PaneId;
use crate::tui::keys::Action::{
    Add, Clear, Enter, Export, Find, NextPane, NextTab, Save, Schedule, Undo, Weeks, Zoom,
};
use crate::tui::pane::{Pane, Scene};
use crate::tui::tab::{Band, Tab, shown};

pub const TAB: Tab = Tab {
    hints: &[
        Schedule, Weeks, Add, NextPane, NextTab, Save, Undo, Export, Enter, Zoom, Clear, Find,
    ],
    bands,
    pages: &[],
    is_shown: |scene| scene.scenario().compare.is_some(),
};

const OPTIONS: Pane = Pane::for_grid(PaneId::CompareOptions, options);
const INTERLEAVES: Pane = Pane::for_grid(PaneId::Interleaves, interleaves);

/// A small window shows the panes at the top, and the others once Tab has reached them.
fn bands(scene: Scene) -> Vec<Band> {
    const WIDE: u16 = 120;
    let Some((section, compare)) = scene
        .plan
        .compare_section()
        .filter(|(section, _)| !section.runs.is_empty())
    else {
        return vec![Band::wide(RUNS), Band::wide(OPTIONS)];
    };
    let has_starts = section.runs.iter().any(|run| run.start.is_some());
    let is_wide = scene.window.width >= WIDE;
    let has_forecast = explain::outlook(compare).is_some();
    let beside = shown([(WEEK, has_starts && is_wide)]);
    let right = shown([
        (MEMBERS, true),
        (WEEK, has_starts && !is_wide),
        (FORECAST, has_forecast),
    ]);
    vec![
        Band::split(&[SIMULATOR], &beside, 42),
        Band::wide(RUNS),
        Band::split(&[OPTIONS, INTERLEAVES], &right, 52),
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

pub const RUNS: Pane = Pane::for_grid(PaneId::Runs, runs);

pub const SIDE_RUNS: Pane = Pane::for_grid(PaneId::SideRuns, side_runs);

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
    let mut grid = Grid::list(title, scenario, Rows::Runs, keys);
    if let Some(compare) = plan.compare.ready() {
        grid.columns[0].entry = Box::new(|row| Cell::Text(compare.cycle.label(row)));
    }
    grid.hinted("Type the day of a run. For a ready-made week, press ? and type preset.")
        .explained(|row| match plan.compare_section() {
            Some((section, compare)) => explain::run(section, compare, row),
            None => join(plan.compare.problem(), ""),
        })
}

fn runs(scene: Scene<'_>) -> Grid<'_> {
    let outlook = scene.plan.compare.ready().and_then(explain::outlook);
    let title = outlook.map_or("Runs".into(), |outlook| format!("Runs. {outlook}"));
    let mut grid = runs_with(scene, title, &column_keys::<Run>());
    if let Some(catch_up) = scene.catch_up {
        grid = grid.with([
            Column::result("To catch up", move |row| {
                Some(Cell::measure(join(&catch_up.plan_for(row)?.ranges, ", ")))
            }),
            Column::result("Then used", move |row| {
                catch_up.plan_for(row)?.fullness.map(Cell::Share)
            }),
        ]);
    }
    grid.with([
        run_column(scene, "Time", |run| run.time),
        run_column(scene, "Used", |run| run.fullness.map(Cell::Share)),
        Column::bar(move |row| scene.plan.compare.ready()?.runs[row].fullness),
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
        run_column(scene, "Time", |run| run.time),
        run_column(scene, "Used", |run| run.fullness.map(Cell::Share)),
        Column::bar(move |row| scene.plan.compare.ready()?.runs[row].fullness),
    ])
}

const MEMBERS: Pane = Pane::for_grid(PaneId::Members, members);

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

fn missed(compare: &ComparePlan, member: usize, most: usize) -> String {
    match compare.members[member].missed.0 {
        0 => "Nothing missed".into(),
        _ => format!("Missed: {}", explain::missed_ranges(compare, member, most)),
    }
}
