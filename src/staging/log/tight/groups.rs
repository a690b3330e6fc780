//! Sorts a log's transactions by their kind, their job, their tables and their size.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use crate::quantity::LogTime;
use crate::scenario::{Hours, Name, TableId};
use crate::staging::log::classifier::KindId;
use crate::staging::log::observer::{Ended, Observer};
use crate::staging::log::overlaps::Concurrency;
use crate::staging::log::transaction::{RowCounts, TableRows, rows_in};

/// Limits that keep memory from growing with the log. Beyond them, transactions are no longer told
/// apart by their tables or their jobs.
const MAX_GROUPS: usize = 50_000;
const MAX_GROUPS_OF_A_SIZE: usize = 1000;
const MAX_JOB_FAMILIES: usize = 5000;
const MAX_JOBS_IN_A_FAMILY: usize = 100;

/// A step of 1, 3, 10, 30, 100... rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Size(pub u32);

impl Size {
    fn of(rows: u64) -> Self {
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
    /// Empty if they aren't told apart by their tables.
    pub tables: Tables,
    pub size: Size,
    pub least_rows: u64,
    pub rows: BTreeMap<TableId, RowCounts>,
    pub concurrency: u64,
    pub hours: Hours,
    /// How many ended on each day, in order.
    pub days: Vec<(i32, u32)>,
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    kind: KindId,
    /// Its family, and its place there.
    job: Option<(usize, usize)>,
    tables: Tables,
    size: Size,
}

struct Tally {
    rows: TableRows,
    least_rows: u64,
    open: Concurrency,
    hours: Hours,
    days: Vec<(i32, u32)>,
}

/// An observer of the first reading.
#[derive(Default)]
pub struct Groups {
    tallies: HashMap<Key, Tally>,
    of_a_size: HashMap<(KindId, Size), usize>,
    open: HashMap<KindId, Concurrency>,
    /// The jobs of one kind whose names differ only in their digits.
    families: Vec<Vec<Box<[u8]>>>,
    family_numbers: HashMap<(KindId, SmallVec<[u8; 16]>), usize>,
}

impl Groups {
    fn job(&mut self, kind: KindId, job: &[u8]) -> Option<(usize, usize)> {
        let job = Some(job).filter(|job| !job.is_empty())?;
        let letters = job.iter().copied().filter(|byte| !byte.is_ascii_digit());
        let key = (kind, letters.collect());
        let family = match self.family_numbers.get(&key) {
            Some(&family) => family,
            None if self.families.len() == MAX_JOB_FAMILIES => return None,
            None => {
                self.families.push(vec![]);
                *self
                    .family_numbers
                    .entry(key)
                    .or_insert(self.families.len() - 1)
            }
        };
        let jobs =
            Some(&mut self.families[family]).filter(|jobs| jobs.len() < MAX_JOBS_IN_A_FAMILY)?;
        let at = jobs
            .iter()
            .position(|known| **known == *job)
            .unwrap_or_else(|| {
                jobs.push(job.into());
                jobs.len() - 1
            });
        Some((family, at))
    }

    /// The families whose digits only number threads: they are many, or they do the same work.
    fn threads(&self) -> HashSet<usize> {
        let has_long_number = |family: usize| {
            let digits = self.families[family][0]
                .iter()
                .filter(|byte| byte.is_ascii_digit());
            digits.count() >= 4
        };
        let mut jobs_doing: HashMap<(usize, &Tables), HashSet<usize>> = HashMap::default();
        for key in self.tallies.keys() {
            if let Some((family, job)) = key.job {
                jobs_doing
                    .entry((family, &key.tables))
                    .or_default()
                    .insert(job);
            }
        }
        let alike = jobs_doing.iter().filter_map(|(&(family, _), jobs)| {
            (jobs.len() >= if has_long_number(family) { 2 } else { 3 }).then_some(family)
        });
        let full = (0..self.families.len())
            .filter(|&family| self.families[family].len() == MAX_JOBS_IN_A_FAMILY);
        alike.chain(full).collect()
    }

    /// By kind, its concurrency and its groups, in an order that depends on the log alone.
    pub(super) fn finish(self) -> BTreeMap<KindId, (u64, Vec<Group>)> {
        let threads = self.threads();
        let concurrencies = self
            .open
            .iter()
            .map(|(&kind, open)| (kind, (open.most().0, vec![])));
        let mut kinds = BTreeMap::from_iter(concurrencies);
        let mut tallies = Vec::from_iter(self.tallies);
        tallies.sort_by_key(|(key, _)| (key.size, key.tables.clone(), key.job));
        for (key, tally) in tallies {
            let job = key.job.filter(|(family, _)| !threads.contains(family));
            let name = |(family, at): (usize, usize)| {
                Name::new(&String::from_utf8_lossy(&self.families[family][at]))
            };
            kinds.entry(key.kind).or_default().1.push(Group {
                job: job.map(name),
                tables: key.tables,
                size: key.size,
                least_rows: tally.least_rows,
                rows: tally.rows.into_iter().collect(),
                concurrency: tally.open.most().0,
                hours: tally.hours,
                days: tally.days,
            });
        }
        kinds
    }
}

impl Observer for Groups {
    fn ended(&mut self, ended: &Ended) {
        let rows = ended.classifier.replicated_rows(ended.transaction);
        let Some(kind) = ended.kind.filter(|_| !rows.is_empty()) else {
            return;
        };
        let first_event = ended.transaction.start.event;
        self.open
            .entry(kind)
            .or_default()
            .add(first_event, ended.last_event);
        let row_count = rows_in(&rows);
        let mut key = Key {
            kind,
            job: self.job(kind, &ended.transaction.job),
            tables: rows.iter().map(|&(table, _)| table).collect(),
            size: Size::of(row_count),
        };
        if !self.tallies.contains_key(&key) {
            let count = self.of_a_size.entry((kind, key.size)).or_default();
            *count += 1;
            if *count > MAX_GROUPS_OF_A_SIZE || self.tallies.len() > MAX_GROUPS {
                key.job = None;
                key.tables.clear();
            }
        }
        let tally = self.tallies.entry(key).or_insert_with(|| Tally {
            rows: TableRows::new(),
            least_rows: row_count,
            open: Concurrency::default(),
            hours: Hours::default(),
            days: vec![],
        });
        for (table, counts) in rows {
            match tally.rows.binary_search_by_key(&table, |&(table, _)| table) {
                Ok(at) => tally.rows[at].1.raise_to(counts),
                Err(at) => tally.rows.insert(at, (table, counts)),
            }
        }
        tally.least_rows = tally.least_rows.min(row_count);
        tally.open.add(first_event, ended.last_event);
        ended.mark(&mut tally.hours);
        let day = ended.clock.map_or(0, |time| (time.0 / LogTime::DAY) as i32);
        match tally.days.last_mut() {
            Some((last, count)) if *last == day => *count = count.saturating_add(1),
            _ => tally.days.push((day, 1)),
        }
    }
}
