//! Staged bytes over a log, stacked by plan, with a cursor and a zoom.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::report::log::peak_label;
use crate::report::{ChartView, LogChart, MAX_BANDS, Mark};
use crate::staging::Replay;
use crate::tui::chart::draw_y_axis;
use crate::tui::grid::Motion;
use crate::tui::pane::{Lines, Picture, Scene};
use crate::tui::theme::{ALARM, SELECTED};

/// The y axis's labels, such as "999 MB".
const LABEL: usize = 9;
/// The cursor's line, the x axis's labels, and the legend.
const LINES_BELOW: u16 = 3;
/// The pane's margins and the y axis.
const BESIDE: usize = 3 + LABEL + 1;
const MAX_ZOOM: u32 = 8;
const BANDS: [(&str, Color); MAX_BANDS] = [
    ("█", Color::Cyan),
    ("▓", Color::Yellow),
    ("▒", Color::Green),
    ("░", Color::Magenta),
];

fn span(mark: Mark) -> Span<'static> {
    match mark {
        Mark::Blank => Span::raw(" "),
        Mark::Band(band) => BANDS.get(band).map_or(Span::raw(":"), |&(glyph, colour)| {
            Span::styled(glyph, colour)
        }),
        Mark::Cap => Span::styled("━", ALARM),
        Mark::Formula => Span::raw("╌"),
    }
}

pub fn picture(scene: Scene<'_>) -> Picture<'_> {
    let Some(replay) = scene.replay else {
        return Picture::message(
            "Log",
            "Press t to replay a log, a change list or audit records, and see when the peak \
             came and what caused it.",
        );
    };
    let space = scene.view.chart_view.space(replay);
    let staleness = if scene.plan.would_repeat(replay) {
        ""
    } else {
        "Out of date. "
    };
    let title = format!(
        "{staleness}{}. {}: {} (Left Right move, + - zoom)",
        space.name,
        peak_label(replay),
        space.peak.held
    );
    let half = scene.window.height.div_ceil(2);
    Picture::drawn(
        title,
        Lines {
            least: half - 1,
            most: 2 * half,
        },
        move |area, buffer| draw(scene, replay, area, buffer),
    )
}

fn draw(scene: Scene, replay: &Replay, area: Rect, buffer: &mut Buffer) {
    let Some(height) = area
        .height
        .checked_sub(LINES_BELOW)
        .filter(|&height| height > 0)
    else {
        return;
    };
    let width = usize::from(area.width).saturating_sub(LABEL + 1);
    let chart = LogChart::of(scene.plan, replay, scene.view.chart_view, width);
    let plot = draw_y_axis(
        buffer,
        Rect {
            height: height + 1,
            ..area
        },
        &format!("{:>LABEL$}", chart.top.in_words()),
    );
    let cursor = column_of_cursor(&chart, scene.view.chart_view.moment(replay));
    let mut lines: Vec<Line> = Vec::new();
    for line in (0..usize::from(height)).rev() {
        let marks = chart
            .columns
            .iter()
            .map(|column| span(chart.mark(column, line, height.into())));
        lines.push(marks.collect());
    }
    lines.push(
        (0..width)
            .map(|column| {
                if column == cursor {
                    Span::styled("^", SELECTED)
                } else {
                    Span::raw("─")
                }
            })
            .collect(),
    );
    lines.push(
        format!(
            "{}{:>2$}",
            chart.first_label,
            chart.last_label,
            width.saturating_sub(chart.first_label.len())
        )
        .into(),
    );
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
    chart
        .columns
        .iter()
        .position(|column| column.moments.contains(&moment))
        .unwrap_or_default()
}

/// Left and Right go to the next column's fullest moment, and Up and Down zoom.
pub fn steered(scene: Scene, motion: Motion) -> ChartView {
    const PAGE: usize = 10;
    let chart_view = scene.view.chart_view;
    let Some(replay) = scene.replay else {
        return chart_view;
    };
    let chart = LogChart::of(
        scene.plan,
        replay,
        chart_view,
        usize::from(scene.window.width).saturating_sub(BESIDE),
    );
    let moment = chart_view.moment(replay);
    let (before, after) = chart.columns.split_at(column_of_cursor(&chart, moment));
    let earlier = |columns| {
        before
            .iter()
            .rev()
            .filter_map(|column| column.moment)
            .take(columns)
            .last()
            .unwrap_or(moment.saturating_sub(1))
    };
    let last = chart_view.space(replay).moments.len().saturating_sub(1);
    let later = |columns| {
        after
            .iter()
            .skip(1)
            .filter_map(|column| column.moment)
            .take(columns)
            .last()
            .unwrap_or(last.min(moment + 1))
    };
    let cursor = match motion {
        Motion::Up => {
            return ChartView {
                zoom: MAX_ZOOM.min(chart_view.zoom + 1),
                ..chart_view
            };
        }
        Motion::Down => {
            return ChartView {
                zoom: chart_view.zoom.saturating_sub(1),
                ..chart_view
            };
        }
        Motion::Left => earlier(1),
        Motion::Right => later(1),
        Motion::PageUp => earlier(PAGE),
        Motion::PageDown => later(PAGE),
        Motion::First => 0,
        Motion::Last => last,
    };
    ChartView {
        cursor: Some(cursor),
        ..chart_view
    }
}
