//! One self-contained page, with no scripts. maud escapes everything that it is given.

use jiff::civil::Date;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::quantity::{Bytes, Count, Ratio};
use crate::report::{Block, Cell, Chart, ChartColumn, LogChart, Mark, Report, holds_figures};
use crate::scenario::{Cap, Name};
use crate::staging::Trend;
use crate::text::{cut, join, printable};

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
                h1 { (printable(&report.title)) } "\n"
                @for each in &report.blocks { (block(each)) "\n" }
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
        Block::Footnote(text) => html! { p.footnote { (printable(text)) } },
        Block::Trends(each, cap) => trends(each, *cap),
        Block::Points(points) | Block::Signatures(points) => html! {
            dl.signatures[matches!(block, Block::Signatures(_))] { @for point in points {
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
        Block::Timeline(each) => timeline(each),
    }
}

fn table(columns: &[String], rows: &[Vec<Cell>]) -> Markup {
    let class = |column| holds_figures(rows, column).then_some("n");
    let classes = Vec::from_iter((0..columns.len()).map(class));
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
                        text x=(LABELS - 10) y=(row * ROW + 16) text-anchor="end" {
                            (cut(&bar.label, LONGEST_LABEL + 1))
                        }
                        rect.track x=(LABELS) y=(row * ROW + 3) width=(TRACK) height="17" {}
                        rect.bar.over[is_over] x=(LABELS) y=(row * ROW + 3)
                            width=(bar.length.scale(TRACK)) height="17" {}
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

fn trends(trends: &[(Name, Trend)], cap: Cap) -> Markup {
    const TITLE: &str = "Trend of the peaks, by month";
    const LEFT: u32 = 70;
    const WIDTH: u32 = 800;
    const HEIGHT: u32 = 220;
    const FOOT: u32 = HEIGHT + 12;
    let points = || trends.iter().flat_map(|(_, trend)| &trend.months);
    let months = || points().map(|(&month, _)| month);
    let Some((first, last)) = months().min().zip(months().max()) else {
        return html! {};
    };
    let top = points().map(|(_, &bytes)| bytes).fold(cap.0, Bytes::max);
    let hours = |month: Date| month.duration_since(first).as_hours().unsigned_abs();
    let x = |month| LEFT + Ratio::new(hours(month), hours(last)).scale(WIDTH);
    let y = |bytes: Bytes| FOOT - Ratio::new(bytes.0, top.0).scale(HEIGHT);
    html! {
        figure {
            figcaption { (TITLE) }
            svg viewBox={ "0 0 " (LEFT + WIDTH + 5) " " (FOOT + 24) } role="img" aria-label=(TITLE) {
                rect.track x=(LEFT) y=(y(top)) width=(WIDTH) height=(HEIGHT) {}
                @for (band, (_, trend)) in trends.iter().enumerate() {
                    @let each = trend.months.iter().map(|(&month, &bytes)| format!("{},{}", x(month), y(bytes)));
                    polyline class={ "band" (band) } points=(join(each, " ")) {}
                }
                line x1=(LEFT) x2=(LEFT + WIDTH) y1=(y(cap.0)) y2=(y(cap.0)) {}
                text x=(LEFT + 6) y=(y(cap.0) + 15) { "cap " (cap) }
                text x=(LEFT - 6) y=(y(top) + 5) text-anchor="end" { (top.in_words()) }
                text x=(LEFT - 6) y=(FOOT) text-anchor="end" { "0" }
                text x=(LEFT) y=(FOOT + 18) { (first.strftime("%Y-%m")) }
                text x=(LEFT + WIDTH) y=(FOOT + 18) text-anchor="end" { (last.strftime("%Y-%m")) }
            }
            p.legend { @for (band, (name, _)) in trends.iter().enumerate() {
                span class={ "band" (band) } {} (name.short()) " "
            } }
        }
    }
}

fn timeline(chart: &LogChart) -> Markup {
    const TITLE: &str = "Staged bytes over the log, by plan";
    const LEFT: usize = 70;
    const COLUMN: usize = 10;
    const TOP: u32 = 12;
    const HEIGHT: u32 = 220;
    const FOOT: u32 = TOP + HEIGHT;
    let right = LEFT + COLUMN * chart.columns.len();
    let y = |bytes: Bytes| FOOT - Ratio::new(bytes.0, chart.top.0).scale(HEIGHT);
    // Each band is drawn from the foot, over the taller ones behind it.
    let column = |x: usize, column: &ChartColumn| {
        html! {
            @let tops = column.band_tops.iter().copied().chain([column.held]);
            @for (band, top) in Vec::from_iter(tops.enumerate()).into_iter().rev() {
                @if y(top) < FOOT {
                    rect class={ "band" (band) } x=(x) y=(y(top)) width=(COLUMN) height=(FOOT - y(top)) {}
                }
            }
        }
    };
    html! {
        figure {
            figcaption { (TITLE) }
            svg viewBox={ "0 0 " (right + 5) " " (FOOT + 24) } role="img" aria-label=(TITLE) {
                rect.track x=(LEFT) y=(TOP) width=(right - LEFT) height=(HEIGHT) {}
                @for (at, each) in chart.columns.iter().enumerate() {
                    (column(LEFT + at * COLUMN, each))
                }
                @for level in chart.levels.iter().filter(|level| level.bytes <= chart.top) {
                    line x1=(LEFT) x2=(right) y1=(y(level.bytes)) y2=(y(level.bytes)) {}
                    @let x = if level.is_cap { LEFT + 6 } else { LEFT + 160 };
                    text x=(x) y=(y(level.bytes) + 15) { (level.label) }
                }
                text x=(LEFT - 6) y=(TOP + 5) text-anchor="end" { (chart.top.in_words()) }
                text x=(LEFT - 6) y=(FOOT) text-anchor="end" { "0" }
                text x=(LEFT) y=(FOOT + 18) { (chart.first_label) }
                text x=(right) y=(FOOT + 18) text-anchor="end" { (chart.last_label) }
            }
            p.legend { @for (mark, meaning) in chart.legend() {
                @match mark {
                    Mark::Band(band) => { span class={ "band" (band) } {} (meaning) " " }
                    Mark::Blank => { (meaning) " " }
                    Mark::Cap | Mark::Formula => {}
                }
            } }
        }
    }
}
