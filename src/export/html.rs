//! One self-contained page, with no scripts. maud escapes everything that it is given.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use unicode_segmentation::UnicodeSegmentation;

use crate::quantity::Count;
use crate::report::{Block, Cell, Chart, Report, holds_figures};
use crate::text::{join, printable};

const STYLE: &str = include_str!("../../assets/report.css");

/// A table with more rows than this is folded until it is clicked.
const LONGEST_UNFOLDED: usize = 15;

pub(super) fn render(report: &Report) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (printable(&report.title)) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                h1 { (printable(&report.title)) }
                @for each in &report.blocks { (block(each)) "\n" }
                footer { "Written by stageplan " (env!("CARGO_PKG_VERSION")) "." }
            }
        }
    };
    page.into_string() + "\n"
}

fn block(block: &Block) -> Markup {
    match block {
        Block::Heading(heading) => html! { h2 { (printable(heading)) } },
        Block::Headline(text) => html! { p.headline { (text) } },
        Block::Text(text) => html! { p { (printable(text)) } },
        Block::Caution(text) => html! { p.caution { (printable(text)) } },
        Block::List(items) => html! { ul { @for item in items { li { (printable(item)) } } } },
        Block::Code(lines) => html! { pre { @for line in lines { (printable(line)) "\n" } } },
        Block::Points(points) => html! {
            dl { @for point in points {
                dt { (point.label) } dd { (printable(&point.text)) } "\n"
            } }
        },
        Block::Table(columns, rows) if rows.len() > LONGEST_UNFOLDED => html! {
            details {
                summary { (Count::from(rows.len()).of("row")) ": " (join(columns, ", ")) }
                (table(columns, rows))
            }
        },
        Block::Table(columns, rows) => table(columns, rows),
        Block::Chart(each) => chart(each),
    }
}

fn table(columns: &[String], rows: &[Vec<Cell>]) -> Markup {
    let classes: Vec<_> = (0..columns.len())
        .map(|column| holds_figures(rows, column).then_some("n"))
        .collect();
    html! {
        div.scroll { table {
            thead { tr { @for (title, class) in columns.iter().zip(&classes) { th class=[class] { (title) } } } }
            tbody { @for row in rows {
                tr { @for (cell, class) in row.iter().zip(&classes) { td class=[class] { (cell.shown()) } } } "\n"
            } }
        } }
    }
}

fn chart(chart: &Chart) -> Markup {
    const LABELS: u32 = 220;
    const TRACK: u32 = 440;
    const WIDTH: u32 = 880;
    const ROW: usize = 24;
    const LONGEST_LABEL: usize = 22;
    let shorten = |label: &str| match label.graphemes(true).nth(LONGEST_LABEL) {
        Some(_) => label
            .graphemes(true)
            .take(LONGEST_LABEL - 1)
            .chain(["…"])
            .collect(),
        None => label.to_owned(),
    };
    let bottom = ROW * chart.bars.len();
    let height = bottom + if chart.limit.is_some() { ROW } else { 0 };
    html! {
        figure {
            figcaption { (chart.title) }
            svg viewBox={ "0 0 " (WIDTH) " " (height) } role="img" aria-label=(printable(&chart.title)) {
                @for (row, bar) in chart.bars.iter().enumerate() {
                    @let is_over = chart.limit.as_ref().is_some_and(|(_, limit)| bar.length > *limit);
                    g {
                        title { (bar.label) }
                        text x=(LABELS - 10) y=(row * ROW + 16) text-anchor="end" { (shorten(&bar.label)) }
                        rect.track x=(LABELS) y=(row * ROW + 3) width=(TRACK) height="17" {}
                        rect.bar.over[is_over] x=(LABELS) y=(row * ROW + 3) width=(bar.length.scale(TRACK)) height="17" {}
                        text x=(WIDTH) y=(row * ROW + 16) text-anchor="end" { @if is_over { "over: " } (bar.value) }
                    }
                }
                @if let Some((label, limit)) = &chart.limit {
                    @let x = LABELS + limit.scale(TRACK);
                    line x1=(x) x2=(x) y1="0" y2=(bottom + 4) {}
                    text x=(x) y=(bottom + 18) text-anchor="middle" { (label) }
                }
            }
        }
    }
}
