//! A workload, and the part of it that one unit's volume depends on.

use std::sync::Arc;

use super::membership::Membership;
use crate::quantity::{Bytes, Count, Decimal};
use crate::scenario::{Change, Links, Scenario, Shared, SubscriptionId, Table, TableId, UnitId};

/// A valid scenario, with its names resolved.
#[derive(Clone, Copy)]
pub struct Workload<'a> {
    pub scenario: &'a Scenario,
    pub links: &'a Links,
    pub membership: &'a Membership,
}

/// All that a unit's volume is computed from. The rest of the workload is hidden behind `changes`,
/// so whatever the formula can read is also compared before a volume is reused.
#[derive(Clone, Copy)]
pub struct UnitInputs<'a> {
    pub commit_every: Option<Count>,
    changes: &'a Shared<Change>,
    changed: &'a [TableId],
    tables: &'a Shared<Table>,
    membership: &'a Membership,
    links: &'a Links,
}

/// One change, with what the formula needs of its table.
#[derive(Clone, Copy, PartialEq)]
pub struct ChangeInputs<'a> {
    pub inserts: Count,
    pub updates: Count,
    pub deletes: Count,
    pub record_length: Bytes,
    pub filtered_percent: Decimal,
    pub subscriptions: &'a [SubscriptionId],
    /// If the change's table is unknown, these are the tables that it counts as in those
    /// subscriptions. The record length above is then the longest of all.
    pub stand_ins: &'a [TableId],
    pub table: TableId,
}

impl<'a> Workload<'a> {
    pub fn unit_inputs(self, unit: UnitId) -> UnitInputs<'a> {
        UnitInputs {
            commit_every: self.scenario[unit].commit_every,
            changes: &self.scenario[unit].changes,
            changed: self.links.tables_of(unit),
            tables: &self.scenario.tables,
            membership: self.membership,
            links: self.links,
        }
    }
}

impl<'a> UnitInputs<'a> {
    pub fn changes(self) -> impl ExactSizeIterator<Item = ChangeInputs<'a>> {
        self.changes
            .iter()
            .zip(self.changed)
            .map(move |(change, &id)| {
                let table = &self.tables[id.0];
                let unknown = self.links.unknown_table(change);
                ChangeInputs {
                    inserts: change.inserts,
                    updates: change.updates,
                    deletes: change.deletes,
                    record_length: table.record_length,
                    filtered_percent: table.filtered_percent,
                    subscriptions: unknown
                        .map_or(self.membership.subscriptions_of(id), |unknown| {
                            &unknown.subscriptions
                        }),
                    stand_ins: unknown.map_or(&[], |unknown| &unknown.longest),
                    table: id,
                }
            })
    }

    pub fn record_length(self, table: TableId) -> Bytes {
        self.tables[table.0].record_length
    }

    pub fn has_unknown_tables(self) -> bool {
        self.changes
            .iter()
            .any(|change| self.links.unknown_table(change).is_some())
    }

    /// Gives the same unit with other counts, for the same tables in the same order.
    pub(super) fn with_counts(self, changes: &'a Shared<Change>) -> Self {
        Self { changes, ..self }
    }

    /// Whether both look at the very same lists, which spares reading them.
    fn shares_lists_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(self.changes, other.changes)
            && Arc::ptr_eq(self.tables, other.tables)
            && std::ptr::eq(self.membership, other.membership)
    }
}

impl PartialEq for UnitInputs<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.commit_every == other.commit_every
            && (self.shares_lists_with(other)
                || (!self.has_unknown_tables() && self.changes().eq(other.changes())))
    }
}
