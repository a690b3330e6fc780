//! Which member and which hours each file of accounting covers. The members of a data sharing group
//! fill a space together, so their accounting for the same days must be imported together.

use std::collections::BTreeSet;

use super::job::Thread;
use crate::import::error::{ImportError, Origin};
use crate::quantity::LogTime;
use crate::scenario::ImportedLog;

/// A data sharing group has at most 32 members, and any more than this are counted as one.
const MOST_MEMBERS: usize = 64;

/// One member's records in one file.
pub struct Extract {
    member: String,
    /// The record that ends first, and the one that ends last.
    first: Fingerprint,
    last: Fingerprint,
    /// The checksums of those of its records that may be the last of an earlier extract.
    seen_before: BTreeSet<u32>,
    pub days: BTreeSet<LogTime>,
    latest_day: Option<LogTime>,
}

/// The figures of a record, by which it is known again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fingerprint {
    end: LogTime,
    start: LogTime,
    counts: [u64; 4],
}

impl Fingerprint {
    fn new(thread: &Thread) -> Self {
        let rows = thread.rows;
        Self {
            end: thread.end,
            start: thread.start,
            counts: [rows.inserts, rows.updates, rows.deletes, thread.commits],
        }
    }

    /// Scenarios keep these, so the way that one is worked out must not change.
    fn checksum(self) -> u32 {
        let mut checksum = flate2::Crc::new();
        checksum.update(&self.end.0.to_le_bytes());
        checksum.update(&self.start.0.to_le_bytes());
        checksum.update(self.counts.map(u64::to_le_bytes).as_flattened());
        checksum.sum()
    }
}

/// The extracts of one file, as it is read.
pub struct Extracts {
    pub by_member: Vec<Extract>,
    /// The times at which the last record of each earlier extract ended, in order.
    earlier_ends: Vec<LogTime>,
}

impl Extracts {
    pub fn new(earlier: &[ImportedLog]) -> Self {
        let ends = BTreeSet::from_iter(earlier.iter().map(|log| log.to));
        Self {
            by_member: vec![],
            earlier_ends: ends.into_iter().collect(),
        }
    }

    pub fn see(&mut self, thread: &Thread) {
        let record = Fingerprint::new(thread);
        let known = self
            .by_member
            .iter()
            .position(|extract| extract.member.eq_ignore_ascii_case(thread.member));
        let at = known.unwrap_or(self.by_member.len().min(MOST_MEMBERS));
        if at == self.by_member.len() {
            self.by_member.push(Extract {
                member: thread.member.to_uppercase(),
                first: record,
                last: record,
                seen_before: BTreeSet::new(),
                days: BTreeSet::new(),
                latest_day: None,
            });
        }
        let extract = &mut self.by_member[at];
        extract.first = extract.first.min(record);
        extract.last = extract.last.max(record);
        if self.earlier_ends.binary_search(&thread.end).is_ok() {
            extract.seen_before.insert(record.checksum());
        }
        for day in [thread.start.midnight(), thread.end.midnight()] {
            if extract.latest_day.replace(day) != Some(day) {
                extract.days.insert(day);
            }
        }
    }
}

impl Extract {
    pub fn as_recorded(&self) -> ImportedLog {
        ImportedLog {
            from: self.first.start,
            to: self.last.end,
            checksums: format!("{:08x}", self.last.checksum()),
            member: Some(self.member.clone()).filter(|member| !member.is_empty()),
        }
    }

    /// Whether it is an earlier extract again, or more of the same member for those days.
    fn repeats(&self, earlier: &ImportedLog) -> bool {
        let own = self.as_recorded();
        if own.member.is_some() && earlier.member.is_some() {
            return own.member == earlier.member && overlap(&own, earlier);
        }
        let checksum = u32::from_str_radix(&earlier.checksums, 16);
        checksum.is_ok_and(|checksum| self.seen_before.contains(&checksum))
    }
}

/// Where a member isn't named, one extract may simply follow another, so only shared hours count.
fn overlap(one: &ImportedLog, other: &ImportedLog) -> bool {
    let from = one.from.max(other.from);
    let to = one.to.min(other.to);
    if one.member.is_some() && other.member.is_some() {
        return from.midnight() <= to.midnight();
    }
    to.0.saturating_sub(from.0) > LogTime::MINUTE
}

/// Gives the earlier extracts and the new ones. Fails if a new one overlaps an earlier one that
/// this import doesn't have.
pub fn with_earlier(
    extracts: &[(Origin, Extract)],
    earlier: &[ImportedLog],
) -> Result<Vec<ImportedLog>, ImportError> {
    let is_absent = |log: &&ImportedLog| !extracts.iter().any(|(_, extract)| extract.repeats(log));
    let absent = Vec::from_iter(earlier.iter().filter(is_absent));
    let mut all = earlier.to_vec();
    for (origin, extract) in extracts {
        let log = extract.as_recorded();
        if all.contains(&log) {
            continue;
        }
        if let Some(other) = absent.iter().find(|other| overlap(&log, other)) {
            let day = log.from.max(other.from).date();
            let whose = other.member.as_deref().unwrap_or("another file");
            return Err(origin.error(format!(
                "accounting of {whose} for {day} was imported before. Their work fills the same \
                 spaces, so import the two together. To start again from this one alone, give --replace"
            )));
        }
        all.push(log);
    }
    all.sort_by(|one, other| {
        (one.from, &one.member, &one.checksums).cmp(&(other.from, &other.member, &other.checksums))
    });
    Ok(all)
}
