//! The one-page request for a scenario that has only a compare.

use super::facts::Origin;
use super::page::BLANK;
use crate::compare::ComparePlan;
use crate::plan::{Level, Plan};
use crate::quantity::Count;
use crate::report::cell::Cell;
use crate::report::document::{Block, Point, Report};
use crate::report::explain::compare as explain;
use crate::scenario::Compare;
use crate::text::cut;

/// A page has room for four weeks of nightly runs.
const MOST_RUNS: usize = 28;

pub fn page(plan: &Plan, origin: &Origin, section: &Compare, compare: &ComparePlan) -> Report {
    let mut report = Report::titled(format!(
        "Compare schedule: {}",
        cut(&origin.title(plan), 60)
    ));
    report
        .blocks
        .push(Block::Headline(explain::answer(compare)));
    let given = |text: &Option<String>| text.as_ref().map_or(BLANK.into(), |text| cut(text, 80));
    let mut points = vec![
        Point::new("Data group", given(&section.data_group)),
        Point::new("Ticket", given(&plan.scenario.request.ticket)),
        Point::new("Change", change(section, compare)),
        Point::new("Covers", explain::coverage(compare)),
    ];
    points.extend(explain::outlook(compare).map(|outlook| Point::new("Lasts", outlook)));
    report.blocks.push(Block::Points(points));
    let runs = section.runs.iter().zip(&compare.runs).enumerate();
    report.table(runs.take(MOST_RUNS).map(|(at, (given, run))| {
        [
            ("Day", Cell::Text(compare.cycle.label(at))),
            ("Start", given.start.map(Cell::text).into()),
            (
                "Bins",
                run.bins.map_or(Cell::measure("none"), Cell::measure),
            ),
            ("Records", run.reading.records.into()),
            ("Time", run.time.into()),
            ("Window", compare.cycle.runs[at].window.into()),
            ("Used", run.fullness.map(Cell::Share).into()),
        ]
    }));
    if compare.runs.len() > MOST_RUNS {
        let more = Count::from(compare.runs.len() - MOST_RUNS).of("more run");
        report.text(format!("The full report has {more}."));
    }
    for kind in plan
        .kinds_of_finding()
        .iter()
        .filter(|kind| kind.worst.level() != Level::Note)
        .take(3)
    {
        report.caution(cut(&kind.message(), 190));
    }
    let line = format!("{BLANK}   Date  {}", &BLANK[..16]);
    let signatures = ["Requested", "Approved"].map(|label| Point::new(label, &line));
    report.blocks.push(Block::Signatures(signatures.into()));
    report.blocks.push(Block::Footnote(format!(
        "Note: {} The times are our estimate, and untested on a real IBM i. From {}, on {}.",
        explain::WHAT_COVERAGE_MEANS,
        cut(&origin.file, 40),
        origin.date
    )));
    report
}

fn change(section: &Compare, compare: &ComparePlan) -> String {
    format!(
        "Compare {} with CMPFILDTA, in {} over {}. Each member has {}, with the interleave {}.",
        Count::from(compare.members.len()).of("member"),
        Count::from(compare.runs.len()).of("run"),
        Count(compare.cycle.weeks()).of("week"),
        section.subsets.of("bin"),
        section.interleave
    )
}
