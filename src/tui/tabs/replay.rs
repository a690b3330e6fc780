//! A replayed trace: the verdict over a chart, its figures, and the units that were open at the
//! peak.

use crate::quantity::Bytes;
use crate::report::answers;
use crate::tui::chart::Curve;
use crate::tui::grid::{Column, Grid, GridCell};
use crate::tui::pane::{Lines, Picture, Scene};
use crate::tui::theme::{STRONG, below, draw_lines, wrapped};

pub fn chart(scene: Scene<'_>) -> Picture<'_> {
    let Some(replayed) = scene.replayed else {
        return Picture::message("Replay", "Press t to replay a trace.");
    };
    let replay = &replayed.replay;
    let file = replayed.path.file_name().unwrap_or_default().display();
    Picture::drawn(
        format!("Replay of {file} (Esc leaves)"),
        Lines { least: 6, most: 14 },
        move |area, buffer| {
            let verdict = if scene.plan.would_repeat(replay) {
                answers::verdict(scene.plan, replay)
            } else {
                "Out of date: the tables, subscriptions or groups have changed. Press t to \
                 replay again."
                    .into()
            };
            let verdict = wrapped(&verdict, area.width.into(), area.height.into());
            draw_lines(buffer, area, &verdict, STRONG);
            let columns = replay.chart_columns(area.width.into());
            let point = |(at, held): (usize, &Bytes)| {
                (
                    at as f64 / columns.len() as f64,
                    held.0 as f64 / replay.peak.0.max(1) as f64,
                )
            };
            let curve = Curve {
                points: columns.iter().enumerate().map(point).collect(),
                limit: None,
                x_labels: vec!["1".into(), replay.events.of("event")],
                y_labels: vec!["0".into(), replay.peak.in_words().to_string()],
            };
            curve.draw(below(area, verdict.len()), buffer);
        },
    )
}

pub fn figures(scene: Scene<'_>) -> Grid<'_> {
    let figures = scene
        .replayed
        .map(|replayed| answers::replay_figures(scene.plan, &replayed.replay));
    Grid::figures("The log and the formula", figures.unwrap_or_default())
}

pub fn open_at_peak(scene: Scene<'_>) -> Grid<'_> {
    let open = scene
        .replayed
        .map_or(&[][..], |replayed| &replayed.replay.at_peak);
    let columns = vec![
        Column::result("Unit", |row| GridCell::text(&open[row].unit)),
        Column::result("Open", |row| open[row].open),
        Column::result("Bytes", |row| open[row].bytes),
    ];
    Grid::results("Open at the peak", open.len(), columns).explained(|row| {
        format!(
            "At the peak, {} of {} held {} bytes.",
            open[row].open.of("open unit"),
            open[row].unit,
            open[row].bytes
        )
    })
}
