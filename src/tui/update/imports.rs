//! Imports and replays, from the screen.

use std::path::Path;

use super::Handled;
use crate::import::{self, Imported, Logs, Sources};
use crate::report::ChartView;
use crate::tui::app::{App, Mode};
use crate::tui::dialog::{Dialog, Page};
use crate::tui::job::{Done, Job, Replayed};
use crate::tui::tabs::{LOG, LOG_CHART, SIZE, first_view};

impl App {
    /// Starts to import a folder, as one undo step.
    pub fn open_folder(&mut self, folder: &Path) {
        let started = self.import(Sources::new(folder, &[]), Done::Opened);
        self.conclude(started);
    }

    pub(super) fn import(
        &mut self,
        sources: Sources,
        done: fn(u64, Box<Imported>) -> Done,
    ) -> Handled {
        let scenario = self.scenario().clone();
        let revision = self.session.revision();
        self.start_job(Job::start("importing", move |progress| {
            let imported = import::import(&sources, &scenario, progress);
            Ok(done(
                revision,
                Box::new(imported.map_err(|error| error.to_string())?),
            ))
        }))
    }

    pub(super) fn take_in(&mut self, imported: Imported, prunes: bool) -> Handled {
        let mut plan = self.session.plan().after(imported.scenario);
        if let Some(pruned) = imported.pruned.filter(|_| prunes) {
            plan = plan.and_then(|plan| plan.edited(pruned));
        }
        self.session
            .accept(plan.map_err(|problem| problem.message)?);
        if let Some(replay) = imported.replay {
            self.replayed = Some(Replayed {
                typed: String::new(),
                replay: *replay,
            });
            self.view = first_view(self.session.plan());
            self.show_tab(&SIZE);
        }
        Ok(())
    }

    pub(super) fn replay(&mut self, logs: Logs, typed: &str) -> Handled {
        let plan = self.session.plan().clone();
        let typed = typed.to_owned();
        self.start_job(Job::start("reading the log", move |progress| {
            let replay =
                import::replay(&logs, &plan, progress).map_err(|error| error.to_string())?;
            Ok(Done::Replayed(Box::new(Replayed { typed, replay })))
        }))
    }

    /// Charts one of the replay's spaces.
    pub(super) fn show_log_of(&mut self, space: usize) {
        self.view.chart_view = ChartView {
            space: Some(space),
            ..ChartView::default()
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
        if self.planning.is_some() {
            self.plan_what_ifs();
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
            Done::Imported(revision, _)
            | Done::Opened(revision, _)
            | Done::Fitted(revision, _)
            | Done::Scheduled(revision, ..)
                if revision != self.session.revision() =>
            {
                return Err("the scenario was edited meanwhile, so ask again".into());
            }
            Done::Imported(_, imported) => {
                let parts = [&imported.outcome, &imported.changes, &imported.remarks]
                    .map(|lines| lines.join("\n"));
                let page = Page::new("Preview: Enter applies this import", parts.join("\n\n"));
                self.show(Dialog::Preview(page, imported));
            }
            Done::Opened(_, imported) => {
                let remarks = imported.remarks.join(" ");
                self.take_in(*imported, false)?;
                self.inform(format!(
                    "Imported the folder. Ctrl+S saves that, and Ctrl+Z undoes it. {remarks}"
                ));
            }
            Done::Fitted(_, fit) => self.offer_remedies(&fit)?,
            Done::Scheduled(_, plan, shortfall) => self.take_schedule(*plan, shortfall)?,
            Done::Replayed(replayed) => {
                self.replayed = Some(*replayed);
                self.view.chart_view = ChartView::default();
                self.show_peak();
            }
        }
        Ok(())
    }

    pub(super) fn show_peak(&mut self) {
        self.show_tab(&LOG);
        self.view.chart_view.cursor = None;
        self.view.set_focus(LOG_CHART.id);
    }

    pub fn is_busy(&self) -> bool {
        let needs_watching = |job: &Job| !job.is_finished() || matches!(self.mode, Mode::Browse);
        self.planning.is_some() || self.job.as_ref().is_some_and(needs_watching)
    }
}
