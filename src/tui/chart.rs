//! Axes and plots that several panes share.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::symbols::Marker;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType, Widget};
use unicode_width::UnicodeWidthStr;

use super::theme::{ACCENT, ALARM, PLAIN};
use crate::quantity::Ratio;

/// Draws an axis from 0 down the left of all but the last line, with a figure on every third line.
/// `label` gives the figure at a share of the height. It gives the area to its right.
pub fn draw_y_axis(buffer: &mut Buffer, area: Rect, label: impl Fn(Ratio) -> String) -> Rect {
    let lines = area.height.saturating_sub(1);
    let figure = |line: u16| {
        (line.is_multiple_of(3)).then(|| label(Ratio::new((lines - line).into(), lines.into())))
    };
    let mut figures = Vec::from_iter((0..lines).map(figure));
    figures.push(Some("0".into()));
    let margin = figures
        .iter()
        .flatten()
        .map(|figure| figure.width())
        .max()
        .unwrap_or(0);
    if lines == 0 || usize::from(area.width) <= margin + 1 {
        return Rect::default();
    }
    for (figure, y) in figures.iter().zip(area.y..) {
        let line = match figure {
            Some(figure) => format!("{figure:>margin$}┤"),
            None => format!("{:margin$}│", ""),
        };
        buffer.set_string(area.x, y, line, PLAIN);
    }
    let taken = margin as u16 + 1;
    Rect {
        x: area.x + taken,
        width: area.width - taken,
        ..area
    }
}

/// A line through points whose two figures each run from 0 to 1.
pub struct Curve {
    pub points: Vec<(f64, f64)>,
    /// A level that the line shouldn't pass.
    pub limit: f64,
    /// Evenly spaced along each axis.
    pub x_labels: Vec<String>,
    pub y_labels: Vec<String>,
}

impl Curve {
    pub fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let limit = [(0.0, self.limit), (1.0, self.limit)];
        let last = &self.points[self.points.len().saturating_sub(1)..];
        let dots = |data, marker, style| Dataset::default().data(data).marker(marker).style(style);
        let datasets = vec![
            dots(&limit, Marker::Custom('╌'), ALARM).graph_type(GraphType::Line),
            dots(&self.points, Marker::Braille, ACCENT).graph_type(GraphType::Line),
            // One point makes no line.
            dots(last, Marker::Custom('o'), ACCENT),
        ];
        let axis = |labels: &[String]| Axis::default().bounds([0.0, 1.0]).labels(labels.to_vec());
        Chart::new(datasets)
            .x_axis(axis(&self.x_labels))
            .y_axis(axis(&self.y_labels))
            .render(area, buffer);
    }
}
