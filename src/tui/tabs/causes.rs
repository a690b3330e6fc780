//! A subscription's largest units and tables.

use std::rc::Rc;

use super::subscriptions::selected_subscription;
use crate::plan::Plan;
use crate::quantity::Bytes;
use crate::report::Cell;
use crate::report::tables::{self, ResultTable};
use crate::scenario::{Change, Place, Rows, SubscriptionId, Table, UnitId, UnitOfRecovery};
use crate::staging::{IMAGES_PER_UPDATE, StagingPlan, cap};
use crate::tui::grid::{Grid, Link};
use crate::tui::ids::PaneId;
use crate::tui::pane::{Pane, Scene};

pub const CAUSES: Pane = Pane::for_grid(PaneId::Causes, causes);

/// The units, and under them the tables.
fn causes(scene: Scene<'_>) -> Grid<'_> {
    let plan = scene.plan;
    let id = selected_subscription(scene);
    let Some(staging) = &plan.staging else {
        return Grid::empty();
    };
    // So that both kinds are in view, in what the other panes leave.
    let lines =
        (usize::from(scene.window.height) * 3 / 4).saturating_sub(15 + staging.spaces.len().min(7));
    let most = if scene.view.is_zoomed {
        usize::MAX
    } else {
        (lines / 2).max(1)
    };
    let units = staging.unit_causes(id).into_iter();
    let largest = staging.table_causes(plan.workload(), id).into_iter();
    let units: Rc<[_]> = units.take(most).collect();
    let largest: Rc<[_]> = largest.take(most).collect();
    let first_table = units.len();
    let kind = move |row| Cell::text(if row < first_table { "unit" } else { "table" });
    let mut table = tables::unit_causes(plan, staging, Rc::clone(&units))
        .above(tables::table_causes(plan, &largest));
    table.columns[0].0 = "Largest".into();
    let title = format!("The largest in {}", plan.subscription_in_words(id));
    let linked_units = Rc::clone(&units);
    let linked_tables = Rc::clone(&largest);
    let grid = Grid::from_table(title, ResultTable::new(table.rows).with("", kind))
        .with_table(table)
        .linked(move |row| {
            Link::GoTo(match linked_units.get(row) {
                Some(unit) => largest_count(plan, staging, id, unit.id),
                None => linked_tables[row - first_table].id.at(Table::RECORD_LENGTH),
            })
        })
        .explained(move |row| {
            let Some(cause) = units.get(row) else {
                let cause = largest[row - first_table];
                let name = &plan.scenario[cause.id].name;
                let bytes = cause.bytes;
                return format!("{name} holds {bytes} bytes, over all the units.");
            };
            let unit = &plan.scenario[cause.id];
            format!(
                "{} holds {} x {} = {} here. Its rows can grow until the required bytes pass {}.",
                unit.name,
                unit.concurrency,
                Bytes(cause.bytes.0 / unit.concurrency.0),
                cause.bytes,
                cap(&plan.scenario.staging)
            )
        });
    // A small window has room for this only while it has the focus.
    let is_shown = scene.window.height >= 30 || scene.is_on(&[CAUSES]);
    if is_shown { grid } else { grid.reserving(0) }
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
