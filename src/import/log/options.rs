//! What a user can say of a log, on the command line or at the editor's prompt.

use std::path::{Path, PathBuf};

use clap::{Args, FromArgMatches};

use crate::staging::{Ending, Operation};
use crate::text::join;

const COLUMN_NAMES: [&str; 10] = [
    "ur",
    "op",
    "table",
    "plan",
    "schema",
    "job",
    "time",
    "rows",
    "position",
    "commit_position",
];

/// What a row's `op` stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Change(Operation),
    End(Ending),
    Skip,
    Refresh,
}

/// The first six are the words that `--op` takes. The rest are a log tool's letters, and CDC's
/// entry types, in which UB is an update's before image.
pub const OPS: [(&str, Op); 18] = [
    ("insert", Op::Change(Operation::Insert)),
    ("update", Op::Change(Operation::Update)),
    ("delete", Op::Change(Operation::Delete)),
    ("commit", Op::End(Ending::Commit)),
    ("rollback", Op::End(Ending::Rollback)),
    ("skip", Op::Skip),
    ("I", Op::Change(Operation::Insert)),
    ("U", Op::Change(Operation::Update)),
    ("D", Op::Change(Operation::Delete)),
    ("PT", Op::Change(Operation::Insert)),
    ("PX", Op::Change(Operation::Insert)),
    ("UP", Op::Change(Operation::Update)),
    ("UA", Op::Change(Operation::Update)),
    ("UB", Op::Skip),
    ("DL", Op::Change(Operation::Delete)),
    ("CM", Op::End(Ending::Commit)),
    ("RB", Op::End(Ending::Rollback)),
    ("RR", Op::Refresh),
];

#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
pub struct LogOptions {
    /// Count and list the rows of tables that the scenario lacks, instead of stopping
    #[arg(long)]
    pub skip_unknown_tables: bool,
    /// Read one of our columns from the log's own heading, such as ur=UOW_ID
    #[arg(long = "column", value_name = "OURS=THEIRS", value_parser = column)]
    pub columns: Vec<(&'static str, String)>,
    /// Take a value of op as insert, update, delete, commit, rollback or skip, such as ISRT=insert
    #[arg(long = "op", value_name = "THEIRS=OURS", value_parser = op)]
    pub ops: Vec<(String, Op)>,
    /// The table of the rows that name none
    #[arg(long, value_name = "NAME")]
    pub table: Option<String>,
}

fn column(text: &str) -> Result<(&'static str, String), String> {
    let (ours, theirs) = text
        .split_once('=')
        .ok_or("write it as OURS=THEIRS, such as ur=UOW_ID")?;
    let known = COLUMN_NAMES
        .into_iter()
        .find(|name| name.eq_ignore_ascii_case(ours.trim()));
    let ours =
        known.ok_or_else(|| format!("before the = comes one of {}", COLUMN_NAMES.join(", ")))?;
    Ok((ours, theirs.to_owned()))
}

fn op(text: &str) -> Result<(String, Op), String> {
    let (theirs, ours) = text
        .rsplit_once('=')
        .ok_or("write it as THEIRS=OURS, such as ISRT=insert")?;
    let words = &OPS[..6];
    let known = words
        .iter()
        .find(|(word, _)| word.eq_ignore_ascii_case(ours.trim()));
    let &(_, op) = known.ok_or_else(|| {
        format!(
            "after the = comes one of {}",
            join(words.iter().map(|(word, _)| word), ", ")
        )
    })?;
    Ok((theirs.trim().to_owned(), op))
}

/// Some files, and how to read them.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
pub struct Logs {
    /// A log, a change list or audit records: CSV or JSON lines, plain or gzipped. - is standard
    /// input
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

    /// Reads words as the command line would.
    pub fn from_words(words: &[PathBuf]) -> Result<Self, String> {
        let command = clap::Command::new("")
            .no_binary_name(true)
            .disable_help_flag(true);
        let matches = Self::augment_args(command).try_get_matches_from(words);
        matches
            .and_then(|matches| Self::from_arg_matches(&matches))
            .map_err(|error| {
                let text = error.to_string();
                text.lines()
                    .next()
                    .unwrap_or_default()
                    .trim_start_matches("error: ")
                    .to_owned()
            })
    }
}
