//! The one piece of advice that every output leads with.

use crate::plan::{Action, Plan};
use crate::quantity::Count;
use crate::staging::{StagingPlan, Trend, cap};

/// "the cap of 2G".
pub fn cap_in_words(plan: &Plan) -> String {
    let options = &plan.scenario.staging;
    match options.configured {
        Some(configured) => format!("the cap of {}", configured.size),
        None => format!("IBM's default cap of {}", cap(options)),
    }
}

/// What to do, and then why. `None` with nothing to size.
pub fn advice(plan: &Plan) -> Option<(String, String)> {
    let staging = plan.staging.as_ref()?;
    let cap = cap(&plan.scenario.staging);
    let at_least = at_least(plan);
    let mut needs = format!(
        "{} needs {at_least}{}",
        plan.decider(staging),
        staging.required.in_words()
    );
    if staging.deciding_space().is_decided_by_peak {
        needs.replace_range(..1, "T");
    }
    Some(match plan.action()? {
        Action::Raise => (
            format!("Raise to {at_least}{}.", staging.keyword.values()),
            format!("{needs}; the cap is {cap}."),
        ),
        Action::Keep => (format!("Keep {cap}, the current cap."), format!("{needs}.")),
        Action::Unproven => (
            format!("{cap} is unproven."),
            format!("{needs}. {}", what_to_collect(staging)),
        ),
    })
}

/// Stands before a size that may be too low.
pub fn at_least(plan: &Plan) -> &'static str {
    if plan.is_lower_bound() {
        "at least "
    } else {
        ""
    }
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
                "At the trend of the measured peaks, the cap lasts {}.",
                months.of("month")
            )
        }
        (_, Some(months), _) => format!(
            "At the expected growth, the cap lasts {}.",
            months.of("month")
        ),
        (.., Count::ZERO) => {
            "No measured peak is rising, so the cap lasts until the workload changes.".into()
        }
        (.., needed) => format!(
            "Saying for how long takes {} of measured peaks.",
            needed.of("more month")
        ),
    }
}
