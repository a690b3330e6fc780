//! Imports and replays, from the screen.

use std::path::Path;

use super::Handled;
use crate::import::log::Logs;
use crate::import::{Imported, Merge, Reader, log, units_from_trace};
use crate::report::Lens;
use crate::tui::app::{App, Mode};
use crate::tui::dialog::{Choice, Dialog, Intent, Page, Question};
use crate::tui::job::{Done, Job, Replayed, Task};
use crate::tui::tabs::{LOG, LOG_CHART};

const READING: &str = "reading the log";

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
            )
            .numbered(
                "subscriptions: a sheet, or Management Console's XML",
                Intent::Ask(Question::ImportSubscriptions),
            );
        self.show(choice);
    }

    pub(super) fn import(&mut self, read: Reader, path: &Path) -> Handled {
        let imported = read(path, self.scenario()).map_err(|error| error.to_string())?;
        self.preview(imported);
        Ok(())
    }

    fn preview(&mut self, imported: Imported) {
        let page = Page::new("Preview: Enter applies this import", imported.to_string());
        self.show(Dialog::Preview(page, Box::new(imported)));
    }

    pub(super) fn take_in(&mut self, imported: Imported) -> Handled {
        self.session.change(|draft| {
            imported.edit.apply(draft);
            Ok(())
        })
    }

    pub(super) fn read_log(&mut self, task: Task, logs: Logs, typed: &str) -> Handled {
        let plan = self.session.plan().clone();
        let typed = typed.to_owned();
        self.start_job(Job::start(READING, move |progress| {
            let done = match task {
                Task::Import(merge) => log::derive(&logs, &plan, progress)
                    .map(|derived| Done::Derived(Box::new(derived), logs.options, merge)),
                Task::Replay => log::replay(&logs, &plan, progress)
                    .map(|replay| Done::Replayed(Box::new(Replayed { typed, replay }))),
            };
            done.map_err(|error| error.to_string())
        }))
    }

    /// Charts one of the replay's spaces.
    pub(super) fn show_log_of(&mut self, space: usize) {
        self.view.lens = Lens {
            space: Some(space),
            ..Lens::default()
        };
        self.show_peak();
    }

    pub(super) fn start_job(&mut self, job: Job) -> Handled {
        if let Some(earlier) = self.job.replace(job) {
            earlier.stop();
        }
        Ok(())
    }

    /// Waits for a job with few rows to work on, which is done before a frame could be drawn.
    pub(super) fn work_on(&mut self, rows: usize, job: Job) -> Handled {
        const FEW_ROWS: usize = 1000;
        if rows <= FEW_ROWS {
            self.take_result(job.finish()?)
        } else {
            self.start_job(job)
        }
    }

    /// Takes a finished job's result, but not from under a cell or a dialog that is open.
    pub fn collect_job(&mut self) {
        if self.comparer.is_busy() {
            self.compare_what_ifs();
        }
        let is_free = matches!(self.mode, Mode::Browse);
        let Some(job) = self.job.take_if(|job| is_free && job.is_finished()) else {
            return;
        };
        if let Err(error) = job.finish().and_then(|done| self.take_result(done)) {
            self.show(Page::new("That can't be done", error));
        }
        self.conclude(Ok(()));
    }

    fn take_result(&mut self, done: Done) -> Handled {
        match done {
            Done::Derived(derived, options, merge) => {
                self.preview(units_from_trace(&derived, &options, self.scenario(), merge));
            }
            Done::Fitted(revision, _) | Done::Scheduled(revision, ..)
                if revision != self.session.revision() =>
            {
                return Err("the scenario was edited meanwhile, so ask again".into());
            }
            Done::Fitted(_, fit) => self.offer_remedies(&fit)?,
            Done::Scheduled(_, plan, shortfall) => self.take_schedule(*plan, shortfall)?,
            Done::Replayed(replayed) => {
                self.replayed = Some(*replayed);
                self.view.lens = Lens::default();
                self.show_peak();
            }
        }
        Ok(())
    }

    pub(super) fn show_peak(&mut self) {
        self.show_tab(&LOG);
        self.view.lens.cursor = None;
        self.view.set_focus(LOG_CHART.id);
    }

    pub fn is_busy(&self) -> bool {
        let needs_watching = |job: &Job| !job.is_finished() || matches!(self.mode, Mode::Browse);
        self.comparer.is_busy() || self.job.as_ref().is_some_and(needs_watching)
    }
}
