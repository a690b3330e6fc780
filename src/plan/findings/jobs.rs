//! Findings about the compare schedule and the load.

use std::cmp::Reverse;

use crate::compare::{ComparePlan, LARGEST_MEMBER, Member};
use crate::load::{BUFFERED_READERS, LoadPlan};
use crate::plan::codes::{self, Code};
use crate::plan::data::Plan;
use crate::plan::finding::Findings;
use crate::quantity::{Count, Duration, Ratio};
use crate::scenario::Partition;
use crate::scenario::{
    Compare, Interleave, Load, LoadMode, Owner, Problem, Rows, Run, Source, SourceLayout, Table,
};
use crate::text::cut;
use crate::text::{first_few, printable};

pub(super) fn incomplete(findings: &mut Findings, code: Code, problem: Option<&Problem>) {
    if let Some(problem) = problem {
        let message = format!("{}.", printable(&problem.to_string()));
        let advice = "Nothing can be exported until that is put right.";
        findings.add(code, problem.place, message, advice);
    }
}

pub(super) fn compare(findings: &mut Findings, plan: &Plan) {
    incomplete(findings, codes::COMPARE_INCOMPLETE, plan.compare.problem());
    let Some((section, compare)) = plan.compare_section() else {
        return;
    };
    let missed = compare.outcome.coverage.missed;
    if compare.unscheduled.is_empty() && missed.0 > 0 {
        let missed = missed.of("record");
        let message = format!("Every bin is scheduled, yet the runs miss {missed}.");
        let advice = "With *NONE the bins move as a member grows: use *CALC, or a byte count.";
        let place = Owner::Compare.at(Compare::INTERLEAVE);
        findings.add(codes::RECORDS_MISSED, place, message, advice);
    }
    let mut late = Vec::from_iter(compare.runs.iter().enumerate());
    late.retain(|(_, run)| run.fullness.is_some_and(|fullness| fullness.is_over()));
    late.sort_by_key(|(_, run)| Reverse(run.fullness));
    let advice =
        "Lengthen the window, or spread the bins with `schedule`, over more weeks if need be.";
    for (at, run) in late {
        let what = format!("The {} compare", compare.cycle.label(at));
        let message = overrun(&what, run.time, section.runs[at].window_minutes);
        let place = Rows::Runs.at(at, Run::WINDOW_MINUTES);
        findings.add(codes::COMPARE_OVERRUN, place, message, advice);
    }
    let advice = "Unless that is meant, give each bin to one run.";
    for &(at, bins) in &compare.repeated {
        let day = compare.cycle.label(at);
        let place = Rows::Runs.at(at, Run::FIRST);
        let message = format!("The {day} run shares bins with another: {bins}.");
        findings.add(codes::BINS_REPEATED, place, message, advice);
    }
    timing(findings, section, compare);
    let last_day = compare.runs.last().map_or(0, |run| run.offset);
    let advice = "Check its records, or list each member as a table of its own.";
    for member in &compare.cycle.members {
        if member.records_on(last_day) > LARGEST_MEMBER.0 {
            let name = &plan.scenario[member.table].name;
            let message =
                format!("{name} passes the {LARGEST_MEMBER} records that a member holds.");
            let place = member.table.at(Table::RECORDS);
            findings.add(codes::MEMBER_TOO_LARGE, place, message, advice);
        }
    }
    if !compare.unscheduled.is_empty() {
        let bins = first_few(&compare.unscheduled, 5);
        let message = match missed {
            Count::ZERO if !compare.cycle.members.is_empty() => format!(
                "Bins {bins} are in no run, but hold no record yet: each member is too small to reach \
         them, and is read whole. One that grows into them will be missed there."
            ),
            _ => format!("This is a sample: some bins are in no run ({bins})."),
        };
        let advice = "To compare every record, give those bins to a run.";
        let place = Owner::Compare.at(Compare::SUBSETS);
        findings.add(codes::SAMPLE_ONLY, place, message, advice);
    }
}

/// Finds the runs that wouldn't work on the night, though their arithmetic holds.
fn timing(findings: &mut Findings, section: &Compare, compare: &ComparePlan) {
    let advice = "Let stageplan schedule the bins. If that can't help, add runs and subsets, or \
                  start the next run later.";
    for (at, next, gap) in compare.overlaps() {
        let then = if next > at {
            format!("the {} run starts", compare.cycle.label(next))
        } else {
            "the schedule comes round".into()
        };
        let day = compare.cycle.label(at);
        let time = compare.runs[at].time.unwrap_or_default();
        let message = format!("The {day} compare takes {time}, and {then} after {gap}.");
        let place = Rows::Runs.at(at, Run::LAST);
        findings.add(codes::RUNS_OVERLAP, place, message, advice);
    }
    let Some(first) = compare.cycle.members.first() else {
        return;
    };
    let advice = "The members end before its bins begin: use fewer subsets or a smaller \
                  interleave, or let stageplan schedule the bins.";
    for at in compare.idle_runs() {
        let message = format!("The {} run's bins hold no record.", compare.cycle.label(at));
        let place = Rows::Runs.at(at, Run::FIRST);
        findings.add(codes::RUN_READS_NOTHING, place, message, advice);
    }
    if compare.cycle.members.iter().all(Member::is_still) {
        let code = match section.interleave {
            Interleave::None => codes::GROWTH_NEEDED,
            _ => codes::GROWTH_UNKNOWN,
        };
        let message =
            "No member has any growth, so the coverage assumes none, and there is no forecast.";
        let advice = "Give the busiest tables their `growth_per_day`: with *NONE, growth is what \
                      makes runs miss records.";
        findings.add(code, first.table.at(Table::GROWTH_PER_DAY), message, advice);
    }
}

pub(super) fn load(findings: &mut Findings, plan: &Plan) {
    incomplete(findings, codes::LOAD_INCOMPLETE, plan.load.problem());
    let Some((section, load)) = plan.load_section() else {
        return;
    };
    if let Some(timing) = &load.timing
        && timing.fullness.is_some_and(|fullness| fullness.is_over())
    {
        let what = "Even at best, the load";
        let message = overrun(what, Some(timing.time), section.window_minutes);
        let place = Owner::Load.at(Load::WINDOW_MINUTES);
        let advice = advice_on_overrun(section, load);
        findings.add(codes::LOAD_OVERRUN, place, message, &advice);
    }
    let is_text = |source: &Source| source.layout == Some(SourceLayout::Text);
    if let Some(row) = section.sources.iter().position(is_text)
        && section.mode == LoadMode::Load
    {
        let message = "Text records vary in length, but they feed an import of fixed-length ones.";
        let advice = "Make every line exactly the input length, or give `layout: fixed`.";
        let place = Rows::Sources.at(row, Source::LAYOUT);
        findings.add(codes::TEXT_INTO_FIXED, place, message, advice);
    }
    inputs_of_a_load(findings, section);
    let workers = section.workers.unwrap_or_default();
    if section.mode == LoadMode::Maintenance && workers > BUFFERED_READERS {
        let message = format!(
            "{workers} workers read each source, which has buffers for {BUFFERED_READERS}."
        );
        let place = Owner::Load.at(Load::WORKERS);
        let advice = "Use fewer workers, or split the source.";
        findings.add(codes::TOO_MANY_WORKERS, place, message, advice);
    }
}

fn inputs_of_a_load(findings: &mut Findings, section: &Load) {
    let advice = "Give its `layout`: fixed, text or structured.";
    for (row, source) in section.sources.iter().enumerate() {
        if source.layout.is_none() && !source.file.ends_with(')') {
            let file = cut(&source.file, 40);
            let message =
                format!("{file} has no `layout`, so each of its blocks will count as one record.");
            findings.add(
                codes::NO_LAYOUT,
                Rows::Sources.at(row, Source::LAYOUT),
                message,
                advice,
            );
        }
    }
    let is_a_load = section.mode == LoadMode::Load;
    let mut pairs = section.partitions.windows(2);
    if let Some(row) = pairs
        .position(|pair| pair[0].first_key > pair[1].first_key)
        .filter(|_| is_a_load)
    {
        let [above, key] = [row, row + 1].map(|row| cut(&section.partitions[row].first_key, 40));
        let message =
            format!("The first key \"{key}\" is listed after \"{above}\", but sorts before it.");
        let advice = "List the partitions as the table has them. Keys sort as text, so give \
            numbers their leading zeros.";
        let place = Rows::Partitions.at(row + 1, Partition::FIRST_KEY);
        findings.add(codes::KEYS_OUT_OF_ORDER, place, message, advice);
    }
}

fn advice_on_overrun(section: &Load, load: &LoadPlan) -> String {
    let cost = load.timing.as_ref().and_then(|own| own.cost_of_unevenness);
    let is_uneven = cost.is_some_and(|cost| cost.millis > 0);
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
    let over = time.above(window);
    format!("{what} takes {time}, which is {over} over its window of {window}.")
}
