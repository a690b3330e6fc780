//! What a replay found, in words.

use super::advice::{advice, at_least, cap_in_words, keyword_for_log};
use super::cell::Figure;
use super::document::{Block, Report};
use super::log_chart::{ChartView, LogChart};
use super::tables;
use crate::plan::{MAX_CONFLICTS, Plan, Verdict, period_conflicts};
use crate::quantity::Count;
use crate::quantity::Ratio;
use crate::scenario::Basis;
use crate::staging::{Crossing, Instant, Replay, SpaceHistory, cap};
use crate::text::{cut, first_few, join};

pub const CHART_WIDTH: usize = 80;
/// So that the answer to an outage stays within 20 lines.
const MAX_CROSSINGS: usize = 4;

/// Why the peaks may be too low, if they may.
pub fn lower_bound(replay: &Replay) -> Option<String> {
    let reasons = replay.reasons_for_lower_bound();
    (!reasons.is_empty()).then(|| {
        format!(
            "These figures are only lower bounds: {}.",
            join(reasons, "; ")
        )
    })
}

/// Which subscriptions passed the cap, in a sentence.
pub fn outage(plan: &Plan, replay: &Replay) -> String {
    let limit = cap(&plan.scenario.staging).0;
    let cap = cap_in_words(plan);
    let names = replay
        .crossings()
        .into_iter()
        .map(|(space, _)| space.name.short());
    let fullest = replay.fullest();
    match first_few(names, 12) {
        names if !names.is_empty() => format!("{names} passed {cap}."),
        _ if replay.is_lower_bound() => format!(
            "This log can't show that {cap} holds: {} reached at least {}.",
            fullest.name,
            fullest.peak.held.in_words()
        ),
        _ if replay.largest_with_backlog() > limit => format!(
            "No subscription's open transactions passed {cap}, but with a slow target one would."
        ),
        _ => format!(
            "No subscription passed {cap}. The fullest, {}, reached {}.",
            fullest.name,
            fullest.peak.held.in_words()
        ),
    }
}

/// When a subscription passed the cap, and whose transaction it was.
pub fn crossing(replay: &Replay, space: &SpaceHistory, crossing: &Crossing) -> String {
    let cause = &crossing.cause;
    let mut whose = vec![format!("transaction {}", cut(&cause.ur, 40))];
    if !cause.job.is_empty() {
        whose.push(format!("job {}", cut(&cause.job, 32)));
    }
    whose.extend(
        cause
            .plan
            .iter()
            .map(|plan| format!("plan {}", plan.short())),
    );
    let fate = match cause.end {
        Some(_) => format!("ended at {}", briefly_when(replay, cause.end)),
        None => "is still open where the log ends".into(),
    };
    format!(
        "{} at {}: {}, table {}. It {fate}.",
        space.name.short(),
        when(replay, crossing.at),
        join(whose, ", "),
        crossing.table.short()
    )
}

/// Names the keyword that gets through this log, unless the plan's own advice already does.
pub fn keyword(plan: &Plan, replay: &Replay) -> Option<String> {
    Some(format!(
        "Getting through this log takes {}{}: {} with a slow target, plus {}%.",
        at_least(replay.is_lower_bound()),
        keyword_for_log(plan, replay)?,
        replay.largest_with_backlog().in_words(),
        plan.scenario.staging.measured_margin_percent
    ))
}

/// Whether the scenario would have held the log.
pub fn verdict(plan: &Plan, replay: &Replay) -> String {
    let covers = if replay.is_lower_bound() {
        "The real peak may be above what the scenario requires, though this log's is within it"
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
                "Import the log to raise its figures."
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
        Verdict::AboveCap { peak } => format!(
            "{covers}, but {} is too small for its peak of {}. {}",
            cap_in_words(plan),
            peak.in_words(),
            advice(plan)
                .filter(|_| keyword_for_log(plan, replay).is_none())
                .unwrap_or_default()
                .0
        ),
        Verdict::NeedsFastTarget { peak_with_backlog } => format!(
            "{covers} while the target keeps up. With a slow one it peaks at {}, above the \
             recommended size.",
            peak_with_backlog.in_words()
        ),
        Verdict::Holds => format!("{covers}."),
    }
}

/// What the reading passed over or had to assume.
pub fn caveats(replay: &Replay) -> Vec<String> {
    let facts = &replay.facts;
    let mut caveats = facts.notes.clone();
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
            first_few(each, 20)
        ));
    }
    if facts.refresh_rows.0 > 0 {
        caveats.push(format!(
            "Skipped {} of a refresh.",
            facts.refresh_rows.of("row")
        ));
    }
    if !facts.ignored_columns.is_empty() {
        caveats.push(format!(
            "Ignored {}: {}.",
            Count::from(facts.ignored_columns.len()).of("column"),
            first_few(&facts.ignored_columns, 20)
        ));
    }
    caveats
}

/// The lower bound, and then the caveats.
pub fn cautions(replay: &Replay) -> impl Iterator<Item = String> {
    lower_bound(replay).into_iter().chain(caveats(replay))
}

/// Says that some units overlapped though they share no period, and how to mend that.
pub fn conflicts_in_words(pairs: usize) -> String {
    format!(
        "In {}{} of units, the two overlapped but share no period, so the size may be too small. Put both \
         in one period.",
        at_least(pairs == MAX_CONFLICTS),
        Count::from(pairs).of("pair")
    )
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
    if replay.is_lower_bound() {
        "Peak, at least"
    } else {
        "Replayed peak"
    }
}

fn figures(plan: &Plan, replay: &Replay) -> Vec<Figure> {
    let all = replay.fullest();
    let time = replay
        .time_of(all.peak.at)
        .map(|time| format!("{}, ", time.in_words()))
        .unwrap_or_default();
    let mut figures = vec![Figure::new(
        peak_label(replay),
        all.peak.held,
        format!(
            "in {}, at {time}event {} of {}",
            all.name.short(),
            Count(all.peak.at.event),
            Count(replay.last.event)
        ),
    )];
    if let Some((staging, id)) = plan.staging.as_ref().zip(plan.membership.find(&all.name)) {
        let total = staging.spaces[id].total;
        let share = Ratio::new(all.peak.held.0, total.0);
        figures.push(Figure::new(
            "TotalChangeVolume",
            total,
            format!("the formula's figure there: the peak is {share} of it"),
        ));
    }
    let options = &plan.scenario.staging;
    let groups = options.groups().of("committed unit");
    figures.extend([
        Figure::new(
            "Peak with backlog",
            all.with_backlog,
            format!("with the last {groups} still held"),
        ),
        Figure::new(
            "Open at the start",
            replay.open_at_start,
            "transactions of which the log has only the end",
        ),
        Figure::new(
            "Open at the end",
            replay.open_at_end,
            "transactions with no commit or rollback in the log",
        ),
    ]);
    figures
}

/// What a DBA asks after an outage comes first.
pub fn add_to(report: &mut Report, plan: &Plan, replay: &Replay) {
    const MAX_LISTED: usize = 5;
    report
        .blocks
        .extend(lower_bound(replay).map(Block::Caution));
    report.text(outage(plan, replay));
    let crossings = replay.crossings();
    let mut each = crossings
        .iter()
        .map(|(space, at)| crossing(replay, space, at));
    report.list(each.by_ref().take(MAX_CROSSINGS));
    report.blocks.extend(keyword(plan, replay).map(Block::Text));
    report.list(each);
    report.text(verdict(plan, replay));
    let cautions = caveats(replay).into_iter();
    report.blocks.extend(cautions.map(Block::Caution));
    let conflicts = period_conflicts(plan, replay);
    if !conflicts.is_empty() {
        report
            .blocks
            .push(Block::Caution(conflicts_in_words(conflicts.len())));
        report.results(tables::conflicts(plan, conflicts.into()), 0..MAX_LISTED);
    }
    if !plan.scenario.subscriptions.is_empty() {
        report.results(
            tables::replayed_spaces(replay, replay.subscriptions().len()),
            0..,
        );
    }
    report.figures(figures(plan, replay));
    let fullest = replay.fullest();
    if replay.spaces.len() > 1 {
        report.text(format!("The fullest subscription is {}:", fullest.name));
    }
    let chart = LogChart::of(plan, replay, ChartView::default(), CHART_WIDTH);
    report.blocks.push(Block::Timeline(chart));
    let units = fullest.peak.units.iter();
    report.table(
        ["Units open at the peak", "Transactions", "Bytes"],
        units.map(|units| [(&units.unit).into(), units.open.into(), units.bytes.into()]),
    );
    let open = &fullest.peak.transactions;
    let at_peak = tables::transactions("Largest at the peak", replay, open.len(), |at| {
        (&open[at].0, open[at].1)
    });
    report.results(at_peak, 0..MAX_LISTED);
    let largest = &replay.transactions.largest;
    let in_the_log = tables::transactions("Largest in the log", replay, largest.len(), |at| {
        (&largest[at], largest[at].bytes)
    });
    report.results(in_the_log, 0..);
}

pub fn report(plan: &Plan, replay: &Replay) -> Report {
    let mut report = Report::default();
    add_to(&mut report, plan, replay);
    report
}
