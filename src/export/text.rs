//! Plain text.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use crate::report::{Block, Cell, LogChart, Mark, Point, Report, holds_figures};
use crate::text::{join, printable, wrap};

/// Text for a mainframe's comment, where only ASCII is sure to arrive.
pub(super) fn ascii(text: &str) -> String {
    text.replace(|c: char| !c.is_ascii(), "?")
}

pub fn render(report: &Report, width: usize) -> String {
    let underlined = |title: &str, rule: &str| {
        format!(
            "{}\n{}\n",
            printable(title),
            rule.repeat(printable(title).width())
        )
    };
    let lines = |lines: Vec<String>| {
        lines
            .iter()
            .flat_map(|line| [line.trim_end(), "\n"])
            .collect::<String>()
    };
    let blocks = report.blocks.iter().filter_map(|block| {
        Some(match block {
            Block::Heading(heading) => underlined(heading, "-"),
            Block::Headline(text) => format!("    {text}\n"),
            Block::Text(text) | Block::Caution(text) | Block::Footnote(text) => {
                lines(wrap(text, width, ["", ""]))
            }
            Block::Points(points) | Block::Signatures(points) => lines(
                points
                    .iter()
                    .flat_map(|point| labelled(point, width))
                    .collect(),
            ),
            Block::List(items) => lines(
                items
                    .iter()
                    .flat_map(|item| wrap(item, width, ["- ", "  "]))
                    .collect(),
            ),
            Block::Code(code) => lines(
                code.iter()
                    .map(|line| format!("  {}", printable(line)))
                    .collect(),
            ),
            Block::Table(columns, rows) => table(columns, rows, width),
            Block::Timeline(chart) => lines(timeline(chart)),
            Block::Chart(_) | Block::Trends(..) => return None,
        })
    });
    let title = (!report.title.is_empty()).then(|| underlined(&report.title, "="));
    title
        .into_iter()
        .chain(blocks)
        .collect::<Vec<_>>()
        .join("\n")
}

fn labelled(point: &Point, width: usize) -> Vec<String> {
    let margin = |label: &str| format!("{label:<0$}", Point::MARGIN);
    wrap(&point.text, width, [&margin(point.label), &margin("")])
}

fn table(columns: &[String], rows: &[Vec<Cell>], page: usize) -> String {
    /// One very long name doesn't widen every row, and a last column of text wraps if it has this
    /// much room.
    const WIDEST: usize = 60;
    const NARROWEST_WRAPPED: usize = 30;
    let heading: Vec<Cell> = columns.iter().map(Cell::text).collect();
    let all = || [&heading].into_iter().chain(rows);
    let width_of = |column: usize| {
        all()
            .map(|row| row[column].shown().width())
            .max()
            .unwrap_or(0)
            .min(WIDEST)
    };
    let layout: Vec<_> = (0..columns.len())
        .map(|column| (width_of(column), holds_figures(rows, column)))
        .collect();
    let last_starts: usize = layout
        .iter()
        .rev()
        .skip(1)
        .map(|(width, _)| width + 2)
        .sum();
    let room = page.saturating_sub(last_starts).max(NARROWEST_WRAPPED);
    let mut out = String::new();
    for row in all() {
        for (at, (cell, &(width, is_figure))) in row.iter().zip(&layout).enumerate() {
            let text = cell.shown();
            let padding = width.saturating_sub(text.width());
            _ = if is_figure {
                write!(out, "{:padding$}{text}  ", "")
            } else if at + 1 == row.len() && text.width() > room {
                write!(
                    out,
                    "{}",
                    wrap(&text, room, ["", ""]).join(&format!("\n{:last_starts$}", ""))
                )
            } else {
                write!(out, "{text}{:padding$}  ", "")
            };
        }
        out.truncate(out.trim_end_matches(' ').len());
        out.push('\n');
    }
    out
}

pub(super) fn timeline(chart: &LogChart) -> Vec<String> {
    const HEIGHT: usize = 10;
    let glyph = |mark| match mark {
        Mark::Blank => ' ',
        Mark::Band(band) => ['#', '%', '+', 'o'].get(band).copied().unwrap_or(':'),
        Mark::Cap => '=',
        Mark::Formula => '-',
    };
    let top = chart.top.in_words().to_string();
    let margin = top.len();
    let mut lines = Vec::new();
    for line in (0..HEIGHT).rev() {
        let marks: String = chart
            .columns
            .iter()
            .map(|column| glyph(chart.mark(column, line, HEIGHT)))
            .collect();
        lines.push(format!(
            "{:margin$} |{marks}",
            if line + 1 == HEIGHT { &top } else { "" }
        ));
    }
    let width = chart.columns.len();
    lines.push(format!("{:>margin$} +{}", 0, "-".repeat(width)));
    lines.push(format!(
        "{:margin$}  {}{:>3$}",
        "",
        chart.first_label,
        chart.last_label,
        width.saturating_sub(chart.first_label.len())
    ));
    let legend = chart
        .legend()
        .into_iter()
        .map(|(mark, meaning)| format!("{} {meaning}", glyph(mark)));
    lines.push(format!("{:margin$}  {}", "", join(legend, "  ")));
    lines
}
