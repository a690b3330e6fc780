//! Why each subscription needs what it does.

use crate::plan::Plan;
use crate::report::cell::Cell;
use crate::report::document::Report;
use crate::scenario::SubscriptionId;
use crate::staging::{Growth, StagingPlan, cap};

const MAX_CAUSES: usize = 10;

/// "DWH in NIGHT".
pub fn when(plan: &Plan, staging: &StagingPlan, id: SubscriptionId) -> String {
    let name = &plan.membership.names[id];
    match plan.period_name(staging.spaces[id].period) {
        Some(period) => format!("{name} in {period}"),
        None => name.to_string(),
    }
}

/// A subscription's largest units and tables, side by side.
pub fn table(report: &mut Report, plan: &Plan, growth: &Growth, id: SubscriptionId, most: usize) {
    let Some(staging) = &plan.staging else { return };
    let units = staging.unit_causes(plan.workload(), id);
    let tables = staging.table_causes(plan.workload(), id);
    let row = |rank: usize| {
        let unit = units.get(rank);
        let table = tables.get(rank);
        [
            unit.map(|unit| Cell::Text(plan.scenario[unit.id].name.short()))
                .into(),
            unit.map(|unit| Cell::measure(unit.bytes.in_words())).into(),
            unit.map(|unit| Cell::measure(unit.share)).into(),
            unit.map(|unit| Cell::measure(growth.room(unit.id))).into(),
            table.map(|table| Cell::measure(table.share)).into(),
            table
                .map(|table| Cell::Text(plan.scenario[table.id].name.short()))
                .into(),
        ]
    };
    let can_grow = format!("Room under {}", cap(&plan.scenario.staging));
    let rows = (0..units.len().max(tables.len()).min(most)).map(row);
    report.table(
        [
            "Largest units",
            "Holds",
            "Share",
            &can_grow,
            "Share",
            "Largest tables",
        ],
        rows,
    );
}

pub fn section(report: &mut Report, plan: &Plan, staging: &StagingPlan) {
    report.heading("Causes");
    report.text(
        "A unit's room is how far its row counts can rise before the size in force is passed.",
    );
    let growth = Growth::new(plan.workload(), staging);
    for id in staging.spaces.keys() {
        report.text(format!("{}:", when(plan, staging, id)));
        table(report, plan, &growth, id, MAX_CAUSES);
    }
}
