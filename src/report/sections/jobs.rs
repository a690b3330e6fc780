//! The report's sections on the compare schedule and the load.

use crate::compare::ComparePlan;
use crate::plan::Plan;
use crate::quantity::{Count, Duration};
use crate::report::cell::Cell;
use crate::report::document::{Block, Report};
use crate::report::{explain, tables};
use crate::scenario::Compare;

pub fn schedule_table(report: &mut Report, section: &Compare, compare: &ComparePlan) {
    let rows = section.runs.iter().zip(&compare.runs).map(|(given, run)| {
        [
            Cell::text(given.day),
            given.start.map(Cell::text).into(),
            run.bins.map_or(Cell::measure("none"), Cell::measure),
            run.reading.records.into(),
            run.reading.bytes.into(),
            run.reading.repositions.into(),
            run.time.map(Cell::measure).into(),
            given
                .window_minutes
                .map(Duration::from_minutes)
                .map(Cell::measure)
                .into(),
            run.fullness.map(Cell::measure).into(),
        ]
    });
    report.table(
        [
            "Day",
            "Start",
            "Bins",
            "Records",
            "Bytes",
            "Repositions",
            "Time",
            "Window",
            "Used",
        ],
        rows,
    );
    let outlook = explain::compare::outlook(section, compare).map(|outlook| format!(" {outlook}"));
    report.text(explain::compare::coverage(compare) + &outlook.unwrap_or_default());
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
    let members = compare.costs().iter().map(|cost| {
        let at = cost.member;
        let (member, coverage) = (&compare.cycle.members[at], compare.members[at]);
        let ranges = (coverage.missed.0 > 0)
            .then(|| Cell::Text(explain::compare::missed_ranges(compare, at, 5)));
        let name = &plan.scenario[member.table].name;
        let bins = Cell::Text(explain::compare::layout(member));
        [
            name.into(),
            cost.bytes.into(),
            cost.time.map(Cell::measure).into(),
            coverage.covered.into(),
            coverage.missed.into(),
            ranges.into(),
            bins,
        ]
    });
    report.table(
        [
            "Table",
            "Bytes",
            "Time",
            "Covered",
            "Missed",
            "Missed records",
            "Bins",
        ],
        members,
    );
}

pub fn load(report: &mut Report, plan: &Plan) {
    let Some((section, load)) = plan.load_section() else {
        return;
    };
    report.heading("Load");
    report.figures(explain::load::figures(section, load));
    report.list(explain::load::conditions(section));
    if let Some(timing) = &load.timing {
        let stages = timing.stages.map(|s| {
            [
                Cell::text(s.stage),
                s.records.into(),
                s.rate.into(),
                Cell::measure(s.time),
            ]
        });
        report.table(
            [
                "Stage",
                "Records in its busiest process",
                "Records a second",
                "Time",
            ],
            stages,
        );
        let by_workers = (1..)
            .zip(&timing.by_workers)
            .map(|(workers, time)| [Count(workers).into(), Cell::measure(time)]);
        report.table(["Workers", "Time"], by_workers);
    }
    report.blocks.push(Block::Code(
        load.processes
            .iter()
            .map(|process| process.command.clone())
            .collect(),
    ));
    report.inputs(&section.sources);
    let partitions =
        section
            .partitions
            .iter()
            .zip(&load.partition_records)
            .map(|(partition, &records)| {
                let key = Cell::Text(format!("\"{}\"", partition.first_key));
                [
                    key,
                    partition.cpu.into(),
                    partition.share_percent.map(Cell::measure).into(),
                    records.into(),
                ]
            });
    report.table(["First key", "CPU", "Share %", "Records"], partitions);
    report.settings([section as _, &section.rates as _]);
}
