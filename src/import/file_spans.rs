//! The hours that each file of a log or of accounting spans. The members of a data sharing group
//! fill a space together, so their files for the same hours must be imported together.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use compact_str::CompactString;
use foldhash::HashSet;

use super::error::{ImportError, InputError};
use crate::quantity::LogTime;
use crate::scenario::ImportedLog;

/// One member's part of a file. The member is empty if the file names none.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part {
    pub file: usize,
    pub member: CompactString,
}

/// A data sharing group has at most 32 members. With more than this for each file, the column holds
/// something else, and is passed over.
const MOST_MEMBERS: usize = 64;

struct Span {
    /// The start of the record that ends first. Any other may have run for days before the file began.
    from: LogTime,
    first_end: LogTime,
    to: LogTime,
    first_and_last_checksum: Option<[u32; 2]>,
}

#[derive(Default)]
pub struct FileSpans {
    spans: BTreeMap<Part, Span>,
    /// The checksums of the first and the last record of each file that was imported before.
    earlier: HashSet<u32>,
    /// Those of them that this import has too, each with its time.
    seen_again: BTreeSet<(u32, LogTime)>,
}

fn checksums_of(log: &ImportedLog) -> impl Iterator<Item = u32> {
    let texts = log.checksums.split('-');
    texts.flat_map(|text| u32::from_str_radix(text, 16))
}

/// Where no member is named, one file may simply follow another, so only shared hours count.
fn overlap(one: &ImportedLog, other: &ImportedLog) -> bool {
    let from = one.from.max(other.from);
    let to = one.to.min(other.to);
    if one.member.is_some() && other.member.is_some() {
        return from.midnight() <= to.midnight();
    }
    to.0.saturating_sub(from.0) > LogTime::MINUTE
}

impl FileSpans {
    pub fn new(earlier: &[ImportedLog]) -> Self {
        Self {
            earlier: earlier.iter().flat_map(checksums_of).collect(),
            ..Self::default()
        }
    }

    /// Takes a record that lasted from `start` to `end`. One with no checksum can't be known again.
    pub fn see(&mut self, mut part: Part, start: LogTime, end: LogTime, checksum: Option<u32>) {
        if self.spans.len() >= MOST_MEMBERS * (part.file + 1) {
            part.member.clear();
        }
        let span = self.spans.entry(part).or_insert(Span {
            from: start,
            first_end: end,
            to: end,
            first_and_last_checksum: None,
        });
        if (end, start) < (span.first_end, span.from) {
            span.from = start;
            span.first_end = end;
        }
        span.to = span.to.max(end);
        if let Some(checksum) = checksum {
            span.first_and_last_checksum.get_or_insert([checksum; 2])[1] = checksum;
            if self.earlier.contains(&checksum) {
                self.seen_again.insert((checksum, end));
            }
        }
    }

    /// Gives the time in which the records of any of the files ended, in nanoseconds.
    pub fn time_spanned(&self) -> i64 {
        let mut spans = Vec::from_iter(self.spans.values());
        spans.sort_by_key(|span| span.first_end);
        let mut spanned: i64 = 0;
        let mut reached = LogTime(i64::MIN);
        for span in spans {
            let new = span.to.0.saturating_sub(span.first_end.max(reached).0);
            spanned = spanned.saturating_add(new.max(0));
            reached = reached.max(span.to);
        }
        spanned
    }

    /// Gives each part as a scenario records it, with the number of its file.
    fn as_recorded(&self) -> impl Iterator<Item = (usize, ImportedLog)> {
        let to_the_second =
            |time: LogTime| LogTime(time.0.saturating_sub(time.0.rem_euclid(LogTime::SECOND)));
        self.spans.iter().filter_map(move |(part, span)| {
            let [first, last] = span.first_and_last_checksum?;
            let log = ImportedLog {
                from: to_the_second(span.from),
                to: to_the_second(span.to),
                checksums: format!("{first:08x}-{last:08x}"),
                member: (!part.member.is_empty()).then(|| part.member.to_string()),
            };
            Some((part.file, log))
        })
    }

    /// Whether this import has an earlier file again, or another extract of the same member.
    fn has(&self, earlier: &ImportedLog, parts: &[(usize, ImportedLog)]) -> bool {
        let hours = earlier.from.0..earlier.to.0.saturating_add(LogTime::SECOND);
        let is_its_record = |&(checksum, time): &(u32, LogTime)| {
            hours.contains(&time.0) && checksums_of(earlier).any(|own| own == checksum)
        };
        let is_its_member = |(_, log): &(usize, ImportedLog)| {
            log.member.is_some() && log.member == earlier.member && overlap(log, earlier)
        };
        self.seen_again.iter().any(is_its_record) || parts.iter().any(is_its_member)
    }

    /// Gives the earlier files and these. Fails if one of these overlaps an earlier one that this
    /// import doesn't have.
    pub fn with_earlier(
        &self,
        earlier: &[ImportedLog],
        names: &[Arc<str>],
    ) -> Result<Vec<ImportedLog>, ImportError> {
        let parts = Vec::from_iter(self.as_recorded());
        let absent = Vec::from_iter(earlier.iter().filter(|log| !self.has(log, &parts)));
        let mut all = earlier.to_vec();
        for (file, log) in parts.into_iter().filter(|(_, log)| !earlier.contains(log)) {
            if let Some(other) = absent.iter().find(|other| overlap(&log, other)) {
                let whose = other
                    .member
                    .as_ref()
                    .map_or("one".into(), |member| format!("that of {member}"));
                let message = format!(
                    "this file overlaps {whose}, from {} to {}, which was imported before. Their \
                     work fills the same spaces, so import the two together. To start again from \
                     this file alone, give --replace",
                    other.from, other.to
                );
                return Err(InputError::new(message).in_file(&names[file]));
            }
            all.push(log);
        }
        all.sort_by_cached_key(|log| (log.from, log.member.clone(), log.checksums.clone()));
        all.dedup();
        Ok(all)
    }
}
