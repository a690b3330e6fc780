//! Moving about: by key, by mouse, by searching, and from a finding to its cause.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::Handled;
use crate::scenario::{Owner, Place, Rows};
use crate::tui::app::{App, Mode};
use crate::tui::draw::tab_areas;
use crate::tui::grid::{Grid, GridCell, GridState, Motion, Subject, Viewport};
use crate::tui::layout::{Placed, Screen};
use crate::tui::panes::{Content, Pane};

impl App {
    /// Keeps the focus on a grid that is there, and each selection on a row that is.
    pub(super) fn settle(&mut self) {
        let grids = self.scene().grids();
        if let Some(&first) = grids
            .first()
            .filter(|_| !grids.contains(&self.view.focus()))
        {
            self.view.set_focus(first);
        }
        let panes = self.panes();
        let settled = grids.into_iter().filter_map(|pane| {
            let grid = pane.grid(self.scene())?;
            let mut state = self.view.grid(pane).clone();
            let area = panes
                .iter()
                .find(|placed| placed.pane == pane)
                .map(|placed| placed.area);
            state.settle(
                &grid,
                self.session.revision(),
                area.map_or(1, |area| Viewport::page(&grid, area)),
            );
            Some((pane, state))
        });
        let settled: Vec<(Pane, GridState)> = settled.collect();
        drop(panes);
        for (pane, state) in settled {
            *self.view.grid_mut(pane) = state;
        }
    }

    /// The focused grid, and its selection.
    pub(super) fn focused(&self) -> Result<(Grid<'_>, &GridState), String> {
        let pane = self.view.focus();
        Ok((
            pane.grid(self.scene()).ok_or("select a grid first")?,
            self.view.grid(pane),
        ))
    }

    pub(super) fn selection_mut(&mut self) -> &mut GridState {
        self.view.grid_mut(self.view.focus())
    }

    pub(super) fn move_in(&mut self, pane: Pane, motion: Motion) {
        let Some(grid) = pane.grid(self.scene()) else {
            return;
        };
        let area = self
            .panes()
            .iter()
            .find(|placed| placed.pane == pane)
            .map(|placed| placed.area);
        let rows = grid.rows;
        let page = area.map_or(1, |area| Viewport::page(&grid, area).max(1));
        drop(grid);
        self.view.grid_mut(pane).apply(motion, rows, page);
    }

    pub(super) fn cycle_focus(&mut self, is_forward: bool) {
        let mut grids = self.scene().grids();
        if !is_forward {
            grids.reverse();
        }
        let mut after = grids
            .iter()
            .skip_while(|&&pane| pane != self.view.focus())
            .skip(1)
            .chain(&grids);
        if let Some(&next) = after.next() {
            self.view.set_focus(next);
        }
    }

    pub(super) fn sort(&mut self) -> Handled {
        let (grid, state) = self.focused()?;
        let column = grid
            .columns
            .get(state.column)
            .filter(|_| grid.has_header())
            .ok_or("there is nothing to sort here")?;
        let is_text = matches!((column.entry)(0), GridCell::Text(_));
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
        let focus = self.view.focus();
        let mut grids = self.scene().grids();
        if wanted.is_empty() {
            return Err("press / to say what to find".into());
        }
        grids.sort_by_key(|&pane| pane != focus);
        let found = grids.into_iter().find_map(|pane| {
            let grid = pane.grid(self.scene())?;
            let state = self.view.grid(pane);
            let start = if pane == focus {
                state.position() + 1
            } else {
                0
            };
            (0..grid.rows)
                .map(|step| state.row_at((start + step) % grid.rows))
                .find_map(|row| {
                    let column = grid
                        .columns
                        .iter()
                        .position(|column| fold(&(column.entry)(row).shown()).contains(&wanted))?;
                    Some((pane, row, column))
                })
        });
        let (pane, row, column) =
            found.ok_or_else(|| format!("`{}` isn't on this tab", self.view.search))?;
        self.select(pane, row, column);
        Ok(())
    }

    fn select(&mut self, pane: Pane, row: usize, column: usize) {
        self.view.set_focus(pane);
        self.selection_mut().row = row;
        self.selection_mut().column = column;
    }

    pub(super) fn go_to(&mut self, place: Place) {
        let (tab, pane) = Pane::of(place);
        self.view.tab = tab;
        self.view.shows_replay = false;
        if let Owner::Row(Rows::Changes(unit), _) = place.owner {
            self.view.grid_mut(Pane::Units).row = unit.0;
        }
        let cell = pane
            .grid(self.scene())
            .and_then(|grid| match (place.owner, grid.subject) {
                (Owner::Row(_, row), _) => Some((
                    row,
                    (0..grid.columns.len()).find(|&at| grid.place(row, at) == Some(place))?,
                )),
                (_, Subject::Settings(_)) => Some((
                    (0..grid.rows).find(|&row| grid.place(row, 1) == Some(place))?,
                    1,
                )),
                _ => None,
            });
        let (row, column) = cell.unwrap_or_default();
        self.select(pane, row, column);
    }

    pub(super) fn on_mouse(&mut self, mouse: MouseEvent) -> Handled {
        let pointer = Position::new(mouse.column, mouse.row);
        let wheel = match mouse.kind {
            MouseEventKind::ScrollUp => Some(Motion::Up),
            MouseEventKind::ScrollDown => Some(Motion::Down),
            MouseEventKind::Down(MouseButton::Left) => None,
            _ => return Ok(()),
        };
        match (std::mem::replace(&mut self.mode, Mode::Browse), wheel) {
            (Mode::Browse, _) => self.notice = None,
            (Mode::Edit(editor), None) => return self.accept_cell(editor),
            (Mode::Dialog(mut dialog), Some(motion)) => {
                self.scroll_dialog(&mut dialog, motion);
                self.mode = Mode::Dialog(dialog);
                return Ok(());
            }
            (other, _) => {
                self.mode = other;
                return Ok(());
            }
        }
        let tabs = Screen::of(self.area)
            .into_iter()
            .flat_map(|screen| tab_areas(screen.header));
        if let Some((tab, _)) = tabs
            .into_iter()
            .find(|(_, area)| area.contains(pointer) && wheel.is_none())
        {
            self.view.tab = tab;
            return Ok(());
        }
        let under = self
            .panes()
            .into_iter()
            .find(|placed| placed.area.contains(pointer))
            .and_then(|placed| {
                let Placed {
                    pane,
                    content: Content::Grid(grid),
                    area,
                } = placed
                else {
                    return None;
                };
                Some((
                    pane,
                    Viewport::new(&grid, self.view.grid(pane), area, 0).cell_at(pointer),
                ))
            });
        let Some((pane, cell)) = under else {
            return Ok(());
        };
        let state = self.view.grid(pane);
        match (wheel, cell) {
            (Some(motion), _) => self.move_in(pane, motion),
            (None, Some(cell))
                if pane == self.view.focus() && cell == (state.row, state.column) =>
            {
                self.enter()?
            }
            (None, Some((row, column))) => self.select(pane, row, column),
            (None, None) => self.view.set_focus(pane),
        }
        Ok(())
    }
}
