//! What `fit` found, in a DBA's words.

use super::advice::ibms_figure;
use super::document::{Block, Report};
use crate::plan::Plan;
use crate::quantity::Bytes;
use crate::scenario::{Basis, UnitId};
use crate::staging::{Fit, Remedy, SENSIBLE_COMMIT};
use crate::text::first_few;

/// It rounds the value down, and any smaller value fits too.
pub fn remedy(plan: &Plan, remedy: Remedy) -> String {
    let name = |unit: UnitId| &plan.scenario[unit].name;
    match remedy {
        Remedy::CommitEvery(unit, rows) => {
            format!("commit {} every {}", name(unit), rows.roundly().of("row"))
        }
        Remedy::Concurrency(unit, most) => {
            format!("run at most {} {} at once", most.roundly(), name(unit))
        }
    }
}

/// All that a fit says apart from its remedies.
pub fn preamble(plan: &Plan, fit: &Fit) -> Report {
    let mut report = Report::default();
    let budget = fit.budget;
    let staging = plan.staging.as_ref();
    let required = staging.map_or(Bytes::ZERO, |staging| staging.required_by_formula);
    let is_measured = plan.scenario.staging.basis == Basis::Measured;
    if is_measured {
        report.text(
            "The basis is measured, but fit keeps to the formula: no measurement can show what \
             a change would do.",
        );
    }
    let [needs, excess, budget] = [required, required.above(budget), budget].map(Bytes::in_words);
    report.text(if fit.fits_already {
        format!("It fits already: {needs} is required, and the budget is {budget}.")
    } else {
        format!("{needs} is required: {excess} over the budget of {budget}.")
    });
    report.blocks.extend(ibms_figure(plan).map(Block::Text));
    if let Some(staging) = staging.filter(|_| !fit.fits_already && !is_measured) {
        report.text(plan.main_cause(staging));
    }
    if !fit.observed_over.is_empty() {
        let over = fit.observed_over.iter();
        let names = first_few(over.map(|&at| &plan.membership.names[at]), 5);
        let advice = if fit.has_answer() || fit.obstacle.is_some() {
            "It was measured before any change, so it is left out here: measure again afterwards."
        } else {
            "The workload doesn't explain it, so there is nothing to propose: look for a \
             missing unit, and measure again."
        };
        report.text(format!(
            "The observed peak of {names} is over the budget. {advice}"
        ));
    }
    if let Some(groups) = fit.completed_groups {
        report.text(format!(
            "The backlog is most of the size, so it also fits with {} as the keyword's second \
             value. We expect fewer groups to let the log be read less far ahead of a slow target.",
            groups.of("completed group")
        ));
    }
    if fit.needs_last_resort() {
        report.text(format!(
            "Only commits more often than every {SENSIBLE_COMMIT} rows fit, and those slow a \
             program badly: consider a larger budget."
        ));
    }
    if let Some(obstacle) = &fit.obstacle {
        let name = &plan.membership.names[obstacle.subscription];
        let least = obstacle.required.in_words();
        let verdict = if fit.has_answer() {
            "No commit frequency fits"
        } else {
            "Nothing fits"
        };
        report.text(format!(
            "{verdict}: if every splittable unit committed each row, {name} would still require \
             {least}. In the way:"
        ));
        report.list(obstacle.shares.iter().take(5).map(|share| {
            let unit = &plan.scenario[share.unit];
            let held = share.held().in_words();
            let why = if unit.splittable {
                "even at one row a commit"
            } else {
                "and isn't splittable"
            };
            let name = &unit.name;
            let open = unit.concurrency;
            format!("{name} holds {held} at a concurrency of {open}, {why}")
        }));
    }
    report
}

pub fn report(plan: &Plan, fit: &Fit) -> Report {
    let mut report = preamble(plan, fit);
    let combined = fit.combined_remedies();
    let mut singles = fit.advisable_remedies();
    singles.retain(|single| combined != [*single]);
    let other = if combined.is_empty() {
        "Any one of these fits:"
    } else {
        "Or any one of these alone:"
    };
    for (heading, remedies) in [
        ("Advised, with few units split:", combined),
        (other, singles),
    ] {
        if !remedies.is_empty() {
            report.text(heading);
            report.list(remedies.into_iter().map(|each| remedy(plan, each)));
        }
    }
    let commits = fit.combined.iter().flatten();
    let split = commits.map(|commits| &plan.scenario[commits.unit]);
    let split = first_few(split.map(|unit| &unit.name), 5);
    if !split.is_empty() {
        report.text(format!(
            "Committed pieces of {split} are retained until the target takes them, and are counted."
        ));
    }
    if !fit.fits_already && fit.has_answer() {
        report.text(
            "These values are rounded down: JSON and --write keep them exact. The keyword \
             rounds up, so it may be a little above the budget.",
        );
    }
    report
}
