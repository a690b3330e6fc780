//! Opening, saving and leaving, each of which asks before anything can be lost.

use std::path::{Path, PathBuf};

use super::Handled;
use crate::store::{Document, OnConflict, SaveError, Saved};
use crate::tui::app::{App, Mode, Notice};
use crate::tui::chord::{ctrl, letter};
use crate::tui::dialog::{Choice, Intent, Leaving, Question};
use crate::tui::tabs::first_view;

impl App {
    /// Loads the file again if another program has changed it and there are no unsaved edits, and
    /// otherwise says that it has changed. It says whether it did either.
    pub fn follow_the_file(&mut self) -> bool {
        // An open dialog may hold the numbers of rows, so the scenario stays as it is under one.
        if matches!(self.mode, Mode::Dialog(_)) || !self.session.has_just_changed_on_disk() {
            return false;
        }
        let outcome = self.reload();
        self.conclude(outcome);
        true
    }

    pub(super) fn reload(&mut self) -> Handled {
        let name = self.session.document().file_name();
        let path = self.session.document().path();
        let has_edits = self.session.is_modified() || self.editor().is_some();
        let Some(path) = path.filter(|_| !has_edits) else {
            return Err(format!(
                "{name} has changed on disk. Your edits are kept: F12 saves them elsewhere, and \
                 Ctrl+O opens the file again"
            ));
        };
        let unreadable = |error| {
            format!(
                "{name} has changed on disk, and can't be read, so these are its old figures. {error}"
            )
        };
        let document = Document::open(path).map_err(unreadable)?;
        let plan = document.plan().map_err(unreadable)?;
        self.session.reload(document, plan);
        self.inform(format!(
            "{name} changed on disk, and has been loaded again."
        ));
        Ok(())
    }

    pub(super) fn confirm_leaving(&mut self, leaving: Leaving) -> Handled {
        if !self.session.is_modified() {
            return self.leave(leaving);
        }
        let save = Intent::Save(None, OnConflict::Refuse, Some(leaving));
        let text = format!("{} has unsaved changes.", self.session.document().name());
        let choice = Choice::new("Save your changes?", text)
            .answer(None, "Go back to them", Intent::Cancel)
            .answer(ctrl('s'), "Save them", save)
            .answer(ctrl('d'), "Discard them", Intent::Leave(leaving));
        self.show(choice);
        Ok(())
    }

    pub(super) fn leave(&mut self, leaving: Leaving) -> Handled {
        match leaving {
            Leaving::Open => self.ask(Question::Open),
            Leaving::New => {
                self.switch_to(Document::empty(None).map_err(|error| error.to_string())?)
            }
            Leaving::Quit => {
                self.session.restart_journal();
                self.has_quit = true;
                Ok(())
            }
        }
    }

    pub(super) fn open(&mut self, path: &Path) -> Handled {
        self.switch_to(Document::open(path).map_err(|error| error.to_string())?)?;
        self.offer_recovery();
        Ok(())
    }

    fn switch_to(&mut self, document: Document) -> Handled {
        let plan = document.plan().map_err(|error| error.to_string())?;
        self.job = None;
        self.view = first_view(&plan);
        self.replay = None;
        self.leftover = None;
        self.notice = document.migration_notice().map(Notice::Info);
        self.session.replace(document, plan);
        Ok(())
    }

    /// With no path, saves at the document's own.
    pub(super) fn save(
        &mut self,
        path: Option<PathBuf>,
        on_conflict: OnConflict,
        then: Option<Leaving>,
    ) -> Handled {
        let Some(path) = path.or_else(|| self.session.document().path().map(Path::to_owned)) else {
            return self.ask(Question::SaveAs(then));
        };
        let name = path.display().to_string();
        match self.session.save(&path, on_conflict) {
            Ok(saved) => {
                self.inform(format!("Saved {name}.{saved}"));
                // The word about a backup must be read before the screen goes.
                match then {
                    Some(leaving) if saved == Saved::InPlace => self.leave(leaving),
                    _ => Ok(()),
                }
            }
            Err(conflict @ (SaveError::ChangedOnDisk | SaveError::Exists)) => {
                let overwrite = Intent::Save(Some(path), OnConflict::Overwrite, then);
                let elsewhere = Intent::Ask(Question::SaveAs(then));
                let choice = Choice::new("Overwrite the file?", format!("{name}: {conflict}."))
                    .answer(letter('n'), "No, leave it", Intent::Cancel)
                    .answer(letter('a'), "Save under another name", elsewhere)
                    .answer(None, "Yes, overwrite it", overwrite);
                self.show(choice);
                Ok(())
            }
            Err(error) => Err(format!(
                "{name} can't be saved: {error}. Your edits are kept: F12 saves elsewhere"
            )),
        }
    }

    pub(in crate::tui) fn offer_recovery(&mut self) {
        self.leftover = self.session.leftover();
        let Some(leftover) = &self.leftover else {
            return;
        };
        let name = self.session.document().name();
        let mut text = format!("stageplan ended with unsaved edits to {name}.");
        if leftover.file_has_changed {
            text += " The file has changed since: after recovering, Ctrl+X shows what would be replaced.";
        }
        let choice = Choice::new("Recover unsaved edits?", text)
            .answer(letter('y'), "Yes, recover them", Intent::Recover)
            .answer(letter('n'), "Not now: ask again next time", Intent::Cancel)
            .answer(ctrl('d'), "Discard them", Intent::DiscardLeftover);
        self.show(choice);
    }

    pub(super) fn recover(&mut self) -> Handled {
        self.session
            .recover(self.leftover.take().ok_or("there is nothing to recover")?)?;
        self.inform("Recovered the edits. They aren't saved yet, and Ctrl+X shows them.");
        Ok(())
    }
}
