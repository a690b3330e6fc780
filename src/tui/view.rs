//! Where the user is looking. None of this is saved or undone.

use std::collections::BTreeMap;

use super::grid::GridState;
use crate::report::Lens;

/// Tells a pane from all others, whichever tab it is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PaneId(pub &'static str);

#[derive(Default)]
pub struct View {
    /// Its position among the tabs.
    pub tab: usize,
    /// For each tab that has been seen.
    focus: BTreeMap<usize, PaneId>,
    grids: BTreeMap<PaneId, GridState>,
    /// The cursor and the zoom of the log's chart.
    pub lens: Lens,
    /// Whether the focused pane fills the window.
    pub is_zoomed: bool,
    pub search: String,
}

impl View {
    pub fn focused_on(pane: PaneId) -> Self {
        let mut view = Self::default();
        view.set_focus(pane);
        view
    }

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
