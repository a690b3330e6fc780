//! The report's sections on the compare schedule and the load.

use crate::compare::ComparePlan;
use crate::plan::Plan;
use crate::quantity::{Count, Duration};
use crate::report::cell::Cell;
use crate::report::document::{Block, Report};
use crate::report::{explain, tables};
use crate::scenario::Compare;

pub fn schedule_table(report: &mut Report, section: &Compare, compare: &ComparePlan) {
    let runs = section.runs.iter().zip(&compare.runs).enumerate();
    report.table(runs.map(|(at, (given, run))| {
        let window = given.window_minutes.map(Duration::from_minutes);
        [
            ("Day", Cell::Text(compare.cycle.label(at))),
            ("Start", given.start.map(Cell::text).into()),
            (
                "Bins",
                run.bins.map_or(Cell::measure("none"), Cell::measure),
            ),
            ("Records", run.reading.records.into()),
            ("Bytes", run.reading.bytes.into()),
            ("Repositions", run.reading.repositions.into()),
            ("Time", run.time.into()),
            ("Window", window.into()),
            ("Used", run.fullness.map(Cell::Share).into()),
        ]
    }));
    let mut sentences = vec![explain::compare::coverage(compare)];
    let is_overrun = compare
        .overrun
        .is_some_and(|(weeks, _)| weeks == Count::ZERO);
    if let Some(outlook) = explain::compare::outlook(compare) {
        sentences.insert(usize::from(!is_overrun), outlook);
    }
    report.text(sentences.join(" "));
}

pub fn compare(report: &mut Report, plan: &Plan) {
    let Some((section, compare)) = plan.compare_section() else {
        return;
    };
    report.heading("Compare schedule");
    schedule_table(report, section, compare);
    if section.mb_per_second.is_some() {
        report.text("A run's time is its bytes / mb_per_second + its repositions x reposition_ms.");
    }
    report.results(tables::interleaves(compare), 0..);
    report.settings([section as _]);
}

pub fn members(report: &mut Report, plan: &Plan) {
    let Some(compare) = plan.compare.ready() else {
        return;
    };
    report.heading("Compared members");
    report.table(compare.costs().iter().map(|cost| {
        let member = &compare.cycle.members[cost.member];
        let coverage = compare.members[cost.member];
        let ranges = || Cell::Text(explain::compare::missed_ranges(compare, cost.member, 5));
        [
            ("Table", (&plan.scenario[member.table].name).into()),
            ("Bytes", cost.bytes.into()),
            ("Time", cost.time.into()),
            ("Covered", coverage.covered.into()),
            ("Missed", coverage.missed.into()),
            (
                "Missed records",
                (coverage.missed.0 > 0).then(ranges).into(),
            ),
            ("Bins", Cell::Text(explain::compare::layout(member))),
        ]
    }));
}

pub fn load(report: &mut Report, plan: &Plan) {
    let Some((section, load)) = plan.load_section() else {
        return;
    };
    report.heading("Load");
    report.figures(explain::load::figures(section, load));
    report.list(explain::load::conditions(section));
    if let Some(timing) = &load.timing {
        report.table(timing.stages.map(|stage| {
            [
                ("Stage", Cell::text(stage.stage)),
                ("Records in its busiest process", stage.records.into()),
                ("Records a second", stage.rate.into()),
                ("Time", stage.time.into()),
            ]
        }));
        let times = (1..).map(Count).zip(&timing.by_workers);
        report
            .table(times.map(|(count, &time)| [("Workers", count.into()), ("Time", time.into())]));
    }
    let commands = load.processes.iter().map(|process| process.command.clone());
    report.blocks.push(Block::Code(commands.collect()));
    report.inputs(&section.sources);
    let partitions = section.partitions.iter().zip(&load.partition_records);
    report.table(partitions.map(|(partition, &records)| {
        [
            (
                "First key",
                Cell::Text(format!("\"{}\"", partition.first_key)),
            ),
            ("CPU", partition.cpu.into()),
            ("Share %", partition.share_percent.map(Cell::measure).into()),
            ("Records", records.into()),
        ]
    }));
    report.settings([section as _, &section.rates as _]);
}
