//! Units of recovery, derived from the transactions of a log.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::classifier::{KindId, MAX_KINDS};
use super::observer::{Ended, Observer, Stay};
use super::overlaps::Concurrency;
use super::replay::Replay;
use super::transaction::RowCounts;
use crate::quantity::Count;
use crate::scenario::{Change, Hours, StagingOptions, TableId, UnitOfRecovery};

/// The most that a log shows of one kind of transaction.
#[derive(Default)]
struct Maxima {
    /// The event at which the log first made it known. The units come in that order.
    first_event: u64,
    rows: BTreeMap<TableId, RowCounts>,
    open: Concurrency,
    open_or_held: Concurrency,
    hours: Hours,
}

pub struct Deriver {
    /// Whether it works out which units repeat.
    is_tight: bool,
    kinds: BTreeMap<KindId, Maxima>,
    has_too_many_kinds: bool,
}

impl Deriver {
    pub fn new(is_tight: bool) -> Self {
        Self {
            is_tight,
            kinds: BTreeMap::new(),
            has_too_many_kinds: false,
        }
    }

    pub fn finish(self, replay: Replay) -> Derived {
        Derived {
            deriver: self,
            replay,
        }
    }
}

impl Observer for Deriver {
    fn ended(&mut self, ended: &Ended) {
        let Some(kind) = ended.kind else {
            self.has_too_many_kinds = true;
            return;
        };
        let transaction = ended.transaction;
        let first_event = match transaction.plan {
            Some(_) => transaction.start.event,
            None => ended.last_event,
        };
        let maxima = self.kinds.entry(kind).or_insert_with(|| Maxima {
            first_event,
            ..Maxima::default()
        });
        maxima.first_event = maxima.first_event.min(first_event);
        for (table, counts) in transaction.changes.by_table() {
            maxima.rows.entry(table).or_default().raise_to(counts);
        }
        maxima.open.add(transaction.start.event, ended.last_event);
        if self.is_tight {
            ended.mark(&mut maxima.hours);
        }
    }

    fn follows_stays(&self) -> bool {
        self.is_tight
    }

    fn left(&mut self, stay: Stay) {
        if let Some(maxima) = self.kinds.get_mut(&stay.kind) {
            maxima.open_or_held.add(stay.first_event, stay.last_event);
        }
    }

    fn refusal(&self) -> Option<String> {
        self.has_too_many_kinds.then(|| {
            format!(
                "the log has over {} kinds of transaction. `plan` should name a kind, such as a \
                 program: if it names each job or run, rename that column to `job`",
                Count::from(MAX_KINDS)
            )
        })
    }
}

pub struct Derived {
    deriver: Deriver,
    pub replay: Replay,
}

impl Derived {
    /// A unit for each kind, with its changes to the tables that are wanted.
    pub fn units(
        &self,
        options: &StagingOptions,
        is_wanted: impl Fn(TableId) -> bool,
    ) -> Vec<UnitOfRecovery> {
        let mut kinds = Vec::from_iter(&self.deriver.kinds);
        kinds.sort_by_key(|(_, maxima)| maxima.first_event);
        let mut units = Vec::new();
        for (&id, maxima) in kinds {
            let kind = self.replay.classifier.kind(id);
            let rows = maxima.rows.iter().filter(|&(&table, _)| is_wanted(table));
            let changes = Vec::from_iter(rows.map(|(&table, counts)| Change {
                table: self.replay.inputs.names[table].clone(),
                inserts: Count(counts.inserts),
                updates: Count(counts.updates),
                deletes: Count(counts.deletes),
            }));
            let (concurrency, repeats) = self.concurrency_of(maxima, options);
            if !changes.is_empty() {
                units.push(UnitOfRecovery {
                    name: kind.name.clone(),
                    in_log: Some(kind.rule.clone()),
                    concurrency,
                    repeats,
                    changes: Arc::new(changes),
                    ..UnitOfRecovery::default()
                });
            }
        }
        units
    }

    /// Those that the log changes.
    pub fn tables(&self) -> BTreeSet<TableId> {
        let kinds = self.deriver.kinds.values();
        kinds
            .flat_map(|maxima| maxima.rows.keys().copied())
            .collect()
    }

    /// Its concurrency, and whether it repeats.
    fn concurrency_of(&self, maxima: &Maxima, options: &StagingOptions) -> (Count, bool) {
        let (open, open_or_held) = (maxima.open.most(), maxima.open_or_held.most());
        if !self.deriver.is_tight || self.replay.facts.unreadable_time.is_some() {
            return (open, true);
        }
        // A job that commits twice would be sized for ten commits. Where that would show in the
        // size, its two count as concurrent instead.
        let tables = &self.replay.inputs.tables;
        let bytes = maxima
            .rows
            .iter()
            .map(|(&table, rows)| tables[table].bytes_of(rows.images()));
        let backlog = bytes
            .map(u128::from)
            .sum::<u128>()
            .saturating_mul(options.groups().wide());
        let is_large = backlog > self.replay.largest_with_backlog().wide() / 2;
        let is_few = open_or_held.0 < open.0.saturating_add(options.groups().0);
        if options.covers_backlog() && is_large && is_few {
            (open_or_held, false)
        } else {
            (open, open_or_held > open)
        }
    }

    /// When a unit's transactions were open, if the log has any. With no times, that is all day.
    pub(super) fn hours_of(&self, unit: &UnitOfRecovery) -> Option<Hours> {
        let maxima = self.deriver.kinds.get(&self.replay.kind_of(unit)?)?;
        Some(if self.replay.days.is_empty() {
            Hours::all_day()
        } else {
            maxima.hours.clone()
        })
    }
}
