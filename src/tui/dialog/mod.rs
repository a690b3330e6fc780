//! The three kinds of dialog: a line to type, a choice to make, and a page to read.

mod choice;
mod page;
mod prompt;

use std::path::PathBuf;

pub use choice::Choice;
pub use page::Page;
pub use prompt::Prompt;
use ratatui::Frame;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::widgets::{Block, Clear};

use super::job::Task;
use super::theme::{ACCENT, FOCUSED, cut};
use crate::compare::Preset;
use crate::export::Format;
use crate::scenario::Owner;
use crate::staging::Remedy;
use crate::store::OnConflict;

pub enum Dialog {
    Prompt(Prompt),
    Choice(Choice),
    Page(Page),
}

/// What leaves the open scenario behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaving {
    Quit,
    New,
    Open,
}

/// What a prompt asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Open,
    SaveAs(Option<Leaving>),
    Export(Format),
    ImportTables,
    ImportChanges,
    Trace(Task),
    Budget,
    Sample,
    Find,
}

/// What a choice does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    Cancel,
    Ask(Question),
    Leave(Leaving),
    Save {
        path: Option<PathBuf>,
        on_conflict: OnConflict,
        then: Option<Leaving>,
    },
    Overwrite(Format, PathBuf),
    DeleteTable(usize),
    DeleteSection(Owner),
    Apply(Vec<Remedy>),
    Preset(Preset),
    Recover,
    DiscardLeftover,
}

impl Dialog {
    pub fn draw(&self, frame: &mut Frame, area: Rect) {
        match self {
            Self::Prompt(prompt) => prompt.draw(frame, area),
            Self::Choice(choice) => choice.draw(frame, area),
            Self::Page(page) => page.draw(frame, area),
        }
    }

    pub fn hints(&self) -> Vec<(&'static str, &'static str)> {
        match self {
            Self::Prompt(prompt) if prompt.is_for_a_file() => {
                vec![
                    ("Enter", "accept"),
                    ("Tab", "complete the name"),
                    ("Esc", "cancel"),
                ]
            }
            Self::Prompt(_) => vec![("Enter", "accept"), ("Esc", "cancel")],
            Self::Choice(_) => vec![("Up Down", "move"), ("Enter", "choose"), ("Esc", "cancel")],
            Self::Page(_) => vec![("Up Down PageUp PageDown", "scroll"), ("Esc", "close")],
        }
    }

    /// For a window too small to draw it in.
    pub fn in_brief(&self) -> String {
        match self {
            Self::Choice(choice) => choice.in_brief(),
            Self::Prompt(_) | Self::Page(_) => "Esc closes the dialog.".into(),
        }
    }
}

/// The width of a dialog's text.
fn text_width(area: Rect) -> usize {
    usize::from(area.width.min(104).saturating_sub(4))
}

/// Draws a box for this many lines, or as many as fit, and gives its inside.
fn draw_box(frame: &mut Frame, area: Rect, title: &str, lines: usize) -> Rect {
    let height = (lines + 2).min(area.height.into()) as u16;
    let area = area.centered(
        Constraint::Length(text_width(area) as u16 + 4),
        Constraint::Length(height),
    );
    // Whole lines are cleared, so that no part of a figure shows beside the box.
    frame.render_widget(
        Clear,
        Rect {
            x: frame.area().x,
            width: frame.area().width,
            ..area
        },
    );
    let title = format!(" {} ", cut(title, text_width(area)));
    frame.render_widget(
        Block::bordered()
            .border_style(ACCENT)
            .title_style(FOCUSED)
            .title(title),
        area,
    );
    area.inner(Margin::new(2, 1))
}

impl From<Prompt> for Dialog {
    fn from(prompt: Prompt) -> Self {
        Self::Prompt(prompt)
    }
}

impl From<Choice> for Dialog {
    fn from(choice: Choice) -> Self {
        Self::Choice(choice)
    }
}

impl From<Page> for Dialog {
    fn from(page: Page) -> Self {
        Self::Page(page)
    }
}
