//! Turns an event into an action, and an action into a change of state.

mod cells;
mod compares;
mod dialogs;
mod exports;
mod files;
mod imports;
mod mouse;
mod navigate;
mod paste;
mod planners;
mod ranges;
mod rows;

use std::mem;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Rect;

use super::app::{App, Mode, Notice, Request};
use super::chord::{Chord, Keyboard};
use super::dialog::{Dialog, Intent, Leaving, Page, Palette, Question};
use super::editor::Entry;
use super::ids::TabId;
use super::keys::{self, Action};
use crate::report::explain::staging::WHAT_A_GB_IS;
use crate::scenario::Owner;
use crate::store::OnConflict;
use crate::text::first_few;

/// An error is a message for the user, and has changed nothing.
type Handled = Result<(), String>;

const GUIDE: &str = "\
Type to replace a cell, and the results follow each key. A count may be 150k or 1.5M, or a sum such as *2, \
+10% or =40*25. Enter opens the cell's text, or adds to its list. ? lists the commands.
Enter accepts. Tab accepts and opens the next cell, and Shift+Tab the one before. Esc leaves.
Ctrl+N adds a row and opens its name. Enter then goes on to another new row, until Esc.
From a new unit's concurrency, Tab leads to its changes, where you can name a new table too. Enter on an \
untouched change goes on to the next unit.
Part of a name stands for the name shown below. Down picks another, and Right types it out.
Shift with an arrow selects a range. What you type then goes into every cell of it.
A block pasted from a spreadsheet fills the cells from the selected one, or by its headings, \
and adds rows as needed.
A click selects, a second click edits, a drag selects a range, and the wheel moves.";

impl App {
    pub fn update(&mut self, event: Event) {
        let is_visible = self.screen().is_some();
        let outcome = match event {
            Event::Key(key) => match self.keyboard.typed(key) {
                Some(key) if is_visible => self.on_key(key),
                Some(key) => self.on_unseen_key(key),
                None => return,
            },
            Event::Paste(_) | Event::Mouse(_) if !is_visible => return,
            Event::Paste(text) => self.on_paste(&text),
            Event::Mouse(mouse) => self.on_mouse(mouse),
            Event::Resize(width, height) => {
                self.area = Rect::new(0, 0, width, height);
                Ok(())
            }
            Event::FocusGained | Event::FocusLost => {
                self.keyboard = Keyboard::default();
                return;
            }
        };
        self.conclude(outcome);
    }

    fn conclude(&mut self, outcome: Handled) {
        let catching_up = self.plan_catching_up();
        if let Err(error) = outcome.and(catching_up) {
            self.notice = Some(Notice::Error(error));
        }
        if let Some(side_effect) = self.session.side_effect.take() {
            self.inform(side_effect);
        }
        self.plan_what_ifs();
        self.settle();
    }

    /// In a window that is too small to show what a key does, only quitting works.
    fn on_unseen_key(&mut self, key: KeyEvent) -> Handled {
        let chord = Chord::from(key);
        let is_quit = matches!(keys::action(chord), Some(Action::Quit | Action::CopyOrQuit));
        if self.quit_question().is_some() {
            self.on_key(key)
        } else if is_quit && (chord.typed().is_none() || matches!(self.mode, Mode::Browse)) {
            self.mode = Mode::Browse;
            self.act(Action::Quit)
        } else {
            Ok(())
        }
    }

    /// Puts the question about quitting into words, if it is being asked.
    pub(super) fn quit_question(&self) -> Option<String> {
        let Mode::Dialog(dialog) = &self.mode else {
            return None;
        };
        let Dialog::Choice(choice) = &**dialog else {
            return None;
        };
        choice
            .offers(&Intent::Leave(Leaving::Quit))
            .then(|| choice.in_brief())
    }

    fn on_key(&mut self, mut key: KeyEvent) -> Handled {
        let action = keys::action(key.into());
        if action == Some(Action::Redraw) {
            return self.act(Action::Redraw);
        }
        // Over a slow link, Esc and the key after it arrive together, and read as Alt and that key.
        let has_alt = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT;
        if has_alt && key.code != KeyCode::Backspace && !matches!(action, Some(Action::Show(_))) {
            self.on_key(KeyCode::Esc.into())?;
            key.modifiers -= KeyModifiers::ALT;
        }
        self.notice = None;
        match mem::replace(&mut self.mode, Mode::Browse) {
            Mode::Browse => self.on_browsing_key(key),
            Mode::Edit(editor) => self.on_cell_key(editor, key),
            Mode::Dialog(dialog) => self.on_dialog_key(*dialog, key),
        }
    }

    fn on_browsing_key(&mut self, key: KeyEvent) -> Handled {
        let chord = Chord::from(key);
        if self.offer_key(self.focus(), chord) {
            return Ok(());
        }
        let is_a_letter = chord.typed().is_some_and(char::is_alphabetic);
        match keys::action(chord).filter(|&action| !is_a_letter || self.can_run_by_letter(action)) {
            Some(action) => self.act(action),
            None if chord.typed().is_some() => self.start_entry(key),
            None => Ok(()),
        }
    }

    fn can_run_by_letter(&self, action: Action) -> bool {
        let is_offered = action == Action::Quit || self.tab().hints.contains(&action);
        is_offered && !self.selection_takes_words()
    }

    fn act(&mut self, action: Action) -> Handled {
        match action {
            Action::Move(motion) => {
                self.selection_mut().anchor = None;
                self.move_in(self.focus(), motion);
            }
            Action::Extend(motion) => self.extend_range(motion),
            Action::NextPane => self.cycle_focus(true),
            Action::PreviousPane => self.cycle_focus(false),
            Action::NextTab => self.cycle_tabs(true),
            Action::PreviousTab => self.cycle_tabs(false),
            Action::Show(tab) if self.shown_tabs().contains(&tab) => self.view.tab = tab,
            Action::Show(TabId::Log) => self.ask(Question::Replay)?,
            Action::Show(_) => {
                return Err("the scenario has nothing for that tab: press ?, and type add".into());
            }
            Action::Question => self.go_to_question()?,
            Action::Night(motion) => self.step_night(motion)?,
            Action::Weeks => self.ask(Question::Weeks)?,
            Action::Page(page) => self.switch_page(page),
            Action::AddSection(owner) => {
                self.session.change(|draft| draft.add_section(owner))?;
                let is_load = owner == Owner::Load;
                self.view.tab = if is_load { TabId::Load } else { TabId::Compare };
            }
            Action::Zoom => self.view.is_zoomed = !self.view.is_zoomed,
            Action::Enter => self.enter()?,
            Action::Toggle => self.toggle()?,
            Action::Add => self.add_row(Entry::Rows)?,
            Action::Duplicate => self.duplicate_row()?,
            Action::Clear => self.clear()?,
            Action::DeleteRows => self.confirm_deleting_rows()?,
            Action::Copy => self.copy()?,
            Action::CopyOrQuit if self.selection_mut().anchor.is_some() => self.copy()?,
            Action::Paste if self.clipboard.is_empty() => {
                let why = "nothing has been copied here: use your terminal's own key to paste";
                return Err(why.into());
            }
            Action::Paste => self.on_paste(&self.clipboard.clone())?,
            Action::FillDown => self.fill_down()?,
            Action::Undo => {
                let changes = self.session.undo()?;
                self.inform(format!("Undone: {}.", first_few(changes, 3)));
            }
            Action::Redo => {
                let changes = self.session.redo()?;
                self.inform(format!("Redone: {}.", first_few(changes, 3)));
            }
            Action::Baseline => {
                self.session.set_baseline("the baseline");
                self.inform(
                    "These figures are now the baseline: movements are measured from them.",
                );
            }
            Action::Find => self.ask(Question::Find)?,
            Action::FindNext => self.find_next()?,
            Action::Sort => self.sort()?,
            Action::Fit => self.ask(Question::Budget)?,
            Action::Apply => self.apply_what_if()?,
            Action::Launch => self.ask(Question::Launch)?,
            Action::GoToPeak if self.replay.is_none() => {
                return Err("no log has been replayed".into());
            }
            Action::GoToPeak => self.show_peak(),
            Action::Review => self.review(),
            Action::Replay => self.ask(Question::Replay)?,
            Action::Schedule => self.schedule(None)?,
            Action::Preset => self.offer_presets(),
            Action::Import => self.ask(Question::Import)?,
            Action::Export => self.offer_exports(),
            Action::Save => self.save(None, OnConflict::Refuse, None)?,
            Action::SaveAs => self.ask(Question::SaveAs(None))?,
            Action::Open => self.confirm_leaving(Leaving::Open)?,
            Action::New => self.confirm_leaving(Leaving::New)?,
            Action::Quit | Action::CopyOrQuit => self.confirm_leaving(Leaving::Quit)?,
            Action::Mouse => self.switch_mouse(),
            Action::Redraw => self.request = Some(Request::Redraw),
            Action::Suspend => self.request = Some(Request::Suspend),
            Action::Back => self.go_back(),
            Action::Commands => self.show(Dialog::Palette(Palette::new())),
            Action::Guide => self.show(Page::new("Typing", format!("{GUIDE}\n\n{WHAT_A_GB_IS}"))),
        }
        Ok(())
    }

    /// Leaves one thing, the most recent first.
    fn go_back(&mut self) {
        if self.job.is_some() {
            self.job = None;
        } else if self.selection_mut().anchor.is_some() {
            self.selection_mut().anchor = None;
        } else if self.view.is_zoomed {
            self.view.is_zoomed = false;
        } else if self.tab().pages.contains(&self.focus()) {
            self.view.clear_focus();
        }
    }
}
