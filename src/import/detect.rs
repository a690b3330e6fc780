//! What kind a file is, by what is in it.

use std::io::Read;
use std::path::Path;

use csv::StringRecord;

use super::error::InputError;
use super::log::{self, Layout, Reading};
use super::sheet::{Columns, Input, is_printout};
use super::{changes, peaks, subscriptions, tables};
use crate::scenario::Scenario;
use crate::text::{cut, first_few};

/// In the order in which they must be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Tables,
    /// A sheet of tables with no lengths, which needs those first.
    RecordCounts,
    Changes,
    Subscriptions,
    Peaks,
    Log(Layout),
    /// It holds no workload. This says what it is.
    Other(&'static str),
}

const REPORT: Kind = Kind::Other("a report of ours");
const DOCUMENT: Kind = Kind::Other("a document");

/// A sheet may be of several kinds, as one with each table's length and subscription is. What may
/// hold workload, and is of no kind, is an error.
pub fn detect(path: &Path, reading: &Reading) -> Result<Vec<Kind>, InputError> {
    let mut start = Vec::new();
    let file = log::text(path).and_then(|text| text.take(64 << 10).read_to_end(&mut start));
    file.map_err(InputError::unreadable)?;
    if start.starts_with(b"PK\x03\x04") {
        return of_archive(path);
    }
    let text = String::from_utf8_lossy(&start);
    if let Some(other) = without_workload(&start, &text) {
        return Ok(vec![other]);
    }
    if let Some(layout) = log::layout_of(path, &start, reading)? {
        return Ok(vec![Kind::Log(layout)]);
    }
    let input = match Input::open(path) {
        Ok(input) => input,
        // Only a log is so long.
        Err(_) if start.len() == 64 << 10 && !text.contains('\0') => {
            return Err(unplaced(&text, reading));
        }
        Err(error) => return Err(error),
    };
    let Input::Text { text: whole, .. } = &input else {
        return of_archive(path);
    };
    if text.contains('\0') {
        return Err(InputError::new(
            "this is a binary file, which we can't read: move it away if it holds no workload",
        ));
    }
    if whole.contains('\0') {
        return Err(unplaced(&text, reading));
    }
    if tables::is_listing(whole) {
        return Ok(vec![Kind::Tables]);
    }
    if whole.trim_start().starts_with('<') {
        return Ok(vec![Kind::Subscriptions]);
    }
    let mut kinds = of_sheet(&input);
    // A log that lacks a column is no sheet of record counts.
    if kinds == [Kind::RecordCounts] && log::has_transaction_ids(&widest_row(&text).0) {
        kinds.clear();
    }
    if !kinds.is_empty() {
        Ok(kinds)
    } else if has_ddl(whole) {
        Ok(vec![Kind::Tables])
    } else if is_like_json(&text) {
        Err(InputError::new(
            "this may be a log, but isn't JSON lines: save it with one object on each line and nothing else, or move it away",
        ))
    } else if is_prose(&text) || (names_us(&text) && !is_tabular(&text)) {
        Ok(vec![DOCUMENT])
    } else {
        Err(unplaced(&text, reading))
    }
}

fn of_archive(path: &Path) -> Result<Vec<Kind>, InputError> {
    let file = std::fs::File::open(path).map_err(InputError::unreadable)?;
    let has = |archive: zip::ZipArchive<_>| {
        ["word/document.xml", "ppt/presentation.xml"]
            .iter()
            .any(|part| archive.index_for_name(part).is_some())
    };
    if zip::ZipArchive::new(file).is_ok_and(has) {
        return Ok(vec![DOCUMENT]);
    }
    let input = Input::open(path)?;
    if is_our_workbook(&input)? {
        return Ok(vec![REPORT]);
    }
    Some(of_sheet(&input)).filter(|kinds| !kinds.is_empty()).ok_or_else(|| {
        InputError::new(format!("no sheet of this workbook has a header that we know. {KNOWN_HEADERS} A log must be saved as CSV"))
    })
}

const KNOWN_HEADERS: &str = "Tables need the columns name and record length; subscriptions, subscription and table; \
    peaks, subscription, date and peak; and changes, unit, concurrency, table, inserts, updates and deletes.";

fn of_sheet(input: &Input) -> Vec<Kind> {
    let mut with_lengths = tables::columns();
    with_lengths.needed.push(vec![tables::RECORD_LENGTH]);
    let has_changes = input.has_header(&changes::columns());
    // A sheet of changes takes in its own lengths.
    let may_have_tables = !has_changes || matches!(input, Input::Workbook(_));
    let has_lengths = may_have_tables && input.has_header(&with_lengths);
    let kinds = [
        (Kind::Tables, has_lengths),
        (
            Kind::RecordCounts,
            !has_changes && !has_lengths && input.has_header(&tables::columns()),
        ),
        (Kind::Changes, has_changes),
        (
            Kind::Subscriptions,
            input.has_header(&subscriptions::columns()),
        ),
        (Kind::Peaks, peaks::has_peaks(input)),
    ];
    kinds
        .into_iter()
        .filter_map(|(kind, is_there)| is_there.then_some(kind))
        .collect()
}

/// What is known by its start to hold no workload.
fn without_workload(bytes: &[u8], text: &str) -> Option<Kind> {
    let text = text.trim_start();
    let opening = cut(text, 20).to_lowercase();
    let has_line = |start: &str| text.lines().any(|line| line.starts_with(start));
    let is_markdown = has_line("# ")
        && ["|--", "| --", "|:-", "```"]
            .iter()
            .any(|start| has_line(start));
    let is_our_json = text.lines().next().is_some_and(|line| line.trim() == "{")
        && [
            "\"staging\":",
            "\"findings\":",
            "\"peak_bytes\":",
            "required_bytes\":",
        ]
        .iter()
        .any(|key| text.contains(key));
    let is_our_csv = text
        .lines()
        .next()
        .is_some_and(|line| line.starts_with("section,") && line.contains(",item,"));
    let is_scenario = has_line(&format!("{}:", Scenario::TABLES)) && !has_ddl(text);
    if bytes.starts_with(b"%PDF") {
        Some(Kind::Other("a PDF"))
    } else if [&b"\x89PNG"[..], b"\xff\xd8\xff", b"GIF8"]
        .iter()
        .any(|mark| bytes.starts_with(mark))
    {
        Some(Kind::Other("a picture"))
    } else if is_our_json || is_our_csv {
        Some(REPORT)
    } else if is_markdown || opening.starts_with("<!doctype html") || opening.starts_with("<html") {
        Some(DOCUMENT)
    } else if is_scenario {
        Some(Kind::Other("a scenario"))
    } else {
        None
    }
}

fn names_us(text: &str) -> bool {
    text.contains(crate::staging::KEYWORD) || text.contains(env!("CARGO_PKG_NAME"))
}

/// Prose may speak of CREATE TABLE, but DDL has a line that starts with it.
fn has_ddl(text: &str) -> bool {
    let starts_a_statement = |statement: &str| {
        let first = statement
            .split(|c: char| !c.is_ascii_alphabetic())
            .find(|word| !word.is_empty());
        first.is_some_and(|word| {
            ["CREATE", "ALTER", "DECLARE", "EXEC"].contains(&word.to_uppercase().as_str())
        })
    };
    tables::is_ddl(text) && text.split(['\n', ';']).any(starts_a_statement)
}

/// Whether most lines have the same number of short cells.
fn is_tabular(text: &str) -> bool {
    let lines = Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty()).take(50));
    [',', ';', '\t', '|'].into_iter().any(|delimiter| {
        let width = |line: &&str| {
            let cells = line.split(delimiter).count();
            (cells > 1 && line.split_whitespace().count() <= 3 * cells).then_some(cells)
        };
        let widths = Vec::from_iter(lines.iter().filter_map(width));
        let alike = widths
            .iter()
            .map(|one| widths.iter().filter(|&other| other == one).count());
        2 * alike.max().unwrap_or(0) > lines.len()
    })
}

fn is_like_json(text: &str) -> bool {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_json = |line: &&str| line.starts_with(['{', '}', '[', ']']) || line.contains("\":");
    text.contains("\":") && 2 * lines().filter(is_json).count() >= lines().count()
}

fn is_prose(text: &str) -> bool {
    let digits = text.chars().filter(char::is_ascii_digit).count();
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    let is_short = text.lines().count() < 5;
    letters > 0 && (is_short || 3 * digits < letters) && !is_tabular(text) && !is_printout(text)
}

/// The likeliest header, and its line.
fn widest_row(text: &str) -> (StringRecord, u64) {
    let mut widest = (StringRecord::new(), 1);
    // This finds nothing, and only looks at every row.
    _ = Columns::search(text, |row, line| {
        if row.len() > widest.0.len() {
            widest = (row.clone(), line);
        }
        Ok(None::<()>)
    });
    widest
}

/// Says what a file lacks for the kind that it is nearest to.
fn unplaced(text: &str, reading: &Reading) -> InputError {
    if text.trim().is_empty() {
        return InputError::new("the file is empty: copy it again, or move it away");
    }
    let (row, line) = widest_row(text);
    let sheets = [
        ("peaks", peaks::columns()),
        ("subscriptions", subscriptions::columns()),
        ("tables", tables::columns()),
        ("changes", changes::columns()),
    ];
    let found = |columns: &Columns| columns.needed.len() - columns.missing_from(&row).len();
    let nearest = sheets
        .iter()
        .rev()
        .max_by_key(|(_, columns)| found(columns));
    let headings = first_few(row.iter().map(|heading| cut(heading.trim(), 24)), 12);
    let message = match nearest.filter(|(_, columns)| found(columns) > 0) {
        _ if log::has_transaction_ids(&row) => return log::missing_columns(&row, line, reading),
        Some((kind, columns)) => format!(
            "As a sheet of {kind}, it lacks the column {}.",
            columns.missing_from(&row).join(" and ")
        ),
        None => KNOWN_HEADERS.into(),
    };
    InputError::at(
        line,
        format!(
            "this may hold workload, but we don't know its header: {headings}. {message} A log needs \
             ur, op and table, which --column can name. Rename the columns, or move the file away"
        ),
    )
}

pub fn is_our_workbook(input: &Input) -> Result<bool, InputError> {
    let report = input.sheet("Report")?;
    Ok(report
        .iter()
        .any(|(_, cells)| cells.concat().starts_with("This sheet is as exported")))
}
