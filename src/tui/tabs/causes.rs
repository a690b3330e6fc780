//! Why a subscription needs what it does: its largest units and tables.

use std::rc::Rc;

use crate::plan::Plan;
use crate::quantity::Bytes;
use crate::report::tables::sized_for;
use crate::scenario::{
    Change, Place, Rows, SubscriptionId, Table, TableId, UnitId, UnitOfRecovery,
};
use crate::staging::{CanGrow, Cause, Growth, IMAGES_PER_UPDATE, StagingPlan, cap};
use crate::tui::grid::{Column, Grid, GridCell, Link};
use crate::tui::pane::Scene;

/// Columns over a list of causes.
struct Causes<Id>(Rc<Vec<Cause<Id>>>);

impl<'a, Id: Copy + 'a> Causes<Id> {
    fn map<T, F: Fn(Cause<Id>) -> T + 'a>(
        &self,
        each: F,
    ) -> impl Fn(usize) -> T + use<'a, T, Id, F> {
        let causes = Rc::clone(&self.0);
        move |row| each(causes[row])
    }

    fn share(&self) -> Column<'a> {
        Column::result("Share", self.map(|cause| GridCell::Share(cause.share)))
    }

    fn bar(&self) -> Column<'a> {
        Column::result("", self.map(|cause| GridCell::Bar(cause.share)))
    }

    fn bytes(&self) -> Column<'a> {
        Column::result("Holds", self.map(|cause| GridCell::size(cause.bytes)))
    }
}

pub fn units(scene: Scene<'_>, id: SubscriptionId) -> Grid<'_> {
    let plan = scene.plan;
    let Some(staging) = &plan.staging else {
        return Grid::results("Causes: no unit yet", 0, vec![]);
    };
    let causes = Causes(Rc::new(staging.unit_causes(plan.workload(), id)));
    let growth = Growth::new(plan.workload(), staging);
    let room = move |cause: Cause<UnitId>| {
        let room = growth.can_grow(cause.id);
        let rank = match room {
            CanGrow::No => -1,
            CanGrow::Percent(percent) => percent.0.into(),
            CanGrow::Plenty => i128::MAX,
        };
        GridCell::figure(rank, room)
    };
    let columns = vec![
        Column::result(
            "Unit",
            causes.map(|cause| GridCell::text(&plan.scenario[cause.id].name)),
        ),
        causes.bytes(),
        causes.share(),
        Column::result("Can grow", causes.map(room)),
        causes.bar(),
    ];
    let explain = move |cause: Cause<UnitId>| {
        let unit = &plan.scenario[cause.id];
        let volume = Bytes(cause.bytes.0 / unit.concurrency.0);
        let cap = cap(&plan.scenario.staging);
        format!(
            "{} holds {} x {volume} = {} here. Its rows can grow until the required bytes pass \
             {cap}.",
            unit.name, unit.concurrency, cause.bytes
        )
    };
    let grid = Grid::results(
        format!("Why: {}", sized_for(plan, staging, id)),
        causes.0.len(),
        columns,
    )
    .explained(causes.map(explain))
    .linked(causes.map(move |cause| Link::GoTo(largest_count(plan, staging, id, cause.id))));
    Grid {
        least_rows: 2,
        ..grid
    }
}

/// The cell of a unit's costliest count among a subscription's tables.
fn largest_count(
    plan: &Plan,
    staging: &StagingPlan,
    subscription: SubscriptionId,
    unit: UnitId,
) -> Place {
    let tables = plan.links.tables_of(unit);
    let rows = (0..tables.len()).filter(|&row| plan.membership.holds(subscription, tables[row]));
    let Some(row) = rows.max_by_key(|&row| staging.units[unit].terms[row]) else {
        return unit.at(UnitOfRecovery::CONCURRENCY);
    };
    let change = &plan.scenario[unit].changes[row];
    let updates = change.updates.0 * IMAGES_PER_UPDATE.0;
    let key = if updates >= change.inserts.0.max(change.deletes.0) {
        Change::UPDATES
    } else if change.inserts >= change.deletes {
        Change::INSERTS
    } else {
        Change::DELETES
    };
    Rows::Changes(unit).at(row, key)
}

pub fn tables(scene: Scene<'_>, id: SubscriptionId) -> Grid<'_> {
    let plan = scene.plan;
    let Some(staging) = &plan.staging else {
        return Grid::results("Its tables", 0, vec![]);
    };
    let causes = Causes(Rc::new(staging.table_causes(plan.workload(), id)));
    let columns = vec![
        Column::result(
            "Table",
            causes.map(|cause| GridCell::text(&plan.scenario[cause.id].name)),
        ),
        causes.share(),
        causes.bytes(),
        causes.bar(),
    ];
    let explain = |cause: Cause<TableId>| {
        format!(
            "{} holds {} bytes, over the units on the left.",
            plan.scenario[cause.id].name, cause.bytes
        )
    };
    Grid::results("Its tables", causes.0.len(), columns)
        .explained(causes.map(explain))
        .linked(causes.map(|cause| Link::GoTo(cause.id.at(Table::RECORD_LENGTH))))
}
