//! Plain text.

use unicode_width::UnicodeWidthStr;

use crate::report::{Block, Cell, LogChart, Mark, Point, Report, holds_figures};
use crate::text::{join, printable, wrap};

/// Text for a mainframe's comment, where only ASCII is sure to arrive.
pub(super) fn ascii(text: &str) -> String {
    text.replace(|c: char| !c.is_ascii(), "?")
}

pub fn render(report: &Report, width: usize) -> String {
    let underlined = |title: &str, rule: &str| {
        let title = printable(title);
        vec![title.to_string(), rule.repeat(title.width())]
    };
    let mut blocks =
        Vec::from_iter((!report.title.is_empty()).then(|| underlined(&report.title, "=")));
    let item = |item: &String| wrap(item, width, ["- ", "  "]);
    let point = |point| labelled(point, width);
    let indented = |line: &String| format!("  {}", printable(line));
    for block in &report.blocks {
        blocks.push(match block {
            Block::Heading(heading) => underlined(heading, "-"),
            Block::Headline(text) => vec![format!("    {text}")],
            Block::Text(text) | Block::Caution(text) | Block::Footnote(text) => {
                wrap(text, width, ["", ""])
            }
            Block::Points(all) | Block::Signatures(all) => all.iter().flat_map(point).collect(),
            Block::List(items) => items.iter().flat_map(item).collect(),
            Block::Code(code) => code.iter().map(indented).collect(),
            Block::Table(columns, rows) => table(columns, rows, width),
            Block::Timeline(chart) => timeline(chart),
            Block::Chart(_) | Block::Trends(..) => continue,
        });
    }
    let text = |lines: &Vec<String>| join(lines.iter().map(|line| line.trim_end()), "\n") + "\n";
    join(blocks.iter().map(text), "\n")
}

fn labelled(point: &Point, width: usize) -> Vec<String> {
    let margin = |label: &str| format!("{label:<0$}", Point::MARGIN);
    wrap(&point.text, width, [&margin(point.label), &margin("")])
}

fn table(columns: &[String], rows: &[Vec<Cell>], page: usize) -> Vec<String> {
    /// One very long name doesn't widen every row past this.
    const WIDEST: usize = 60;
    /// A last column of text wraps if it has this much room.
    const NARROWEST_WRAPPED: usize = 30;
    let heading: Vec<Cell> = columns.iter().map(Cell::text).collect();
    let all = || [&heading].into_iter().chain(rows);
    let mut lines = vec![String::new(); 1 + rows.len()];
    let mut start = 0;
    for column in 0..columns.len() {
        let widths = all().map(|row| row[column].shown().width());
        let width = widths.max().unwrap_or(0).min(WIDEST);
        let is_figure = holds_figures(rows, column);
        let room = page.saturating_sub(start).max(NARROWEST_WRAPPED);
        for (line, row) in lines.iter_mut().zip(all()) {
            let text = row[column].shown();
            let padding = " ".repeat(width.saturating_sub(text.width()));
            if is_figure {
                line.extend([&padding, &*text, "  "]);
            } else if column + 1 == columns.len() && text.width() > room {
                *line += &wrap(&text, room, ["", ""]).join(&format!("\n{:start$}", ""));
            } else {
                line.extend([&*text, &padding, "  "]);
            }
        }
        start += width + 2;
    }
    lines
}

pub(super) fn timeline(chart: &LogChart) -> Vec<String> {
    const HEIGHT: usize = 10;
    let glyph = |mark| match mark {
        Mark::Blank => ' ',
        Mark::Band(band) => ['#', '%', '+', 'o', 'x', '@']
            .get(band)
            .copied()
            .unwrap_or(':'),
        Mark::Cap => '=',
        Mark::Formula => '-',
    };
    let top = chart.top.in_words().to_string();
    let margin = top.len();
    let mut lines = Vec::new();
    for line in (0..HEIGHT).rev() {
        let marks = String::from_iter(chart.line(line, HEIGHT).map(glyph));
        let label = if line + 1 == HEIGHT { &top } else { "" };
        lines.push(format!("{label:margin$} |{marks}"));
    }
    lines.push(format!(
        "{:>margin$} +{}",
        0,
        "-".repeat(chart.columns.len())
    ));
    lines.push(format!("{:margin$}  {}", "", chart.labels()));
    let meaning = |(mark, meaning)| format!("{} {meaning}", glyph(mark));
    let legend = join(chart.legend().into_iter().map(meaning), "  ");
    lines.push(format!("{:margin$}  {legend}", ""));
    lines
}
