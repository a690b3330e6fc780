//! Two members of a data sharing group fill a space together, so their logs must be replayed
//! together. This finds a log that covers the hours of another, which was imported without it.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::event::{Action, Event, FileNames};
use crate::import::error::{ImportError, InputError};
use crate::quantity::LogTime;
use crate::scenario::ImportedLog;

pub struct EarlierLogs {
    recorded: Vec<ImportedLog>,
    /// The recorded logs that start or end with a change of each checksum.
    by_checksum: HashMap<u32, Vec<usize>>,
    /// Whether this import has the first or the last change of each recorded log, and so has that
    /// log again, or a longer extract of it.
    is_here: Vec<bool>,
    files: BTreeMap<usize, FileSpan>,
}

struct FileSpan {
    from: LogTime,
    to: LogTime,
    first_and_last_change: Option<[u32; 2]>,
}

impl EarlierLogs {
    pub fn new(recorded: &[ImportedLog]) -> Self {
        let mut by_checksum: HashMap<u32, Vec<usize>> = HashMap::default();
        for (at, log) in recorded.iter().enumerate() {
            for checksum in log
                .checksums
                .split('-')
                .flat_map(|text| u32::from_str_radix(text, 16))
            {
                by_checksum.entry(checksum).or_default().push(at);
            }
        }
        Self {
            recorded: recorded.to_vec(),
            by_checksum,
            is_here: vec![false; recorded.len()],
            files: BTreeMap::new(),
        }
    }

    pub fn see(&mut self, event: &Event) {
        let Some(time) = event.time else { return };
        let span = self.files.entry(event.file).or_insert(FileSpan {
            from: time,
            to: time,
            first_and_last_change: None,
        });
        span.from = span.from.min(time);
        span.to = span.to.max(time);
        if let Action::Change(_) = event.action {
            let checksum = event.checksum();
            span.first_and_last_change.get_or_insert([checksum; 2])[1] = checksum;
            for &at in self.by_checksum.get(&checksum).into_iter().flatten() {
                let log = &self.recorded[at];
                self.is_here[at] |= (log.from.0..log.to.0 + LogTime::SECOND).contains(&time.0);
            }
        }
    }

    /// Gives the recorded logs and the new ones. Fails if a new one shares more than a minute with
    /// a recorded one that this import doesn't have.
    pub fn with_these_logs(self, names: &FileNames) -> Result<Vec<ImportedLog>, ImportError> {
        let to_the_second = |time: LogTime| LogTime(time.0 - time.0.rem_euclid(LogTime::SECOND));
        let mut logs = self.recorded.clone();
        for (&number, file) in &self.files {
            let Some([first, last]) = file.first_and_last_change else {
                continue;
            };
            let log = ImportedLog {
                from: to_the_second(file.from),
                to: to_the_second(file.to),
                checksums: format!("{first:08x}-{last:08x}"),
                member: None,
            };
            if logs.contains(&log) {
                continue;
            }
            for (other, &is_here) in self.recorded.iter().zip(&self.is_here) {
                let from = log.from.max(other.from);
                let to = log.to.min(other.to);
                if !is_here && to.0.saturating_sub(from.0) > LogTime::MINUTE {
                    let message = format!(
                        "from {from} to {to}, this log overlaps one that was imported before. Their \
                         work fills the same spaces, so import the two together. To start again \
                         from this log alone, give --replace"
                    );
                    return Err(InputError::new(message).in_file(&names.0[number]));
                }
            }
            logs.push(log);
        }
        logs.sort_by_cached_key(|log| (log.from, log.checksums.clone()));
        Ok(logs)
    }
}
