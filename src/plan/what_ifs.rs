//! A plan and its what-ifs, side by side. They are planned only when somebody looks at them.

use std::sync::Arc;

use super::data::Plan;
use super::finding::Finding;
use crate::quantity::{Bytes, Movement};
use crate::scenario::{Cap, Name, Owner, Problem, Rows, Scenario, UnitId, WhatIf, WhatIfId};
use crate::staging::Keyword;

#[derive(Debug)]
pub struct WhatIfResults {
    base: Scenario,
    /// One for each what-if.
    pub cases: Vec<Result<WhatIfResult, Problem>>,
}

/// A what-if, planned.
#[derive(Debug, PartialEq)]
pub struct WhatIfResult {
    pub name: Name,
    /// There is no answer if there is nothing to size.
    pub answer: Option<Answer>,
    /// The units that one subscription held whole, and that none would.
    pub split_units: Vec<Name>,
    /// Says which units lose their `waiting`, if any do.
    pub lost_waiting: Option<String>,
}

/// The figures by which plans are compared. Hundreds of whole plans wouldn't fit in memory.
#[derive(Debug, PartialEq)]
pub struct Answer {
    pub required: Bytes,
    pub keyword: Keyword,
    pub total_change_volume: Bytes,
    pub formula_keyword: Keyword,
    pub stg64limit: Cap,
    pub subscription: Name,
    pub is_decided_by_peak: bool,
    /// This puts the subscription and the peak into words.
    pub decider: String,
}

impl WhatIfResults {
    pub fn new(base: &Plan) -> Self {
        let case = |(id, _)| WhatIfResult::new(base, id).map(|(result, _)| result);
        Self {
            base: base.scenario.clone(),
            cases: base.scenario.what_ifs().map(case).collect(),
        }
    }

    pub fn is_of(&self, plan: &Plan) -> bool {
        self.base == plan.scenario
    }

    /// Every case, unless one can't be planned.
    pub fn complete(&self) -> Result<Vec<&WhatIfResult>, Problem> {
        let cases = self.cases.iter().map(Result::as_ref);
        cases.map(|case| case.map_err(Problem::clone)).collect()
    }
}

impl WhatIfResult {
    /// Gives the result with its plan, which has no what-ifs of its own.
    fn new(base: &Plan, id: WhatIfId) -> Result<(Self, Plan), Problem> {
        let mut scenario = base.scenario.with_what_if(id)?;
        scenario.what_ifs = Arc::default();
        let place = Rows::WhatIfs.at(id.0, WhatIf::NAME);
        let blame = |problem: Problem| place.problem(problem.to_string());
        let plan = base.edited(scenario).map_err(blame)?;
        let mut split_units = Vec::new();
        if plan.scenario.subscriptions != base.scenario.subscriptions {
            let is_split = |&(id, _): &_| is_held_whole(base, id) && !is_held_whole(&plan, id);
            let units = plan.scenario.units().filter(is_split);
            split_units.extend(units.map(|(_, unit)| unit.name.clone()));
        }
        let result = Self {
            name: base.scenario.what_ifs[id.0].name.clone(),
            answer: plan.answer(),
            lost_waiting: base.lost_waiting(&plan.scenario),
            split_units,
        };
        Ok((result, plan))
    }

    /// How far it moves the required bytes.
    pub fn difference(&self, base: &Plan) -> Movement {
        let required = self.answer.as_ref().map(|answer| answer.required);
        Movement::between(base.required(), required.unwrap_or_default())
    }
}

/// Whether one subscription holds all of a unit's replicated changes.
fn is_held_whole(plan: &Plan, unit: UnitId) -> bool {
    let Some(staging) = &plan.staging else {
        return true;
    };
    let volume = &staging.units[unit];
    let terms = plan.links.tables_of(unit).iter().zip(&volume.terms);
    let replicated =
        terms.filter(|&(&table, _)| !plan.membership.subscriptions_of(table).is_empty());
    let bytes: u64 = replicated.map(|(_, bytes)| bytes.0).sum();
    let mut held = volume.by_subscription.iter().map(|(_, own)| own.whole.0);
    let is_unknown = plan.workload().unit_inputs(unit).has_unknown_tables();
    bytes == 0 || is_unknown || held.any(|held| held == bytes)
}

impl Plan {
    pub fn answer(&self) -> Option<Answer> {
        let staging = self.staging.as_ref()?;
        let space = staging.deciding_space();
        Some(Answer {
            required: staging.required,
            keyword: staging.keyword,
            total_change_volume: staging.total_change_volume,
            formula_keyword: staging.formula_keyword,
            stg64limit: staging.stg64limit,
            subscription: self.membership.names[staging.deciding].clone(),
            is_decided_by_peak: space.is_decided_by_peak(),
            decider: self.decider(staging),
        })
    }

    /// One what-if, with its plan. It refuses a pattern that matches nothing.
    pub fn what_if(&self, id: WhatIfId) -> Result<(WhatIfResult, Plan), Problem> {
        let is_own = |finding: &&Finding| match finding.place.owner {
            Owner::Row(Rows::Steps(own), _) => own == id,
            _ => false,
        };
        let case = WhatIfResult::new(self, id)?;
        match self.findings.iter().find(is_own) {
            Some(finding) => Err(finding.place.problem(&finding.message)),
            None => Ok(case),
        }
    }

    /// The plan with a what-if applied. It refuses one after which another couldn't be planned.
    pub fn applying(&self, id: WhatIfId) -> Result<Self, Problem> {
        let (applied, _) = self.what_if(id)?;
        let plan = self.edited(self.scenario.with_what_if(id)?)?;
        let others = self.scenario.what_ifs().filter(|&(other, _)| other != id);
        for ((before, other), after) in others.zip((0..).map(WhatIfId)) {
            if let Err(problem) = WhatIfResult::new(&plan, after)
                && WhatIfResult::new(self, before).is_ok()
            {
                let message = format!(
                    "once {} is applied, the what-if {} can't be planned ({}): change or remove \
     it first",
                    applied.name, other.name, problem.message
                );
                return Err(Rows::WhatIfs.at(before.0, WhatIf::NAME).problem(message));
            }
        }
        Ok(plan)
    }
}
