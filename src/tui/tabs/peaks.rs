//! A subscription's measured peaks, and their trend against the cap.

use crate::quantity::{Bytes, Ratio};
use crate::scenario::{Peak, Rows, SubscriptionId, column_keys};
use crate::staging::cap;
use crate::tui::chart::Curve;
use crate::tui::grid::{Column, Grid, GridCell};
use crate::tui::pane::{Lines, Picture, Scene};

pub fn peaks(scene: Scene<'_>, id: SubscriptionId) -> Grid<'_> {
    let scenario = scene.scenario();
    let name = &scene.plan.membership.names[id];
    let mut grid = Grid::list(
        format!("Peaks of {name}"),
        scenario,
        Rows::Peaks(id),
        &column_keys::<Peak>(),
    );
    if grid.rows == 0 {
        grid.title = format!("No measured peaks of {name}: a here adds one");
    }
    let fullness = move |row: usize| {
        let peak = scenario.subscription(id)?.peaks.get(row)?;
        Some(GridCell::Share(Ratio::new(
            peak.bytes.0.0,
            cap(&scenario.staging).0.0,
        )))
    };
    grid.with([Column::result("Of cap", fullness)])
}

pub fn trend(scene: Scene<'_>, id: SubscriptionId) -> Picture<'_> {
    let cap = cap(&scene.scenario().staging);
    let mut peaks = scene
        .scenario()
        .subscription(id)
        .map(|row| row.peaks.to_vec())
        .unwrap_or_default();
    peaks.sort_by_key(|peak| peak.date);
    let (Some(first), Some(last)) = (peaks.first(), peaks.last()) else {
        return Picture::message("Trend", "");
    };
    let top = peaks
        .iter()
        .map(|peak| peak.bytes.0)
        .fold(cap.0, Bytes::max);
    let height = |bytes: Bytes| bytes.0 as f64 / top.0 as f64;
    let since_first = |peak: &Peak| peak.date.0.duration_since(first.date.0).as_secs_f64();
    let curve = Curve {
        points: peaks
            .iter()
            .map(|peak| {
                (
                    since_first(peak) / since_first(last).max(1.0),
                    height(peak.bytes.0),
                )
            })
            .collect(),
        limit: Some(height(cap.0)),
        x_labels: vec![first.date.to_string(), last.date.to_string()],
        y_labels: vec!["0".into(), top.in_words().to_string()],
    };
    Picture::drawn(
        format!("Trend, against {cap}"),
        Lines { least: 4, most: 9 },
        move |area, buffer| curve.draw(area, buffer),
    )
}
