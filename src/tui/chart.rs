//! Axes and plots that several panes share.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::symbols::Marker;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType, Widget};
use unicode_width::UnicodeWidthStr;

use super::theme::{ACCENT, ALARM, PLAIN};

/// Draws an axis from 0 to `top` down the left of all but the last line. Gives the area to its
/// right.
pub fn draw_y_axis(buffer: &mut Buffer, area: Rect, top: &str) -> Rect {
    let margin = top.width();
    if area.height < 2 || usize::from(area.width) <= margin + 1 {
        return Rect::default();
    }
    let foot = area.bottom() - 2;
    for y in area.y..=foot {
        let line = if y == area.y {
            format!("{top}┤")
        } else if y == foot {
            format!("{:>margin$}┤", 0)
        } else {
            format!("{:margin$}│", "")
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
