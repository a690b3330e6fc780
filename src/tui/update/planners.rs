//! The planners' commands: fitting a budget, what-ifs and the difference.

use super::Handled;
use crate::export::text;
use crate::plan::{Diff, WhatIfResults};
use crate::quantity::{Bytes, SizeBase};
use crate::report;
use crate::report::answers;
use crate::scenario::{
    Change, Name, Patterns, Rows, Step, UnitId, UnitOfRecovery, WhatIf, WhatIfId,
};
use crate::staging::{Fit, Remedy, fit};
use crate::text::first_few;
use crate::tui::app::App;
use crate::tui::dialog::{Choice, Intent, Page};
use crate::tui::ids::TabId;
use crate::tui::job::{Done, Job};
use crate::tui::tabs::selected_what_if;

/// A width that no line reaches, for text that a dialog wraps to its own.
const UNWRAPPED: usize = 1 << 20;

impl App {
    fn in_words(&self, remedies: &[Remedy]) -> String {
        let words = |&remedy| report::fit::remedy(self.session.plan(), remedy);
        first_few(remedies.iter().map(words), 10)
    }

    pub(super) fn fit(&mut self, budget: &str) -> Handled {
        let plan = self.session.plan().clone();
        let budget = Bytes::parse_size(budget, SizeBase::Thousands)?;
        let rows = plan.scenario.change_count();
        let job = Job::start("fitting", move |progress| {
            let staging = plan.require_staging().map_err(|problem| problem.message)?;
            let fit = fit(plan.workload(), staging, budget, progress);
            Ok(Done::Fitted(fit.ok_or("the fitting was stopped")?.into()))
        });
        self.work_on(rows, job)
    }

    pub(super) fn offer_remedies(&mut self, fit: &Fit) -> Handled {
        let mut text = text::render(&report::fit::preamble(self.session.plan(), fit), UNWRAPPED);
        let combined = fit.combined_remedies();
        let singles = fit.advisable_remedies();
        if combined.len() <= 1 && singles.is_empty() {
            self.show(Page::new("Fit", text));
            return Ok(());
        }
        let together = (combined.len() > 1).then(|| {
            text += &format!("Combined: {}.", self.in_words(&combined));
            (
                format!("the combined change, to {} units", combined.len()),
                combined,
            )
        });
        let alone = |remedy| (self.in_words(&[remedy]), vec![remedy]);
        let mut choice = Choice::new("Any one of these fits", text);
        for (label, remedies) in together.into_iter().chain(singles.into_iter().map(alone)) {
            choice = choice.answer(None, label, Intent::Apply(remedies));
        }
        self.show(choice);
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
            "Applied: {}. Ctrl+X shows the difference, and Ctrl+Z undoes it.",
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
        if self.view.tab != TabId::WhatIfs {
            return;
        }
        let plan = self.scene().plan.clone();
        self.what_ifs.take_if(|earlier| !earlier.is_of(&plan));
        if self.what_ifs.is_some() || self.planning.is_some() {
            return;
        }
        if plan.scenario.change_count() * plan.scenario.what_ifs.len() <= FEW_CHANGES {
            self.what_ifs = Some(WhatIfResults::new(&plan));
        } else {
            self.planning = Some(Job::start("planning", move |_| {
                Ok(WhatIfResults::new(&plan))
            }));
        }
    }

    /// Gives `None` unless the What-ifs tab is showing.
    pub(super) fn selected_what_if(&self) -> Option<WhatIfId> {
        selected_what_if(self.scene()).filter(|_| self.view.tab == TabId::WhatIfs)
    }

    pub(super) fn apply_what_if(&mut self) -> Handled {
        let id = self.selected_what_if();
        let id = id.ok_or("select a what-if on its tab first")?;
        let name = self.scenario().what_ifs[id.0].name.clone();
        let plan = self.session.plan().applying(id);
        self.session
            .accept(plan.map_err(|problem| problem.message)?);
        self.inform(format!(
            "{name} is applied. Ctrl+X shows the difference, and Ctrl+Z undoes it."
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
                let place = Rows::WhatIfs.at(what_if.0, WhatIf::NAME);
                draft.set(place, &format!("Launch {name}"))?;
            }
            let steps = Rows::Steps(what_if);
            let step = draft.what_ifs[what_if.0].steps.len();
            draft.append_rows(steps, 1)?;
            let units = Patterns(vec![Name::new(name)]).to_string();
            draft.set(steps.at(step, Step::UNITS), &units)?;
            draft.set(steps.at(step, Step::CONCURRENCY), "1")
        })?;
        self.go_to(Rows::Changes(unit).at(0, Change::TABLE));
        let what_if = &self.scenario().what_ifs[what_if.0].name;
        self.inform(format!(
            "Type each table that {name} changes. It counts only in {what_if}, whose \
             step says how many are open."
        ));
        Ok(())
    }

    pub(super) fn review(&mut self) {
        let old = self.session.opened();
        let new = self.session.plan();
        let report = answers::diff(old, new, &Diff::between(old, new), true);
        let title = "Difference from the file as opened";
        self.show(Page::from_report(title, &report, self.area));
    }
}
