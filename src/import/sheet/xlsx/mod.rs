//! The rows of a workbook's first visible sheet that has the header.

mod cell;
mod rows;
mod workbook;

use cell::WorkbookCell;
use csv::StringRecord;
use workbook::Workbook;

use super::header::{Columns, Header, MOST_TITLE_ROWS};
use crate::import::error::InputError;

pub fn for_each_row(
    bytes: &[u8],
    columns: &Columns,
    mut take: impl FnMut(&Header, &StringRecord, u64) -> Result<(), InputError>,
) -> Result<Vec<String>, InputError> {
    let mut workbook = Workbook::open(bytes)?;
    let names = workbook.sheet_names();
    let mut first = None;
    let mut notes = vec![];
    for name in &names {
        let mut header = None;
        let mut titles = 0;
        workbook.scan(name, |cells, line| {
            let texts = cells.iter().map(WorkbookCell::text).collect();
            let Some(header) = &header else {
                header = columns.recognise(&texts, line)?;
                titles += 1;
                return Ok(if header.is_some() {
                    first.is_none()
                } else {
                    titles < MOST_TITLE_ROWS
                });
            };
            require_values(header, cells, line)?;
            take(header, &texts, line).map(|()| true)
        })?;
        match (header, first) {
            (Some(_), None) => first = Some(name),
            (Some(_), Some(first)) => notes.push(format!(
                "Only sheet {first} was read, and not sheet {name}."
            )),
            (None, _) => {}
        }
    }
    first.map(|_| notes).ok_or_else(|| columns.not_found())
}

/// Refuses a date, an error or an uncalculated formula in a column that we read. Alone in its row,
/// it is a footnote.
fn require_values(header: &Header, cells: &[WorkbookCell], line: u64) -> Result<(), InputError> {
    let mut read = header
        .columns()
        .filter_map(|(key, at)| Some((key, cells.get(at)?)));
    let problem = read.find_map(|(key, cell)| {
        Some(format!(
            "{key}: the cell holds {}: {}",
            cell.text(),
            cell.remedy()?
        ))
    });
    let is_footnote = cells.iter().filter(|cell| cell.is_filled()).count() == 1;
    match problem {
        Some(problem) if !is_footnote => Err(InputError::at(line, problem)),
        _ => Ok(()),
    }
}
