//! The full report: the change request first, then what a colleague needs to check it, and the long
//! tables last.

mod charts;
mod jobs;
mod staging;

pub use jobs::schedule_table;

use super::document::{Block, Report};
use super::explain;
use super::request::{self, Origin};
use crate::plan::{Level, Plan, WhatIfResults};
use crate::scenario::Problem;
use crate::staging::Replay;

pub fn report(plan: &Plan, origin: &Origin, replay: Option<&Replay>) -> Result<Report, Problem> {
    let mut report = summary(plan, origin, replay)?;
    details(&mut report, plan);
    if let Some(sized) = &plan.staging {
        staging::arithmetic(&mut report, plan, sized);
    }
    report.heading("Inputs");
    report.inputs(&plan.scenario.tables);
    if plan.staging.is_some() {
        report.inputs(&plan.scenario.units_of_recovery);
        report.inputs(&plan.scenario.subscriptions);
        let subscriptions = plan.scenario.subscriptions.iter();
        for subscription in subscriptions.filter(|row| !row.peaks.is_empty()) {
            report.text(format!("The peaks of {}:", subscription.name));
            report.inputs(&subscription.peaks);
        }
        report.settings([&plan.scenario.staging.in_full() as _]);
    }
    Ok(report)
}

/// Gives the part of the report whose length doesn't grow with the tables.
pub fn summary(plan: &Plan, origin: &Origin, replay: Option<&Replay>) -> Result<Report, Problem> {
    let results = WhatIfResults::new(plan);
    let cases = &results.complete()?;
    let mut report = Report::titled(origin.title(plan));
    if plan.staging.is_some() {
        report.blocks = request::page(plan, origin, replay)?.blocks;
    }
    report.heading("Findings");
    findings(&mut report, plan);
    if let Some(sized) = &plan.staging {
        report.heading("The size");
        report.text(format!(
            "The smallest keyword that holds the required bytes is {}.",
            sized.keyword
        ));
        report.figures(explain::staging::recommendation(plan, sized));
    }
    report.blocks.extend(charts::trends(plan));
    report.blocks.extend(charts::charts(plan).map(Block::Chart));
    if let Some(replay) = replay {
        report.heading("The log");
        super::log::add_to(&mut report, plan, replay);
    }
    if plan.staging.is_some() && !cases.is_empty() {
        report.heading("What-ifs");
        super::what_ifs::side_by_side(&mut report, plan, cases);
    }
    jobs::compare(&mut report, plan);
    jobs::load(&mut report, plan);
    let assumptions = explain::assumptions(plan);
    if !assumptions.is_empty() {
        report.heading("Assumptions");
        report.list(assumptions);
    }
    Ok(report)
}

/// The long tables of results, but for the arithmetic, which a workbook has as formulas.
pub fn details(report: &mut Report, plan: &Plan) {
    if let Some(sized) = &plan.staging {
        staging::subscriptions(report, plan, sized);
        staging::causes(report, plan, sized);
    }
    jobs::members(report, plan);
}

/// A line for each kind.
pub fn findings(report: &mut Report, plan: &Plan) {
    if plan.findings.is_empty() {
        report.text("No findings.");
    }
    for kind in plan.kinds_of_finding() {
        let text = format!("{kind} (at {})", kind.worst.place);
        report.blocks.push(match kind.worst.level() {
            Level::Note => Block::Text(text),
            Level::Error | Level::Warning => Block::Caution(text),
        });
    }
}
