//! What `schedule` says, of a whole cycle or of the rest of one.

use super::cell::Cell;
use super::document::Report;
use super::sections;
use crate::compare::{CatchUp, ComparePlan, Finer, HORIZON_WEEKS, Schedule, Shortfall};
use crate::plan::{Plan, Topic};
use crate::quantity::Count;
use crate::scenario::{Compare, Interleave};
use crate::text::{first_few, join};

/// `plan` is that of the scheduled scenario.
pub fn whole_cycle(plan: &Plan, schedule: &Schedule) -> Report {
    let mut report = Report::default();
    let Some((section, compare)) = plan.compare_section() else {
        return report;
    };
    if let Some(shortfall) = schedule.shortfall {
        what_would_fit(&mut report, compare, shortfall);
    }
    sections::schedule_table(&mut report, section, compare);
    if let Some(finer) = schedule.finer {
        report.text(more_subsets(finer));
    }
    let mut runs = compare.runs.iter();
    if runs.any(|run| run.bins.is_none() || run.reading.records == Count::ZERO) {
        report.text(
            "A run with no bins isn't needed, or could have no records: fewer subsets or a \
             smaller interleave would spread them.",
        );
    }
    // The findings of a schedule that doesn't fit would only advise scheduling it.
    for finding in plan
        .cautions(Topic::Compare)
        .filter(|_| schedule.shortfall.is_none())
    {
        report.caution(finding);
    }
    report
}

fn what_would_fit(report: &mut Report, compare: &ComparePlan, shortfall: Shortfall) {
    let why = match compare.outcome.fullest.filter(|fullest| fullest.is_over()) {
        Some(fullest) => format!("at best, the fullest is {fullest} used"),
        None => "however the bins are assigned, a run reaches the start of the next".into(),
    };
    report.text(format!(
        "The windows can't hold a full compare: {why}. What would:"
    ));
    let rate = match shortfall.mb_per_second {
        Some(rate) => format!("a rate of {rate} MB a second"),
        None => "no rate: repositioning alone overruns them, so try a larger interleave".into(),
    };
    let weeks = match shortfall.weeks {
        Some(weeks) => format!(
            "a cycle of {} with these windows, which --weeks {} builds",
            weeks.of("week"),
            weeks.0
        ),
        None => "no number of weeks: a bin outgrows the windows, so try more subsets".into(),
    };
    report.list([rate, weeks]);
}

pub fn more_subsets(Finer { subsets, weeks }: Finer) -> String {
    let lasts = weeks.map_or(format!("over {HORIZON_WEEKS} weeks"), |weeks| {
        weeks.of("week")
    });
    format!("With {subsets} subsets the runs would be more even, and the plan would last {lasts}.")
}

/// Says in a sentence how the rest of the cycle goes.
pub fn catching_up(compare: &ComparePlan, catch_up: &CatchUp) -> String {
    let missed = first_few(
        catch_up.missed.iter().map(|&run| compare.cycle.label(run)),
        3,
    );
    let bins = first_few(&catch_up.bins_left, 4);
    let runs = Count::from(catch_up.runs.len()).of("run");
    let fullest = catch_up
        .fullest()
        .map(|share| format!(" The fullest window is {share} used."));
    let fullest = fullest.unwrap_or_default();
    if catch_up.bins_left.is_empty() {
        format!("Without {missed}, no bins are left to read.")
    } else if catch_up.runs.is_empty() {
        format!("Without {missed}, bins {bins} aren't read in this cycle: no run is left.")
    } else if catch_up.fits() {
        format!("Without {missed}, bins {bins} fit the {runs} left.{fullest}")
    } else {
        format!("Without {missed}, bins {bins} don't fit the {runs} left.{fullest}")
    }
}

pub fn rest_of_cycle(section: &Compare, compare: &ComparePlan, catch_up: &CatchUp) -> Report {
    let mut report = Report::default();
    report.text(catching_up(compare, catch_up));
    report.table(catch_up.runs.iter().map(|left| {
        let bins = if left.ranges.is_empty() {
            "none".into()
        } else {
            join(&left.ranges, ", ")
        };
        [
            ("Run", Count::from(left.run + 1).into()),
            ("Day", Cell::Text(compare.cycle.label(left.run))),
            ("Bins", Cell::measure(bins)),
            ("Records", left.reading.records.into()),
            ("Time", left.time.into()),
            ("Window", compare.cycle.runs[left.run].window.into()),
            ("Used", left.fullness.map(Cell::Share).into()),
        ]
    }));
    if section.interleave == Interleave::None {
        report.caution(
            "With *NONE the bins move as a member grows, so this plan may miss records too.",
        );
    }
    report
}
