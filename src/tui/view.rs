//! What the user is looking at. None of it is saved in the scenario.

use std::collections::{BTreeMap, BTreeSet};

use super::grid::GridState;
use super::ids::{PaneId, TabId};
use crate::report::ChartView;
use crate::scenario::{Interleave, TableId};

#[derive(Clone, Default)]
pub struct View {
    pub tab: TabId,
    /// Each tab that has been seen keeps its own focus.
    focus: BTreeMap<TabId, PaneId>,
    grids: BTreeMap<PaneId, GridState>,
    /// The cursor and the zoom of the log's chart.
    pub chart_view: ChartView,
    pub cycle: CycleView,
    /// Whether the focused pane fills the window.
    pub is_zoomed: bool,
    pub search: String,
}

/// What the simulator shows of a compare's cycle.
#[derive(Clone, Default)]
pub struct CycleView {
    /// Until one is chosen, this is the first night on which a record is missed.
    pub night: Option<usize>,
    /// Until one is chosen, this is the member that misses the most, or else the largest.
    pub member: Option<TableId>,
    pub record: Option<u64>,
    pub missed_runs: BTreeSet<usize>,
    /// The interleave to go back to, after `*NONE`.
    pub interleave: Interleave,
}

impl View {
    pub fn has_focus(&self, pane: PaneId) -> bool {
        self.focus.get(&self.tab) == Some(&pane)
    }

    pub fn set_focus(&mut self, pane: PaneId) {
        self.focus.insert(self.tab, pane);
    }

    pub fn clear_focus(&mut self) {
        self.focus.remove(&self.tab);
    }

    pub fn grid(&self, pane: PaneId) -> &GridState {
        static UNTOUCHED: GridState = GridState::START;
        self.grids.get(&pane).unwrap_or(&UNTOUCHED)
    }

    pub fn grid_mut(&mut self, pane: PaneId) -> &mut GridState {
        self.grids.entry(pane).or_insert(GridState::START)
    }
}
