//! The full report: the change request first, then what a colleague needs to check it by hand.

pub mod causes;
mod charts;
mod jobs;
mod staging;

pub use jobs::schedule_table;

use super::brief::Origin;
use super::document::{Block, Report};
use crate::plan::{Case, Level, Plan};
use crate::report::explain;
use crate::staging::Replay;

pub fn report(plan: &Plan, cases: &[&Case], origin: &Origin, replay: Option<&Replay>) -> Report {
    let mut report = summary(plan, cases, origin, replay);
    if let Some(sized) = &plan.staging {
        staging::arithmetic(&mut report, plan, sized);
    }
    report.heading("Inputs");
    report.inputs(&plan.scenario.tables);
    if plan.staging.is_some() {
        report.inputs(&plan.scenario.units_of_recovery);
        report.inputs(&plan.scenario.subscriptions);
        for subscription in plan
            .scenario
            .subscriptions
            .iter()
            .filter(|row| !row.peaks.is_empty())
        {
            report.text(format!("The peaks of {}:", subscription.name));
            report.inputs(&subscription.peaks);
        }
        report.settings([&plan.scenario.staging as _]);
    }
    assumptions(&mut report, plan);
    report
}

/// The report without the staging inputs and their arithmetic, which a workbook has as formulas.
pub fn summary(plan: &Plan, cases: &[&Case], origin: &Origin, replay: Option<&Replay>) -> Report {
    let mut report = Report::titled(origin.title(plan));
    if let Some(sized) = &plan.staging {
        super::brief::page(&mut report, plan, sized, origin, replay);
        report.heading("The size");
        report.text(explain::staging::remarks(sized));
        report.figures(explain::staging::recommendation(plan, sized));
    }
    report.blocks.extend(charts::charts(plan).map(Block::Chart));
    if let Some(replay) = replay {
        report.heading("The log");
        super::log::add_to(&mut report, plan, replay);
    }
    report.heading("Findings");
    findings(&mut report, plan);
    if let Some(sized) = &plan.staging {
        causes::section(&mut report, plan, sized);
        if !cases.is_empty() {
            report.heading("What-ifs");
            super::what_ifs::side_by_side(&mut report, plan, cases);
        }
        staging::subscriptions(&mut report, plan, sized);
    }
    jobs::compare(&mut report, plan);
    jobs::load(&mut report, plan);
    report
}

pub fn findings(report: &mut Report, plan: &Plan) {
    if plan.findings.is_empty() {
        report.text("No findings.");
    }
    for finding in &plan.findings {
        let text = format!("{finding} (at {})", finding.place);
        report.blocks.push(match finding.level() {
            Level::Note => Block::Text(text),
            Level::Error | Level::Warning => Block::Caution(text),
        });
    }
}

pub fn assumptions(report: &mut Report, plan: &Plan) {
    let assumptions = explain::assumptions(plan);
    if !assumptions.is_empty() {
        report.heading("Assumptions");
        report.list(assumptions);
    }
}
