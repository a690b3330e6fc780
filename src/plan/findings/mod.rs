//! The rules that give findings. Within a level, findings keep the order of these calls.

mod jobs;
mod measurements;
mod staging;

use super::codes;
use super::data::Plan;
use super::finding::{Finding, Findings};
use crate::scenario::{Matcher, Rows, Scenario, Step};

pub(super) fn findings(plan: &Plan) -> Vec<Finding> {
    let mut findings = Findings::default();
    staging::patterns(&mut findings, plan);
    measurements::days_covered(&mut findings, plan);
    staging::no_workload(&mut findings, plan);
    if let Some(staging) = &plan.staging {
        measurements::trends(&mut findings, plan, staging);
        measurements::lower_bounds(&mut findings, plan, staging);
        measurements::no_marks(&mut findings, plan);
        if !staging.units.is_empty() {
            measurements::peaks(&mut findings, plan, staging);
        }
        measurements::basis(&mut findings, plan, staging);
        staging::inputs(&mut findings, plan, staging);
        staging::size(&mut findings, plan, staging);
        staging::backlog(&mut findings, plan, staging);
    }
    what_ifs(&mut findings, &plan.scenario);
    jobs::compare(&mut findings, plan);
    jobs::load(&mut findings, plan);
    findings.finish()
}

fn what_ifs(findings: &mut Findings, scenario: &Scenario) {
    for (id, _) in scenario.what_ifs() {
        let problem = scenario.check_steps(id).err();
        jobs::incomplete(findings, codes::WHAT_IF_INCOMPLETE, problem.as_ref());
    }
    let units = Matcher::new(scenario.units().map(|(_, unit)| &unit.name));
    let tables = Matcher::new(scenario.table_names().iter());
    let advice = "Correct the pattern: until then that what-if's size may be too small.";
    for (id, what_if) in scenario.what_ifs() {
        for (row, step) in what_if.steps.iter().enumerate() {
            for (key, noun, matcher, patterns) in [
                (Step::UNITS, "unit", &units, &step.units),
                (Step::TABLES, "table", &tables, &step.tables),
            ] {
                for pattern in patterns.0.iter().filter(|own| !matcher.matches_any(own)) {
                    let place = Rows::Steps(id).at(row, key);
                    let name = &what_if.name;
                    let message = format!("`{pattern}` in what-if {name} matches no {noun}.");
                    findings.add(codes::STEP_MATCHES_NOTHING, place, message, advice);
                }
            }
        }
    }
}
