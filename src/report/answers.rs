//! The short reports of `check`, `diff` and `schedule`, for the command line and the screen alike.

use std::cmp::Reverse;

use super::advice::advice_line;
use super::cell::Cell;
use super::document::{Block, PAGE_WIDTH, Report};
use super::sections;
use crate::compare::Shortfall;
use crate::plan::{Diff, Plan, Topic};
use crate::quantity::{Bytes, Count, Movement};
use crate::scenario::Cap;
use crate::staging::{KEYWORD, STORAGE_KEYWORD, StagingPlan, cap};
use crate::text::cut;

pub fn check(plan: &Plan) -> Report {
    let mut report = Report::default();
    report.blocks.extend(advice_line(plan).map(Block::Text));
    sections::findings(&mut report, plan);
    report
}

/// A scenario's file, with its plan or the reason why it has none.
pub type Checked = (String, Result<Plan, String>);

pub fn total_storage(scenarios: &[Checked]) -> Bytes {
    let sized = scenarios
        .iter()
        .filter_map(|(_, plan)| plan.as_ref().ok()?.staging.as_ref());
    Bytes(
        sized
            .map(|staging| staging.stg64limit.0.0)
            .fold(0, u64::saturating_add),
    )
}

pub fn check_several(scenarios: &[Checked]) -> Report {
    let mut report = Report::default();
    let rows = scenarios.iter().map(|(file, plan)| {
        let action = match plan.as_ref().map(Plan::action) {
            Ok(Some(action)) => action.to_string(),
            Ok(None) => "nothing to size".into(),
            Err(_) => "can't be read".into(),
        };
        let sized = plan
            .iter()
            .find_map(|plan| Some((plan, plan.staging.as_ref()?)));
        let figure = |of: fn(&Plan, &StagingPlan) -> Cell| {
            sized.map(|(plan, staging)| of(plan, staging)).into()
        };
        [
            Cell::text(file),
            Cell::text(action),
            figure(|plan, _| Cell::measure(cap(&plan.scenario.staging))),
            figure(|_, staging| Cell::Size(staging.required)),
            figure(|_, staging| Cell::measure(staging.keyword.values())),
            figure(|_, staging| Cell::measure(staging.stg64limit)),
        ]
    });
    report.table(
        [
            "Scenario",
            "Action",
            "Cap",
            "Required",
            "Keyword",
            STORAGE_KEYWORD,
        ],
        rows,
    );
    let is_partial = scenarios.iter().any(|(_, plan)| plan.is_err());
    report.text(format!(
        "The total {STORAGE_KEYWORD} is at least {}{}.",
        Cap(total_storage(scenarios)),
        if is_partial {
            ", without the files that can't be read"
        } else {
            ""
        }
    ));
    for (file, plan) in scenarios {
        if let Some(plan) = plan.as_ref().ok().filter(|plan| !plan.findings.is_empty()) {
            report.heading(file);
            sections::findings(&mut report, plan);
        }
    }
    report
}

/// "+12%".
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
    report.blocks.extend(advice_line(new).map(Block::Text));
    let size = |bytes: Option<Bytes>| bytes.map(Cell::Size).into();
    let mut diff = diff.clone();
    let small_moves = if is_whole {
        0
    } else {
        diff.drop_small_moves(new.required())
    };
    let subscriptions = diff
        .subscriptions
        .iter()
        .take(max_subscriptions)
        .map(|change| {
            let required = (change.old_required_bytes, change.new_required_bytes);
            let measured = (
                change.old_measured_peak_bytes,
                change.new_measured_peak_bytes,
            );
            [
                Cell::Text(change.name.short()),
                size(required.0),
                size(required.1),
                percent_moved(required.0, required.1),
                size(measured.0),
                size(measured.1),
                percent_moved(measured.0, measured.1),
            ]
        });
    report.table(
        [
            "Subscription",
            "Required then",
            "Now",
            "Change",
            "Peak then",
            "Now",
            "Change",
        ],
        subscriptions,
    );

    let total = |bytes: Option<Bytes>| bytes.map_or(Cell::measure("absent"), Cell::from);
    let mut units = Vec::from_iter(&diff.units);
    units.sort_by_key(|unit| {
        let moved = Movement::between(
            unit.old_total.unwrap_or_default(),
            unit.new_total.unwrap_or_default(),
        );
        Reverse((unit.in_the_size.0.abs(), moved.0.abs()))
    });
    let units = units.iter().take(max_units).map(|unit| {
        [
            (&unit.name).into(),
            total(unit.old_total),
            total(unit.new_total),
            Cell::measure(unit.in_the_size),
        ]
    });
    let other = [
        Cell::text("(all the rest)"),
        Cell::Blank,
        Cell::Blank,
        Cell::measure(diff.other),
    ];
    report.table(
        ["Unit", "Old total", "New total", "In the size"],
        units.chain((diff.other.0 != 0).then_some(other)),
    );

    let row = |label, change: Cell, cell: fn(&StagingPlan) -> Cell| {
        let [old, new] =
            [old, new].map(|plan| plan.staging.as_ref().map_or(Cell::measure("none"), cell));
        [Cell::text(label), old, new, change]
    };
    let mut rows = vec![
        row(KEYWORD, Cell::Blank, |staging| {
            Cell::measure(staging.keyword.values())
        }),
        row("Required bytes", Cell::measure(diff.required), |staging| {
            staging.required.into()
        }),
    ];
    if !old.periods.is_empty() || !new.periods.is_empty() {
        rows.push(row("Required, all at once", Cell::Blank, |staging| {
            staging.required_all_at_once.into()
        }));
    }
    report.table(["", "Old", "New", "Change"], rows);

    if !diff.inputs.is_empty() {
        report.text("Inputs that changed:");
    } else if small_moves == 0 {
        report.text("No input has changed.");
    }
    let width = if is_whole { usize::MAX } else { PAGE_WIDTH - 2 };
    report.list(
        diff.inputs
            .iter()
            .take(max_inputs)
            .map(|input| cut(&input.to_string(), width)),
    );
    let left_out = [
        (
            diff.subscriptions.len().saturating_sub(max_subscriptions),
            "more subscription",
        ),
        (diff.units.len().saturating_sub(max_units), "more unit"),
        (diff.inputs.len().saturating_sub(max_inputs), "more input"),
        (small_moves, "small move"),
    ];
    let left_out = Vec::from_iter(
        left_out
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|&(count, noun)| Count::from(count).of(noun)),
    );
    if !left_out.is_empty() {
        report.text(format!("--all shows {}.", left_out.join(", ")));
    }
    report
}

/// `plan` is that of the scheduled scenario.
pub fn schedule(plan: &Plan, shortfall: Option<Shortfall>) -> Report {
    let mut report = Report::default();
    let Some((section, compare)) = plan.compare_section() else {
        return report;
    };
    if let Some(shortfall) = shortfall {
        let why = match compare.outcome.fullest.filter(|fullest| fullest.is_over()) {
            Some(fullest) => format!("at best, the fullest is {fullest} used"),
            None => "however the bins are assigned, a run reaches the start of the next".into(),
        };
        report.text(format!(
            "The windows can't hold a full compare: {why}. What would:"
        ));
        let rate = shortfall
            .mb_per_second
            .map(|rate| format!("a rate of {rate} MB a second"));
        let weeks = shortfall
            .weeks
            .map(|weeks| format!("a cycle of {} with these windows", weeks.of("week")));
        report.list([
            rate.unwrap_or(
                "no rate: repositioning alone overruns them, so try a larger interleave".into(),
            ),
            weeks.unwrap_or(
                "no number of weeks: a bin outgrows the windows, so try more subsets".into(),
            ),
        ]);
    }
    sections::schedule_table(&mut report, section, compare);
    if compare
        .runs
        .iter()
        .any(|run| run.bins.is_none() || run.reading.records == Count::ZERO)
    {
        report.text(
            "A run with no bins isn't needed, or could have no records: fewer subsets or a \
             smaller interleave would spread them.",
        );
    }
    report.blocks.extend(
        plan.cautions(Topic::Compare)
            .map(|finding| Block::Caution(finding.to_string())),
    );
    report
}
