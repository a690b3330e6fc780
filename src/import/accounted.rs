//! What an import keeps of its files of accounting, as their records are read.

use std::collections::BTreeSet;

use compact_str::CompactString;

use super::file_spans::{FileSpans, Part};
use super::jobs::{Figures, JobKey, Threads};
use crate::quantity::LogTime;
use crate::scenario::MeasuredOn;
use crate::staging::RowCounts;

/// One accounting record. Its member and its table are empty unless the file names them.
pub struct Thread {
    pub job: JobKey,
    pub member: CompactString,
    pub table: CompactString,
    pub start: LogTime,
    pub end: LogTime,
    pub rows: RowCounts,
    /// This counts the thread's commits and its rollbacks.
    pub commits: u64,
    pub log_records: u64,
}

impl Thread {
    /// Scenarios keep these, so the way that one is worked out must not change.
    fn checksum(&self) -> u32 {
        let [end, start] = [self.end, self.start].map(|time| time.0.cast_unsigned());
        let rows = self.rows;
        let figures = [
            end,
            start,
            rows.inserts,
            rows.updates,
            rows.deletes,
            self.commits,
        ];
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(figures.map(u64::to_le_bytes).as_flattened());
        checksum.update(self.member.as_bytes());
        checksum.finalize()
    }
}

#[derive(Default)]
pub struct Accounted {
    pub spans: FileSpans,
    start_days: BTreeSet<LogTime>,
    end_days: BTreeSet<LogTime>,
    pub threads: Threads,
}

impl Accounted {
    /// Only accounting of over three days shows how often a job runs. Two days far apart don't.
    pub fn shows_waiting(&self) -> bool {
        self.end_days.len() > 3 && self.spans.time_spanned() > 3 * LogTime::DAY
    }

    pub fn days(&self) -> impl Iterator<Item = MeasuredOn> {
        self.start_days
            .union(&self.end_days)
            .map(|day| MeasuredOn(day.date()))
    }

    /// `file` is the place of the thread's file among those of accounting.
    pub fn add(&mut self, file: usize, thread: Thread) {
        let part = Part {
            file,
            member: thread.member.clone(),
        };
        self.spans
            .see(part, thread.start, thread.end, Some(thread.checksum()));
        self.start_days.insert(thread.start.midnight());
        self.end_days.insert(thread.end.midnight());
        if thread.rows.all() > 0 || thread.log_records > 0 {
            let commits = thread.commits.max(1);
            let figures = Figures {
                rows: thread.rows,
                log_records: thread.log_records,
                rows_a_commit: thread.rows.all().div_ceil(commits),
                log_records_a_commit: thread.log_records.div_ceil(commits),
                starts: [thread.start].into(),
                ends: [thread.end].into(),
            };
            self.threads.add(thread.job, thread.table, figures);
        }
    }
}
