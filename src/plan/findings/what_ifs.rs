//! Findings about the what-ifs' steps. None of them needs a what-if to be planned.

use super::jobs::incomplete;
use crate::plan::finding::{Code, Findings, Topic};
use crate::scenario::{Matcher, Rows, Scenario, Step};

pub(super) fn steps(findings: &mut Findings, scenario: &Scenario) {
    if scenario.what_ifs.is_empty() {
        return;
    }
    let units = Matcher::new(scenario.units().map(|(_, unit)| &unit.name));
    let tables = Matcher::new(scenario.table_names().iter());
    let mut unmatched = Vec::new();
    for (id, what_if) in scenario.what_ifs() {
        incomplete(
            findings,
            Topic::WhatIfs,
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
        Code::pattern_matches_nothing(Topic::WhatIfs),
        "Correct the pattern: until then that what-if's size may be too small.",
        unmatched,
    );
}
