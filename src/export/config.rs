//! The keyword, for the engine's configuration member. A `*` in column 1 makes a line a comment.

use super::text::ascii;
use crate::plan::{Plan, Topic};
use crate::quantity::Count;
use crate::scenario::Problem;
use crate::staging::{KEYWORD, STORAGE_KEYWORD};
use crate::text::wrap;

const WIDTH: usize = 71;

pub(super) fn render(plan: &Plan) -> Result<String, Problem> {
    let staging = plan.require_staging()?;
    let subject = plan
        .scenario
        .name
        .as_ref()
        .map(|name| format!(" for {name}"))
        .unwrap_or_default();
    let mut comments: Vec<String> = plan
        .cautions(Topic::Staging)
        .map(ToString::to_string)
        .collect();
    comments.extend([
        format!("Staging size{subject}, from stageplan."),
        format!(
            "TotalChangeVolume is {} bytes, and {} is required.",
            staging.total_change_volume,
            staging.required.in_words()
        ),
        crate::report::explain::staging::remarks(staging),
        format!(
            "{STORAGE_KEYWORD} needs at least {} for {}, plus the engine's other 64-bit storage.",
            staging.stg64limit,
            Count::from(staging.spaces.len()).of("subscription")
        ),
        format!("The line below replaces the existing {KEYWORD} keyword."),
        "If that line ends in a continuation comma, keep the comma.".into(),
    ]);
    let lines = comments
        .iter()
        .flat_map(|comment| wrap(&ascii(comment), WIDTH, ["* ", "*   "]));
    Ok(lines
        .chain([staging.keyword.to_string()])
        .map(|line| line + "\n")
        .collect())
}
