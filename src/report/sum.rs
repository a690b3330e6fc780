//! A subscription's size as a short sum, the same on the screen and in the request.

use crate::plan::Plan;
use crate::quantity::{Bytes, Count};
use crate::scenario::{Basis, Change, EvidenceFrom, LowerBound, SubscriptionId, UnitOfRecovery};
use crate::staging::{Share, Space, StagingPlan, commits_against_backlog};
use crate::text::at_least;
use crate::text::{first_few, join};

pub struct Sum {
    /// The title reads like "Why DWH needs 20.9 GB".
    pub title: String,
    /// The terms add up to the required bytes.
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
        let headroom = format!("+ {}% headroom", plan.scenario.staging.headroom());
        terms.push((headroom, space.required.above(before_headroom)));
        terms.retain(|(label, bytes)| bytes.0 > 0 || !label.starts_with('+'));
        let at_least = at_least(space.lower_bound.is_some());
        let (name, required) = (plan.membership.names[id].short(), space.required.in_words());
        let mut notes = Vec::from_iter(worst_moment(plan, id));
        notes.extend(ways_to_lower(plan, staging, id));
        let title = format!("Why {name} needs {at_least}{required}");
        Self {
            title,
            terms,
            notes,
        }
    }
}

fn unit_terms(plan: &Plan, space: &Space) -> Vec<(String, Bytes)> {
    let shares = || space.deciding_shares(&plan.periods);
    let period = plan.period_name(space.period);
    let period = join(period.map(|name| format!(" of {}", name.short())), "");
    let total = |figure: fn(&Share) -> u64| Bytes(shares().map(figure).sum());
    let open = format!("IBM's formula: every unit{period} open at once");
    let retained = "+ committed pieces that the target hasn't taken".into();
    let mut terms = vec![(open, total(|share| share.total.0))];
    terms.push((retained, total(|share| share.retained.0)));
    let options = &plan.scenario.staging;
    if let Some(share) = space.largest_backlog().filter(|_| options.covers_backlog()) {
        let name = plan.scenario[share.unit].name.short();
        let commits = Count(share.backlog.0.div_ceil(share.volumes.change_volume.0)).of("commit");
        let label = format!("+ {commits} of {name}, waiting for a stopped target");
        terms.push((label, share.backlog));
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
    let mut text = format!("The worst moment in {log} was {}", peak.in_words());
    if is_outdated {
        text += ", before the units were made smaller";
    }
    Some(text + ".")
}

/// Says that a size from accounting is an upper bound, and what to collect to lower it.
fn upper_bound(plan: &Plan, space: &Space) -> Option<String> {
    let units = space.shares.iter().map(|share| &plan.scenario[share.unit]);
    let bounds = Vec::from_iter(units.filter(|unit| unit.is_upper_bound()));
    let mut evidence = bounds.iter().filter_map(|unit| unit.evidence.as_ref());
    let lacks_job_log = evidence.any(|own| own.from == EvidenceFrom::Accounting);
    // The tables of a unit that holds under a hundredth of the size are not worth collecting.
    let lacks_tables = space.shares.iter().any(|share| {
        let (changes, holds) = (
            &plan.scenario[share.unit].changes,
            share.held().max(share.backlog),
        );
        holds.0 >= space.required.0 / 100 && changes.iter().any(Change::lacks_table)
    });
    let wanted = [
        lacks_job_log.then_some("Db2's job log with DSNJ031I"),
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
    if let Some((units, rows)) = commits_against_backlog(plan.workload(), space, id) {
        let names = units.iter().map(|&unit| plan.scenario[unit].name.short());
        let (names, rows) = (first_few(names, 1), rows.of("row"));
        ways.push(format!(
            "Most of the backlog goes with a commit every {rows} in {names}."
        ));
    }
    ways
}
