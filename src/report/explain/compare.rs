//! The arithmetic of a compare schedule.

use std::cmp::Reverse;

use crate::compare::Span;
use crate::compare::{ComparePlan, HORIZON_WEEKS, Layout, Member};
use crate::quantity::Count;
use crate::scenario::Compare;
use crate::text::join;

pub const WHAT_COVERAGE_MEANS: &str = "Coverage is judged on the records, live plus deleted, that \
    exist at the first run. Reorganising a member mid-cycle voids it.";

pub const ASSUMPTIONS: [&str; 4] = [
    "The vendor's: ADVSUBSET divides records into bins by relative record number. With *NONE the \
     bins move as a member grows, and with *CALC or a byte count they stay put.",
    "Ours: the roundings, steady growth, the times, and the stripe of *CALC, which the vendor \
     doesn't publish. The stripe changes how even the runs are, not whether a full cycle covers \
     everything.",
    WHAT_COVERAGE_MEANS,
    "These figures have not been tested against an IBM i system.",
];

pub fn coverage(compare: &ComparePlan) -> String {
    let coverage = compare.outcome.coverage;
    let covered = coverage.covered;
    let share = coverage.share_covered();
    let missed = coverage.missed;
    format!("Covered {covered} records ({share}), {missed} missed.")
}

/// The whole schedule in a line, which leads with what is wrong.
pub fn answer(compare: &ComparePlan) -> String {
    let coverage = compare.outcome.coverage;
    let mut sentences = vec![format!(
        "Covered {}, {} missed.",
        coverage.share_covered(),
        coverage.missed
    )];
    let runs = compare.runs.iter().enumerate();
    let fullest = runs
        .filter_map(|(at, run)| Some((run.fullness?, Reverse(at))))
        .max();
    let longest = compare.runs.iter().filter_map(|run| run.time).max();
    sentences.extend(longest.map(|time| format!("Longest run {time}.")));
    match (fullest, compare.overlaps().first()) {
        (Some((share, Reverse(at))), _) if share.is_over() => {
            sentences.insert(
                0,
                format!("The {} window is {share} full.", compare.cycle.label(at)),
            );
        }
        (_, Some(&(at, ..))) => {
            sentences.insert(
                0,
                format!("The {} run reaches the next.", compare.cycle.label(at)),
            );
        }
        _ => sentences.extend(fullest.map(|(share, _)| format!("Fullest window {share}."))),
    }
    sentences.join(" ")
}

/// Gives the parameter that reads some bins.
pub fn advsubset(section: &Compare, bins: Span) -> String {
    let Compare {
        subsets,
        interleave,
        ..
    } = section;
    format!(
        "ADVSUBSET({} {interleave} {} {})",
        subsets.0, bins.first, bins.last
    )
}

pub fn run(section: &Compare, compare: &ComparePlan, at: usize) -> String {
    let day = compare.cycle.label(at);
    let run = &compare.runs[at];
    let Some(bins) = run.bins else {
        return format!("{day} has no bins yet.");
    };
    let reading = run.reading;
    let days = Count(run.offset).of("day");
    let subsets = section.subsets;
    let records = reading.records.of("record");
    let bytes = reading.bytes;
    let held = match bins.size() {
        1 => format!("bin {bins} of {subsets} holds"),
        _ => format!("bins {bins} of {subsets} hold"),
    };
    let records = format!("{day}: {held} {records} after {days} of growth");
    let Some((rate, time)) = section.mb_per_second.zip(run.time) else {
        return format!("{records}, in {bytes} bytes. Give mb_per_second to see a time.");
    };
    let repositions = reading.repositions.of("reposition");
    let each = section.reposition_ms;
    format!("{records}. {bytes} bytes / {rate} MB/s + {repositions} x {each} ms = {time}")
}

pub fn layout(member: &Member) -> String {
    match member.layout {
        Layout::Blocks { subsets } => {
            format!("each bin is 1/{} of the records on the day", Count(subsets))
        }
        Layout::Stripes { subsets, stripe } => {
            let records = Count(stripe).of("record");
            let bins = Count(subsets).of("bin");
            let size = member.records_on(0);
            match member
                .layout
                .bins_of_a_small_member(size)
                .filter(|_| size > 0)
            {
                Some(held) => format!(
                    "it is smaller than one round of stripes, so all of it is in bins {held}"
                ),
                None => format!("stripes of {records} are assigned in turn to {bins}"),
            }
        }
    }
}

/// Lists a member's missed records, as in "101-150, 301-320 and 7 more".
pub fn missed_ranges(compare: &ComparePlan, member: usize, most: usize) -> String {
    let cycle = &compare.cycle;
    let count = compare.members[member].missed_ranges;
    let ranges = cycle.missed_ranges(&cycle.members[member], most);
    match count.above(ranges.len().into()) {
        Count::ZERO => join(ranges, ", "),
        more => format!("{} and {more} more", join(ranges, ", ")),
    }
}

/// When growth overruns a window, if that can be known.
pub fn outlook(compare: &ComparePlan) -> Option<String> {
    let mut runs = compare.runs.iter();
    runs.find(|run| run.fullness.is_some() && run.bins.is_some())?;
    Some(match compare.overrun {
        None if compare.cycle.members.iter().all(Member::is_still) => {
            "No member's growth is given, so we don't know how long the windows last.".into()
        }
        None => format!("Growth overruns no window within {HORIZON_WEEKS} weeks."),
        Some((Count::ZERO, run)) => {
            format!(
                "The {} window is overrun already.",
                compare.cycle.label(run)
            )
        }
        Some((weeks, run)) => format!(
            "Growth overruns the {} window in {}.",
            compare.cycle.label(run),
            weeks.of("week")
        ),
    })
}
