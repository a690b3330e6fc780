//! A scenario's every figure and finding, as data. Screens and exports show a `Plan`, and compute
//! nothing themselves.

mod diff;
mod findings;
mod reuse;
mod verdict;

use std::sync::Arc;

pub use diff::{Diff, InputChange, UnitChange, UnitMovement};
pub use findings::{Code, Finding, Level, Topic};
use reuse::{same_members, same_membership};
pub use verdict::Verdict;

use crate::compare::{ComparePlan, Schedule, Shortfall, schedule};
use crate::load::LoadPlan;
use crate::scenario::{Compare, Links, Load, Owner, Problem, Rows, Scenario};
use crate::staging::{Membership, StagingPlan, Workload};

/// A section's plan. Editing one cell at a time passes through states that can't be planned, such
/// as shares that don't add up yet, so that is a state of the plan and not a failure to make one.
#[derive(Clone, Debug, PartialEq)]
pub enum Planned<T> {
    Absent,
    Incomplete(Problem),
    Ready(Arc<T>),
}

impl<T> Planned<T> {
    fn new(result: Option<Result<T, Problem>>) -> Self {
        result.map_or(Self::Absent, |result| {
            result.map_or_else(Self::Incomplete, |plan| Self::Ready(plan.into()))
        })
    }

    pub fn ready(&self) -> Option<&T> {
        if let Self::Ready(plan) = self {
            Some(plan)
        } else {
            None
        }
    }

    pub fn problem(&self) -> Option<&Problem> {
        if let Self::Incomplete(problem) = self {
            Some(problem)
        } else {
            None
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub scenario: Scenario,
    pub links: Links,
    pub membership: Arc<Membership>,
    /// `None` with no units of recovery.
    pub staging: Option<StagingPlan>,
    pub compare: Planned<ComparePlan>,
    pub load: Planned<LoadPlan>,
    /// Errors first.
    pub findings: Vec<Finding>,
}

pub fn evaluate(scenario: &Scenario) -> Result<Plan, Problem> {
    Plan::new(scenario.clone(), None)
}

impl Plan {
    /// The same as `evaluate`, but faster: whatever an edit can't have changed is taken from this
    /// plan.
    pub fn after(&self, edited: Scenario) -> Result<Self, Problem> {
        Self::new(edited, Some(self))
    }

    fn new(scenario: Scenario, earlier: Option<&Self>) -> Result<Self, Problem> {
        let links = scenario.validate_after(earlier.map(|plan| (&plan.scenario, &plan.links)))?;
        let membership = match earlier.filter(|plan| same_membership(&plan.scenario, &scenario)) {
            Some(plan) => Arc::clone(&plan.membership),
            None => Arc::new(Membership::of(&scenario)),
        };
        let staging = reuse::size(
            Workload {
                scenario: &scenario,
                links: &links,
                membership: &membership,
            },
            earlier,
        )?;
        let same_compare = |old: &&Self| {
            old.scenario.compare == scenario.compare && same_members(&old.scenario, &scenario)
        };
        let compare = match earlier.filter(same_compare) {
            Some(plan) => plan.compare.clone(),
            None => Planned::new(
                scenario
                    .compare
                    .as_ref()
                    .map(|compare| ComparePlan::new(compare, &scenario.tables)),
            ),
        };
        let load = scenario.load.as_ref().zip(links.load_table);
        let load =
            Planned::new(load.map(|(load, table)| LoadPlan::new(load, &scenario.tables, table)));
        let mut plan = Self {
            scenario,
            links,
            membership,
            staging,
            compare,
            load,
            findings: vec![],
        };
        plan.findings = findings::findings(&plan);
        Ok(plan)
    }

    /// The plan with the compare bins dealt to the runs as evenly as they can be.
    pub fn scheduled(&self) -> Result<(Self, Option<Shortfall>), Problem> {
        let absent = || {
            Owner::Scenario
                .at(Scenario::COMPARE)
                .problem("there is no compare section: add one, with its runs")
        };
        let Schedule { compare, shortfall } = schedule(
            self.scenario.compare.as_ref().ok_or_else(absent)?,
            &self.scenario.tables,
        )?;
        Ok((
            self.after(Scenario {
                compare: Some(compare),
                ..self.scenario.clone()
            })?,
            shortfall,
        ))
    }

    /// The compare section and its plan, if it has one.
    pub fn compare_section(&self) -> Option<(&Compare, &ComparePlan)> {
        self.scenario.compare.as_ref().zip(self.compare.ready())
    }

    /// The load section and its plan, if it has one.
    pub fn load_section(&self) -> Option<(&Load, &LoadPlan)> {
        self.scenario.load.as_ref().zip(self.load.ready())
    }

    pub fn workload(&self) -> Workload<'_> {
        Workload {
            scenario: &self.scenario,
            links: &self.links,
            membership: &self.membership,
        }
    }

    /// Fails if a section is incomplete. No report leaves one out in silence.
    pub fn require_complete(&self) -> Result<(), Problem> {
        self.compare
            .problem()
            .or(self.load.problem())
            .map_or(Ok(()), |problem| Err(problem.clone()))
    }

    pub fn require_staging(&self) -> Result<&StagingPlan, Problem> {
        let place = Rows::Units.place();
        self.staging.as_ref().ok_or_else(|| {
            place.problem("there are no units of recovery, so there is nothing to size")
        })
    }

    /// Whether a trace replays to the same figures under this plan as under `other`.
    pub fn replays_like(&self, other: &Scenario) -> bool {
        let own = &self.scenario;
        same_membership(own, other)
            && own.staging.completed_groups == other.staging.completed_groups
            && own
                .tables
                .iter()
                .zip(other.tables.iter())
                .all(|(own, other)| own.record_length == other.record_length)
    }

    pub fn has_errors(&self) -> bool {
        self.findings
            .iter()
            .any(|finding| finding.level() == Level::Error)
    }

    /// The errors and warnings that bear on one topic.
    pub fn cautions(&self, topic: Topic) -> impl Iterator<Item = &Finding> {
        self.findings
            .iter()
            .filter(move |finding| finding.code.topic() == topic && finding.level() != Level::Note)
    }
}
