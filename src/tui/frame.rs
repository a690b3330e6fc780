//! What stands round the panes on every tab: their frames, the advice above and the worst finding below.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::symbols::merge::MergeStrategy;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType};
use unicode_width::UnicodeWidthStr;

use super::ids::TabId;
use super::pane::Scene;
use super::theme::{ALARM, CAUTION, PLAIN, STRONG, WELL, draw_lines, wrapped};
use crate::plan::{Action, Level, ShownIn, Topic};
use crate::report::advice::{advice_after, keyword_for_log};
use crate::report::explain;
use crate::text::cut;

pub fn paragraph(frame: &mut Frame, area: Rect, text: &str, style: Style) {
    let lines = wrapped(text, area.width.into(), area.height.into());
    draw_lines(frame.buffer_mut(), area, &lines, style);
}

/// Draws the frame of a pane, which shares its lines with those of its neighbours.
pub fn draw_frame(frame: &mut Frame, pane: Rect, style: Style) {
    let around = Rect::new(pane.x - 1, pane.y, pane.width + 2, pane.height + 1);
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(Style::reset().patch(style))
        .merge_borders(MergeStrategy::Fuzzy);
    frame.render_widget(block, around);
}

/// Writes a title on a pane's top line, and some marks at the right of it.
pub fn draw_title(frame: &mut Frame, pane: Rect, title: &str, marks: &str, style: Style) {
    let buffer = frame.buffer_mut();
    let width = usize::from(pane.width);
    let marks = match marks {
        "" => String::new(),
        marks => format!(" {} ", cut(marks, width - 12)),
    };
    buffer.set_string(
        pane.right() - marks.width() as u16,
        pane.y,
        &marks,
        Style::reset(),
    );
    let title = format!(" {} ", cut(title, width - 2 - marks.width()));
    buffer.set_string(pane.x, pane.y, title, Style::reset().patch(style));
}

/// Gives a line with a bold start.
fn headed(start: &str, style: Style, rest: &str, width: usize) -> Line<'static> {
    let rest = cut(rest, width.saturating_sub(start.width()));
    Line::from(vec![Span::styled(cut(start, width), style), rest.into()])
}

/// The planner that a tab is about.
fn topic_of(scene: Scene) -> Topic {
    let scenario = scene.scenario();
    match scene.view.tab {
        TabId::Compare => Topic::Compare,
        TabId::Load => Topic::Load,
        _ if scene.plan.staging.is_none() && scenario.compare.is_some() => Topic::Compare,
        _ if scene.plan.staging.is_none() && scenario.load.is_some() => Topic::Load,
        _ => Topic::Staging,
    }
}

/// The Workload tab gives the size in a pane of its own, and so needs no line for it.
pub fn has_advice_line(scene: Scene) -> bool {
    scene.view.tab != TabId::Workload || topic_of(scene) != Topic::Staging
}

pub fn style_of_advice(scene: Scene) -> Style {
    let needs_more = scene
        .current_replay()
        .is_some_and(|replay| keyword_for_log(scene.plan, replay).is_some());
    match scene.plan.action() {
        _ if needs_more => ALARM,
        Some(Action::Raise) => ALARM,
        Some(Action::Unproven) => CAUTION,
        Some(Action::Keep) | None => WELL,
    }
}

/// Gives the one answer of the planner that the tab is about.
pub fn draw_advice(frame: &mut Frame, area: Rect, scene: Scene) {
    let plan = scene.plan;
    let topic = topic_of(scene);
    let has_an_error = plan
        .cautions(topic)
        .any(|finding| finding.level() == Level::Error);
    let alone = |answer: Option<String>| {
        let style = if has_an_error { ALARM } else { WELL };
        (
            answer.unwrap_or("It can't be planned yet.".into()),
            style,
            String::new(),
        )
    };
    let (start, style, rest) = match (topic, advice_after(plan, scene.current_replay())) {
        (Topic::Compare, _) => alone(plan.compare.ready().map(explain::compare::answer)),
        (Topic::Load, _) => alone(plan.load.ready().map(explain::load::answer)),
        (_, Some((action, why))) => (action, style_of_advice(scene), format!(" {why}")),
        (_, None) => (
            "No size yet:".into(),
            STRONG,
            " it needs a unit of recovery.".into(),
        ),
    };
    let area = area.inner(Margin::new(1, 0));
    frame.render_widget(headed(&start, style, &rest, area.width.into()), area);
}

/// Writes the worst finding that the advice leaves out, on the foot of the frame.
pub fn draw_finding(frame: &mut Frame, body: Rect, scene: Scene) {
    let is_on_its_own_tab = matches!(scene.view.tab, TabId::Compare | TabId::Load);
    let mut kinds = scene.findings();
    kinds.retain(|kind| {
        let code = kind.worst.code;
        code.shown_in.contains(&ShownIn::Footer)
            && (!is_on_its_own_tab || code.topic == topic_of(scene))
    });
    let [first, others @ ..] = &kinds[..] else {
        return;
    };
    let level = first.worst.level();
    let start = match others.len() {
        0 => format!(" {level}: "),
        more => format!(" {level} (+{more}): "),
    };
    let style = if level == Level::Error {
        ALARM
    } else {
        CAUTION
    };
    let mut line = headed(&start, style, &first.message(), usize::from(body.width) - 3);
    line.push_span(Span::styled(" ", PLAIN));
    let line = line.style(Style::reset());
    frame
        .buffer_mut()
        .set_line(body.x + 1, body.bottom() - 1, &line, body.width - 2);
}
