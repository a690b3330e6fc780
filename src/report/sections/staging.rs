//! The report's sections on the staging size.

use crate::plan::Plan;
use crate::quantity::Count;
use crate::report::cell::Cell;
use crate::report::document::Report;
use crate::report::explain::staging as explain;
use crate::scenario::Name;
use crate::staging::StagingPlan;

pub fn subscriptions(report: &mut Report, plan: &Plan, staging: &StagingPlan) {
    report.heading("Subscriptions");
    let columns = [
        "Subscription",
        "Tables",
        "Total",
        "Retained",
        "Backlog",
        "Measured peak",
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
    report.heading("Practical estimate");
    report.figures(explain::estimate(plan, staging));
}

fn periods(report: &mut Report, plan: &Plan, staging: &StagingPlan) {
    if plan.periods.is_empty() {
        return;
    }
    report.heading("Periods");
    report.text("Total plus retained bytes, over the units that can be open together.");
    let titles = plan.periods.names.iter().map(Name::to_string);
    let columns = ["Subscription".into()]
        .into_iter()
        .chain(titles)
        .chain(["All at once".into()]);
    let mut rows = Vec::new();
    for (name, space) in plan.membership.names.iter().zip(&staging.spaces) {
        let mut row = vec![Cell::from(name)];
        row.extend(space.periods.iter().map(|&held| Cell::from(held)));
        row.push(Cell::Whole(space.total.0 + space.retained.0));
        rows.push(row);
    }
    report.grid(columns.collect(), rows);
    report.inputs(&plan.scenario.periods);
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
                (&plan.scenario[table].name).into(),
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
                .periods
                .keys()
                .map(|period| explain::period(plan, space, period)),
        );
        report.figures(figures);
    }
}
