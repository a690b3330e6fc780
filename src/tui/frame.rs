//! What stands round the panes on every tab: rules, the advice above and the totals below.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::pane::Scene;
use super::theme::{ALARM, FOCUSED, PLAIN, STRONG, below, draw_lines, wrapped};
use crate::plan::{Action, Level, Plan, ShownIn};
use crate::quantity::Movement;
use crate::report::advice::{advice_after, keyword_for_log};
use crate::report::explain;
use crate::staging::Keyword;
use crate::text::{cut, join};

pub fn paragraph(frame: &mut Frame, area: Rect, text: &str, style: Style) {
    let lines = wrapped(text, area.width.into(), area.height.into());
    draw_lines(frame.buffer_mut(), area, &lines, style);
}

/// The top line of an area: "─ title ────── marks ─". That of the focused pane is heavy.
pub fn rule(frame: &mut Frame, area: Rect, title: &str, marks: &str, style: Style) {
    let buffer = frame.buffer_mut();
    let width = usize::from(area.width);
    let marks = match marks {
        "" => String::new(),
        marks => format!(" {} ", cut(marks, width - 12)),
    };
    let line = if style == FOCUSED { "━" } else { "─" }.repeat(width);
    buffer.set_string(area.x, area.y, line, style.not_bold());
    let marks_start = area.right() - 1 - marks.width() as u16;
    buffer.set_string(marks_start, area.y, &marks, PLAIN);
    let title = format!(" {} ", cut(title, width - 4 - marks.width()));
    buffer.set_string(area.x + 1, area.y, title, style.patch(STRONG));
}

/// A bold start, and the rest.
fn draw_line(frame: &mut Frame, area: Rect, start: &str, style: Style, rest: &str) {
    let area = area.inner(Margin::new(1, 0));
    let width = usize::from(area.width);
    let rest = cut(rest, width.saturating_sub(start.width()));
    let spans = vec![Span::styled(cut(start, width), style), rest.into()];
    frame.render_widget(Line::from(spans), area);
}

/// What the compare and the load come to.
fn other_answers(plan: &Plan) -> impl Iterator<Item = String> {
    let compare = plan.compare.ready().map(explain::compare::answer);
    let load = plan.load.ready().map(explain::load::answer);
    compare.into_iter().chain(load)
}

fn keyword_for_replay(scene: Scene) -> Option<Keyword> {
    keyword_for_log(scene.plan, scene.current_replay()?)
}

pub fn draw_advice(frame: &mut Frame, area: Rect, scene: Scene) {
    let plan = scene.plan;
    let is_safe = plan.action().is_none_or(|action| action == Action::Keep);
    let style = if is_safe && keyword_for_replay(scene).is_none() {
        FOCUSED
    } else {
        ALARM
    };
    let advice = advice_after(plan, scene.current_replay());
    let needs = " it needs a table and a unit of recovery.";
    match (advice, other_answers(plan).next()) {
        (Some((action, why)), _) => draw_line(frame, area, &action, style, &format!(" {why}")),
        (None, Some(answer)) => draw_line(frame, area, &answer, style, ""),
        (None, None) => draw_line(frame, area, "No size yet:", STRONG, needs),
    }
}

/// The keyword and TotalChangeVolume, and under them the worst finding that the advice leaves out.
pub fn draw_totals(frame: &mut Frame, area: Rect, scene: Scene) {
    let Scene { plan, baseline, .. } = scene;
    if let Some(staging) = &plan.staging {
        let old = baseline.plan.staging.as_ref().unwrap_or(staging);
        let total = staging.total_change_volume;
        let moved = match Movement::between(old.total_change_volume, total) {
            Movement(0) => "unchanged".into(),
            moved => moved.to_string(),
        };
        let keyword = keyword_for_replay(scene).unwrap_or(staging.keyword);
        let was = Some(old.keyword.size).filter(|&size| size != keyword.size);
        let was = was.map(|size| format!(", was {size}")).unwrap_or_default();
        let (keyword, since) = (keyword.to_string(), baseline.since);
        let spellings = [
            format!("{was}    TotalChangeVolume {total}    {moved} since {since}"),
            format!("{was}  TotalChangeVolume {total}  {moved}"),
            format!("  TotalChangeVolume {total}  {moved}"),
            format!("  Total {total}  {moved}"),
        ];
        let fits = |text: &&String| keyword.len() + text.len() + 2 <= area.width.into();
        let rest = spellings.iter().find(fits).unwrap_or(&spellings[3]);
        draw_line(frame, area, &keyword, STRONG, rest);
    }
    let mut kinds = scene.findings();
    kinds.retain(|kind| kind.worst.code.shown_in.contains(&ShownIn::Footer));
    let area = below(area, 1);
    if let [first, others @ ..] = &kinds[..] {
        let level = first.worst.level();
        let start = match others.len() {
            0 => format!("{level}: "),
            more => format!("{level} (+{more}): "),
        };
        let style = if level == Level::Error { ALARM } else { STRONG };
        draw_line(frame, area, &start, style, &first.message());
    } else {
        let others = other_answers(plan).skip(usize::from(plan.staging.is_none()));
        draw_line(frame, area, "", PLAIN, &join(others, ". "));
    }
}
