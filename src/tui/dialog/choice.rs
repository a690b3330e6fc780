//! A question with a list of answers.

use ratatui::Frame;
use ratatui::layout::Rect;

use super::{Intent, draw_box, text_width};
use crate::text::join;
use crate::tui::grid::Motion;
use crate::tui::theme::{PLAIN, SELECTED, padded, wrapped};

const PAGE: usize = 10;

pub struct Choice {
    title: String,
    text: String,
    /// Each with the key that picks it at once.
    answers: Vec<(Option<char>, String, Intent)>,
    selected: usize,
}

impl Choice {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            text: text.into(),
            answers: vec![],
            selected: 0,
        }
    }

    pub fn answer(
        mut self,
        key: impl Into<Option<char>>,
        label: impl Into<String>,
        intent: Intent,
    ) -> Self {
        self.answers.push((key.into(), label.into(), intent));
        self
    }

    pub fn apply(&mut self, motion: Motion) {
        self.selected = motion.from(self.selected, self.answers.len(), PAGE);
    }

    pub fn selected(&self) -> Option<Intent> {
        self.answers
            .get(self.selected)
            .map(|(_, _, intent)| intent.clone())
    }

    pub fn picked_by(&self, key: char) -> Option<Intent> {
        let answer = self
            .answers
            .iter()
            .find(|(own, ..)| *own == Some(key.to_ascii_lowercase()));
        answer.map(|(_, _, intent)| intent.clone())
    }

    pub fn in_brief(&self) -> String {
        let answers = self
            .answers
            .iter()
            .filter_map(|(key, label, _)| Some(format!("{} {label}", (*key)?)));
        format!("{} {}", self.title, join(answers, "; "))
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect) {
        let width = text_width(area);
        let room = usize::from(area.height) - 2;
        let mut text = wrapped(
            &self.text,
            width,
            room - 1 - self.answers.len().min(room / 2),
        );
        if !text.is_empty() {
            text.push(String::new());
        }
        let page = room - text.len();
        let place = format!(
            "{} ({} of {})",
            self.title,
            self.selected + 1,
            self.answers.len()
        );
        let title = if self.answers.len() > page {
            &place
        } else {
            &self.title
        };
        let inside = draw_box(frame, area, title, text.len() + self.answers.len());
        let answers = self
            .answers
            .iter()
            .enumerate()
            .skip(self.selected / page * page)
            .map(|(at, (key, label, _))| {
                let (marker, style) = if at == self.selected {
                    ('>', SELECTED)
                } else {
                    (' ', PLAIN)
                };
                (
                    padded(&format!("{marker} {}  {label}", key.unwrap_or(' ')), width),
                    style,
                )
            });
        for ((line, style), y) in text
            .into_iter()
            .map(|line| (line, PLAIN))
            .chain(answers)
            .zip(inside.y..inside.bottom())
        {
            frame
                .buffer_mut()
                .set_stringn(inside.x, y, line, width, style);
        }
    }
}
