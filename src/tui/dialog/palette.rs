//! Every command, narrowed down by typing.

use crossterm::event::KeyEvent;
use ratatui::Frame;
use ratatui::layout::Rect;

use super::outline::{draw_box, draw_list};
use crate::tui::field::TextField;
use crate::tui::frame::paragraph;
use crate::tui::grid::Motion;
use crate::tui::keys::{Action, COMMANDS, Command};
use crate::tui::theme::{PLAIN, below};

pub struct Palette {
    field: TextField,
    selected: usize,
}

impl Palette {
    pub fn new() -> Self {
        Self {
            field: TextField::typed(""),
            selected: 0,
        }
    }

    /// The commands that have a word for every one begun, with those that start so first.
    fn matches(&self) -> Vec<&'static Command> {
        let typed = self.field.text().trim().to_lowercase();
        let has_every_word = |command: &&Command| {
            let line = command.to_string().to_lowercase();
            let is_begun = |word| line.split_whitespace().any(|own| own.starts_with(word));
            typed.split_whitespace().all(is_begun)
        };
        let mut commands: Vec<_> = COMMANDS.iter().filter(has_every_word).collect();
        commands.sort_by_key(|command| !command.help.starts_with(&typed));
        commands
    }

    pub fn key(&mut self, key: KeyEvent) {
        if self.field.key(key) {
            self.selected = 0;
        }
    }

    pub fn apply(&mut self, motion: Motion) {
        const PAGE: usize = 10;
        self.selected = motion.from(self.selected, self.matches().len(), PAGE);
    }

    pub fn selected(&self) -> Option<Action> {
        Some(self.matches().get(self.selected)?.action)
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect) {
        let lines: Vec<String> = self.matches().iter().map(ToString::to_string).collect();
        let inside = draw_box(frame, area, "Commands: type to search", COMMANDS.len() + 1);
        let list = below(inside, 1);
        if lines.is_empty() {
            paragraph(frame, list, "No command has those words.", PLAIN);
        }
        draw_list(frame, list, &lines, self.selected);
        self.field
            .draw(frame, Rect::new(inside.x, inside.y, inside.width, 1));
    }
}
