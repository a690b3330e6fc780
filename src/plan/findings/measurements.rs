//! Findings about measured peaks, and about a size that comes from them.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::plan::codes;
use crate::plan::data::{Action, Plan};
use crate::plan::finding::Findings;
use crate::quantity::Bytes;
use crate::scenario::{
    Basis, MeasuredOn, Owner, Peak, Place, Rows, Scenario, StagingOptions, Subscription,
    SubscriptionId, UnitOfRecovery,
};
use crate::staging::{MonthsLeft, Space, StagingPlan, cap, size_covering};
use crate::text::join;

pub(super) fn peaks(findings: &mut Findings, plan: &Plan, staging: &StagingPlan) {
    let unexplained = |(id, space): (SubscriptionId, &Space)| {
        // Several jobs may each wait a little, so a replay may pass the backlog with no input wrong.
        let completed = space
            .shares
            .iter()
            .map(|share| share.volumes.whole)
            .max()
            .unwrap_or_default();
        let any_backlog = completed.wide() * plan.scenario.staging.groups().wide();
        let has_waiting = space
            .shares
            .iter()
            .any(|share| plan.scenario[share.unit].waiting.is_some());
        let is_possible =
            has_waiting && space.floor.unexplained.wide() <= space.total.wide() + any_backlog;
        let mark = plan
            .scenario
            .subscription(id)?
            .largest_mark()
            .unwrap_or_default();
        let peak = if is_possible {
            mark
        } else {
            mark.max(space.floor.unexplained)
        };
        let excess = peak.above(space.most_explained);
        let message = format!(
            "{} peaked at {}, which is {} more than its total plus backlog.",
            plan.membership.names[id],
            peak.in_words(),
            excess.in_words()
        );
        (excess.0 > 0).then(|| (excess, (place_of_peak(&plan.scenario, id, peak), message)))
    };
    let mut cases = Vec::from_iter(staging.spaces.iter_enumerated().filter_map(unexplained));
    cases.sort_by_key(|&(excess, _)| Reverse(excess));
    findings.add(
        codes::OBSERVED_ABOVE_FORMULA,
        "The inputs are too low: look for a missing unit of recovery, or import a log.",
        cases.into_iter().map(|(_, case)| case),
    );
}

pub(super) fn lower_bounds(findings: &mut Findings, plan: &Plan, staging: &StagingPlan) {
    let advice = staging
        .lower_bounds()
        .next()
        .map_or("", |(_, why)| why.what_to_collect());
    findings.add_each(
        codes::LOWER_BOUND,
        advice,
        staging.lower_bounds(),
        |(id, why)| {
            let message = format!(
                "{} may need more than we can show: {}.",
                plan.membership.names[id].short(),
                why.reason()
            );
            (id.at(Subscription::LOWER_BOUND), message)
        },
    );
}

pub(super) fn trends(findings: &mut Findings, plan: &Plan) {
    const SOON: u64 = 12;
    let cap = cap(&plan.scenario.staging);
    let mut soon = Vec::new();
    for id in plan.membership.names.keys() {
        let trend = plan.trend(id);
        if let Some(months_left) = trend
            .months_left(cap.0)
            .filter(|months_left| months_left.months().0 <= SOON)
        {
            soon.push((
                months_left,
                Reverse(trend.months.values().max().copied()),
                id,
                trend.percent_per_year().unwrap_or_default(),
            ));
        }
    }
    soon.sort_by_key(|&(months_left, peak, ..)| (months_left.months(), peak));
    let advice = match plan.action() {
        Some(Action::Raise) => "See in the request how long the new size lasts.",
        _ => "Review the size before then.",
    };
    findings.add_each(
        codes::RUNNING_OUT,
        advice,
        soon,
        |(months_left, _, id, percent)| {
            let when = match months_left {
                MonthsLeft::AlreadyTooSmall => format!("have passed {cap} already"),
                MonthsLeft::Months(months) => format!("reach {cap} after {}", months.of("month")),
            };
            let message = format!(
                "The peaks of {} grow {percent}% a year, and {when}.",
                plan.membership.names[id].short()
            );
            (id.at(Subscription::NAME), message)
        },
    );
}

pub(super) fn days_covered(findings: &mut Findings, plan: &Plan) {
    let logs = &plan.scenario.logs;
    let covered = [&logs.covered[..], &logs.accounted].concat();
    let has_month_end = covered
        .iter()
        .any(|span| span.from.0.last_of_month() <= span.to.0);
    findings.add(
        codes::NO_MONTH_END_SEEN,
        "Import a log or accounting from the last day of a month.",
        (!covered.is_empty() && !has_month_end).then(|| {
            let message = "The evidence includes no month end, when the largest jobs often run.";
            (Owner::Scenario.at(Scenario::LOGS), message.into())
        }),
    );
}

fn place_of_peak(scenario: &Scenario, id: SubscriptionId, bytes: Bytes) -> Place {
    match scenario.subscriptions[id.0]
        .peaks
        .iter()
        .position(|peak| peak.bytes.0 == bytes)
    {
        Some(row) => Rows::Peaks(id).at(row, Peak::BYTES),
        None => id.at(Subscription::OBSERVED_PEAK),
    }
}

pub(super) fn basis(findings: &mut Findings, plan: &Plan, staging: &StagingPlan) {
    if plan.scenario.staging.basis != Basis::Measured {
        return;
    }
    let formula = staging.required_by_formula;
    let size = size_covering(formula)
        .map(|size| format!(", so {size}"))
        .unwrap_or_default();
    let message = format!(
        "{} The formula requires {}{size}.",
        when_measured(&plan.scenario),
        formula.in_words()
    );
    findings.add(
        codes::SIZED_FROM_MEASUREMENTS,
        "A measurement knows nothing of a job that didn't run.",
        [(Owner::Staging.at(StagingOptions::BASIS), message)],
    );
    let shares = staging
        .spaces
        .iter_enumerated()
        .flat_map(|(id, space)| space.shares.iter().map(move |share| (id, share)));
    let mut shares = Vec::from_iter(shares);
    shares.retain(|(_, share)| {
        share.total.0 > 0 && share.volumes.change_volume > staging.recommended()
    });
    shares.sort_by_key(|(_, share)| Reverse(share.volumes.change_volume));
    findings.add_each(
        codes::UNIT_EXCEEDS_SIZE,
        "It can't have run while the peak was measured: measure again, or size by the formula.",
        shares,
        |(id, share)| {
            let message = format!(
                "One {} alone holds {} in {}: more than {}.",
                plan.scenario[share.unit].name,
                share.volumes.change_volume.in_words(),
                plan.membership.names[id],
                staging.keyword.size
            );
            (share.unit.at(UnitOfRecovery::NAME), message)
        },
    );
}

fn when_measured(scenario: &Scenario) -> String {
    let peaks = scenario
        .subscriptions
        .iter()
        .flat_map(|row| row.peaks.iter());
    let dates: BTreeSet<MeasuredOn> = peaks.map(|peak| peak.date).collect();
    let has_peak = scenario
        .subscriptions
        .iter()
        .any(|row| row.measured_peak().is_some());
    match (dates.first(), dates.last()) {
        (Some(first), Some(last)) if dates.len() > 2 => format!(
            "This size is from the peaks of {} days, {first} to {last}.",
            dates.len()
        ),
        (Some(_), _) => format!("This size is from the peaks of {}.", join(&dates, " and ")),
        _ if has_peak => "This size is from an undated peak.".into(),
        _ => "The basis is measured, but no subscription has a peak yet.".into(),
    }
}
