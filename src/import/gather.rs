//! Hands each file to the source that reads it, and collects the facts.

use std::io::BufRead;
use std::path::Path;
use std::rc::Rc;

use foldhash::HashSet;

use super::error::{ImportError, Origin};
use super::fact::InputKind;
use super::facts::Facts;
use super::files::{FileType, files_at};
use super::lines::{Meter, SetAside, name_of, open_bytes};
use super::log::LogFile;
use super::options::{ReadOptions, Sources};
use super::ours::Ours;
use super::source::{Head, InputError, Lines, Reading, Source};
use super::sources::SOURCES;
use super::workbook;
use crate::scenario::Scenario;

/// Opens a workbook as its sheets, and any other file as one text.
pub fn open(path: &Path) -> Result<Vec<Lines>, InputError> {
    let mut bytes = open_bytes(path, &Meter::default()).map_err(InputError::unreadable)?;
    let start = bytes.fill_buf().map_err(InputError::unreadable)?;
    if start.starts_with(b"PK\x03\x04") {
        workbook::sheets(path, bytes)
    } else if start.starts_with(b"\xd0\xcf\x11\xe0") {
        let what = "this is an .xls workbook, or one with a password";
        Err(InputError::new(format!(
            "{what}: save it as .xlsx or CSV, with none"
        )))
    } else {
        Ok(vec![Lines::new(path, bytes)?])
    }
}

type Chosen = (InputKind, &'static dyn Source);

/// A sheet may be of several kinds, as one with each table's length and subscription is. An empty
/// list of `kinds` stands for all of them.
pub fn sources_for(lines: &Lines, kinds: &[InputKind], reading: &Reading) -> Vec<Chosen> {
    let head = Head::new(lines);
    let mut chosen: Vec<Chosen> = Vec::new();
    for &(kind, source) in SOURCES.iter().filter(|_| !head.is_binary()) {
        let may_share = matches!(kind, InputKind::Subscriptions | InputKind::Peaks);
        if (kinds.is_empty() || kinds.contains(&kind))
            && chosen.iter().all(|&(other, _)| may_share && other < kind)
            && source.recognises(&head, reading)
        {
            chosen.push((kind, source));
        }
    }
    chosen
}

struct Gatherer<'a> {
    facts: Facts,
    kinds: &'a [InputKind],
    reading: &'a Reading,
}

pub fn gather(sources: &Sources, reading: &Reading) -> Result<Facts, ImportError> {
    let (facts, kinds) = (Facts::default(), sources.kinds);
    let mut gatherer = Gatherer {
        facts,
        kinds,
        reading,
    };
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
            FileType::NotRead if !is_named => vec![],
            FileType::Other if !is_named => open(path).unwrap_or_default(),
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
        let choose = |lines| sources_for(lines, kinds, self.reading);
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
            let (name, is_known) = (Rc::clone(&lines.name), is_named || !sources.is_empty());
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
        let (name, facts) = (Rc::clone(&lines.name), &mut self.facts);
        let again = match lines.is_all_in_head() {
            true => SetAside::Kept(lines.start()),
            false => SetAside::Closed(lines.path.clone()),
        };
        facts.files.entry(kind).or_default().push(Rc::clone(&name));
        if kind == InputKind::Log {
            facts.logs.push(LogFile::new(lines, source, self.reading)?);
        } else {
            let mut add = |line, fact| facts.add(Origin::new(&name, line), fact);
            source.read(lines, self.reading, &mut add)?;
        }
        match others {
            [] => Ok(()),
            _ => self.read(again.open(&Meter::default())?, others),
        }
    }
}

/// Refuses to let an export replace a scenario, or a file that an import would read.
pub fn require_replaceable(path: &Path, scenario: &Scenario) -> Result<(), String> {
    if !path.is_file() {
        return Ok(());
    }
    let reading = Reading::new(&ReadOptions::default(), &scenario.logs);
    let inputs = open(path).unwrap_or_default();
    let is_read = |lines| !sources_for(lines, &[], &reading).is_empty();
    let is_yaml = path
        .extension()
        .is_some_and(|own| own == "yaml" || own == "yml");
    let what = match Ours::recognise(&inputs) {
        Some(Ours::Scenario) => "a scenario",
        None if is_yaml && !inputs.is_empty() => "a scenario",
        None if inputs.iter().any(is_read) => "a file that an import reads",
        _ => return Ok(()),
    };
    Err(format!(
        "{} is {what}, so it is kept: export to another file",
        path.display()
    ))
}
