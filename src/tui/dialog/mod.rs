//! The dialogs: a line to type, a choice to make, a page to read, and the list of commands.

mod choice;
mod outline;
mod page;
mod palette;
mod prompt;

pub use choice::Choice;
pub use page::Page;
pub use palette::Palette;
pub use prompt::Prompt;
use ratatui::Frame;
use ratatui::layout::Rect;

use crate::compare::Preset;
use crate::export::Format;
use crate::import::Imported;
use crate::scenario::{Owner, Rows, WhatIfId};
use crate::staging::Remedy;
use crate::store::OnConflict;
use std::path::PathBuf;

pub enum Dialog {
    Prompt(Prompt),
    Choice(Choice),
    Page(Page),
    /// An import's summary, before it is applied.
    Preview(Page, Box<Imported>),
    Palette(Palette),
}

impl Dialog {
    pub fn draw(&self, frame: &mut Frame, area: Rect) {
        match self {
            Self::Prompt(prompt) => prompt.draw(frame, area),
            Self::Choice(choice) => choice.draw(frame, area),
            Self::Page(page) | Self::Preview(page, _) => page.draw(frame, area),
            Self::Palette(palette) => palette.draw(frame, area),
        }
    }

    /// Gives each key that the footer shows, with a word for what it does.
    pub fn hints(&self) -> Vec<(&'static str, &'static str)> {
        let accept = ("Enter", "accept");
        let apply = ("Enter", "apply");
        let cancel = ("Esc", "cancel");
        match self {
            Self::Prompt(prompt) if prompt.is_for_a_file() => {
                vec![accept, ("Tab", "complete the name"), cancel]
            }
            Self::Prompt(_) => vec![accept, cancel],
            Self::Choice(_) | Self::Palette(_) => {
                vec![("Up Down", "move"), ("Enter", "choose"), cancel]
            }
            Self::Preview(_, imported) if imported.pruned.is_none() => vec![apply, cancel],
            Self::Preview(..) => vec![apply, cancel, ("Delete", "apply, and remove what has gone")],
            Self::Page(_) => vec![("Up Down PageUp PageDown", "scroll"), ("Esc", "close")],
        }
    }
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

/// What leaves the open scenario behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaving {
    Quit,
    New,
    Open,
}

/// What is to be exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Whole(Format),
    /// The change request, for the base or a what-if. The file's extension picks its format.
    Request(Option<WhatIfId>),
}

/// What a prompt asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Open,
    SaveAs(Option<Leaving>),
    Export(Wanted),
    Import,
    Replay,
    Budget,
    Launch,
    RecordLength,
    Weeks,
    Sample,
    Find,
}

/// What a choice does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    Cancel,
    Ask(Question),
    Leave(Leaving),
    /// Saves, at the document's own path if none is given, and may then leave.
    Save(Option<PathBuf>, OnConflict, Option<Leaving>),
    Overwrite(Wanted, PathBuf),
    DeleteRows(Rows, Vec<usize>),
    DeleteSection(Owner),
    Apply(Vec<Remedy>),
    Preset(Preset),
    /// Schedules a cycle of this many weeks.
    Weeks(u64),
    Recover,
    DiscardLeftover,
}
