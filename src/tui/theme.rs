//! The terminal's own colours with a few accents, and text cut to a width. Nothing is told by
//! colour alone.

use ratatui::buffer::Buffer;
use ratatui::layout::Margin;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Scrollbar, ScrollbarState, StatefulWidget};
use unicode_width::UnicodeWidthStr;

use crate::quantity::Ratio;
use crate::text::{cut, wrap};

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const SELECTED: Style = Style::new().reversed();
pub const ACCENT: Style = Style::new().fg(Color::Cyan);
pub const FOCUSED: Style = ACCENT.bold();
pub const ALARM: Style = Style::new().fg(Color::Red).bold();
pub const CAUTION: Style = Style::new().fg(Color::Magenta).bold();
pub const WELL: Style = Style::new().fg(Color::Green).bold();
pub const FAINT: Style = Style::new().dim();

/// These tie a row to its part of a chart. With no colour, their blocks become the letters A to F.
pub const SERIES: [Color; 6] = [
    Color::LightBlue,
    Color::Yellow,
    Color::Green,
    Color::Magenta,
    Color::LightCyan,
    Color::LightRed,
];

/// Gives one of the series' colours or, after the last, the style that all the others share.
pub fn series(at: usize) -> Style {
    SERIES
        .get(at)
        .map_or(FAINT, |&colour| Style::new().fg(colour))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub ascii: bool,
    pub colour: bool,
}

impl Theme {
    /// Takes out of a drawn frame whatever this terminal shouldn't get, so that no pane needs to know.
    pub(super) fn finish(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            if !self.colour {
                let letter = SERIES
                    .iter()
                    .zip('A'..)
                    .find(|(colour, _)| **colour == cell.fg);
                if let Some((_, letter)) = letter.filter(|_| matches!(cell.symbol(), "█" | "■"))
                {
                    cell.set_char(letter);
                }
                cell.fg = Color::Reset;
            }
            if self.ascii && !cell.symbol().is_ascii() {
                cell.set_char(in_ascii(cell.symbol()));
            }
        }
    }
}

fn in_ascii(symbol: &str) -> char {
    match symbol {
        "─" | "╌" => '-',
        "━" => '=',
        "│" => '|',
        "▓" => '%',
        "▒" => '=',
        "░" | "╸" => ':',
        "·" => '.',
        "█" | "■" => '#',
        "▲" => '^',
        "◀" => '<',
        "▶" => '>',
        "✓" => '*',
        "…" => '~',
        _ if ("\u{2500}"..="\u{257f}").contains(&symbol) => '+',
        _ if ("\u{2580}"..="\u{259f}").contains(&symbol) => ':',
        _ if ("\u{2800}"..="\u{28ff}").contains(&symbol) => '*',
        _ => '?',
    }
}

/// Cuts or pads to exactly `width` columns.
pub fn padded(text: &str, width: usize) -> String {
    let text = cut(text, width);
    format!("{text}{:1$}", "", width.saturating_sub(text.width()))
}

/// Wraps each line of the text, and marks the cut if there are more than `most`.
pub fn wrapped(text: &str, width: usize, most: usize) -> Vec<String> {
    let wrap_line = |line| wrap(line, width.max(1), ["", ""]);
    let mut lines = Vec::from_iter(text.lines().flat_map(wrap_line));
    if lines.len() > most {
        lines.truncate(most);
        if let Some(last) = lines.last_mut() {
            *last = cut(&format!("{last} …"), width);
        }
    }
    lines
}

/// Draws as many of the lines as the area has room for.
pub fn draw_lines(buffer: &mut Buffer, area: Rect, lines: &[String], style: Style) {
    for (line, y) in lines.iter().zip(area.y..area.bottom()) {
        buffer.set_stringn(area.x, y, line, area.width.into(), style);
    }
}

/// The bar is thin, so that those of neighbouring rows don't run together.
pub fn bar(share: Ratio, width: usize, style: Style) -> Line<'static> {
    let halves = share.scale(2 * width as u32) as usize;
    let filled = "━".repeat(halves / 2) + &"╸".repeat(halves % 2);
    let rest = "·".repeat(width - halves.div_ceil(2));
    Line::from(vec![Span::styled(filled, style), Span::styled(rest, FAINT)])
}

/// Puts one text at the left of a line and another at its right, if both fit.
pub fn spread(
    mut left: Line<'static>,
    right: Span<'static>,
    width: usize,
) -> Option<Line<'static>> {
    let gap = width
        .checked_sub(left.width() + right.width())
        .filter(|&gap| gap >= 2)?;
    left.extend([Span::raw(" ".repeat(gap)), right]);
    Some(left)
}

/// Draws a scrollbar down the right of an area that shows `count` lines from `top`, if some are
/// out of view.
pub fn draw_scrollbar(buffer: &mut Buffer, area: Rect, top: usize, count: usize) {
    let page = usize::from(area.height);
    if count <= page || area.is_empty() {
        return;
    }
    let mut state = ScrollbarState::new(count - page + 1)
        .position(top)
        .viewport_content_length(page);
    let scrollbar = Scrollbar::default()
        .begin_symbol(None)
        .end_symbol(None)
        .track_symbol(Some("░"));
    scrollbar.render(area, buffer, &mut state);
}

/// Gives what is left of an area under its first lines.
pub fn below(mut area: Rect, lines: usize) -> Rect {
    let lines = lines.min(area.height.into()) as u16;
    area.y += lines;
    area.height -= lines;
    area
}

/// Gives the part of a pane that text goes in: under its title, and clear of its sides.
pub fn inside(pane: Rect) -> Rect {
    below(pane, 1).inner(Margin::new(1, 0))
}
