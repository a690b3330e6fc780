//! Runs a log through the staging rules, to find what it would really have held.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::event::{Ending, Event, Lane, Operation};
use super::gauge::Gauge;
use super::kinds::{KindId, Kinds, Tally};
use crate::quantity::{Bytes, Count, Overflow};
use crate::scenario::{BySubscription, ByTable, Name, SubscriptionId, TableId};
use crate::staging::inputs::Workload;

/// All of a scenario that a replay depends on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReplayInputs {
    names: ByTable<Name>,
    record_lengths: ByTable<Bytes>,
    subscriptions_of: ByTable<Vec<SubscriptionId>>,
    subscriptions: BySubscription<Name>,
    completed_groups: Count,
}

impl ReplayInputs {
    pub fn of(workload: Workload) -> Self {
        let Workload {
            scenario,
            membership,
            ..
        } = workload;
        Self {
            names: scenario.table_names().iter().cloned().collect(),
            record_lengths: scenario
                .tables
                .iter()
                .map(|table| table.record_length)
                .collect(),
            subscriptions_of: scenario
                .tables()
                .map(|(id, _)| membership.subscriptions_of(id).to_vec())
                .collect(),
            subscriptions: membership.names.clone(),
            completed_groups: scenario.staging.completed_groups,
        }
    }
}

/// The units of one kind that were open at the peak.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct OpenUnits {
    pub unit: Name,
    pub open: Count,
    pub bytes: Bytes,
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
    pub events: Count,
    /// Over all tables together.
    pub peak: Bytes,
    pub peak_event: Count,
    pub peak_with_backlog: Bytes,
    pub open_at_end: Count,
    /// Largest first.
    pub at_peak: Vec<OpenUnits>,
    pub subscriptions: Vec<SpacePeak>,
    /// The most held in each of up to `CHART_POINTS` equal stretches of the log.
    pub chart: Vec<Bytes>,
}

const CHART_POINTS: usize = 1024;

#[derive(Default)]
struct OpenTransaction {
    bytes: u128,
    plan: Option<KindId>,
    /// Kept only while the plan is unknown, to find the shape.
    tally: Tally,
    by_subscription: Vec<(SubscriptionId, u128)>,
    /// The last peak before its latest change, and what it held then. So a new peak costs nothing,
    /// however many transactions are open.
    noted_peak: u64,
    noted_bytes: u128,
}

impl OpenTransaction {
    fn held_at(&self, peak_event: u64) -> u128 {
        if self.noted_peak == peak_event {
            self.noted_bytes
        } else {
            self.bytes
        }
    }
}

/// Takes a log's events, one at a time.
#[derive(Default)]
pub struct Replayer {
    inputs: ReplayInputs,
    events: u64,
    open: Vec<OpenTransaction>,
    all: Gauge,
    spaces: BySubscription<Gauge>,
    kinds: Kinds,
    peak_event: u64,
    /// What each transaction that was open at the peak, and has ended since, held then.
    at_peak: BTreeMap<KindId, Vec<u128>>,
    chart: Chart,
}

impl Replayer {
    pub fn new(inputs: ReplayInputs) -> Self {
        Self {
            spaces: vec![Gauge::default(); inputs.subscriptions.len()].into(),
            inputs,
            ..Self::default()
        }
    }

    pub fn take(&mut self, event: Event) {
        self.events += 1;
        match event {
            Event::Change {
                lane,
                table,
                operation,
                plan,
            } => self.change(lane, table, operation, plan),
            Event::End { lane, ending } => self.end(lane, ending),
            Event::EmptyEnd => {}
        }
        self.chart.record(self.events - 1, self.all.open);
    }

    fn change(&mut self, lane: Lane, table: TableId, operation: Operation, plan: Option<Name>) {
        let bytes = operation
            .row_kind()
            .cost(self.inputs.record_lengths[table])
            .wide();
        let transaction = lane.of(&mut self.open);
        transaction.noted_bytes = transaction.held_at(self.peak_event);
        transaction.noted_peak = self.peak_event;
        transaction.bytes += bytes;
        if let Some(plan) = plan {
            transaction.plan = Some(self.kinds.of_plan(&plan));
        }
        if transaction.plan.is_none() {
            transaction
                .tally
                .entry(table)
                .or_default()
                .add(operation, 1);
        }
        if self.all.open + bytes > self.all.peak {
            self.peak_event = self.events;
            self.at_peak.clear();
        }
        self.all.add(bytes);
        for &space in &self.inputs.subscriptions_of[table] {
            self.spaces[space].add(bytes);
            match transaction
                .by_subscription
                .iter_mut()
                .find(|(held_in, _)| *held_in == space)
            {
                Some((_, held)) => *held += bytes,
                None => transaction.by_subscription.push((space, bytes)),
            }
        }
    }

    fn end(&mut self, lane: Lane, ending: Ending) {
        let groups = self.inputs.completed_groups;
        let transaction = lane.of(&mut self.open);
        let held = transaction.held_at(self.peak_event);
        if held > 0 {
            let kind = match transaction.plan {
                Some(kind) => kind,
                None => self.kinds.of_shape(&transaction.tally, &self.inputs.names),
            };
            self.at_peak.entry(kind).or_default().push(held);
        }
        self.all.free(transaction.bytes, ending, groups);
        for (space, bytes) in transaction.by_subscription.drain(..) {
            self.spaces[space].free(bytes, ending, groups);
        }
        transaction.tally.clear();
        transaction.bytes = 0;
        transaction.plan = None;
        transaction.noted_bytes = 0;
    }

    pub fn finish(mut self) -> Result<Replay, Overflow> {
        let open_at_end = self
            .open
            .iter()
            .filter(|open| open.bytes > 0)
            .count()
            .into();
        for lane in 0..self.open.len() {
            self.end(Lane(lane), Ending::Rollback);
        }
        let mut at_peak = Vec::new();
        for (kind, held) in &self.at_peak {
            at_peak.push(OpenUnits {
                unit: self.kinds.names[kind.0].clone(),
                open: held.len().into(),
                bytes: Bytes::checked(held.iter().sum())?,
            });
        }
        at_peak.sort_by_key(|units| Reverse(units.bytes));
        let mut subscriptions = Vec::new();
        for (name, gauge) in self.inputs.subscriptions.iter().zip(&self.spaces) {
            subscriptions.push(SpacePeak {
                name: name.clone(),
                peak: Bytes::checked(gauge.peak)?,
                with_backlog: Bytes::checked(gauge.peak_with_backlog)?,
            });
        }
        Ok(Replay {
            events: Count(self.events),
            peak: Bytes::checked(self.all.peak)?,
            peak_event: Count(self.peak_event),
            peak_with_backlog: Bytes::checked(self.all.peak_with_backlog)?,
            open_at_end,
            at_peak,
            subscriptions,
            chart: self
                .chart
                .points
                .into_iter()
                .map(Bytes::checked)
                .collect::<Result<_, _>>()?,
            inputs: self.inputs,
        })
    }
}

/// Maxima over a log of unknown length: when the points run out, each pair becomes one.
#[derive(Default)]
struct Chart {
    points: Vec<u128>,
    halvings: u32,
}

impl Chart {
    fn record(&mut self, index: u64, held: u128) {
        if (index >> self.halvings) as usize == CHART_POINTS {
            self.points = self
                .points
                .chunks(2)
                .filter_map(|pair| pair.iter().copied().max())
                .collect();
            self.halvings += 1;
        }
        match self.points.get_mut((index >> self.halvings) as usize) {
            Some(point) => *point = held.max(*point),
            None => self.points.push(held),
        }
    }
}

impl Replay {
    /// The chart in `width` columns, each the most held in its stretch, so that no peak is lost.
    pub fn chart_columns(&self, width: usize) -> Vec<Bytes> {
        let edge = |column: usize| column * self.chart.len() / width;
        let stretch = |column| {
            self.chart
                .get(edge(column)..edge(column + 1).max(edge(column) + 1))
        };
        (0..width)
            .filter_map(|column| stretch(column)?.iter().copied().max())
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thinned_chart_keeps_a_peak_of_one_event() {
        let mut chart = Chart::default();
        for event in 0..10_000 {
            chart.record(event, if event == 777 { 900 } else { 5 });
        }
        assert_eq!(chart.points.len(), 625);
        assert_eq!(chart.points[777 / 16], 900);
    }
}
