//! Finds the files of a log, and has them read into a replay.

use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::layout::Layout;
use super::merge::{Piece, name_of};
use super::options::{Logs, Reading};
use super::reader::read_pieces;
use super::resolve::Resolver;
use crate::import::detect::{Kind, detect};
use crate::import::error::{ImportError, InputError};
use crate::import::files::files_at;
use crate::plan::Plan;
use crate::quantity::Progress;
use crate::staging::{Observer, Replay, ReplayInputs, Tracker};
use crate::text::first_few;

pub fn replay(logs: &Logs, plan: &Plan, progress: Progress) -> Result<Replay, ImportError> {
    read(logs, plan, None, progress)
}

/// Replays a log for an import, which can't use one whose transactions don't end.
pub fn observe(
    logs: &Logs,
    plan: &Plan,
    observer: Observer,
    progress: Progress,
) -> Result<Replay, ImportError> {
    let replay = read(
        logs,
        plan,
        Some(&mut |transaction| observer(transaction)),
        progress,
    )?;
    replay
        .require_ends()
        .map_err(|why| in_all(logs, InputError::new(why)))?;
    Ok(replay)
}

fn in_all(logs: &Logs, error: InputError) -> ImportError {
    let names = logs.files.iter().map(|file| name_of(file).display());
    error.in_file(Path::new(&first_few(names, 3)))
}

/// Each log once, and notes on the other files.
fn files_of(logs: &Logs, reading: &Reading) -> Result<(Vec<PathBuf>, Vec<String>), ImportError> {
    let mut seen = HashSet::default();
    let mut files = Vec::new();
    let mut notes = Vec::new();
    let mut others = Vec::new();
    for path in &logs.files {
        for file in files_at(path)? {
            // A file that is named is taken for a log. A folder may have others too.
            let kinds = (file != *path).then(|| detect(&file, reading)).transpose();
            if let Some([first, ..]) = kinds.map_err(|error| error.in_file(&file))?.as_deref()
                && !matches!(first, Kind::Log(_))
            {
                others.push(file.display().to_string());
            } else if seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())) {
                files.push(file);
            } else {
                notes.push(format!(
                    "{} was given twice, and is read once.",
                    file.display()
                ));
            }
        }
    }
    if files.is_empty() {
        return Err(in_all(logs, InputError::new("there is no log there")));
    }
    if !others.is_empty() {
        notes.push(format!(
            "Passed over what is no log: {}.",
            first_few(others, 5)
        ));
    }
    Ok((files, notes))
}

/// The layout that all the files must have.
fn layout_of(pieces: &[&Piece]) -> Result<Layout, ImportError> {
    let first = pieces.first().map_or(Layout::InOrder, |piece| piece.layout);
    if let Some(other) = pieces.iter().find(|piece| piece.layout != first) {
        let message = format!(
            "this is {}, and the first file is {first}: read one layout at a time",
            other.layout
        );
        return Err(InputError::at(other.header_line, message).in_file(name_of(&other.path)));
    }
    let is_audit = pieces.iter().all(|piece| piece.looks_like_audit);
    Ok(if first == Layout::InOrder && is_audit {
        Layout::Audit
    } else {
        first
    })
}

fn read(
    logs: &Logs,
    plan: &Plan,
    observer: Option<Observer>,
    progress: Progress,
) -> Result<Replay, ImportError> {
    let reading = Reading::new(&logs.options, &plan.scenario.logs);
    let (files, notes) = files_of(logs, &reading)?;
    let mut pieces = Vec::new();
    for file in &files {
        pieces.push(Piece::of(file, &reading).map_err(|error| error.in_file(name_of(file)))?);
    }
    let layout = layout_of(&Vec::from_iter(pieces.iter().map(|(piece, _)| piece)))?;
    let tracker = Tracker::new(
        ReplayInputs::of(plan.workload()),
        observer.map(|observer| observer as Observer),
    );
    let mut resolver = Resolver::new(&plan.scenario, &reading, layout);
    resolver.facts.notes = notes;
    read_pieces(pieces, resolver, tracker, progress, |error| {
        in_all(logs, error)
    })
}
