//! A plan and its what-ifs, side by side. They are planned only when somebody looks at them.

use std::sync::Arc;

use super::data::Plan;
use super::finding::Finding;
use crate::quantity::Movement;
use crate::scenario::{Name, Owner, Problem, Rows, Scenario, UnitId, WhatIf, WhatIfId};

#[derive(Clone, Debug)]
pub struct Comparison {
    base: Scenario,
    /// One for each what-if.
    pub cases: Vec<Result<Arc<Case>, Problem>>,
}

/// A what-if, planned.
#[derive(Debug)]
pub struct Case {
    pub name: Name,
    /// It has no what-ifs of its own.
    pub plan: Plan,
    /// The units that one subscription held whole, and that none would.
    pub split_units: Vec<UnitId>,
}

fn without_what_ifs(scenario: &Scenario) -> Scenario {
    Scenario {
        what_ifs: Arc::default(),
        ..scenario.clone()
    }
}

impl Comparison {
    /// It is faster with the `earlier` comparison from before an edit.
    pub fn of(base: &Plan, earlier: Option<&Self>) -> Self {
        let has_same_base = earlier.is_some_and(|earlier| earlier.has_base_of(base));
        let mut cases = Vec::new();
        for (id, what_if) in base.scenario.what_ifs() {
            let known = earlier.and_then(|earlier| earlier.case_of(what_if));
            cases.push(match known {
                Some(case) if has_same_base => Ok(Arc::clone(case)),
                _ => Case::of(base, id, known.map_or(base, |case| &case.plan)).map(Arc::new),
            });
        }
        Self {
            base: base.scenario.clone(),
            cases,
        }
    }

    fn case_of(&self, what_if: &WhatIf) -> Option<&Arc<Case>> {
        let row = self
            .base
            .what_ifs
            .iter()
            .position(|known| known == what_if)?;
        self.cases[row].as_ref().ok()
    }

    /// Whether only what-ifs have been edited since.
    pub fn has_base_of(&self, plan: &Plan) -> bool {
        without_what_ifs(&self.base) == without_what_ifs(&plan.scenario)
    }

    pub fn is_of(&self, plan: &Plan) -> bool {
        self.base == plan.scenario
    }

    /// Every case, unless one can't be planned.
    pub fn complete(&self) -> Result<Vec<&Case>, Problem> {
        self.cases
            .iter()
            .map(|case| case.as_deref().map_err(Problem::clone))
            .collect()
    }
}

impl Case {
    /// `similar` is any plan whose results may be reused.
    fn of(base: &Plan, id: WhatIfId, similar: &Plan) -> Result<Self, Problem> {
        let scenario = without_what_ifs(&base.scenario.with_what_if(id)?);
        let blame = |problem: Problem| {
            Rows::WhatIfs
                .at(id.0, WhatIf::NAME)
                .problem(problem.to_string())
        };
        let plan = similar.after(scenario).map_err(blame)?;
        let mut split_units = Vec::new();
        if plan.scenario.subscriptions != base.scenario.subscriptions {
            let units = plan.scenario.units().map(|(unit, _)| unit);
            split_units.extend(
                units.filter(|&unit| is_held_whole(base, unit) && !is_held_whole(&plan, unit)),
            );
        }
        Ok(Self {
            name: base.scenario.what_ifs[id.0].name.clone(),
            plan,
            split_units,
        })
    }

    /// How far it moves the required bytes.
    pub fn difference(&self, base: &Plan) -> Movement {
        Movement::between(base.required(), self.plan.required())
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
    bytes == 0
        || volume
            .by_subscription
            .iter()
            .any(|(_, volumes)| volumes.whole.0 == bytes)
}

impl Plan {
    /// One what-if. Unlike a comparison, it refuses a pattern that matches nothing.
    pub fn case(&self, id: WhatIfId) -> Result<Case, Problem> {
        let is_own = |finding: &&Finding| match finding.place.owner {
            Owner::Row(Rows::Steps(own), _) => own == id,
            _ => false,
        };
        let case = Case::of(self, id, self)?;
        match self.findings.iter().find(is_own) {
            Some(finding) => Err(finding.place.problem(&finding.message)),
            None => Ok(case),
        }
    }

    /// The plan with a what-if made real.
    pub fn applying(&self, id: WhatIfId) -> Result<Self, Problem> {
        self.case(id)?.plan.after(self.scenario.with_what_if(id)?)
    }
}
