//! Ours: the units and tables behind a subscription's size, and how far each unit can grow.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::fmt;
use std::sync::Arc;

use foldhash::HashMap;

use super::cap::cap;
use super::commits::Pieces;
use super::demand::{Share, SpaceDemand, plus_percent};
use super::formula::UnitVolume;
use super::inputs::Workload;
use super::sizing::StagingPlan;
use crate::quantity::{Bytes, Count, Decimal, Ratio, largest_passing};
use crate::scenario::{BySubscription, SubscriptionId, TableId, UnitId};

/// A unit or a table, and its concurrency x ChangeVolume in a subscription.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause<Id> {
    pub id: Id,
    pub bytes: Bytes,
    pub share: Ratio,
}

/// Ranks causes with the largest first, and in the file's order at a tie.
fn ranked<Id: Ord + Copy>(mut parts: Vec<(Id, Bytes)>) -> Vec<Cause<Id>> {
    parts.retain(|(_, bytes)| bytes.0 > 0);
    parts.sort_unstable_by_key(|&(id, bytes)| (Reverse(bytes), id));
    let all = parts.iter().map(|(_, bytes)| bytes.0).sum();
    parts
        .into_iter()
        .map(|(id, bytes)| Cause {
            id,
            bytes,
            share: Ratio::new(bytes.0, all),
        })
        .collect()
}

impl StagingPlan {
    /// Ranks the units of the period that the subscription is sized for.
    pub fn unit_causes(
        &self,
        workload: Workload,
        subscription: SubscriptionId,
    ) -> Vec<Cause<UnitId>> {
        let shares = self.spaces[subscription].deciding_shares(workload.periods);
        ranked(shares.map(|share| (share.unit, share.total)).collect())
    }

    pub fn table_causes(
        &self,
        workload: Workload,
        subscription: SubscriptionId,
    ) -> Vec<Cause<TableId>> {
        let own = &workload.membership.tables[subscription];
        let mut totals: HashMap<TableId, Bytes> =
            own.iter().map(|&table| (table, Bytes::ZERO)).collect();
        for share in self.spaces[subscription].deciding_shares(workload.periods) {
            let unit = &workload.scenario[share.unit];
            let tables = workload.links.tables_of(share.unit);
            let mut add = |table: TableId, bytes: Bytes| {
                if let Some(total) = totals.get_mut(&table) {
                    total.0 += bytes.0 * unit.concurrency.0;
                }
            };
            let inputs = workload.unit_inputs(share.unit);
            if share.volumes.change_volume == share.volumes.whole && !inputs.has_unknown_tables() {
                for (&table, &bytes) in tables.iter().zip(&self.units[share.unit].terms) {
                    add(table, bytes);
                }
            } else {
                let pieces = Pieces::new(inputs).within(subscription);
                for (piece, rows) in pieces.costliest(unit.commit_every) {
                    add(piece.table, piece.bytes(rows));
                }
            }
        }
        ranked(totals.into_iter().collect())
    }
}

/// How far a unit's row counts can rise before the required bytes pass the cap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CanGrow {
    /// The cap is passed already.
    No,
    Percent(Count),
    /// More than `MAX_PERCENT`.
    Plenty,
}

impl CanGrow {
    const MAX_PERCENT: u64 = 1000;
}

impl fmt::Display for CanGrow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::No => f.write_str("none"),
            Self::Percent(percent) => write!(f, "+{percent}%"),
            Self::Plenty => write!(f, ">{}%", Count(Self::MAX_PERCENT)),
        }
    }
}

/// Tries out the growth of one unit at a time, by the formula.
pub struct Growth<'a> {
    workload: Workload<'a>,
    plan: &'a StagingPlan,
    spaces: OnceCell<BySubscription<SpaceDemand<'a>>>,
}

impl<'a> Growth<'a> {
    pub fn new(workload: Workload<'a>, plan: &'a StagingPlan) -> Self {
        Self {
            workload,
            plan,
            spaces: OnceCell::new(),
        }
    }

    pub fn can_grow(&self, unit: UnitId) -> CanGrow {
        if self.plan.required > cap(&self.workload.scenario.staging).0 {
            return CanGrow::No;
        }
        let mut others = self.spaces_without(unit);
        let mut fits = |percent| self.fits(unit, percent, &mut others).unwrap_or(false);
        if fits(CanGrow::MAX_PERCENT + 1) {
            return CanGrow::Plenty;
        }
        match largest_passing(0, CanGrow::MAX_PERCENT, fits) {
            Some(percent) => CanGrow::Percent(Count(percent)),
            None => CanGrow::No,
        }
    }

    /// The spaces that a unit reaches, with only the other units in them.
    fn spaces_without(&self, unit: UnitId) -> Vec<SpaceDemand<'a>> {
        let all = self.spaces.get_or_init(|| {
            self.plan
                .spaces
                .iter()
                .map(|space| SpaceDemand::new(self.workload.periods, &space.shares))
                .collect()
        });
        let mut spaces = Vec::new();
        for &(id, _) in &self.plan.units[unit].by_subscription {
            let shares = &self.plan.spaces[id].shares;
            let mut space = all[id].clone();
            if let Ok(own) = shares.binary_search_by_key(&unit, |share| share.unit) {
                space.take(&shares[own]);
            }
            spaces.push(space);
        }
        spaces
    }

    /// Says whether the unit fits after this growth, or gives `None` if a figure overflows.
    fn fits(&self, id: UnitId, percent: u64, others: &mut [SpaceDemand]) -> Option<bool> {
        let scenario = self.workload.scenario;
        let options = &scenario.staging;
        let mut changes = scenario[id].changes.to_vec();
        for change in &mut changes {
            change.scale(Decimal::whole(100 + percent)).ok()?;
        }
        let changes = Arc::new(changes);
        let volume = UnitVolume::new(self.workload.unit_inputs(id).with_counts(&changes)).ok()?;
        for (&(_, volumes), space) in volume.by_subscription.iter().zip(others) {
            let share = Share::new(scenario, id, scenario[id].concurrency, volumes).ok()?;
            space.add(&share);
            let required = plus_percent(space.needed(options), options.headroom());
            space.take(&share);
            if required > cap(options).0.wide() {
                return Some(false);
            }
        }
        Some(true)
    }
}
