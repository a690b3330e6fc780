//! Keys in a dialog, and what its answer sets going.

use crossterm::event::{KeyCode, KeyEvent};

use super::Handled;
use crate::compare::Preset;
use crate::quantity::Count;
use crate::store::OnConflict;
use crate::tui::app::App;
use crate::tui::chord::Chord;
use crate::tui::dialog::{Dialog, Intent, Prompt, Question, Wanted};
use crate::tui::grid::Motion;
use crate::tui::job::Done;
use crate::tui::keys::{self, Action};

impl App {
    pub(super) fn on_dialog_key(&mut self, mut dialog: Dialog, key: KeyEvent) -> Handled {
        let chord = Chord::from(key);
        // Letters never move the selection, so that a stray word and Enter pick only the safe
        // answer.
        let action = keys::action(chord).filter(|_| chord.typed().is_none());
        if let Dialog::Choice(choice) = &dialog
            && let Some(intent) = choice.picked_by(chord)
        {
            return self.carry_out(intent);
        }
        match (&mut dialog, action) {
            (_, Some(Action::Back | Action::CopyOrQuit))
            | (Dialog::Page(_), Some(Action::Enter)) => return Ok(()),
            (Dialog::Page(_), None) if chord.typed() == Some('q') => return Ok(()),
            (Dialog::Preview(_, imported), Some(Action::Enter)) => {
                return self.take_in(*imported.clone(), false);
            }
            (Dialog::Preview(_, imported), _)
                if key.code == KeyCode::Delete && imported.pruned.is_some() =>
            {
                return self.take_in(*imported.clone(), true);
            }
            (Dialog::Choice(choice), Some(Action::Enter)) => {
                return self.carry_out(choice.selected().unwrap_or(Intent::Cancel));
            }
            (Dialog::Palette(palette), Some(Action::Enter)) => {
                if let Some(action) = palette.selected() {
                    return self.act(action);
                }
            }
            (Dialog::Prompt(prompt), Some(action)) if prompt.is_answered_by(action) => {
                match self.take_answer(prompt) {
                    Ok(()) => return Ok(()),
                    Err(error) => prompt.error = Some(error),
                }
            }
            (Dialog::Prompt(prompt), Some(Action::NextPane)) if prompt.is_for_a_file() => {
                prompt.complete()
            }
            (Dialog::Prompt(prompt), Some(Action::NextPane))
                if prompt.question == Question::Find =>
            {
                let scenario = self.scenario();
                let units = scenario.units().map(|(_, unit)| &unit.name);
                prompt.complete_from(scenario.table_names().iter().chain(units));
            }
            (Dialog::Prompt(prompt), _) => _ = prompt.field.key(key),
            (_, Some(Action::Move(motion))) => self.scroll_dialog(&mut dialog, motion),
            (Dialog::Palette(palette), _) => palette.key(key),
            _ => {}
        }
        self.show(dialog);
        Ok(())
    }

    pub(super) fn scroll_dialog(&self, dialog: &mut Dialog, motion: Motion) {
        match (dialog, self.screen()) {
            (Dialog::Choice(choice), _) => choice.apply(motion),
            (Dialog::Palette(palette), _) => palette.apply(motion),
            (Dialog::Page(page) | Dialog::Preview(page, _), Some(screen)) => {
                page.apply(motion, screen.for_dialogs())
            }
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
            Question::Export(wanted) => {
                self.require_exportable(wanted)?;
                let extension = match wanted {
                    Wanted::Whole(format) => format.extensions[0],
                    Wanted::Request(_) => "request.html",
                };
                own.with_extension(extension).display().to_string()
            }
            Question::Replay | Question::Import if self.job.is_some() => {
                return Err("a long job is running: Esc stops that".into());
            }
            Question::Replay => self.log_typed.clone(),
            Question::Budget => {
                plan.require_staging().map_err(|problem| problem.message)?;
                let configured = plan.scenario.staging.configured;
                configured.map_or(String::new(), |given| given.size.to_string())
            }
            Question::Find => self.view.search.clone(),
            _ => String::new(),
        };
        self.show(Prompt::new(question, suggestion));
        Ok(())
    }

    fn take_answer(&mut self, prompt: &mut Prompt) -> Handled {
        let text = &prompt.field.text().trim().to_owned();
        match prompt.question {
            Question::Open => self.open(&prompt.path()?),
            Question::SaveAs(then) => self.save(Some(prompt.path()?), OnConflict::Refuse, then),
            Question::Export(wanted) => self.export(wanted, prompt.path()?, OnConflict::Refuse),
            Question::Import => self.import(prompt.arguments()?, Done::Imported),
            Question::Replay => self.replay(prompt.arguments()?, text),
            Question::Launch => self.launch(text),
            Question::RecordLength => self.add_table(prompt),
            Question::Weeks => self.schedule(Some(Count::parse(text)?.0)),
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
            Intent::Save(path, on_conflict, then) => self.save(path, on_conflict, then),
            Intent::Overwrite(wanted, path) => self.export(wanted, path, OnConflict::Overwrite),
            Intent::DeleteRows(list, rows) => self.delete_rows(list, &rows),
            Intent::DeleteSection(owner) => self.delete_section(owner),
            Intent::Apply(remedies) => self.apply_remedies(&remedies),
            Intent::Weeks(weeks) => self.schedule(Some(weeks)),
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
