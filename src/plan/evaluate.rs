//! Plans a scenario. Each result is computed from one inputs value, and is taken from the plan
//! before an edit when that value is equal. No list of fields says what invalidates what.

use std::sync::Arc;

use super::data::{Plan, Planned};
use super::findings::findings;
use crate::compare::repeat_first_week;
use crate::compare::{CompareInputs, ComparePlan, Schedule, schedule};
use crate::load::LoadPlan;
use crate::quantity::{Count, Overflow, Progress};
use crate::scenario::Compare;
use crate::scenario::{
    ByUnit, Change, Owner, Problem, Rows, Scenario, Subscription, UnitId, UnitOfRecovery,
};
use crate::staging::{
    MAX_PAIRS, Membership, MembershipInputs, OverflowAt, StagingPlan, UnitVolume, Workload,
};

pub fn evaluate(scenario: &Scenario) -> Result<Plan, Problem> {
    plan(scenario.clone(), None)
}

impl Plan {
    /// Evaluates an edited scenario, and takes from this plan what the edit hasn't changed.
    pub fn after(&self, edited: Scenario) -> Result<Self, Problem> {
        plan(edited, Some(self))
    }

    /// Gives the plan with the compare bins assigned to the runs as evenly as they can be. With
    /// `weeks`, the cycle first repeats its first week that many times.
    pub fn scheduled(
        &self,
        weeks: Option<u64>,
        progress: Progress,
    ) -> Result<(Self, Schedule), Problem> {
        let mut scenario = self.scenario.clone();
        if let Some((compare, weeks)) = scenario.compare.as_mut().zip(weeks) {
            repeat_first_week(compare, weeks)?;
        }
        let schedule = schedule(
            CompareInputs::new(&scenario).ok_or_else(no_compare)?,
            progress,
        )?;
        scenario.compare = Some(schedule.compare.clone());
        Ok((self.after(scenario)?, schedule))
    }

    pub fn require_compare(&self) -> Result<(&Compare, &ComparePlan), Problem> {
        let problem = || self.compare.problem().cloned().unwrap_or_else(no_compare);
        self.compare_section().ok_or_else(problem)
    }
}

fn no_compare() -> Problem {
    let place = Owner::Scenario.at(Scenario::COMPARE);
    place.problem("there is no compare section: add one, with its runs")
}

fn plan(scenario: Scenario, earlier: Option<&Plan>) -> Result<Plan, Problem> {
    let mut links = scenario.validate()?;
    let membership = membership(&scenario, earlier)?;
    links.place_unknown(|table| membership.subscriptions_of(table));
    let workload = Workload {
        scenario: &scenario,
        links: &links,
        membership: &membership,
    };
    let staging = staging(workload, earlier)?;
    let questions = staging.as_ref().map(|staging| staging.questions(&scenario));
    let compare = compare(&scenario, earlier);
    let load = match (&scenario.load, links.load_table) {
        (Some(load), Some(table)) => LoadPlan::new(load, table, &scenario[table]).into(),
        _ => Planned::Absent,
    };
    let mut plan = Plan {
        scenario,
        links,
        membership,
        staging,
        questions: questions.unwrap_or_default(),
        compare,
        load,
        findings: vec![],
    };
    plan.findings = findings(&plan);
    Ok(plan)
}

/// An edit that moves no table, such as most renames, keeps the old one, so that units compare
/// quickly.
fn membership(scenario: &Scenario, earlier: Option<&Plan>) -> Result<Arc<Membership>, Problem> {
    let inputs = MembershipInputs::new(scenario);
    let fresh = match earlier {
        Some(plan) if MembershipInputs::new(&plan.scenario) == inputs => {
            return Ok(Arc::clone(&plan.membership));
        }
        _ => Membership::new(&inputs).ok_or_else(|| too_many_pairs("a table"))?,
    };
    Ok(match earlier {
        Some(plan) if fresh == *plan.membership => Arc::clone(&plan.membership),
        _ => Arc::new(fresh),
    })
}

fn too_many_pairs(what: &str) -> Problem {
    let limit = Count::from(MAX_PAIRS);
    Rows::Subscriptions.place().problem(format!(
        "the scenario is over the limit of {limit} pairs of {what} and a subscription that it \
         reaches: make one scenario for each CDC instance"
    ))
}

fn staging(workload: Workload, earlier: Option<&Plan>) -> Result<Option<StagingPlan>, Problem> {
    let subscriptions = workload.scenario.subscriptions.iter();
    let mut peaks = subscriptions.filter_map(Subscription::measured_peak);
    if workload.scenario.units_of_recovery.is_empty() && peaks.next().is_none() {
        return Ok(None);
    }
    let mut volumes = ByUnit::new();
    let mut pairs = 0;
    for (unit, _) in workload.scenario.units() {
        let volume = match earlier.and_then(|plan| known_volume(plan, workload, unit)) {
            Some(volume) => volume,
            None => Arc::new(volume(workload, unit)?),
        };
        pairs += volume.by_subscription.len();
        if pairs > MAX_PAIRS {
            return Err(too_many_pairs("a unit"));
        }
        volumes.push(volume);
    }
    StagingPlan::new(workload, volumes).map(Some)
}

/// An edit leaves most units in their rows, and with the same inputs.
fn known_volume(earlier: &Plan, workload: Workload, unit: UnitId) -> Option<Arc<UnitVolume>> {
    let volume = earlier.staging.as_ref()?.units.get(unit)?;
    (earlier.workload().unit_inputs(unit) == workload.unit_inputs(unit)).then(|| Arc::clone(volume))
}

fn volume(workload: Workload, unit: UnitId) -> Result<UnitVolume, Problem> {
    UnitVolume::new(workload.unit_inputs(unit)).map_err(|OverflowAt(change)| {
        let place = match change {
            Some(row) => Rows::Changes(unit).at(row, Change::TABLE),
            None => unit.at(UnitOfRecovery::NAME),
        };
        place.problem(Overflow.to_string())
    })
}

fn compare(scenario: &Scenario, earlier: Option<&Plan>) -> Planned<ComparePlan> {
    let Some(inputs) = CompareInputs::new(scenario) else {
        return Planned::Absent;
    };
    match earlier {
        Some(plan) if CompareInputs::new(&plan.scenario).as_ref() == Some(&inputs) => {
            plan.compare.clone()
        }
        _ => ComparePlan::new(&inputs).into(),
    }
}
