//! The dialogs: a line to type, a choice to make, a page to read, and the list of commands.

mod choice;
mod intent;
mod outline;
mod page;
mod palette;
mod prompt;

pub use choice::Choice;
pub use intent::{Intent, Leaving, Question, Wanted};
pub use page::Page;
pub use palette::Palette;
pub use prompt::Prompt;
use ratatui::Frame;
use ratatui::layout::Rect;

use super::keys::Hint;
use crate::import::Imported;

pub enum Dialog {
    Prompt(Prompt),
    Choice(Choice),
    Page(Page),
    /// An import's account, before it is applied.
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

    pub fn hints(&self) -> Vec<Hint> {
        match self {
            Self::Prompt(prompt) if prompt.is_for_a_file() => {
                vec![
                    Hint::new("Enter", "accept"),
                    Hint::new("Tab", "complete the name"),
                    Hint::new("Esc", "cancel"),
                ]
            }
            Self::Prompt(_) => vec![Hint::new("Enter", "accept"), Hint::new("Esc", "cancel")],
            Self::Choice(_) | Self::Palette(_) => vec![
                Hint::new("Up Down", "move"),
                Hint::new("Enter", "choose"),
                Hint::new("Esc", "cancel"),
            ],
            Self::Preview(_, imported) => {
                let mut hints = vec![Hint::new("Enter", "apply"), Hint::new("Esc", "cancel")];
                if imported.can_prune() {
                    hints.push(Hint::new("Delete", "apply, and remove what has gone"));
                }
                hints
            }
            Self::Page(_) => vec![
                Hint::new("Up Down PageUp PageDown", "scroll"),
                Hint::new("Esc", "close"),
            ],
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
