//! Ours: the units and tables behind a subscription's size, and how far each unit can grow.

use std::cmp::Reverse;
use std::fmt;
use std::sync::Arc;

use foldhash::HashMap;

use super::cap::cap;
use super::commits::Pieces;
use super::demand::{Demand, Share};
use super::formula::UnitVolume;
use super::inputs::Workload;
use super::size::{Floors, size};
use super::sizing::StagingPlan;
use crate::quantity::{Bytes, Count, Decimal, Ratio, largest_passing};
use crate::scenario::{SubscriptionId, TableId, UnitId};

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
    pub fn unit_causes(&self, subscription: SubscriptionId) -> Vec<Cause<UnitId>> {
        let shares = self.spaces[subscription].shares.iter();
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
        for share in &self.spaces[subscription].shares {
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

impl StagingPlan {
    /// Tries out the growth of one unit, by the formula.
    pub fn can_grow(&self, workload: Workload, unit: UnitId) -> CanGrow {
        if self.required > cap(&workload.scenario.staging).0 {
            return CanGrow::No;
        }
        let without_it = |&(id, _): &(SubscriptionId, _)| self.spaces[id].demand_without(unit);
        let others = Vec::from_iter(self.units[unit].by_subscription.iter().map(without_it));
        let fits = |percent| fits(workload, unit, percent, &others).unwrap_or(false);
        if fits(CanGrow::MAX_PERCENT + 1) {
            return CanGrow::Plenty;
        }
        match largest_passing(0, CanGrow::MAX_PERCENT, fits) {
            Some(percent) => CanGrow::Percent(Count(percent)),
            None => CanGrow::No,
        }
    }
}

/// Says whether a unit fits after this growth, or gives `None` if a figure overflows. `others` is
/// the demand of the other units, in each space that it reaches.
fn fits(workload: Workload, id: UnitId, percent: u64, others: &[Demand]) -> Option<bool> {
    let scenario = workload.scenario;
    let mut changes = scenario[id].changes.to_vec();
    for change in &mut changes {
        change.scale(Decimal::whole(100 + percent)).ok()?;
    }
    let changes = Arc::new(changes);
    let volume = UnitVolume::new(workload.unit_inputs(id).with_counts(&changes)).ok()?;
    for (&(_, volumes), others) in volume.by_subscription.iter().zip(others) {
        let share = Share::new(scenario, id, scenario[id].concurrency, volumes).ok()?;
        let sum = size(others.with(&share), Floors::default(), &scenario.staging).ok()?;
        if sum.total > cap(&scenario.staging).0 {
            return Some(false);
        }
    }
    Some(true)
}
