//! A replayed trace: the verdict over a chart, its figures, and the units that were open at the
//! peak.

use ratatui::text::Line;

use crate::plan::Verdict;
use crate::quantity::Ratio;
use crate::report::answers;
use crate::tui::grid::{Column, Grid, GridCell};
use crate::tui::pane::{Picture, Scene};
use crate::tui::theme::{ACCENT, ALARM, STRONG, columns, wrapped};

pub fn chart(scene: Scene<'_>) -> Picture<'_> {
    let Some(replayed) = scene.replayed else {
        return Picture::message("Replay", "Press t to replay a trace.");
    };
    let plan = scene.plan;
    let replay = &replayed.replay;
    let file = replayed.path.file_name().unwrap_or_default().display();
    let title = format!("Replay of {file}: 0 to {} bytes (Esc leaves)", replay.peak);
    Picture::new(title, (5, 14), move |width, height| {
        let (verdict, style) = if plan.would_repeat(replay) {
            let is_too_small = Verdict::of(plan, replay).is_too_small();
            (
                answers::verdict(plan, replay),
                if is_too_small { ALARM } else { STRONG },
            )
        } else {
            (
                "Out of date: the tables, subscriptions or groups have changed. Press t to \
                 replay again."
                    .into(),
                ALARM,
            )
        };
        let verdict = wrapped(&verdict, width, height);
        let shares: Vec<_> = replay
            .chart_columns(width)
            .iter()
            .map(|held| Some(Ratio::new(held.0, replay.peak.0)))
            .collect();
        let chart = columns(&shares, height - verdict.len())
            .into_iter()
            .map(|line| Line::styled(line, ACCENT));
        verdict
            .into_iter()
            .map(|line| Line::styled(line, style))
            .chain(chart)
            .collect()
    })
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
