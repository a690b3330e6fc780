//! Imports and replays, from the screen.

use std::path::{Path, PathBuf};

use super::Handled;
use crate::import::{ImportError, Imported, Merge, units_from_trace};
use crate::scenario::Scenario;
use crate::tui::app::{App, Mode};
use crate::tui::dialog::{Choice, Intent, Page, Question};
use crate::tui::job::{Done, Job, Task};
use crate::tui::tabs::SIZE;

type Reader = fn(&Path, &Scenario) -> Result<Imported, ImportError>;

impl App {
    pub(super) fn offer_imports(&mut self) {
        let trace = |merge| Intent::Ask(Question::Trace(Task::Import(merge)));
        let choice = Choice::new("Import", "")
            .numbered(
                "tables: a sheet, Db2 DDL or a catalog listing",
                Intent::Ask(Question::ImportTables),
            )
            .numbered(
                "changes: a sheet of units and their counts",
                Intent::Ask(Question::ImportChanges),
            )
            .numbered(
                "trace: a log of row changes, which only raises figures",
                trace(Merge::RaiseOnly),
            )
            .numbered(
                "trace, replacing figures even where its own are lower",
                trace(Merge::Replace),
            );
        self.show(choice);
    }

    pub(super) fn import(&mut self, read: Reader, path: &Path) -> Handled {
        self.take_in(read(path, self.scenario()).map_err(|error| error.to_string())?)
    }

    fn take_in(&mut self, imported: Imported) -> Handled {
        let account = imported.to_string();
        self.session.change(|draft| {
            imported.edit.apply(draft);
            Ok(())
        })?;
        self.show(Page::new("Imported, as one undo step", account));
        Ok(())
    }

    pub(super) fn read_trace(&mut self, task: Task, path: PathBuf) -> Handled {
        path.metadata()
            .map_err(|error| format!("{} can't be read: {error}", path.display()))?;
        self.job = Some(Job::start(task, path, self.session.plan().clone()));
        Ok(())
    }

    /// Takes a finished job's result, but not from under a cell or a dialog that is open.
    pub fn collect_job(&mut self) {
        let is_free = matches!(self.mode, Mode::Browse);
        let Some(job) = self.job.take_if(|job| is_free && job.is_finished()) else {
            return;
        };
        let outcome = job.finish().and_then(|done| match done {
            Done::Derived(derived, merge) => {
                self.take_in(units_from_trace(&derived, self.scenario(), merge))
            }
            Done::Replayed(replayed) => {
                self.replayed = Some(*replayed);
                self.show_tab(&SIZE);
                self.view.shows_replay = true;
                Ok(())
            }
        });
        if let Err(error) = outcome {
            self.show(Page::new("The trace can't be used", error));
        }
        self.conclude(Ok(()));
    }

    pub fn is_busy(&self) -> bool {
        self.job
            .as_ref()
            .is_some_and(|job| !job.is_finished() || matches!(self.mode, Mode::Browse))
    }
}
