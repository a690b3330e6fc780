//! A scenario's file: its text as last read or written, and what that text says.

use std::fs::{self, File};
use std::io::{self, Read};
use std::mem;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::atomic::SaveLock;
use super::atomic::{is_same_file, write_atomically};
use super::error::LoadError;
use super::error::TextError;
use super::read::MOST_MISTAKES;
use super::render::render;
use super::source::{Patched, Source};
use crate::plan::{Plan, evaluate};
use crate::scenario::{Problem, Scenario};
use crate::text::first_few;

const LARGEST_FILE: usize = 16 << 20;

const WORKED_EXAMPLE: &str = include_str!("../../scenarios/worked-example.yaml");

const NEW_SITE: &str = "\
version: 3
tables: []
staging:
  headroom_percent: 25  # Logs are a sample, and the next month may be busier.
";

#[derive(Clone, Debug)]
pub struct Document {
    path: Option<PathBuf>,
    /// What to call it while it has no path.
    title: &'static str,
    source: Source,
    /// The text as it was opened, once a save has changed it. It has the comments of deleted rows.
    opened: Option<Source>,
    /// The file's time and length when it was last looked at.
    stamp: Option<(SystemTime, u64)>,
    /// The encoding that the file's byte-order mark names, which a save keeps.
    marked: Option<&'static Encoding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnConflict {
    Refuse,
    Overwrite,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Saved {
    InPlace,
    /// The edits have cut these aliases from their anchors.
    WithoutAliases(Vec<String>),
    /// The edits couldn't be fitted into the text, so it was written afresh, and the old text kept
    /// here.
    Afresh {
        backup: PathBuf,
    },
}

impl std::fmt::Display for Saved {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::InPlace => Ok(()),
            Self::WithoutAliases(aliases) => write!(
                f,
                " An edit cut {} from its anchor, so its values are now written out.",
                first_few(aliases, 3)
            ),
            Self::Afresh { backup } => {
                let lost = "Its comments and layout couldn't be kept";
                write!(f, " {lost}: the old text is in {}.", backup.display())
            }
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("it has changed on disk since it was opened")]
    ChangedOnDisk,
    #[error("it already exists")]
    Exists,
    #[error("it would be too large to open again: {0}")]
    TooLarge(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Document {
    /// An empty scenario, to be saved at `path` if there is one.
    pub fn empty(path: Option<PathBuf>) -> Result<Self, LoadError> {
        Self::from_text(render(&Scenario::default()), path, "new scenario")
    }

    pub fn worked_example() -> Result<Self, LoadError> {
        Self::from_text(WORKED_EXAMPLE.to_owned(), None, "IBM's worked example")
    }

    pub fn open(path: &Path) -> Result<Self, LoadError> {
        let file = path.display().to_string();
        let refusal = |why: &str| LoadError::whole_file(&file, why);
        let stamp = stamp_of(path);
        let bytes = read_bounded(path).map_err(|why| refusal(&format!("can't be read: {why}")))?;
        if bytes.len() > LARGEST_FILE {
            return Err(refusal("the file is over the limit of 16 MiB"));
        }
        let (text, _, is_malformed) = UTF_8.decode(&bytes);
        if is_malformed {
            let why = "this is a binary file, or text that isn't UTF-8 or UTF-16: save it as UTF-8";
            let offset = text.find('\u{fffd}').unwrap_or_default();
            return Err(TextError::new(offset, why).in_file(&file, &text));
        }
        Ok(Self {
            marked: Encoding::for_bom(&bytes).map(|(encoding, _)| encoding),
            stamp,
            ..Self::from_text(text.into_owned(), Some(path.to_owned()), "")?
        })
    }

    /// Opens the file, or starts an empty scenario under its name.
    pub fn open_or_new(path: &Path) -> Result<Self, LoadError> {
        if path.try_exists().unwrap_or(true) {
            Self::open(path)
        } else {
            Self::empty(Some(path.to_owned()))
        }
    }

    /// Opens the file, or starts a scenario with the settings that suit a model made from logs.
    pub fn open_or_new_site(path: &Path) -> Result<Self, LoadError> {
        if path.try_exists().unwrap_or(true) {
            Self::open(path)
        } else {
            Self::from_text(NEW_SITE.to_owned(), Some(path.to_owned()), "")
        }
    }

    fn from_text(
        text: String,
        path: Option<PathBuf>,
        title: &'static str,
    ) -> Result<Self, LoadError> {
        let name = path
            .as_ref()
            .map_or(title.to_owned(), |path| path.display().to_string());
        Ok(Self {
            source: Source::read(text, &name)?,
            opened: None,
            stamp: None,
            marked: None,
            path,
            title,
        })
    }

    /// Says whether another program has written the file since this was last asked. It reads the file
    /// only if its time or its length has changed.
    pub fn has_just_changed_on_disk(&mut self) -> bool {
        let Some(path) = &self.path else { return false };
        let stamp = stamp_of(path);
        let is_touched = stamp.is_some() && stamp != self.stamp;
        self.stamp = stamp;
        is_touched && read_bounded(path).is_ok_and(|bytes| bytes != self.encode(&self.source.text))
    }

    /// What was set aside from a file of an earlier version, if anything was.
    pub fn migration_notice(&self) -> Option<String> {
        self.source.migration.notice()
    }

    pub fn plan(&self) -> Result<Plan, LoadError> {
        evaluate(self.saved()).map_err(|first| {
            let mistakes = [vec![self.source.locate(&first)], self.source.wrong_names()].concat();
            LoadError::listing(mistakes, MOST_MISTAKES, &self.name(), &self.source.text)
        })
    }

    /// Puts a problem at its line and column.
    pub fn locate(&self, problem: &Problem) -> LoadError {
        self.source
            .locate(problem)
            .in_file(&self.name(), &self.source.text)
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn name(&self) -> String {
        self.path()
            .map_or(self.title.to_owned(), |path| path.display().to_string())
    }

    /// Gives the file's name without its folder.
    pub fn file_name(&self) -> String {
        let name = self.path().and_then(Path::file_name);
        name.map_or(self.name(), |name| name.display().to_string())
    }

    pub fn saved(&self) -> &Scenario {
        &self.source.scenario
    }

    pub fn is_at(&self, path: &Path) -> bool {
        self.path().is_some_and(|own| is_same_file(own, path))
    }

    /// Tells one state of the file from another.
    pub(super) fn fingerprint(&self) -> u32 {
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(self.source.text.as_bytes());
        checksum.finalize()
    }

    /// Saves at `path`, which becomes the document's own.
    pub fn save(
        &mut self,
        scenario: &Scenario,
        path: &Path,
        on_conflict: OnConflict,
    ) -> Result<Saved, SaveError> {
        let patched = self.patched(scenario);
        let text = match &patched {
            Some(patched) => patched.source.text.clone(),
            None => render(scenario),
        };
        let bytes = self.encode(&text);
        if bytes.len() > LARGEST_FILE {
            return Err(SaveError::TooLarge("the limit is 16 MiB".into()));
        }
        let (source, cut_aliases) = match patched {
            Some(patched) => (patched.source, Some(patched.cut_aliases)),
            None => {
                let read = Source::read(text, &self.name());
                (
                    read.map_err(|error| SaveError::TooLarge(error.to_string()))?,
                    None,
                )
            }
        };
        // Checked last, so that a program which takes no lock has the least time to get in between.
        let _lock = SaveLock::for_saving(path)?;
        if on_conflict == OnConflict::Refuse && path.exists() {
            if !self.is_at(path) {
                return Err(SaveError::Exists);
            }
            if read_bounded(path)? != self.encode(&self.source.text) {
                return Err(SaveError::ChangedOnDisk);
            }
        }
        let outcome = match cut_aliases {
            Some(aliases) if aliases.is_empty() => Saved::InPlace,
            Some(aliases) => Saved::WithoutAliases(aliases),
            None => Saved::Afresh {
                backup: self.back_up(path)?,
            },
        };
        write_atomically(path, &bytes)?;
        self.path = Some(path.to_owned());
        self.stamp = None;
        let earlier = mem::replace(&mut self.source, source);
        self.opened.get_or_insert(earlier);
        Ok(outcome)
    }

    /// An undo may bring back a row whose comments only the opened text still has.
    fn patched(&self, scenario: &Scenario) -> Option<Patched> {
        let from_saved = self.source.patched(scenario);
        let marks =
            |patched: &Option<Patched>| patched.as_ref().map(|own| own.source.personal_marks());
        let is_as_opened = self
            .opened
            .as_ref()
            .is_some_and(|opened| opened.scenario == *scenario);
        let may_keep_more =
            |opened: &&Source| is_as_opened || Some(opened.personal_marks()) > marks(&from_saved);
        let from_opened = self
            .opened
            .as_ref()
            .filter(may_keep_more)
            .and_then(|opened| opened.patched(scenario));
        if is_as_opened || marks(&from_opened) > marks(&from_saved) {
            from_opened
        } else {
            from_saved
        }
    }

    fn back_up(&self, path: &Path) -> io::Result<PathBuf> {
        let mut backup = path.with_added_extension("bak");
        let mut number = 1;
        while backup.exists() {
            number += 1;
            backup = path.with_added_extension(format!("{number}.bak"));
        }
        write_atomically(&backup, &self.encode(&self.source.text))?;
        if let Ok(original) = fs::metadata(path) {
            fs::set_permissions(&backup, original.permissions())?;
        }
        Ok(backup)
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        let marked = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        match self.marked {
            None => text.into(),
            Some(encoding) if encoding == UTF_16LE => marked().flat_map(u16::to_le_bytes).collect(),
            Some(encoding) if encoding == UTF_16BE => marked().flat_map(u16::to_be_bytes).collect(),
            Some(_) => ["\u{feff}", text].concat().into(),
        }
    }
}

/// Reads at most one byte more than the limit.
fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(LARGEST_FILE as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn stamp_of(path: &Path) -> Option<(SystemTime, u64)> {
    let file = fs::metadata(path).ok()?;
    Some((file.modified().ok()?, file.len()))
}
