//! The load's inputs and figures.

use ratatui::widgets::{Bar, BarChart, Widget};

use crate::quantity::Duration;
use crate::report::explain::load as explain;
use crate::scenario::{LoadMode, Owner, Partition, Rows, Source, column_keys};
use crate::tui::chart::draw_y_axis;
use crate::tui::grid::{Column, Grid};
use crate::tui::keys::Action;
use crate::tui::pane::{Band, Lines, Pane, Picture, Scene, Tab};
use crate::tui::theme::ACCENT;

pub const TAB: Tab = Tab {
    title: "Load",
    hints: &[
        Action::Enter,
        Action::Add,
        Action::NextTab,
        Action::Undo,
        Action::Save,
        Action::Export,
        Action::Zoom,
        Action::Clear,
        Action::Find,
        Action::NextPane,
    ],
    bands,
    pages: &[],
    is_shown: |scenario| scenario.load.is_some(),
};

const PIPELINE: Pane = Pane::of_picture("pipeline", super::pipeline::picture);
const OPTIONS: Pane = Pane::of_grid("load options", options);
const FIGURES: Pane = Pane::of_grid("load figures", figures);
const SOURCES: Pane = Pane::of_grid("sources", sources);
const PARTITIONS: Pane = Pane::of_grid("partitions", partitions);
const WORKERS: Pane = Pane::of_picture("workers", workers);

fn bands(scene: Scene) -> Vec<Band> {
    let last = match &scene.scenario().load {
        Some(load) if load.mode == LoadMode::Maintenance => WORKERS,
        _ => PARTITIONS,
    };
    let right: &[Pane] = if scene.plan.load.ready().is_some() {
        &[FIGURES, last]
    } else {
        &[last]
    };
    vec![
        Band::wide(PIPELINE),
        Band::split(&[OPTIONS, SOURCES], right, 55),
    ]
}

fn options(scene: Scene<'_>) -> Grid<'_> {
    let places = [scene.places(Owner::Load), scene.places(Owner::Rates)].concat();
    Grid::settings("Load", scene.scenario(), Owner::Load, places)
}

fn figures(scene: Scene<'_>) -> Grid<'_> {
    let planned = scene.plan.load_section();
    Grid::figures(
        "Time and blocking",
        planned
            .map(|(section, load)| explain::figures(section, load))
            .unwrap_or_default(),
    )
}

fn sources(scene: Scene<'_>) -> Grid<'_> {
    Grid::list(
        "Sources",
        scene.scenario(),
        Rows::Sources,
        &column_keys::<Source>(),
    )
    .hinted("Press a here to add an input file.")
}

fn partitions(scene: Scene<'_>) -> Grid<'_> {
    let load = scene.plan.load.ready();
    let records = move |row: usize| load.and_then(|load| load.partition_records.get(row).copied());
    Grid::list(
        "Partitions",
        scene.scenario(),
        Rows::Partitions,
        &column_keys::<Partition>(),
    )
    .with([Column::result("Records", records)])
    .hinted("Press a here to add a partition.")
    .explained(move |row| {
        let share = load
            .zip(records(row))
            .map(|(load, own)| format!("It gets {own} of the {} records.", load.records));
        share.unwrap_or_default()
    })
}

fn workers(scene: Scene<'_>) -> Picture<'_> {
    let timing = scene
        .plan
        .load
        .ready()
        .and_then(|load| load.timing.as_ref());
    let Some((times, advised)) =
        timing.and_then(|timing| Some((&timing.by_workers, timing.advised_workers?)))
    else {
        return Picture::message("Time by workers", "Give the three rates to see it.");
    };
    let time = times
        .get(advised.0 as usize - 1)
        .copied()
        .unwrap_or_default();
    let title = format!("Time by workers: run {advised}, for {time}");
    Picture::drawn(title, Lines { least: 5, most: 12 }, move |area, buffer| {
        let longest = times.first().copied().unwrap_or_default();
        let plot = draw_y_axis(buffer, area, &longest.to_string());
        let bar = |(time, workers): (&Duration, u64)| {
            Bar::with_label(workers.to_string(), time.millis).text_value("")
        };
        let bars: Vec<Bar> = times.iter().zip(1..).map(bar).collect();
        let width = (plot.width / bars.len() as u16)
            .saturating_sub(1)
            .clamp(2, 4);
        BarChart::new(bars)
            .bar_width(width)
            .bar_style(ACCENT)
            .render(plot, buffer);
    })
}
