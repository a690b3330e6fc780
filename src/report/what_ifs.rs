//! The what-ifs beside the base, in words.

use super::cell::Cell;
use super::document::{Block, Report};
use crate::plan::{Case, Plan, Topic};
use crate::quantity::{Count, Decimal};
use crate::scenario::{Step, WhatIf};
use crate::staging::STORAGE_KEYWORD;
use crate::text::{first_few, join};

fn step_in_words(step: &Step) -> String {
    let mut effects = Vec::new();
    if let Some(percent) = step.rows_percent {
        effects.push(format!("{percent}% of the rows"));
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
    format!(
        "{}: {}",
        first_few(step.units.0.iter().chain(&step.tables.0), 4),
        join(effects, ", ")
    )
}

/// "ME*: 200% of the rows; PURGE: retired".
pub fn in_words(what_if: &WhatIf) -> String {
    join(what_if.steps.iter().map(step_in_words), "; ")
}

/// What a move would do to transactions, if it would cut any.
pub fn cut_in_two(case: &Case) -> Option<String> {
    let names = first_few(
        case.cut_in_two
            .iter()
            .map(|&unit| &case.plan.scenario[unit].name),
        8,
    );
    (!names.is_empty()).then(|| {
        format!(
            "The move would cut {names} in two: as we read IBM, a transaction stays whole only \
         within one subscription."
        )
    })
}

pub fn side_by_side(report: &mut Report, base: &Plan, cases: &[&Case]) {
    let row = |name: Cell, plan: &Plan, difference: Cell| {
        let staging = plan.staging.as_ref();
        [
            name,
            Cell::measure(plan.required().in_words()),
            difference,
            staging
                .map(|staging| Cell::measure(staging.keyword.values()))
                .into(),
            staging
                .map(|staging| Cell::measure(staging.stg64limit))
                .into(),
            staging
                .map(|staging| Cell::Text(plan.decider(staging)))
                .into(),
        ]
    };
    let mut rows = vec![row(Cell::text("(the base)"), base, Cell::Blank)];
    for case in cases {
        rows.push(row(
            (&case.name).into(),
            &case.plan,
            Cell::measure(case.difference(base).in_words()),
        ));
    }
    report.table(
        [
            "What-if",
            "Required",
            "Difference",
            "Keyword",
            STORAGE_KEYWORD,
            "Decided by",
        ],
        rows,
    );
    let describe = |(what_if, case): (&WhatIf, &&Case)| {
        let cut = cut_in_two(case).unwrap_or_default();
        format!("{}. {}. {cut}", case.name, in_words(what_if))
            .trim_end()
            .to_owned()
    };
    report.list(base.scenario.what_ifs.iter().zip(cases).map(describe));
}

pub fn report(base: &Plan, cases: &[&Case]) -> Report {
    let mut report = Report::default();
    side_by_side(&mut report, base, cases);
    if cases.is_empty() {
        report.text(
            "The scenario has no what-ifs: add them under `what_ifs`, or on the editor's tab.",
        );
    }
    let errors = base
        .cautions(Topic::Staging)
        .filter(|finding| finding.code.is_about_the_inputs());
    for finding in errors.chain(base.cautions(Topic::WhatIfs)) {
        report
            .blocks
            .push(Block::Caution(format!("{finding} (at {})", finding.place)));
    }
    report
}
