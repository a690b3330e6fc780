//! Finds files that repeat another's events, and pieces of a log that were given out of order.

use foldhash::HashMap;

use super::event::{Event, FileNames};

/// How many of a file's first events are looked for in the others.
const FIRST_EVENTS: usize = 64;

struct FirstEvent {
    checksum: u32,
    time: String,
    is_end: bool,
}

/// How a file starts.
#[derive(Default)]
pub struct Start {
    ur: String,
    events: Vec<FirstEvent>,
    /// This covers all the events that were added, and not only the first.
    pub checksum: u64,
}

impl Start {
    pub fn add(&mut self, event: &Event) {
        if self.events.is_empty() {
            self.ur.clone_from(&event.ur);
        }
        let checksum = event.checksum();
        self.checksum = self
            .checksum
            .wrapping_mul(1_000_003)
            .wrapping_add(checksum.into());
        if self.events.len() < FIRST_EVENTS {
            self.events.push(FirstEvent {
                checksum,
                time: event.time_text.clone(),
                is_end: event.action.is_end(),
            });
        }
    }
}

/// Some events of one file that are, so far, the start of another.
struct Match {
    start_of: usize,
    length: usize,
    /// Whether the event before them had an earlier time.
    is_after_a_tick: bool,
}

/// Two extracts overlap if one has the other's first events, and then stops or goes on with them.
pub struct Repeats {
    starts: Vec<Start>,
    files_by_first_id: HashMap<String, Vec<usize>>,
    /// The matches that are under way in each file.
    matches: Vec<Vec<Match>>,
}

impl Repeats {
    /// Fails if two files are copies.
    pub fn new(starts: Vec<Start>, names: &FileNames) -> Result<Self, String> {
        let mut files_by_first_id: HashMap<String, Vec<usize>> = HashMap::default();
        let mut by_checksum = HashMap::default();
        for (file, start) in starts.iter().enumerate() {
            if start.events.is_empty() || starts.len() == 1 {
                continue;
            }
            if let Some(earlier) = by_checksum.insert(start.checksum, file) {
                return Err(names.overlap(earlier, file));
            }
            files_by_first_id
                .entry(start.ur.clone())
                .or_default()
                .push(file);
        }
        Ok(Self {
            matches: starts.iter().map(|_| vec![]).collect(),
            starts,
            files_by_first_id,
        })
    }

    /// Gives the other file, once this event shows that the two overlap.
    pub fn see(&mut self, event: &Event, is_after_a_tick: bool) -> Option<usize> {
        let file = event.file;
        let starts = &self.starts;
        let matches = &mut self.matches[file];
        let others = self.files_by_first_id.get(&event.ur).into_iter().flatten();
        matches.extend(
            others
                .filter(|&&other| other != file)
                .map(|&start_of| Match {
                    start_of,
                    length: 0,
                    is_after_a_tick,
                }),
        );
        if matches.is_empty() {
            return None;
        }
        let checksum = event.checksum();
        matches.retain_mut(|found| {
            found.length += 1;
            let expected = starts[found.start_of].events.get(found.length - 1);
            expected.is_some_and(|event| event.checksum == checksum)
        });
        let mut whole = matches
            .iter()
            .filter(|found| found.length == starts[found.start_of].events.len());
        Some(whole.find(|found| found.shows_overlap(starts))?.start_of)
    }

    /// Gives the other file, if this one ended with its first events.
    pub fn end(&self, file: usize) -> Option<usize> {
        let mut matches = self.matches[file].iter();
        Some(
            matches
                .find(|found| found.shows_overlap(&self.starts))?
                .start_of,
        )
    }
}

impl Match {
    /// A job may write the same line many times in one second, and a file may end among those.
    fn shows_overlap(&self, starts: &[Start]) -> bool {
        let (shared, after) = starts[self.start_of].events.split_at(self.length);
        let time = &shared[0].time;
        let has_end = shared.iter().any(|event| event.is_end);
        if time.is_empty() {
            return has_end && shared.iter().any(|event| !event.is_end);
        }
        let is_all_of_its_time =
            self.is_after_a_tick && after.first().is_none_or(|next| next.time != *time);
        has_end || is_all_of_its_time || shared.iter().any(|event| event.time != *time)
    }
}

/// The first transactions to end in each file, for files that no times put in order.
#[derive(Default)]
pub struct EarlyEnds {
    files: HashMap<String, usize>,
    ends_in_file: HashMap<usize, usize>,
    /// An id that is used again says nothing about the order.
    are_ids_reused: bool,
}

impl EarlyEnds {
    const MAX_IN_A_FILE: usize = 10_000;
    const MAX_IN_ALL: usize = 1_000_000;

    pub fn see(&mut self, &Event { ref ur, file, .. }: &Event) {
        let ends = self.ends_in_file.entry(file).or_default();
        *ends += 1;
        if *ends <= Self::MAX_IN_A_FILE && self.files.len() < Self::MAX_IN_ALL {
            self.are_ids_reused |= self.files.insert(ur.into(), file).is_some();
        }
    }

    /// Fails if a transaction that never ends did end, in a file that was read before its changes.
    /// `open_in` gives the file that had an open transaction's last event.
    pub fn require_order(
        &self,
        open_in: impl Fn(&str) -> Option<usize>,
        names: &FileNames,
    ) -> Result<(), String> {
        let misplaced = self.files.iter().filter_map(|(ur, &ended_in)| {
            let changed_in = open_in(ur).filter(|&file| file != ended_in)?;
            Some((ended_in, changed_in, ur))
        });
        match misplaced.min().filter(|_| !self.are_ids_reused) {
            Some((ended_in, changed_in, ur)) => Err(format!(
                "the files are out of order: transaction {ur} ends in {}, before its changes in {}. \
                 No times tell their order, so name them in the order in which they were written",
                names.0[ended_in], names.0[changed_in]
            )),
            None => Ok(()),
        }
    }
}
