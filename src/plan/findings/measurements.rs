//! Findings about peaks, and about a size that comes from them.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::staging::with_size;
use crate::plan::codes;
use crate::plan::data::{Action, HOW_TO_GET_MARKS, Plan};
use crate::plan::finding::Findings;
use crate::quantity::{Bytes, Count};
use crate::scenario::{
    Basis, DaySpan, Owner, Peak, PeakSource, Rows, Scenario, StagingOptions, Subscription,
    UnitOfRecovery,
};
use crate::staging::{Share, Space, StagingPlan, cap};
use crate::text::join;

/// Gives the largest floor that the units should account for. Several jobs may each wait a little,
/// so a replay may pass the backlog with no input wrong.
fn peak_to_explain(
    scenario: &Scenario,
    subscription: &Subscription,
    space: &Space,
) -> Option<Bytes> {
    let is_unexplained = |replayed: &Bytes| {
        let wholes = space.shares.iter().map(|share| share.volumes.whole.wide());
        let any_backlog = wholes.max().unwrap_or(0) * scenario.staging.groups().wide();
        let has_waiting = |share: &Share| scenario[share.unit].waiting > Some(Count::ZERO);
        !space.shares.iter().any(has_waiting) || replayed.wide() > space.demand.total + any_backlog
    };
    let replayed = subscription
        .largest_peak(PeakSource::Replay)
        .filter(is_unexplained);
    subscription.largest_mark().max(replayed)
}

pub(super) fn peaks(findings: &mut Findings, plan: &Plan, staging: &StagingPlan) {
    let mut cases = Vec::new();
    for ((id, space), own) in staging
        .spaces
        .iter_enumerated()
        .zip(&*plan.scenario.subscriptions)
    {
        if let Some(peak) = peak_to_explain(&plan.scenario, own, space)
            && peak > space.with_backlog()
        {
            cases.push((id, own, peak, peak.above(space.held_today(&plan.scenario))));
        }
    }
    cases.retain(|(.., excess)| excess.0 > 0);
    cases.sort_by_key(|&(.., excess)| Reverse(excess));
    let advice = "The inputs are too low: look for a missing unit of recovery, or import a log.";
    for (id, subscription, peak, excess) in cases {
        let place = match subscription
            .peaks
            .iter()
            .position(|own| own.bytes.0 == peak)
        {
            Some(row) => Rows::Peaks(id).at(row, Peak::BYTES),
            None => id.at(Subscription::OBSERVED_PEAK),
        };
        let name = &subscription.name;
        let peak = peak.in_words();
        let excess = excess.in_words();
        let message =
            format!("{name} peaked at {peak}, which is {excess} more than its total plus backlog.");
        findings.add(codes::OBSERVED_ABOVE_FORMULA, place, message, advice);
    }
}

pub(super) fn lower_bounds(findings: &mut Findings, plan: &Plan, staging: &StagingPlan) {
    for (id, why) in staging.lower_bounds() {
        let name = plan.membership.names[id].short();
        let reason = why.reason();
        let message = format!("{name} may need more than we can show: {reason}.");
        let place = id.at(Subscription::LOWER_BOUND);
        findings.add(codes::LOWER_BOUND, place, message, why.what_to_collect());
    }
}

/// Accounting has no record of a thread that is still running, so it never says "keep" by itself.
pub(super) fn no_marks(findings: &mut Findings, plan: &Plan) {
    if plan.action() != Some(Action::Unproven) || plan.is_lower_bound() {
        return;
    }
    for id in plan.unmarked() {
        let name = plan.subscription_in_words(id);
        let message = format!(
            "Only accounting shows some work of {name}, and it has no mark from the engine."
        );
        let place = match plan.scenario.subscription(id) {
            Some(_) => id.at(Subscription::OBSERVED_PEAK),
            None => Rows::Subscriptions.place(),
        };
        findings.add(codes::NO_MARKS, place, message, HOW_TO_GET_MARKS);
    }
}

/// A cap that is too small already has its own finding.
pub(super) fn trends(findings: &mut Findings, plan: &Plan, staging: &StagingPlan) {
    const SOON: Count = Count(12);
    let cap = cap(&plan.scenario.staging);
    if staging.required > cap.0 {
        return;
    }
    for forecast in staging.forecasts(&plan.scenario, cap) {
        if forecast.is_trend && forecast.left.months() <= SOON {
            let place = forecast.subscription.at(Subscription::NAME);
            let message = plan.forecast_in_words(&forecast, cap);
            findings.add(
                codes::RUNNING_OUT,
                place,
                message,
                "Review the size before then.",
            );
        }
    }
}

pub(super) fn days_covered(findings: &mut Findings, plan: &Plan) {
    let logs = &plan.scenario.logs;
    let covered = [&logs.covered[..], &logs.accounted].concat();
    let has_month_end = |span: &DaySpan| span.from.0.last_of_month() < span.to.0;
    if !covered.is_empty() && !covered.iter().any(has_month_end) {
        let message = "The evidence includes no month end, when the largest jobs often run.";
        let advice = "Import a log or accounting that runs from the last day of a month through the first of the next.";
        let place = Owner::Scenario.at(Scenario::LOGS);
        findings.add(codes::NO_MONTH_END_SEEN, place, message, advice);
    }
}

pub(super) fn basis(findings: &mut Findings, plan: &Plan, staging: &StagingPlan) {
    if plan.scenario.staging.basis != Basis::Measured {
        return;
    }
    let when = when_measured(&plan.scenario);
    let formula = with_size(staging.required_by_formula, "");
    let message = format!("{when} The formula requires {formula}.");
    let advice = "A measurement knows nothing of a job that didn't run.";
    let place = Owner::Staging.at(StagingOptions::BASIS);
    findings.add(codes::SIZED_FROM_MEASUREMENTS, place, message, advice);

    let size = staging.keyword.size;
    let mut shares = Vec::new();
    for (space, name) in staging.spaces.iter().zip(&plan.membership.names) {
        let open = space.shares.iter().filter(|share| share.total.0 > 0);
        shares.extend(open.map(|share| (share.volumes.change_volume, share.unit, name)));
    }
    shares.retain(|&(volume, ..)| volume > size.0);
    shares.sort_by_key(|&(volume, ..)| Reverse(volume));
    let advice =
        "It can't have run while the peak was measured: measure again, or size by the formula.";
    for (volume, id, name) in shares {
        let unit = &plan.scenario[id].name;
        let volume = volume.in_words();
        let message = format!("One {unit} alone holds {volume} in {name}: more than {size}.");
        let place = id.at(UnitOfRecovery::NAME);
        findings.add(codes::UNIT_EXCEEDS_SIZE, place, message, advice);
    }
}

fn when_measured(scenario: &Scenario) -> String {
    let subscriptions = || scenario.subscriptions.iter();
    let peaks = subscriptions().flat_map(|row| row.peaks.iter());
    let dates = BTreeSet::from_iter(peaks.map(|peak| peak.date));
    let has_peak = subscriptions().any(|row| row.measured_peak().is_some());
    match (dates.first(), dates.last(), dates.len()) {
        (Some(first), Some(last), days @ 3..) => {
            format!("This size is from the peaks of {days} days, {first} to {last}.")
        }
        (Some(_), ..) => format!("This size is from the peaks of {}.", join(&dates, " and ")),
        _ if has_peak => "This size is from an undated peak.".into(),
        _ => "The basis is measured, but no subscription has a peak yet.".into(),
    }
}
