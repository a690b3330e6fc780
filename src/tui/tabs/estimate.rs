//! The practical estimate and its inputs. None of them affects the size.

use crate::report::explain::staging as explain;
use crate::scenario::{Rows, Table, UnitOfRecovery};
use crate::tui::grid::Grid;
use crate::tui::ids::PaneId;
use crate::tui::pane::Pane;

pub const AVERAGES: Pane = Pane::for_grid(PaneId::Averages, |scene| {
    let keys = [UnitOfRecovery::NAME, UnitOfRecovery::AVERAGE_PERCENT];
    Grid::list(
        "Units (Esc goes back)",
        scene.scenario(),
        Rows::Units,
        &keys,
    )
});

pub const FILTERS: Pane = Pane::for_grid(PaneId::Filters, |scene| {
    Grid::list(
        "Tables",
        scene.scenario(),
        Rows::Tables,
        &[Table::NAME, Table::FILTERED_PERCENT],
    )
});

pub const ESTIMATE: Pane = Pane::for_grid(PaneId::Estimate, |scene| {
    let staging = scene.plan.staging.as_ref();
    let figures = staging.map(|staging| explain::estimate(scene.plan, staging));
    Grid::figures("An estimate, and no size", figures.unwrap_or_default())
});
