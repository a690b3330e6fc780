//! The tabs. Each one's file says what its panes are and where they go.

mod answer;
mod causes;
mod compare;
mod estimate;
mod formula;
mod load;
mod log;
mod log_chart;
mod nights;
mod peaks;
mod pipeline;
mod simulator;
mod size;
mod size_bar;
mod subscriptions;
mod sum;
mod week;
mod what_ifs;
mod workload;

pub use simulator::{stepped, tonight};
pub use what_ifs::selected_what_if;

use super::ids::{PaneId, TabId};
use super::pane::Scene;
use super::tab::Tab;
use super::view::View;
use crate::plan::Plan;

pub fn tab(id: TabId) -> &'static Tab {
    match id {
        TabId::Workload => &workload::TAB,
        TabId::Size => &size::TAB,
        TabId::WhatIfs => &what_ifs::TAB,
        TabId::Log => &log::TAB,
        TabId::Compare => &compare::TAB,
        TabId::Load => &load::TAB,
    }
}

/// A scenario with only a compare or a load has no use for the tabs about Db2's staging space.
fn is_about_staging(scene: Scene) -> bool {
    let scenario = scene.scenario();
    let has_another_planner = scenario.compare.is_some() || scenario.load.is_some();
    let has_its_rows = !scenario.subscriptions.is_empty() || !scenario.what_ifs.is_empty();
    scene.plan.staging.is_some() || has_its_rows || !has_another_planner
}

/// A scenario opens on its first unit's concurrency, or on the tab of its only planner.
pub fn first_view(plan: &Plan) -> View {
    let scenario = &plan.scenario;
    let mut view = View::default();
    view.set_focus(PaneId::Units);
    view.grid_mut(PaneId::Units).column = 1;
    let deciding = plan.staging.as_ref().map(|staging| staging.deciding.0);
    view.grid_mut(PaneId::Subscriptions).row = deciding.unwrap_or_default();
    if scenario.units_of_recovery.is_empty() && scenario.compare.is_some() {
        view.tab = TabId::Compare;
    } else if scenario.units_of_recovery.is_empty() && scenario.load.is_some() {
        view.tab = TabId::Load;
    }
    view
}
