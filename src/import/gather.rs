//! Hands each file to the source that reads it, and collects the facts.

use std::path::Path;
use std::sync::Arc;

use foldhash::HashSet;

use super::error::ImportError;
use super::facts::Facts;
use super::file_spans::FileSpans;
use super::files::{FileType, files_at, open};
use super::kind::InputKind;
use super::lines::{Meter, SetAside, name_of};
use super::options::Sources;
use super::ours::Ours;
use super::source::{Head, InputError, Lines, Reading, Source};
use super::sources::{DdlScript, SOURCES};

type Chosen = (InputKind, &'static dyn Source);

/// A sheet may be of several kinds, as one with each table's length and subscription is. An empty
/// list of `kinds` stands for all of them.
fn sources_for(lines: &Lines, kinds: &[InputKind], reading: &Reading) -> Vec<Chosen> {
    let head = Head::new(lines);
    let mut chosen: Vec<Chosen> = Vec::new();
    for &(kind, source) in SOURCES {
        let is_wanted = kinds.is_empty() || kinds.contains(&kind);
        let is_legible = !head.is_binary() || kind == InputKind::JobLog;
        let can_share = chosen
            .iter()
            .all(|&(other, _)| kind.can_share_a_sheet_with(other));
        if is_wanted && is_legible && can_share && source.recognises(&head, reading) {
            chosen.push((kind, source));
        }
    }
    chosen
}

/// A sheet or a keyword in a document or a program is only an example, but its DDL may be the site's own.
fn ddl_in(lines: &Lines, reading: &Reading) -> Vec<Chosen> {
    let head = Head::new(lines);
    let has_ddl = !head.is_binary() && DdlScript.recognises(&head, reading);
    Vec::from_iter(has_ddl.then_some((InputKind::Tables, &DdlScript as &dyn Source)))
}

struct Gatherer<'a> {
    facts: Facts,
    kinds: &'a [InputKind],
    reading: &'a Reading,
}

pub fn gather(sources: &Sources, reading: &Reading) -> Result<Facts, ImportError> {
    let kinds = sources.kinds;
    let mut gatherer = Gatherer {
        facts: Facts::default(),
        kinds,
        reading,
    };
    gatherer.facts.accounted.spans = FileSpans::new(&reading.settings.accounting);
    let mut seen = HashSet::default();
    for path in &sources.paths {
        for file in files_at(path)? {
            let name = name_of(&file);
            if !seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())) {
                let remark = "It was given twice, and is read once.".into();
                gatherer.facts.remarks.say_of_file(name, remark);
            } else if let Err(error) = gatherer.file(&file, file == *path && !kinds.is_empty()) {
                gatherer.facts.unread.stops.push(error.in_file(&name));
            }
        }
    }
    Ok(gatherer.facts)
}

impl Gatherer<'_> {
    /// If the user has said what kind this very file is, it is never passed over.
    fn file(&mut self, path: &Path, is_named: bool) -> Result<(), InputError> {
        let mut file_type = FileType::from_extension(path);
        let inputs = match file_type {
            _ if self.reading.flags.skips(&name_of(path)) => vec![],
            FileType::Archive => {
                return Err(InputError::new("this is an archive: unpack it first"));
            }
            FileType::Document | FileType::Other if !is_named => open(path).unwrap_or_default(),
            _ => open(path)?,
        };
        let ours = Ours::recognise(&inputs);
        if is_named && ours == Some(Ours::Workbook) {
            let what = "this is a workbook that stageplan exported, and those are not read back";
            return Err(InputError::new(format!(
                "{what}: make the change in the scenario"
            )));
        } else if inputs.is_empty() || (ours.is_some() && !is_named) {
            self.facts.unread.passed_over.push(name_of(path));
            return Ok(());
        }
        let kinds = if is_named { self.kinds } else { &[] };
        let choose = |lines| match file_type {
            FileType::Document if !is_named => ddl_in(lines, self.reading),
            _ => sources_for(lines, kinds, self.reading),
        };
        let mut chosen = Vec::from_iter(inputs.iter().map(choose));
        if chosen.iter().any(|sources| !sources.is_empty()) {
            // A workbook may have a cover or notes beside its data.
            file_type = FileType::Text;
        } else if is_named {
            let largest = (0..inputs.len()).max_by_key(|&at| inputs[at].head.len());
            let last = SOURCES.iter().rfind(|(kind, _)| *kind == kinds[0]);
            chosen[largest.unwrap_or(0)].extend(last);
        }
        for (lines, mut sources) in inputs.into_iter().zip(chosen) {
            let name = Arc::clone(&lines.name);
            let is_known = is_named || !sources.is_empty();
            sources.retain(|(kind, _)| self.kinds.is_empty() || self.kinds.contains(kind));
            if self.reading.flags.skips(&name) || (is_known && sources.is_empty()) {
                self.facts.unread.passed_over.push(name);
            } else if !is_known {
                self.facts.unread.add(lines, file_type, self.reading);
            } else if let Err(error) = self.read(lines, &sources) {
                self.facts.unread.stops.push(error.in_file(&name));
            }
        }
        Ok(())
    }

    fn read(&mut self, lines: Lines, sources: &[Chosen]) -> Result<(), InputError> {
        let Some((&(kind, source), others)) = sources.split_first() else {
            return Ok(());
        };
        let name = Arc::clone(&lines.name);
        let facts = &mut self.facts;
        let again = match lines.is_all_in_head() {
            true => SetAside::Kept(lines.start()),
            false => SetAside::Closed(lines.path.clone()),
        };
        facts.files.entry(kind).or_default().push(Arc::clone(&name));
        let mut add = |line, fact| facts.add(&name, line, fact);
        source.read(lines, self.reading, &mut add)?;
        match others {
            [] => Ok(()),
            _ => self.read(again.open(&Meter::default())?, others),
        }
    }
}
