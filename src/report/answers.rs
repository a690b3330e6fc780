//! The short reports of `check` and `diff`, for the command line and the screen alike.

use std::cmp::Reverse;

use super::advice;
use super::cell::Cell;
use super::document::{PAGE_WIDTH, Report};
use super::explain;
use super::{questions, sections};
use crate::plan::{Diff, Plan, distance};
use crate::quantity::{Bytes, Count};
use crate::scenario::Cap;
use crate::staging::{KEYWORD, STORAGE_KEYWORD, StagingPlan, cap};
use crate::text::cut;

pub fn check(plan: &Plan) -> Report {
    let mut report = Report::default();
    advice::add_to(&mut report, plan);
    if let Some(compare) = plan.compare.ready().filter(|_| plan.staging.is_none()) {
        report.text(explain::compare::answer(compare));
    }
    sections::findings(&mut report, plan);
    questions::add_to(&mut report, plan);
    report
}

/// A scenario's file, with its plan or the reason why it has none.
pub type Checked = (String, Result<Plan, String>);

pub fn total_storage(scenarios: &[Checked]) -> Bytes {
    let plans = scenarios.iter().flat_map(|(_, plan)| plan);
    let limits = plans.filter_map(|plan| Some(plan.staging.as_ref()?.stg64limit.0.0));
    Bytes(limits.fold(0, u64::saturating_add))
}

pub fn check_several(scenarios: &[Checked]) -> Report {
    let mut report = Report::default();
    let rows = scenarios.iter().map(|(file, plan)| {
        let action = match plan.as_ref().map(Plan::action) {
            Ok(Some(action)) => action.to_string(),
            Ok(None) => "no staging space".into(),
            Err(_) => "can't be read".into(),
        };
        let plan = plan.as_ref().ok();
        let staging = plan.and_then(|plan| plan.staging.as_ref());
        let cap = staging.and(plan).map(|plan| cap(&plan.scenario.staging));
        let figure = |cell: fn(&StagingPlan) -> Cell| staging.map(cell).into();
        [
            ("Scenario", Cell::text(file)),
            ("Action", Cell::text(action)),
            ("Cap", cap.map(Cell::measure).into()),
            ("Required", figure(|own| Cell::Size(own.required))),
            ("Keyword", figure(|own| Cell::measure(own.answer.values()))),
            (STORAGE_KEYWORD, figure(|own| Cell::measure(own.stg64limit))),
            (
                "TotalChangeVolume",
                figure(|own| own.total_change_volume.into()),
            ),
            (
                "By IBM",
                figure(|own| Cell::measure(own.formula_keyword.values())),
            ),
        ]
    });
    report.table(rows);
    let total = Cap(total_storage(scenarios));
    let mut text = format!("The total {STORAGE_KEYWORD} is at least {total}");
    if scenarios.iter().any(|(_, plan)| plan.is_err()) {
        text += ", without the files that can't be read";
    }
    if total.0 > Bytes::ZERO {
        report.text(text + ".");
    }
    for (file, plan) in scenarios {
        if let Some(plan) = plan.as_ref().ok().filter(|plan| !plan.findings.is_empty()) {
            report.heading(file);
            sections::findings(&mut report, plan);
        }
    }
    report
}

/// Spells a move like "+12%".
fn percent_moved(old: Option<Bytes>, new: Option<Bytes>) -> Cell {
    match old.zip(new) {
        Some((old, new)) if old.0 > 0 => {
            let percent = 100.0 * (new.0 as f64 - old.0 as f64) / old.0 as f64;
            Cell::measure(format!("{:+}%", percent.round() as i64))
        }
        _ => Cell::Blank,
    }
}

/// Unless it is `whole`, each list is cut so that the text fits 60 lines.
pub fn diff(old: &Plan, new: &Plan, diff: &Diff, is_whole: bool) -> Report {
    let [max_subscriptions, max_units, max_inputs] = if is_whole {
        [usize::MAX; 3]
    } else {
        [12, 10, 18]
    };
    let mut report = Report::default();
    advice::add_to(&mut report, new);
    let size = |bytes: Option<Bytes>| bytes.map(Cell::Size).into();
    let mut diff = diff.clone();
    let small_moves = if is_whole {
        0
    } else {
        diff.drop_small_moves(new.required())
    };
    report.table(
        diff.subscriptions
            .iter()
            .take(max_subscriptions)
            .map(|change| {
                let [required, peak] = change.moves();
                [
                    ("Subscription", Cell::Text(change.name.short())),
                    ("Required then", size(required[0])),
                    ("Required now", size(required[1])),
                    ("Change", percent_moved(required[0], required[1])),
                    ("Peak then", size(peak[0])),
                    ("Peak now", size(peak[1])),
                    ("Peak's change", percent_moved(peak[0], peak[1])),
                ]
            }),
    );

    diff.units.sort_by_key(|unit| {
        Reverse((
            unit.in_the_size.0.abs(),
            distance([unit.old_total, unit.new_total]),
        ))
    });
    let row = |name, [old, new]: [Cell; 2], moved| {
        [
            ("Unit", name),
            ("Old total", old),
            ("New total", new),
            ("In the size", Cell::measure(moved)),
        ]
    };
    let total = |bytes: Option<Bytes>| bytes.map_or(Cell::measure("absent"), Cell::from);
    let units = diff.units.iter().take(max_units).map(|unit| {
        let totals = [unit.old_total, unit.new_total].map(total);
        row((&unit.name).into(), totals, unit.in_the_size)
    });
    let rest = row(
        Cell::text("(headroom and the rest)"),
        Default::default(),
        diff.other,
    );
    report.table(units.chain((diff.other.0 != 0).then_some(rest)));

    let row = |label, change: Cell, cell: fn(&StagingPlan) -> Cell| {
        let [old, new] =
            [old, new].map(|plan| plan.staging.as_ref().map_or(Cell::measure("none"), cell));
        [
            ("", Cell::text(label)),
            ("Old", old),
            ("New", new),
            ("Change", change),
        ]
    };
    let moved = Cell::measure(diff.required);
    let rows = vec![
        row(KEYWORD, Cell::Blank, |own| {
            Cell::measure(own.answer.values())
        }),
        row("Required bytes", moved, |own| own.required.into()),
    ];
    report.table(rows);

    if !diff.inputs.is_empty() {
        report.text("Inputs that changed:");
    } else if small_moves == 0 {
        report.text("No input has changed.");
    }
    let width = if is_whole { usize::MAX } else { PAGE_WIDTH - 2 };
    let inputs = diff.inputs.iter().take(max_inputs);
    report.list(inputs.map(|input| cut(&input.to_string(), width)));
    let mut left_out = Vec::new();
    for (count, most, noun) in [
        (
            diff.subscriptions.len(),
            max_subscriptions,
            "more subscription",
        ),
        (diff.units.len(), max_units, "more unit"),
        (diff.inputs.len(), max_inputs, "more input"),
        (small_moves, 0, "small move"),
    ] {
        left_out.extend((count > most).then(|| Count::from(count - most).of(noun)));
    }
    if !left_out.is_empty() {
        report.text(format!("--all shows {}.", left_out.join(", ")));
    }
    report
}
