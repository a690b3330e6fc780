//! A Gantt chart of one member: a row for each run, and one for what is missed.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::compare::missed;
use crate::compare::{ComparePlan, Member};
use crate::quantity::Count;
use crate::scenario::{Compare, Run, TableId};
use crate::text::{cut, join};
use crate::tui::pane::{Picture, Scene, plain};
use crate::tui::theme::{ACCENT, ALARM, padded};

/// The rows for what is missed and for the axis.
const FIXED_ROWS: usize = 2;
const FIGURE_ROWS: usize = 3;
const MAX_RUN_ROWS: usize = 31;

pub fn picture(scene: Scene<'_>, table: Option<TableId>) -> Picture<'_> {
    if let Some(problem) = scene.plan.compare.problem() {
        return Picture::message("Not yet planned", problem.to_string());
    }
    let (Some((section, compare)), Some(table)) = (scene.plan.compare_section(), table) else {
        return Picture::message("Who reads what", "Give a table its records.");
    };
    let title = format!("{}: who reads what", scene.scenario()[table].name);
    let Some(at) = compare.member_of(table) else {
        let text = "Give the table its records to see which day compares them.";
        return Picture::message(&title, text);
    };
    let member = &compare.cycle.members[at];
    if compare.cycle.records_at_start(member) == 0 {
        return Picture::message(&title, "It has no records at the first run.");
    }
    let runs = section.runs.len().min(MAX_RUN_ROWS);
    let lines = (runs.min(7) + FIXED_ROWS) as u16..=(runs + FIXED_ROWS + FIGURE_ROWS) as u16;
    Picture::from_lines(title, lines, move |width, height| {
        let rows = height.saturating_sub(FIXED_ROWS).max(1);
        let mut lines = chart(section, compare, member, width, rows);
        let figures = format!(
            "Covered {}\n{}\n*NONE misses {}",
            compare.members[at].covered,
            cut(&missed(compare, at, 8), width),
            compare.cycle.missed_with_none(member)
        );
        lines.extend(plain(&figures, width, FIGURE_ROWS));
        lines
    })
}

/// With too few `rows` for the runs, neighbours share one.
fn chart(
    section: &Compare,
    compare: &ComparePlan,
    member: &Member,
    width: usize,
    rows: usize,
) -> Vec<Line<'static>> {
    let runs_a_row = section.runs.len().div_ceil(rows).max(1);
    let label_of = |runs: &[Run]| match runs {
        [first, .., last] => format!("{}-{}", first.day, last.day),
        _ => join(runs.iter().map(|run| run.day), ""),
    };
    let labels: Vec<String> = section.runs.chunks(runs_a_row).map(label_of).collect();
    let widths = labels.iter().map(String::len);
    let margin = widths.fold("Missed".len(), usize::max) + 1;
    let width = width.saturating_sub(margin);
    // Stripes repeat, so one round of them shows every run and every miss.
    let round = compare.cycle.round(member);
    let records = round.unwrap_or(compare.cycle.records_at_start(member));
    let gantt = compare.cycle.gantt(member, records, width);
    let row = |label: &str, style: Style, is_marked: &dyn Fn(usize) -> bool| {
        let mut line = Line::raw(padded(label, margin));
        line.extend((0..width).map(|part| match is_marked(part) {
            true => Span::styled("█", style),
            false => Span::raw("·"),
        }));
        line
    };
    let mut lines = Vec::new();
    for (label, runs) in labels.iter().zip(gantt.runs.chunks(runs_a_row)) {
        lines.push(row(label, ACCENT, &|part| runs.iter().any(|run| run[part])));
    }
    lines.push(row("Missed", ALARM, &|part| gantt.missed[part]));
    let last = Count(records).to_string() + round.map_or("", |_| ", and again");
    let room = width.saturating_sub(1).max(last.len() + 1);
    lines.push(format!("{}1{last:>room$}", padded("Record", margin)).into());
    lines
}
