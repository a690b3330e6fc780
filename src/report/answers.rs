//! The short reports of `check`, `diff` and `schedule`, for the command line and the screen alike.

use super::cell::Cell;
use super::document::{Block, Report};
use super::sections;
use crate::compare::Shortfall;
use crate::plan::{Diff, Plan, Topic};
use crate::quantity::{Bytes, Count};
use crate::staging::KEYWORD;

pub fn check(plan: &Plan) -> Report {
    let mut report = Report::default();
    sections::findings(&mut report, plan);
    report
}

pub fn diff(old: &Plan, new: &Plan, diff: &Diff) -> Report {
    let mut report = Report::default();
    let row = |label, change: Cell, cell: fn(&crate::staging::StagingPlan) -> Cell| {
        let [old, new] =
            [old, new].map(|plan| plan.staging.as_ref().map_or(Cell::measure("none"), cell));
        [Cell::text(label), old, new, change]
    };
    let size = row(KEYWORD, Cell::Blank, |s| Cell::measure(s.keyword.values()));
    let mut rows = vec![
        size,
        row("Required bytes", Cell::measure(diff.required), |staging| {
            staging.required.into()
        }),
    ];
    if !old.periods.is_empty() || !new.periods.is_empty() {
        rows.push(row("Required, all at once", Cell::Blank, |staging| {
            staging.required_all_at_once.into()
        }));
        let [was, is] = [old, new].map(|plan| {
            plan.staging
                .as_ref()
                .map(|staging| Cell::measure(plan.decider(staging)))
                .into()
        });
        rows.push([Cell::text("Decided by"), was, is, Cell::Blank]);
    }
    report.table(["", "Old", "New", "Change"], rows);
    let total = |bytes: Option<Bytes>| bytes.map_or(Cell::measure("absent"), Cell::from);
    let units = diff.units.iter().map(|u| {
        [
            (&u.name).into(),
            total(u.old_total),
            total(u.new_total),
            Cell::measure(u.in_the_size),
        ]
    });
    let other = [
        Cell::text("(backlog, peak, headroom)"),
        Cell::Blank,
        Cell::Blank,
        Cell::measure(diff.other),
    ];
    report.table(
        ["Unit", "Old total", "New total", "In the size"],
        units.chain((diff.other.0 != 0).then_some(other)),
    );
    report.text(if diff.inputs.is_empty() {
        "No input has changed."
    } else {
        "Inputs that changed:"
    });
    report.list(&diff.inputs);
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
            None => "however the bins are dealt, a run reaches the start of the next".into(),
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
