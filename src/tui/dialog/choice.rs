//! A question with a list of answers.

use ratatui::Frame;
use ratatui::layout::Rect;

use super::Intent;
use super::outline::{draw_box, draw_list, text_width};
use crate::text::join;
use crate::tui::chord::{Chord, letter};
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
        self.answers.push(Answer {
            key: key.into(),
            label: label.into(),
            intent,
        });
        self
    }

    /// Adds an answer under the next digit. Past the ninth, answers are picked with the arrows.
    pub fn numbered(self, label: impl Into<String>, intent: Intent) -> Self {
        let digit = ('1'..='9').nth(self.answers.len());
        self.answer(digit.map(letter), label, intent)
    }

    pub fn apply(&mut self, motion: Motion) {
        self.selected = motion.from(self.selected, self.answers.len(), PAGE);
    }

    pub fn selected(&self) -> Option<Intent> {
        self.answers
            .get(self.selected)
            .map(|answer| answer.intent.clone())
    }

    pub fn offers(&self, intent: &Intent) -> bool {
        self.answers.iter().any(|answer| answer.intent == *intent)
    }

    pub fn picked_by(&self, key: Chord) -> Option<Intent> {
        let answer = self.answers.iter().find(|answer| answer.key == Some(key));
        answer.map(|answer| answer.intent.clone())
    }

    pub fn in_brief(&self) -> String {
        let answers = self
            .answers
            .iter()
            .filter_map(|Answer { key, label, .. }| Some(format!("{} {label}", (*key)?)));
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
        let name_of = |answer: &Answer| answer.key.map(|key| key.to_string()).unwrap_or_default();
        let keys = self
            .answers
            .iter()
            .map(|answer| name_of(answer).len())
            .max()
            .unwrap_or(0);
        let labels: Vec<String> = self
            .answers
            .iter()
            .map(|answer| format!("{:keys$}  {}", name_of(answer), answer.label))
            .collect();
        draw_lines(frame.buffer_mut(), inside, &text, PLAIN);
        draw_list(frame, below(inside, text.len()), &labels, self.selected);
    }
}
