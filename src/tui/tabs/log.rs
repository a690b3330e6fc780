//! The Log tab: a replayed log over time, what was open at its peak, and what it says of the
//! plan.

use crate::plan::period_conflicts;
use crate::quantity::Bytes;
use crate::quantity::Count;
use crate::report::log::{self, when};
use crate::report::tables;
use crate::staging::{Replay, Transaction};
use crate::tui::grid::{Grid, Link};
use crate::tui::keys::Action;
use crate::tui::pane::{Band, Lines, Pane, Picture, Scene, Tab, plain};

pub const TAB: Tab = Tab {
    title: "Log",
    hints: &[
        Action::Replay,
        Action::GoToPeak,
        Action::NextPane,
        Action::Zoom,
        Action::NextTab,
        Action::Enter,
        Action::Import,
        Action::Save,
    ],
    bands,
    pages: &[],
    is_shown: |_| true,
};

pub const CHART: Pane = Pane::of_picture("log chart", super::log_chart::picture);
const VERDICT: Pane = Pane::of_picture("verdict", remarks);
const OPEN: Pane = Pane::of_grid("open at the peak", open_at_peak);
const LARGEST: Pane = Pane::of_grid("largest", largest);
const SPACES: Pane = Pane::of_grid("log's spaces", spaces);

const CONFLICTS: Pane = Pane::of_grid("conflicts", conflicts);
/// Of a table under the chart, until it is zoomed.
const MAX_ROWS: usize = 5;

fn bands(scene: Scene) -> Vec<Band> {
    let Some(replay) = scene.replay else {
        return vec![Band::wide(CHART)];
    };
    let panes = [
        (VERDICT, true),
        (CHART, true),
        (CONFLICTS, !period_conflicts(scene.plan, replay).is_empty()),
        (OPEN, scene.view.chart_view.space(replay).peak.held.0 > 0),
        (SPACES, replay.spaces.len() > 1),
        (LARGEST, !replay.transactions.largest.is_empty()),
    ];
    Band::each_of(panes)
}

/// Says what is under the chart's cursor.
pub fn explain_chart(scene: Scene) -> String {
    let (Some(replay), view) = (scene.replay, scene.view.chart_view) else {
        return String::new();
    };
    let space = view.space(replay);
    let Some(moment) = space.moments.get(view.moment(replay)) else {
        return String::new();
    };
    let largest = match space
        .peak
        .transactions
        .first()
        .filter(|_| moment.at == space.peak.at)
    {
        Some((open, bytes)) => Some(format!(
            " The largest is {} of {}, with {bytes}.",
            open.ur, open.unit
        )),
        None => moment
            .plans
            .iter()
            .max_by_key(|(_, bytes)| bytes)
            .map(|(plan, bytes)| format!(" Plan {} holds {bytes}.", replay.plans[plan.0])),
    };
    format!(
        "At {}: {} bytes.{}",
        when(replay, moment.at),
        moment.held,
        largest.unwrap_or_default()
    )
}

/// All that there is to say of the replay, most pressing first.
fn remarks_on(scene: Scene) -> Vec<String> {
    let Some(replay) = scene.replay else {
        return vec![];
    };
    if !scene.plan.would_repeat(replay) {
        return vec![
            "Out of date: the tables, subscriptions or options have changed. Press t to replay \
             again."
                .into(),
        ];
    }
    let plan = scene.plan;
    let mut remarks = Vec::from_iter(log::lower_bound(replay));
    remarks.push(log::outage(plan, replay));
    let crossings = replay.crossings();
    let mut each = crossings
        .iter()
        .map(|(space, at)| log::crossing(replay, space, at));
    remarks.extend(each.next());
    remarks.extend(log::keyword(plan, replay));
    remarks.push(log::verdict(plan, replay));
    let conflicts = period_conflicts(plan, replay).len();
    remarks.extend((conflicts > 0).then(|| log::conflicts_in_words(conflicts)));
    remarks.extend(each);
    remarks.extend(log::caveats(replay));
    remarks
}

fn remarks(scene: Scene<'_>) -> Picture<'_> {
    Picture::of_lines(
        "The log and the plan",
        Lines {
            least: 4,
            most: 4 + scene.window.height / 12,
        },
        move |width, height| plain(&remarks_on(scene).join("\n"), width, height).collect(),
    )
}

fn transactions<'a>(
    title: String,
    replay: &'a Replay,
    rows: usize,
    row: impl Fn(usize) -> (&'a Transaction, Bytes) + Copy + 'a,
) -> Grid<'a> {
    let grid = Grid::of_table(
        title,
        tables::transactions("Transaction", replay, rows, row),
    );
    Grid {
        reserved_rows: rows.min(MAX_ROWS),
        ..grid
    }
    .explained(move |at| {
        let (transaction, _) = row(at);
        let end = transaction
            .end
            .map_or("the end of the log".into(), |end| when(replay, end));
        format!(
            "{} of {} changed {}, or {} bytes, from {} to {end}.",
            transaction.ur,
            transaction.unit,
            transaction.rows.of("row"),
            transaction.bytes,
            when(replay, transaction.start)
        )
    })
}

fn open_at_peak(scene: Scene<'_>) -> Grid<'_> {
    let Some(replay) = scene.replay else {
        return Grid::empty();
    };
    let peak = &scene.view.chart_view.space(replay).peak;
    let open = Count(peak.units.iter().map(|units| units.open.0).sum());
    let title = format!(
        "At the peak: {} bytes in {}",
        peak.held,
        open.of("transaction")
    );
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
        let nearest = moments
            .partition_point(|moment| moment.at.event < start.event)
            .min(moments.len().saturating_sub(1));
        Link::Moment(
            during
                .max_by_key(|&moment| moments[moment].held)
                .unwrap_or(nearest),
        )
    };
    let grid = transactions(
        "Largest transactions (Enter goes there)".into(),
        replay,
        replay.transactions.largest.len(),
        |at| {
            (
                &replay.transactions.largest[at],
                replay.transactions.largest[at].bytes,
            )
        },
    );
    grid.linked(fullest_during)
}

fn spaces(scene: Scene<'_>) -> Grid<'_> {
    let Some(replay) = scene.replay else {
        return Grid::empty();
    };
    let table = tables::replayed_spaces(replay, replay.spaces.len());
    let grid = Grid::of_table("Subscriptions (Enter charts one)", table)
        .explained(move |_| remarks_on(scene).join(" "))
        .linked(Link::LogOf);
    Grid {
        reserved_rows: grid.reserved_rows.min(MAX_ROWS),
        ..grid
    }
}

fn conflicts(scene: Scene<'_>) -> Grid<'_> {
    let pairs = scene
        .replay
        .map(|replay| period_conflicts(scene.plan, replay))
        .unwrap_or_default();
    let advice = log::conflicts_in_words(pairs.len());
    let grid = Grid::of_table(
        "Overlapped, but share no period",
        tables::conflicts(scene.plan, pairs.into()),
    )
    .explained(move |_| advice.clone());
    Grid {
        reserved_rows: grid.reserved_rows.min(MAX_ROWS),
        ..grid
    }
}
