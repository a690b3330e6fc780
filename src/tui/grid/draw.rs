//! Draws a grid under its title.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::cell::GridCell;
use super::columns::{MARGIN, Track, Viewport};
use super::contents::Grid;
use super::state::GridState;
use crate::quantity::Count;
use crate::text::cut;
use crate::tui::field::TextField;
use crate::tui::theme::{
    ACCENT, ALARM, PLAIN, SELECTED, STRONG, bar, draw_scrollbar, padded, wrapped,
};

impl Grid<'_> {
    /// Returns what the title should say of the rows and columns that are out of view.
    pub fn draw(
        &self,
        frame: &mut Frame,
        area: Rect,
        state: &GridState,
        is_focused: bool,
        editing: Option<&TextField>,
    ) -> String {
        if self.rows == 0 {
            let lines = wrapped(
                self.hint,
                usize::from(area.width) - MARGIN,
                Viewport::page(self, area),
            );
            for (line, y) in lines.iter().zip(area.y + 1..) {
                frame
                    .buffer_mut()
                    .set_string(area.x + MARGIN as u16, y, line, PLAIN);
            }
            return String::new();
        }
        let viewport = Viewport::new(self, state, area, editing.map_or(0, TextField::width));
        let (positions, columns) = state.range();
        for track in &viewport.tracks {
            if self.has_header() && area.height > 1 {
                let sort = state.sort.filter(|sort| sort.column == track.column);
                let mark = sort.map_or("", |sort| if sort.is_descending { "v" } else { "^" });
                let title = aligned(
                    &format!("{}{mark}", self.columns[track.column].title),
                    track,
                );
                frame
                    .buffer_mut()
                    .set_string(track.x, area.y + 1, title, STRONG);
            }
            for ((&row, entry), y) in viewport.rows.iter().zip(&track.entries).zip(viewport.y..) {
                let position = state.top + usize::from(y - viewport.y);
                let is_selected =
                    is_focused && positions.contains(&position) && columns.contains(&track.column);
                let (text, style) = styled(entry, track);
                match editing.filter(|_| (row, track.column) == (state.row, state.column)) {
                    Some(field) => field.draw(frame, Rect::new(track.x, y, track.width as u16, 1)),
                    None => frame.buffer_mut().set_string(
                        track.x,
                        y,
                        text,
                        if is_selected { SELECTED } else { style },
                    ),
                }
            }
        }
        if let Some(at) = viewport
            .rows
            .iter()
            .position(|&row| row == state.row)
            .filter(|_| is_focused)
        {
            frame
                .buffer_mut()
                .set_string(area.x, viewport.y + at as u16, ">", STRONG);
        }

        let body = Rect {
            y: viewport.y,
            height: Viewport::page(self, area) as u16,
            ..area
        };
        draw_scrollbar(frame.buffer_mut(), body, state.top, self.rows);
        let rows = (viewport.rows.len() < self.rows).then(|| {
            format!(
                "{} of {}",
                Count::from(state.position() + 1),
                Count::from(self.rows)
            )
        });
        let hides_left = viewport
            .tracks
            .iter()
            .enumerate()
            .any(|(at, track)| track.column != at);
        let hides_right = viewport
            .tracks
            .last()
            .is_some_and(|last| last.column + 1 < self.columns.len());
        let marks = [
            rows.as_deref(),
            hides_left.then_some("<"),
            hides_right.then_some(">"),
        ];
        marks.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

fn styled(entry: &GridCell, track: &Track) -> (String, Style) {
    match entry {
        GridCell::Bar(share) => (
            bar(*share, track.width),
            if share.is_over() { ALARM } else { ACCENT },
        ),
        GridCell::Share(share) if share.is_over() => (aligned(&entry.shown(), track), ALARM),
        _ => (aligned(&entry.shown(), track), PLAIN),
    }
}

fn aligned(text: &str, track: &Track) -> String {
    let text = cut(text, track.width);
    let indent = if track.holds_figures {
        track.width.saturating_sub(text.width())
    } else {
        0
    };
    padded(&format!("{:indent$}{text}", ""), track.width)
}
