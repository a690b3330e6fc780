//! The Size tab: the subscriptions, why the selected one needs what it does, and the findings. Its
//! other pages edit the periods, the measured peaks and the options.

use std::rc::Rc;

use super::peaks::{PEAKS, TREND};
use super::periods::{PERIODS, UNITS_IN_PERIOD};
use crate::quantity::{Bytes, Count};
use crate::report::explain::staging as explain;
use crate::report::{Figure, tables};
use crate::scenario::{EVERY_TABLE, Owner, Rows, Scenario, Subscription, SubscriptionId};
use crate::staging::{Estimate, Space, cap};
use crate::text::first_few;
use crate::tui::grid::{Column, Grid, GridCell, Link};
use crate::tui::keys::Action;
use crate::tui::pane::{Band, Pane, Scene, Tab};

pub const TAB: Tab = Tab {
    title: "Size",
    hints: &[
        Action::Periods,
        Action::Peaks,
        Action::Options,
        Action::NextTab,
        Action::Export,
        Action::Save,
        Action::NextPane,
        Action::Enter,
        Action::Add,
        Action::Undo,
        Action::Fit,
        Action::Review,
        Action::Zoom,
    ],
    bands,
    pages: &[PERIODS, UNITS_IN_PERIOD, PEAKS, TREND, OPTIONS, FIGURES],
    is_shown: |_| true,
};

const SUBSCRIPTIONS: Pane = Pane::of_grid("subscriptions", subscriptions);
const CAUSES: Pane = Pane::of_grid("causes", super::causes::causes);
const FINDINGS: Pane = Pane::of_grid("findings", findings);
pub const OPTIONS: Pane = Pane::of_grid("staging options", options);
const FIGURES: Pane = Pane::of_grid("staging figures", figures);

fn bands(scene: Scene) -> Vec<Band> {
    let plan = scene.plan;
    let id = selected_subscription(scene);
    let has_size = plan.staging.is_some();
    let panes = if scene.is_on(&[OPTIONS, FIGURES]) {
        return vec![Band::split(
            &[OPTIONS],
            if has_size { &[FIGURES] } else { &[] },
            45,
        )];
    } else if scene.is_on(&[PERIODS, UNITS_IN_PERIOD]) {
        vec![
            (PERIODS, true),
            (UNITS_IN_PERIOD, has_size && !plan.periods.is_empty()),
        ]
    } else if scene.is_on(&[PEAKS, TREND]) {
        vec![(TREND, plan.trend(id).months.len() > 1), (PEAKS, true)]
    } else {
        let has_causes = plan
            .staging
            .as_ref()
            .is_some_and(|staging| staging.spaces[id].total.0 > 0);
        vec![
            (SUBSCRIPTIONS, true),
            (CAUSES, has_causes),
            (FINDINGS, !plan.findings.is_empty()),
        ]
    };
    Band::each_of(panes)
}

pub fn selected_subscription(scene: Scene) -> SubscriptionId {
    scene
        .selected(SUBSCRIPTIONS, scene.plan.membership.names.len())
        .unwrap_or_default()
}

fn subscriptions(scene: Scene<'_>) -> Grid<'_> {
    let scenario = scene.scenario();
    let mut grid = Grid::list(
        "Subscriptions",
        scenario,
        Rows::Subscriptions,
        &[Subscription::NAME],
    );
    if scenario.subscriptions.is_empty() {
        grid.title = "Subscriptions: none listed, a adds one".into();
        grid.columns = vec![Column::result("Name", |_| GridCell::text(EVERY_TABLE))];
        grid.rows = 1;
        grid.reserved_rows = 1;
    }
    let staging = scene.plan.staging.as_ref();
    if let Some(staging) = staging {
        let cap = cap(&scenario.staging);
        grid = grid.with_table(tables::subscriptions(
            scene.plan,
            staging,
            &[(cap.to_string(), cap.0)],
        ));
    }
    if !scenario.subscriptions.is_empty() {
        grid = grid.with_other_keys(scenario);
    }
    if let Some(staging) = staging {
        let figure = |title, of: fn(&Space) -> Bytes| {
            Column::result(title, move |row| of(&staging.spaces[SubscriptionId(row)]))
        };
        grid = grid.with([
            figure("Total", |space| space.total),
            figure("Retained", |space| space.retained),
            figure("Backlog", |space| space.backlog),
        ]);
    }
    let selected = grid.columns.get(scene.view.grid(SUBSCRIPTIONS.id).column);
    let title = selected
        .map(|column| column.title.clone())
        .unwrap_or_default();
    grid.explained(move |row| explain_cell(scene, SubscriptionId(row), &title))
}

/// `title` is that of the selected column.
fn explain_cell(scene: Scene, id: SubscriptionId, title: &str) -> String {
    let Some(staging) = scene.plan.staging.as_ref().filter(|_| title != "Tables") else {
        let tables = &scene.plan.membership.tables[id];
        let names = first_few(
            tables.iter().map(|&table| &scene.scenario()[table].name),
            20,
        );
        return format!(
            "It matches {}: {names}",
            Count::from(tables.len()).of("table")
        );
    };
    if title == "Trend" || title.starts_with("Months") {
        return explain::trend(scene.plan, id);
    }
    let figures = explain::space(scene.plan, &staging.spaces[id]);
    let selected = figures.iter().find(|figure| {
        !title.is_empty() && figure.label.starts_with(title) && figure.value.is_figure()
    });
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
    Grid::settings(
        "Options (Esc goes back)",
        scene.scenario(),
        Owner::Staging,
        places,
    )
}

fn figures(scene: Scene<'_>) -> Grid<'_> {
    let figures = scene.plan.staging.as_ref().map(|staging| {
        let mut figures = explain::recommendation(scene.plan, staging);
        if Estimate::has_inputs(scene.scenario()) {
            figures.extend(explain::estimate(scene.plan, staging));
        }
        figures
    });
    Grid::figures("Size and storage", figures.unwrap_or_default())
}

fn findings(scene: Scene<'_>) -> Grid<'_> {
    let kinds: Rc<[_]> = scene.plan.kinds_of_finding().into();
    let [levels, messages, places] = [(); 3].map(|()| Rc::clone(&kinds));
    let columns = vec![
        Column::result("", move |row| GridCell::text(levels[row].worst.level())),
        Column::result("", move |row| GridCell::text(messages[row].message())),
    ];
    Grid::results("Findings (Enter goes there)", kinds.len(), columns)
        .linked(move |row| Link::GoTo(places[row].worst.place))
        .explained(move |row| kinds[row].to_string())
}
