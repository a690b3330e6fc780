//! The compare runs on a clock, each inside or past its window, and the forecast of their growth.

use ratatui::text::{Line, Span};

use super::simulator::tonight;
use crate::compare::{ComparePlan, Member};
use crate::quantity::{Duration, Ratio};
use crate::report::explain::compare as explain;
use crate::scenario::TimeOfDay;
use crate::tui::chart::Curve;
use crate::tui::ids::PaneId;
use crate::tui::pane::{Pane, Picture, Scene};
use crate::tui::theme::{ACCENT, ALARM, padded};

pub const WEEK: Pane = Pane::for_picture(PaneId::Week, week);
pub const FORECAST: Pane = Pane::for_picture(PaneId::Forecast, forecast);

const HOUR: u64 = 3600;
const MARGIN: usize = 8;
/// Room for "22:00-04:00+1".
const CLOCKS: usize = 15;

/// One run, in seconds from its own day's midnight.
struct Stretch {
    start: u64,
    end: u64,
    window_end: Option<u64>,
    /// When it passes its window, or reaches the next run.
    late_from: Option<u64>,
}

fn whole_seconds(time: Duration) -> u64 {
    time.seconds().ceil() as u64
}

fn stretch(compare: &ComparePlan, at: usize) -> Stretch {
    let run = &compare.cycle.runs[at];
    let start = run.starts_at % TimeOfDay::SECONDS_A_DAY;
    let after = |time: Duration| start.saturating_add(whole_seconds(time));
    Stretch {
        start,
        end: compare.runs[at].time.map_or(start, after),
        window_end: run.window.map(after),
        late_from: run.limit().map(after),
    }
}

/// Spells a time like "04:00", or "04:00+1" on the next day.
fn clock(seconds: u64) -> String {
    let time = format!("{:02}:{:02}", seconds / HOUR % 24, seconds / 60 % 60);
    match seconds / TimeOfDay::SECONDS_A_DAY {
        0 => time,
        days => format!("{time}+{days}"),
    }
}

fn week(scene: Scene<'_>) -> Picture<'_> {
    let Some(compare) = scene.plan.compare.ready() else {
        return Picture::message("The week", "");
    };
    let runs = compare.runs.len();
    let lines = runs.min(7) as u16 + 1..=runs.min(31) as u16 + 1;
    let title = "The week: █ running, ░ spare, ! late";
    Picture::from_lines(title, lines, move |width, height| {
        let shown = runs.min(height.saturating_sub(1));
        let selected = tonight(scene).unwrap_or(0);
        let first = (selected + 1).saturating_sub(shown.max(1));
        let stretches: Vec<Stretch> = (0..runs).map(|at| stretch(compare, at)).collect();
        let axis = Axis::over(&stretches, width.saturating_sub(MARGIN + CLOCKS));
        let row = |at: usize| axis.row(&compare.cycle.label(at), &stretches[at]);
        let hidden = (runs > shown).then(|| format!("{} more", runs - shown));
        let labels = axis.labels(&hidden.unwrap_or_default());
        (first..first + shown).map(row).chain([labels]).collect()
    })
}

/// Whole hours, across some columns.
struct Axis {
    start: u64,
    seconds: u64,
    columns: usize,
}

impl Axis {
    fn over(stretches: &[Stretch], columns: usize) -> Self {
        let start = stretches.iter().map(|run| run.start).min().unwrap_or(0) / HOUR * HOUR;
        let end_of = |run: &Stretch| run.end.max(run.window_end.unwrap_or(0));
        let end = stretches.iter().map(end_of).max().unwrap_or(0);
        let hours = (end - start).div_ceil(HOUR).clamp(1, 24 * 14);
        Self {
            start,
            seconds: hours * HOUR,
            columns: columns.max(1),
        }
    }

    fn time_at(&self, column: usize) -> u64 {
        self.start + self.seconds * column as u64 / self.columns as u64
    }

    fn row(&self, day: &str, run: &Stretch) -> Line<'static> {
        let mark = |column: usize| {
            let from = self.time_at(column);
            let to = self.time_at(column + 1);
            let meets = |start: u64, end: u64| start < end && start < to && from < end;
            if run.late_from.is_some_and(|late| meets(late, run.end)) {
                Span::styled("!", ALARM)
            } else if meets(run.start, run.end) {
                Span::styled("█", ACCENT)
            } else if run.window_end.is_some_and(|end| meets(run.start, end)) {
                Span::raw("░")
            } else {
                Span::raw("·")
            }
        };
        let mut line = Line::raw(padded(day, MARGIN));
        line.extend((0..self.columns).map(mark));
        if run.end > run.start {
            line.push_span(format!(" {}-{}", clock(run.start), clock(run.end)));
        }
        line
    }

    /// Gives the labels at even steps, each with a tick at its hour.
    fn labels(&self, margin: &str) -> Line<'static> {
        const WIDTH: u64 = "|22:00 ".len() as u64;
        let column_of = |seconds: u64| seconds * self.columns as u64 / self.seconds;
        let steps = [1, 2, 3, 4, 6, 12].map(|hours| hours * HOUR);
        let step = steps.into_iter().find(|&step| column_of(step) >= WIDTH);
        let step = step.unwrap_or(self.seconds);
        let mut text = String::new();
        for seconds in (0..=self.seconds).step_by(step as usize) {
            let column = column_of(seconds) as usize;
            let time = clock((self.start + seconds) % TimeOfDay::SECONDS_A_DAY);
            text = format!("{text:column$}|{time}");
        }
        (padded(margin, MARGIN) + &text).into()
    }
}

fn forecast(scene: Scene<'_>) -> Picture<'_> {
    let planned = scene.plan.compare.ready();
    let Some((compare, outlook)) = planned.zip(planned.and_then(explain::outlook)) else {
        let text = "It needs MB a second, and a run with bins and a window.";
        return Picture::message("Forecast", text);
    };
    if compare.cycle.members.iter().all(Member::is_still) {
        return Picture::message("Forecast", outlook);
    }
    Picture::drawn(outlook, 4..=9, move |area, buffer| {
        let forecast = compare.forecast();
        let weeks = forecast.last().map_or(1, |&(weeks, _)| weeks.max(1));
        let percent = |share: Ratio| share.approximate() * 100.0;
        let percents = forecast.iter().map(|&(_, share)| percent(share));
        let top = percents.fold(100.0, f64::max).ceil();
        let point = |&(week, share)| (week as f64 / weeks as f64, percent(share) / top);
        let curve = Curve {
            points: forecast.iter().map(point).collect(),
            limit: 100.0 / top,
            x_labels: vec!["now".into(), format!("week {weeks}")],
            y_labels: vec!["0".into(), format!("{top}%")],
        };
        curve.draw(area, buffer);
    })
}
