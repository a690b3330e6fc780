//! The one piece of advice that every output leads with.

use crate::plan::{Action, Plan};
use crate::quantity::Count;
use crate::staging::{Keyword, Replay, StagingPlan, Trend, cap, keyword_in_force};

/// "the cap of 2G".
pub fn cap_in_words(plan: &Plan) -> String {
    let options = &plan.scenario.staging;
    match options.configured {
        Some(configured) => format!("the cap of {}", configured.size),
        None => format!("IBM's default cap of {}", cap(options)),
    }
}

/// Gives what to do, and then why. It gives `None` if there is nothing to size.
pub fn advice(plan: &Plan) -> Option<(String, String)> {
    let staging = plan.staging.as_ref()?;
    let in_force = keyword_in_force(&plan.scenario.staging);
    let (cap, at_least) = (in_force.size, at_least(plan.is_lower_bound()));
    let mut needs = format!(
        "{} needs {at_least}{}",
        plan.decider(staging),
        staging.required.in_words()
    );
    if staging.deciding_space().is_decided_by_peak {
        needs.replace_range(..1, "T");
    }
    let values = staging.advised.values();
    Some(match plan.action()? {
        Action::Raise if staging.advised.size == cap => (
            format!("Change to {values}."),
            format!(
                "{needs}, but only with fewer than the {} in force.",
                in_force.groups.of("group")
            ),
        ),
        Action::Raise if staging.mark_above_cap.is_some() => (
            format!("Raise to at least {values}."),
            format!("{needs}; the cap is unknown."),
        ),
        Action::Raise => (
            format!("Raise to {at_least}{values}."),
            format!("{needs}; the cap is {cap}."),
        ),
        Action::Keep => (format!("Keep {cap}, the current cap."), format!("{needs}.")),
        Action::Unproven => (
            format!("{cap} is unproven."),
            format!("{needs}. {}", what_to_collect(staging)),
        ),
    })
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
    let from_log = replay.and_then(|replay| {
        let values = keyword_for_log(plan, replay)?.values();
        let (at_least, peak) = (
            at_least(replay.is_lower_bound()),
            replay.largest_with_backlog().in_words(),
        );
        let cap = cap(&plan.scenario.staging);
        Some((
            format!("Raise to {at_least}{values}."),
            format!("The replayed log needs {peak}; the cap is {cap}."),
        ))
    });
    from_log.or_else(|| advice(plan))
}

/// Gives the words that stand before a size that may be too low.
pub fn at_least(is_lower_bound: bool) -> &'static str {
    if is_lower_bound { "at least " } else { "" }
}

pub fn what_to_collect(staging: &StagingPlan) -> &'static str {
    staging
        .lower_bounds()
        .next()
        .map_or("", |(_, why)| why.what_to_collect())
}

/// The advice in one line.
pub fn advice_line(plan: &Plan) -> Option<String> {
    advice(plan).map(|(action, why)| format!("{action} {why}"))
}

/// How long the cap in force lasts, if it holds today.
pub fn how_long(plan: &Plan, staging: &StagingPlan) -> String {
    let cap = cap(&plan.scenario.staging).0;
    let trends = Vec::from_iter(plan.scenario.subscriptions.iter().map(Trend::of));
    let by_trend = trends
        .iter()
        .filter_map(|trend| trend.months_left(cap))
        .map(|months_left| months_left.months())
        .min();
    let by_growth = staging.months_left.map(|months_left| months_left.months());
    let needed = trends.iter().map(Trend::months_needed).min();
    match (
        by_trend,
        by_growth,
        needed.unwrap_or(Trend::MIN_MONTHS.into()),
    ) {
        (Some(months), ..) if by_growth.is_none_or(|other| months <= other) => {
            format!(
                "At the trend of the peaks, the cap lasts {}.",
                months.of("month")
            )
        }
        (_, Some(months), _) => format!(
            "At the expected growth, the cap lasts {}.",
            months.of("month")
        ),
        (.., Count::ZERO) => {
            "No peak is rising, but the work may still grow: a mark hides all that is below it."
                .into()
        }
        (.., needed) => format!("A forecast needs {} of peaks.", needed.of("more month")),
    }
}
