//! The box round a dialog.

use ratatui::Frame;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::widgets::{Block, BorderType, Clear};

use crate::text::cut;
use crate::tui::theme::{ACCENT, FOCUSED, PLAIN, SELECTED, draw_scrollbar, padded};

/// The width of a dialog's text.
pub fn text_width(area: Rect) -> usize {
    usize::from(area.width.min(104).saturating_sub(4))
}

/// Draws a box for this many lines, or as many as fit, and gives its inside.
pub fn draw_box(frame: &mut Frame, area: Rect, title: &str, lines: usize) -> Rect {
    let height = (lines + 2).min(area.height.into()) as u16;
    let width = Constraint::Length(text_width(area) as u16 + 4);
    let area = area.centered(width, Constraint::Length(height));
    // Whole lines are cleared, so that no part of a figure shows beside the box.
    frame.render_widget(Clear, Rect::new(0, area.y, frame.area().width, area.height));
    let title = format!(" {} ", cut(title, text_width(area)));
    let outline = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(ACCENT)
        .title_style(FOCUSED);
    frame.render_widget(outline.title(title), area);
    area.inner(Margin::new(2, 1))
}

/// Draws the page of a list that holds its selected item.
pub fn draw_list(frame: &mut Frame, area: Rect, items: &[String], selected: usize) {
    let page = usize::from(area.height).max(1);
    let width = usize::from(area.width);
    let top = selected / page * page;
    let buffer = frame.buffer_mut();
    for (at, y) in (top..items.len()).zip(area.y..area.bottom()) {
        let (marker, style) = if at == selected {
            ('>', SELECTED)
        } else {
            (' ', PLAIN)
        };
        let line = padded(&format!("{marker} {}", items[at]), width);
        buffer.set_stringn(area.x, y, line, width, style);
    }
    draw_scrollbar(buffer, area.outer(Margin::new(1, 0)), top, items.len());
}
