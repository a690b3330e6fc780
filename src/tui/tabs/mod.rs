//! The tabs. Each one's file says what its panes are and where they go.

mod causes;
mod compare;
mod estimate;
mod gantt;
mod load;
mod log;
mod log_chart;
mod peaks;
mod pipeline;
mod size;
mod subscriptions;
mod sum;
mod week;
mod what_ifs;
mod workload;

pub static TABS: [&Tab; 6] = [
    &workload::TAB,
    &size::TAB,
    &what_ifs::TAB,
    &log::TAB,
    &compare::TAB,
    &load::TAB,
];

pub use compare::TAB as COMPARE;
pub use load::TAB as LOAD;
pub use log::TAB as LOG;
pub use log_chart::CHART as LOG_CHART;
pub use size::TAB as SIZE;
pub use what_ifs::{TAB as WHAT_IFS, selected_what_if};

use super::pane::{Tab, View};
use crate::plan::Plan;

pub fn position_of(tab: &Tab) -> usize {
    TABS.iter()
        .position(|known| known.title == tab.title)
        .unwrap_or_default()
}

/// A scenario with only compares, or only a load, opens on that tab, and one from logs on its size.
pub fn first_view(plan: &Plan) -> View {
    let scenario = &plan.scenario;
    let mut view = View::focused_on(workload::first_focus(plan));
    if scenario.units_of_recovery.is_empty() && scenario.compare.is_some() {
        view.tab = position_of(&COMPARE);
    } else if scenario.units_of_recovery.is_empty() && scenario.load.is_some() {
        view.tab = position_of(&LOAD);
    } else if !scenario.logs.covered.is_empty() {
        view.tab = position_of(&SIZE);
        let deciding = plan.staging.as_ref().map(|staging| staging.deciding.0);
        view.grid_mut(subscriptions::SUBSCRIPTIONS.id).row = deciding.unwrap_or_default();
    }
    view
}
