//! A selected range of cells: extending it, copying it and filling it.

use super::Handled;
use crate::quantity::Count;
use crate::scenario::{Place, Value};
use crate::text::{guard_cell, join};
use crate::tui::app::{App, Request};
use crate::tui::grid::{Grid, Motion};

impl App {
    pub(super) fn extend_range(&mut self, motion: Motion) {
        let state = self.selection_mut();
        state.anchor.get_or_insert((state.row, state.column));
        self.move_in(self.focus(), motion);
    }

    /// The selected cells that can be typed into, of which there is at least one.
    pub(super) fn selected_inputs(&self) -> Result<Vec<Place>, String> {
        let (grid, state) = self.focused()?;
        let places = state.selected_places(&grid);
        if places.is_empty() {
            return Err("no cell here can be edited".into());
        }
        Ok(places)
    }

    pub(super) fn fill_down(&mut self) -> Handled {
        let places = self.selected_inputs()?;
        let rows = self.focused()?.1.selected_rows().len();
        if rows == 1 {
            return Err("select the rows to fill first, with Shift+Down".into());
        }
        let (first_row, others) = places.split_at((places.len() / rows).max(1));
        self.session.change(|draft| {
            let before = draft.clone();
            for (&to, &from) in others.iter().zip(first_row.iter().cycle()) {
                let text = before.value(from).and_then(Value::text);
                draft.set_by_hand(to, &text.unwrap_or_default())?;
            }
            draft.follow_renames(&before);
            Ok(())
        })?;
        self.inform(format!("Filled {}.", Count::from(others.len()).of("cell")));
        Ok(())
    }

    /// Copies as a spreadsheet does, with tabs between the cells.
    pub(super) fn copy(&mut self) -> Handled {
        let (grid, state) = self.focused()?;
        if grid.rows == 0 {
            return Err("there is nothing to copy".into());
        }
        let rows = state.selected_rows();
        let (_, columns) = state.range();
        let mut text = String::new();
        for &row in &rows {
            let cells = columns
                .clone()
                .map(|column| self.copied_text(&grid, row, column));
            text += &format!("{}\n", join(cells, "\t"));
        }
        drop(grid);
        self.request = Some(Request::Copy(text.clone()));
        self.clipboard = text;
        self.inform(format!(
            "Copied {}. Ctrl+V pastes here, and most terminals pass it to the clipboard.",
            Count::from(rows.len() * columns.count()).of("cell")
        ));
        Ok(())
    }

    fn copied_text(&self, grid: &Grid, row: usize, column: usize) -> String {
        let place = grid.place(row, column);
        let input = place.and_then(|place| self.scenario().value(place));
        let text = match (input, (grid.columns[column].entry)(row)) {
            (Some(value), _) => value.text().unwrap_or_default(),
            (None, cell) if cell.is_figure() => return cell.shown().replace(',', ""),
            (None, cell) => cell.shown().into(),
        };
        let text = guard_cell(&text);
        if text.contains(['\t', '\n', '"']) {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text.into_owned()
        }
    }
}
