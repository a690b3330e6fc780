//! The short reports of `check`, `fit`, `diff`, `schedule` and `replay`, for the command line and
//! the screen alike.

use super::cell::{Cell, Figure};
use super::document::{Block, Report};
use super::sections;
use crate::compare::Shortfall;
use crate::plan::{Diff, Plan, Topic, Verdict};
use crate::quantity::{Bytes, Count, Ratio};
use crate::staging::{KEYWORD, Replay};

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
    if let Some((shortfall, fullest)) = shortfall.zip(compare.outcome.fullest) {
        report.text(format!(
            "The windows can't hold a full compare: at best, the fullest is {fullest} used. \
             What would:"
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
    report.blocks.extend(
        plan.cautions(Topic::Compare)
            .map(|finding| Block::Caution(finding.to_string())),
    );
    report
}

pub fn verdict(plan: &Plan, replay: &Replay) -> String {
    match Verdict::of(plan, replay) {
        Verdict::TooSmall {
            subscription,
            peak,
            required,
        } => format!(
            "The scenario is too small for this log: {subscription} peaks at {}, which is {} \
             more than the scenario requires. Import the trace to raise its figures.",
            peak.in_words(),
            peak.above(required).in_words()
        ),
        Verdict::AboveConfigured { peak } => format!(
            "The scenario covers this log, but the configured size is too small for its peak of \
             {}.",
            peak.in_words()
        ),
        Verdict::NeedsFastTarget { peak_with_backlog } => format!(
            "The scenario covers this log while the target keeps up. With a slow one it peaks \
             at {}, above the recommended size.",
            peak_with_backlog.in_words()
        ),
        Verdict::Holds => "The scenario covers this log.".into(),
    }
}

pub fn replay_figures(plan: &Plan, replay: &Replay) -> Vec<Figure> {
    let formula = plan
        .staging
        .as_ref()
        .map_or(Bytes::ZERO, |staging| staging.total_change_volume);
    let groups = plan.scenario.staging.completed_groups.of("committed unit");
    let share = if formula.0 > 0 {
        format!("the peak is {} of it", Ratio::new(replay.peak.0, formula.0))
    } else {
        "none".into()
    };
    vec![
        Figure::new(
            "Real peak",
            replay.peak,
            format!(
                "the most held, at event {} of {}",
                replay.peak_event, replay.events
            ),
        ),
        Figure::new(
            "TotalChangeVolume",
            formula,
            format!("the formula's figure: {share}"),
        ),
        Figure::new(
            "Peak with backlog",
            replay.peak_with_backlog,
            format!("with the last {groups} still held"),
        ),
        Figure::new(
            "Open at the end",
            replay.open_at_end,
            "units with no commit or rollback in the log",
        ),
    ]
}

pub fn replay(plan: &Plan, replay: &Replay) -> Report {
    const CHART: (usize, u32) = (72, 8);
    let mut report = Report::default();
    report.text(verdict(plan, replay));
    report.figures(replay_figures(plan, replay));
    let open = replay
        .at_peak
        .iter()
        .map(|units| [(&units.unit).into(), units.open.into(), units.bytes.into()]);
    report.table(["Open at the peak", "Units", "Bytes"], open);
    if !plan.scenario.subscriptions.is_empty() {
        let peaks = replay.subscriptions.iter().map(|space| {
            [
                (&space.name).into(),
                space.peak.into(),
                space.with_backlog.into(),
            ]
        });
        report.table(["Subscription", "Real peak", "With backlog"], peaks);
    }
    report.text(format!(
        "Use over the log's {}, from 0 to the peak:",
        Count::of(replay.events, "event")
    ));
    let heights: Vec<u32> = replay
        .chart_columns(CHART.0)
        .iter()
        .map(|held| Ratio::new(held.0, replay.peak.0).scale(CHART.1))
        .collect();
    let row = |level| {
        format!(
            "|{}",
            heights
                .iter()
                .map(|&height| if height >= level { '#' } else { ' ' })
                .collect::<String>()
        )
    };
    report.blocks.push(Block::Code(
        (1..=CHART.1)
            .rev()
            .map(row)
            .chain([format!("+{}", "-".repeat(CHART.0))])
            .collect(),
    ));
    report
}
