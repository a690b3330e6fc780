//! A question with a list of answers.

use ratatui::Frame;
use ratatui::layout::Rect;

use super::Intent;
use super::outline::{draw_box, draw_list, text_width};
use crate::text::join;
use crate::tui::chord::Chord;
use crate::tui::grid::Motion;
use crate::tui::theme::{PLAIN, below, draw_lines, wrapped};

const PAGE: usize = 10;

struct Answer {
    /// The key that picks it at once.
    key: Option<Chord>,
    label: String,
    intent: Intent,
}

pub struct Choice {
    title: String,
    text: String,
    answers: Vec<Answer>,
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
        key: impl Into<Option<Chord>>,
        label: impl Into<String>,
        intent: Intent,
    ) -> Self {
        let key = key.into();
        let label = label.into();
        self.answers.push(Answer { key, label, intent });
        self
    }

    pub fn apply(&mut self, motion: Motion) {
        self.selected = motion.from(self.selected, self.answers.len(), PAGE);
    }

    pub fn selected(&self) -> Option<Intent> {
        Some(self.answers.get(self.selected)?.intent.clone())
    }

    pub fn offers(&self, intent: &Intent) -> bool {
        self.answers.iter().any(|answer| answer.intent == *intent)
    }

    pub fn picked_by(&self, key: Chord) -> Option<Intent> {
        let answer = self.answers.iter().find(|answer| answer.key == Some(key));
        answer.map(|answer| answer.intent.clone())
    }

    pub fn in_brief(&self) -> String {
        let keyed = |answer: &Answer| Some(format!("{} {}", answer.key?, answer.label));
        let answers = join(self.answers.iter().filter_map(keyed), "; ");
        format!("{} {answers}", self.title)
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect) {
        let room = usize::from(area.height) - 2;
        let count = self.answers.len();
        let mut text = wrapped(&self.text, text_width(area), room - 1 - count.min(room / 2));
        if !text.is_empty() {
            text.push(String::new());
        }
        let mut title = self.title.clone();
        if count > room - text.len() {
            title += &format!(" ({} of {count})", self.selected + 1);
        }
        let inside = draw_box(frame, area, &title, text.len() + count);
        let key = |answer: &Answer| join(answer.key, "");
        let keys = self.answers.iter().map(|answer| key(answer).len());
        let width = keys.max().unwrap_or(0);
        let label = |answer| format!("{:width$}  {}", key(answer), answer.label);
        let labels = Vec::from_iter(self.answers.iter().map(label));
        draw_lines(frame.buffer_mut(), inside, &text, PLAIN);
        draw_list(frame, below(inside, text.len()), &labels, self.selected);
    }
}
