//! What stands round the panes on every tab: rules, and the recommendation at the bottom.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::pane::Scene;
use super::theme::{ALARM, FOCUSED, PLAIN, STRONG, draw_lines, wrapped};
use crate::plan::{Code, Level, Plan};
use crate::quantity::{Bytes, Count, Movement};
use crate::report::explain;
use crate::scenario::Basis;
use crate::staging::StagingPlan;
use crate::text::cut;

pub fn paragraph(frame: &mut Frame, area: Rect, text: &str, style: Style) {
    draw_lines(
        frame.buffer_mut(),
        area,
        &wrapped(text, area.width.into(), area.height.into()),
        style,
    );
}

/// The top line of an area: "─ title ────── marks ─". That of the focused pane is heavy.
pub fn rule(frame: &mut Frame, area: Rect, title: &str, marks: &str, style: Style) {
    let buffer = frame.buffer_mut();
    let width = usize::from(area.width);
    let marks = if marks.is_empty() {
        String::new()
    } else {
        format!(" {} ", cut(marks, width - 12))
    };
    buffer.set_string(
        area.x,
        area.y,
        if style == FOCUSED { "━" } else { "─" }.repeat(width),
        Style {
            fg: style.fg,
            ..PLAIN
        },
    );
    buffer.set_string(
        area.right() - 1 - marks.width() as u16,
        area.y,
        &marks,
        PLAIN,
    );
    buffer.set_string(
        area.x + 1,
        area.y,
        format!(" {} ", cut(title, width - 4 - marks.width())),
        style.patch(STRONG),
    );
}

pub fn draw_recommendation(frame: &mut Frame, area: Rect, Scene { plan, baseline, .. }: Scene) {
    let [first, second] = [1, 2].map(|line| {
        Rect {
            y: area.y + line,
            height: 1,
            ..area
        }
        .inner(Margin::new(1, 0))
    });
    let coverage = plan.compare.ready().map(|compare| compare.outcome.coverage);
    let coverage = coverage.map(|coverage| {
        format!(
            "Covered {}, {} missed",
            coverage.share_covered(),
            coverage.missed
        )
    });
    let old = baseline.plan.staging.as_ref();
    let moved_from = old
        .zip(plan.staging.as_ref())
        .filter(|(old, new)| old.keyword.size != new.keyword.size);
    let title = moved_from.map_or("Recommendation".into(), |(old, _)| {
        format!("Recommendation, was {}", old.keyword.size)
    });
    let beside = plan
        .staging
        .as_ref()
        .and_then(|staging| beside_the_size(plan, staging));
    rule(
        frame,
        area,
        &title,
        &beside.or(coverage).unwrap_or_default(),
        PLAIN,
    );

    let mut remark = String::new();
    if let Some(staging) = &plan.staging {
        let total = staging.total_change_volume;
        let moved = Movement::between(
            old.map_or(Bytes::ZERO, |old| old.total_change_volume),
            total,
        );
        let moved = if moved.0 == 0 {
            "unchanged".into()
        } else {
            moved.to_string()
        };
        let keyword = staging.keyword.to_string();
        let room = usize::from(first.width).saturating_sub(keyword.len());
        let spellings = [
            format!(
                "    TotalChangeVolume {total}    {moved} since {}",
                baseline.since
            ),
            format!("  TotalChangeVolume {total}  {moved}"),
            format!("  Total {total}  {moved}"),
        ];
        let rest = spellings
            .iter()
            .find(|text| text.len() <= room)
            .unwrap_or(&spellings[2]);
        let line = Line::from(vec![
            Span::styled(cut(&keyword, first.width.into()), FOCUSED),
            cut(rest, room).into(),
        ]);
        frame.render_widget(line, first);
        remark = plan.main_cause(staging);
    } else {
        let answers = [
            plan.compare.ready().map(explain::compare::answer),
            plan.load.ready().map(explain::load::answer),
        ];
        match &Vec::from_iter(answers.into_iter().flatten())[..] {
            [] => paragraph(
                frame,
                first,
                "No size yet: it needs a table and a unit of recovery.",
                PLAIN,
            ),
            [answer, others @ ..] => {
                frame.render_widget(
                    Line::styled(cut(answer, first.width.into()), FOCUSED),
                    first,
                );
                remark = others.concat();
            }
        }
    }
    // The remark gives the backlog already.
    let mut cautions = plan
        .findings
        .iter()
        .filter(|f| f.level() != Level::Note && f.code != Code::BACKLOG_NOT_COVERED);
    let (text, style) = cautions.next().map_or((remark, PLAIN), |finding| {
        let more = Count::from(cautions.count());
        let more = if more.0 > 0 {
            format!(" (+{more})")
        } else {
            String::new()
        };
        (
            format!("{}{more}: {}", finding.level(), finding.message),
            if finding.level() == Level::Error {
                ALARM
            } else {
                STRONG
            },
        )
    });
    frame.render_widget(Line::styled(cut(&text, second.width.into()), style), second);
}

/// The figure that a measured size, or one by period, must always be seen with.
fn beside_the_size(plan: &Plan, staging: &StagingPlan) -> Option<String> {
    let required = staging.required.in_words();
    if plan.scenario.staging.basis == Basis::Measured {
        return Some(format!(
            "{required} as measured, {} by formula",
            staging.required_by_formula.in_words()
        ));
    }
    (!plan.periods.is_empty()).then(|| {
        format!(
            "{required} by period, {} all at once",
            staging.required_all_at_once.in_words()
        )
    })
}
