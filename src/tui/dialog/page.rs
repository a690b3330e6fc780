//! Text to read, which scrolls.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use unicode_width::UnicodeWidthStr;

use super::outline::{draw_box, text_width};
use crate::export::text;
use crate::report::Report;
use crate::tui::grid::Motion;
use crate::tui::theme::{PLAIN, draw_lines, draw_scrollbar, wrapped};

pub struct Page {
    title: String,
    text: String,
    top: usize,
}

impl Page {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            text: text.into(),
            top: 0,
        }
    }

    pub fn from_report(title: &str, report: &Report, area: Rect) -> Self {
        Self::new(title, text::render(report, text_width(area).max(40)))
    }

    fn lines(&self, area: Rect) -> Vec<String> {
        let width = text_width(area);
        let fitted = |line: &str| {
            if line.width() <= width {
                vec![crate::text::printable(line).into_owned()]
            } else {
                wrapped(line, width, usize::MAX)
            }
        };
        self.text.lines().flat_map(fitted).collect()
    }

    pub fn apply(&mut self, motion: Motion, area: Rect) {
        let page = usize::from(area.height.saturating_sub(2));
        let tops = self.lines(area).len().saturating_sub(page) + 1;
        self.top = motion.from(self.top, tops, page);
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect) {
        let lines = self.lines(area);
        let page = usize::from(area.height) - 2;
        let top = self.top.min(lines.len().saturating_sub(page));
        let inside = draw_box(frame, area, &self.title, lines.len());
        let with_margin = inside.outer(Margin::new(1, 0));
        draw_scrollbar(frame.buffer_mut(), with_margin, top, lines.len());
        draw_lines(frame.buffer_mut(), inside, &lines[top..], PLAIN);
    }
}
