//! A subscription's measured peaks, and their trend against the cap.

use jiff::civil::Date;

use super::subscriptions::selected_subscription;
use crate::quantity::{Bytes, Ratio};
use crate::report::Cell;
use crate::scenario::{Peak, Rows, Subscription, column_keys};
use crate::staging::cap;
use crate::tui::chart::Curve;
use crate::tui::grid::{Column, Grid};
use crate::tui::ids::PaneId;
use crate::tui::pane::{Pane, Picture, Scene};

pub const PEAKS: Pane = Pane::for_grid(PaneId::Peaks, peaks);
pub const MARKS: Pane = Pane::for_grid(PaneId::UndatedMark, marks);
pub const TREND: Pane = Pane::for_picture(PaneId::Trend, trend);

fn marks(scene: Scene<'_>) -> Grid<'_> {
    let id = selected_subscription(scene);
    let places = [Subscription::OBSERVED_PEAK, Subscription::LOWER_BOUND].map(|key| id.at(key));
    Grid::settings("With no date", scene.scenario(), places.into())
}

fn peaks(scene: Scene<'_>) -> Grid<'_> {
    let id = selected_subscription(scene);
    let scenario = scene.scenario();
    let name = &scene.plan.membership.names[id];
    let title = format!("Peaks of {name} (Esc goes back)");
    let grid = Grid::list(title, scenario, Rows::Peaks(id), &column_keys::<Peak>());
    let cap = cap(&scenario.staging).0;
    let fullness = move |row: usize| {
        let peak = scenario.subscription(id)?.peaks.get(row)?;
        Some(Cell::Share(Ratio::new(peak.bytes.0.0, cap.0)))
    };
    grid.with([Column::result("Of cap", fullness)])
        .hinted("Ctrl+N adds a high-water mark, and F6 imports a sheet of them.")
}

fn trend(scene: Scene<'_>) -> Picture<'_> {
    let cap = cap(&scene.scenario().staging);
    let trend = scene.plan.trend(selected_subscription(scene));
    let months = &trend.months;
    let (Some(&first), Some(&last)) = (months.keys().next(), months.keys().last()) else {
        return Picture::message("Trend", "");
    };
    let top = months.values().copied().fold(cap.0, Bytes::max);
    let height = |bytes: Bytes| bytes.0 as f64 / top.0 as f64;
    let seconds = |month: Date| month.duration_since(first).as_secs_f64();
    let point = |(&month, &bytes)| (seconds(month) / seconds(last), height(bytes));
    let label = |month: Date| month.strftime("%Y-%m").to_string();
    let curve = Curve {
        points: months.iter().map(point).collect(),
        limit: height(cap.0),
        x_labels: vec![label(first), label(last)],
        y_labels: vec!["0".into(), top.in_words().to_string()],
    };
    let mut title = format!("Trend, against {cap}");
    title.extend(
        trend
            .percent_per_year()
            .map(|rate| format!(": {rate:+}% a year")),
    );
    let lines = scene.window.height / 3..=20;
    Picture::drawn(title, lines, move |area, buffer| curve.draw(area, buffer))
}
