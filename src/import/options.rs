//! What a user can say about the files to read, on the command line or at the editor's prompt.

use std::path::{Path, PathBuf};

use super::kind::InputKind;
use super::sheet::{NONE, fold};
use crate::scenario::{Key, LogColumns, LogSettings, Name, OpMeaning, Record, Scalar, column_keys};
use crate::text::join;

/// Some files and folders, and how to import them.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
pub struct Sources {
    /// Files, folders, or patterns with *
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Derive the units afresh, even where that lowers them
    #[arg(long)]
    pub replace: bool,
    /// Remove what is in the scenario but no longer in the files
    #[arg(long)]
    pub prune: bool,
    #[command(flatten)]
    pub options: ReadOptions,
    /// If this isn't empty, files of any other kind are passed over.
    #[arg(skip)]
    pub kinds: &'static [InputKind],
}

impl Sources {
    pub fn new(path: &Path, kinds: &'static [InputKind]) -> Self {
        Self {
            paths: vec![path.to_owned()],
            kinds,
            ..Self::default()
        }
    }
}

impl From<Logs> for Sources {
    fn from(logs: Logs) -> Self {
        Self {
            paths: logs.files,
            options: logs.options,
            kinds: &[InputKind::Log],
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
pub struct ReadOptions {
    /// Pass over the files or folders with this name, which may have a *
    #[arg(long = "skip", value_name = "PATTERN")]
    pub skipped: Vec<String>,
    /// Count and list the rows of tables that the scenario lacks, instead of stopping
    #[arg(long)]
    pub skip_unknown_tables: bool,
    /// Read one of our columns from the log's own heading, such as ur=UOW_ID
    #[arg(long = "column", value_name = "OURS=THEIRS", value_parser = column)]
    pub columns: Vec<(Key, String)>,
    /// Take a value of op as insert, update, delete, commit, rollback or skip, such as ISRT=insert
    #[arg(long = "op", value_name = "THEIRS=OURS", value_parser = op)]
    pub ops: Vec<(Name, OpMeaning)>,
    /// The table of the rows that name none
    #[arg(long, value_name = "NAME")]
    pub table: Option<String>,
}

fn column(text: &str) -> Result<(Key, String), String> {
    let (ours, theirs) = text
        .split_once('=')
        .filter(|(_, theirs)| !theirs.trim().is_empty())
        .ok_or("write it as OURS=THEIRS, such as ur=UOW_ID")?;
    let keys = column_keys::<LogColumns>();
    let known = keys.iter().find(|key| fold(key.name()) == fold(ours));
    let ours = known.ok_or_else(|| format!("before the = comes one of {}", join(&keys, ", ")))?;
    Ok((*ours, theirs.to_owned()))
}

fn op(text: &str) -> Result<(Name, OpMeaning), String> {
    let (theirs, ours) = text
        .rsplit_once('=')
        .ok_or("write it as THEIRS=OURS, such as ISRT=insert")?;
    Ok((Name::new(theirs), OpMeaning::parse(ours)?))
}

impl ReadOptions {
    /// A pattern may match the end of a file's path, or of any folder that it is in.
    pub(super) fn skips(&self, path: &str) -> bool {
        let path = Name::new(&format!(
            "/{}/",
            path.replace('\\', "/").replace(", sheet ", "/")
        ));
        self.skipped.iter().any(|pattern| {
            let pattern = pattern.replace('\\', "/").replace(", sheet ", "/");
            let pattern = pattern.trim_start_matches("./").trim_matches('/');
            Name::new(&format!("*/{pattern}/*")).matches(&path)
        })
    }

    /// Fails if a `--column` names a heading that no file had.
    pub(super) fn require_columns_among(&self, renamed: &[&str]) -> Result<(), String> {
        let is_unused = |(ours, theirs): &&(Key, String)| {
            !renamed.contains(&ours.name()) && fold(theirs) != NONE
        };
        match self.columns.iter().find(is_unused) {
            Some((ours, theirs)) => Err(format!(
                "no column `{theirs}` was read as `{ours}`: correct --column {ours}={theirs}"
            )),
            None => Ok(()),
        }
    }
    /// Puts `--column` and `--op` in place of what was saved for the same columns and words.
    pub fn save_in(&self, settings: &mut LogSettings) {
        let columns: &mut dyn Record = &mut settings.columns;
        // Of two for one column or word, the first counts.
        for (key, heading) in self.columns.iter().rev() {
            // Any text is a heading.
            _ = columns.set(*key, heading);
        }
        for (word, meaning) in &self.ops {
            let first = self.ops.iter().find(|(other, _)| other.is(word));
            settings
                .ops
                .set(word.clone(), first.map_or(*meaning, |&(_, first)| first));
        }
    }
}

/// How the files of one reading are read: by the flags, and else as the scenario has it saved.
#[derive(Clone)]
pub struct Reading {
    pub flags: ReadOptions,
    pub settings: LogSettings,
}

impl Reading {
    pub fn new(flags: &ReadOptions, saved: &LogSettings) -> Self {
        let mut settings = saved.clone();
        flags.save_in(&mut settings);
        Self {
            flags: flags.clone(),
            settings,
        }
    }

    /// Gives each of our columns that has a heading of the site's own, with that heading folded.
    pub fn headings(&self) -> Vec<(&'static str, String)> {
        let columns: &dyn Record = &self.settings.columns;
        let heading = |key: Key| Some((key.name(), fold(&columns.value(key)?.text()?)));
        columns.cell_keys().filter_map(heading).collect()
    }
}

/// Some files, and how to read them.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
pub struct Logs {
    /// A log as CSV or JSON lines, plain or gzipped; a folder of them; or a pattern with *. - is
    /// standard input
    #[arg(required = true, value_name = "LOG")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub options: ReadOptions,
}

impl Logs {
    pub fn at(file: &Path) -> Self {
        Self {
            files: vec![file.to_owned()],
            options: ReadOptions::default(),
        }
    }
}
