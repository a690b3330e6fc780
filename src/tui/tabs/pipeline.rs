//! The load's processes, stage by stage. However many there are, a stage shows its busiest and
//! counts the rest.

use std::cmp::Reverse;

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::load::{LoadPlan, Stage};
use crate::plan::Planned;
use crate::quantity::Count;
use crate::scenario::{Load, LoadMode};
use crate::text::cut;
use crate::tui::pane::{Lines, Picture, Scene};
use crate::tui::theme::{ALARM, PLAIN, STRONG, padded};

const STAGES: [Option<Stage>; 4] = [
    None,
    Some(Stage::Read),
    Some(Stage::Convert),
    Some(Stage::Write),
];

pub fn picture(scene: Scene<'_>) -> Picture<'_> {
    let (section, load) = match (&scene.scenario().load, &scene.plan.load) {
        (Some(section), Planned::Ready(load)) => (section, load.as_ref()),
        (_, Planned::Incomplete(problem)) => {
            return Picture::message("Not yet planned", problem.to_string());
        }
        _ => {
            return Picture::message(
                "Pipeline",
                "A load's processes, rates and bottleneck are drawn here.",
            );
        }
    };
    let title = match &load.timing {
        Some(timing) => format!(
            "Pipeline: {} at best, limited by {}",
            timing.time, timing.bottleneck
        ),
        None => "Pipeline: give the three rates for a time".into(),
    };
    let tallest = section
        .sources
        .len()
        .max(downstream(section).0 as usize)
        .min(8) as u16;
    Picture::of_lines(
        title,
        Lines {
            least: 3 + tallest.min(3),
            most: 3 + tallest,
        },
        move |width, height| {
            paint(
                section,
                load,
                width / STAGES.len(),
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

/// As many as fit, and then "198 more".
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
    let headings = if is_load {
        [
            count.of("source"),
            format!("{count} initial"),
            format!("{fan} downstream"),
            fan.of("import"),
        ]
    } else {
        [
            count.of("source"),
            format!("{count} initial"),
            fan.of("worker"),
            "the same workers".into(),
        ]
    };

    let mut lines: Vec<Line> = vec![
        headings
            .iter()
            .map(|heading| Span::styled(padded(heading, width), STRONG))
            .collect(),
    ];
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
            let line = if from.is_some() && !end.is_empty() {
                "─"
            } else {
                " "
            };
            format!(
                "{label}{}{end}",
                line.repeat(width.saturating_sub(label.width() + end.width()))
            )
        };
        lines.push((0..STAGES.len()).map(link).collect::<String>().into());
    }
    let timed = |stage: Option<Stage>| {
        let timing = load.timing.as_ref()?;
        Some((
            timing
                .stages
                .iter()
                .find(|timed| Some(timed.stage) == stage)?,
            Some(timing.bottleneck) == stage,
        ))
    };
    let rate = |stage| match (stage, timed(stage)) {
        (None, _) => load.records.of("record"),
        (_, timed) => timed
            .map(|(timed, _)| format!("{} {}/s", timed.stage, timed.rate))
            .unwrap_or_default(),
    };
    let time = |stage| match timed(stage) {
        Some((timed, true)) => {
            let with_time =
                Some(format!("^ bottleneck {}", timed.time)).filter(|text| text.len() <= width);
            Span::styled(
                padded(with_time.as_deref().unwrap_or("^ bottleneck"), width),
                ALARM,
            )
        }
        timed => Span::styled(
            padded(
                &timed
                    .map(|(timed, _)| timed.time.to_string())
                    .unwrap_or_default(),
                width,
            ),
            PLAIN,
        ),
    };
    lines.extend([
        STAGES
            .map(|stage| padded(&rate(stage), width))
            .concat()
            .into(),
        STAGES.map(time).into_iter().collect(),
    ]);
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
