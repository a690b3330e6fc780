//! What a replay depends on, and what it finds.

use std::sync::Arc;

use super::event::LogFacts;
use super::meetings::Meetings;
use super::timeline::Moment;
use super::transaction::{Instant, Transaction};
use crate::quantity::{Bytes, Count, LogTime};
use crate::scenario::{
    BySubscription, ByTable, MeasuredOn, Name, ObservedPeak, Peak, PeakSource, Scenario,
    Subscription, SubscriptionId, Table, TableId,
};
use crate::staging::inputs::Workload;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct ReplayedTable {
    pub record_length: Bytes,
    pub subscriptions: Vec<SubscriptionId>,
}

/// All of a scenario that a replay depends on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReplayInputs {
    pub(super) names: ByTable<Name>,
    pub(super) tables: ByTable<ReplayedTable>,
    pub(super) subscriptions: BySubscription<Name>,
    pub(super) completed_groups: Count,
}

impl ReplayInputs {
    pub fn of(workload: Workload) -> Self {
        let Workload {
            scenario,
            membership,
            ..
        } = workload;
        let table = |(id, table): (TableId, &Table)| ReplayedTable {
            record_length: table.record_length,
            subscriptions: membership.subscriptions_of(id).to_vec(),
        };
        Self {
            names: scenario.table_names().iter().cloned().collect(),
            tables: scenario.tables().map(table).collect(),
            subscriptions: membership.names.clone(),
            completed_groups: scenario.staging.completed_groups,
        }
    }
}

/// The peak of one subscription's own space.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpacePeak {
    pub name: Name,
    pub peak: Bytes,
    pub with_backlog: Bytes,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    pub inputs: ReplayInputs,
    /// The subscription whose tables alone were counted, if it wasn't all tables.
    pub only: Option<SubscriptionId>,
    pub facts: LogFacts,
    /// The log's last event.
    pub last: Instant,
    pub peak: Moment,
    pub peak_with_backlog: Bytes,
    pub open_at_end: Count,
    pub subscriptions: Vec<SpacePeak>,
    /// In order. The peak is among them.
    pub moments: Vec<Moment>,
    /// Largest first.
    pub largest: Vec<Transaction>,
    pub meetings: Meetings,
}

impl Replay {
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
        for (subscription, space) in subscriptions.iter_mut().zip(&self.subscriptions) {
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
