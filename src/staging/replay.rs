//! Runs a trace through the staging rules, to find what it would really have held.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use super::trace::{Tally, Types, entry};
use super::{Event, Workload};
use crate::quantity::{Bytes, Count, Overflow};
use crate::scenario::{Name, Table};

/// The units of one type that were open at the peak.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct OpenUnits {
    pub unit: Name,
    pub open: Count,
    pub bytes: Bytes,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub events: Count,
    /// Over all tables together.
    pub peak: Bytes,
    pub peak_event: Count,
    pub peak_with_backlog: Bytes,
    pub open_at_end: Count,
    /// Largest first.
    pub at_peak: Vec<OpenUnits>,
    /// The peak of each subscription's own space, without and with the backlog.
    pub subscriptions: Vec<(Name, Bytes, Bytes)>,
    /// The most held in each of up to `CHART_POINTS` equal stretches of the log.
    pub chart: Vec<Bytes>,
}

const CHART_POINTS: usize = 1024;

#[derive(Clone, Default)]
struct Gauge {
    open: u128,
    completed: VecDeque<u128>,
    completed_bytes: u128,
    peak: u128,
    peak_with_backlog: u128,
}

impl Gauge {
    fn add(&mut self, bytes: u128) {
        self.open += bytes;
        self.peak = self.peak.max(self.open);
        self.peak_with_backlog = self.peak_with_backlog.max(self.open + self.completed_bytes);
    }

    /// Frees a unit. A committed one stays among the last `groups`.
    fn free(&mut self, bytes: u128, groups: Option<Count>) {
        self.open -= bytes;
        let Some(groups) = groups else { return };
        self.completed.push_back(bytes);
        self.completed_bytes += bytes;
        if Count::from(self.completed.len()) > groups {
            self.completed_bytes -= self.completed.pop_front().unwrap_or_default();
        }
    }
}

#[derive(Default)]
struct Open {
    bytes: u128,
    plan: Option<usize>,
    /// Kept only while the plan is unknown, to find the unit's shape.
    tally: Tally,
    by_subscription: Vec<(usize, u128)>,
    /// The event of a peak, and what the unit held then. Noted at its first change after that peak,
    /// so that a new peak costs nothing however many units are open.
    at_peak: (u64, u128),
}

impl Open {
    fn held_at(&self, peak_event: u64) -> u128 {
        if self.at_peak.0 == peak_event {
            self.at_peak.1
        } else {
            self.bytes
        }
    }
}

#[derive(Default)]
struct State {
    all: Gauge,
    spaces: Vec<Gauge>,
    types: Types,
    peak_event: u64,
    /// By type: the units that were open at the peak and have ended since, and their bytes then.
    at_peak: BTreeMap<usize, (u64, u128)>,
}

impl State {
    fn end(&mut self, unit: &mut Open, groups: Option<Count>, tables: &[Table]) {
        let held = unit.held_at(self.peak_event);
        if held > 0 {
            let number = unit
                .plan
                .unwrap_or_else(|| self.types.of_shape(&unit.tally, tables));
            let (open, bytes) = self.at_peak.entry(number).or_default();
            *open += 1;
            *bytes += held;
        }
        self.all.free(unit.bytes, groups);
        for (space, bytes) in unit.by_subscription.drain(..) {
            self.spaces[space].free(bytes, groups);
        }
        unit.tally.clear();
        unit.bytes = 0;
        unit.plan = None;
        unit.at_peak = (0, 0);
    }
}

pub fn replay(workload: Workload, events: impl Iterator<Item = Event>) -> Result<Replay, Overflow> {
    let Workload {
        scenario,
        membership,
        ..
    } = workload;
    let tables = scenario.tables.as_slice();
    let groups = scenario.staging.completed_groups;
    let mut state = State {
        spaces: vec![Gauge::default(); scenario.subscriptions.len()],
        ..State::default()
    };
    let mut open = Vec::<Open>::new();
    let mut chart = Chart::default();
    let mut position = 0;
    for event in events {
        position += 1;
        match event {
            Event::Change {
                slot,
                table,
                operation,
                plan,
            } => {
                let unit = entry(&mut open, slot);
                let bytes = operation
                    .row_kind()
                    .cost(tables[table].record_length)
                    .wide();
                unit.at_peak = (state.peak_event, unit.held_at(state.peak_event));
                unit.bytes += bytes;
                unit.plan = plan.map(|plan| state.types.of_plan(&plan)).or(unit.plan);
                if unit.plan.is_none() {
                    unit.tally.entry(table).or_default()[operation as usize] += 1;
                }
                if state.all.open + bytes > state.all.peak {
                    state.peak_event = position;
                    state.at_peak.clear();
                }
                state.all.add(bytes);
                for &space in membership
                    .subscriptions_of(table)
                    .iter()
                    .take(state.spaces.len())
                {
                    state.spaces[space].add(bytes);
                    match unit
                        .by_subscription
                        .iter_mut()
                        .find(|(held_in, _)| *held_in == space)
                    {
                        Some((_, held)) => *held += bytes,
                        None => unit.by_subscription.push((space, bytes)),
                    }
                }
            }
            Event::Commit { slot } => state.end(entry(&mut open, slot), Some(groups), tables),
            Event::Rollback { slot } => state.end(entry(&mut open, slot), None, tables),
            Event::EmptyEnd => {}
        }
        chart.record(position - 1, state.all.open);
    }
    open.retain(|unit| unit.bytes > 0);
    for unit in open.iter_mut() {
        state.end(unit, None, tables);
    }

    // Every other figure is at most this one.
    let peak_with_backlog = Bytes::checked(state.all.peak_with_backlog)?;
    let bytes = |wide: u128| Bytes(wide as u64);
    let mut at_peak: Vec<_> = (state.at_peak.iter())
        .map(|(&number, &(open, held))| OpenUnits {
            unit: state.types.names[number].clone(),
            open: Count(open),
            bytes: bytes(held),
        })
        .collect();
    at_peak.sort_by_key(|units| Reverse(units.bytes));
    let gauges = if state.spaces.is_empty() {
        std::slice::from_ref(&state.all)
    } else {
        &state.spaces
    };
    let peaks = |(name, gauge): (&Name, &Gauge)| {
        (
            name.clone(),
            bytes(gauge.peak),
            bytes(gauge.peak_with_backlog),
        )
    };
    Ok(Replay {
        events: Count(position),
        peak: bytes(state.all.peak),
        peak_event: Count(state.peak_event),
        peak_with_backlog,
        open_at_end: open.len().into(),
        at_peak,
        subscriptions: membership.names.iter().zip(gauges).map(peaks).collect(),
        chart: chart.points.into_iter().map(bytes).collect(),
    })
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
        let point = entry(&mut self.points, (index >> self.halvings) as usize);
        *point = held.max(*point);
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
