//! The one answer: the keyword, TotalChangeVolume, the short sum, the bar and the first question.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::size_bar::{self, Colours};
use crate::plan::{Action, Plan};
use crate::quantity::Movement;
use crate::report::advice::{keyword_for_log, need, what_to_collect};
use crate::report::{explain, questions, sum};
use crate::staging::{StagingPlan, Term};
use crate::text::{at_least, cut};
use crate::tui::frame::style_of_advice;
use crate::tui::ids::PaneId;
use crate::tui::pane::{Pane, PaneKeys, Picture, Scene, TabStop, plain};
use crate::tui::theme::{ACCENT, FAINT, FOCUSED, STRONG, padded, spread, wrapped};

/// The pane takes the focus only while it has a question to lead to.
pub fn pane(plan: &Plan) -> Pane {
    const KEYS: PaneKeys = PaneKeys {
        on_key: |_, _| None,
        hints: &[("Enter", "answer the question")],
    };
    let pane = Pane::for_picture(PaneId::Answer, picture);
    match plan.questions.is_empty() {
        true => pane.with_tab_stop(TabStop::Never),
        false => pane.with_keys(&KEYS),
    }
}

fn picture(scene: Scene<'_>) -> Picture<'_> {
    let plan = scene.plan;
    let Some(staging) = &plan.staging else {
        return Picture::message("No size yet", "It needs a unit of recovery.");
    };
    let width = scene.width;
    let top = total_change_volume(scene, staging);
    let [bar, pointer] = size_bar::lines(plan, staging, width);
    let foot = next_step(plan, width);
    let short = [
        &top[..],
        &short_sum(plan, staging, width),
        &[bar.clone(), pointer.clone()],
        &foot,
    ]
    .concat();
    let tall_bar = [Line::default(), bar.clone(), bar, pointer];
    let long = [&top[..], &long_sum(plan, staging, width), &tall_bar, &foot].concat();
    let heights = short.len() as u16..=long.len().max(short.len()) as u16;
    let lines = move |_, height| {
        if height >= long.len() {
            long.clone()
        } else {
            short.clone()
        }
    };
    Picture {
        title_style: Some(style_of_advice(scene)),
        explanation: plan
            .questions
            .first()
            .map(|first| questions::in_words(plan, first))
            .unwrap_or_default(),
        ..Picture::from_lines(headline(scene, staging), heights, lines)
    }
}

/// This is the only place on the screen that gives the keyword.
fn headline(scene: Scene, staging: &StagingPlan) -> String {
    let plan = scene.plan;
    let for_log = scene
        .current_replay()
        .and_then(|replay| keyword_for_log(plan, replay));
    let keyword = for_log.unwrap_or(staging.answer);
    let is_a_bound = plan.is_lower_bound() || staging.mark_above_cap.is_some();
    let with = |keyword: String| match plan.action() {
        _ if for_log.is_some() => format!("For the log, raise to {keyword}"),
        Some(Action::Raise) => format!("Raise to {}{keyword}", at_least(is_a_bound)),
        Some(Action::Unproven) => format!("{keyword} is unproven"),
        _ if plan.scenario.staging.configured.is_some() => format!("Keep {keyword}"),
        _ => format!("{keyword} is enough"),
    };
    let whole = with(keyword.to_string());
    if whole.width() <= scene.width {
        whole
    } else {
        with(keyword.values())
    }
}

/// IBM's figure stands beside it, or under it, wherever that differs from ours.
fn total_change_volume(scene: Scene, staging: &StagingPlan) -> Vec<Line<'static>> {
    let total = staging.total_change_volume;
    let mut first = Line::from(vec![
        Span::raw("TotalChangeVolume  "),
        Span::styled(total.to_string(), STRONG),
    ]);
    let old = scene
        .baseline
        .plan
        .staging
        .as_ref()
        .map(|old| old.total_change_volume);
    if let Some(old) = old.filter(|&old| old != total) {
        let moved = Movement::between(old, total);
        let spellings = [
            format!("  {moved} since {}", scene.baseline.since),
            format!("  {moved}"),
            format!(" {}", moved.in_words()),
        ];
        let fits = |text: &String| first.width() + text.len() <= scene.width;
        let spelling = spellings.into_iter().find(fits);
        first.extend(spelling.map(|text| Span::styled(text, ACCENT)));
    }
    if staging.formula_keyword.size == staging.answer.size {
        return vec![first];
    }
    let ibms = Span::raw(format!(
        "IBM's formula alone gives {}",
        staging.formula_keyword.size
    ));
    match spread(first.clone(), ibms.clone(), scene.width) {
        Some(both) => vec![both],
        None => vec![first, ibms.into()],
    }
}

/// Whether the size is TotalChangeVolume and nothing more.
fn is_ibms_alone(staging: &StagingPlan) -> bool {
    staging.deciding_space().sum.terms[..] == [(Term::Formula, staging.total_change_volume)]
}

fn short_sum(plan: &Plan, staging: &StagingPlan, width: usize) -> Vec<Line<'static>> {
    let space = staging.deciding_space();
    let text = match plan.scenario.subscription(staging.deciding) {
        _ if is_ibms_alone(staging) => {
            format!("= {}", explain::staging::total_change_volume(plan, staging))
        }
        Some(subscription) => format!("{}: {}", subscription.name.short(), sum::in_brief(space)),
        None => sum::in_brief(space),
    };
    plain(&broken_between_terms(&text, width), width, 2).collect()
}

/// Starts a new line only before a plus sign or an equals sign, so that no figure loses its unit.
fn broken_between_terms(sum: &str, width: usize) -> String {
    let terms = sum.replace(" + ", "\n+ ").replace(" = ", "\n= ");
    let mut lines: Vec<String> = Vec::new();
    for term in terms.lines() {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + term.width() <= width => *line += &format!(" {term}"),
            _ => lines.push(term.to_owned()),
        }
    }
    lines.join("\n")
}

/// Gives a line for each term, with the mark that it has in the bar.
fn long_sum(plan: &Plan, staging: &StagingPlan, width: usize) -> Vec<Line<'static>> {
    const FIGURE: usize = "  999.9 GB".len();
    if is_ibms_alone(staging) {
        return short_sum(plan, staging, width);
    }
    let space = staging.deciding_space();
    let colours = Colours::new(staging);
    let terms = sum::labelled_terms(plan, space);
    let longest = terms
        .iter()
        .map(|(label, _)| label.width())
        .max()
        .unwrap_or(0);
    let room = longest.min(width - FIGURE - 2);
    let mut lines = Vec::new();
    for (&(term, _), (label, bytes)) in space.sum.terms.iter().zip(&terms) {
        let text = format!(" {}{:>FIGURE$}", padded(label, room), bytes.in_words());
        lines.push(Line::from(vec![colours.mark_of(term), text.into()]));
    }
    lines.push(Line::styled(format!("  = {}", need(plan, staging)), STRONG));
    lines
}

/// Gives what would prove a size that is unproven, or else the first question.
fn next_step(plan: &Plan, width: usize) -> Vec<Line<'static>> {
    if plan.action() == Some(Action::Unproven) {
        return plain(what_to_collect(plan), width, 2).collect();
    }
    let Some(question) = plan.questions.first() else {
        return vec![];
    };
    let name = cut(&plan.scenario[question.unit].name_with_jobs(), 24);
    let mut text = questions::ask_in_words(question.asks[0], &name);
    let saving = questions::saving(plan, question);
    let room = width - 2;
    if wrapped(&format!("{text} {saving}"), room, 3).len() <= 2 {
        text = format!("{text} {saving}");
    }
    let mut lines = Vec::new();
    for (line, mark) in wrapped(&text, room, 2).into_iter().zip(["? ", "  "]) {
        lines.push(Line::from(vec![Span::styled(mark, FOCUSED), line.into()]));
    }
    if let Some(last) = lines.last_mut() {
        let mut keys = ["Ctrl+G answers", "Ctrl+G"].into_iter();
        let with_key = keys.find_map(|key| spread(last.clone(), Span::styled(key, FAINT), width));
        *last = with_key.unwrap_or(last.clone());
    }
    lines
}
