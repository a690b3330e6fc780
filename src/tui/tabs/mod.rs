//! The tabs. Each one's file says what its panes are and where they go.

mod causes;
mod compare;
mod gantt;
mod load;
mod log;
mod log_chart;
mod members;
mod peaks;
mod periods;
mod pipeline;
mod size;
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
pub use log::{CHART as LOG_CHART, TAB as LOG, remarks_on};
pub use log_chart::steered;
pub use what_ifs::{TAB as WHAT_IFS, selected_what_if};
pub use workload::first_focus;

use super::pane::Tab;

pub fn position_of(tab: &Tab) -> usize {
    TABS.iter()
        .position(|known| known.title == tab.title)
        .unwrap_or_default()
}
