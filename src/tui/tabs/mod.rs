//! The tabs. Each one's file says what its panes are and where they go.

mod compare;
mod gantt;
mod load;
mod members;
mod pipeline;
mod replay;
mod subscriptions;
mod workload;

pub static TABS: [&Tab; 4] = [
    &workload::TAB,
    &subscriptions::TAB,
    &compare::TAB,
    &load::TAB,
];

pub use compare::TAB as COMPARE;
pub use subscriptions::TAB as SUBSCRIPTIONS;
pub use workload::first_focus;

use super::pane::Tab;

pub fn position_of(tab: &Tab) -> usize {
    TABS.iter()
        .position(|known| known.title == tab.title)
        .unwrap_or_default()
}
