//! A question that is answered by typing.

use std::path::{MAIN_SEPARATOR_STR, PathBuf, is_separator};

use clap::{Args, FromArgMatches};
use ratatui::Frame;
use ratatui::layout::Rect;

use super::outline::{draw_box, text_width};
use super::{Question, Wanted};
use crate::scenario::Name;
use crate::text::join;
use crate::tui::editor::CellEditor;
use crate::tui::field::TextField;
use crate::tui::keys::Action;
use crate::tui::theme::{ALARM, PLAIN, below, draw_lines, wrapped};

pub struct Prompt {
    pub question: Question,
    pub field: TextField,
    /// Why the last answer was refused.
    pub error: Option<String>,
    /// The cell that names a new table waits here for the table's length.
    pub cell: Option<Box<CellEditor>>,
}

impl Prompt {
    pub fn new(question: Question, suggestion: impl Into<String>) -> Self {
        Self {
            question,
            field: TextField::new(suggestion),
            error: None,
            cell: None,
        }
    }

    pub fn for_new_table(cell: Box<CellEditor>) -> Self {
        Self {
            cell: Some(cell),
            ..Self::new(Question::RecordLength, "")
        }
    }

    /// A length is typed between two cells, so Tab goes on from it as from a cell.
    pub fn is_answered_by(&self, action: Action) -> bool {
        action == Action::Enter || (action == Action::NextPane && self.cell.is_some())
    }

    fn wording(&self) -> (&'static str, &'static str) {
        match self.question {
            Question::Open => ("Open", "The scenario file:"),
            Question::SaveAs(_) => ("Save as", "The scenario file:"),
            Question::Export(Wanted::Whole(format)) => ("Export to a file", format.menu_entry),
            Question::Export(Wanted::Request(_)) => (
                "Export the change request",
                "A file that ends in .html, .md or .txt:",
            ),
            Question::Import => (
                "Import",
                "Any file or folder: a catalog listing, DDL, subscriptions, changes, peaks or \
                 logs. Flags such as --replace go as on the command line:",
            ),
            Question::Replay => (
                "Replay a log",
                "A log, a folder of logs, or a pattern with *. Several files, and flags such as \
                 --skip-unknown-tables, go as on the command line:",
            ),
            Question::Budget => (
                "Fit to a budget",
                "The most that a subscription may hold, such as 500M or 1.5G:",
            ),
            Question::Launch => (
                "A unit for the what-if only",
                "The name of the new application or job:",
            ),
            Question::RecordLength => (
                "A new table",
                "Its longest record in bytes, which is Db2's RECLENGTH:",
            ),
            Question::Weeks => (
                "A cycle of several weeks",
                "How many weeks? Each repeats the first week's windows:",
            ),
            Question::Sample => ("A moving sample", "The percentage to compare in each run:"),
            Question::Find => ("Find", "Part of a name or a figure, on this tab:"),
        }
    }

    pub fn is_for_a_file(&self) -> bool {
        use Question::{Export, Import, Open, Replay, SaveAs};
        matches!(
            self.question,
            Open | SaveAs(_) | Export(_) | Import | Replay
        )
    }

    /// The answer as a path. A file dropped on a terminal may come in quotes.
    pub fn path(&self) -> Result<PathBuf, String> {
        let text = self.field.text().trim();
        let unquoted = ['"', '\'']
            .iter()
            .find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote));
        Some(expand(unquoted.unwrap_or(text)))
            .filter(|_| !text.is_empty())
            .ok_or_else(|| "type a file's name".into())
    }

    /// The answer as files and flags. One file's name needs no quotes, even with spaces in
    /// it.
    pub fn arguments<T: Args + FromArgMatches>(&self) -> Result<T, String> {
        let whole = self.path()?;
        if whole.exists() {
            return parse_words(&["--".into(), whole]);
        }
        let mut is_quoted = false;
        let words = self.field.text().split(|c| {
            is_quoted ^= c == '"';
            c == ' ' && !is_quoted
        });
        let words = words.filter(|word| !word.is_empty());
        let words = Vec::from_iter(words.map(|word| expand(&word.replace('"', ""))));
        if words.iter().any(|word| word.as_os_str() == "-") {
            return Err("standard input is the keyboard here: name a file".into());
        }
        parse_words(&words)
    }

    /// Types as much of a file's name as is certain.
    pub fn complete(&mut self) {
        let text = self.field.text();
        let (folder, start) = text.split_at(text.rfind(is_separator).map_or(0, |at| at + 1));
        let entries = expand(if folder.is_empty() { "." } else { folder }).read_dir();
        let names = entries.into_iter().flatten().flatten().filter_map(|entry| {
            let mut name = entry.file_name().into_string().ok()?;
            name.extend(entry.path().is_dir().then_some(MAIN_SEPARATOR_STR));
            name.starts_with(start).then_some(name)
        });
        if let Some(certain) = shared_start(names) {
            self.field = TextField::typed(&format!("{folder}{certain}"));
        }
    }

    /// Types as much of one of these names as is certain.
    pub fn complete_from<'a>(&mut self, names: impl Iterator<Item = &'a Name>) {
        let typed = Name::new(self.field.text());
        let names = names.filter(|name| name.key().starts_with(typed.key()));
        let certain = shared_start(names.map(|name| name.as_str().to_owned()));
        if let Some(certain) = certain.filter(|certain| certain.len() >= typed.as_str().len()) {
            self.field = TextField::typed(&certain);
        }
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect) {
        let (title, help) = self.wording();
        let table = self.cell.as_ref().and_then(|cell| cell.new_table.as_ref());
        let title = &table.map_or(title.to_owned(), |name| format!("{title}: {name}"));
        let width = text_width(area);
        let help = wrapped(help, width, 2);
        let error = join(self.error.iter().map(|why| format!("Error: {why}")), "");
        let error = wrapped(&error, width, usize::from(area.height) - 3 - help.len());
        let inside = draw_box(frame, area, title, help.len() + 1 + error.len());
        let field = Rect::new(inside.x, inside.y + help.len() as u16, inside.width, 1);
        draw_lines(frame.buffer_mut(), inside, &help, PLAIN);
        let rest = below(inside, help.len() + 1);
        draw_lines(frame.buffer_mut(), rest, &error, ALARM);
        self.field.draw(frame, field);
    }
}

fn expand(path: &str) -> PathBuf {
    path.strip_prefix("~/")
        .and_then(|rest| Some(dirs::home_dir()?.join(rest)))
        .unwrap_or_else(|| path.into())
}

fn shared_start(names: impl Iterator<Item = String>) -> Option<String> {
    names.reduce(|one, other| {
        let pairs = one.chars().zip(other.chars());
        pairs.take_while(|(a, b)| a == b).map(|(a, _)| a).collect()
    })
}

/// Reads words as the command line would.
fn parse_words<T: Args + FromArgMatches>(words: &[PathBuf]) -> Result<T, String> {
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
