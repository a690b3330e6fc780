//! The report's sections on the staging size.

use std::cmp::Reverse;
use std::rc::Rc;

use crate::plan::Plan;
use crate::quantity::Count;
use crate::report::cell::Cell;
use crate::report::document::Report;
use crate::report::explain::staging as explain;
use crate::report::tables;
use crate::staging::Estimate;
use crate::staging::{Growth, StagingPlan};

pub fn subscriptions(report: &mut Report, plan: &Plan, staging: &StagingPlan) {
    report.heading("Subscriptions");
    let columns = [
        "Subscription",
        "Tables",
        "Total",
        "Retained",
        "Backlog",
        "Peak",
        "Required",
        "",
    ];
    let rows = staging.spaces.iter_enumerated().map(|(at, space)| {
        [
            (&plan.membership.names[at]).into(),
            Count::from(plan.membership.tables[at].len()).into(),
            space.total.into(),
            space.retained.into(),
            space.backlog.into(),
            space.measured_peak.into(),
            space.required.into(),
            (at == staging.deciding)
                .then(|| Cell::text("sets the keyword"))
                .into(),
        ]
    });
    report.table(columns, rows);
    periods(report, plan, staging);
    if Estimate::has_inputs(&plan.scenario) {
        report.heading("Practical estimate");
        report.figures(explain::estimate(plan, staging));
    }
}

pub fn causes(report: &mut Report, plan: &Plan, staging: &StagingPlan) {
    const MAX_CAUSES: usize = 10;
    report.heading("Causes");
    report.text("A unit can grow by so much before the cap in force is passed.");
    let growth = Rc::new(Growth::new(plan.workload(), staging));
    for id in staging.spaces.keys() {
        report.text(format!("{}:", tables::sized_for(plan, staging, id)));
        let units = staging.unit_causes(plan.workload(), id).into();
        report.results(
            tables::unit_causes(plan, Rc::clone(&growth), units),
            0..MAX_CAUSES,
        );
        let largest = staging.table_causes(plan.workload(), id).into();
        report.results(tables::table_causes(plan, &largest), 0..MAX_CAUSES);
    }
}

fn periods(report: &mut Report, plan: &Plan, staging: &StagingPlan) {
    if plan.periods.is_empty() {
        return;
    }
    report.heading("Periods");
    report.text("Total plus retained bytes, over the units that can be open together.");
    let rows = plan
        .periods
        .names
        .iter_enumerated()
        .filter_map(|(period, name)| {
            let (id, space) = staging
                .spaces
                .iter_enumerated()
                .min_by_key(|(_, space)| Reverse(space.periods[period]))?;
            let units = Cell::text(&plan.scenario.periods[period.0].units);
            Some([
                name.into(),
                (&plan.membership.names[id]).into(),
                space.periods[period].into(),
                units,
            ])
        });
    report.table(["Period", "Fullest", "Bytes", "Units"], rows);
}

pub fn arithmetic(report: &mut Report, plan: &Plan, staging: &StagingPlan) {
    report.heading("Units of recovery");
    let rows = plan.scenario.units().map(|(at, unit)| {
        let volume = staging.units[at].volumes.change_volume;
        let total = staging.unit_totals[at];
        let how = Cell::Text(explain::change_volume(plan, staging, at));
        [
            (&unit.name).into(),
            unit.concurrency.into(),
            unit.waiting.into(),
            volume.into(),
            total.into(),
            Cell::measure(staging.share_of(total)),
            how,
        ]
    });
    report.table(
        [
            "Unit",
            "Concurrency",
            "Waiting",
            "ChangeVolume",
            "Total",
            "Share",
            "ChangeVolume is",
        ],
        rows,
    );

    report.heading("Changes");
    let rows = plan.scenario.units().flat_map(|(at, unit)| {
        let terms = unit
            .changes
            .iter()
            .zip(plan.links.tables_of(at))
            .zip(&*staging.units[at].terms);
        terms.map(move |((change, &table), &bytes)| {
            let term = Cell::Text(explain::term(plan.scenario[table].record_length, change));
            [
                (&unit.name).into(),
                Cell::Text(explain::table_of(plan, change, table)),
                term,
                bytes.into(),
            ]
        })
    });
    report.table(["Unit", "Table", &explain::term_in_words(), "Bytes"], rows);

    for (name, space) in plan.membership.names.iter().zip(&staging.spaces) {
        report.heading(format!("Subscription {name}"));
        if !plan.scenario.subscriptions.is_empty() {
            let rows = space.shares.iter().map(|share| {
                let unit = &plan.scenario[share.unit];
                let volume = share.volumes.change_volume;
                [
                    (&unit.name).into(),
                    unit.concurrency.into(),
                    volume.into(),
                    share.total.into(),
                    share.retained.into(),
                    share.backlog.into(),
                ]
            });
            report.table(
                [
                    "Unit",
                    "Concurrency",
                    "ChangeVolume here",
                    "Total",
                    "Retained",
                    "Backlog",
                ],
                rows,
            );
        }
        let mut figures = explain::space(plan, space);
        figures.retain(|figure| figure.value != Cell::Blank);
        figures.extend(
            space
                .worst_period
                .into_iter()
                .chain(space.period.filter(|_| space.period != space.worst_period))
                .map(|period| explain::period(plan, space, period)),
        );
        report.figures(figures);
    }
}
