//! The compare's members, and what each one's runs miss.

use crate::compare::ComparePlan;
use crate::report::explain::compare as explain;
use crate::scenario::TableId;
use crate::tui::grid::{Column, Grid, GridCell};
use crate::tui::pane::{Pane, Scene};

pub const MEMBERS: Pane = Pane::of_grid("members", members);

pub fn members(scene: Scene<'_>) -> Grid<'_> {
    let Some(compare) = scene.plan.compare.ready() else {
        return Grid::results("Members", 0, vec![]);
    };
    let costs = compare.costs();
    let member = move |row: usize| &compare.cycle.members[costs[row].member];
    let name = move |row: usize| &scene.scenario()[member(row).table].name;
    let coverage = move |row: usize| compare.members[costs[row].member];
    let columns = vec![
        Column::result("Table", move |row| GridCell::text(name(row))),
        Column::result("Time", move |row| costs[row].time),
        Column::result("Bytes", move |row| GridCell::size(costs[row].bytes)),
        Column::result("Missed", move |row| coverage(row).missed),
        Column::result("Covered", move |row| coverage(row).covered),
    ];
    Grid::results("Members, longest first", costs.len(), columns)
        .hinted("Give a table its records, on the Workload tab.")
        .explained(move |row| {
            format!(
                "{}: {}.\n{}",
                name(row),
                explain::layout(member(row)),
                missed(compare, costs[row].member, 100)
            )
        })
}

/// The table whose row is selected.
pub fn selected_member(scene: Scene) -> Option<TableId> {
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
