//! Keys in a dialog, and what its answer sets going.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::Handled;
use crate::compare::Preset;
use crate::scenario::Rows;
use crate::store::OnConflict;
use crate::tui::app::App;
use crate::tui::dialog::{Dialog, Intent, Prompt, Question};
use crate::tui::grid::Motion;
use crate::tui::keys::{self, Action};
use crate::tui::layout::Screen;

impl App {
    pub(super) fn on_dialog_key(&mut self, mut dialog: Dialog, key: KeyEvent) -> Handled {
        let action = keys::action(key);
        if key.code == KeyCode::Esc
            || (action == Some(Action::Quit) && key.modifiers == KeyModifiers::CONTROL)
        {
            return Ok(());
        }
        let picked = match (&dialog, key.code) {
            (Dialog::Choice(choice), KeyCode::Enter) => choice.selected(),
            (Dialog::Choice(choice), KeyCode::Char(c))
                if !key.modifiers.contains(KeyModifiers::CONTROL) =>
            {
                choice.picked_by(c)
            }
            _ => None,
        };
        if let Some(intent) = picked {
            return self.carry_out(intent);
        }
        match (&mut dialog, action) {
            (Dialog::Prompt(prompt), Some(Action::Enter)) => match self.take_answer(prompt) {
                Ok(()) => return Ok(()),
                Err(error) => prompt.error = Some(error),
            },
            (Dialog::Prompt(prompt), Some(Action::NextPane)) if prompt.is_for_a_file() => {
                prompt.complete()
            }
            (Dialog::Prompt(prompt), _) => _ = prompt.field.key(key),
            (Dialog::Page(_), Some(Action::Enter | Action::Quit | Action::Help)) => return Ok(()),
            (_, Some(Action::Move(motion))) => self.scroll_dialog(&mut dialog, motion),
            _ => {}
        }
        self.show(dialog);
        Ok(())
    }

    pub(super) fn scroll_dialog(&self, dialog: &mut Dialog, motion: Motion) {
        match (dialog, Screen::of(self.area)) {
            (Dialog::Choice(choice), _) => choice.apply(motion),
            (Dialog::Page(page), Some(screen)) => page.apply(motion, screen.for_dialogs()),
            _ => {}
        }
    }

    /// Opens a prompt, with the likeliest answer in it.
    pub(super) fn ask(&mut self, question: Question) -> Handled {
        let plan = self.session.plan();
        let path = self.session.document().path();
        let own = path.unwrap_or("scenario.yaml".as_ref());
        let suggestion = match question {
            Question::SaveAs(_) => own.display().to_string(),
            Question::Export(format) => {
                self.require_exportable(format)?;
                own.with_extension(format.extensions()[0])
                    .display()
                    .to_string()
            }
            Question::Trace(_) if self.job.is_some() => {
                return Err("a trace is being read already: Esc stops that".into());
            }
            Question::Trace(_) => self
                .replayed
                .as_ref()
                .map(|last| last.path.display().to_string())
                .unwrap_or_default(),
            Question::Budget => {
                plan.require_staging().map_err(|problem| problem.message)?;
                plan.scenario
                    .staging
                    .configured
                    .map(|cap| cap.to_string())
                    .unwrap_or_default()
            }
            Question::Find => self.view.search.clone(),
            Question::Open
            | Question::ImportTables
            | Question::ImportChanges
            | Question::Sample => String::new(),
        };
        self.show(Prompt::new(question, suggestion));
        Ok(())
    }

    fn take_answer(&mut self, prompt: &Prompt) -> Handled {
        let text = prompt.field.text().trim();
        match prompt.question {
            Question::Open => self.open(&prompt.path()?),
            Question::SaveAs(then) => self.save(Some(prompt.path()?), OnConflict::Refuse, then),
            Question::Export(format) => self.export(format, prompt.path()?, OnConflict::Refuse),
            Question::ImportTables => self.import(crate::import::tables, &prompt.path()?),
            Question::ImportChanges => self.import(crate::import::changes, &prompt.path()?),
            Question::Trace(task) => self.read_trace(task, prompt.path()?),
            Question::Budget => self.fit(text),
            Question::Sample => self.apply_preset(Preset::sample(text)?),
            Question::Find => {
                self.view.search = text.to_owned();
                self.find_next()
            }
        }
    }

    fn carry_out(&mut self, intent: Intent) -> Handled {
        match intent {
            Intent::Cancel => Ok(()),
            Intent::Ask(question) => self.ask(question),
            Intent::Leave(leaving) => self.leave(leaving),
            Intent::Save {
                path,
                on_conflict,
                then,
            } => self.save(path, on_conflict, then),
            Intent::Overwrite(format, path) => self.export(format, path, OnConflict::Overwrite),
            Intent::DeleteTable(row) => self.delete_row(Rows::Tables, row),
            Intent::DeleteSection(owner) => self.delete_section(owner),
            Intent::Apply(remedies) => self.apply_remedies(&remedies),
            Intent::Preset(preset) => self.apply_preset(preset),
            Intent::Recover => self.recover(),
            Intent::DiscardLeftover => {
                if let Some(leftover) = self.leftover.take() {
                    leftover.discard();
                }
                Ok(())
            }
        }
    }
}
