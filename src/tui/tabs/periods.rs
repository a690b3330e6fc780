//! The periods, and a list on which the selected one's units are ticked.

use crate::scenario::{Named, Period, PeriodId, Rows, UnitId, column_keys};
use crate::text::join;
use crate::tui::grid::{Column, Grid, GridCell, Link};
use crate::tui::pane::{Pane, Scene};

pub const PERIODS: Pane = Pane::of_grid("periods", periods);
pub const TICKS: Pane = Pane::of_grid("ticks", ticks);

fn periods(scene: Scene<'_>) -> Grid<'_> {
    let title = if scene.plan.periods.is_empty() {
        "No periods, so every unit counts at once: a here adds one"
    } else {
        "Periods"
    };
    Grid::list(
        title,
        scene.scenario(),
        Rows::Periods,
        &column_keys::<Period>(),
    )
}

fn ticks(scene: Scene<'_>) -> Grid<'_> {
    let scenario = scene.scenario();
    let periods = &scene.plan.periods;
    let Some(period) = scene.selected::<PeriodId>(PERIODS, periods.names.len()) else {
        return Grid::results("Units", 0, vec![]);
    };
    let is_ticked = move |row| periods.naming(UnitId(row)).contains(&period);
    let is_unnamed = |row| periods.naming(UnitId(row)).is_empty();
    let line = move |row| {
        let tick = if is_ticked(row) {
            'x'
        } else if is_unnamed(row) {
            '*'
        } else {
            ' '
        };
        GridCell::text(format!("[{tick}] {}", scenario[UnitId(row)].name))
    };
    let switch = move |row| {
        let unit = &scenario[UnitId(row)].name;
        let mut units = scenario.periods[period.0].units.clone();
        if is_ticked(row) {
            units.leave_out(&scenario.names_of(Named::Unit), |name| name.is(unit));
        } else {
            units.0.push(unit.clone());
        }
        Link::Set(Rows::Periods.at(period.0, Period::UNITS), units.to_string())
    };
    let explain = move |row| {
        let name = &scenario[UnitId(row)].name;
        if is_unnamed(row) {
            return format!("No period names {name}, so it counts in all of them. Space ticks it.");
        }
        let own = periods
            .naming(UnitId(row))
            .iter()
            .map(|&id| &periods.names[id]);
        format!(
            "{name} is in {}. Space ticks or unticks it.",
            join(own, ", ")
        )
    };
    let title = format!("Open in {}", periods.names[period]);
    Grid::results(
        title,
        scenario.units_of_recovery.len(),
        vec![Column::result("", line)],
    )
    .explained(explain)
    .linked(switch)
}
