//! Ours: the long transactions that Db2's job log shows, by which an outage is explained.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::quantity::LogTime;

/// Says whose work a transaction is. Any part is empty if the message doesn't say.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Who {
    pub plan: String,
    pub job: String,
    pub subsystem: String,
    /// This tells a thread from the job's others.
    pub luwid: String,
}

/// One DSNJ031I, which says how many log records a transaction has written so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub who: Who,
    pub time: LogTime,
    pub log_records: u64,
}

/// One saved copy of a job log.
#[derive(Clone, Debug, Default)]
pub struct JobLog {
    /// They are in the order of the file.
    pub warnings: Vec<Warning>,
    pub last_time: LogTime,
}

/// A transaction that Db2 warned of, once or more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LongTransaction {
    pub who: Who,
    pub first_time: LogTime,
    pub last_time: LogTime,
    /// The count in its last message.
    pub log_records: u64,
    /// The smallest count in its job log, which we take to be the subsystem's URLGWTH.
    pub threshold: u64,
}

impl JobLog {
    fn thresholds(&self) -> HashMap<&str, u64> {
        let mut thresholds = HashMap::default();
        for warning in &self.warnings {
            let subsystem = warning.who.subsystem.as_str();
            let least = thresholds.entry(subsystem).or_insert(u64::MAX);
            *least = warning.log_records.min(*least);
        }
        thresholds
    }

    /// A count that doesn't rise starts a new transaction of that thread.
    fn transactions(&self) -> Vec<LongTransaction> {
        let thresholds = self.thresholds();
        let mut transactions: Vec<LongTransaction> = Vec::new();
        let mut latest_of_thread: HashMap<&Who, usize> = HashMap::default();
        for warning in &self.warnings {
            let latest = latest_of_thread.get(&warning.who);
            match latest.map(|&at| &mut transactions[at]) {
                Some(long) if long.log_records < warning.log_records => {
                    long.log_records = warning.log_records;
                    long.last_time = warning.time;
                }
                _ => {
                    latest_of_thread.insert(&warning.who, transactions.len());
                    transactions.push(LongTransaction {
                        who: warning.who.clone(),
                        first_time: warning.time,
                        last_time: warning.time,
                        log_records: warning.log_records,
                        threshold: thresholds[warning.who.subsystem.as_str()],
                    });
                }
            }
        }
        transactions
    }
}

impl LongTransaction {
    /// Two saved copies of one job log may both have a transaction, and the later copy more of it.
    /// It is given once, if its thread is known.
    pub fn all_in(logs: &[JobLog]) -> Vec<Self> {
        let mut of_unknown_threads = Vec::new();
        let mut by_start: BTreeMap<(Who, LogTime), Self> = BTreeMap::new();
        for long in logs.iter().flat_map(JobLog::transactions) {
            let start = (long.who.clone(), long.first_time);
            let known = by_start.get(&start);
            if long.who.luwid.is_empty() {
                of_unknown_threads.push(long);
            } else if known.is_none_or(|known| known.log_records < long.log_records) {
                by_start.insert(start, long);
            }
        }
        by_start.into_values().chain(of_unknown_threads).collect()
    }

    /// It has fewer rows than this, or Db2 would have written another message.
    pub fn bound(&self) -> u64 {
        self.log_records.saturating_add(self.threshold)
    }
}
