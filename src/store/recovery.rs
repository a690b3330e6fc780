//! Unsaved edits, kept on disk so that they outlive a kill or a dropped connection.
//!
//! Each editor has a folder of its own, and holds a lock in it for as long as it runs. A folder
//! that can be locked was left by an editor that is gone. Where the file system has no locks, any
//! may have been.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};
use std::{io, mem};

use super::atomic::follow_links;
use super::guard::Limits;
use super::read::Parsed;
use super::{Document, render, write_atomically};
use crate::scenario::Scenario;

const LOCK: &str = "lock";
const EDITS: &str = "edits.yaml";

/// Where unsaved edits are kept.
pub fn state_folder() -> Option<PathBuf> {
    let usual = || {
        Some(
            dirs::state_dir()
                .or_else(dirs::data_local_dir)?
                .join("stageplan"),
        )
    };
    std::env::var_os("STAGEPLAN_STATE_DIR")
        .map(PathBuf::from)
        .or_else(usual)
}

/// The first line of a recovery file.
fn heading(document: &Document) -> String {
    let path = document.path().and_then(|path| follow_links(path).ok());
    format!("# Unsaved edits to {:?}\n", path.unwrap_or_default())
}

/// Gives the recovery file's second line, which says what the edits were made to.
fn basis(document: &Document) -> String {
    format!(
        "# Made to text with checksum {:08x}\n",
        document.fingerprint()
    )
}

/// Edits that an earlier editor didn't save. It stays locked, so that only one editor offers it.
#[derive(Debug)]
pub struct Leftover {
    pub scenario: Scenario,
    pub file_has_changed: bool,
    folder: PathBuf,
    _lock: File,
}

impl Leftover {
    /// The newest for this document.
    pub fn find(state: &Path, document: &Document) -> Option<Self> {
        let mut folders: Vec<PathBuf> = fs::read_dir(state)
            .ok()?
            .filter_map(|entry| Some(entry.ok()?.path()))
            .collect();
        folders.sort_by_cached_key(|folder| {
            fs::metadata(folder.join(EDITS))
                .and_then(|file| file.modified())
                .ok()
        });
        folders.into_iter().rev().find_map(|folder| {
            let text = fs::read_to_string(folder.join(EDITS)).ok()?;
            let file_has_changed = !text
                .strip_prefix(&heading(document))?
                .starts_with(&basis(document));
            let lock = File::options()
                .write(true)
                .open(folder.join(LOCK))
                .ok()
                .filter(|lock| !matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))?;
            let leftover = Self {
                // Written afresh, a scenario may pass the limits that its own file keeps to.
                scenario: Parsed::new(&text, Limits::Lifted)
                    .ok()
                    .filter(|parsed| parsed.mistakes.is_empty())?
                    .scenario,
                file_has_changed,
                folder,
                _lock: lock,
            };
            if leftover.scenario == *document.saved() {
                leftover.discard();
                return None;
            }
            Some(leftover)
        })
    }

    pub fn discard(self) {
        drop(self._lock);
        // At worst it is offered again.
        _ = fs::remove_dir_all(self.folder);
    }
}

enum Note {
    /// The comment lines for the edits that follow.
    Begin(String),
    Edits(Option<Box<Scenario>>),
    /// Discards a leftover once the edits before it are safe.
    Replaces(Box<Leftover>),
}

/// Keeps this editor's unsaved edits, on a thread of its own so that no key waits for the disk.
pub struct Journal {
    notes: Option<Sender<Note>>,
    writer: Option<JoinHandle<()>>,
}

impl Journal {
    pub fn start(state: PathBuf, on_failure: impl Fn(io::Error) + Send + 'static) -> Self {
        let (notes, inbox) = channel();
        Self {
            notes: Some(notes),
            writer: Some(thread::spawn(move || keep(&state, &inbox, on_failure))),
        }
    }

    /// Starts afresh from a document that has just been opened or saved.
    pub fn begin(&self, document: &Document) {
        self.send(Note::Begin(heading(document) + &basis(document)));
        self.record(None);
    }

    /// Records the unsaved scenario, or `None` when nothing is unsaved.
    pub fn record(&self, unsaved: Option<&Scenario>) {
        self.send(Note::Edits(unsaved.cloned().map(Box::new)));
    }

    pub fn take_over(&self, leftover: Leftover) {
        self.send(Note::Replaces(Box::new(leftover)));
    }

    fn send(&self, note: Note) {
        if let Some(notes) = &self.notes {
            _ = notes.send(note);
        }
    }
}

/// Waits until the last edits are on disk.
impl Drop for Journal {
    fn drop(&mut self) {
        self.notes = None;
        _ = self.writer.take().map(JoinHandle::join);
    }
}

/// This editor's folder, and the lock that it holds there.
struct OwnFolder {
    path: PathBuf,
    lock: File,
}

impl OwnFolder {
    fn create(state: &Path) -> io::Result<Self> {
        fs::create_dir_all(state)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("unsaved-").tempdir_in(state)?;
        let lock = File::create(folder.path().join(LOCK))?;
        // The edits are kept even where there are no locks.
        _ = lock.lock();
        Ok(Self {
            path: folder.keep(),
            lock,
        })
    }

    fn remove(self) -> io::Result<()> {
        drop(self.lock);
        fs::remove_dir_all(self.path)
    }
}

/// The journal's thread. Of the edits that are waiting, it writes only the latest.
fn keep(state: &Path, inbox: &Receiver<Note>, on_failure: impl Fn(io::Error)) {
    let mut comments = String::new();
    let mut own = None;
    let mut is_safe = true;
    while let Ok(first) = inbox.recv() {
        let mut latest = None;
        let mut replaced = Vec::new();
        for note in [first].into_iter().chain(inbox.try_iter()) {
            match note {
                Note::Begin(lines) => comments = lines,
                Note::Edits(edits) => latest = Some(edits),
                Note::Replaces(leftover) => replaced.push(leftover),
            }
        }
        if let Some(edits) = latest {
            let text = edits.map(|scenario| comments.clone() + &render(&scenario));
            let written = write(state, &mut own, text);
            let was_safe = mem::replace(&mut is_safe, written.is_ok());
            if let Err(error) = written
                && was_safe
            {
                on_failure(error);
            }
        }
        if is_safe {
            for leftover in replaced {
                leftover.discard();
            }
        }
    }
}

/// With no text, nothing is unsaved, and the folder goes.
fn write(state: &Path, own: &mut Option<OwnFolder>, text: Option<String>) -> io::Result<()> {
    // With no locks, another editor may have taken the folder for a leftover.
    let kept = own.take().filter(|folder| folder.path.exists());
    let folder = match (kept, &text) {
        (None, None) => return Ok(()),
        (Some(folder), None) => return folder.remove(),
        (Some(folder), Some(_)) => own.insert(folder),
        (None, Some(_)) => own.insert(OwnFolder::create(state)?),
    };
    write_atomically(
        &folder.path.join(EDITS),
        text.unwrap_or_default().as_bytes(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_are_offered_for_their_own_file_and_say_if_it_has_changed() {
        let folder = tempfile::tempdir().unwrap();
        let state = folder.path().join("state");
        let open = |name: &str, text: &str| {
            fs::write(folder.path().join(name), text).unwrap();
            Document::open(&folder.path().join(name)).unwrap()
        };
        let edited = Scenario {
            name: Some("edited".into()),
            ..Scenario::default()
        };
        let journal = Journal::start(state.clone(), drop);
        journal.begin(&open("own.yaml", "tables: []"));
        journal.record(Some(&edited));
        drop(journal);

        assert!(Leftover::find(&state, &open("other.yaml", "tables: []")).is_none());
        for (text, has_changed) in [("tables: []", false), ("tables: [] # theirs", true)] {
            let leftover = Leftover::find(&state, &open("own.yaml", text)).unwrap();
            assert_eq!(
                (&leftover.scenario, leftover.file_has_changed),
                (&edited, has_changed)
            );
        }
    }
}
