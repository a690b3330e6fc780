//! Units of recovery, derived from a log in one pass.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::event::{Ending, EventSink, Lane, LogFacts, PlanName, RowChange};
use super::kinds::{KindId, Kinds, RowCounts, ShapeNames, Tally};
use crate::quantity::Count;
use crate::scenario::{ByTable, Change, Name, Scenario, TableId, UnitOfRecovery};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Derived {
    pub events: Count,
    pub units: Vec<UnitOfRecovery>,
    pub facts: LogFacts,
}

#[derive(Default)]
struct OpenTransaction {
    first_event: u64,
    plan: Option<KindId>,
    tally: Tally,
}

/// The most that the log shows of one kind of unit.
#[derive(Default)]
struct Maxima {
    rows: BTreeMap<TableId, RowCounts>,
    /// Transactions that overlap need a thread each. These are the events at which each thread was
    /// last freed, so their number is the concurrency.
    threads: BTreeSet<u64>,
}

impl Maxima {
    fn include(&mut self, transaction: &mut OpenTransaction, last_event: u64) {
        for (table, counts) in transaction.tally.drain() {
            self.rows.entry(table).or_default().raise_to(counts);
        }
        if let Some(&free) = self.threads.range(..transaction.first_event).next_back() {
            self.threads.remove(&free);
        }
        self.threads.insert(last_event);
    }
}

/// Takes a log's events, one at a time.
#[derive(Default)]
pub struct Deriver {
    tables: ByTable<Name>,
    events: u64,
    open: Vec<OpenTransaction>,
    kinds: Kinds,
    shapes: ShapeNames,
    maxima: BTreeMap<KindId, Maxima>,
}

impl Deriver {
    pub fn new(scenario: &Scenario) -> Self {
        Self {
            tables: scenario.table_names().iter().cloned().collect(),
            ..Self::default()
        }
    }

    fn close(&mut self, lane: Lane, last_event: u64) {
        let transaction = lane.of(&mut self.open);
        if transaction.tally.is_empty() {
            return;
        }
        let kind = match transaction.plan.take() {
            Some(kind) => kind,
            None => self
                .kinds
                .find_or_add(&self.shapes.of(&transaction.tally, &self.tables)),
        };
        self.maxima
            .entry(kind)
            .or_default()
            .include(transaction, last_event);
    }

    pub fn finish(mut self, facts: LogFacts) -> Derived {
        // Those that never end are open together, until after the log.
        for lane in 0..self.open.len() {
            self.close(Lane(lane), self.events + 1 + lane as u64);
        }
        let change = |(&table, counts): (&TableId, &RowCounts)| Change {
            table: self.tables[table].clone(),
            inserts: Count(counts.inserts),
            updates: Count(counts.updates),
            deletes: Count(counts.deletes),
        };
        let units = self.maxima.iter().map(|(kind, maxima)| UnitOfRecovery {
            name: self.kinds.names[kind.0].clone(),
            concurrency: maxima.threads.len().into(),
            changes: Arc::new(maxima.rows.iter().map(change).collect()),
            ..UnitOfRecovery::default()
        });
        Derived {
            events: Count(self.events),
            units: units.collect(),
            facts,
        }
    }
}

/// More kinds than this would fill memory, and no scenario could use them.
const MAX_KINDS: usize = 20_000;

impl EventSink for Deriver {
    fn name_plan(&mut self, lane: Lane, plan: &PlanName) {
        lane.of(&mut self.open).plan = Some(self.kinds.find_or_add(&plan.name));
    }

    fn change(&mut self, lane: Lane, change: RowChange) {
        self.events += 1;
        let transaction = lane.of(&mut self.open);
        if transaction.tally.is_empty() {
            transaction.first_event = self.events;
        }
        transaction
            .tally
            .entry(change.table)
            .or_default()
            .add(change.operation, change.rows);
    }

    fn end(&mut self, lane: Option<Lane>, _: Ending) {
        self.events += 1;
        if let Some(lane) = lane {
            self.close(lane, self.events);
        }
    }

    fn refusal(&self) -> Option<String> {
        (self.kinds.names.len() > MAX_KINDS).then(|| {
            format!(
                "the log has over {} kinds of transaction. `plan` should name a kind, such as a \
             program: if it names each job or run, head that column `job`",
                Count::from(MAX_KINDS)
            )
        })
    }
}
