//! The periods, and the units, with a tick for those of the selected period.

use super::subscriptions::selected_subscription;
use crate::report::Cell;
use crate::report::explain::staging as explain;
use crate::scenario::{Named, Period, PeriodId, Rows, UnitId};
use crate::text::join;
use crate::tui::grid::{Column, Grid, Link};
use crate::tui::pane::{Pane, Scene};

pub const PERIODS: Pane = Pane::for_grid("periods", periods);
pub const UNITS_IN_PERIOD: Pane = Pane::for_grid("units in the period", units);

fn periods(scene: Scene<'_>) -> Grid<'_> {
    let (plan, id) = (scene.plan, selected_subscription(scene));
    let space = plan.staging.as_ref().map(|staging| &staging.spaces[id]);
    let holds = move |row| space.map(|space| Cell::Size(space.periods[PeriodId(row)]));
    let explained = move |row| Some(explain::period(plan, space?, PeriodId(row)).to_string());
    let title = "Periods (Esc goes back)";
    let most_rows = usize::from(scene.window.height) / 6;
    Grid::list(title, &plan.scenario, Rows::Periods, &[Period::NAME])
        .with([Column::result(&plan.membership.names[id].short(), holds)])
        .with_keys(&plan.scenario, &[Period::UNITS])
        .hinted("With no periods, every unit counts at once. Press a to add one.")
        .explained(move |row| explained(row).unwrap_or_default())
        .reserving(plan.scenario.periods.len().min(most_rows))
}

fn units(scene: Scene<'_>) -> Grid<'_> {
    let scenario = scene.scenario();
    let periods = &scene.plan.periods;
    let Some(period) = scene.selected::<PeriodId>(PERIODS, periods.names.len()) else {
        return Grid::empty();
    };
    let is_ticked = move |id| periods.naming(id).contains(&period);
    let name = move |row: usize| {
        let tick = match periods.naming(UnitId(row)) {
            [] => '*',
            own if own.contains(&period) => 'x',
            _ => ' ',
        };
        Cell::text(format!("[{tick}] {}", scenario[UnitId(row)].name))
    };
    let switch = move |row: usize| {
        let unit = &scenario[UnitId(row)].name;
        let mut units = scenario.periods[period.0].units.clone();
        if is_ticked(UnitId(row)) {
            units.leave_out(&scenario.names_of(Named::Unit), |name| name.is(unit));
        } else {
            units.0.push(unit.clone());
        }
        Link::Set(Rows::Periods.at(period.0, Period::UNITS), units.to_string())
    };
    let explain = move |row| {
        let (name, own) = (&scenario[UnitId(row)].name, periods.naming(UnitId(row)));
        match join(own.iter().map(|&id| &periods.names[id]), ", ").as_str() {
            "" => format!("No period names {name}, so it counts in all of them. Space ticks it."),
            own => format!("{name} is in {own}. Space ticks or unticks it."),
        }
    };
    let (period, rows) = (&periods.names[period], scenario.units_of_recovery.len());
    let title = format!("Units: x is in {period}, and * in every period");
    let grid = Grid::results(title, rows, vec![Column::result("", name)]);
    grid.linked(switch).explained(explain)
}
