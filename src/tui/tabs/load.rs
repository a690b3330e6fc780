//! The load's inputs and figures.

use ratatui::text::Line;

use crate::quantity::Count;
use crate::report::explain::load as explain;
use crate::scenario::{LoadMode, Owner, Partition, Rows, Source, column_keys};
use crate::tui::grid::{Column, Grid};
use crate::tui::keys::Action;
use crate::tui::pane::{Band, Pane, Picture, Scene, Tab};
use crate::tui::theme::{ACCENT, columns, cut};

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
    vec![
        Band::wide(PIPELINE),
        Band::split(&[OPTIONS, SOURCES], &[FIGURES, last], 55),
    ]
}

fn options(scene: Scene<'_>) -> Grid<'_> {
    let places = [scene.places(Owner::Load), scene.places(Owner::Rates)].concat();
    Grid::settings("Load", scene.scenario(), Owner::Load, places)
        .hinted("Press a here to plan a DataLoader/MX load.")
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
    let Some((timing, advised)) = timing.and_then(|timing| Some((timing, timing.advised_workers?)))
    else {
        return Picture::message("Time by workers", "Give the three rates to see it.");
    };
    let times = &timing.by_workers;
    let at = |workers: Count| {
        times
            .get(workers.0 as usize - 1)
            .copied()
            .unwrap_or_default()
    };
    Picture::new(
        format!("Time by workers: run {advised}, for {}", at(advised)),
        (4, 10),
        move |width, height| {
            let step = (width / times.len()).clamp(1, 4);
            let bar = |time: &crate::quantity::Duration| {
                let share = time.share_of(times[0]);
                (0..step).map(move |column| (column + 1 < step || step == 1).then_some(share))
            };
            let chart = columns(
                &times.iter().flat_map(bar).collect::<Vec<_>>(),
                height.saturating_sub(2),
            );
            let label = |workers: usize| {
                format!(
                    "{:<step$}",
                    if step > 2 || workers < 10 {
                        workers.to_string()
                    } else {
                        String::new()
                    }
                )
            };
            let axis: String = (1..=times.len()).map(label).collect();
            let last = Count::from(times.len());
            let ends = cut(
                &format!("1 takes {}; {last} take {}", at(Count(1)), at(last)),
                width,
            );
            chart
                .into_iter()
                .map(|line| Line::styled(line, ACCENT))
                .chain([axis.into(), ends.into()])
                .collect()
        },
    )
}
