//! The one piece of advice that every output leads with.

use super::document::{Block, Report};
use crate::plan::HOW_TO_GET_MARKS;
use crate::plan::{Action, Plan};
use crate::quantity::{Count, Decimal};
use crate::staging::{Keyword, Replay, StagingPlan, Trend, cap, keyword_in_force};
use crate::text::{at_least, capitalised};

/// Names the cap in force, such as "the cap of 2G".
pub fn cap_in_words(plan: &Plan) -> String {
    let options = &plan.scenario.staging;
    match options.configured {
        Some(configured) => format!("the cap of {}", configured.size),
        None => format!("IBM's default cap of {}", cap(options)),
    }
}

/// Says who needs how much, as in "DWH needs 20.9 GB".
pub fn need(plan: &Plan, staging: &StagingPlan) -> String {
    let decider = plan.decider(staging);
    // A subscription's own name keeps its spelling, even at the start of a sentence.
    let is_a_name =
        !plan.scenario.subscriptions.is_empty() && !staging.deciding_space().is_decided_by_peak();
    let subject = if is_a_name {
        decider
    } else {
        capitalised(&decider)
    };
    let at_least = at_least(plan.is_lower_bound());
    format!("{subject} needs {at_least}{}", staging.required.in_words())
}

/// Gives what to do, and then why. It gives `None` if there is nothing to size.
pub fn advice(plan: &Plan) -> Option<(String, String)> {
    let staging = plan.staging.as_ref()?;
    let in_force = keyword_in_force(&plan.scenario.staging);
    let is_configured = plan.scenario.staging.configured.is_some();
    let cap = in_force.size;
    let need = need(plan, staging);
    let values = staging.answer.values();
    Some(match plan.action()? {
        Action::Raise if staging.advised.size == cap => (
            format!("Change to {values}."),
            format!(
                "{need}, but only with fewer than the {} in force.",
                in_force.groups.of("group")
            ),
        ),
        Action::Raise if staging.mark_above_cap.is_some() => (
            format!("Raise to at least {values}."),
            format!("{need}; the cap is unknown."),
        ),
        Action::Raise => (
            format!("Raise to {}{values}.", at_least(plan.is_lower_bound())),
            format!("{need}; {}.", too_small(plan)),
        ),
        Action::Keep if !is_configured => (
            format!("{values} is enough."),
            format!("IBM's default of {cap} already covers it. {need}."),
        ),
        Action::Keep if staging.keyword.size.0 < cap.0 => (
            format!("Keep {cap}, the current cap."),
            format!("{need}, for which {} would do.", staging.keyword.size),
        ),
        Action::Keep => (format!("Keep {cap}, the current cap."), format!("{need}.")),
        Action::Unproven if !is_configured => (
            format!("{values} is unproven."),
            format!(
                "{need}, which IBM's default of {cap} covers. {}",
                what_to_collect(plan)
            ),
        ),
        Action::Unproven => (
            format!("{cap} is unproven."),
            format!("{need}. {}", what_to_collect(plan)),
        ),
    })
}

fn too_small(plan: &Plan) -> String {
    let cap = cap(&plan.scenario.staging);
    match plan.scenario.staging.configured {
        Some(_) => format!("the cap is {cap}"),
        None => format!("IBM's default of {cap} is too small"),
    }
}

/// Gives IBM's figure, which stands beside every size of ours.
pub fn ibms_figure(plan: &Plan) -> Option<String> {
    let staging = plan.staging.as_ref()?;
    let total = staging.total_change_volume;
    let is_all_in_one = staging.spaces.iter().any(|space| space.total() == total);
    let whose = if is_all_in_one {
        ""
    } else {
        " for the largest subscription"
    };
    let values = staging.formula_keyword.values();
    Some(format!(
        "TotalChangeVolume is {total} bytes. IBM's formula alone gives {values}{whose}."
    ))
}

/// Starts a report with the advice and IBM's figure.
pub fn add_to(report: &mut Report, plan: &Plan) {
    report.blocks.extend(advice_line(plan).map(Block::Text));
    report.blocks.extend(ibms_figure(plan).map(Block::Text));
}

/// Gives the keyword that gets through a replayed log, if the one that the plan advises doesn't.
pub fn keyword_for_log(plan: &Plan, replay: &Replay) -> Option<Keyword> {
    let options = &plan.scenario.staging;
    let advised = plan.staging.as_ref().map(|staging| staging.advised.size);
    let is_passed = replay.largest_with_backlog() > advised.unwrap_or(cap(options)).0;
    replay.keyword(options).ok().filter(|_| is_passed)
}

/// Gives the advice that follows a replayed log as well as the plan.
pub fn advice_after(plan: &Plan, replay: Option<&Replay>) -> Option<(String, String)> {
    let keyword = replay.and_then(|replay| keyword_for_log(plan, replay));
    let Some((replay, keyword)) = replay.zip(keyword) else {
        return advice(plan);
    };
    let at_least = at_least(replay.is_lower_bound());
    let peak = replay.largest_with_backlog().in_words();
    let why = format!("The replayed log needs {peak}; {}.", too_small(plan));
    Some((format!("Raise to {at_least}{}.", keyword.values()), why))
}

/// Says what would prove a size that is unproven.
pub fn what_to_collect(plan: &Plan) -> &'static str {
    let mut lower_bounds = plan.staging.iter().flat_map(StagingPlan::lower_bounds);
    match lower_bounds.next() {
        Some((_, why)) => why.what_to_collect(),
        None if !plan.unmarked().is_empty() => HOW_TO_GET_MARKS,
        None => "Import the replayed log, and write this page again.",
    }
}

/// The advice in one line.
pub fn advice_line(plan: &Plan) -> Option<String> {
    advice(plan).map(|(action, why)| format!("{action} {why}"))
}

/// Says how long the cap lasts once our advice is followed.
pub fn how_long(plan: &Plan, staging: &StagingPlan) -> String {
    let cap = staging.advised.size;
    if let Some(first) = staging.forecasts(&plan.scenario, cap).first() {
        let has_headroom = plan.scenario.staging.headroom() > Decimal::ZERO;
        let then = if has_headroom {
            " Growth then uses up its headroom."
        } else {
            ""
        };
        return plan.forecast_in_words(first, cap) + then;
    }
    let trends = plan.scenario.subscriptions.iter().map(Trend::new);
    let needed = trends.map(|trend| trend.months_needed()).min();
    match needed.unwrap_or(Trend::MIN_MONTHS.into()) {
        Count::ZERO => {
            "No peak is rising, but the work may still grow: a mark hides all that is below it."
                .into()
        }
        needed => format!("A forecast needs {} of peaks.", needed.of("more month")),
    }
}
