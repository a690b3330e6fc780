//! A scenario's file: its text as last read or written, and what that text says.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::atomic::SaveLock;
use super::error::TextError;
use super::guard::Limits;
use super::migration::Migration;
use super::read::parse_migrating;
use super::syntax::Node;
use super::{LoadError, is_same_file, parse, patch, render, write_atomically};
use crate::plan::{Plan, evaluate};
use crate::scenario::{Problem, Scenario};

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
    text: String,
    /// The encoding that the file's byte-order mark names, which a save keeps.
    marked: Option<&'static Encoding>,
    saved: Scenario,
    migration: Migration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnConflict {
    Refuse,
    Overwrite,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Saved {
    InPlace,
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
    pub fn empty(path: Option<PathBuf>) -> Self {
        let saved = Scenario::default();
        Self {
            path,
            title: "new scenario",
            text: render(&saved),
            marked: None,
            migration: Migration::default(),
            saved,
        }
    }

    pub fn worked_example() -> Result<Self, LoadError> {
        let mut blank = Self::empty(None);
        blank.title = "IBM's worked example";
        Self::from_text(WORKED_EXAMPLE.to_owned(), blank)
    }

    pub fn open(path: &Path) -> Result<Self, LoadError> {
        let file = path.display().to_string();
        let refusal = |why: &str| LoadError::whole_file(&file, why);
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
        let mut blank = Self::empty(Some(path.to_owned()));
        blank.marked = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
        Self::from_text(text.into_owned(), blank)
    }

    /// Opens the file, or starts an empty scenario under its name.
    pub fn open_or_new(path: &Path) -> Result<Self, LoadError> {
        if path.try_exists().unwrap_or(true) {
            Self::open(path)
        } else {
            Ok(Self::empty(Some(path.to_owned())))
        }
    }

    /// Opens the file, or starts a scenario with the settings that suit a model made from logs.
    pub fn open_or_new_site(path: &Path) -> Result<Self, LoadError> {
        if path.try_exists().unwrap_or(true) {
            Self::open(path)
        } else {
            Self::from_text(NEW_SITE.to_owned(), Self::empty(Some(path.to_owned())))
        }
    }

    fn from_text(text: String, mut blank: Self) -> Result<Self, LoadError> {
        let parsed = parse_migrating(&text, Limits::Enforced)
            .map_err(|why| why.in_file(&blank.name(), &text))?;
        ((blank.saved, blank.migration), blank.text) = (parsed, text);
        Ok(blank)
    }

    /// What was set aside from a file of an earlier version, if anything was.
    pub fn migration_notice(&self) -> Option<String> {
        self.migration.notice()
    }

    pub fn plan(&self) -> Result<Plan, LoadError> {
        evaluate(&self.saved).map_err(|problem| self.locate(&problem))
    }

    /// Puts a problem at its line and column.
    pub fn locate(&self, problem: &Problem) -> LoadError {
        let offset = Node::parse(&self.text, Limits::Lifted)
            .map_or(0, |root| root.locate(&problem.place.steps(), &self.text));
        TextError::new(offset, problem.to_string()).in_file(&self.name(), &self.text)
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
        &self.saved
    }

    pub fn is_at(&self, path: &Path) -> bool {
        self.path().is_some_and(|own| is_same_file(own, path))
    }

    /// Tells one state of the file from another.
    pub(super) fn fingerprint(&self) -> u32 {
        let mut checksum = flate2::Crc::new();
        checksum.update(self.text.as_bytes());
        checksum.sum()
    }

    /// Saves at `path`, which becomes the document's own.
    pub fn save(
        &mut self,
        scenario: &Scenario,
        path: &Path,
        on_conflict: OnConflict,
    ) -> Result<Saved, SaveError> {
        let (text, is_patched) = match self.patched(scenario) {
            Some(patched) => (patched, true),
            None => (render(scenario), false),
        };
        let bytes = self.encode(&text);
        if bytes.len() > LARGEST_FILE {
            return Err(SaveError::TooLarge("the limit is 16 MiB".into()));
        }
        if !is_patched {
            parse(&text).map_err(|error| SaveError::TooLarge(error.message))?;
        }
        // Checked last, so that a program which takes no lock has the least time to get in between.
        let _lock = SaveLock::for_saving(path)?;
        if on_conflict == OnConflict::Refuse && path.exists() {
            if !self.is_at(path) {
                return Err(SaveError::Exists);
            }
            if read_bounded(path)? != self.encode(&self.text) {
                return Err(SaveError::ChangedOnDisk);
            }
        }
        let outcome = if is_patched {
            Saved::InPlace
        } else {
            Saved::Afresh {
                backup: self.back_up(path)?,
            }
        };
        write_atomically(path, &bytes)?;
        self.path = Some(path.to_owned());
        self.text = text;
        self.migration = Migration::default();
        self.saved = scenario.clone();
        Ok(outcome)
    }

    fn patched(&self, scenario: &Scenario) -> Option<String> {
        match self.migration.upgraded(&self.text) {
            Some(text) => patch(&text, &parse(&text).ok()?, scenario),
            None => patch(&self.text, &self.saved, scenario),
        }
    }

    fn back_up(&self, path: &Path) -> io::Result<PathBuf> {
        let (mut backup, mut number) = (path.with_added_extension("bak"), 1);
        while backup.exists() {
            number += 1;
            backup = path.with_added_extension(format!("{number}.bak"));
        }
        write_atomically(&backup, &self.encode(&self.text))?;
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
