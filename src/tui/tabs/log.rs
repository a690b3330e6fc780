//! The Log tab: a replayed log over time, what was open at its peak, and what it says of the
//! plan.

use super::log_chart::CHART;
use crate::quantity::{Bytes, Count};
use crate::report::log::{self};
use crate::report::moments::when;
use crate::report::tables::{self, ResultTable};
use crate::staging::{Replay, Transaction};
use crate::tui::grid::{Grid, Link};
use crate::tui::ids::PaneId;
use crate::tui::keys::Action::{
    Enter, GoToPeak, Import, NextPane, NextTab, Replay as ReplayLog, Save, Zoom,
};
use crate::tui::pane::{Pane, Picture, Scene, plain};
use crate::tui::tab::{Band, Tab};

pub const TAB: Tab = Tab {
    hints: &[
        ReplayLog, GoToPeak, NextPane, Zoom, NextTab, Enter, Import, Save,
    ],
    bands,
    pages: &[],
    is_shown: |scene| scene.replay.is_some(),
};

const VERDICT: Pane = Pane::for_picture(PaneId::Verdict, remarks);
const OPEN: Pane = Pane::for_grid(PaneId::OpenAtPeak, open_at_peak);
const LARGEST: Pane = Pane::for_grid(PaneId::Largest, largest);
const SPACES: Pane = Pane::for_grid(PaneId::LogSpaces, spaces);

/// A table under the chart shows this many rows, until it is zoomed.
const MAX_ROWS: usize = 5;

fn bands(scene: Scene) -> Vec<Band> {
    let Some(replay) = scene.replay else {
        return vec![Band::wide(CHART)];
    };
    let panes = [
        (VERDICT, true),
        (CHART, true),
        (OPEN, scene.view.chart_view.space(replay).peak.held.0 > 0),
        (SPACES, replay.spaces.len() > 1),
        (LARGEST, !replay.transactions.largest.is_empty()),
    ];
    Band::stacked(panes)
}

/// All that there is to say of the replay, most pressing first.
fn remarks_on(scene: Scene) -> Vec<String> {
    let Some(replay) = scene.replay else {
        return vec![];
    };
    if !scene.plan.would_repeat(replay) {
        let why = "Out of date: the tables, subscriptions or options have changed.";
        return vec![format!("{why} Press t to replay again.")];
    }
    let plan = scene.plan;
    let mut remarks = Vec::from_iter(log::lower_bound(replay));
    remarks.push(log::outage(plan, replay));
    let crossings = replay.crossings();
    let mut each = crossings.iter().map(|&own| log::crossing(replay, own));
    remarks.extend(each.next());
    remarks.extend(log::keyword(plan, replay));
    remarks.push(log::verdict(plan, replay));
    remarks.extend(each);
    remarks.extend(log::caveats(replay));
    remarks
}

fn remarks(scene: Scene<'_>) -> Picture<'_> {
    let text = move |width, height| plain(&remarks_on(scene).join("\n"), width, height).collect();
    Picture::from_lines(
        "The log and the plan",
        4..=4 + scene.window.height / 12,
        text,
    )
}

fn short_grid<'a>(title: impl Into<String>, table: ResultTable<'a>) -> Grid<'a> {
    let rows = table.rows.min(MAX_ROWS);
    Grid::from_table(title, table).reserving(rows)
}

fn transactions<'a>(
    title: String,
    replay: &'a Replay,
    rows: usize,
    row: impl Fn(usize) -> (&'a Transaction, Bytes) + Copy + 'a,
) -> Grid<'a> {
    let table = tables::transactions("Transaction", replay, rows, row);
    short_grid(title, table).explained(move |at| {
        let Transaction {
            ur, unit, bytes, ..
        } = row(at).0;
        let rows = row(at).0.rows.of("row");
        let start = when(replay, row(at).0.start);
        let end = row(at).0.end.map(|end| when(replay, end));
        let end = end.unwrap_or("the end of the log".into());
        format!("{ur} of {unit} changed {rows}, or {bytes} bytes, from {start} to {end}.")
    })
}

fn open_at_peak(scene: Scene<'_>) -> Grid<'_> {
    let Some(replay) = scene.replay else {
        return Grid::empty();
    };
    let peak = &scene.view.chart_view.space(replay).peak;
    let open = Count(peak.units.iter().map(|units| units.open.0).sum());
    let held = peak.held;
    let open = open.of("transaction");
    let title = format!("At the peak: {held} bytes in {open}");
    transactions(title, replay, peak.transactions.len(), |at| {
        (&*peak.transactions[at].0, peak.transactions[at].1)
    })
}

fn largest(scene: Scene<'_>) -> Grid<'_> {
    let Some(replay) = scene.replay else {
        return Grid::empty();
    };
    let moments = &scene.view.chart_view.space(replay).moments;
    let fullest_during = move |at: usize| {
        let Transaction { start, end, .. } = replay.transactions.largest[at];
        let events = start.event..=end.unwrap_or(replay.last).event;
        let during =
            (0..moments.len()).filter(|&moment| events.contains(&moments[moment].at.event));
        let next = moments.partition_point(|moment| moment.at.event < start.event);
        let fullest = during.max_by_key(|&moment| moments[moment].held);
        Link::Moment(fullest.unwrap_or(next.min(moments.len().saturating_sub(1))))
    };
    let title = "Largest transactions (Enter goes there)";
    let all = &replay.transactions.largest;
    transactions(title.into(), replay, all.len(), |at| {
        (&all[at], all[at].bytes)
    })
    .linked(fullest_during)
}

fn spaces(scene: Scene<'_>) -> Grid<'_> {
    let Some(replay) = scene.replay else {
        return Grid::empty();
    };
    let table = tables::replayed_spaces(replay, replay.spaces.len());
    short_grid("Subscriptions (Enter charts one)", table)
        .explained(move |_| remarks_on(scene).join(" "))
        .linked(Link::LogOf)
}
