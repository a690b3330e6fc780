//! Markdown, with GitHub's tables.

use std::fmt::Write;

use crate::report::{Block, Cell, Point, Report, holds_figures};
use crate::text::{join, printable};

/// Keeps text from becoming markup, a link or the edge of a cell.
fn escape(text: &str) -> String {
    let text = printable(text);
    let mut out = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let before = &text[..at];
        let after = &text[at + c.len_utf8()..];
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '|' | '#' | '~' | '$' | '@' => true,
            '_' => {
                !(before.ends_with(char::is_alphanumeric)
                    && after.starts_with(char::is_alphanumeric))
            }
            ':' => after.starts_with("//"),
            '.' => before.ends_with("www"),
            _ => false,
        };
        match c {
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '&' => out.push_str("&amp;"),
            _ if is_markup => out.extend(['\\', c]),
            _ => out.push(c),
        }
    }
    out
}

fn escaped(texts: &[String], separator: &str) -> String {
    join(texts.iter().map(|text| escape(text)), separator)
}

pub(super) fn render(report: &Report) -> String {
    let mut out = format!("# {}\n", escape(&report.title));
    for block in &report.blocks {
        _ = match block {
            Block::Heading(heading) => writeln!(out, "\n## {}", escape(heading)),
            Block::Headline(text) => writeln!(out, "\n**{}**", escape(text)),
            Block::Text(text) | Block::Footnote(text) => writeln!(out, "\n{}", escape(text)),
            Block::Caution(text) => writeln!(out, "\n> **{}**", escape(text)),
            Block::Points(points) | Block::Signatures(points) => {
                let point = |point: &Point| format!("**{}.** {}", point.label, escape(&point.text));
                writeln!(out, "\n{}", join(points.iter().map(point), "\n\n"))
            }
            Block::List(items) => writeln!(out, "\n- {}", escaped(items, "\n- ")),
            Block::Code(lines) => fenced(&mut out, lines),
            Block::Table(columns, rows) => table(&mut out, columns, rows),
            Block::Timeline(chart) => fenced(&mut out, &super::text::timeline(chart)),
            Block::Chart(_) | Block::Trends(..) => Ok(()),
        };
    }
    out
}

/// The fence is longer than any run of backticks inside it.
fn fenced(out: &mut String, lines: &[String]) -> std::fmt::Result {
    let text = join(lines.iter().map(|line| printable(line)), "\n");
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    writeln!(out, "\n{fence}\n{text}\n{fence}")
}

fn table(out: &mut String, columns: &[String], rows: &[Vec<Cell>]) -> std::fmt::Result {
    let is_right = (0..columns.len()).map(|column| holds_figures(rows, column));
    let rules = join(is_right.map(|is| if is { "--:" } else { "---" }), "|");
    writeln!(out, "\n| {} |\n|{rules}|", escaped(columns, " | "))?;
    for row in rows {
        for cell in row.iter() {
            out.extend(["| ", &escape(&cell.shown()), " "]);
        }
        out.push_str("|\n");
    }
    Ok(())
}
