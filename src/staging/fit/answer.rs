//! What `fit` finds.

use crate::quantity::{Bytes, Count};
use crate::scenario::{ByUnit, Scenario, SubscriptionId, UnitId};
use crate::staging::demand::Share;

/// Committing more often than every so many rows slows a program badly, so it is a last resort.
pub const SENSIBLE_COMMIT: Count = Count(100);

/// One change to one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    CommitEvery(UnitId, Count),
    Concurrency(UnitId, Count),
}

impl Remedy {
    fn is_last_resort(&self) -> bool {
        matches!(self, Self::CommitEvery(_, rows) if *rows < SENSIBLE_COMMIT)
    }

    pub fn apply(self, draft: &mut Scenario) {
        match self {
            Self::CommitEvery(unit, rows) => draft.unit_mut(unit).plan_commits(rows),
            Self::Concurrency(unit, most) => draft.unit_mut(unit).concurrency = most,
        }
    }
}

/// The largest values that fit, each by that change to one unit alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Alone {
    pub commit_every: Option<Count>,
    pub concurrency: Option<Count>,
}

/// A unit, and after how many rows it commits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Commits {
    pub unit: UnitId,
    pub every: Count,
}

/// The subscription that is still largest when every splittable unit commits after each row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obstacle {
    pub subscription: SubscriptionId,
    pub required: Bytes,
    /// What each unit then holds there, largest first.
    pub shares: Vec<Share>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fit {
    pub budget: Bytes,
    pub fits_already: bool,
    pub alone: ByUnit<Alone>,
    /// Commits that fit together.
    pub combined: Option<Vec<Commits>>,
    pub obstacle: Option<Obstacle>,
    /// The most completed groups at which it fits, where the backlog is most of the size.
    pub completed_groups: Option<Count>,
    /// The subscriptions whose observed peak, which the search leaves out, is over the budget.
    pub observed_over: Vec<SubscriptionId>,
}

impl Fit {
    pub fn single_remedies(&self) -> Vec<Remedy> {
        let mut remedies = Vec::new();
        for (unit, alone) in self.alone.iter_enumerated() {
            if let Some(rows) = alone.commit_every {
                remedies.push(Remedy::CommitEvery(unit, rows));
            }
            if let Some(most) = alone.concurrency {
                remedies.push(Remedy::Concurrency(unit, most));
            }
        }
        remedies
    }

    pub fn combined_remedies(&self) -> Vec<Remedy> {
        let all = self.combined.iter().flatten();
        all.map(|commits| Remedy::CommitEvery(commits.unit, commits.every))
            .collect()
    }

    /// Whether the combined answer has a unit commit more often than is sensible.
    pub fn needs_last_resort(&self) -> bool {
        self.combined_remedies().iter().any(Remedy::is_last_resort)
    }

    /// The single remedies, without a last resort when the combined answer needs none.
    pub fn advisable_remedies(&self) -> Vec<Remedy> {
        let mut remedies = self.single_remedies();
        if self.combined.is_some() && !self.needs_last_resort() {
            remedies.retain(|remedy| !remedy.is_last_resort());
        }
        remedies
    }

    pub fn has_answer(&self) -> bool {
        self.combined.is_some()
            || self.completed_groups.is_some()
            || !self.single_remedies().is_empty()
    }
}
