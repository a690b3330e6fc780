//! The Log tab: a replayed log over time, what was open at the cursor, and what it says of the
//! plan.

use crate::quantity::Bytes;
use crate::report::log::{self, briefly_when, peak_label, when};
use crate::staging::{Instant, Replay, Transaction};
use crate::tui::grid::{Column, Grid, GridCell, Link};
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
};

pub const CHART: Pane = Pane::of_picture("log chart", super::log_chart::picture);
const VERDICT: Pane = Pane::of_picture("verdict", remarks);
const OPEN: Pane = Pane::of_grid("open at the cursor", open_at_cursor);
const LARGEST: Pane = Pane::of_grid("largest", largest);
const SPACES: Pane = Pane::of_grid("log's spaces", spaces);

fn bands(scene: Scene) -> Vec<Band> {
    if scene.replay.is_none() {
        return vec![Band::wide(CHART)];
    }
    vec![
        Band::wide(VERDICT),
        Band::wide(CHART),
        Band::wide(OPEN),
        Band::wide(LARGEST),
        Band::wide(SPACES),
    ]
}

/// All that there is to say of the replay, most pressing first.
pub fn remarks_on(scene: Scene) -> Vec<String> {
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
    remarks.extend(each);
    remarks.push(log::verdict(plan, replay));
    remarks.extend(log::caveats(replay));
    remarks.extend(log::periods_would_help(plan, replay));
    remarks
}

fn remarks(scene: Scene<'_>) -> Picture<'_> {
    Picture::of_lines(
        "The log and the plan",
        Lines { least: 4, most: 10 },
        move |width, height| plain(&remarks_on(scene).join("\n"), width, height).collect(),
    )
}

fn transactions<'a>(
    title: String,
    replay: &'a Replay,
    rows: usize,
    row: impl Fn(usize) -> (&'a Transaction, Bytes) + Copy + 'a,
) -> Grid<'a> {
    let time = move |instant: Option<Instant>| {
        GridCell::figure(
            instant.map_or(u64::MAX, |instant| instant.event),
            briefly_when(replay, instant),
        )
    };
    let mut columns = vec![
        Column::result("UR", move |at| GridCell::text(&row(at).0.ur)),
        Column::result("Unit", move |at| GridCell::text(&row(at).0.unit)),
        Column::result("Job", move |at| GridCell::text(&row(at).0.job)),
        Column::result("Bytes", move |at| row(at).1),
        Column::result("Rows", move |at| row(at).0.rows),
        Column::result("Start", move |at| time(Some(row(at).0.start))),
        Column::result("End", move |at| time(row(at).0.end)),
    ];
    if (0..rows).all(|at| row(at).0.job.is_empty()) {
        columns.retain(|column| column.title != "Job");
    }
    Grid::results(title, rows, columns).explained(move |at| {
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

fn open_at_cursor(scene: Scene<'_>) -> Grid<'_> {
    let lens = scene.view.lens;
    let shown = scene
        .replay
        .and_then(|replay| Some((replay, lens.space(replay).moments.get(lens.moment(replay))?)));
    let Some((replay, moment)) = shown else {
        return Grid::results("Open", 0, vec![]);
    };
    let title = format!(
        "At {}: {} bytes in {}",
        when(replay, moment.at),
        moment.held,
        moment.open.of("transaction")
    );
    let grid = transactions(title, replay, moment.transactions.len(), |at| {
        (&*moment.transactions[at].0, moment.transactions[at].1)
    });
    Grid { room: 6, ..grid }
}

fn largest(scene: Scene<'_>) -> Grid<'_> {
    let Some(replay) = scene.replay else {
        return Grid::results("Largest", 0, vec![]);
    };
    let moments = &scene.view.lens.space(replay).moments;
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
    Grid {
        room: grid.room.min(6),
        ..grid.linked(fullest_during)
    }
}

fn spaces(scene: Scene<'_>) -> Grid<'_> {
    let Some(replay) = scene.replay else {
        return Grid::results("Spaces", 0, vec![]);
    };
    let spaces = &replay.spaces;
    let columns = vec![
        Column::result("", move |row| GridCell::text(&spaces[row].name)),
        Column::result(peak_label(replay), move |row| spaces[row].peak.held),
        Column::result("With backlog", move |row| spaces[row].with_backlog),
    ];
    let grid = Grid::results("Spaces (Enter charts one)", spaces.len(), columns)
        .explained(move |_| remarks_on(scene).join(" "))
        .linked(Link::LogOf);
    Grid {
        room: grid.room.min(6),
        ..grid
    }
}
