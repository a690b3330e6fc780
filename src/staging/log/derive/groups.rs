//! Sorts a log's transactions by their kind, their job, their tables and their size.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use crate::scenario::{Name, TableId};
use crate::staging::log::inputs::ReplayInputs;
use crate::staging::log::overlaps::Concurrency;
use crate::staging::log::transaction::KindId;
use crate::staging::log::transaction::{Finished, RowCounts, rows_in};

// These limits keep memory from growing with the log. Beyond them, transactions are no longer told
// apart by their tables or their jobs.
const MAX_GROUPS: usize = 50_000;
const MAX_GROUPS_OF_A_SIZE: usize = 1000;
const MAX_JOB_FAMILIES: usize = 5000;
const MAX_JOBS_IN_A_FAMILY: usize = 100;

/// A step of 1, 3, 10, 30, 100... rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct SizeClass(pub u32);

impl SizeClass {
    fn for_rows(rows: u64) -> Self {
        let power = rows.max(1).ilog10();
        Self(2 * power + u32::from(rows / 10u64.pow(power) >= 3))
    }

    pub fn least_rows(self) -> u64 {
        10u64
            .pow(self.0 / 2)
            .saturating_mul(1 + 2 * u64::from(self.0 % 2))
    }
}

pub(super) type Tables = SmallVec<[TableId; 6]>;

/// The most that a log shows of some transactions.
#[derive(Clone, Default)]
pub(super) struct Group {
    pub job: Option<Name>,
    /// Empty if the transactions aren't told apart by their tables.
    pub tables: Tables,
    pub size: SizeClass,
    pub rows: BTreeMap<TableId, RowCounts>,
    pub concurrency: u64,
    pub transactions: u64,
}

/// The jobs of one kind whose names differ only in their digits.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Family(KindId, String);

impl Family {
    fn new(kind: KindId, job: &str) -> Self {
        Self(kind, job.chars().filter(|c| !c.is_ascii_digit()).collect())
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct GroupKey {
    kind: KindId,
    size: SizeClass,
    tables: Tables,
    job: Option<String>,
}

#[derive(Default)]
pub(super) struct Groups {
    groups: HashMap<GroupKey, (Group, Concurrency)>,
    of_a_size: HashMap<(KindId, SizeClass), usize>,
    open: HashMap<KindId, Concurrency>,
    families: HashMap<Family, HashSet<String>>,
}

impl Groups {
    pub fn add(&mut self, transaction: &Finished, inputs: &ReplayInputs) {
        let first_event = transaction.first_event;
        let last_event = transaction.last_event;
        let kind = transaction.kind;
        let rows = inputs.replicated(&transaction.rows);
        if rows.is_empty() {
            return;
        }
        self.open
            .entry(kind)
            .or_default()
            .add(first_event, last_event);
        let mut key = GroupKey {
            kind,
            job: self.admit_job(kind, &transaction.job),
            tables: rows.iter().map(|&(table, _)| table).collect(),
            size: SizeClass::for_rows(rows_in(&rows)),
        };
        if !self.groups.contains_key(&key) {
            let count = self.of_a_size.entry((kind, key.size)).or_default();
            *count += 1;
            if *count > MAX_GROUPS_OF_A_SIZE || self.groups.len() > MAX_GROUPS {
                key.job = None;
                key.tables.clear();
            }
        }
        let (group, open) = self.groups.entry(key).or_default();
        for (table, counts) in rows {
            group.rows.entry(table).or_default().raise_to(counts);
        }
        group.transactions += 1;
        open.add(first_event, last_event);
    }

    /// Gives `None` for no job, and for a job beyond the limits.
    fn admit_job(&mut self, kind: KindId, job: &str) -> Option<String> {
        let family = Family::new(kind, job);
        if job.is_empty()
            || (self.families.len() == MAX_JOB_FAMILIES && !self.families.contains_key(&family))
        {
            return None;
        }
        let jobs = Some(self.families.entry(family).or_default())
            .filter(|jobs| jobs.len() < MAX_JOBS_IN_A_FAMILY)?;
        if !jobs.contains(job) {
            jobs.insert(job.to_owned());
        }
        Some(job.to_owned())
    }

    /// The families whose digits only number threads: they are many, or they do the same work.
    fn threads(&self) -> HashSet<Family> {
        let mut jobs_doing: HashMap<(Family, &Tables), HashSet<&str>> = HashMap::default();
        for key in self.groups.keys() {
            if let Some(job) = &key.job {
                jobs_doing
                    .entry((Family::new(key.kind, job), &key.tables))
                    .or_default()
                    .insert(job);
            }
        }
        let has_long_number = |job: &&str| job.matches(|c: char| c.is_ascii_digit()).count() >= 4;
        jobs_doing.retain(|(_, tables), jobs| {
            let do_the_same = jobs.len() >= 3 && !tables.is_empty();
            do_the_same || (jobs.len() >= 2 && jobs.iter().all(has_long_number))
        });
        let full = self
            .families
            .iter()
            .filter(|(_, jobs)| jobs.len() == MAX_JOBS_IN_A_FAMILY);
        jobs_doing
            .into_keys()
            .map(|(family, _)| family)
            .chain(full.map(|(family, _)| family.clone()))
            .collect()
    }

    /// Gives each kind's concurrency and its groups, in an order that depends on the log alone.
    pub fn finish(self) -> BTreeMap<KindId, (u64, Vec<Group>)> {
        let threads = self.threads();
        let concurrencies = self
            .open
            .iter()
            .map(|(&kind, open)| (kind, (open.most().0, vec![])));
        let mut kinds = BTreeMap::from_iter(concurrencies);
        for (key, (group, open)) in BTreeMap::from_iter(self.groups) {
            let job = key
                .job
                .filter(|job| !threads.contains(&Family::new(key.kind, job)));
            kinds.entry(key.kind).or_default().1.push(Group {
                job: job.as_deref().map(Name::new),
                tables: key.tables,
                size: key.size,
                concurrency: open.most().0,
                ..group
            });
        }
        kinds
    }
}
