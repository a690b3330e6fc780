//! Finds files that repeat another's rows, and pieces of a log that were given out of order.

use std::hash::{DefaultHasher, Hash, Hasher};

use foldhash::HashMap;

use super::by_cell::ByCell;
use super::lanes::{FileNumber, Lanes};
use super::layout::LogHeader;
use super::options::{Op, Reading};
use super::raw::{Batch, RawRow};

/// How many of a file's first rows are looked for in the others.
const FIRST_ROWS: usize = 64;

pub fn overlap(one: &str, other: &str) -> String {
    format!(
        "{one} and {other} have some of the same rows: cut them where they meet, or leave one out"
    )
}

fn hash_of(header: &LogHeader, raw: RawRow) -> u64 {
    let mut hasher = DefaultHasher::new();
    for (_, at) in header.header.columns() {
        raw.cell(at).hash(&mut hasher);
    }
    hasher.finish()
}

struct FirstRow {
    hash: u64,
    time: Box<[u8]>,
    is_end: bool,
}

/// How a file starts.
pub struct Start {
    ur: Box<[u8]>,
    rows: Vec<FirstRow>,
    /// Of its whole first batch.
    hash: u64,
}

impl Start {
    pub fn of(batch: &Batch, reading: &Reading) -> Self {
        let header = &batch.header;
        let first_row = |raw: RawRow| FirstRow {
            hash: hash_of(header, raw),
            time: raw.cell(header.time).into(),
            is_end: reading.op(raw.cell(header.op)).is_some_and(Op::is_end),
        };
        let mut hasher = DefaultHasher::new();
        for raw in batch.rows() {
            hash_of(header, raw).hash(&mut hasher);
        }
        Self {
            ur: batch
                .row(0)
                .map(|raw| raw.cell(header.ur).into())
                .unwrap_or_default(),
            rows: batch.rows().take(FIRST_ROWS).map(first_row).collect(),
            hash: hasher.finish(),
        }
    }
}

/// Some rows of one file that are, so far, the start of another.
struct Match {
    file: FileNumber,
    start_of: FileNumber,
    length: usize,
    /// Whether the row before them had an earlier time.
    is_after_a_tick: bool,
}

/// Two extracts overlap if one has the other's first rows, and then stops or goes on with them.
pub struct Repeats {
    starts: Vec<Start>,
    by_ur: ByCell<Vec<FileNumber>>,
    matches: Vec<Match>,
}

impl Repeats {
    /// Fails, with their numbers, if two files are copies.
    pub fn new(starts: Vec<Start>) -> Result<Self, [FileNumber; 2]> {
        let mut by_ur: ByCell<Vec<FileNumber>> = ByCell::new();
        let mut by_hash = HashMap::default();
        for (file, start) in starts
            .iter()
            .enumerate()
            .filter(|(_, start)| !start.rows.is_empty())
        {
            if let Some(earlier) = by_hash.insert(start.hash, file) {
                return Err([earlier, file]);
            }
            by_ur.add(&start.ur, vec![]).push(file);
        }
        Ok(Self {
            starts,
            by_ur,
            matches: vec![],
        })
    }

    /// Gives the other file, once this row shows that the two overlap.
    #[inline]
    pub fn see(
        &mut self,
        file: FileNumber,
        header: &LogHeader,
        raw: RawRow,
        is_after_a_tick: bool,
    ) -> Option<FileNumber> {
        if let Some(others) = self.by_ur.get_mut(raw.cell(header.ur)) {
            let others = others.iter().filter(|&&other| other != file);
            self.matches.extend(others.map(|&start_of| Match {
                file,
                start_of,
                length: 0,
                is_after_a_tick,
            }));
        }
        if self.matches.is_empty() {
            return None;
        }
        let hash = hash_of(header, raw);
        let starts = &self.starts;
        self.matches.retain_mut(|found| {
            if found.file != file {
                return true;
            }
            found.length += 1;
            let expected = starts[found.start_of].rows.get(found.length - 1);
            expected.is_some_and(|row| row.hash == hash)
        });
        let is_whole = |found: &&Match| found.length == starts[found.start_of].rows.len();
        let mut whole = self.matches.iter().filter(is_whole);
        Some(whole.find(|found| self.is_no_accident(found))?.start_of)
    }

    /// Gives the other file, if this one ended with its first rows.
    pub fn end(&mut self, file: FileNumber) -> Option<FileNumber> {
        let mut own = self.matches.iter().filter(|found| found.file == file);
        let other = own
            .find(|found| self.is_no_accident(found))
            .map(|found| found.start_of);
        self.matches.retain(|found| found.file != file);
        other
    }

    /// A job may write the same line many times in one second, and a file may end among those.
    fn is_no_accident(&self, found: &Match) -> bool {
        let (shared, after) = self.starts[found.start_of].rows.split_at(found.length);
        let time = &shared[0].time;
        let has_end = shared.iter().any(|row| row.is_end);
        if time.is_empty() {
            return has_end && shared.iter().any(|row| !row.is_end);
        }
        let is_all_of_its_time =
            found.is_after_a_tick && after.first().is_none_or(|next| next.time != *time);
        has_end || is_all_of_its_time || shared.iter().any(|row| row.time != *time)
    }
}

/// For files that no times put in order: the ids of the first transactions to end in each.
#[derive(Default)]
pub struct EarlyEnds {
    files: HashMap<Box<[u8]>, FileNumber>,
    in_this_file: (FileNumber, usize),
    /// An id that is used again says nothing about the order.
    are_ids_reused: bool,
}

impl EarlyEnds {
    const MAX_IN_A_FILE: usize = 10_000;
    const MAX_IN_ALL: usize = 1_000_000;

    pub fn see(&mut self, ur: &[u8], file: FileNumber) {
        if self.in_this_file.0 != file {
            self.in_this_file = (file, 0);
        }
        self.in_this_file.1 += 1;
        if self.in_this_file.1 <= Self::MAX_IN_A_FILE && self.files.len() < Self::MAX_IN_ALL {
            self.are_ids_reused |= self.files.insert(ur.into(), file).is_some();
        }
    }

    /// Fails if a transaction that never ends did end, in a file that was read before its changes.
    pub fn require_order(&self, lanes: &mut Lanes, names: &[String]) -> Result<(), String> {
        let misplaced = self.files.iter().filter_map(|(ur, &ended_in)| {
            let changed_in = lanes.file_of(ur).filter(|&file| file != ended_in)?;
            Some((ended_in, changed_in, ur))
        });
        match misplaced.min().filter(|_| !self.are_ids_reused) {
            Some((ended_in, changed_in, ur)) => Err(format!(
                "the files are out of order: transaction {} ends in {}, before its changes in {}. \
                 No times tell their order, so name them in the order in which they were written",
                String::from_utf8_lossy(ur),
                names[ended_in],
                names[changed_in]
            )),
            None => Ok(()),
        }
    }
}
