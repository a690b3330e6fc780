//! The subscriptions' spaces, the staging options, the figures behind the keyword, and the
//! findings.

use ratatui::text::{Line, Span};

use crate::quantity::{Bytes, Count, Ratio};
use crate::report::explain::staging as explain;
use crate::scenario::{Owner, Rows, Scenario, Subscription, SubscriptionId};
use crate::staging::Space;
use crate::text::{cut, first_few};
use crate::tui::grid::{Column, Grid, GridCell, Link};
use crate::tui::keys::Action;
use crate::tui::pane::{Band, Lines, Pane, Picture, Scene, Tab};
use crate::tui::theme::{ACCENT, ALARM, bar};

pub const TAB: Tab = Tab {
    title: "Subscriptions",
    hints: &[
        Action::Enter,
        Action::Add,
        Action::NextTab,
        Action::Undo,
        Action::Fit,
        Action::Save,
        Action::Export,
        Action::Replay,
        Action::Zoom,
        Action::Clear,
        Action::Find,
        Action::Review,
        Action::NextPane,
    ],
    bands,
};

const SUBSCRIPTIONS: Pane = Pane::of_grid("subscriptions", list);
const SPACE: Pane = Pane::of_picture("space", space);
const OPTIONS: Pane = Pane::of_grid("staging options", options);
const FIGURES: Pane = Pane::of_grid("staging figures", figures);
const FINDINGS: Pane = Pane::of_grid("findings", findings);
const REPLAY_CHART: Pane = Pane::of_picture("replay chart", super::replay::chart);
const REPLAY_FIGURES: Pane = Pane::of_grid("replay figures", super::replay::figures);
const OPEN_AT_PEAK: Pane = Pane::of_grid("open at the peak", super::replay::open_at_peak);

fn bands(scene: Scene) -> Vec<Band> {
    if scene.view.shows_replay {
        return vec![
            Band::wide(SUBSCRIPTIONS),
            Band::wide(REPLAY_CHART),
            Band::split(&[REPLAY_FIGURES], &[OPEN_AT_PEAK], 52),
        ];
    }
    vec![
        Band::wide(SUBSCRIPTIONS),
        Band::split(&[SPACE, OPTIONS], &[FIGURES], 50),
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

fn list(scene: Scene<'_>) -> Grid<'_> {
    let plan = scene.plan;
    let scenario = scene.scenario();
    let mut grid = Grid::list(
        "Subscriptions (* sets the keyword)",
        scenario,
        Rows::Subscriptions,
        &[Subscription::NAME, Subscription::TABLES],
    );
    if scenario.subscriptions.is_empty() {
        let columns = vec![Column::result("Name", |row| {
            GridCell::text(&plan.membership.names[SubscriptionId(row)])
        })];
        grid = Grid {
            title: "Subscriptions: none listed, a adds one".into(),
            rows: 1,
            room: 1,
            columns,
            ..grid
        };
    }
    let staging = plan.staging.as_ref();
    let figure = |title, of: fn(&Space) -> Bytes| {
        Column::result(title, move |row| {
            staging.map(|s| of(&s.spaces[SubscriptionId(row)]))
        })
    };
    let is_deciding = move |row| staging.is_some_and(|staging| staging.deciding.0 == row);
    let fullness = move |row: usize| {
        staging.map(|s| {
            Ratio::new(
                s.spaces[SubscriptionId(row)].required.0,
                explain::limit(plan, s).0.0,
            )
        })
    };
    let grid = grid
        .with([
            Column::result("", move |row| is_deciding(row).then(|| GridCell::text("*"))),
            figure("Required", |space| space.required),
            Column::result("Of cap", move |row| fullness(row).map(GridCell::Share)),
            Column::result("", move |row| fullness(row).map(GridCell::Bar)),
        ])
        .with_keys(
            scenario,
            if scenario.subscriptions.is_empty() {
                &[]
            } else {
                &[Subscription::OBSERVED_PEAK]
            },
        )
        .with([
            figure("Total", |space| space.total),
            figure("Retained", |space| space.retained),
            figure("Backlog", |space| space.backlog),
        ]);
    let selected = grid
        .columns
        .get(scene.view.grid(SUBSCRIPTIONS.id).column)
        .map(|column| column.title.clone())
        .unwrap_or_default();
    grid.explained(move |row| {
        let figures = staging
            .map(|staging| explain::space(plan, &staging.spaces[SubscriptionId(row)]))
            .unwrap_or_default();
        let figure = figures
            .iter()
            .find(|figure| figure.label == selected && figure.value.is_figure());
        match figure.or(figures.last()).filter(|_| selected != "Tables") {
            Some(figure) => figure.to_string(),
            None => format!("It matches {}", matched(scene, SubscriptionId(row))),
        }
    })
}

fn space(scene: Scene<'_>) -> Picture<'_> {
    let names = &scene.plan.membership.names;
    let at: SubscriptionId = scene
        .selected(SUBSCRIPTIONS, names.len())
        .unwrap_or_default();
    let Some(staging) = &scene.plan.staging else {
        return Picture::message(
            names[at].as_str(),
            format!("No unit of recovery yet. {}", matched(scene, at)),
        );
    };
    let space = &staging.spaces[at];
    let (limit, size, which) = explain::limit(scene.plan, staging);
    Picture::of_lines(
        format!("{} against {size} {which}", names[at]),
        Lines { least: 6, most: 6 },
        move |width, _| {
            let figures = [
                ("Total", Some(space.total)),
                ("Retained", Some(space.retained)),
                ("Backlog", Some(space.backlog)),
                ("Observed", space.observed_peak),
                ("Required", Some(space.required)),
            ];
            let digits = space.required.max(space.backlog).to_string().len().max(4);
            let line = |(label, bytes): (&str, Option<Bytes>)| {
                let Some(bytes) = bytes else {
                    return Line::from(format!("{label:<9}{:>digits$}", "none"));
                };
                let share = Ratio::new(bytes.0, limit.0);
                let figure = format!("{label:<9}{bytes:>digits$} ");
                let percent = format!(" {:>5}", share.to_string());
                let bar = bar(share, width.saturating_sub(figure.len() + percent.len()));
                Line::from(vec![
                    figure.into(),
                    Span::styled(bar, if share.is_over() { ALARM } else { ACCENT }),
                    percent.into(),
                ])
            };
            figures
                .into_iter()
                .map(line)
                .chain([cut(&matched(scene, at), width).into()])
                .collect()
        },
    )
}

fn options(scene: Scene<'_>) -> Grid<'_> {
    let places = [
        scene.places(Owner::Staging),
        vec![Owner::Scenario.at(Scenario::NAME)],
    ]
    .concat();
    Grid::settings("Options", scene.scenario(), Owner::Staging, places)
}

fn figures(scene: Scene<'_>) -> Grid<'_> {
    let figures = scene.plan.staging.as_ref().map(|staging| {
        // The first three are in the recommendation already, so they go last.
        let mut figures = explain::recommendation(scene.plan, staging);
        figures.extend(explain::estimate(scene.plan, staging));
        figures.rotate_left(3);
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
