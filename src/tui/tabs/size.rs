//! The Size tab: the subscriptions, why the selected one needs what it does, and the findings. Its
//! other pages edit the measured peaks and the options.

use std::rc::Rc;

use super::causes::CAUSES;
use super::estimate::{AVERAGES, ESTIMATE, FILTERS};
use super::peaks::{MARKS, PEAKS, TREND};
use super::subscriptions::{SUBSCRIPTIONS, selected_subscription};
use super::sum::SUM;
use crate::report::Cell;
use crate::report::explain::staging as explain;
use crate::report::questions;
use crate::scenario::{Owner, Scenario};
use crate::tui::grid::{Column, Grid, Link};
use crate::tui::ids::PaneId;
use crate::tui::keys::Action::{
    Add, Enter, Export, Fit, NextPane, NextTab, Page, Review, Save, Undo, Zoom,
};
use crate::tui::pane::{Pane, Scene};
use crate::tui::tab::{Band, Tab};

pub const TAB: Tab = Tab {
    hints: &[
        NextPane,
        NextTab,
        Page(PaneId::Options),
        Page(PaneId::Peaks),
        Export,
        Save,
        Enter,
        Add,
        Undo,
        Fit,
        Review,
        Zoom,
    ],
    bands,
    pages: &[
        PEAKS, TREND, MARKS, OPTIONS, FIGURES, AVERAGES, FILTERS, ESTIMATE,
    ],
    is_shown: super::is_about_staging,
};

const QUESTIONS: Pane = Pane::for_grid(PaneId::Questions, questions);
const FINDINGS: Pane = Pane::for_grid(PaneId::Findings, findings);
pub const OPTIONS: Pane = Pane::for_grid(PaneId::Options, options);
const FIGURES: Pane = Pane::for_grid(PaneId::StagingFigures, figures);

fn bands(scene: Scene) -> Vec<Band> {
    let plan = scene.plan;
    let id = selected_subscription(scene);
    let has_size = plan.staging.is_some();
    let panes = if scene.is_on(&[OPTIONS, FIGURES]) {
        let figures: &[Pane] = if has_size { &[FIGURES] } else { &[] };
        return vec![Band::split(&[OPTIONS], figures, 45)];
    } else if scene.is_on(&[AVERAGES, FILTERS, ESTIMATE]) {
        return vec![Band::split(&[AVERAGES, FILTERS], &[ESTIMATE], 50)];
    } else if scene.is_on(&[PEAKS, TREND, MARKS]) {
        let is_listed = plan.scenario.subscription(id).is_some();
        let has_trend = plan.trend(id).months.len() > 1;
        vec![(TREND, has_trend), (PEAKS, true), (MARKS, is_listed)]
    } else {
        let staging = plan.staging.as_ref();
        let has_causes = staging.is_some_and(|staging| staging.spaces[id].total().0 > 0);
        vec![
            (SUBSCRIPTIONS, true),
            (SUM, has_size),
            (QUESTIONS, !plan.questions.is_empty()),
            (FINDINGS, !plan.findings.is_empty()),
            (CAUSES, has_causes),
        ]
    };
    Band::stacked(panes)
}

fn options(scene: Scene<'_>) -> Grid<'_> {
    let mut places = scene.places(Owner::Staging);
    places.push(Owner::Scenario.at(Scenario::NAME));
    places.extend(scene.places(Owner::Request));
    Grid::settings("Options (Esc goes back)", scene.scenario(), places)
}

fn figures(scene: Scene<'_>) -> Grid<'_> {
    let staging = scene.plan.staging.as_ref();
    let figures = staging.map(|staging| explain::recommendation(scene.plan, staging));
    Grid::figures("Size and storage", figures.unwrap_or_default())
}

/// Each ask has a row, and the first of a unit says what all of that unit's could save.
fn questions(scene: Scene<'_>) -> Grid<'_> {
    let plan = scene.plan;
    let asks = plan
        .questions
        .iter()
        .flat_map(|question| question.asks.iter().map(move |&ask| (question, ask)));
    let asks: Rc<[_]> = asks.collect();
    let [asked, savings, places] = [(); 3].map(|()| Rc::clone(&asks));
    let columns = vec![
        Column::result("Question", move |row| {
            let (question, ask) = asked[row];
            Cell::Text(questions::ask_in_words(
                ask,
                &plan.scenario[question.unit].name_with_jobs(),
            ))
        }),
        Column::result("Saves at most", move |row| {
            let (question, ask) = savings[row];
            (question.asks[0] == ask).then_some(Cell::Size(question.saves_at_most))
        }),
    ];
    Grid::results(
        "Questions (Enter goes to the answer's cell)",
        asks.len(),
        columns,
    )
    .linked(move |row| {
        let (question, ask) = places[row];
        Link::GoTo(ask.place(&plan.scenario, question.unit))
    })
    .explained(move |row| {
        let (question, ask) = asks[row];
        let asked = questions::with_hint(ask, &plan.scenario[question.unit]);
        format!("{asked} {}", questions::saving(plan, question))
    })
}

fn findings(scene: Scene<'_>) -> Grid<'_> {
    let kinds: Rc<[_]> = scene.findings().into();
    let [levels, messages, places] = [(); 3].map(|()| Rc::clone(&kinds));
    let columns = vec![
        Column::result("", move |row| Cell::text(levels[row].worst.level())),
        Column::result("", move |row| Cell::text(messages[row].message())),
    ];
    Grid::results("Findings (Enter goes there)", kinds.len(), columns)
        .linked(move |row| Link::GoTo(places[row].worst.place))
        .explained(move |row| kinds[row].to_string())
}
