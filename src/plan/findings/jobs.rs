//! Findings about the compare schedule and the load.

use std::cmp::Reverse;

use crate::compare::{ComparePlan, LARGEST_MEMBER, Member};
use crate::load::{BUFFERED_READERS, LoadPlan};
use crate::plan::codes::{self, Code};
use crate::plan::data::Plan;
use crate::plan::finding::Findings;
use crate::quantity::{Count, Duration, Ratio};
use crate::scenario::{
    Compare, Interleave, Load, LoadMode, Owner, Problem, Rows, Run, Source, SourceLayout, Table,
};
use crate::text::{first_few, printable};

pub(super) fn incomplete(findings: &mut Findings, code: Code, problem: Option<&Problem>) {
    findings.add(
        code,
        "Nothing can be exported until that is put right.",
        problem.map(|problem| {
            (
                problem.place,
                format!("{}.", printable(&problem.to_string())),
            )
        }),
    );
}

pub(super) fn compare(findings: &mut Findings, plan: &Plan) {
    incomplete(findings, codes::COMPARE_INCOMPLETE, plan.compare.problem());
    let Some((section, compare)) = plan.compare_section() else {
        return;
    };
    let coverage = compare.outcome.coverage;
    let unscheduled = &compare.unscheduled;
    findings.add(
        codes::RECORDS_MISSED,
        "With *NONE the bins move as a member grows: use *CALC, or a byte count.",
        (unscheduled.is_empty() && coverage.missed.0 > 0).then(|| {
            let message = format!(
                "Every bin is scheduled, yet the runs miss {}.",
                coverage.missed.of("record")
            );
            (Owner::Compare.at(Compare::INTERLEAVE), message)
        }),
    );
    let mut late = Vec::from_iter(compare.runs.iter().enumerate());
    late.retain(|(_, run)| run.fullness.is_some_and(|fullness| fullness.is_over()));
    late.sort_by_key(|(_, run)| Reverse(run.fullness));
    findings.add_each(
        codes::COMPARE_OVERRUN,
        "Move bins to another run, lengthen the window, or let stageplan schedule the bins.",
        late,
        |(at, run)| {
            let what = format!("The {} compare", section.runs[at].day);
            (
                Rows::Runs.at(at, Run::WINDOW_MINUTES),
                overrun(&what, run.time, section.runs[at].window_minutes),
            )
        },
    );
    findings.add_each(
        codes::BINS_REPEATED,
        "Unless that is meant, give each bin to one run.",
        &compare.repeated,
        |&(at, bins)| {
            (
                Rows::Runs.at(at, Run::FIRST),
                format!(
                    "The {} run shares bins with another: {bins}.",
                    section.runs[at].day
                ),
            )
        },
    );
    timing(findings, section, compare);
    let last_day = compare.runs.last().map_or(0, |run| run.offset);
    findings.add_each(
        codes::MEMBER_TOO_LARGE,
        "Check its records, or list each member as a table of its own.",
        compare
            .cycle
            .members
            .iter()
            .filter(|member| member.records_on(last_day) > LARGEST_MEMBER.0),
        |member| {
            let name = &plan.scenario[member.table].name;
            (
                member.table.at(Table::RECORDS),
                format!("{name} passes the {LARGEST_MEMBER} records that a member holds."),
            )
        },
    );
    findings.add(
        codes::SAMPLE_ONLY,
        "To compare every record, give those bins to a run.",
        (!unscheduled.is_empty()).then(|| {
            let message = format!(
                "This is a sample: some bins are in no run ({}).",
                first_few(unscheduled, 5)
            );
            (Owner::Compare.at(Compare::SUBSETS), message)
        }),
    );
}

/// Runs that wouldn't work on the night, though their arithmetic holds.
fn timing(findings: &mut Findings, section: &Compare, compare: &ComparePlan) {
    findings.add_each(
        codes::RUNS_OVERLAP,
        "Let stageplan schedule the bins. If that can't help, add runs and subsets, or start \
         the next run later.",
        compare.overlaps(),
        |(at, next, gap)| {
            let then = if next > at {
                format!("the {} run starts", section.runs[next].day)
            } else {
                "the schedule comes round".into()
            };
            let message = format!(
                "The {} compare takes {}, and {then} after {gap}.",
                section.runs[at].day,
                compare.runs[at].time.unwrap_or_default()
            );
            (Rows::Runs.at(at, Run::LAST), message)
        },
    );
    let members = &compare.cycle.members;
    findings.add_each(
        codes::RUN_READS_NOTHING,
        "The members end before its bins begin: use fewer subsets or a smaller interleave, or \
         let stageplan schedule the bins.",
        compare
            .idle_runs()
            .into_iter()
            .filter(|_| !members.is_empty()),
        |at| {
            (
                Rows::Runs.at(at, Run::FIRST),
                format!("The {} run's bins hold no record.", section.runs[at].day),
            )
        },
    );
    let code = match section.interleave {
        Interleave::None => codes::GROWTH_NEEDED,
        _ => codes::GROWTH_UNKNOWN,
    };
    findings.add(
        code,
        "Give the busiest tables their `growth_per_day`: with *NONE, growth is what makes runs \
         miss records.",
        members
            .first()
            .filter(|_| members.iter().all(Member::is_still))
            .map(|member| {
                (
                    member.table.at(Table::GROWTH_PER_DAY),
                    "No member has any growth, so the coverage assumes none, and there is no forecast."
                        .into(),
                )
            }),
    );
}

pub(super) fn load(findings: &mut Findings, plan: &Plan) {
    incomplete(findings, codes::LOAD_INCOMPLETE, plan.load.problem());
    let Some((section, load)) = plan.load_section() else {
        return;
    };
    findings.add(
        codes::LOAD_OVERRUN,
        &advice_on_overrun(section, load),
        load.timing
            .iter()
            .filter(|timing| timing.fullness.is_some_and(|fullness| fullness.is_over()))
            .map(|timing| {
                (
                    Owner::Load.at(Load::WINDOW_MINUTES),
                    overrun(
                        "Even at best, the load",
                        Some(timing.time),
                        section.window_minutes,
                    ),
                )
            }),
    );
    let is_text = |source: &Source| source.layout == Some(SourceLayout::Text);
    let text_source = section.sources.iter().position(is_text);
    findings.add_each(
        codes::TEXT_INTO_FIXED,
        "Make every line exactly the input length, or give `layout: fixed`.",
        text_source.filter(|_| section.mode == LoadMode::Load),
        |row| {
            let message =
                "Text records vary in length, but they feed an import of fixed-length ones.";
            (Rows::Sources.at(row, Source::LAYOUT), message.into())
        },
    );
    findings.add(
        codes::TOO_MANY_WORKERS,
        "Use fewer workers, or split the source.",
        section
            .workers
            .filter(|&workers| section.mode == LoadMode::Maintenance && workers > BUFFERED_READERS)
            .map(|workers| {
                let message = format!(
                    "{workers} workers read each source, which has buffers for {BUFFERED_READERS}."
                );
                (Owner::Load.at(Load::WORKERS), message)
            }),
    );
}

fn advice_on_overrun(section: &Load, load: &LoadPlan) -> String {
    let is_uneven = load
        .timing
        .iter()
        .filter_map(|timing| timing.cost_of_unevenness)
        .any(|cost| cost.millis > 0);
    let mut partitions = Vec::from_iter(section.partitions.iter().zip(&load.partition_records));
    partitions.sort_by_key(|&(_, records)| Reverse(records));
    match partitions[..] {
        [(largest, records), (_, next), ..] if is_uneven && 2 * records.wide() >= 3 * next.wide() => {
            let name = match largest.first_key.as_str() {
                "" => "the empty key".into(),
                key => format!("the first key \"{}\"", printable(key)),
            };
            let share = Ratio::new(records.0, load.records.0);
            format!("The partition with {name} has {share} of the records: split it, or lengthen the window.")
        }
        _ => "Speed up the bottleneck with more sources, partitions or workers, or lengthen the window.".into(),
    }
}

fn overrun(what: &str, time: Option<Duration>, minutes: Option<Count>) -> String {
    let time = time.unwrap_or_default();
    let window = Duration::from_minutes(minutes.unwrap_or_default());
    format!(
        "{what} takes {time}, which is {} over its window of {window}.",
        time.above(window)
    )
}
