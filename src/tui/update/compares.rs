//! The compare's commands: scheduling, presets, and what the simulator needs worked out.

use std::sync::Arc;

use super::Handled;
use crate::compare::{CatchUp, Preset, Schedule};
use crate::plan::{Plan, Planned};
use crate::quantity::Count;
use crate::report::{self, explain};
use crate::scenario::{Compare, Interleave, Owner};
use crate::text::join;
use crate::tui::app::{App, CaughtUp};
use crate::tui::chord::letter;
use crate::tui::dialog::{Choice, Intent, Page, Question};
use crate::tui::grid::Motion;
use crate::tui::ids::TabId;
use crate::tui::job::{Done, Job};
use crate::tui::tabs::{stepped, tonight};

/// So many members times runs are planned well within a frame.
const FEW_READINGS: usize = 1000;

impl App {
    /// With `weeks`, the cycle first repeats its first week that many times.
    pub(super) fn schedule(&mut self, weeks: Option<u64>) -> Handled {
        let plan = self.session.plan().clone();
        let runs = plan.scenario.compare.iter().map(|own| own.runs.len());
        let rows = runs.sum::<usize>() * plan.scenario.tables.len();
        let job = Job::start("scheduling", move |progress| {
            let (plan, schedule) = plan.scheduled(weeks, progress).map_err(|why| why.message)?;
            Ok(Done::Scheduled(plan.into(), schedule.into()))
        });
        self.work_on(rows.saturating_mul(weeks.unwrap_or(1) as usize), job)
    }

    pub(super) fn take_schedule(&mut self, plan: Plan, schedule: &Schedule) {
        let mut sentences = vec!["Assigned the bins.".to_owned()];
        sentences.extend(plan.compare.ready().map(explain::compare::answer));
        sentences.extend(schedule.finer.map(report::schedule::more_subsets));
        self.inform(join(sentences, " "));
        if let Some(weeks) = schedule.shortfall.and_then(|shortfall| shortfall.weeks) {
            let text = plan
                .compare
                .ready()
                .map(explain::compare::answer)
                .unwrap_or_default();
            let rate = schedule
                .shortfall
                .and_then(|shortfall| shortfall.mb_per_second);
            let rate = rate.map(|rate| format!(" These windows would need {rate} MB a second."));
            let choice = Choice::new(
                "Scheduled, but it doesn't fit",
                text + &rate.unwrap_or_default(),
            )
            .answer(
                None,
                format!("Make a cycle of {}", weeks.of("week")),
                Intent::Weeks(weeks.0),
            )
            .answer(None, "Leave it as it is", Intent::Cancel);
            self.show(choice);
        } else if schedule.shortfall.is_some() {
            let report = report::schedule::whole_cycle(&plan, schedule);
            self.show(Page::from_report(
                "Scheduled, but it doesn't fit",
                &report,
                self.area,
            ));
        }
        self.session.accept(plan);
        self.view.cycle.missed_runs.clear();
        self.view.tab = TabId::Compare;
    }

    pub(super) fn offer_presets(&mut self) {
        let week = "the vendor's week: 10% each weeknight, 50% at the weekend";
        let sample = "a sample of n%, which moves on until it has reached every bin";
        let text = "Each sets 100 bins, and keeps the starts and windows.";
        let choice = Choice::new("Compare presets", text)
            .answer(letter('1'), week, Intent::Preset(Preset::VendorsWeek))
            .answer(letter('2'), sample, Intent::Ask(Question::Sample));
        self.show(choice);
    }

    pub(super) fn apply_preset(&mut self, preset: Preset) -> Handled {
        let mut dropped = 0;
        self.session.change(|draft| {
            let applied = preset.apply(draft.compare.get_or_insert_default());
            dropped = applied.map_err(|problem| problem.message)?;
            Ok(())
        })?;
        if dropped > 0 {
            let runs = Count::from(dropped).of("run");
            self.inform(format!(
                "This preset has one run on each day of one week, so it dropped \
                {runs}. Ctrl+Z undoes that."
            ));
        }
        Ok(())
    }

    pub(super) fn step_night(&mut self, motion: Motion) -> Handled {
        self.view = stepped(self.scene(), motion).ok_or("there is no compare to play yet")?;
        Ok(())
    }

    /// Goes to `*NONE`, or back to the interleave from before that.
    pub(super) fn switch_interleave(&mut self) -> Handled {
        let compare = self.scenario().compare.as_ref();
        let other = match compare.ok_or("there is no compare")?.interleave {
            Interleave::None => self.view.cycle.interleave,
            interleave => {
                self.view.cycle.interleave = interleave;
                Interleave::None
            }
        };
        // The night stays as it is, so that the two pictures can be compared.
        self.view.cycle.night = tonight(self.scene());
        self.set_cell(Owner::Compare.at(Compare::INTERLEAVE), &other.to_string())
    }

    /// Plans the rest of the cycle, if runs are marked as missed and there is no plan for that yet.
    pub(super) fn plan_catching_up(&mut self) -> Handled {
        let Planned::Ready(compare) = self.scene().plan.compare.clone() else {
            self.catching_up = None;
            return Ok(());
        };
        let missed = &mut self.view.cycle.missed_runs;
        // Once a run is added or deleted, the marks would be on other runs.
        if self
            .caught_up
            .take_if(|own| own.compare.runs.len() != compare.runs.len())
            .is_some()
        {
            missed.clear();
        }
        missed.retain(|&run| run < compare.runs.len());
        let missed = missed.clone();
        self.catching_up
            .take_if(|(of, runs, _)| !Arc::ptr_eq(of, &compare) || *runs != missed);
        if missed.is_empty() {
            self.caught_up = None;
        }
        if missed.is_empty() || self.scene().catch_up.is_some() {
            return Ok(());
        }
        self.catching_up.get_or_insert_with(|| {
            let plan = Arc::clone(&compare);
            let runs = missed.clone();
            let job = Job::start("catching up", move |progress| {
                CatchUp::new(&plan.cycle, runs, progress).map_err(|problem| problem.message)
            });
            (Arc::clone(&compare), missed, job)
        });
        let is_small = compare.runs.len() * compare.members.len() <= FEW_READINGS;
        if let Some((.., job)) = self
            .catching_up
            .take_if(|(.., job)| is_small || job.is_finished())
        {
            let catch_up = job
                .finish()
                .inspect_err(|_| self.view.cycle.missed_runs.clear())?;
            self.caught_up = Some(CaughtUp { compare, catch_up });
        }
        Ok(())
    }
}
