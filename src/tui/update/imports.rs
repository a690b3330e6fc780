//! Imports and replays, from the screen.

use std::path::Path;

use super::Handled;
use crate::import::{self, Imported, Logs, Sources};
use crate::tui::app::{App, Mode};
use crate::tui::dialog::{Dialog, Page};
use crate::tui::ids::{PaneId, TabId};
use crate::tui::job::{Done, Job};
use crate::tui::tabs::first_view;

impl App {
    /// Starts to import a folder, as one undo step.
    pub fn open_folder(&mut self, folder: &Path) {
        let started = self.import(Sources::new(folder, &[]), Done::Opened);
        self.conclude(started);
    }

    pub(super) fn import(&mut self, sources: Sources, done: fn(Box<Imported>) -> Done) -> Handled {
        let scenario = self.scenario().clone();
        self.start_job(Job::start("importing", move |progress| {
            let imported = import::import(&sources, &scenario, progress);
            Ok(done(Box::new(imported.map_err(|error| error.to_string())?)))
        }))
    }

    pub(super) fn take_in(&mut self, imported: Imported, prunes: bool) -> Handled {
        let is_first = self.scenario().units_of_recovery.is_empty();
        let mut plan = self.session.plan().after(imported.scenario);
        if let Some(pruned) = imported.pruned.filter(|_| prunes) {
            plan = plan.and_then(|plan| plan.edited(pruned));
        }
        self.session
            .accept(plan.map_err(|problem| problem.message)?);
        if let Some(replay) = imported.replay {
            self.replay = Some(*replay);
        }
        if is_first {
            // Against an empty scenario, every figure would show as a change.
            self.session.set_baseline("the import");
            self.view = first_view(self.session.plan());
        }
        Ok(())
    }

    pub(super) fn replay(&mut self, logs: Logs, typed: &str) -> Handled {
        let plan = self.session.plan().clone();
        self.log_typed = typed.to_owned();
        self.start_job(Job::start("reading the log", move |progress| {
            let replay = import::replay(&logs, &plan, progress);
            Ok(Done::Replayed(
                replay.map_err(|why| why.to_string())?.into(),
            ))
        }))
    }

    /// Charts one of the replay's spaces.
    pub(super) fn show_log_of(&mut self, space: Option<usize>) {
        self.view.chart_view.space = space;
        self.view.chart_view.zoom = 0;
        self.show_peak();
    }

    pub(super) fn start_job(&mut self, job: Job) -> Handled {
        self.job = Some(job);
        self.job_revision = self.session.revision();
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
        if self.planning.is_some() {
            self.plan_what_ifs();
        }
        if self.catching_up.is_some() {
            self.conclude(Ok(()));
        }
        let is_free = matches!(self.mode, Mode::Browse);
        let Some(job) = self.job.take_if(|job| is_free && job.is_finished()) else {
            return;
        };
        let is_current = self.job_revision == self.session.revision();
        let outcome = job.finish().and_then(|done| match done {
            done if is_current || matches!(done, Done::Replayed(_)) => self.take_result(done),
            _ => Err("the scenario was edited meanwhile, so ask again".into()),
        });
        if let Err(error) = outcome {
            self.show(Page::new("That can't be done", error));
        }
        self.conclude(Ok(()));
    }

    fn take_result(&mut self, done: Done) -> Handled {
        match done {
            Done::Imported(imported) => {
                let parts = [&imported.outcome, &imported.changes, &imported.remarks]
                    .map(|lines| lines.join("\n"));
                let page = Page::new("Preview: Enter applies this import", parts.join("\n\n"));
                self.show(Dialog::Preview(page, imported));
            }
            Done::Opened(imported) => {
                let remarks = imported.remarks.join(" ");
                self.take_in(*imported, false)?;
                self.inform(format!(
                    "Imported the folder. Ctrl+S saves that, and Ctrl+Z undoes it. {remarks}"
                ));
            }
            Done::Fitted(fit) => self.offer_remedies(&fit)?,
            Done::Scheduled(plan, schedule) => self.take_schedule(*plan, &schedule),
            Done::Replayed(replay) => {
                self.replay = Some(*replay);
                self.show_log_of(None);
            }
        }
        Ok(())
    }

    pub(super) fn show_peak(&mut self) {
        self.view.tab = TabId::Log;
        self.view.chart_view.cursor = None;
        self.view.set_focus(PaneId::LogChart);
    }

    pub fn is_busy(&self) -> bool {
        let needs_watching = |job: &Job| !job.is_finished() || matches!(self.mode, Mode::Browse);
        self.planning.is_some()
            || self.catching_up.is_some()
            || self.job.as_ref().is_some_and(needs_watching)
    }
}
