//! The what-ifs beside the base, in words.

use super::advice;
use super::cell::Cell;
use super::document::Report;
use super::tables::{self, ResultTable};
use crate::plan::{Answer, Finding, Plan, ShownIn, WhatIfResult};
use crate::quantity::{Count, Decimal};
use crate::scenario::{Step, WhatIf};
use crate::text::{first_few, join};

fn step_in_words(step: &Step) -> String {
    let mut effects = Vec::new();
    if let Some(percent) = step.rows_percent {
        effects.push(format!("{percent}% of the rows"));
    }
    if let Some(concurrency) = step.concurrency {
        effects.push(format!("{concurrency} open at once"));
    }
    match step.concurrency_percent {
        Some(Decimal::ZERO) => effects.push("retired".into()),
        Some(percent) => effects.push(format!("{percent}% of the concurrency")),
        None => {}
    }
    if let Some(rows) = step.commit_every {
        effects.push(format!("a commit every {}", rows.of("row")));
    }
    if let Some(bytes) = step.add_bytes {
        effects.push(format!("{} wider", Count(bytes.0).of("byte")));
    }
    if let (Some(from), Some(to)) = (&step.from, &step.to) {
        effects.push(format!("moved from {from} to {to}"));
    }
    let names = first_few(step.units.0.iter().chain(&step.tables.0), 4);
    format!("{names}: {}", join(effects, ", "))
}

/// Spells out a what-if's steps, such as "ME*: 200% of the rows; PURGE: retired".
pub fn in_words(what_if: &WhatIf) -> String {
    join(what_if.steps.iter().map(step_in_words), "; ")
}

/// What a move would do to transactions and to their `waiting`, if anything.
pub fn side_effects(case: &WhatIfResult) -> Option<String> {
    let names = first_few(&case.split_units, 8);
    let split = (!names.is_empty()).then(|| {
        format!(
            "The move would split {names} across subscriptions: as we read IBM, a transaction \
             stays whole only within one subscription."
        )
    });
    Some(join(split.iter().chain(&case.lost_waiting), " ")).filter(|text| !text.is_empty())
}

fn ibms_figure(answer: &Answer) -> String {
    let values = answer.formula_keyword.values();
    format!(
        "TotalChangeVolume is {}; by IBM alone, {values}.",
        answer.total_change_volume
    )
}

pub fn side_by_side(report: &mut Report, base: &Plan, cases: &[&WhatIfResult]) {
    let own = base.answer();
    let mut all = vec![(Cell::text("(the base)"), &own)];
    all.extend(
        cases
            .iter()
            .map(|case| (Cell::from(&case.name), &case.answer)),
    );
    let answer_of = |row: usize| all[row].1.as_ref();
    let mut table = ResultTable::new(all.len()).with("What-if", |row| all[row].0.clone());
    table
        .columns
        .extend(tables::what_ifs(base, table.rows, answer_of).columns);
    report.results(table, 0..);
    let describe = |(what_if, case): (&WhatIf, &&WhatIfResult)| {
        let mut sentences = vec![format!("{}. {}.", case.name, in_words(what_if))];
        sentences.extend(case.answer.as_ref().map(ibms_figure));
        sentences.extend(side_effects(case));
        join(sentences, " ")
    };
    report.list(base.scenario.what_ifs.iter().zip(cases).map(describe));
}

pub fn report(base: &Plan, cases: &[&WhatIfResult]) -> Report {
    let mut report = Report::default();
    advice::add_to(&mut report, base);
    side_by_side(&mut report, base, cases);
    if cases.is_empty() {
        report.text(
            "The scenario has no what-ifs: add them under `what_ifs`, or on the editor's tab.",
        );
    }
    let is_shown = |finding: &&Finding| finding.code.shown_in.contains(&ShownIn::WhatIfs);
    for finding in base.findings.iter().filter(is_shown) {
        report.caution(format!("{finding} (at {})", finding.place));
    }
    report
}
