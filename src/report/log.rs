//! What a replay found, in words.

use super::advice::{advice, cap_in_words, keyword_for_log};
use super::cell::{Cell, Figures};
use super::document::{Block, Report};
use super::log_chart::{ChartView, LogChart};
use super::moments::{briefly_when, peak_label, when};
use super::tables;
use crate::plan::{Plan, Verdict};
use crate::quantity::{Count, Ratio};
use crate::scenario::Basis;
use crate::staging::{Crossing, Replay, SkippedTable, SpaceHistory, cap};
use crate::text::at_least;
use crate::text::{cut, first_few, join};

pub const CHART_WIDTH: usize = 80;
/// So that the answer to an outage stays within 20 lines.
const MAX_CROSSINGS: usize = 4;

/// Why the peaks may be too low, if they may.
pub fn lower_bound(replay: &Replay) -> Option<String> {
    let reasons = replay.reasons_for_lower_bound();
    let reasons = Some(join(reasons, "; ")).filter(|text| !text.is_empty())?;
    Some(format!("These figures are only lower bounds: {reasons}."))
}

/// Says in a sentence which subscriptions passed the cap.
pub fn outage(plan: &Plan, replay: &Replay) -> String {
    let limit = cap(&plan.scenario.staging).0;
    let cap = cap_in_words(plan);
    let crossings = replay.crossings();
    let fullest = &replay.fullest().name;
    let peak = replay.fullest().peak.held.in_words();
    if !crossings.is_empty() {
        let names = crossings.iter().map(|(space, _)| space.name.short());
        format!("{} passed {cap}.", first_few(names, 12))
    } else if replay.is_lower_bound() {
        format!("This log can't show that {cap} holds: {fullest} reached at least {peak}.")
    } else if replay.largest_with_backlog() > limit {
        format!(
            "No subscription's open transactions passed {cap}, but with a slow target one would."
        )
    } else {
        format!("No subscription passed {cap}. The fullest, {fullest}, reached {peak}.")
    }
}

/// When a subscription passed the cap, and whose transaction it was.
pub fn crossing(replay: &Replay, (space, crossing): (&SpaceHistory, &Crossing)) -> String {
    let cause = &crossing.cause;
    let mut whose = vec![format!("transaction {}", cut(&cause.ur, 40))];
    if !cause.job.is_empty() {
        whose.push(format!("job {}", cut(&cause.job, 32)));
    }
    if let Some(plan) = &cause.plan {
        whose.push(format!("plan {}", plan.short()));
    }
    let fate = match cause.end {
        Some(_) => format!("ended at {}", briefly_when(replay, cause.end)),
        None => "is still open where the log ends".into(),
    };
    let name = space.name.short();
    let table = crossing.table.short();
    let time = when(replay, crossing.at);
    let whose = join(whose, ", ");
    format!("{name} at {time}: {whose}, table {table}. It {fate}.")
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
    match Verdict::new(plan, replay) {
        Verdict::TooSmall {
            subscription,
            peak,
            required,
        } => {
            let advice = if plan.scenario.staging.basis == Basis::Measured {
                "Record its peak with --write."
            } else {
                "Import the log to raise its figures."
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
        Verdict::AboveCap { peak } => {
            let cap = cap_in_words(plan);
            let peak = peak.in_words();
            let advice = advice(plan).filter(|_| keyword_for_log(plan, replay).is_none());
            let (action, _) = advice.unwrap_or_default();
            format!("{covers}, but {cap} is too small for its peak of {peak}. {action}")
        }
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
        let rows = |table: &SkippedTable| format!("{} ({})", table.name, table.rows.of("row"));
        let each = first_few(facts.skipped_tables.iter().map(rows), 20);
        let tables = Count::from(facts.skipped_tables.len()).of("unknown table");
        caveats.push(format!(
            "Skipped {tables}, whose rows are in no figure: {each}."
        ));
    }
    if facts.refresh_rows.0 > 0 {
        let rows = facts.refresh_rows.of("row");
        caveats.push(format!("Skipped {rows} of a refresh."));
    }
    if !facts.ignored_columns.is_empty() {
        let columns = Count::from(facts.ignored_columns.len()).of("column");
        let names = first_few(&facts.ignored_columns, 20);
        caveats.push(format!("Ignored {columns}: {names}."));
    }
    caveats
}

/// The lower bound, and then the caveats.
pub fn cautions(replay: &Replay) -> impl Iterator<Item = String> {
    lower_bound(replay).into_iter().chain(caveats(replay))
}

fn figures(plan: &Plan, replay: &Replay) -> Figures {
    let all = replay.fullest();
    let mut figures = Figures::default();
    let time = replay.time_of(all.peak.at);
    let time = join(time.map(|time| format!("{}, ", time.in_words())), "");
    let [event, last] = [all.peak.at.event, replay.last.event].map(Count);
    let how = format!("in {}, at {time}event {event} of {last}", all.name.short());
    figures.add(peak_label(replay), all.peak.held, how);
    if let Some((staging, id)) = plan.staging.as_ref().zip(plan.membership.find(&all.name)) {
        let total = staging.spaces[id].total();
        let share = Ratio::new(all.peak.held.0, total.0);
        let how = format!("the formula's figure there: the peak is {share} of it");
        figures.add("TotalChangeVolume", total, how);
        let values = Cell::measure(staging.formula_keyword.values());
        figures.add(
            "By IBM's formula alone",
            values,
            "for the scenario's largest subscription",
        );
    }
    let groups = plan.scenario.staging.groups().of("committed unit");
    let how = format!("with the last {groups} still held");
    figures.add("Peak with backlog", all.with_backlog, how);
    let how = "transactions of which the log has only the end";
    figures.add("Open at the start", replay.open_at_start, how);
    let how = "transactions with no commit or rollback in the log";
    figures.add("Open at the end", replay.open_at_end, how);
    figures
}

/// What a DBA asks after an outage comes first.
pub fn add_to(report: &mut Report, plan: &Plan, replay: &Replay) {
    const MAX_LISTED: usize = 5;
    if let Some(why) = lower_bound(replay) {
        report.caution(why);
    }
    report.text(outage(plan, replay));
    let crossings = replay.crossings();
    let mut each = crossings.iter().map(|&own| crossing(replay, own));
    report.list(each.by_ref().take(MAX_CROSSINGS));
    report.blocks.extend(keyword(plan, replay).map(Block::Text));
    report.list(each);
    report.text(verdict(plan, replay));
    let cautions = caveats(replay).into_iter();
    report.blocks.extend(cautions.map(Block::Caution));
    if !plan.scenario.subscriptions.is_empty() {
        let rows = replay.subscriptions().len();
        report.results(tables::replayed_spaces(replay, rows), 0..);
    }
    report.figures(figures(plan, replay));
    let fullest = replay.fullest();
    if replay.spaces.len() > 1 {
        report.text(format!("The fullest subscription is {}:", fullest.name));
    }
    let chart = LogChart::new(plan, replay, ChartView::default(), CHART_WIDTH);
    report.blocks.push(Block::Timeline(chart));
    report.table(fullest.peak.units.iter().map(|units| {
        [
            ("Units open at the peak", (&units.unit).into()),
            ("Transactions", units.open.into()),
            ("Bytes", units.bytes.into()),
        ]
    }));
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
