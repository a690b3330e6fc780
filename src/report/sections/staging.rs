//! The report's sections on the staging size.

use crate::plan::Plan;
use crate::quantity::Count;
use crate::report::cell::Cell;
use crate::report::document::Report;
use crate::report::explain::staging as explain;
use crate::report::tables;
use crate::staging::Estimate;
use crate::staging::StagingPlan;

pub fn subscriptions(report: &mut Report, plan: &Plan, staging: &StagingPlan) {
    report.heading("Subscriptions");
    report.table(staging.spaces.iter_enumerated().map(|(at, space)| {
        let mark = (at == staging.deciding).then_some("sets the keyword");
        [
            ("Subscription", (&plan.membership.names[at]).into()),
            (
                "Tables",
                Count::from(plan.membership.tables[at].len()).into(),
            ),
            ("Total", space.total().into()),
            ("Retained", space.retained().into()),
            ("Backlog", space.backlog().into()),
            ("Peak", space.measured_peak.into()),
            ("Required", space.required().into()),
            ("", mark.map(Cell::text).into()),
        ]
    }));
    if Estimate::has_inputs(&plan.scenario) {
        report.heading("Practical estimate");
        report.figures(explain::estimate(plan, staging));
    }
}

pub fn causes(report: &mut Report, plan: &Plan, staging: &StagingPlan) {
    const MAX_CAUSES: usize = 10;
    report.heading("Causes");
    report.text("A unit can grow by so much before the cap in force is passed.");
    for id in staging.spaces.keys() {
        report.text(format!("{}:", plan.membership.names[id].short()));
        let units = staging.unit_causes(id).into();
        let units = tables::unit_causes(plan, staging, units);
        report.results(units, 0..MAX_CAUSES);
        let largest = staging.table_causes(plan.workload(), id).into();
        report.results(tables::table_causes(plan, &largest), 0..MAX_CAUSES);
    }
}

pub fn arithmetic(report: &mut Report, plan: &Plan, staging: &StagingPlan) {
    report.heading("Units of recovery");
    report.table(plan.scenario.units().map(|(at, unit)| {
        let total = staging.unit_totals[at];
        let how = explain::change_volume(plan, staging, at);
        [
            ("Unit", (&unit.name).into()),
            ("Concurrency", unit.concurrency.into()),
            ("Waiting", unit.waiting.into()),
            (
                "ChangeVolume",
                staging.units[at].volumes.change_volume.into(),
            ),
            ("Total", total.into()),
            ("Share", Cell::Share(staging.share_of(total))),
            ("ChangeVolume is", Cell::Text(how)),
        ]
    }));

    report.heading("Changes");
    let formula = &explain::term_in_words();
    report.table(plan.scenario.units().flat_map(|(at, unit)| {
        plan.terms(staging, at).map(move |(change, table, bytes)| {
            let term = explain::term(plan.scenario[table].record_length, change);
            [
                ("Unit", (&unit.name).into()),
                ("Table", Cell::Text(explain::table_of(plan, change, table))),
                (formula.as_str(), Cell::Text(term)),
                ("Bytes", bytes.into()),
            ]
        })
    }));

    for (name, space) in plan.membership.names.iter().zip(&staging.spaces) {
        report.heading(format!("Subscription {name}"));
        if !plan.scenario.subscriptions.is_empty() {
            report.table(space.shares.iter().map(|share| {
                [
                    ("Unit", (&plan.scenario[share.unit].name).into()),
                    ("Concurrency", plan.scenario[share.unit].concurrency.into()),
                    ("ChangeVolume here", share.volumes.change_volume.into()),
                    ("Total", share.total.into()),
                    ("Retained", share.retained.into()),
                    ("Backlog", share.backlog.into()),
                ]
            }));
        }
        let mut figures = explain::space(plan, space);
        figures.0.retain(|figure| figure.value != Cell::Blank);
        report.figures(figures);
    }
}
