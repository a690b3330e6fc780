//! Draws a grid under its title.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::columns::{Track, Viewport};
use super::contents::Grid;
use super::state::GridState;
use crate::quantity::Count;
use crate::report::Cell;
use crate::text::cut;
use crate::tui::field::TextField;
use crate::tui::theme::{
    ACCENT, ALARM, PLAIN, SELECTED, STRONG, bar, draw_lines, draw_scrollbar, inside, padded,
    wrapped,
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
            let inside = inside(area);
            let lines = wrapped(self.hint, inside.width.into(), inside.height.into());
            draw_lines(frame.buffer_mut(), inside, &lines, PLAIN);
            return String::new();
        }
        let viewport = Viewport::new(self, state, area, editing.map_or(0, TextField::width));
        let (positions, columns) = state.range();
        for track in &viewport.tracks {
            if self.has_header() && area.height > 1 {
                let sort = state.sort.filter(|sort| sort.column == track.column);
                let mark = sort.map_or("", |sort| if sort.is_descending { "v" } else { "^" });
                let title = aligned(&(self.columns[track.column].title.clone() + mark), track);
                let buffer = frame.buffer_mut();
                buffer.set_string(track.x, area.y + 1, title, STRONG);
            }
            for ((&row, entry), y) in viewport.rows.iter().zip(&track.entries).zip(viewport.y..) {
                let position = state.top + usize::from(y - viewport.y);
                let is_selected =
                    is_focused && positions.contains(&position) && columns.contains(&track.column);
                let tint = self.badge.as_ref().map_or(ACCENT, |badge| badge(row).style);
                let line = match entry {
                    Cell::Bar(share) => bar(
                        *share,
                        track.width,
                        if share.is_over() { ALARM } else { tint },
                    ),
                    _ if is_selected => Line::styled(aligned(&entry.shown(), track), SELECTED),
                    Cell::Share(share) if share.is_over() => {
                        Line::styled(aligned(&entry.shown(), track), ALARM)
                    }
                    _ => Line::raw(aligned(&entry.shown(), track)),
                };
                match editing.filter(|_| (row, track.column) == (state.row, state.column)) {
                    Some(field) => field.draw(frame, Rect::new(track.x, y, track.width as u16, 1)),
                    None => {
                        _ = frame
                            .buffer_mut()
                            .set_line(track.x, y, &line, track.width as u16)
                    }
                }
            }
        }
        let buffer = frame.buffer_mut();
        let page = Viewport::page(self, area) as u16;
        for (&row, y) in viewport.rows.iter().zip(viewport.y..) {
            if let Some(badge) = self.badge.as_ref().map(|badge| badge(row)) {
                buffer.set_string(area.x + 1, y, "■", badge.style);
                buffer.set_string(
                    area.x + 2,
                    y,
                    if badge.is_confirmed { "✓" } else { " " },
                    STRONG,
                );
            }
        }
        let selected = viewport.rows.iter().position(|&row| row == state.row);
        if let Some(at) = selected.filter(|_| is_focused) {
            buffer.set_string(area.x, viewport.y + at as u16, ">", STRONG);
        }
        let body = Rect::new(area.x, viewport.y, area.width, page);
        draw_scrollbar(buffer, body, state.top, self.rows);

        let mut marks = Vec::new();
        if viewport.rows.len() < self.rows {
            let [position, rows] = [state.position() + 1, self.rows].map(Count::from);
            marks.push(format!("{position} of {rows}"));
        }
        if let Some(last) = viewport.tracks.last() {
            marks.extend((last.column >= viewport.tracks.len()).then(|| "<".into()));
            marks.extend((last.column + 1 < self.columns.len()).then(|| ">".into()));
        }
        marks.join(" ")
    }
}

fn aligned(text: &str, track: &Track) -> String {
    let text = cut(text, track.width);
    let indent = usize::from(track.holds_figures) * track.width.saturating_sub(text.width());
    padded(&format!("{:indent$}{text}", ""), track.width)
}
