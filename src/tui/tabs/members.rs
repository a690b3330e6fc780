//! The compare's members, and what each one's runs miss.

use crate::compare::ComparePlan;
use crate::report::explain::compare as explain;
use crate::tui::grid::{Column, Grid, GridCell};
use crate::tui::pane::{Pane, Scene};

pub const MEMBERS: Pane = Pane::of_grid("members", members);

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
        .hinted("Give a table its records, on the Workload tab.")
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
