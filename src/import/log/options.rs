//! What a user can say of a log, on the command line or at the editor's prompt.

use std::path::{Path, PathBuf};

use clap::{Args, FromArgMatches};

use crate::scenario::{Key, LogColumns, LogSettings, Name, OpMeaning, Record, Scalar, column_keys};
use crate::staging::{Ending, Operation};
use crate::text::join;

/// What a row's `op` stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Change(Operation),
    End(Ending),
    /// An end only on a line with no table: elsewhere the same letters mean create and read.
    EndWithoutTable(Ending),
    Skip,
    Refresh,
}

impl From<OpMeaning> for Op {
    fn from(meaning: OpMeaning) -> Self {
        match meaning {
            OpMeaning::Insert => Self::Change(Operation::Insert),
            OpMeaning::Update => Self::Change(Operation::Update),
            OpMeaning::Delete => Self::Change(Operation::Delete),
            OpMeaning::Commit => Self::End(Ending::Commit),
            OpMeaning::Rollback => Self::End(Ending::Rollback),
            OpMeaning::Skip => Self::Skip,
        }
    }
}

impl Op {
    pub fn is_end(self) -> bool {
        matches!(self, Self::End(_) | Self::EndWithoutTable(_))
    }

    fn of_word(word: &str) -> Option<Self> {
        Some(match word {
            "insert" | "i" => Self::Change(Operation::Insert),
            "update" | "u" => Self::Change(Operation::Update),
            "delete" | "d" => Self::Change(Operation::Delete),
            "commit" => Self::End(Ending::Commit),
            "rollback" => Self::End(Ending::Rollback),
            "c" => Self::EndWithoutTable(Ending::Commit),
            "r" => Self::EndWithoutTable(Ending::Rollback),
            "skip" => Self::Skip,
            _ => return None,
        })
    }

    /// CDC's entry types, in lower case.
    pub fn of_entry_type(word: &str) -> Option<Self> {
        Some(match word {
            "pt" | "px" => Self::Change(Operation::Insert),
            // We read FI and FD, which a row filter makes of an update, as that update.
            "up" | "ua" | "fi" | "fd" => Self::Change(Operation::Update),
            "dl" => Self::Change(Operation::Delete),
            "cm" => Self::End(Ending::Commit),
            "rb" => Self::End(Ending::Rollback),
            "rr" => Self::Refresh,
            // Before images.
            "ub" | "br" | "fb" => Self::Skip,
            // Events of a whole table.
            "cr" | "rs" | "md" | "ay" | "az" | "rc" | "rz" => Self::Skip,
            _ => return None,
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
pub struct LogOptions {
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
    let known = keys
        .iter()
        .find(|key| key.name().eq_ignore_ascii_case(ours.trim()));
    let ours = known.ok_or_else(|| format!("before the = comes one of {}", join(&keys, ", ")))?;
    Ok((*ours, theirs.to_owned()))
}

fn op(text: &str) -> Result<(Name, OpMeaning), String> {
    let (theirs, ours) = text
        .rsplit_once('=')
        .ok_or("write it as THEIRS=OURS, such as ISRT=insert")?;
    Ok((Name::new(theirs), OpMeaning::parse(ours)?))
}

impl LogOptions {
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
    pub flags: LogOptions,
    pub settings: LogSettings,
}

impl Reading {
    pub fn new(flags: &LogOptions, saved: &LogSettings) -> Self {
        let mut settings = saved.clone();
        flags.save_in(&mut settings);
        Self {
            flags: flags.clone(),
            settings,
        }
    }

    /// Each of our columns that has a heading of the site's own.
    pub fn headings(&self) -> impl Iterator<Item = (Key, String)> {
        let columns: &dyn Record = &self.settings.columns;
        let keys = columns.cell_keys();
        keys.filter_map(move |key| Some((key, columns.value(key)?.text()?)))
    }

    pub fn op(&self, cell: &[u8]) -> Option<Op> {
        let word = Name::new(&String::from_utf8_lossy(cell));
        let own = self.settings.ops.0.iter().find(|(own, _)| own.is(&word));
        own.map(|&(_, meaning)| meaning.into())
            .or_else(|| Op::of_word(word.key()))
            .or_else(|| Op::of_entry_type(word.key()))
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
    pub options: LogOptions,
}

impl Logs {
    pub fn at(file: &Path) -> Self {
        Self {
            files: vec![file.to_owned()],
            options: LogOptions::default(),
        }
    }
}

/// Reads words as the command line would.
pub fn parse_words<T: Args + FromArgMatches>(words: &[PathBuf]) -> Result<T, String> {
    let command = clap::Command::new("")
        .no_binary_name(true)
        .disable_help_flag(true);
    let matches = T::augment_args(command).try_get_matches_from(words);
    matches
        .and_then(|matches| T::from_arg_matches(&matches))
        .map_err(|error| {
            let text = error.to_string();
            let first = text.lines().next().unwrap_or_default();
            first.trim_start_matches("error: ").to_owned()
        })
}
