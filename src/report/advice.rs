//! The one piece of advice that every output leads with.

use crate::plan::{Action, Plan};
use crate::quantity::Count;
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

/// Gives what to do, and then why. It gives `None` if there is nothing to size.
pub fn advice(plan: &Plan) -> Option<(String, String)> {
    let staging = plan.staging.as_ref()?;
    let in_force = keyword_in_force(&plan.scenario.staging);
    let (cap, at_least) = (in_force.size, at_least(plan.is_lower_bound()));
    let (decider, required) = (plan.decider(staging), staging.required.in_words());
    // A subscription's own name keeps its spelling, even at the start of a sentence.
    let is_a_name =
        !plan.scenario.subscriptions.is_empty() && !staging.deciding_space().is_decided_by_peak();
    let subject = if is_a_name {
        decider
    } else {
        capitalised(&decider)
    };
    let needs = format!("{subject} needs {at_least}{required}");
    let (values, groups) = (staging.advised.values(), in_force.groups.of("group"));
    let (action, more) = match plan.action()? {
        Action::Raise if staging.advised.size == cap => (
            format!("Change to {values}."),
            format!(", but only with fewer than the {groups} in force."),
        ),
        Action::Raise if staging.mark_above_cap.is_some() => (
            format!("Raise to at least {values}."),
            "; the cap is unknown.".into(),
        ),
        Action::Raise => (
            format!("Raise to {at_least}{values}."),
            format!("; the cap is {cap}."),
        ),
        Action::Keep => (format!("Keep {cap}, the current cap."), ".".into()),
        Action::Unproven => (
            format!("{cap} is unproven."),
            format!(". {}", what_to_collect(staging)),
        ),
    };
    Some((action, needs + &more))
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
    let (at_least, cap) = (
        at_least(replay.is_lower_bound()),
        cap(&plan.scenario.staging),
    );
    let peak = replay.largest_with_backlog().in_words();
    let why = format!("The replayed log needs {peak}; the cap is {cap}.");
    Some((format!("Raise to {at_least}{}.", keyword.values()), why))
}

pub fn what_to_collect(staging: &StagingPlan) -> &'static str {
    let first = staging.lower_bounds().next();
    first.map_or("", |(_, why)| why.what_to_collect())
}

/// The advice in one line.
pub fn advice_line(plan: &Plan) -> Option<String> {
    advice(plan).map(|(action, why)| format!("{action} {why}"))
}

/// Says how long the cap in force lasts, given that it holds today.
pub fn how_long(plan: &Plan, staging: &StagingPlan) -> String {
    let cap = cap(&plan.scenario.staging).0;
    let trends = Vec::from_iter(plan.scenario.subscriptions.iter().map(Trend::new));
    let by_trend = trends.iter().filter_map(|trend| trend.months_left(cap));
    let by_trend = by_trend.map(|left| (left.months(), "trend of the peaks"));
    let by_growth = staging
        .months_left
        .map(|left| (left.months(), "expected growth"));
    if let Some((months, rate)) = by_trend.chain(by_growth).min_by_key(|&(months, _)| months) {
        return format!("At the {rate}, the cap lasts {}.", months.of("month"));
    }
    let needed = trends.iter().map(Trend::months_needed).min();
    match needed.unwrap_or(Trend::MIN_MONTHS.into()) {
        Count::ZERO => {
            "No peak is rising, but the work may still grow: a mark hides all that is below it."
                .into()
        }
        needed => format!("A forecast needs {} of peaks.", needed.of("more month")),
    }
}
