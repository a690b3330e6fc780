//! The Size tab: the subscriptions by period, why the selected one needs what it does, the periods,
//! the staging options, and the findings.

use super::periods::{PERIODS, TICKS};
use crate::plan::Plan;
use crate::quantity::{Bytes, Count, Ratio};
use crate::report::Figure;
use crate::report::explain::staging as explain;
use crate::scenario::{
    Basis, EVERY_TABLE, Owner, PeriodId, Rows, Scenario, Subscription, SubscriptionId,
};
use crate::staging::{Space, StagingPlan, cap};
use crate::text::{cut, first_few};
use crate::tui::grid::{Column, Grid, GridCell, Link};
use crate::tui::keys::Action;
use crate::tui::pane::{Band, Pane, Scene, Tab};

pub const TAB: Tab = Tab {
    title: "Size",
    hints: &[
        Action::Enter,
        Action::Add,
        Action::NextTab,
        Action::Undo,
        Action::Fit,
        Action::Save,
        Action::Export,
        Action::Zoom,
        Action::Clear,
        Action::Find,
        Action::Review,
        Action::NextPane,
    ],
    bands,
};

const SUBSCRIPTIONS: Pane = Pane::of_grid("subscriptions", list);
const UNIT_CAUSES: Pane = Pane::of_grid("unit causes", |scene| {
    super::causes::units(scene, selected_subscription(scene))
});
const TABLE_CAUSES: Pane = Pane::of_grid("table causes", |scene| {
    super::causes::tables(scene, selected_subscription(scene))
});

const PEAKS: Pane = Pane::of_grid("peaks", |scene| {
    super::peaks::peaks(scene, selected_subscription(scene))
});
const TREND: Pane = Pane::of_picture("trend", |scene| {
    super::peaks::trend(scene, selected_subscription(scene))
});

const OPTIONS: Pane = Pane::of_grid("staging options", options);
const FIGURES: Pane = Pane::of_grid("staging figures", figures);
const FINDINGS: Pane = Pane::of_grid("findings", findings);

fn bands(scene: Scene) -> Vec<Band> {
    let periods = if scene.plan.periods.is_empty() {
        Band::wide(PERIODS)
    } else {
        Band::split(&[PERIODS], &[TICKS], 42)
    };
    let peaks = match scene.scenario().subscription(selected_subscription(scene)) {
        Some(subscription) if !subscription.peaks.is_empty() => Band::split(&[PEAKS], &[TREND], 50),
        _ => Band::wide(PEAKS),
    };
    vec![
        Band::wide(SUBSCRIPTIONS),
        Band::split(&[UNIT_CAUSES], &[TABLE_CAUSES], 42),
        periods,
        peaks,
        Band::split(&[OPTIONS], &[FIGURES], 55),
        Band::wide(FINDINGS),
    ]
}

fn matched(scene: Scene, subscription: SubscriptionId) -> String {
    let tables = &scene.plan.membership.tables[subscription];
    let names = first_few(
        tables.iter().map(|&table| &scene.scenario()[table].name),
        20,
    );
    format!("{}: {names}", Count::from(tables.len()).of("table"))
}

fn selected_subscription(scene: Scene) -> SubscriptionId {
    scene
        .selected(SUBSCRIPTIONS, scene.plan.membership.names.len())
        .unwrap_or_default()
}

fn list(scene: Scene<'_>) -> Grid<'_> {
    let scenario = scene.scenario();
    let title = if scene.plan.periods.is_empty() {
        "Subscriptions (* sets the size)"
    } else {
        "Subscriptions by period (* sets the size)"
    };
    let mut grid = Grid::list(title, scenario, Rows::Subscriptions, &[Subscription::NAME]);
    if scenario.subscriptions.is_empty() {
        grid.title = "Subscriptions: none listed, a adds one".into();
        grid.columns = vec![Column::result("Name", |_| GridCell::text(EVERY_TABLE))];
        grid.rows = 1;
        grid.room = 1;
    }
    let staging = scene.plan.staging.as_ref();
    grid = grid.with(
        staging
            .into_iter()
            .flat_map(|staging| size_columns(scene.plan, staging)),
    );
    if !scenario.subscriptions.is_empty() {
        grid = grid.with_other_keys(scenario);
    }
    let figure = |title, of: fn(&Space) -> Bytes| {
        Column::result(title, move |row| {
            staging.map(|staging| of(&staging.spaces[SubscriptionId(row)]))
        })
    };
    grid = grid.with([
        figure("Total", |space| space.total),
        figure("Retained", |space| space.retained),
        figure("Backlog", |space| space.backlog),
    ]);
    let column = scene.view.grid(SUBSCRIPTIONS.id).column;
    let title = grid
        .columns
        .get(column)
        .map(|column| column.title.clone())
        .unwrap_or_default();
    grid.explained(move |row| explain_cell(scene, SubscriptionId(row), column, &title))
}

/// Each period, and then the required bytes against the cap.
fn size_columns<'a>(plan: &'a Plan, staging: &'a StagingPlan) -> Vec<Column<'a>> {
    let space = |row| &staging.spaces[SubscriptionId(row)];
    let marked = |bytes: Bytes, is_marked: bool| {
        GridCell::figure(
            bytes.0,
            format!("{}{}", if is_marked { "* " } else { "" }, bytes.in_words()),
        )
    };
    let cap = cap(&plan.scenario.staging);
    let fullness = move |row| Ratio::new(space(row).required.0, cap.0.0);
    let mut columns = Vec::new();
    for (id, name) in plan.periods.names.iter_enumerated() {
        columns.push(Column::result(&cut(name.as_str(), 12), move |row| {
            marked(space(row).periods[id], space(row).period == Some(id))
        }));
    }
    columns.extend([
        Column::result("Required", move |row| {
            marked(space(row).required, staging.deciding.0 == row)
        }),
        Column::result(&format!("Of {cap}"), move |row| {
            GridCell::Share(fullness(row))
        }),
        Column::result("", move |row| GridCell::Bar(fullness(row))),
    ]);
    if plan.scenario.staging.basis == Basis::Measured {
        columns.push(Column::result("By formula", move |row| {
            GridCell::size(space(row).required_by_formula)
        }));
    }
    if !plan.periods.is_empty() {
        columns.push(Column::result("All at once", move |row| {
            GridCell::size(space(row).required_all_at_once)
        }));
    }
    columns
}

fn explain_cell(scene: Scene, id: SubscriptionId, column: usize, title: &str) -> String {
    let Some(staging) = scene.plan.staging.as_ref().filter(|_| title != "Tables") else {
        return format!("It matches {}", matched(scene, id));
    };
    let space = &staging.spaces[id];
    // The periods' columns follow the name's.
    if let Some(period) = column
        .checked_sub(1)
        .filter(|&period| period < space.periods.len())
    {
        return explain::period(scene.plan, space, PeriodId(period)).to_string();
    }
    let figures = explain::space(scene.plan, space);
    let selected = figures
        .iter()
        .find(|figure| figure.label == title && figure.value.is_figure());
    selected
        .or(figures.last())
        .map(Figure::to_string)
        .unwrap_or_default()
}

fn options(scene: Scene<'_>) -> Grid<'_> {
    let places = [
        scene.places(Owner::Staging),
        vec![Owner::Scenario.at(Scenario::NAME)],
        scene.places(Owner::Request),
    ]
    .concat();
    Grid::settings("Options", scene.scenario(), Owner::Staging, places)
}

fn figures(scene: Scene<'_>) -> Grid<'_> {
    let figures = scene.plan.staging.as_ref().map(|staging| {
        // The first few are in the recommendation already, so they go last.
        let mut figures = explain::recommendation(scene.plan, staging);
        figures.extend(explain::estimate(scene.plan, staging));
        figures.rotate_left(if scene.plan.periods.is_empty() { 3 } else { 4 });
        figures
    });
    Grid::figures("Storage and estimate", figures.unwrap_or_default())
        .hinted("No unit of recovery yet.")
}

fn findings(scene: Scene<'_>) -> Grid<'_> {
    let findings = &scene.plan.findings;
    let columns = vec![
        Column::result("", |row| GridCell::text(findings[row].level())),
        Column::result("", |row| GridCell::text(findings[row].code.name)),
        Column::result("", |row| GridCell::text(&findings[row].message)),
    ];
    Grid::results("Findings (Enter goes there)", findings.len(), columns)
        .hinted("None.")
        .linked(|row| Link::GoTo(findings[row].place))
        .explained(|row| format!("{} {}", findings[row].message, findings[row].advice))
}
