//! A subscription's measured peaks, and their trend against the cap.

use jiff::civil::Date;

use super::subscriptions::selected_subscription;
use crate::quantity::{Bytes, Ratio};
use crate::scenario::{Peak, Rows, Subscription, column_keys};
use crate::staging::cap;
use crate::tui::chart::Curve;
use crate::tui::grid::{Column, Grid, GridCell};
use crate::tui::pane::{Lines, Pane, Picture, Scene};

pub const PEAKS: Pane = Pane::of_grid("peaks", peaks);
pub const MARKS: Pane = Pane::of_grid("undated mark", marks);
pub const TREND: Pane = Pane::of_picture("trend", trend);

fn marks(scene: Scene<'_>) -> Grid<'_> {
    let id = selected_subscription(scene);
    let places = [Subscription::OBSERVED_PEAK, Subscription::LOWER_BOUND].map(|key| id.at(key));
    Grid::settings(
        "With no date",
        scene.scenario(),
        places[0].owner,
        places.into(),
    )
}

fn peaks(scene: Scene<'_>) -> Grid<'_> {
    let id = selected_subscription(scene);
    let scenario = scene.scenario();
    let name = &scene.plan.membership.names[id];
    let grid = Grid::list(
        format!("Peaks of {name} (Esc goes back)"),
        scenario,
        Rows::Peaks(id),
        &column_keys::<Peak>(),
    );
    let fullness = move |row: usize| {
        let peak = scenario.subscription(id)?.peaks.get(row)?;
        Some(GridCell::Share(Ratio::new(
            peak.bytes.0.0,
            cap(&scenario.staging).0.0,
        )))
    };
    grid.with([Column::result("Of cap", fullness)])
        .hinted("Press a to add a high-water mark, or i to import a sheet of them.")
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
    let across = |month: Date| {
        month
            .duration_since(first)
            .div_duration_f64(last.duration_since(first))
    };
    let curve = Curve {
        points: months
            .iter()
            .map(|(&month, &bytes)| (across(month), height(bytes)))
            .collect(),
        limit: Some(height(cap.0)),
        x_labels: [first, last]
            .map(|month| month.strftime("%Y-%m").to_string())
            .into(),
        y_labels: vec!["0".into(), top.in_words().to_string()],
    };
    let rate = trend
        .percent_per_year()
        .map(|percent| format!(": {percent:+}% a year"))
        .unwrap_or_default();
    let lines = Lines {
        least: scene.window.height / 3,
        most: 20,
    };
    Picture::drawn(
        format!("Trend, against {cap}{rate}"),
        lines,
        move |area, buffer| curve.draw(area, buffer),
    )
}
