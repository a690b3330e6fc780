//! Ours: bounds on a site's transactions, from its accounting records and Db2's job log.

use std::collections::{BTreeMap, BTreeSet};

use borsh::{BorshDeserialize, BorshSerialize};

use super::log::RowCounts;
use crate::quantity::LogTime;

/// A thread that writes more log records than this for each row or commit is doing work that its
/// counts of rows don't show, such as a mass delete.
const MOST_RECORDS_A_ROW: u64 = 20;
/// A transaction is taken to be open from this long before a message about it until this long after.
pub const NEAR_A_MESSAGE: i64 = 15 * LogTime::MINUTE;

/// One accounting record. Threads sort in the order of their ends.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub struct Thread {
    pub end: LogTime,
    pub start: LogTime,
    pub who: Who,
    /// The thread's rows are by table, with an empty name where the table is unknown.
    pub rows: Vec<(String, RowCounts)>,
    /// This counts the thread's commits and rollbacks.
    pub commits: u64,
    pub log_records: u64,
}

/// Says whose work a thread is. The subsystem is empty if the file doesn't say.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize,
)]
pub struct Who {
    pub plan: String,
    pub job: String,
    pub subsystem: String,
}

impl Who {
    /// Gives what the same job has in every file and every subsystem.
    pub fn key(&self) -> (String, String) {
        (self.plan.to_uppercase(), self.job.to_uppercase())
    }
}

impl Thread {
    pub fn all_rows(&self) -> u64 {
        let rows = self.rows.iter().map(|(_, rows)| rows.all());
        rows.fold(0, u64::saturating_add)
    }

    /// An average is never a bound, but the largest transaction has at least this many.
    pub fn rows_a_commit(&self) -> u64 {
        self.all_rows().div_ceil(self.commits.max(1))
    }

    /// Where the log records far outnumber the rows, each of them counts as an update.
    pub fn count_hidden_work(&mut self) {
        let explained = self.all_rows().saturating_add(self.commits.max(1));
        if self.log_records > explained.saturating_mul(MOST_RECORDS_A_ROW) {
            self.rows = vec![(String::new(), [0, self.log_records, 0].into())];
        }
    }

    /// Gives what one transaction may have of each table, with the updates counted first.
    pub fn one_transaction(&self, most: u64) -> impl Iterator<Item = (&str, RowCounts)> {
        self.rows.iter().map(move |(table, rows)| {
            let updates = rows.updates.min(most);
            let inserts = rows.inserts.min(most - updates);
            let deletes = rows.deletes.min(most - updates - inserts);
            (table.as_str(), [inserts, updates, deletes].into())
        })
    }
}

/// A transaction that Db2 warned of with DSNJ031I.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LongTransaction {
    pub who: Who,
    /// This tells its thread from the job's others.
    pub luwid: String,
    pub first_time: LogTime,
    pub last_time: LogTime,
    /// The count in its last message.
    pub log_records: u64,
    /// The smallest count in its job log, which we take to be the subsystem's URLGWTH.
    pub threshold: u64,
}

impl LongTransaction {
    /// It has fewer rows than this, or Db2 would have written another message.
    pub fn bound(&self) -> u64 {
        self.log_records.saturating_add(self.threshold)
    }
}

/// The time that one job log covers for one subsystem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage {
    pub subsystem: String,
    pub from: LogTime,
    pub to: LogTime,
    pub threshold: u64,
}

/// All that some job logs say.
#[derive(Clone, Debug, Default)]
pub struct JobLogs {
    /// The transactions are grouped by plan and job.
    pub transactions: BTreeMap<(String, String), Vec<LongTransaction>>,
    pub coverage: Vec<Coverage>,
}

impl JobLogs {
    /// Two saved copies of one job log may both have a transaction, and the later copy more of it.
    pub fn add(&mut self, long: LongTransaction) {
        let own = self.transactions.entry(long.who.key()).or_default();
        let is_same = |known: &&mut LongTransaction| {
            !long.luwid.is_empty()
                && (&known.luwid, known.first_time, known.threshold)
                    == (&long.luwid, long.first_time, long.threshold)
        };
        match own.iter_mut().find(is_same) {
            Some(known) if known.log_records < long.log_records => *known = long,
            Some(_) => {}
            None => own.push(long),
        }
    }
    /// Gives the most rows that one of a thread's transactions may have, if the job logs show that.
    /// It takes the job's largest transaction at any time, so it holds even if the two kinds of
    /// file keep different clocks. A thread of no known subsystem must be covered in every one.
    pub fn bound(&self, thread: &Thread) -> Option<u64> {
        let own = &thread.who.subsystem;
        let subsystems = self.coverage.iter().map(|log| &log.subsystem);
        let mut bound = None;
        for subsystem in subsystems.filter(|&name| own.is_empty() || name.eq_ignore_ascii_case(own))
        {
            let covers = |log: &&Coverage| {
                log.subsystem == *subsystem && log.from <= thread.start && thread.end <= log.to
            };
            bound = bound.max(Some(self.coverage.iter().find(covers)?.threshold));
        }
        let long = self
            .transactions
            .get(&thread.who.key())
            .into_iter()
            .flatten();
        let bound = long.map(LongTransaction::bound).fold(bound?, u64::max);
        // A thread whose very average is over the bound shows that messages are missing.
        (thread.rows_a_commit() <= bound).then_some(bound)
    }

    /// Gives the transactions that were open during a thread of their job.
    pub fn during<'a>(&'a self, thread: &'a Thread) -> impl Iterator<Item = TransactionKey> + 'a {
        let during = thread.start.0 - LogTime::MINUTE..=thread.end.0 + LogTime::MINUTE;
        let long = self
            .transactions
            .get(&thread.who.key())
            .into_iter()
            .flatten();
        let long = long.filter(move |long| during.contains(&long.last_time.0));
        long.map(|long| (long.who.key(), long.last_time))
    }

    /// Makes a thread for the transactions that no accounting record has, in the order of their ends.
    /// Each log record then counts as an update.
    pub fn threads_without(&self, accounted: &BTreeSet<TransactionKey>) -> Vec<Thread> {
        let mut threads: BTreeMap<_, Thread> = BTreeMap::new();
        for long in self.transactions.values().flatten() {
            if accounted.contains(&(long.who.key(), long.last_time)) {
                continue;
            }
            let start = LogTime(long.first_time.0 - NEAR_A_MESSAGE);
            let thread = threads.entry((&long.who, &long.luwid)).or_insert(Thread {
                start,
                who: long.who.clone(),
                ..Thread::default()
            });
            thread.start = thread.start.min(start);
            thread.end = thread.end.max(LogTime(long.last_time.0 + NEAR_A_MESSAGE));
            let most = thread.all_rows().max(long.bound());
            thread.rows = vec![(String::new(), [0, most, 0].into())];
        }
        let mut threads = Vec::from_iter(threads.into_values());
        threads.sort();
        threads
    }
}

/// A long transaction's plan and job, and the time of its last message.
pub type TransactionKey = ((String, String), LogTime);
