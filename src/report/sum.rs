//! A subscription's size as a short sum, the same on the screen and in the request.

use super::advice::at_least;
use crate::plan::Plan;
use crate::quantity::{Bytes, Count};
use crate::scenario::{Basis, Change, EvidenceFrom, LowerBound, SubscriptionId, UnitOfRecovery};
use crate::staging::{Space, StagingPlan, commits_against_backlog};
use crate::text::{first_few, join};

pub struct Sum {
    /// Such as "Why DWH needs 20.9 GB".
    pub title: String,
    /// These add up to the required bytes.
    pub terms: Vec<(String, Bytes)>,
    /// What the evidence showed, and what would lower the size.
    pub notes: Vec<String>,
}

impl Sum {
    pub fn new(plan: &Plan, staging: &StagingPlan, id: SubscriptionId) -> Self {
        let space = &staging.spaces[id];
        let mut terms = if space.is_decided_by_peak {
            peak_terms(plan, space)
        } else {
            unit_terms(plan, space)
        };
        let before_headroom = Bytes(terms.iter().map(|(_, bytes)| bytes.0).sum());
        terms.push((
            format!("+ {}% headroom", plan.scenario.staging.headroom()),
            space.required.above(before_headroom),
        ));
        terms.retain(|(label, bytes)| bytes.0 > 0 || !label.starts_with('+'));
        let at_least = at_least(space.lower_bound.is_some());
        Self {
            title: format!(
                "Why {} needs {at_least}{}",
                plan.membership.names[id].short(),
                space.required.in_words()
            ),
            terms,
            notes: worst_moment(plan, id)
                .into_iter()
                .chain(ways_to_lower(plan, staging, id))
                .collect(),
        }
    }
}

fn unit_terms(plan: &Plan, space: &Space) -> Vec<(String, Bytes)> {
    let shares = || space.deciding_shares(&plan.periods);
    let open = match plan.period_name(space.period) {
        Some(period) => format!(
            "IBM's formula: every unit of {} open at once",
            period.short()
        ),
        None => "IBM's formula: every unit open at once".into(),
    };
    let mut terms = vec![
        (open, Bytes(shares().map(|share| share.total.0).sum())),
        (
            "+ committed pieces that the target hasn't taken".into(),
            Bytes(shares().map(|share| share.retained.0).sum()),
        ),
    ];
    let options = &plan.scenario.staging;
    if let Some(share) = space.largest_backlog().filter(|_| options.covers_backlog()) {
        let unit = &plan.scenario[share.unit];
        let commits = Count(share.backlog.0.div_ceil(share.volumes.change_volume.0)).of("commit");
        terms.push((
            format!(
                "+ {commits} of {}, waiting for a stopped target",
                unit.name.short()
            ),
            share.backlog,
        ));
    }
    terms
}

fn peak_terms(plan: &Plan, space: &Space) -> Vec<(String, Bytes)> {
    let options = &plan.scenario.staging;
    let is_measured_basis = options.basis == Basis::Measured;
    let units_hold = if is_measured_basis {
        u128::MAX
    } else {
        space.with_backlog.wide()
    };
    let peak = Bytes(space.floor.bytes(units_hold) as u64);
    let label = if peak > space.floor.measured {
        "The worst moment replayed, with a stopped target"
    } else if space.lower_bound == Some(LowerBound::MarkAtCap) && Some(peak) > space.measured_peak {
        "Twice the cap, at which the engine stopped"
    } else {
        "The engine's highest measured mark"
    };
    let mut terms = vec![(label.to_owned(), peak)];
    if is_measured_basis {
        let margin = options.measured_margin_percent;
        let bytes = margin.percent_of(Count(peak.0)).unwrap_or_default();
        terms.push((format!("+ {margin}% margin"), Bytes(bytes.0)));
    }
    terms
}

fn worst_moment(plan: &Plan, id: SubscriptionId) -> Option<String> {
    let subscription = plan.scenario.subscription(id)?;
    let peak = subscription.replayed_peak()?;
    let log = match plan.scenario.logs.days_covered() {
        Count::ZERO => "the log".into(),
        days => format!("{} of log", days.of("day")),
    };
    let is_outdated = subscription.peaks.iter().any(|peak| peak.before_edit);
    let since = if is_outdated {
        ", before the units were made smaller"
    } else {
        ""
    };
    Some(format!(
        "The worst moment in {log} was {}{since}.",
        peak.in_words()
    ))
}

/// Says that a size from accounting is an upper bound, and what to collect to lower it.
fn upper_bound(plan: &Plan, space: &Space) -> Option<String> {
    let units = space.shares.iter().map(|share| &plan.scenario[share.unit]);
    let bounds = Vec::from_iter(units.filter(|unit| unit.is_upper_bound()));
    let is_from = |from| {
        bounds
            .iter()
            .any(|unit| unit.evidence.as_ref().is_some_and(|own| own.from == from))
    };
    // The tables of a unit that holds under a hundredth of the size are not worth collecting.
    let lacks_tables = space.shares.iter().any(|share| {
        let holds = share
            .total
            .0
            .saturating_add(share.retained.0)
            .max(share.backlog.0);
        holds >= space.required.0 / 100
            && plan.scenario[share.unit]
                .changes
                .iter()
                .any(Change::lacks_table)
    });
    let wanted = [
        is_from(EvidenceFrom::Accounting).then_some("Db2's job log with DSNJ031I"),
        lacks_tables.then_some("each job's tables"),
        Some("four days of log"),
    ];
    let wanted = join(wanted.into_iter().flatten(), ", or ");
    (!bounds.is_empty() && space.lower_bound.is_none()).then(|| {
        format!("This size is an upper bound, from accounting. To lower it, collect {wanted}.")
    })
}

/// Says what would lower the size: better evidence, or less backlog where that is a tenth of it.
pub fn ways_to_lower(plan: &Plan, staging: &StagingPlan, id: SubscriptionId) -> Vec<String> {
    let space = &staging.spaces[id];
    let mut ways = Vec::from_iter(upper_bound(plan, space));
    let is_large = plan.scenario.staging.covers_backlog()
        && !space.is_decided_by_peak
        && space.backlog.0 >= space.required.0 / 10;
    let Some(share) = space.largest_backlog().filter(|_| is_large) else {
        return ways;
    };
    let unit: &UnitOfRecovery = &plan.scenario[share.unit];
    if unit.is_imported()
        && unit.waiting.is_none()
        && ways.is_empty()
        && space.lower_bound.is_none()
    {
        ways.push(
            "Four days of log would lower this, by showing how many commits really wait.".into(),
        );
    }
    ways.extend(
        commits_against_backlog(plan.workload(), space, id).map(|(units, rows)| {
            let names = first_few(
                units.iter().map(|&unit| plan.scenario[unit].name.short()),
                1,
            );
            format!(
                "Most of the backlog goes with a commit every {} in {names}.",
                rows.of("row")
            )
        }),
    );
    ways
}
