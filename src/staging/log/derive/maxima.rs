//! The most that a log shows of each unit: its rows, how many were open, and how many waited.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use foldhash::HashMap;

use crate::quantity::Count;
use crate::scenario::{
    BySubscription, Change, Evidence, LogRule, Name, Patterns, SubscriptionId, TableId,
    UnitOfRecovery,
};
use crate::staging::log::classifier::Classifier;
use crate::staging::log::inputs::ReplayInputs;
use crate::staging::log::kind::TransactionKind;
use crate::staging::log::overlaps::Concurrency;
use crate::staging::log::transaction::KindId;
use crate::staging::log::transaction::{Finished, RowCounts};

/// A kind of transaction and, if the unit is one of that kind's new parts, which.
type UnitKey = (KindId, Option<usize>);

/// A committed transaction that a stopped target would leave in one space.
#[derive(Clone, Copy)]
struct Held {
    unit: UnitKey,
    first_event: u64,
    bytes: u64,
}

/// One subscription's last ten commits.
#[derive(Clone, Default)]
struct Backlog {
    held: VecDeque<Held>,
    /// The most that they ever held, and the units that were in them then.
    most_bytes: u128,
    units_at_most: Vec<UnitKey>,
}

impl Backlog {
    /// Gives the commit that the new one pushes out, if there is one.
    fn push(&mut self, commit: Held) -> Option<Held> {
        self.held.push_back(commit);
        let is_full = Count::from(self.held.len()) > UnitOfRecovery::WAITING_AMONG;
        let leaving = self.held.pop_front_if(|_| is_full);
        let bytes = self.held.iter().map(|held| u128::from(held.bytes)).sum();
        if bytes > self.most_bytes {
            self.most_bytes = bytes;
            self.units_at_most = self.held.iter().map(|held| held.unit).collect();
        }
        leaving
    }
}

pub struct DerivedUnit {
    pub unit: UnitOfRecovery,
    /// If the unit is newly split from another, that one's rule.
    pub part_of: Option<LogRule>,
    /// The subscriptions whose fullest backlog had one of its commits.
    pub in_backlog_of: Vec<SubscriptionId>,
}

#[derive(Default)]
struct UnitMaxima {
    first_event: u64,
    rows: BTreeMap<TableId, RowCounts>,
    open: Concurrency,
    open_or_held: HashMap<SubscriptionId, Concurrency>,
    /// The names of its jobs, and the same with * for their digits. Neither goes past `MAX_JOBS` + 1.
    jobs: [BTreeSet<String>; 2],
}

/// A pool of threads may have thousands of names, which are then given as patterns.
const MAX_JOBS: usize = 30;

impl UnitMaxima {
    fn note_job(&mut self, job: &str) {
        let [names, patterns] = &mut self.jobs;
        if job.is_empty() || names.contains(job) || patterns.len() > MAX_JOBS {
            return;
        }
        if names.len() <= MAX_JOBS {
            names.insert(job.to_owned());
        }
        let mut pattern = Vec::from_iter(
            job.chars()
                .map(|c| if c.is_ascii_digit() { '*' } else { c }),
        );
        pattern.dedup_by(|one, next| (*one, *next) == ('*', '*'));
        patterns.insert(String::from_iter(pattern));
    }

    fn evidence(&self) -> Option<Evidence> {
        let jobs = match self.jobs.iter().find(|jobs| jobs.len() <= MAX_JOBS) {
            Some(jobs) => Patterns(jobs.iter().map(|job| Name::new(job)).collect()),
            None => Patterns::parse("*"),
        };
        (!jobs.0.is_empty()).then(|| Evidence {
            jobs,
            ..Evidence::default()
        })
    }
}

pub(super) struct Maxima<'a> {
    inputs: &'a ReplayInputs,
    parts: BTreeMap<KindId, Vec<TransactionKind>>,
    units: BTreeMap<UnitKey, UnitMaxima>,
    backlogs: BySubscription<Backlog>,
}

impl<'a> Maxima<'a> {
    pub fn new(inputs: &'a ReplayInputs, parts: BTreeMap<KindId, Vec<TransactionKind>>) -> Self {
        Self {
            inputs,
            parts,
            units: BTreeMap::new(),
            backlogs: vec![Backlog::default(); inputs.subscriptions.len()].into(),
        }
    }

    pub fn add(&mut self, transaction: &Finished) {
        let first_event = transaction.first_event;
        let last_event = transaction.last_event;
        let replicated = self.inputs.replicated(&transaction.rows);
        let mut parts = self.parts.get(&transaction.kind).into_iter().flatten();
        let part = parts.position(|part| part.takes(&transaction.job, &replicated));
        let key = (transaction.kind, part);
        let unit = self.units.entry(key).or_insert_with(|| UnitMaxima {
            first_event,
            ..UnitMaxima::default()
        });
        unit.first_event = unit.first_event.min(first_event);
        unit.open.add(first_event, last_event);
        unit.note_job(&transaction.job);
        for &(table, rows) in &transaction.rows {
            unit.rows.entry(table).or_default().raise_to(rows);
        }
        let tables = replicated.iter().map(|&(table, _)| table);
        for subscription in self.inputs.subscriptions_of(tables) {
            let ended = Held {
                unit: key,
                first_event,
                bytes: self.inputs.bytes_in(subscription, &replicated),
            };
            let leaving = if transaction.is_committed {
                self.backlogs[subscription].push(ended)
            } else {
                Some(ended)
            };
            if let Some(leaving) = leaving {
                self.leave(leaving, subscription, last_event);
            }
        }
    }

    fn leave(&mut self, held: Held, subscription: SubscriptionId, last_event: u64) {
        let stays = &mut self.units.entry(held.unit).or_default().open_or_held;
        let stays = stays.entry(subscription).or_default();
        stays.add(held.first_event, last_event);
    }

    /// Gives the new parts and then the other units, as they first came.
    pub fn units(mut self, classifier: &Classifier) -> Vec<DerivedUnit> {
        for subscription in self.backlogs.keys() {
            for leaving in std::mem::take(&mut self.backlogs[subscription].held) {
                self.leave(leaving, subscription, u64::MAX);
            }
        }
        let mut units = Vec::from_iter(&self.units);
        units.sort_by_key(|&(&(_, part), maxima)| part.is_none().then_some(maxima.first_event));
        let unit = |(&(kind, part), maxima): (&UnitKey, &UnitMaxima)| {
            let whole = classifier.kind(kind);
            let own = part.map_or(whole, |part| &self.parts[&kind][part]);
            let most_held = maxima.open_or_held.values().map(Concurrency::most).max();
            let changes = maxima.rows.iter().map(|(&table, rows)| Change {
                table: self.inputs.names[table].clone(),
                inserts: Count(rows.inserts),
                updates: Count(rows.updates),
                deletes: Count(rows.deletes),
            });
            let unit = UnitOfRecovery {
                name: own.name.clone(),
                in_log: Some(own.rule.clone()),
                evidence: maxima.evidence(),
                concurrency: maxima.open.most(),
                // Twice what was seen leaves room for a job to be run again.
                waiting: most_held.map(|most| Count(2 * most.0)),
                changes: Arc::new(changes.collect()),
                ..UnitOfRecovery::default()
            };
            let had_it =
                |&id: &SubscriptionId| self.backlogs[id].units_at_most.contains(&(kind, part));
            DerivedUnit {
                unit,
                part_of: part.map(|_| whole.rule.clone()),
                in_backlog_of: self.backlogs.keys().filter(had_it).collect(),
            }
        };
        units.into_iter().map(unit).collect()
    }
}
