//! The periods, and the units, with a tick for those of the selected period.

use super::subscriptions::selected_subscription;
use crate::report::explain::staging as explain;
use crate::scenario::{Named, Period, PeriodId, Rows, UnitId};
use crate::text::join;
use crate::tui::grid::{Column, Grid, GridCell, Link};
use crate::tui::pane::{Pane, Scene};

pub const PERIODS: Pane = Pane::of_grid("periods", periods);
pub const UNITS_IN_PERIOD: Pane = Pane::of_grid("units in the period", units);

fn periods(scene: Scene<'_>) -> Grid<'_> {
    let (plan, id) = (scene.plan, selected_subscription(scene));
    let space = plan.staging.as_ref().map(|staging| &staging.spaces[id]);
    let holds = move |row| space.map(|space| GridCell::size(space.periods[PeriodId(row)]));
    let grid = Grid::list(
        "Periods (Esc goes back)",
        &plan.scenario,
        Rows::Periods,
        &[Period::NAME],
    )
    .with([Column::result(&plan.membership.names[id].short(), holds)])
    .with_keys(&plan.scenario, &[Period::UNITS])
    .hinted("With no periods, every unit counts at once. Press a to add one.")
    .explained(move |row| {
        space
            .map(|space| explain::period(plan, space, PeriodId(row)).to_string())
            .unwrap_or_default()
    });
    Grid {
        reserved_rows: grid.reserved_rows.min(usize::from(scene.window.height) / 6),
        ..grid
    }
}

fn units(scene: Scene<'_>) -> Grid<'_> {
    let scenario = scene.scenario();
    let periods = &scene.plan.periods;
    let Some(period) = scene.selected::<PeriodId>(PERIODS, periods.names.len()) else {
        return Grid::empty();
    };
    let is_ticked = move |id| periods.naming(id).contains(&period);
    let is_unnamed = |id| periods.naming(id).is_empty();
    let name = move |row: usize| {
        let id = UnitId(row);
        let tick = if is_ticked(id) {
            'x'
        } else if is_unnamed(id) {
            '*'
        } else {
            ' '
        };
        GridCell::text(format!("[{tick}] {}", scenario[id].name))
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
    let title = format!(
        "Units: x is in {}, and * in every period",
        periods.names[period]
    );
    Grid::results(
        title,
        scenario.units_of_recovery.len(),
        vec![Column::result("", name)],
    )
    .linked(switch)
    .explained(move |row| {
        let name = &scenario[UnitId(row)].name;
        match join(
            periods
                .naming(UnitId(row))
                .iter()
                .map(|&id| &periods.names[id]),
            ", ",
        ) {
            own if own.is_empty() => {
                format!("No period names {name}, so it counts in all of them. Space ticks it.")
            }
            own => format!("{name} is in {own}. Space ticks or unticks it."),
        }
    })
}
