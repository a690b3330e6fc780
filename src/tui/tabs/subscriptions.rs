//! The subscriptions, each against the cap.

use crate::quantity::{Bytes, Count};
use crate::report::Cell;
use crate::report::explain::staging as explain;
use crate::report::{Figure, tables};
use crate::scenario::{EVERY_TABLE, Rows, Subscription, SubscriptionId};
use crate::staging::{Space, cap};
use crate::text::first_few;
use crate::tui::grid::{Column, Grid};
use crate::tui::ids::PaneId;
use crate::tui::pane::{Pane, Scene};

pub const SUBSCRIPTIONS: Pane = Pane::for_grid(PaneId::Subscriptions, subscriptions);

pub fn selected_subscription(scene: Scene) -> SubscriptionId {
    let count = scene.plan.membership.names.len();
    scene.selected(SUBSCRIPTIONS, count).unwrap_or_default()
}

fn subscriptions(scene: Scene<'_>) -> Grid<'_> {
    let scenario = scene.scenario();
    let keys = [Subscription::NAME];
    let mut grid = Grid::list("Subscriptions", scenario, Rows::Subscriptions, &keys);
    if scenario.subscriptions.is_empty() {
        grid.title = "Subscriptions: none listed, Ctrl+N adds one".into();
        grid.columns = vec![Column::result("Name", |_| Cell::text(EVERY_TABLE))];
        grid.rows = 1;
        grid.reserved_rows = 1;
    }
    let staging = scene.plan.staging.as_ref();
    if let Some(staging) = staging {
        let caps = [cap(&scenario.staging)];
        grid = grid.with_table(tables::subscriptions(scene.plan, staging, &caps));
    }
    if !scenario.subscriptions.is_empty() {
        grid = grid.with_keys(scenario, &[Subscription::TABLES]);
    }
    if let Some(staging) = staging {
        let figure = |title, of: fn(&Space) -> Bytes| {
            Column::result(title, move |row| of(&staging.spaces[SubscriptionId(row)]))
        };
        grid = grid.with([
            figure("Total", |space| space.total()),
            figure("Retained", |space| space.retained()),
            figure("Backlog", |space| space.backlog()),
        ]);
    }
    let selected = grid.columns.get(scene.view.grid(SUBSCRIPTIONS.id).column);
    let title = selected.map_or(String::new(), |column| column.title.clone());
    grid.explained(move |row| explain_cell(scene, SubscriptionId(row), &title))
}

/// `title` is that of the selected column.
fn explain_cell(scene: Scene, id: SubscriptionId, title: &str) -> String {
    let Some(staging) = scene.plan.staging.as_ref().filter(|_| title != "Tables") else {
        let tables = &scene.plan.membership.tables[id];
        let names = tables.iter().map(|&table| &scene.scenario()[table].name);
        let count = Count::from(tables.len()).of("table");
        return format!("It matches {count}: {}", first_few(names, 20));
    };
    if title == "Trend" || title.starts_with("Months") {
        return explain::trend(scene.plan, id);
    }
    let figures = explain::space(scene.plan, &staging.spaces[id]).0;
    let selected = figures.iter().find(|figure| {
        !title.is_empty() && figure.label.starts_with(title) && figure.value.is_figure()
    });
    selected
        .or(figures.last())
        .map(Figure::to_string)
        .unwrap_or_default()
}
