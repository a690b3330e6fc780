//! The load's processes, stage by stage. However many there are, a stage shows its busiest and
//! counts the rest.

use std::cmp::Reverse;

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::load::{LoadPlan, Stage};
use crate::quantity::Count;
use crate::scenario::{Load, LoadMode};
use crate::text::{cut, join};
use crate::tui::pane::{Picture, Scene};
use crate::tui::theme::{ALARM, PLAIN, STRONG, padded};

/// The sources, and the processes that read, convert and write.
const STAGES: usize = 4;

pub fn picture(scene: Scene<'_>) -> Picture<'_> {
    let Some((section, load)) = scene.plan.load_section() else {
        return Picture::message("Not yet planned", join(scene.plan.load.problem(), ""));
    };
    let title = match load.timing.as_ref().map(|own| (own.time, own.bottleneck)) {
        Some((time, stage)) => format!("Pipeline: {time} at best, limited by {stage}"),
        None => "Pipeline: give the three rates for a time".into(),
    };
    let tallest = downstream(section).max(section.sources.len().into());
    let tallest = tallest.0.min(8) as u16;
    Picture::from_lines(
        title,
        3 + tallest.min(3)..=3 + tallest,
        move |width, height| {
            paint(
                section,
                load,
                width / STAGES,
                height.saturating_sub(3).max(1),
            )
        },
    )
}

/// The partitions, or the workers.
fn downstream(section: &Load) -> Count {
    match section.mode {
        LoadMode::Load => section.partitions.len().into(),
        LoadMode::Maintenance => {
            Count(section.workers.unwrap_or_default().0 * section.sources.len() as u64)
        }
    }
}

/// Lists as many labels as fit, and then counts the rest, as in "198 more".
fn listed(count: usize, room: usize, label: impl Fn(usize) -> String) -> Vec<String> {
    let shown = if count > room { room - 1 } else { count };
    (0..shown)
        .map(label)
        .chain((shown < count).then(|| format!("{} more", Count::from(count - shown))))
        .collect()
}

fn paint(section: &Load, load: &LoadPlan, width: usize, room: usize) -> Vec<Line<'static>> {
    let is_load = section.mode == LoadMode::Load;
    let sources = &section.sources;
    let fan = downstream(section);
    let mut busiest: Vec<usize> = (0..load.partition_records.len()).collect();
    busiest.sort_by_key(|&partition| Reverse(load.partition_records[partition]));
    let nodes = [
        listed(sources.len(), room, |source| sources[source].file.clone()),
        listed(sources.len(), room, |_| "dbl0".into()),
        listed(fan.0 as usize, room, |at| match busiest.get(at) {
            Some(&partition) => format!("dbl1 \"{}\"", section.partitions[partition].first_key),
            None => "dbl1".into(),
        }),
        listed(fan.0 as usize, room, |at| match busiest.get(at) {
            Some(&partition) => format!("import {}", load.partition_records[partition]),
            None => "table".into(),
        }),
    ];
    let count = Count::from(sources.len());
    let [third, fourth] = match is_load {
        true => [format!("{fan} downstream"), fan.of("import")],
        false => [fan.of("worker"), "the same workers".into()],
    };
    let headings = [
        count.of("source"),
        format!("{count} initial"),
        third,
        fourth,
    ];
    let headings = headings.map(|heading| padded(&heading, width)).concat();
    let mut lines = vec![Line::from(Span::styled(headings, STRONG))];
    let rows = nodes[1].len().max(nodes[2].len());
    for row in 0..rows {
        let link = |stage: usize| {
            let from = nodes[stage].get(row);
            let to = nodes.get(stage + 1).and_then(|next| next.get(row));
            let label = from.map_or(String::new(), |label| {
                cut(label, if stage == 3 { width } else { width - 6 }) + " "
            });
            let end = match (stage, from.is_some(), to.is_some()) {
                (1, from, to) if rows > 1 => junction(from, to, row == 0, row + 1 == rows),
                (_, true, true) => "──> ",
                _ => "",
            };
            let is_joined = from.is_some() && !end.is_empty();
            let gap = width.saturating_sub(label.width() + end.width());
            label + &if is_joined { "─" } else { " " }.repeat(gap) + end
        };
        lines.push((0..STAGES).map(link).collect::<String>().into());
    }
    let mut rates = padded(&load.records.of("record"), width);
    let mut times = Line::raw(padded("", width));
    for (timing, timed) in load
        .timing
        .iter()
        .flat_map(|timing| timing.stages.map(|stage| (timing, stage)))
    {
        rates += &padded(&format!("{} {}/s", timed.stage, timed.rate), width);
        // A worker both converts and writes, so those two stages have one time.
        let (time, is_slowest) = match timed.stage {
            _ if is_load => (timed.time, timing.bottleneck == timed.stage),
            Stage::Read => (timed.time, timing.bottleneck == Stage::Read),
            Stage::Convert => (timing.downstream, timing.bottleneck != Stage::Read),
            Stage::Write => continue,
        };
        let (text, style) = match format!("^ bottleneck {time}") {
            _ if !is_slowest => (time.to_string(), PLAIN),
            text if text.len() <= width => (text, ALARM),
            _ => ("^ bottleneck".into(), ALARM),
        };
        times.push_span(Span::styled(padded(&text, width), style));
    }
    lines.extend([rates.into(), times]);
    lines
}

/// Where the initial processes fan out to the next stage.
fn junction(from: bool, to: bool, is_first: bool, is_last: bool) -> &'static str {
    match (from, to, is_last) {
        _ if is_first => "┬─> ",
        (true, true, false) => "┼─> ",
        (true, true, true) => "┴─> ",
        (false, _, false) => "├─> ",
        (false, _, true) => "└─> ",
        (true, false, false) => "┤   ",
        (true, false, true) => "┘   ",
    }
}
