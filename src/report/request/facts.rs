//! What every part of the request is written from.

use jiff::civil::Date;

use crate::plan::{Action, Plan};
use crate::report::advice::keyword_for_log;
use crate::scenario::{Name, Problem};
use crate::staging::{Keyword, Replay, StagingPlan, keyword_in_force};
use crate::text::cut;

/// Where a report's figures come from.
#[derive(Clone, Debug)]
pub struct Origin {
    /// The scenario's file, without its folder.
    pub file: String,
    pub date: Date,
    /// The what-if that the figures are for, and what it assumes.
    pub what_if: Option<(Name, String)>,
}

impl Origin {
    pub fn title(&self, plan: &Plan) -> String {
        let name = cut(plan.scenario.name.as_deref().unwrap_or(&self.file), 40);
        match &self.what_if {
            Some((what_if, _)) => format!("{name}, if: {}", what_if.short()),
            None => name,
        }
    }
}

pub(super) struct Request<'a> {
    pub plan: &'a Plan,
    pub staging: &'a StagingPlan,
    pub origin: &'a Origin,
    pub replay: Option<&'a Replay>,
}

impl<'a> Request<'a> {
    pub fn new(
        plan: &'a Plan,
        origin: &'a Origin,
        replay: Option<&'a Replay>,
    ) -> Result<Self, Problem> {
        let staging = plan.require_staging()?;
        Ok(Self {
            plan,
            staging,
            origin,
            replay,
        })
    }

    /// A replayed log that passes the advised size leaves the page with no size to ask for.
    pub fn action(&self) -> Action {
        let is_passed = |replay| keyword_for_log(self.plan, replay).is_some();
        let action = self
            .plan
            .action()
            .filter(|_| !self.replay.is_some_and(is_passed));
        action.unwrap_or(Action::Unproven)
    }

    pub fn in_force(&self) -> Keyword {
        keyword_in_force(&self.plan.scenario.staging)
    }
}
