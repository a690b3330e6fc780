//! What a replay found, in words.

use super::cell::{Cell, Figure};
use super::document::{Block, Report};
use super::log_chart::{Lens, LogChart};
use crate::plan::{Plan, Verdict, large_units_apart, period_conflicts};
use crate::quantity::{Bytes, Count};
use crate::scenario::{Basis, UnitId};
use crate::staging::{Instant, LogFacts, Replay, Transaction};
use crate::text::first_few;

const LOWER_BOUND: &str = "\
    Audit records don't say when a transaction committed, so the peak and each concurrency are \
    only lower bounds.";
pub const CHART_WIDTH: usize = 80;

pub fn verdict(plan: &Plan, replay: &Replay) -> String {
    let covers = if replay.facts.is_lower_bound {
        "The scenario covers this lower bound"
    } else {
        "The scenario covers this log"
    };
    match Verdict::of(plan, replay) {
        Verdict::TooSmall {
            subscription,
            peak,
            required,
        } => {
            let advice = if plan.scenario.staging.basis == Basis::Measured {
                "Record its peak with --write."
            } else if period_conflicts(plan, replay).is_empty() {
                "Import the trace to raise its figures."
            } else {
                "Correct the periods."
            };
            format!(
                "The scenario is too small for this log: {subscription} peaks at {}, which is \
                 {} more than the scenario requires. {advice}",
                peak.in_words(),
                peak.above(required).in_words()
            )
        }
        Verdict::TakenBeforeChange { units } => format!(
            "This log was taken before the change: it has {} with more rows than commit_every \
             allows, and the size is too small for that. Take a new log once the program commits \
             that often.",
            first_few(units.iter().map(|&unit| &plan.scenario[unit].name), 5)
        ),
        Verdict::AboveConfigured { peak } => format!(
            "{covers}, but the configured size is too small for its peak of {}.",
            peak.in_words()
        ),
        Verdict::NeedsFastTarget { peak_with_backlog } => format!(
            "{covers} while the target keeps up. With a slow one it peaks at {}, above the \
             recommended size.",
            peak_with_backlog.in_words()
        ),
        Verdict::Holds => format!("{covers}."),
    }
}

/// What the reading passed over or couldn't know.
pub fn caveats(facts: &LogFacts) -> Vec<String> {
    let mut caveats = Vec::new();
    if facts.is_lower_bound {
        caveats.push(LOWER_BOUND.into());
    }
    if let Some(why) = &facts.unreadable_time {
        caveats.push(format!("The times are left out: {why}."));
    }
    if !facts.skipped_tables.is_empty() {
        let each = facts
            .skipped_tables
            .iter()
            .map(|table| format!("{} ({})", table.name, table.rows.of("row")));
        caveats.push(format!(
            "Skipped {}, whose rows are in no figure: {}.",
            Count::from(facts.skipped_tables.len()).of("unknown table"),
            first_few(each, 100)
        ));
    }
    if facts.refresh_rows.0 > 0 {
        caveats.push(format!(
            "Skipped {} of a refresh.",
            facts.refresh_rows.of("row")
        ));
    }
    caveats
}

/// Whether the log bears out the periods, or would gain from some.
pub fn about_periods(plan: &Plan, replay: &Replay) -> Option<String> {
    let in_words = |pairs: Vec<[UnitId; 2]>| {
        let pair = |[one, other]: [UnitId; 2]| {
            format!(
                "{} with {}",
                plan.scenario[one].name, plan.scenario[other].name
            )
        };
        Some(first_few(pairs.into_iter().map(pair), 20)).filter(|words| !words.is_empty())
    };
    if let Some(pairs) = in_words(period_conflicts(plan, replay)) {
        return Some(format!(
            "These units were open together, but share no period, so the size may be too small: \
             {pairs}."
        ));
    }
    let pairs = in_words(large_units_apart(plan, replay))?;
    Some(format!(
        "These large units never met in this log: {pairs}. If they never can, periods would \
         lower the size."
    ))
}

/// "2026-03-31 23:15:02.123", or "event 1,200".
pub fn when(replay: &Replay, instant: Instant) -> String {
    match replay.time_of(instant) {
        Some(time) => time.in_words(),
        None => format!("event {}", Count(instant.event)),
    }
}

/// The same without the date, where the log has only one.
pub fn briefly_when(replay: &Replay, instant: Option<Instant>) -> String {
    let Some(instant) = instant else {
        return "still open".into();
    };
    match (replay.time_of(instant), replay.last.time) {
        (Some(time), Some(last)) if time.date() == last.date() => time.clock(),
        _ => when(replay, instant),
    }
}

/// "Peak", unless it may have been more.
pub fn peak_label(replay: &Replay) -> &'static str {
    if replay.facts.is_lower_bound {
        "Peak, at least"
    } else {
        "Real peak"
    }
}

fn figures(plan: &Plan, replay: &Replay) -> Vec<Figure> {
    let peak = &replay.all_tables().peak;
    let time = replay
        .time_of(peak.at)
        .map(|time| format!("{}, ", time.in_words()))
        .unwrap_or_default();
    let mut figures = vec![Figure::new(
        peak_label(replay),
        peak.held,
        format!(
            "at {time}event {} of {}",
            Count(peak.at.event),
            Count(replay.last.event)
        ),
    )];
    if let Some(staging) = &plan.staging {
        figures.push(Figure::new(
            "TotalChangeVolume",
            staging.total_change_volume,
            format!(
                "the formula's figure: the peak is {} of it",
                staging.share_of(peak.held)
            ),
        ));
    }
    let groups = plan.scenario.staging.completed_groups.of("committed unit");
    figures.extend([
        Figure::new(
            "Peak with backlog",
            replay.all_tables().with_backlog,
            format!("with the last {groups} still held"),
        ),
        Figure::new(
            "Open at the end",
            replay.open_at_end,
            "units with no commit or rollback in the log",
        ),
    ]);
    figures
}

fn transactions<'a>(
    report: &mut Report,
    replay: &Replay,
    title: &str,
    each: impl Iterator<Item = (&'a Transaction, Bytes)>,
) {
    let rows = each.map(|(transaction, bytes)| {
        [
            Cell::text(&transaction.ur),
            (&transaction.unit).into(),
            Some(&transaction.job)
                .filter(|job| !job.is_empty())
                .map(Cell::text)
                .into(),
            transaction.rows.into(),
            bytes.into(),
            Cell::Text(briefly_when(replay, Some(transaction.start))),
            Cell::Text(briefly_when(replay, transaction.end)),
        ]
    });
    report.table(
        [title, "Unit", "Job", "Rows", "Bytes", "Start", "End"],
        rows,
    );
}

pub fn add_to(report: &mut Report, plan: &Plan, replay: &Replay) {
    const MAX_AT_PEAK: usize = 5;
    report.text(verdict(plan, replay));
    let cautions = caveats(&replay.facts)
        .into_iter()
        .chain(about_periods(plan, replay));
    report.blocks.extend(cautions.map(Block::Caution));
    report.figures(figures(plan, replay));
    report.blocks.push(Block::Timeline(LogChart::of(
        plan,
        replay,
        Lens::default(),
        CHART_WIDTH,
    )));
    let units = replay
        .all_tables()
        .peak
        .units
        .iter()
        .map(|units| [(&units.unit).into(), units.open.into(), units.bytes.into()]);
    report.table(["Units open at the peak", "Open", "Bytes"], units);
    let at_peak = replay
        .all_tables()
        .peak
        .transactions
        .iter()
        .map(|(transaction, held)| (&**transaction, *held));
    transactions(
        report,
        replay,
        "Largest at the peak",
        at_peak.take(MAX_AT_PEAK),
    );
    if !plan.scenario.subscriptions.is_empty() {
        let peaks = replay.subscriptions().iter().map(|space| {
            [
                (&space.name).into(),
                space.peak.held.into(),
                space.with_backlog.into(),
            ]
        });
        report.table(["Subscription", peak_label(replay), "With backlog"], peaks);
    }
    transactions(
        report,
        replay,
        "Largest in the log",
        replay
            .largest
            .iter()
            .map(|transaction| (transaction, transaction.bytes)),
    );
}

pub fn report(plan: &Plan, replay: &Replay) -> Report {
    let mut report = Report::default();
    add_to(&mut report, plan, replay);
    report
}
