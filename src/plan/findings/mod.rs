//! The rules that give findings, with a file for each planner.

mod jobs;
mod measurements;
mod staging;
mod what_ifs;

use super::data::Plan;
use super::finding::{Finding, Findings};

/// Errors first.
pub(super) fn findings(plan: &Plan) -> Vec<Finding> {
    let mut findings = Findings::default();
    staging::subscriptions(&mut findings, plan);
    staging::periods(&mut findings, plan);
    measurements::days_covered(&mut findings, plan);
    measurements::trends(&mut findings, plan);
    staging::no_workload(&mut findings, plan);
    if let Some(staging) = &plan.staging {
        measurements::peaks(&mut findings, plan, staging);
        measurements::basis(&mut findings, plan, staging);
        staging::inputs(&mut findings, plan, staging);
        staging::size(&mut findings, plan, staging);
    }
    what_ifs::steps(&mut findings, &plan.scenario);
    jobs::compare(&mut findings, plan);
    jobs::load(&mut findings, plan);
    findings.0.sort_by_key(Finding::level);
    findings.0
}
