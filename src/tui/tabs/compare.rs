//! The compare schedule: in full on its own tab, and in brief beside the workload.

use super::members::{MEMBERS, selected_member};
use super::runs::RUNS;
use super::week::{FORECAST, WEEK};
use crate::compare::InterleaveResult;
use crate::scenario::{Compare, Owner};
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

const OPTIONS: Pane = Pane::of_grid("compare options", options);
const INTERLEAVES: Pane = Pane::of_grid("interleaves", interleaves);
const GANTT: Pane = Pane::of_picture("gantt", |scene| {
    super::gantt::picture(scene, selected_member(scene))
});
pub const SIDE_OPTIONS: Pane = Pane::of_grid("side options", side_options);

const NO_SECTION: &str = "Press a here to plan MIMIX compares.";

/// There is no room for every picture, so those of time give way to that of a member's records
/// while the focus is on a member or an interleave.
fn bands(scene: Scene) -> Vec<Band> {
    const TALL: u16 = 36;
    if scene.scenario().compare.is_none() {
        return vec![Band::wide(OPTIONS)];
    }
    let is_on = |panes: &[Pane]| panes.iter().any(|pane| scene.view.has_focus(pane.id));
    let right: &[Pane] = if is_on(&[MEMBERS, INTERLEAVES, GANTT]) {
        &[MEMBERS, GANTT]
    } else if scene.window.height >= TALL {
        &[MEMBERS, WEEK, FORECAST]
    } else if is_on(&[OPTIONS, FORECAST]) {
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
