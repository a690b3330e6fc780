//! A file that no source reads. It stops the import if it is a sheet or an archive, if it names a
//! subscription, or if most of its lines name the site's tables. Any other is passed over, and counted.

use std::path::Path;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::error::{ImportError, Origin};
use super::files::FileType;
use super::lines::{Meter, SetAside};
use super::remarks::Remarks;
use super::source::{Head, InputError, Lines, Reading};
use super::sources::{change_sheet, peak_sheet, row_log, subscription_sheet, table_sheet};
use crate::quantity::Count;
use crate::scenario::{EVERY_TABLE, Name, Scenario};
use crate::text::{first_few, join};

const MAX_NAMED: usize = 6;

#[derive(Default)]
pub struct Unread {
    /// Why the import can't go on. Each file is tried, so that one message can list them all.
    pub stops: Vec<ImportError>,
    pub passed_over: Vec<Arc<str>>,
    suspects: Vec<Suspect>,
}

/// A text that is judged once the site's names are known.
struct Suspect {
    origin: Origin,
    /// Why no source reads it.
    cause: String,
    lines: SetAside,
}

/// Says what a file lacks to be the kind of sheet that it is most like.
fn cause(head: &Head, reading: &Reading) -> InputError {
    let sheets = [
        change_sheet::columns(),
        subscription_sheet::columns(),
        peak_sheet::columns(),
        row_log::columns(reading),
        table_sheet::columns(),
    ];
    let nearest = sheets
        .into_iter()
        .max_by_key(|columns| head.nearness(columns));
    head.not_found(&nearest.unwrap_or_default())
}

impl Unread {
    pub fn add(&mut self, lines: Lines, file_type: FileType, reading: &Reading) {
        let head = Head::new(&lines);
        let cause = cause(&head, reading);
        let origin = Origin::new(&lines.name, cause.line);
        let is_garbled_sql = file_type == FileType::Sql && head.is_binary();
        // A workbook may have a cover or notes beside its data, and all their rows have the same cells.
        let is_a_sheet = lines.cell_faults.is_none() && head.is_shaped_like_a_sheet();
        if file_type == FileType::Data || is_a_sheet || is_garbled_sql {
            self.stops.push(origin.error(cause.message));
        } else if head.is_binary() && file_type != FileType::Text {
            self.passed_over.push(origin.file);
        } else {
            self.suspects.push(Suspect {
                origin,
                cause: cause.message,
                lines: lines.set_aside(),
            });
        }
    }

    /// DDL that can't be followed stops the import, unless it is in a document or a program, where
    /// it may be a fragment or a template.
    pub fn stop_for_ddl(&mut self, error: ImportError, remarks: &mut Remarks) {
        match FileType::from_extension(Path::new(&error.file)) {
            FileType::Document => remarks.say(format!("Passed over the DDL in {error}.")),
            _ => self.stops.push(error),
        }
    }

    /// Fails with every file that stops the import, or else says what was passed over.
    pub fn settle(
        &mut self,
        site: &Scenario,
        can_skip: bool,
    ) -> Result<Option<String>, ImportError> {
        let names = SiteNames::new(site);
        for Suspect {
            origin,
            cause,
            lines,
        } in self.suspects.drain(..)
        {
            let lines = lines.open(&Meter::default()).into_iter();
            match names.found_in(lines.flat_map(Lines::pieces).map_while(Result::ok)) {
                Some(found) => self
                    .stops
                    .push(origin.error(format!("{found}, but {cause}"))),
                None => self.passed_over.push(origin.file),
            }
        }
        if !self.stops.is_empty() {
            let mut to_skip = Vec::from_iter(self.stops.iter().map(|stop| stop.file.clone()));
            to_skip.dedup();
            to_skip.retain(|_| can_skip);
            return Err(ImportError {
                message: join(&self.stops, "\n"),
                file: String::new(),
                to_skip,
            });
        }
        let files = match self.passed_over.len() {
            0 => return Ok(None),
            1..=MAX_NAMED => first_few(&self.passed_over, MAX_NAMED),
            count => Count::from(count).of("other file"),
        };
        Ok(Some(format!("Passed over {files}.")))
    }
}

struct SiteNames<'a> {
    /// The subscriptions, under the last word of each name.
    subscriptions: HashMap<String, Vec<&'a Name>>,
    /// The last word of each table's name.
    tables: HashSet<String>,
}

fn words_in(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && !"_#$@".contains(c));
    words
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

fn last_word(name: &Name) -> String {
    words_in(name.as_str()).pop().unwrap_or_default()
}

impl<'a> SiteNames<'a> {
    fn new(scenario: &'a Scenario) -> Self {
        let mut subscriptions: HashMap<String, Vec<_>> = HashMap::default();
        for name in scenario.subscriptions.iter().map(|row| &row.name) {
            if name.as_str() != EVERY_TABLE {
                subscriptions.entry(last_word(name)).or_default().push(name);
            }
        }
        Self {
            subscriptions,
            tables: scenario.table_names().iter().map(last_word).collect(),
        }
    }

    /// Says what ties some lines to the site, if anything does.
    fn found_in(&self, lines: impl Iterator<Item = String>) -> Option<String> {
        let mut with_a_table = 0;
        let mut with_none = 0;
        for words in lines.map(|line| words_in(&line)) {
            if let Some(name) = self.subscription_in(&words) {
                return Some(format!("it names {name}"));
            } else if words.iter().any(|word| self.tables.contains(word)) {
                with_a_table += 1;
            } else if !words.is_empty() {
                with_none += 1;
            }
        }
        // One line may be a header.
        let is_most = with_a_table > 0 && with_a_table >= with_none;
        is_most.then(|| "most of its lines name the site's tables".into())
    }

    fn subscription_in(&self, words: &[String]) -> Option<&'a Name> {
        (0..words.len()).find_map(|at| {
            let mut candidates = self.subscriptions.get(&words[at])?.iter().copied();
            candidates.find(|name| words[..=at].ends_with(&words_in(name.as_str())))
        })
    }
}
