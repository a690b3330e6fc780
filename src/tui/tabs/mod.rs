//! The tabs. Each one's file says what its panes are and where they go.

mod causes;
mod compare;
mod gantt;
mod load;
mod members;
mod peaks;
mod periods;
mod pipeline;
mod replay;
mod size;
mod what_ifs;
mod workload;

pub static TABS: [&Tab; 5] = [
    &workload::TAB,
    &size::TAB,
    &what_ifs::TAB,
    &compare::TAB,
    &load::TAB,
];

pub use compare::TAB as COMPARE;
pub use size::TAB as SIZE;
pub use what_ifs::{TAB as WHAT_IFS, selected_what_if};
pub use workload::first_focus;

use super::pane::Tab;

pub fn position_of(tab: &Tab) -> usize {
    TABS.iter()
        .position(|known| known.title == tab.title)
        .unwrap_or_default()
}
