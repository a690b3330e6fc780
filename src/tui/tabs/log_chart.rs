//! Staged bytes over a log, stacked by plan, with a cursor and a zoom.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::quantity::Bytes;
use crate::report::moments::peak_label;
use crate::report::moments::when;
use crate::report::{ChartColumn, ChartView, LogChart, MAX_BANDS, Mark};
use crate::staging::Replay;
use crate::tui::chart::draw_y_axis;
use crate::tui::chord::Chord;
use crate::tui::grid::Motion;
use crate::tui::ids::PaneId;
use crate::tui::keys::{self, Action};
use crate::tui::pane::PaneKeys;
use crate::tui::pane::{Pane, Picture, Scene};
use crate::tui::theme::{ALARM, SELECTED, series};
use crate::tui::view::View;

/// The y axis's labels, such as "999 MB".
const LABEL: usize = 9;
/// The cursor's line, the x axis's labels, and the legend.
const LINES_BELOW: u16 = 3;
/// The pane's margins and the y axis.
const BESIDE: usize = 4 + LABEL + 1;
const MAX_ZOOM: u32 = 8;

fn span(mark: Mark) -> Span<'static> {
    match mark {
        Mark::Blank => Span::raw(" "),
        Mark::Band(band) => Span::styled(if band < MAX_BANDS { "█" } else { "▒" }, series(band)),
        Mark::Cap => Span::styled("━", ALARM),
        Mark::Formula => Span::raw("╌"),
    }
}

pub const CHART: Pane = Pane::for_picture(PaneId::LogChart, picture).with_keys(&PaneKeys {
    on_key,
    hints: &[("Left Right", "move"), ("+ -", "zoom")],
});

fn picture(scene: Scene<'_>) -> Picture<'_> {
    let Some(replay) = scene.replay else {
        return Picture::message("Log", "");
    };
    let space = scene.view.chart_view.space(replay);
    let mut title = format!(
        "{}. {}: {} bytes",
        space.name,
        peak_label(replay),
        space.peak.held
    );
    if scene.current_replay().is_none() {
        title.insert_str(0, "Out of date. ");
    }
    let half = scene.window.height.div_ceil(2);
    let paint = move |area, buffer: &mut Buffer| draw(scene, replay, area, buffer);
    let mut picture = Picture::drawn(title, half - 1..=2 * half, paint);
    picture.explanation = under_the_cursor(scene.view.chart_view, replay).unwrap_or_default();
    picture
}

fn under_the_cursor(view: ChartView, replay: &Replay) -> Option<String> {
    let space = view.space(replay);
    let moment = space.moments.get(view.moment(replay))?;
    let mut text = format!("At {}: {} bytes.", when(replay, moment.at), moment.held);
    if let Some((open, bytes)) = space.peak.transactions.first()
        && moment.at == space.peak.at
    {
        text += &format!(
            " The largest is {} of {}, with {bytes}.",
            open.ur, open.unit
        );
    } else if let Some((plan, bytes)) = moment.plans.iter().max_by_key(|(_, bytes)| bytes) {
        text += &format!(" Plan {} holds {bytes}.", replay.plans[plan.0]);
    }
    Some(text)
}

fn draw(scene: Scene, replay: &Replay, area: Rect, buffer: &mut Buffer) {
    let height = usize::from(area.height.saturating_sub(LINES_BELOW));
    if height == 0 {
        return;
    }
    let width = usize::from(area.width).saturating_sub(LABEL + 1);
    let chart = LogChart::new(scene.plan, replay, scene.view.chart_view, width);
    let axis = Rect::new(area.x, area.y, area.width, height as u16 + 1);
    let plot = draw_y_axis(buffer, axis, |share| {
        let bytes = Bytes((chart.top.0 as f64 * share.approximate()) as u64);
        format!("{:>LABEL$}", bytes.in_words())
    });
    let marks = |line| chart.line(line, height).map(span).collect();
    let mut lines: Vec<Line> = (0..height).rev().map(marks).collect();
    let cursor = column_of_cursor(&chart, scene.view.chart_view.moment(replay));
    let [before, after] =
        [cursor, width.saturating_sub(cursor + 1)].map(|count| Span::raw("─".repeat(count)));
    lines.push(vec![before, Span::styled("^", SELECTED), after].into());
    lines.push(chart.labels().into());
    for (line, y) in lines.iter().zip(area.y..) {
        buffer.set_line(plot.x, y, line, plot.width);
    }
    let mut legend = Line::default();
    for (mark, meaning) in chart.legend() {
        if legend.width() + meaning.width() + 2 <= area.width.into() {
            legend.extend([span(mark), Span::raw(format!(" {meaning}  "))]);
        }
    }
    buffer.set_line(area.x, area.bottom() - 1, &legend, area.width);
}

/// The column that shows the cursor's moment, or a fuller one beside it.
fn column_of_cursor(chart: &LogChart, moment: usize) -> usize {
    let has_it = |column: &ChartColumn| column.moments.contains(&moment);
    chart.columns.iter().position(has_it).unwrap_or_default()
}

/// Left and Right go to the next column's fullest moment. Up, Down, + and - zoom.
fn on_key(scene: Scene, chord: Chord) -> Option<View> {
    const PAGE: usize = 10;
    let motion = match (keys::action(chord), chord.typed()) {
        (Some(Action::Move(motion)), _) => motion,
        (_, Some('+' | '=')) => Motion::Up,
        (_, Some('-')) => Motion::Down,
        _ => return None,
    };
    let replay = scene.replay?;
    let mut view = scene.view.clone();
    let own = &mut view.chart_view;
    let width = usize::from(scene.window.width).saturating_sub(BESIDE);
    let chart = LogChart::new(scene.plan, replay, *own, width);
    let moment = own.moment(replay);
    let last = own.space(replay).moments.len().saturating_sub(1);
    let (before, after) = chart.columns.split_at(column_of_cursor(&chart, moment));
    let earlier = before.iter().rev().filter_map(|column| column.moment);
    let later = after.iter().skip(1).filter_map(|column| column.moment);
    let is_a_page = matches!(motion, Motion::PageUp | Motion::PageDown);
    let columns = if is_a_page { PAGE } else { 1 };
    let earlier = earlier
        .take(columns)
        .last()
        .or(Some(moment.saturating_sub(1)));
    let later = later.take(columns).last().or(Some(last.min(moment + 1)));
    match motion {
        Motion::Up => own.zoom = MAX_ZOOM.min(own.zoom + 1),
        Motion::Down => own.zoom = own.zoom.saturating_sub(1),
        Motion::Left | Motion::PageUp => own.cursor = earlier,
        Motion::Right | Motion::PageDown => own.cursor = later,
        Motion::First | Motion::RowStart => own.cursor = Some(0),
        Motion::Last | Motion::RowEnd => own.cursor = Some(last),
    }
    Some(view)
}
