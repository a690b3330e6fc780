//! Ours: what to ask the application teams, in the order of how far an answer could lower the size.

use std::cmp::Reverse;

use serde::Serialize;

use super::demand::{Demand, Share};
use super::size::size;
use super::sizing::StagingPlan;
use super::space::Space;
use crate::quantity::{Bytes, Count};
use crate::scenario::ByUnit;
use crate::scenario::{Change, Place, Rows, Scenario, SubscriptionId, UnitId, UnitOfRecovery};

/// One thing that isn't known of a unit. It is open until its cell is filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ask {
    Tables,
    CommitEvery,
    Waiting,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub unit: UnitId,
    /// There is at least one.
    pub asks: Vec<Ask>,
    /// How far the size would fall without the unit.
    pub saves_at_most: Bytes,
    /// How far the sum over the subscriptions would fall.
    pub saves_in_all: Bytes,
}

impl Ask {
    /// Gives the cell that answers it.
    pub fn place(self, scenario: &Scenario, unit: UnitId) -> Place {
        match self {
            Self::Tables => {
                let row = row_of_any_table(&scenario[unit]).unwrap_or_default();
                Rows::Changes(unit).at(row, Change::TABLE)
            }
            Self::CommitEvery => unit.at(UnitOfRecovery::COMMIT_EVERY),
            Self::Waiting => unit.at(UnitOfRecovery::WAITING),
        }
    }
}

fn row_of_any_table(unit: &UnitOfRecovery) -> Option<usize> {
    unit.changes
        .iter()
        .position(|change| change.is_of_any_table() && change.has_rows())
}

impl StagingPlan {
    /// Gives every open question, with the one that could save the most first.
    pub fn questions(&self, scenario: &Scenario) -> Vec<Question> {
        let largest_first = self.largest_first();
        let has_a_large_backlog = self.large_backlogs();
        let mut questions = Vec::new();
        for unit in self.units.keys() {
            let asks = self.asks(scenario, unit, has_a_large_backlog[unit]);
            if asks.is_empty() {
                continue;
            }
            let without = |space: &Space, _: &Share| Some(space.demand_without(unit));
            let (saves_at_most, saves_in_all) =
                self.savings(scenario, unit, &largest_first, without);
            questions.push(Question {
                unit,
                asks,
                saves_at_most,
                saves_in_all,
            });
        }
        questions.sort_by_key(|question| Reverse((question.saves_at_most, question.saves_in_all)));
        questions
    }

    /// Gives how far the size would fall if a unit's `waiting` were 1.
    pub fn saved_if_one_waits(&self, scenario: &Scenario, unit: UnitId) -> Bytes {
        let mut answered = scenario.clone();
        answered.unit_mut(unit).waiting = Some(Count(1));
        let with_answer = |space: &Space, share: &Share| {
            let share =
                Share::new(&answered, unit, scenario[unit].concurrency, share.volumes).ok()?;
            Some(space.demand_without(unit).with(&share))
        };
        let largest_first = self.largest_first();
        self.savings(scenario, unit, &largest_first, with_answer).0
    }

    fn largest_first(&self) -> Vec<SubscriptionId> {
        let mut subscriptions = Vec::from_iter(self.spaces.keys());
        subscriptions.sort_by_key(|&id| Reverse(self.spaces[id].required()));
        subscriptions
    }

    fn shares_of(&self, unit: UnitId) -> impl Iterator<Item = (&Space, &Share)> {
        let reached = self.units[unit].by_subscription.iter();
        reached
            .filter_map(move |&(id, _)| Some((&self.spaces[id], self.spaces[id].share_of(unit)?)))
    }

    /// Says of each unit whether its backlog is over a tenth of some subscription's size.
    fn large_backlogs(&self) -> ByUnit<bool> {
        let mut is_large = ByUnit::from(vec![false; self.units.len()]);
        for space in &self.spaces {
            for share in &space.shares {
                is_large[share.unit] |= share.backlog.wide() * 10 > space.required().wide();
            }
        }
        is_large
    }

    fn asks(&self, scenario: &Scenario, id: UnitId, has_a_large_backlog: bool) -> Vec<Ask> {
        let unit = &scenario[id];
        let mut asks = Vec::new();
        if unit.concurrency == Count::ZERO || self.units[id].by_subscription.is_empty() {
            return asks;
        }
        if self.units[id].has_unknown_tables && row_of_any_table(unit).is_some() {
            asks.push(Ask::Tables);
        }
        if unit.is_upper_bound() && unit.commit_every.is_none() {
            asks.push(Ask::CommitEvery);
        }
        if unit.waiting.is_none() && scenario.staging.cover_backlog && has_a_large_backlog {
            asks.push(Ask::Waiting);
        }
        asks
    }

    /// Gives how far the size, and the sum over the subscriptions, fall when `lowered` gives the
    /// demand in each space that a unit reaches.
    fn savings(
        &self,
        scenario: &Scenario,
        unit: UnitId,
        largest_first: &[SubscriptionId],
        lowered: impl Fn(&Space, &Share) -> Option<Demand>,
    ) -> (Bytes, Bytes) {
        let mut spaces = largest_first.iter().map(|&id| &self.spaces[id]);
        let unreached = spaces.find(|space| space.share_of(unit).is_none());
        let mut required = unreached.map_or(Bytes::ZERO, Space::required);
        let mut saved_in_all = 0;
        for (space, share) in self.shares_of(unit) {
            let sum = lowered(space, share)
                .and_then(|demand| size(demand, space.floors, &scenario.staging).ok());
            let lower = sum.map_or(space.required(), |sum| sum.total);
            required = required.max(lower);
            saved_in_all += space.required().above(lower).0;
        }
        (self.required.above(required), Bytes(saved_in_all))
    }
}
