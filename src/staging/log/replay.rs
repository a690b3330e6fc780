//! What a replay depends on, and what it finds.

use std::sync::Arc;

use serde::Serialize;

use super::classifier::{Classifier, Kind, KindId};
use super::level::SpaceHistory;
use super::overlaps::Overlaps;
use super::transaction::{Instant, Transaction};
use crate::quantity::{Bytes, Count, LogTime};
use crate::scenario::{
    BySubscription, ByTable, MeasuredOn, Name, ObservedPeak, Peak, PeakSource, Scenario,
    Subscription, SubscriptionId, Table, TableId, UnitOfRecovery,
};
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

/// All of a scenario that a replay depends on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReplayInputs {
    pub(super) names: ByTable<Name>,
    pub(super) tables: ByTable<ReplayedTable>,
    pub(super) subscriptions: BySubscription<Name>,
    pub(super) completed_groups: Count,
    pub(super) kinds: Vec<Kind>,
}

impl ReplayInputs {
    pub fn of(workload: Workload) -> Self {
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
            completed_groups: scenario.staging.completed_groups,
            kinds: Kind::all_in(scenario),
        }
    }
}

/// What the reading of a log found, besides its events.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LogFacts {
    /// Audit records don't say when a transaction committed, so its overlaps are understated.
    pub is_lower_bound: bool,
    /// Why the times were left out, if there are some that can't be read.
    pub unreadable_time: Option<String>,
    pub skipped_tables: Vec<SkippedTable>,
    /// The rows of a refresh, which is no transaction.
    pub refresh_rows: Count,
    pub ignored_columns: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SkippedTable {
    pub name: Name,
    pub rows: Count,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub inputs: ReplayInputs,
    pub facts: LogFacts,
    /// The log's last event.
    pub last: Instant,
    pub open_at_end: Count,
    /// One for each subscription and, last, one for all tables, unless the only subscription has
    /// them all.
    pub spaces: Vec<SpaceHistory>,
    /// Largest first.
    pub largest: Vec<Transaction>,
    pub(super) classifier: Classifier,
    pub overlaps: Overlaps,
    pub(super) most_rows: Vec<Count>,
}

impl Replay {
    pub fn subscriptions(&self) -> &[SpaceHistory] {
        &self.spaces[..self.inputs.subscriptions.len()]
    }

    pub fn all_tables(&self) -> &SpaceHistory {
        &self.spaces[self.spaces.len() - 1]
    }

    /// The kind that a unit stands for, if the log has any such transaction.
    pub fn kind_of(&self, unit: &UnitOfRecovery) -> Option<KindId> {
        let kind = self.classifier.kind_of(unit)?;
        (self.most_rows(kind).0 > 0).then_some(kind)
    }

    /// The rows of the longest transaction of a kind.
    pub fn most_rows(&self, kind: KindId) -> Count {
        self.most_rows.get(kind.0).copied().unwrap_or_default()
    }

    /// `None` if the log has no times, or any that can't be read.
    pub fn time_of(&self, instant: Instant) -> Option<LogTime> {
        instant
            .time
            .filter(|_| self.facts.unreadable_time.is_none())
    }

    /// Records each subscription's peak with backlog, dated by the log or else `today`.
    pub fn record_in(&self, draft: &mut Scenario, today: MeasuredOn) -> Result<(), String> {
        if self.facts.is_lower_bound {
            return Err(
                "audit records give only a lower bound, so their peak can't be recorded as a \
                 measurement"
                    .into(),
            );
        }
        let date = self
            .time_of(self.last)
            .map_or(today, |time| MeasuredOn(time.date()));
        let subscriptions = Arc::make_mut(&mut draft.subscriptions);
        if subscriptions.is_empty() {
            subscriptions.push(Subscription::of_every_table());
        }
        for (subscription, space) in subscriptions.iter_mut().zip(self.subscriptions()) {
            // A subscription that the log never touched hasn't been measured.
            if space.with_backlog.0 > 0 {
                subscription.record(Peak {
                    date,
                    bytes: ObservedPeak(space.with_backlog),
                    source: PeakSource::Replay,
                });
            }
        }
        Ok(())
    }
}
