//! Where the user is looking. None of this is saved or undone.

use std::collections::BTreeMap;

use super::grid::GridState;
use super::panes::Pane;
use crate::plan::Plan;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Workload,
    Subscriptions,
    Compare,
    Load,
}

impl Tab {
    pub const ALL: [Self; 4] = [
        Self::Workload,
        Self::Subscriptions,
        Self::Compare,
        Self::Load,
    ];

    pub fn title(self) -> &'static str {
        ["1 Workload", "2 Subscriptions", "3 Compare", "4 Load"][self as usize]
    }
}

pub struct View {
    pub tab: Tab,
    /// For each tab.
    focus: [Pane; 4],
    grids: BTreeMap<Pane, GridState>,
    /// Whether the Subscriptions tab shows the replay.
    pub shows_replay: bool,
    pub search: String,
}

impl View {
    /// With no tables yet, they are the first thing to add.
    pub fn starting_on(plan: &Plan) -> Self {
        let first = if plan.scenario.tables.is_empty() {
            Pane::Tables
        } else {
            Pane::Units
        };
        let focus = [first, Pane::Subscriptions, Pane::Runs, Pane::LoadOptions];
        Self {
            tab: Tab::Workload,
            focus,
            grids: BTreeMap::new(),
            shows_replay: false,
            search: String::new(),
        }
    }

    pub fn focus(&self) -> Pane {
        self.focus[self.tab as usize]
    }

    pub fn set_focus(&mut self, pane: Pane) {
        self.focus[self.tab as usize] = pane;
    }

    pub fn grid(&self, pane: Pane) -> &GridState {
        static UNTOUCHED: GridState = GridState::START;
        self.grids.get(&pane).unwrap_or(&UNTOUCHED)
    }

    pub fn grid_mut(&mut self, pane: Pane) -> &mut GridState {
        self.grids.entry(pane).or_insert(GridState::START)
    }

    /// The selected row of a pane that has `count` of them.
    pub fn selected(&self, pane: Pane, count: usize) -> Option<usize> {
        Some(self.grid(pane).row.min(count.checked_sub(1)?))
    }
}
