//! All of a scenario that a replay depends on.

use super::kind::TransactionKind;
use super::transaction::{RowCounts, TableRows};
use crate::quantity::{Bytes, Count};
use crate::scenario::{BySubscription, ByTable, Name, SubscriptionId, Table, TableId};
use crate::staging::cap::cap;
use crate::staging::engine::RowKind;
use crate::staging::inputs::Workload;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct ReplayedTable {
    image_bytes: Bytes,
    pub subscriptions: Vec<SubscriptionId>,
}

impl ReplayedTable {
    pub fn bytes_of(&self, images: u64) -> u64 {
        self.image_bytes.0.saturating_mul(images)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReplayInputs {
    pub(super) names: ByTable<Name>,
    pub(super) tables: ByTable<ReplayedTable>,
    pub(super) subscriptions: BySubscription<Name>,
    pub(super) completed_groups: Count,
    pub(super) cap: Bytes,
    pub(super) kinds: Vec<TransactionKind>,
}

impl ReplayInputs {
    /// Keeps the rows of the tables that some subscription has.
    pub(super) fn replicated(&self, rows: &[(TableId, RowCounts)]) -> TableRows {
        let is_replicated =
            |(table, _): &(TableId, _)| !self.tables[*table].subscriptions.is_empty();
        rows.iter().copied().filter(is_replicated).collect()
    }

    /// What some rows hold in one subscription's space.
    pub(super) fn bytes_in(&self, id: SubscriptionId, rows: &[(TableId, RowCounts)]) -> u64 {
        let own = rows
            .iter()
            .filter(|(table, _)| self.tables[*table].subscriptions.contains(&id));
        let bytes = own.map(|(table, rows)| self.tables[*table].bytes_of(rows.images()));
        bytes.fold(0, u64::saturating_add)
    }

    /// The subscriptions that have any of these tables, each once.
    pub(super) fn subscriptions_of(
        &self,
        tables: impl Iterator<Item = TableId>,
    ) -> Vec<SubscriptionId> {
        let all = tables.flat_map(|table| &self.tables[table].subscriptions);
        let mut all = Vec::from_iter(all.copied());
        all.sort_unstable();
        all.dedup();
        all
    }

    pub fn new(workload: Workload) -> Self {
        let Workload {
            scenario,
            membership,
            ..
        } = workload;
        let table = |(id, table): (TableId, &Table)| ReplayedTable {
            image_bytes: RowKind::InsertOrDelete.cost(table.record_length),
            subscriptions: membership.subscriptions_of(id).to_vec(),
        };
        Self {
            names: scenario.table_names().iter().cloned().collect(),
            tables: scenario.tables().map(table).collect(),
            subscriptions: membership.names.clone(),
            completed_groups: scenario.staging.groups(),
            cap: cap(&scenario.staging).0,
            kinds: TransactionKind::all_in(scenario),
        }
    }
}
