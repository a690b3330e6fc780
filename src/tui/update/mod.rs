//! Turns an event into an action, and an action into a change of state.

mod cells;
mod dialogs;
mod files;
mod imports;
mod navigate;
mod paste;
mod planners;
mod rows;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::layout::Rect;

use super::app::{App, Mode, Notice};
use super::dialog::{Leaving, Page, Question};
use super::job::Task;
use super::keys::{self, Action};

/// An error is a message for the user, and has changed nothing.
type Handled = Result<(), String>;

const BEYOND_THE_KEYS: &str = "
In a cell, typing replaces the text, and the results follow each key. Enter accepts and Esc cancels. Tab completes a \
table's name.
A block pasted from a spreadsheet fills the cells from the selected one, and adds rows as needed.
A click selects, a second click edits, and the wheel moves.";

impl App {
    pub fn update(&mut self, event: Event) {
        let outcome = match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => return,
            Event::Key(key) => self.on_key(key),
            Event::Paste(text) => self.on_paste(&text),
            Event::Mouse(mouse) => self.on_mouse(mouse),
            Event::Resize(width, height) => {
                self.area = Rect::new(0, 0, width, height);
                Ok(())
            }
            Event::FocusGained | Event::FocusLost => return,
        };
        self.conclude(outcome);
    }

    fn conclude(&mut self, outcome: Handled) {
        if let Err(error) = outcome {
            self.notice = Some(Notice::Error(error));
        }
        self.settle();
    }

    fn on_key(&mut self, mut key: KeyEvent) -> Handled {
        // Over a slow link, Esc and the key after it arrive together, and read as Alt and that key.
        if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT
            && key.code != KeyCode::Backspace
        {
            self.on_key(KeyCode::Esc.into())?;
            key.modifiers -= KeyModifiers::ALT;
        }
        self.notice = None;
        match std::mem::replace(&mut self.mode, Mode::Browse) {
            Mode::Browse => keys::action(key).map_or(Ok(()), |action| self.act(action)),
            Mode::Edit(editor) => self.on_cell_key(editor, key),
            Mode::Dialog(dialog) => self.on_dialog_key(*dialog, key),
        }
    }

    fn act(&mut self, action: Action) -> Handled {
        match action {
            Action::Move(motion) => self.move_in(self.focus(), motion),
            Action::NextPane => self.cycle_focus(true),
            Action::PreviousPane => self.cycle_focus(false),
            Action::Show(tab) => self.view.tab = tab,
            Action::Enter => self.enter()?,
            Action::Toggle => self.toggle()?,
            Action::Add => self.add_row(false)?,
            Action::Duplicate => self.add_row(true)?,
            Action::Rename => self.rename()?,
            Action::Delete => self.delete()?,
            Action::Undo => {
                let name = self.session.undo()?;
                self.inform(format!("Undid the {name}."));
            }
            Action::Redo => {
                let name = self.session.redo()?;
                self.inform(format!("Redid the {name}."));
            }
            Action::Find => self.ask(Question::Find)?,
            Action::FindNext => self.find_next()?,
            Action::Sort => self.sort()?,
            Action::Fit => self.ask(Question::Budget)?,
            Action::Review => self.review(),
            Action::Replay => self.ask(Question::Trace(Task::Replay))?,
            Action::Schedule => self.schedule()?,
            Action::Preset => self.offer_presets(),
            Action::Import => self.offer_imports(),
            Action::Export => self.offer_exports(),
            Action::Save => self.save(None, crate::store::OnConflict::Refuse, None)?,
            Action::SaveAs => self.ask(Question::SaveAs(None))?,
            Action::Open => self.confirm_leaving(Leaving::Open)?,
            Action::New => self.confirm_leaving(Leaving::New)?,
            Action::Quit => self.confirm_leaving(Leaving::Quit)?,
            Action::Mouse => {
                self.uses_mouse = !self.uses_mouse;
                self.inform(if self.uses_mouse {
                    "The mouse is on."
                } else {
                    "The mouse is off: you can select text."
                });
            }
            Action::Back => match self.job.take() {
                Some(job) => job.stop(),
                None => self.view.shows_replay = false,
            },
            Action::Help => self.show(Page::new(
                "Keys",
                keys::help_lines().join("\n") + "\n" + BEYOND_THE_KEYS,
            )),
        }
        Ok(())
    }
}
