//! The planners' commands: fitting a budget, what-ifs, the difference, and compare schedules.

use super::Handled;
use crate::compare::{Preset, Shortfall};
use crate::export::text;
use crate::plan::{Diff, Plan, WhatIfResults};
use crate::quantity::{Bytes, SizeBase};
use crate::report;
use crate::report::{answers, explain};
use crate::scenario::{
    Change, Name, Patterns, Rows, Step, UnitId, UnitOfRecovery, WhatIf, WhatIfId,
};
use crate::staging::{Fit, Remedy, fit_watched};
use crate::text::first_few;
use crate::tui::app::App;
use crate::tui::dialog::{Choice, Intent, Page, Question};
use crate::tui::job::{Done, Job};
use crate::tui::tabs::{COMPARE, WHAT_IFS, position_of, selected_what_if};

/// A width that no line reaches, for text that a dialog wraps to its own.
const UNWRAPPED: usize = 1 << 20;

impl App {
    fn in_words(&self, remedies: &[Remedy]) -> String {
        first_few(
            remedies
                .iter()
                .map(|&remedy| report::fit::remedy(self.session.plan(), remedy)),
            10,
        )
    }

    pub(super) fn fit(&mut self, budget: &str) -> Handled {
        let plan = self.session.plan().clone();
        let revision = self.session.revision();
        let budget = Bytes::parse_size(budget, SizeBase::Thousands)?;
        self.work_on(
            plan.scenario.change_count(),
            Job::start("fitting", move |progress| {
                let staging = plan.require_staging().map_err(|problem| problem.message)?;
                let fit = fit_watched(plan.workload(), staging, budget, progress)
                    .ok_or("the fitting was stopped")?;
                Ok(Done::Fitted(revision, Box::new(fit)))
            }),
        )
    }

    pub(super) fn offer_remedies(&mut self, fit: &Fit) -> Handled {
        let mut text = text::render(&report::fit::preamble(self.session.plan(), fit), UNWRAPPED);
        let mut choices: Vec<_> = fit
            .advisable_remedies()
            .into_iter()
            .map(|remedy| (self.in_words(&[remedy]), vec![remedy]))
            .collect();
        let combined = fit.combined_remedies();
        if combined.len() > 1 {
            text += &format!("Combined: {}.", self.in_words(&combined));
            choices.insert(
                0,
                (
                    format!("the combined change, to {} units", combined.len()),
                    combined,
                ),
            );
        }
        if choices.is_empty() {
            self.show(Page::new("Fit", text));
        } else {
            let answer = |choice: Choice, (label, remedies)| {
                choice.answer(None, label, Intent::Apply(remedies))
            };
            self.show(
                choices
                    .into_iter()
                    .fold(Choice::new("Any one of these fits", text), answer),
            );
        }
        Ok(())
    }

    pub(super) fn apply_remedies(&mut self, remedies: &[Remedy]) -> Handled {
        self.session.change(|draft| {
            for remedy in remedies.iter() {
                remedy.apply(draft);
            }
            Ok(())
        })?;
        self.inform(format!(
            "Applied: {}. v shows the difference, and Ctrl+Z undoes it.",
            self.in_words(remedies)
        ));
        Ok(())
    }

    /// Plans the what-ifs, if their tab is showing and an edit has changed them or their base.
    pub(super) fn plan_what_ifs(&mut self) {
        /// So many changes, over all the what-ifs, are planned well within a frame.
        const FEW_CHANGES: usize = 20_000;
        if let Some(job) = self.planning.take_if(|job| job.is_finished()) {
            self.what_ifs = job.finish().ok();
        }
        let (plan, earlier) = (self.scene().plan, self.what_ifs.as_ref());
        let is_showing = self.view.tab == position_of(&WHAT_IFS);
        let is_current = is_showing && earlier.is_some_and(|earlier| earlier.is_of(plan));
        if is_current || !is_showing || self.planning.is_some() {
            self.are_what_ifs_current = is_current;
            return;
        }
        let is_quick = plan.scenario.change_count() * plan.scenario.what_ifs.len() <= FEW_CHANGES
            || earlier.is_some_and(|earlier| earlier.has_base_of(plan));
        if is_quick {
            self.what_ifs = Some(WhatIfResults::of(plan, earlier));
        } else {
            let (plan, earlier) = (plan.clone(), self.what_ifs.take());
            self.planning = Some(Job::start("planning", move |_| {
                Ok(WhatIfResults::of(&plan, earlier.as_ref()))
            }));
        }
        self.are_what_ifs_current = is_quick;
    }

    /// `None` unless their tab is showing.
    pub(super) fn selected_what_if(&self) -> Option<WhatIfId> {
        selected_what_if(self.scene()).filter(|_| self.view.tab == position_of(&WHAT_IFS))
    }

    pub(super) fn apply_what_if(&mut self) -> Handled {
        let id = self
            .selected_what_if()
            .ok_or("select a what-if on its tab first")?;
        let name = self.scenario().what_ifs[id.0].name.clone();
        let plan = self
            .session
            .plan()
            .applying(id)
            .map_err(|problem| problem.message)?;
        self.session.accept(plan);
        self.inform(format!(
            "{name} is applied. v shows the difference, and Ctrl+Z undoes it."
        ));
        Ok(())
    }

    /// Adds a unit with no concurrency, and a step that gives it one in the selected what-if or a new one.
    pub(super) fn launch(&mut self, name: &str) -> Handled {
        let unit = UnitId(self.scenario().units_of_recovery.len());
        let new_what_if = WhatIfId(self.scenario().what_ifs.len());
        let what_if = self.selected_what_if().unwrap_or(new_what_if);
        self.session.change(|draft| {
            draft.append_rows(Rows::Units, 1)?;
            draft.set(unit.at(UnitOfRecovery::NAME), name)?;
            draft.set(unit.at(UnitOfRecovery::CONCURRENCY), "0")?;
            if what_if == new_what_if {
                draft.append_rows(Rows::WhatIfs, 1)?;
                draft.set(
                    Rows::WhatIfs.at(what_if.0, WhatIf::NAME),
                    &format!("Launch {name}"),
                )?;
            }
            let (steps, step) = (Rows::Steps(what_if), draft.what_ifs[what_if.0].steps.len());
            draft.append_rows(steps, 1)?;
            draft.set(
                steps.at(step, Step::UNITS),
                &Patterns(vec![Name::new(name)]).to_string(),
            )?;
            draft.set(steps.at(step, Step::CONCURRENCY), "1")
        })?;
        self.go_to(Rows::Changes(unit).at(0, Change::TABLE));
        self.inform(format!(
        "Press a to add each table that {name} changes. It counts only in {}, whose step says how many are open.",
        self.scenario().what_ifs[what_if.0].name
    ));
        Ok(())
    }

    pub(super) fn review(&mut self) {
        let old = self.session.opened();
        let new = self.session.plan();
        let report = answers::diff(old, new, &Diff::between(old, new), true);
        self.show(Page::of_report(
            "Difference from the file as opened",
            &report,
            self.area,
        ));
    }

    pub(super) fn schedule(&mut self) -> Handled {
        let plan = self.session.plan().clone();
        let revision = self.session.revision();
        let runs = plan
            .scenario
            .compare
            .as_ref()
            .map_or(0, |compare| compare.runs.len());
        self.work_on(
            runs * plan.scenario.tables.len(),
            Job::start("scheduling", move |progress| {
                let (plan, shortfall) = plan
                    .scheduled_watched(progress)
                    .map_err(|problem| problem.message)?;
                Ok(Done::Scheduled(revision, Box::new(plan), shortfall))
            }),
        )
    }

    pub(super) fn take_schedule(&mut self, plan: Plan, shortfall: Option<Shortfall>) -> Handled {
        if shortfall.is_some() {
            self.show(Page::of_report(
                "Scheduled, but it doesn't fit",
                &answers::schedule(&plan, shortfall),
                self.area,
            ));
        }
        self.inform(format!(
            "Assigned the bins. {}",
            plan.compare
                .ready()
                .map(explain::compare::coverage)
                .unwrap_or_default()
        ));
        self.session.accept(plan);
        self.show_tab(&COMPARE);
        Ok(())
    }

    pub(super) fn offer_presets(&mut self) {
        let week = "the vendor's week: 10% each weeknight, 50% at the weekend";
        let choice = Choice::new(
            "Compare presets",
            "Each sets 100 bins, and keeps the starts and windows.",
        )
        .numbered(week, Intent::Preset(Preset::VendorsWeek))
        .numbered(
            "a sample of n%, which moves on with each run",
            Intent::Ask(Question::Sample),
        );
        self.show(choice);
    }

    pub(super) fn apply_preset(&mut self, preset: Preset) -> Handled {
        self.session.change(|draft| {
            preset.apply(draft.compare.get_or_insert_default());
            Ok(())
        })
    }
}
