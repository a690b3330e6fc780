//! What accounting and the job log show of one job.

use std::collections::{BTreeMap, BTreeSet};

use compact_str::CompactString;

use crate::quantity::LogTime;
use crate::scenario::{Name, Patterns};
use crate::staging::RowCounts;

/// One accounting record. Its table is empty unless the file names it.
pub struct Thread<'a> {
    pub plan: &'a str,
    pub job: &'a str,
    pub member: &'a str,
    pub table: &'a str,
    pub start: LogTime,
    pub end: LogTime,
    pub rows: RowCounts,
    /// This counts the thread's commits and its rollbacks.
    pub commits: u64,
    pub log_records: u64,
}

/// A plan and a job, in capitals. The job is empty if the files name none.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JobKey {
    pub plan: String,
    pub job: String,
}

impl JobKey {
    /// A pool of threads numbers its names, as POOL0001 and POOL0002, and counts as one job, POOL#.
    pub fn new(plan: &str, job: &str) -> Self {
        const DIGITS_OF_A_POOL: usize = 4;
        let stem = job.trim_end_matches(|c: char| c.is_ascii_digit());
        let job = match job.len() - stem.len() {
            DIGITS_OF_A_POOL.. => format!("{stem}#"),
            _ => job.to_owned(),
        };
        let plan = [plan, &job].into_iter().find(|name| !name.is_empty());
        Self {
            plan: plan.unwrap_or("(no plan)").to_uppercase(),
            job: job.to_uppercase(),
        }
    }

    /// The name of its unit, such as DSNTEP2/PURGE.
    pub fn name(&self) -> Name {
        if self.job.is_empty() || self.job == self.plan {
            return Name::new(&self.plan);
        }
        Name::new(&format!("{}/{}", self.plan, self.job))
    }
}

/// The threads of a job that changed one table.
#[derive(Default)]
struct Threads {
    most_rows: RowCounts,
    starts: Vec<LogTime>,
    ends: Vec<LogTime>,
}

impl Threads {
    /// A thread that starts as another ends counts as open with it. The times must be in order.
    fn most_at_once(&self) -> u64 {
        let mut ended = 0;
        let mut most = 0;
        for (before, start) in self.starts.iter().enumerate() {
            while self.ends[ended] < *start {
                ended += 1;
            }
            most = most.max(before + 1 - ended);
        }
        most as u64
    }
}

/// How many of a job's threads run together, and how many run in a week.
#[derive(Clone, Copy, Default)]
pub struct Crowding {
    pub at_once: u64,
    pub in_busiest_week: u64,
}

#[derive(Default)]
pub struct Job {
    /// No more than one name past `MOST_NAMES` is kept.
    names: BTreeSet<String>,
    /// A thread's record may have a line for each table, so each table's threads are counted apart.
    by_table: BTreeMap<CompactString, Threads>,
    /// The most rows in a thread, divided by its commits. Some transaction had at least this many.
    pub rows_a_commit: u64,
    pub log_records_a_commit: u64,
    pub log_records_in_a_thread: u64,
    /// The largest count in a DSNJ031I.
    pub warned_log_records: u64,
}

impl Job {
    const MOST_NAMES: usize = 30;

    pub(super) fn add_name(&mut self, name: &str) {
        if !name.is_empty() && self.names.len() <= Self::MOST_NAMES {
            self.names.insert(name.to_uppercase());
        }
    }

    pub(super) fn add_thread(&mut self, thread: &Thread) {
        let threads = self.by_table.entry(thread.table.into()).or_default();
        threads.most_rows.raise_to(thread.rows);
        threads.starts.push(thread.start);
        threads.ends.push(thread.end);
        let a_commit = |count: u64| count.div_ceil(thread.commits.max(1));
        self.rows_a_commit = self.rows_a_commit.max(a_commit(thread.rows.all()));
        self.log_records_a_commit = self.log_records_a_commit.max(a_commit(thread.log_records));
        self.log_records_in_a_thread = self.log_records_in_a_thread.max(thread.log_records);
    }

    /// Makes one job of two.
    pub fn join(&mut self, other: Self) {
        for name in &other.names {
            self.add_name(name);
        }
        for (table, mut theirs) in other.by_table {
            let own = self.by_table.entry(table).or_default();
            own.most_rows.raise_to(theirs.most_rows);
            theirs.starts.append(&mut own.starts);
            theirs.ends.append(&mut own.ends);
            own.starts = theirs.starts;
            own.ends = theirs.ends;
        }
        self.rows_a_commit = self.rows_a_commit.max(other.rows_a_commit);
        self.log_records_a_commit = self.log_records_a_commit.max(other.log_records_a_commit);
        self.log_records_in_a_thread = self
            .log_records_in_a_thread
            .max(other.log_records_in_a_thread);
        self.warned_log_records = self.warned_log_records.max(other.warned_log_records);
    }

    /// Gives its names or, if they are too many, a pattern that stands for them.
    pub fn names(&self, key: &JobKey) -> Patterns {
        if self.names.len() > Self::MOST_NAMES {
            return Patterns(vec![Name::new(&key.job.replace('#', "*"))]);
        }
        Patterns(self.names.iter().map(|name| Name::new(name)).collect())
    }

    pub fn has_threads(&self) -> bool {
        !self.by_table.is_empty()
    }

    /// Gives the most rows that one thread changed in each table. An unknown table has an empty name.
    pub fn most_rows(&self) -> impl Iterator<Item = (&str, RowCounts)> {
        let tables = self.by_table.iter();
        tables.map(|(table, threads)| (table.as_str(), threads.most_rows))
    }

    pub fn crowding(&mut self) -> Crowding {
        let mut most = Crowding::default();
        for threads in self.by_table.values_mut() {
            threads.starts.sort_unstable();
            threads.ends.sort_unstable();
            most.at_once = most.at_once.max(threads.most_at_once());
            most.in_busiest_week = most.in_busiest_week.max(most_in_a_week(&threads.ends));
        }
        most
    }
}

/// `times` are in order. A weekly job may run a little early, so a week ends half a day short.
fn most_in_a_week(times: &[LogTime]) -> u64 {
    const WEEK: i64 = 7 * LogTime::DAY - LogTime::DAY / 2;
    let mut first = 0;
    let mut most = 0;
    for (last, time) in times.iter().enumerate() {
        while times[first].0.saturating_add(WEEK) < time.0 {
            first += 1;
        }
        most = most.max(last + 1 - first);
    }
    most as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: i64 = 60 * LogTime::MINUTE;

    #[test]
    fn threads_are_counted_at_once_and_in_the_busiest_week() {
        let cases = [
            ("one thread", &[[1, 3]][..], [1, 1]),
            ("one starts as the other ends", &[[3, 4], [1, 3]], [2, 2]),
            (
                "two short ones in a long one",
                &[[0, 9], [1, 2], [4, 5]],
                [2, 3],
            ),
            (
                "a weekly job that runs early",
                &[[1, 3], [167, 169]],
                [1, 1],
            ),
            ("twice a week", &[[1, 3], [73, 75], [169, 171]], [1, 2]),
        ];
        for (case, hours, expected) in cases {
            let mut job = Job::default();
            for [start, end] in hours {
                let threads = job.by_table.entry("".into()).or_default();
                threads.starts.push(LogTime(start * HOUR));
                threads.ends.push(LogTime(end * HOUR));
            }
            let crowding = job.crowding();
            assert_eq!(
                [crowding.at_once, crowding.in_busiest_week],
                expected,
                "{case}"
            );
        }
    }

    #[test]
    fn a_unit_is_named_for_its_plan_and_its_job() {
        for (plan, job, name) in [
            ("dsntep2", "purge", "DSNTEP2/PURGE"),
            ("CICS", "POOL0017", "CICS/POOL#"),
            ("BATCH", "PAY001", "BATCH/PAY001"),
            ("BATCH", "", "BATCH"),
            ("", "PURGE", "PURGE"),
        ] {
            assert_eq!(JobKey::new(plan, job).name().as_str(), name);
        }
    }
}
