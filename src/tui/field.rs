//! One line of text being typed. It starts selected, so that typing replaces it.

use crossterm::event::{Event, KeyEvent};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use tui_input::backend::crossterm::to_input_request;
use tui_input::{Input, InputRequest};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::theme::{SELECTED, padded};
use crate::text::printable;

pub struct TextField {
    input: Input,
    is_selected: bool,
}

impl TextField {
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            input: Input::new(text.into()),
            is_selected: true,
        }
    }

    /// Makes a field whose text is not selected, as if it had just been typed.
    pub fn typed(text: &str) -> Self {
        Self {
            is_selected: false,
            ..Self::new(text)
        }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// The columns that it needs, with its cursor.
    pub fn width(&self) -> usize {
        printable(self.text()).width() + 1
    }

    /// Says whether the text changed.
    pub fn key(&mut self, key: KeyEvent) -> bool {
        let Some(request) = to_input_request(&Event::Key(key)) else {
            return false;
        };
        let replaces = matches!(
            request,
            InputRequest::InsertChar(_)
                | InputRequest::DeletePrevChar
                | InputRequest::DeleteNextChar
        );
        let is_replaced = std::mem::take(&mut self.is_selected) && replaces;
        if is_replaced {
            self.input.reset();
        }
        self.input
            .handle(request)
            .is_some_and(|changed| changed.value)
            || is_replaced
    }

    pub fn is_at_end(&self) -> bool {
        self.around_cursor().1.is_empty()
    }

    pub fn paste(&mut self, text: &str) {
        if std::mem::take(&mut self.is_selected) {
            self.input.reset();
        }
        let (before, after) = self.around_cursor();
        let head = format!("{before}{text}");
        self.input = Input::new(format!("{head}{after}")).with_cursor(head.chars().count());
    }

    fn around_cursor(&self) -> (&str, &str) {
        let text = self.text();
        text.split_at(
            text.char_indices()
                .nth(self.input.cursor())
                .map_or(text.len(), |(at, _)| at),
        )
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect) {
        let width = usize::from(area.width);
        let (before, after) = self.around_cursor();
        let mut before = printable(before).into_owned();
        if before.width() >= width {
            let mut used = 0;
            let is_over = |(_, grapheme): &(usize, &str)| {
                used += grapheme.width();
                used + 2 > width
            };
            let start = before
                .grapheme_indices(true)
                .rev()
                .find(is_over)
                .map_or(0, |(at, cut)| at + cut.len());
            before = format!("…{}", &before[start..]);
        }
        let style = if self.is_selected {
            SELECTED
        } else {
            Style::reset().underlined()
        };
        frame.buffer_mut().set_stringn(
            area.x,
            area.y,
            padded(&format!("{before}{after}"), width),
            width,
            style,
        );
        frame.set_cursor_position((
            area.x + before.width().min(width.saturating_sub(1)) as u16,
            area.y,
        ));
    }
}
