//! The largest figures of each job, from accounting and from Db2's job log. Nothing here lowers a
//! figure, so the order of the files and of their rows doesn't matter.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use compact_str::CompactString;
use foldhash::HashMap;
use lazy_regex::regex_is_match;
use smallvec::SmallVec;

use crate::quantity::LogTime;
use crate::staging::{JobLog, RowCounts};

/// With more than this, a column of ids has been taken for the jobs' names.
const MOST_JOBS: usize = 500_000;

/// A scenario with many more units than this would be too large to save.
const MOST_UNITS: usize = 20_000;

/// The smaller jobs of a plan that has more than this count as one job, `*`.
const MOST_JOBS_OF_A_PLAN: usize = 100;

/// A plan and a job, in capitals. The job is empty if the files name none.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JobKey {
    pub plan: CompactString,
    pub job: CompactString,
}

impl JobKey {
    /// CICS names a thread for its kind, its transaction and a number, such as POOLPAY10017. All the
    /// threads of that transaction count as one job, POOLPAY1*.
    pub fn new(plan: &str, job: &str) -> Self {
        let mut job = in_capitals(job);
        if regex_is_match!(r"^(POOL|ENTR|COMD).*[0-9]{4}$", &job) {
            job = CompactString::from(job[..job.len() - 4].trim_end()) + "*";
        }
        let plan = [plan, &job].into_iter().find(|name| !name.is_empty());
        let plan = in_capitals(plan.unwrap_or("(no plan)"));
        Self { plan, job }
    }
}

#[inline]
pub fn in_capitals(name: &str) -> CompactString {
    match name.bytes().any(|byte| byte >= b'a') {
        true => name.to_uppercase().into(),
        false => name.into(),
    }
}

/// What one thread did, or the most that any of several did.
#[derive(Default)]
pub struct Figures {
    pub rows: RowCounts,
    pub log_records: u64,
    /// These two are averages, so some transaction had at least this many.
    pub rows_a_commit: u64,
    pub log_records_a_commit: u64,
    pub starts: SmallVec<[LogTime; 1]>,
    pub ends: SmallVec<[LogTime; 1]>,
}

impl Figures {
    fn join(&mut self, other: Self) {
        self.rows.raise_to(other.rows);
        self.log_records = self.log_records.max(other.log_records);
        self.rows_a_commit = self.rows_a_commit.max(other.rows_a_commit);
        self.log_records_a_commit = self.log_records_a_commit.max(other.log_records_a_commit);
        self.starts.extend_from_slice(&other.starts);
        self.ends.extend_from_slice(&other.ends);
    }

    /// A thread that starts as another ends counts as open with it.
    pub fn threads_at_once(&self) -> u64 {
        most_open(&self.starts, &self.ends, 0)
    }

    /// A weekly job may run a little early, so a week ends half a day short.
    pub fn threads_in_a_week(&self) -> u64 {
        most_open(&self.ends, &self.ends, 7 * LogTime::DAY - LogTime::DAY / 2)
    }
}

/// Counts the most spans that are open at once, if each lasts `longer`. The times are in order.
fn most_open(starts: &[LogTime], ends: &[LogTime], longer: i64) -> u64 {
    let mut ended = 0;
    let mut most = 0;
    for (before, start) in starts.iter().enumerate() {
        while ends[ended].0.saturating_add(longer) < start.0 {
            ended += 1;
        }
        most = most.max(before + 1 - ended);
    }
    most as u64
}

#[derive(Default)]
pub struct Job {
    /// A thread may have a row for each table, so each table's threads are counted apart. A table
    /// that accounting doesn't name is empty.
    pub by_table: BTreeMap<CompactString, Figures>,
    /// The largest count of log records in a DSNJ031I.
    pub warned: u64,
}

impl Job {
    pub fn most(&self, figure: fn(&Figures) -> u64) -> u64 {
        self.by_table.values().map(figure).max().unwrap_or(0)
    }
}

/// The figures of each job and table, as accounting is read.
#[derive(Default)]
pub struct Threads(HashMap<(JobKey, CompactString), Figures>);

impl Threads {
    pub fn add(&mut self, job: JobKey, table: CompactString, thread: Figures) {
        if self.0.len() <= MOST_JOBS {
            self.0.entry((job, table)).or_default().join(thread);
        }
    }

    pub fn into_jobs(self, logs: &[JobLog]) -> Result<BTreeMap<JobKey, Job>, &'static str> {
        if self.0.len() > MOST_JOBS {
            return Err("the accounting is over the limit of 500,000 jobs");
        }
        let mut largest_first = Vec::from_iter(self.0);
        largest_first.sort_by_cached_key(|(key, figures)| {
            (
                Reverse(figures.rows.images().max(figures.log_records)),
                key.clone(),
            )
        });
        let mut jobs: BTreeMap<JobKey, Job> = BTreeMap::new();
        let mut jobs_of_plan: HashMap<CompactString, usize> = HashMap::default();
        for ((mut key, table), figures) in largest_first {
            let count = jobs_of_plan.entry(key.plan.clone()).or_default();
            if !jobs.contains_key(&key) {
                *count += 1;
                if *count > MOST_JOBS_OF_A_PLAN {
                    key.job = "*".into();
                }
            }
            jobs.entry(key)
                .or_default()
                .by_table
                .entry(table)
                .or_default()
                .join(figures);
        }
        for figures in jobs.values_mut().flat_map(|job| job.by_table.values_mut()) {
            figures.starts.sort_unstable();
            figures.ends.sort_unstable();
        }
        for warning in logs.iter().flat_map(|log| &log.warnings) {
            let job = jobs
                .entry(JobKey::new(&warning.who.plan, &warning.who.job))
                .or_default();
            job.warned = job.warned.max(warning.log_records);
        }
        if jobs.len() > MOST_UNITS {
            return Err(
                "the jobs would be over the limit of 20,000 units: if `plan` names each job, head it `job`",
            );
        }
        Ok(jobs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
            let key = JobKey::new("PLAN", "JOB");
            let mut threads = Threads::default();
            for [start, end] in hours {
                let thread = Figures {
                    starts: [LogTime(start * LogTime::HOUR)].into(),
                    ends: [LogTime(end * LogTime::HOUR)].into(),
                    ..Figures::default()
                };
                threads.add(key.clone(), "".into(), thread);
            }
            let job = &threads.into_jobs(&[]).unwrap()[&key];
            let counts = [
                job.most(Figures::threads_at_once),
                job.most(Figures::threads_in_a_week),
            ];
            assert_eq!(counts, expected, "{case}");
        }
    }

    #[test]
    fn only_the_threads_of_a_cics_transaction_count_as_one_job() {
        for (case, name, job) in [
            ("small letters", "purge", "PURGE"),
            ("a pool's thread", "POOLPAY10017", "POOLPAY1*"),
            ("a short transaction", "ENTRAB  0017", "ENTRAB*"),
            ("the same from a job log", "ENTRAB0017", "ENTRAB*"),
            ("a batch job with a number", "PAYD0010", "PAYD0010"),
        ] {
            assert_eq!(JobKey::new("PLAN", name).job, job, "{case}");
        }
    }
}
