//! Moving about: by key, by searching, and from a result to its cause.

use super::Handled;
use crate::report::Cell;
use crate::report::questions;
use crate::scenario::{Owner, Place};
use crate::tui::app::App;
use crate::tui::chord::Chord;
use crate::tui::grid::{Grid, GridState, Motion, Viewport};
use crate::tui::ids::{PaneId, TabId};
use crate::tui::layout::Placed;
use crate::tui::pane::{Content, Pane, TabStop};
use crate::tui::tabs;

/// Going round from the last to the first.
fn next_to<T: Copy + PartialEq>(current: T, mut all: Vec<T>, is_forward: bool) -> T {
    if !is_forward {
        all.reverse();
    }
    let after = all.iter().skip_while(|&&one| one != current).skip(1);
    after.chain(&all).next().copied().unwrap_or(current)
}

impl App {
    /// Keeps each selection on a row that is there, and in view.
    pub(super) fn settle(&mut self) {
        if !(self.tab().is_shown)(self.scene()) {
            self.view.tab = TabId::Workload;
        }
        self.view.set_focus(self.focus().id);
        let mut settled = Vec::new();
        for placed in self.panes() {
            if let Content::Grid(grid) = &placed.content {
                let mut state = self.view.grid(placed.pane.id).clone();
                let page = Viewport::page(grid, placed.area);
                state.settle(grid, self.session.revision(), page);
                settled.push((placed.pane.id, state));
            }
        }
        for (pane, state) in settled {
            *self.view.grid_mut(pane) = state;
        }
    }

    /// The focused grid, and its selection.
    pub(super) fn focused(&self) -> Result<(Grid<'_>, &GridState), String> {
        let pane = self.focus();
        let no_cells = "this pane has no cells: F4 zooms it, and Tab goes to the next";
        let grid = pane.grid(self.scene()).ok_or(no_cells)?;
        Ok((grid, self.view.grid(pane.id)))
    }

    pub(super) fn selection_mut(&mut self) -> &mut GridState {
        let pane = self.focus();
        self.view.grid_mut(pane.id)
    }

    /// Lets a pane handle a key of its own, and says whether it did.
    pub(super) fn offer_key(&mut self, pane: Pane, chord: Chord) -> bool {
        let view = pane
            .keys
            .and_then(|keys| (keys.on_key)(self.scene(), chord));
        view.map(|view| self.view = view).is_some()
    }

    pub(super) fn move_in(&mut self, pane: Pane, motion: Motion) {
        let size = |placed: Placed| match &placed.content {
            Content::Grid(grid) if placed.pane == pane => Some((
                grid.rows,
                grid.stops(),
                Viewport::page(grid, placed.area).max(1),
            )),
            _ => None,
        };
        let size = self.panes().into_iter().find_map(size);
        if let Some((rows, stops, page)) = size {
            self.view
                .grid_mut(pane.id)
                .apply(motion, rows, &stops, page);
        }
    }

    pub(super) fn cycle_focus(&mut self, is_forward: bool) {
        let focus = self.focus();
        let placed = self.panes();
        let is_whole = |pane: Pane| {
            placed.iter().any(|own| match &own.content {
                Content::Picture(picture) => {
                    own.pane == pane && own.area.height > *picture.lines.end()
                }
                Content::Grid(_) => false,
            })
        };
        let mut panes = self.tab().panes(self.scene());
        panes.retain(|&pane| match pane.tab_stop {
            _ if pane == focus => true,
            TabStop::Always => true,
            TabStop::WhileCutShort => !is_whole(pane),
            TabStop::Never => false,
        });
        drop(placed);
        self.view.set_focus(next_to(focus, panes, is_forward).id);
    }

    /// Goes to the cell that answers the first question.
    pub(super) fn go_to_question(&mut self) -> Handled {
        let question = self
            .session
            .plan()
            .questions
            .first()
            .ok_or("no question is open")?;
        let ask = question.asks[0];
        let asked = questions::with_hint(ask, &self.scenario()[question.unit]);
        self.go_to(ask.place(self.scenario(), question.unit));
        self.inform(asked);
        Ok(())
    }

    pub(super) fn cycle_tabs(&mut self, is_forward: bool) {
        self.view.tab = next_to(self.view.tab, self.shown_tabs(), is_forward);
    }

    /// Goes to one of the Size tab's pages, or back from it.
    pub(super) fn switch_page(&mut self, page: PaneId) {
        let shown = self.tab().panes(self.scene());
        if shown.iter().any(|pane| pane.id == page) {
            self.view.clear_focus();
        } else {
            self.view.tab = TabId::Size;
            self.view.set_focus(page);
        }
    }

    pub(super) fn sort(&mut self) -> Handled {
        let (grid, state) = self.focused()?;
        let column = grid.columns.get(state.column).filter(|_| grid.has_header());
        let column = column.ok_or("there is nothing to sort here")?;
        let is_text = matches!((column.entry)(0), Cell::Text(_));
        drop(grid);
        self.selection_mut().cycle_sort(is_text);
        let is_sorted = self.selection_mut().sort.is_some();
        self.inform(if is_sorted {
            "Sorted the view only: the file keeps its order."
        } else {
            "Back in the file's order."
        });
        Ok(())
    }

    /// Looks on from the selection, then round this grid, then in the tab's others.
    pub(super) fn find_next(&mut self) -> Handled {
        let fold = |text: &str| text.to_lowercase().replace(',', "");
        let wanted = fold(&self.view.search);
        let focus = self.focus();
        let mut panes = self.tab().panes(self.scene());
        if wanted.is_empty() {
            return Err("press / to say what to find".into());
        }
        panes.sort_by_key(|&pane| pane != focus);
        let found = panes.into_iter().find_map(|pane| {
            let grid = pane.grid(self.scene())?;
            let state = self.view.grid(pane.id);
            let start = usize::from(pane == focus) * (state.position() + 1);
            let mut rows = (0..grid.rows).map(|step| state.row_at((start + step) % grid.rows));
            rows.find_map(|row| {
                let mut cells = grid.columns.iter().map(|column| (column.entry)(row));
                let column = cells.position(|cell| fold(&cell.shown()).contains(&wanted))?;
                Some((pane, row, column))
            })
        });
        let (pane, row, column) =
            found.ok_or_else(|| format!("`{}` isn't on this tab", self.view.search))?;
        self.select(pane, row, column);
        Ok(())
    }

    pub(super) fn select(&mut self, pane: Pane, row: usize, column: usize) {
        self.view.set_focus(pane.id);
        let state = self.view.grid_mut(pane.id);
        state.row = row;
        state.column = column;
        state.anchor = None;
    }

    /// Goes to the cell that edits a place. Later tabs come first, since the Workload tab shows
    /// only a part of the compare.
    pub(super) fn go_to(&mut self, place: Place) {
        if let Owner::Row(rows, _) = place.owner
            && matches!(rows.place().owner, Owner::Row(..))
        {
            // The row that holds this list must be selected before the list shows.
            self.go_to(rows.place());
        }
        let shown = Vec::from_iter(self.shown_tabs().into_iter().rev());
        let panes = shown
            .iter()
            .map(|&tab| (tab, tabs::tab(tab).panes(self.scene())));
        let pages = shown
            .iter()
            .map(|&tab| (tab, tabs::tab(tab).pages.to_vec()));
        for (tab, panes) in Vec::from_iter(panes.chain(pages)) {
            for pane in panes {
                let cell = pane.grid(self.scene()).and_then(|grid| grid.cell_of(place));
                if let Some((row, column)) = cell {
                    self.view.tab = tab;
                    return self.select(pane, row, column);
                }
            }
        }
    }
}
