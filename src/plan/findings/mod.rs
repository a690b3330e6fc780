//! The rules that give findings, with a file for each planner.

mod jobs;
mod measurements;
mod staging;

use super::data::Plan;
use super::finding::{Finding, Findings};
use crate::plan::codes;
use crate::scenario::Matcher;
use crate::scenario::Rows;
use crate::scenario::Scenario;
use crate::scenario::Step;
use jobs::incomplete;

/// Errors first.
pub(super) fn findings(plan: &Plan) -> Vec<Finding> {
    let mut findings = Findings::default();
    staging::subscriptions(&mut findings, plan);
    staging::periods(&mut findings, plan);
    measurements::days_covered(&mut findings, plan);
    measurements::trends(&mut findings, plan);
    staging::no_workload(&mut findings, plan);
    if let Some(staging) = &plan.staging {
        measurements::lower_bounds(&mut findings, plan, staging);
        if !staging.units.is_empty() {
            measurements::peaks(&mut findings, plan, staging);
        }
        measurements::basis(&mut findings, plan, staging);
        staging::inputs(&mut findings, plan, staging);
        staging::unknown_tables(&mut findings, plan);
        staging::size(&mut findings, plan, staging);
        staging::backlog(&mut findings, plan, staging);
    }
    steps(&mut findings, &plan.scenario);
    jobs::compare(&mut findings, plan);
    jobs::load(&mut findings, plan);
    findings.0.sort_by_key(Finding::level);
    findings.0
}

fn steps(findings: &mut Findings, scenario: &Scenario) {
    if scenario.what_ifs.is_empty() {
        return;
    }
    let units = Matcher::new(scenario.units().map(|(_, unit)| &unit.name));
    let tables = Matcher::new(scenario.table_names().iter());
    let mut unmatched = Vec::new();
    for (id, what_if) in scenario.what_ifs() {
        incomplete(
            findings,
            codes::WHAT_IF_INCOMPLETE,
            scenario.check_steps(id).err().as_ref(),
        );
        for (row, step) in what_if.steps.iter().enumerate() {
            for (key, noun, matcher, patterns) in [
                (Step::UNITS, "unit", &units, &step.units),
                (Step::TABLES, "table", &tables, &step.tables),
            ] {
                for pattern in patterns
                    .0
                    .iter()
                    .filter(|pattern| !matcher.matches_any(pattern))
                {
                    let message =
                        format!("`{pattern}` in what-if {} matches no {noun}.", what_if.name);
                    unmatched.push((Rows::Steps(id).at(row, key), message));
                }
            }
        }
    }
    findings.add(
        codes::STEP_MATCHES_NOTHING,
        "Correct the pattern: until then that what-if's size may be too small.",
        unmatched,
    );
}
