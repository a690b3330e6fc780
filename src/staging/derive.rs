//! Units of recovery, derived from a trace in one pass.

use std::collections::{BTreeMap, BTreeSet};

use super::Event;
use super::trace::{Tally, Types, entry};
use crate::quantity::Count;
use crate::scenario::{Change, Table, UnitOfRecovery};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Derived {
    pub events: Count,
    pub units: Vec<UnitOfRecovery>,
}

#[derive(Default)]
struct Open {
    start: u64,
    plan: Option<usize>,
    tally: Tally,
}

#[derive(Default)]
struct Maxima {
    rows: BTreeMap<usize, [u64; 3]>,
    /// Where the last unit ended in each lane. Units that overlap need a lane each, so these count
    /// the concurrency.
    lane_ends: BTreeSet<u64>,
}

impl Maxima {
    fn include(&mut self, unit: &mut Open, end: u64) {
        for (table, counts) in unit.tally.drain() {
            let most = self.rows.entry(table).or_default();
            *most = std::array::from_fn(|operation| most[operation].max(counts[operation]));
        }
        if let Some(&free) = self.lane_ends.range(..unit.start).next_back() {
            self.lane_ends.remove(&free);
        }
        self.lane_ends.insert(end);
    }
}

pub fn derive(tables: &[Table], events: impl Iterator<Item = Event>) -> Derived {
    let mut types = Types::default();
    let mut maxima = Vec::<Maxima>::new();
    let mut open = Vec::<Open>::new();
    let mut end = |types: &mut Types, unit: &mut Open, position| {
        let number = unit
            .plan
            .take()
            .unwrap_or_else(|| types.of_shape(&unit.tally, tables));
        entry(&mut maxima, number).include(unit, position);
    };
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
                if unit.tally.is_empty() {
                    unit.start = position;
                }
                if let Some(plan) = plan {
                    unit.plan = Some(types.of_plan(&plan));
                }
                unit.tally.entry(table).or_default()[operation as usize] += 1;
            }
            Event::Commit { slot } | Event::Rollback { slot } => {
                end(&mut types, entry(&mut open, slot), position)
            }
            Event::EmptyEnd => {}
        }
    }
    for (unit, after_the_log) in open
        .iter_mut()
        .filter(|unit| !unit.tally.is_empty())
        .zip(position + 1..)
    {
        end(&mut types, unit, after_the_log);
    }

    let change = |(table, [inserts, updates, deletes]): (usize, [u64; 3])| Change {
        table: tables[table].name.clone(),
        inserts: Count(inserts),
        updates: Count(updates),
        deletes: Count(deletes),
    };
    let units = types
        .names
        .into_iter()
        .zip(maxima)
        .map(|(name, maxima)| UnitOfRecovery {
            name,
            concurrency: maxima.lane_ends.len().into(),
            changes: maxima
                .rows
                .into_iter()
                .map(change)
                .collect::<Vec<_>>()
                .into(),
            ..UnitOfRecovery::default()
        });
    Derived {
        events: Count(position),
        units: units.collect(),
    }
}
