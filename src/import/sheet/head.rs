//! The start of a file, by which a source recognises it, and the rows there that may be a header.

use std::borrow::Cow;

use csv::StringRecord;

use super::column::Columns;
use super::delimited::{DELIMITERS, Delimited};
use super::header::Headings;
use super::records::{Record, Records};
use super::{json_lines, printout};
use crate::import::error::InputError;
use crate::import::files::FileType;
use crate::import::lines::Lines;
use crate::text::{cut, first_few, join};

/// How far down a header is looked for.
const MAX_TITLE_ROWS: usize = 100;
const BINARY: &str = "this is a binary file, or UTF-16 with no byte-order mark: save it as UTF-8";
pub(super) const NOT_JSON_LINES: &str = "this is a JSON array, or something else that isn't JSON \
    lines: save it with one whole object on each line";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    Delimited(u8),
    Printout,
    JsonLines,
    /// An array, or objects that are spread over several lines.
    OtherJson,
}

pub struct Head<'a> {
    pub text: Cow<'a, str>,
    pub file_type: FileType,
    lines: &'a Lines,
    rows: Vec<(Syntax, Headings)>,
}

impl<'a> Head<'a> {
    pub fn new(lines: &'a Lines) -> Self {
        let text = String::from_utf8_lossy(&lines.head);
        let mut rows = Vec::new();
        if let Some(keys) = json_lines::first_keys(lines.start()) {
            rows.push((Syntax::JsonLines, keys));
        } else if let Some(keys) = json_lines::keys_of_first_object(&text) {
            rows.push((Syntax::OtherJson, keys));
        } else if printout::is_printout(&text) {
            rows.extend(printout::headings(&text).map(|row| (Syntax::Printout, row)));
        } else {
            let is_there = |delimiter: &u8| *delimiter == b',' || lines.head.contains(delimiter);
            for delimiter in DELIMITERS.into_iter().filter(is_there) {
                let mut records = Delimited::new(lines.start(), delimiter, u64::MAX);
                let mut cells = StringRecord::new();
                for _ in 0..MAX_TITLE_ROWS {
                    let Ok(Some(Record::Title(line))) = records.read(&mut cells) else {
                        break;
                    };
                    rows.push((Syntax::Delimited(delimiter), Headings::new(&cells, line)));
                }
            }
        }
        Self {
            text,
            file_type: FileType::from_extension(&lines.path),
            lines,
            rows,
        }
    }

    /// Whether any line of the file passes a test. Only this looks past the head.
    pub fn any_line(&self, test: impl FnMut(&str) -> bool) -> bool {
        self.lines.any_line(test)
    }

    /// Whether its lines all split into the same three or more cells. One line alone needs a figure.
    pub fn is_shaped_like_a_sheet(&self) -> bool {
        DELIMITERS.into_iter().any(|delimiter| {
            let rows = self
                .rows
                .iter()
                .filter(|(syntax, _)| *syntax == Syntax::Delimited(delimiter));
            let rows = rows.map(|(_, row)| &row.titles[..]);
            let rows =
                Vec::from_iter(rows.filter(|cells| cells.concat().contains(char::is_alphanumeric)));
            match rows[..] {
                [] => false,
                [only] => only.len() >= 3 && only.iter().any(|cell| is_a_figure(cell)),
                [first, ..] => {
                    first.len() >= 3 && rows.iter().all(|cells| cells.len() == first.len())
                }
            }
        })
    }

    /// Whether there is a number or a time under any heading that `is_other` picks out.
    pub fn has_a_figure_under(&self, columns: &Columns, is_other: impl Fn(&str) -> bool) -> bool {
        let Some((syntax, header)) = self.header_row(columns) else {
            return false;
        };
        let below = self
            .rows
            .iter()
            .filter(|(own, row)| own == syntax && row.line > header.line);
        let mut cells = below.flat_map(|(_, row)| header.titles.iter().zip(&row.titles));
        cells.any(|(title, cell)| is_a_figure(cell) && is_other(title))
    }

    pub fn is_binary(&self) -> bool {
        self.text.contains('\0')
    }

    /// Finds the first row that has the needed columns. JSON is read only as a program's records.
    pub(super) fn header_row(&self, columns: &Columns) -> Option<&(Syntax, Headings)> {
        self.rows.iter().find(|(syntax, row)| {
            let is_json = matches!(syntax, Syntax::JsonLines | Syntax::OtherJson);
            (!is_json || columns.renamed.is_some()) && row.missing(columns).is_empty()
        })
    }

    /// A list of columns in a program or in SQL is no header.
    pub fn has_header(&self, columns: &Columns) -> bool {
        self.file_type != FileType::Sql && self.header_row(columns).is_some()
    }

    /// Gives the titles of the header with these columns, or none if there is no such header.
    pub fn titles(&self, columns: &Columns) -> &[String] {
        self.header_row(columns).map_or(&[], |(_, row)| &row.titles)
    }

    fn likeliest_header(&self, columns: &Columns) -> Option<&Headings> {
        let rows = self.rows.iter().rev().map(|(_, row)| row);
        rows.max_by_key(|row| {
            (
                columns.needed.len() - row.missing(columns).len(),
                row.titles.len(),
            )
        })
    }

    /// How many of the needed columns the likeliest header has, less those that it lacks.
    pub fn nearness(&self, columns: &Columns) -> isize {
        let missing = self
            .likeliest_header(columns)
            .map(|row| row.missing(columns).len());
        match missing.filter(|missing| (1..columns.needed.len()).contains(missing)) {
            Some(missing) => columns.needed.len() as isize - 2 * missing as isize,
            None => isize::MIN,
        }
    }

    /// Says what the likeliest header lacks, and how to mend that.
    pub fn not_found(&self, columns: &Columns) -> InputError {
        let is_json = |(syntax, _): &(Syntax, _)| *syntax == Syntax::JsonLines;
        let row = match self.likeliest_header(columns) {
            _ if self.is_binary() => return InputError::new(BINARY),
            _ if self.text.starts_with(['{', '[']) && !self.rows.iter().any(is_json) => {
                return InputError::new(NOT_JSON_LINES);
            }
            None => return InputError::new("the file is empty"),
            Some(row) => row,
        };
        let missing = row.missing(columns);
        let flags = missing
            .iter()
            .map(|name| format!(" --column {name}=HEADING"));
        let advice = match columns.renamed {
            Some(_) => format!(" To use other headings, give{}", join(flags, "")),
            None => String::new(),
        };
        let message = format!(
            "no header row was found. This line has {}, and lacks the column {}. {}{advice}",
            first_few(row.titles.iter().map(|title| cut(title, 24)), 12),
            join(&missing, " and "),
            columns.expected,
        );
        InputError::at(row.line, message)
    }
}

fn is_a_figure(cell: &str) -> bool {
    cell.starts_with(|c: char| c.is_ascii_digit()) && !cell.contains(char::is_alphabetic)
}
