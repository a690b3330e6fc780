//! The keyword, for the engine's configuration member. A `*` in column 1 makes a line a comment.

use super::text::ascii;
use crate::export::input::ExportInput;
use crate::plan::{Action, Level, Plan, Topic};
use crate::report::advice::{advice, ibms_figure};
use crate::report::signature;
use crate::scenario::Problem;
use crate::staging::STORAGE_KEYWORD;
use crate::text::{join, wrap};

const WIDTH: usize = 71;
const MAX_LINES: usize = 15;

fn comment(text: &str) -> Vec<String> {
    wrap(&ascii(text), WIDTH, ["* ", "*   "])
}

pub(super) fn render(ExportInput { plan, origin, .. }: &ExportInput) -> Result<String, Problem> {
    let staging = plan.require_staging()?;
    let title = format!("From stageplan, for {}.", origin.title(plan));
    let figures = format!(
        "{} is required. {} {STORAGE_KEYWORD} needs at least {}, plus the engine's other 64-bit storage.",
        staging.required.in_words(),
        ibms_figure(plan).unwrap_or_default(),
        staging.stg64limit
    );
    let is_configured = plan.scenario.staging.configured.is_some();
    let usage = match plan.action() {
        Some(Action::Keep) if is_configured => "No change is needed. This is what is in force.",
        Some(Action::Keep) => "No change is needed if the default or more is in force.",
        Some(Action::Unproven) => "Don't rely on this until more is known.",
        _ => "",
    };
    let advice = comment(&advice(plan).map(|(action, _)| action).unwrap_or_default());
    let mut lines = [comment(&title), comment(&format!("{figures} {usage}"))].concat();
    lines.push(signature::KEYWORD.into());
    lines.push(staging.answer.to_string());
    let cautions = cautions(plan, MAX_LINES.saturating_sub(advice.len() + lines.len()));
    Ok(join(advice.iter().chain(&cautions).chain(&lines), "\n") + "\n")
}

/// Gives as many kinds of finding in words as fit, and the rest by their codes alone.
fn cautions(plan: &Plan, room: usize) -> Vec<String> {
    let mut kinds = plan.kinds_of_finding();
    kinds.retain(|kind| {
        kind.worst.code.topic == Topic::Staging && kind.worst.level() != Level::Note
    });
    let mut lines = Vec::new();
    for in_words in (0..=kinds.len()).rev() {
        let (said, listed) = kinds.split_at(in_words);
        lines.clear();
        for kind in said {
            let level = kind.worst.level();
            let code = kind.worst.code.name;
            lines.extend(comment(&format!("{level} {code}: {}", kind.message())));
        }
        if !listed.is_empty() {
            let codes = join(listed.iter().map(|kind| kind.worst.code.name), ", ");
            lines.extend(comment(&format!("Run stageplan check for {codes}.")));
        }
        if lines.len() <= room {
            break;
        }
    }
    lines
}
