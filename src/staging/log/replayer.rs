//! Runs a log through the staging rules, to find what it would really have held.

use std::mem;
use std::rc::Rc;

use super::event::{Ending, EventSink, Lane, LogFacts, PlanName, RowChange};
use super::gauge::Gauge;
use super::kinds::ShapeNames;
use super::meetings::Meetings;
use super::replay::{Replay, ReplayInputs, ReplayedTable, SpacePeak};
use super::timeline::Timeline;
use super::transaction::{Instant, OpenTransaction, Transaction};
use crate::quantity::{Bytes, LogTime, Overflow};
use crate::scenario::{BySubscription, ByTable, SubscriptionId};
use crate::staging::engine::RowKind;

const MAX_LARGEST: usize = 20;

pub struct Replayer {
    inputs: ReplayInputs,
    only: Option<SubscriptionId>,
    /// The bytes of a row image, or 0 for a table that is left out.
    image_bytes: ByTable<u64>,
    now: Instant,
    open: Vec<OpenTransaction>,
    all: Gauge,
    /// Empty when one subscription holds every table, since `all` is then its gauge.
    spaces: BySubscription<Gauge>,
    /// What the transaction that is ending holds in each space.
    freed: BySubscription<u64>,
    shapes: ShapeNames,
    timeline: Timeline,
    meetings: Meetings,
    largest: Vec<Transaction>,
}

impl Replayer {
    /// With `only`, it counts the tables of that subscription alone.
    pub fn new(inputs: ReplayInputs, only: Option<SubscriptionId>) -> Self {
        let image_bytes = |table: &ReplayedTable| {
            let is_counted = only.is_none_or(|only| table.subscriptions.contains(&only));
            if is_counted {
                RowKind::InsertOrDelete.cost(table.record_length).0
            } else {
                0
            }
        };
        let is_one_space = inputs.subscriptions.len() == 1
            && inputs
                .tables
                .iter()
                .all(|table| !table.subscriptions.is_empty());
        let spaces = if is_one_space {
            0
        } else {
            inputs.subscriptions.len()
        };
        Self {
            only,
            image_bytes: inputs.tables.iter().map(image_bytes).collect(),
            now: Instant::default(),
            open: vec![],
            all: Gauge::default(),
            spaces: vec![Gauge::default(); spaces].into(),
            freed: vec![0; spaces].into(),
            shapes: ShapeNames::default(),
            timeline: Timeline::default(),
            meetings: Meetings::default(),
            largest: vec![],
            inputs,
        }
    }

    fn after_event(&mut self) {
        if self.timeline.ends_a_stretch(self.now.event) {
            self.timeline
                .close_stretch(self.now, self.all.open, &mut self.open);
        }
    }

    /// Notes what a transaction was. `end` is `None` if the log stops first.
    fn remember(&mut self, lane: Lane, end: Option<Instant>) {
        let open = &mut self.open[lane.0];
        let shape;
        let unit = match &open.plan {
            Some(plan) => &plan.name,
            None => {
                shape = self.shapes.of(&open.tally, &self.inputs.names);
                &shape
            }
        };
        let last_event = end.map_or(self.now.event + 1 + lane.0 as u64, |end| end.event);
        self.meetings
            .add(unit, open.rows, open.start.event, last_event);
        let rank = self
            .largest
            .partition_point(|larger| larger.bytes.0 >= open.bytes);
        if rank < MAX_LARGEST && open.bytes > 0 {
            self.largest.insert(rank, open.summary(unit.clone(), end));
            self.largest.truncate(MAX_LARGEST);
        }
        if let Some(pending) = open.pending.take()
            && Rc::strong_count(&pending) > 1
        {
            pending.get_or_init(|| open.summary(unit.clone(), end));
        }
    }

    fn free_spaces(&mut self, lane: Lane, ending: Ending) {
        let mut reached = Vec::new();
        for (table, bytes) in self.open[lane.0].by_table.drain() {
            for &space in &self.inputs.tables[table].subscriptions {
                if self.freed[space] == 0 {
                    reached.push(space);
                }
                self.freed[space] = self.freed[space].saturating_add(bytes);
            }
        }
        for space in reached {
            self.spaces[space].free(
                mem::take(&mut self.freed[space]),
                ending,
                self.inputs.completed_groups,
            );
        }
    }

    pub fn finish(mut self, facts: LogFacts) -> Result<Replay, Overflow> {
        if !self.timeline.ends_a_stretch(self.now.event) {
            self.timeline
                .close_stretch(self.now, self.all.open, &mut self.open);
        }
        let still_open: Vec<usize> = (0..self.open.len())
            .filter(|&lane| self.open[lane].rows > 0)
            .collect();
        for &lane in &still_open {
            self.remember(Lane(lane), None);
        }
        let mut subscriptions = Vec::new();
        for (id, name) in self.inputs.subscriptions.iter_enumerated() {
            let gauge = self.spaces.get(id).unwrap_or(&self.all);
            subscriptions.push(SpacePeak {
                name: name.clone(),
                peak: Bytes(gauge.peak),
                with_backlog: Bytes::checked(gauge.peak_with_backlog.into())?,
            });
        }
        let (moments, peak) = self.timeline.finish();
        Ok(Replay {
            only: self.only,
            last: self.now,
            peak,
            // Every other figure is at most this one.
            peak_with_backlog: Bytes::checked(self.all.peak_with_backlog.into())?,
            open_at_end: still_open.len().into(),
            subscriptions,
            moments,
            largest: self.largest,
            meetings: self.meetings,
            inputs: self.inputs,
            facts,
        })
    }
}

impl EventSink for Replayer {
    fn begin(&mut self, lane: Lane, ur: &[u8]) {
        let transaction = lane.of(&mut self.open);
        ur.clone_into(&mut transaction.ur);
        transaction.start = Instant {
            event: self.now.event + 1,
            ..self.now
        };
    }

    fn name_job(&mut self, lane: Lane, job: &[u8]) {
        job.clone_into(&mut self.open[lane.0].job);
    }

    fn name_plan(&mut self, lane: Lane, plan: &PlanName) {
        self.open[lane.0].plan = Some(plan.clone());
    }

    fn set_time(&mut self, time: LogTime) {
        self.now.time = Some(time);
    }

    #[inline(always)]
    fn change(
        &mut self,
        lane: Lane,
        RowChange {
            table,
            operation,
            rows,
        }: RowChange,
    ) {
        self.now.event += 1;
        let images = rows.saturating_mul(operation.row_kind().images().0);
        let bytes = self.image_bytes[table].saturating_mul(images);
        let transaction = &mut self.open[lane.0];
        transaction.add(rows, bytes, self.timeline.peak_event());
        if transaction.plan.is_none() {
            transaction
                .tally
                .entry(table)
                .or_default()
                .add(operation, rows);
        }
        if !self.spaces.is_empty() && bytes > 0 {
            let held = transaction.by_table.entry(table).or_default();
            *held = held.saturating_add(bytes);
            for &space in &self.inputs.tables[table].subscriptions {
                self.spaces[space].add(bytes);
            }
        }
        self.all.add(bytes);
        self.timeline.on_rise(self.now, self.all.open);
        self.after_event();
    }

    fn end(&mut self, lane: Option<Lane>, ending: Ending) {
        self.now.event += 1;
        if let Some(lane) = lane {
            let transaction = &mut self.open[lane.0];
            self.timeline.on_end(transaction);
            if transaction.bytes > 0 {
                self.all
                    .free(transaction.bytes, ending, self.inputs.completed_groups);
            }
            if !transaction.by_table.is_empty() {
                self.free_spaces(lane, ending);
            }
            self.remember(lane, Some(self.now));
            self.open[lane.0].clear();
        }
        self.after_event();
    }
}
