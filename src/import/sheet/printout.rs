//! The result of any SELECT, as SPUFI or DSNTEP2 prints it.

use std::collections::BTreeMap;
use std::ops::Range;

use csv::StringRecord;

use super::header::Headings;
use super::records::{Record, Records};
use crate::import::error::InputError;

const SPUFI_RULER: &str = "---------+---------+";
const SPUFI_COUNT: &str = "NUMBER OF ROWS DISPLAYED IS";
const DSNTEP2_COUNT: &str = "SUCCESSFUL RETRIEVAL OF";
/// Ends a row's number.
const DSNTEP2_ROW: &str = "_|";

/// One SELECT's result, so far.
#[derive(Default)]
struct Selection {
    line: u64,
    headings: Vec<String>,
    /// Each row is under its number, with the line on which it starts.
    rows: BTreeMap<u64, (u64, Vec<String>)>,
}

pub fn is_printout(text: &str) -> bool {
    let has = |mark| text.contains(mark);
    let has_whole_ruler = text.lines().any(|line| line.starts_with(SPUFI_RULER));
    (has_whole_ruler && (has("DSNE6") || !has("|"))) || (has("+----") && has(DSNTEP2_ROW))
}

/// Adds each result to the list. The last one there is the one that was being read.
fn read_selections(text: &str, selections: &mut Vec<Selection>) -> Result<(), InputError> {
    let mut current = Selection::default();
    let read = if text.contains(DSNTEP2_ROW) {
        dsntep2
    } else {
        spufi
    };
    let outcome = read(text, selections, &mut current).and_then(|()| current.require_finished());
    selections.push(current);
    selections.retain(|selection| !selection.headings.is_empty());
    outcome
}

/// Gives each result's headings, as far as the text can be read.
pub fn headings(text: &str) -> impl Iterator<Item = Headings> {
    let mut selections = Vec::new();
    _ = read_selections(text, &mut selections);
    selections
        .into_iter()
        .map(|selection| Headings::new(&selection.headings.into(), selection.line))
}

pub struct Printout(std::vec::IntoIter<(Record, Vec<String>)>);

impl Printout {
    pub fn new(text: &str) -> Result<Self, InputError> {
        let mut selections = Vec::new();
        read_selections(text, &mut selections)?;
        let mut records = Vec::new();
        for Selection {
            line,
            headings,
            rows,
        } in selections
        {
            let width = headings.len();
            records.push((Record::Headings(line), headings));
            for (line, cells) in rows.into_values() {
                if cells.len() != width {
                    return Err(InputError::at(
                        line,
                        "this row hasn't a cell for each heading: was it cut short?",
                    ));
                }
                records.push((Record::Row(line), cells));
            }
        }
        Ok(Self(records.into_iter()))
    }
}

impl Records for Printout {
    fn read(&mut self, cells: &mut StringRecord) -> Result<Option<Record>, InputError> {
        Ok(self.0.next().map(|(record, own)| {
            *cells = own.into();
            record
        }))
    }
}

impl Selection {
    /// Holds it to the count of rows that follows it.
    fn counted(&mut self, count: &str, line: u64) -> Result<Self, InputError> {
        let promised = count.split_whitespace().next().unwrap_or_default();
        if promised.parse() == Ok(self.rows.len()) {
            Ok(std::mem::take(self))
        } else {
            Err(InputError::at(
                line,
                format!(
                    "the listing counts {promised} rows, and has {}",
                    self.rows.len()
                ),
            ))
        }
    }

    fn require_finished(&self) -> Result<(), InputError> {
        if self.rows.is_empty() {
            Ok(())
        } else {
            Err(InputError::at(
                self.line,
                "this result was cut short, before its count of rows",
            ))
        }
    }
}

/// A wide result comes in parts, each with some of the columns, and a row keeps its number in all.
fn dsntep2(
    text: &str,
    finished: &mut Vec<Selection>,
    current: &mut Selection,
) -> Result<(), InputError> {
    let cells_of = |inside: &str| -> Vec<String> {
        let inside = inside.trim_end();
        inside
            .strip_suffix('|')
            .unwrap_or(inside)
            .split('|')
            .map(|cell| cell.trim().to_owned())
            .collect()
    };
    for (source, line) in text.lines().zip(1..) {
        // The first column is for carriage control.
        let body = source.get(1..).unwrap_or_default().trim_start();
        if let Some((_, count)) = source.split_once(DSNTEP2_COUNT) {
            finished.push(current.counted(count, line)?);
        } else if let Some((number, inside)) = body.split_once(DSNTEP2_ROW) {
            let number = number
                .parse()
                .map_err(|_| InputError::at(line, "this row has no number"))?;
            current
                .rows
                .entry(number)
                .or_insert((line, vec![]))
                .1
                .extend(cells_of(inside));
        } else if let Some(inside) = body
            .strip_prefix('|')
            .filter(|inside| !inside.starts_with('|'))
        {
            let headings = cells_of(inside);
            if current.headings.is_empty() {
                current.line = line;
            }
            if !current
                .headings
                .windows(headings.len())
                .any(|earlier| earlier == headings)
            {
                current.headings.extend(headings);
            }
        }
    }
    Ok(())
}

fn spufi(
    text: &str,
    finished: &mut Vec<Selection>,
    current: &mut Selection,
) -> Result<(), InputError> {
    let lines: Vec<&str> = text.lines().collect();
    let is_ruler = |at: usize| lines.get(at).is_some_and(|line| line.contains(SPUFI_RULER));
    let mut heading_line = "";
    for (at, source) in lines
        .iter()
        .enumerate()
        .filter(|&(at, source)| !is_ruler(at) && !source.trim().is_empty())
    {
        let line = at as u64 + 1;
        if source.contains("MAXIMUM OUTPUT LINES") || source.contains("WAS TRUNCATED") {
            return Err(InputError::at(
                line,
                "SPUFI cut this result short: raise its limits, or use `stageplan query`",
            ));
        } else if let Some((_, count)) = source.split_once(SPUFI_COUNT) {
            finished.push(current.counted(count, line)?);
            heading_line = "";
        } else if heading_line.is_empty()
            && at > 0
            && is_ruler(at - 1)
            && is_ruler(at + 1)
            && is_headings(source)
        {
            heading_line = source;
            current.line = line;
            current.headings = source.split_whitespace().map(str::to_owned).collect();
        } else if !heading_line.is_empty() && *source != heading_line {
            let cells = cells_under(heading_line, source)
                .ok_or_else(|| InputError::at(line, "this row isn't in line with its headings"))?;
            current.rows.insert(line, (line, cells));
        }
    }
    Ok(())
}

/// SPUFI also rules off its messages, and its copy of each statement.
fn is_headings(line: &str) -> bool {
    let is_plain = line
        .chars()
        .all(|c| c.is_alphanumeric() || "_#$@ ".contains(c));
    is_plain && !line.trim_start().starts_with("DSNE") && !line.to_uppercase().contains("SELECT ")
}

/// Each word, with the columns that it stands in.
fn words_in(line: &str) -> Vec<(Range<usize>, &str)> {
    let mut start = 0;
    let mut words = Vec::new();
    for word in line.split(' ') {
        let end = start + word.chars().count();
        if !word.is_empty() {
            words.push((start..end, word));
        }
        start = end + 1;
    }
    words
}

/// Text starts under its heading, and a number ends under it. Any other word continues the text
/// before it.
fn cells_under(heading_line: &str, line: &str) -> Option<Vec<String>> {
    let headings = words_in(heading_line);
    let mut cells = vec![String::new(); headings.len()];
    let mut last = None;
    for (span, word) in words_in(line) {
        let mut above = (0..headings.len())
            .filter(|&at| headings[at].0.start < span.end && span.start < headings[at].0.end);
        let column = above.next().or(last)?;
        if above.next().is_some() {
            return None;
        }
        cells[column] += &format!(" {word}");
        last = Some(column);
    }
    Some(cells)
}
