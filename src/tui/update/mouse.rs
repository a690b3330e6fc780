//! Clicks, drags and the wheel.

use std::mem;

use crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::Handled;
use crate::tui::app::{App, Mode};
use crate::tui::chord::key;
use crate::tui::grid::{Motion, Viewport};
use crate::tui::pane::{Content, Pane, TabStop};

impl App {
    pub(super) fn switch_mouse(&mut self) {
        self.uses_mouse = !self.uses_mouse;
        self.inform(if self.uses_mouse {
            "The mouse is on."
        } else {
            "The mouse is off: you can select text."
        });
    }

    pub(super) fn on_mouse(&mut self, mouse: MouseEvent) -> Handled {
        let pointer = Position::new(mouse.column, mouse.row);
        match mouse.kind {
            MouseEventKind::ScrollUp => self.on_wheel(pointer, Motion::Up, KeyCode::Up),
            MouseEventKind::ScrollDown => self.on_wheel(pointer, Motion::Down, KeyCode::Down),
            MouseEventKind::Drag(MouseButton::Left) => self.on_drag(pointer),
            MouseEventKind::Down(MouseButton::Left) => return self.on_click(pointer),
            _ => {}
        }
        Ok(())
    }

    /// The pane under the pointer, and the row and column there if it has one.
    fn under(&self, pointer: Position) -> Option<(Pane, Option<(usize, usize)>)> {
        let mut panes = self.panes().into_iter();
        let placed = panes.find(|placed| placed.area.contains(pointer))?;
        let cell = match &placed.content {
            Content::Grid(grid) => {
                Viewport::new(grid, self.view.grid(placed.pane.id), placed.area, 0).cell_at(pointer)
            }
            Content::Picture(_) => None,
        };
        Some((placed.pane, cell))
    }

    fn on_wheel(&mut self, pointer: Position, motion: Motion, arrow: KeyCode) {
        match mem::replace(&mut self.mode, Mode::Browse) {
            Mode::Browse => {
                self.notice = None;
                if let Some((pane, _)) = self.under(pointer) {
                    self.view.grid_mut(pane.id).anchor = None;
                    self.offer_key(pane, key(arrow));
                    self.move_in(pane, motion);
                }
            }
            Mode::Dialog(mut dialog) => {
                self.scroll_dialog(&mut dialog, motion);
                self.mode = Mode::Dialog(dialog);
            }
            editing => self.mode = editing,
        }
    }

    fn on_drag(&mut self, pointer: Position) {
        if let (Mode::Browse, Some((pane, Some(cell)))) = (&self.mode, self.under(pointer))
            && pane == self.focus()
        {
            let state = self.selection_mut();
            state.anchor.get_or_insert((state.row, state.column));
            (state.row, state.column) = cell;
        }
    }

    fn on_click(&mut self, pointer: Position) -> Handled {
        let was_editing = self.editor().is_some();
        match mem::replace(&mut self.mode, Mode::Browse) {
            Mode::Browse => self.notice = None,
            Mode::Edit(editor) => self.leave_cell(editor)?,
            dialog => {
                self.mode = dialog;
                return Ok(());
            }
        }
        let tabs = self.screen().map(|screen| self.tab_areas(screen.header));
        let mut tabs = tabs.into_iter().flatten();
        if let Some((tab, _)) = tabs.find(|(_, area)| area.contains(pointer)) {
            self.view.tab = tab;
            return Ok(());
        }
        match self.under(pointer) {
            Some((pane, Some((row, column)))) => {
                let state = self.view.grid(pane.id);
                let was_selected =
                    pane == self.focus() && (row, column) == (state.row, state.column);
                self.select(pane, row, column);
                if was_selected && !was_editing {
                    self.enter()?;
                }
            }
            Some((pane, None)) if pane.tab_stop != TabStop::Never => self.view.set_focus(pane.id),
            _ => {}
        }
        Ok(())
    }
}
