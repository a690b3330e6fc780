//! The periods, and the units against the 24 hours, with a tick for those of the selected period.

use std::rc::Rc;

use super::size::selected_subscription;
use crate::report::explain::staging as explain;
use crate::scenario::{Hours, Named, Period, PeriodId, Rows, UnitId};
use crate::text::join;
use crate::tui::grid::{Column, Grid, GridCell, Link};
use crate::tui::pane::{Pane, Scene};

pub const PERIODS: Pane = Pane::of_grid("periods", periods);
pub const HOURS: Pane = Pane::of_grid("hours", hours);

fn periods(scene: Scene<'_>) -> Grid<'_> {
    let (plan, id) = (scene.plan, selected_subscription(scene));
    let space = plan.staging.as_ref().map(|staging| &staging.spaces[id]);
    let holds = move |row| space.map(|space| GridCell::size(space.periods[PeriodId(row)]));
    let grid = Grid::list("Periods (Esc goes back)", &plan.scenario, Rows::Periods, &[Period::NAME])
        .with([Column::result(&plan.membership.names[id].short(), holds)])
        .with_other_keys(&plan.scenario)
        .hinted("With no periods, every unit counts at once. Press a to add one, or i to derive them from logs.")
        .explained(move |row| space.map(|space| explain::period(plan, space, PeriodId(row)).to_string()).unwrap_or_default());
    Grid {
        reserved_rows: grid.reserved_rows.min(usize::from(scene.window.height) / 6),
        ..grid
    }
}

/// A day, in so many columns for each hour.
fn day(hours: &Hours, columns: usize) -> String {
    let minutes = 60 / columns;
    let mark = |first: usize| {
        if (first..first + minutes).any(|minute| hours.contains(minute)) {
            '█'
        } else {
            '·'
        }
    };
    (0..Hours::DAY).step_by(minutes).map(mark).collect()
}

fn hours(scene: Scene<'_>) -> Grid<'_> {
    const FOR_NAMES: usize = 30;
    let scenario = scene.scenario();
    let periods = &scene.plan.periods;
    let Some(period) = scene.selected::<PeriodId>(PERIODS, periods.names.len()) else {
        return Grid::empty();
    };
    let mut units = Vec::from_iter(scenario.units().map(|(id, _)| id));
    let start = |id: UnitId| Some(scenario[id].hours.as_ref()?.ranges().first()?.0);
    units.sort_by_cached_key(|&id| start(id).unwrap_or(Hours::DAY));
    let units: Rc<[UnitId]> = units.into();
    let is_ticked = move |id| periods.naming(id).contains(&period);
    let is_unnamed = |id| periods.naming(id).is_empty();
    let [named, drawn, switched] = [(); 3].map(|()| Rc::clone(&units));
    let name = move |row: usize| {
        let id = named[row];
        let tick = if is_ticked(id) {
            'x'
        } else if is_unnamed(id) {
            '*'
        } else {
            ' '
        };
        GridCell::text(format!("[{tick}] {}", scenario[id].name))
    };
    let mut columns = vec![Column::result("", name)];
    if units.first().copied().and_then(start).is_some() {
        let each_hour =
            (usize::from(scene.window.width).saturating_sub(FOR_NAMES) / 24).clamp(1, 6);
        let labels = (0..24)
            .step_by(3)
            .map(|hour| format!("{:1$}", format!("{hour:02}"), 3 * each_hour));
        columns.push(Column::result(&String::from_iter(labels), move |row| {
            scenario[drawn[row]]
                .hours
                .as_ref()
                .map(|hours| GridCell::text(day(hours, each_hour)))
        }));
    }
    let switch = move |row: usize| {
        let unit = &scenario[switched[row]].name;
        let mut units = scenario.periods[period.0].units.clone();
        if is_ticked(switched[row]) {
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
    Grid::results(title, units.len(), columns)
        .linked(switch)
        .explained(move |row| {
            let name = &scenario[units[row]].name;
            match join(
                periods
                    .naming(units[row])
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
