//! The load's inputs and figures.

use ratatui::widgets::{Bar, BarChart, Widget};

use crate::quantity::Duration;
use crate::report::explain::load as explain;
use crate::scenario::{LoadMode, Owner, Partition, Rows, Source, column_keys};
use crate::tui::chart::draw_y_axis;
use crate::tui::grid::{Column, Grid};
use crate::tui::ids::PaneId;
use crate::tui::keys::Action::{
    Add, Clear, Enter, Export, Find, NextPane, NextTab, Save, Undo, Zoom,
};
use crate::tui::pane::{Pane, Picture, Scene};
use crate::tui::tab::{Band, Tab};
use crate::tui::theme::ACCENT;

pub const TAB: Tab = Tab {
    hints: &[
        Add, NextPane, NextTab, Save, Undo, Export, Enter, Zoom, Clear, Find,
    ],
    bands,
    pages: &[],
    is_shown: |scene| scene.scenario().load.is_some(),
};

const PIPELINE: Pane = Pane::for_picture(PaneId::Pipeline, super::pipeline::picture);
const OPTIONS: Pane = Pane::for_grid(PaneId::LoadOptions, options);
const FIGURES: Pane = Pane::for_grid(PaneId::LoadFigures, figures);
const SOURCES: Pane = Pane::for_grid(PaneId::Sources, sources);
const PARTITIONS: Pane = Pane::for_grid(PaneId::Partitions, partitions);
const WORKERS: Pane = Pane::for_picture(PaneId::Workers, workers);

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
    Grid::settings("Load", scene.scenario(), places)
}

fn figures(scene: Scene<'_>) -> Grid<'_> {
    let planned = scene.plan.load_section();
    let figures = planned.map(|(section, load)| explain::figures(section, load));
    Grid::figures("Time and blocking", figures.unwrap_or_default())
}

fn sources(scene: Scene<'_>) -> Grid<'_> {
    let keys = column_keys::<Source>();
    Grid::list("Sources", scene.scenario(), Rows::Sources, &keys)
        .hinted("Type to add an input file.")
}

fn partitions(scene: Scene<'_>) -> Grid<'_> {
    let load = scene.plan.load.ready();
    let records = move |row: usize| load.and_then(|load| load.partition_records.get(row).copied());
    let all = load.map(|load| load.records).unwrap_or_default();
    let share = move |own| format!("It gets {own} of the {all} records.");
    let keys = column_keys::<Partition>();
    Grid::list("Partitions", scene.scenario(), Rows::Partitions, &keys)
        .with([Column::result("Records", records)])
        .hinted("Type to add a partition.")
        .explained(move |row| records(row).map(share).unwrap_or_default())
}

fn workers(scene: Scene<'_>) -> Picture<'_> {
    let load = scene.plan.load.ready();
    let timing = load.and_then(|load| load.timing.as_ref());
    let Some((times, advised)) =
        timing.and_then(|timing| Some((&timing.by_workers, timing.advised_workers?)))
    else {
        return Picture::message("Time by workers", "Give the three rates to see it.");
    };
    let title = match timing.is_some_and(|timing| timing.can_fit) {
        true => format!("Time by workers: the window needs {advised}"),
        false => format!("Time by workers: more than {advised} don't help"),
    };
    Picture::drawn(title, 5..=12, move |area, buffer| {
        let longest = times.first().copied().unwrap_or_default();
        let plot = draw_y_axis(buffer, area, |share| {
            let millis = (longest.millis as f64 * share.approximate()) as u64;
            Duration { millis }.to_string()
        });
        let bar = |(time, workers): (&Duration, u64)| {
            Bar::with_label(workers.to_string(), time.millis).text_value("")
        };
        let bars: Vec<Bar> = times.iter().zip(1..).map(bar).collect();
        let width = (plot.width / bars.len() as u16).clamp(3, 5) - 1;
        let chart = BarChart::new(bars).bar_width(width).bar_style(ACCENT);
        chart.render(plot, buffer);
    })
}
