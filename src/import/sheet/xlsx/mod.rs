//! The rows of a workbook's first visible sheet that has the header.

mod cell;
mod rows;
mod workbook;

use cell::WorkbookCell;
use workbook::Workbook;

use super::header::{Header, MAX_TITLE_ROWS};
use super::reader::SheetReader;
use crate::import::error::InputError;

pub fn read(bytes: &[u8], sheet_reader: &mut SheetReader) -> Result<(), InputError> {
    let mut workbook = Workbook::open(bytes)?;
    let mut first = None;
    for name in &workbook.sheet_names() {
        let mut header = None;
        let mut titles = Vec::new();
        workbook.scan(name, |cells, line| {
            let texts = cells.iter().map(WorkbookCell::text).collect();
            if let Some(header) = &header {
                require_values(header, cells, line)?;
                return sheet_reader.row(header, &texts, line).map(|()| true);
            }
            header = sheet_reader.columns.recognise(&texts, line)?;
            match &header {
                None => {
                    titles.push((texts, line));
                    Ok(titles.len() < MAX_TITLE_ROWS)
                }
                Some(_) if first.is_some() => Ok(false),
                Some(header) => {
                    sheet_reader.header(header);
                    for (title, line) in &titles {
                        sheet_reader.title(title, *line)?;
                    }
                    Ok(true)
                }
            }
        })?;
        match (header, &first) {
            (Some(_), None) => first = Some(name.clone()),
            (Some(_), Some(first)) => sheet_reader.ledger.notes.push(format!(
                "Only sheet {first} was read, and not sheet {name}."
            )),
            (None, _) if titles.is_empty() => {}
            (None, _) => sheet_reader
                .ledger
                .notes
                .push(format!("Sheet {name} has no such header, and wasn't read.")),
        }
    }
    first
        .map(|_| ())
        .ok_or_else(|| sheet_reader.columns.not_found())
}

pub fn first_rows(bytes: &[u8], sheet: &str) -> Result<Vec<(u64, Vec<String>)>, InputError> {
    let mut workbook = Workbook::open(bytes)?;
    let mut rows = Vec::new();
    if workbook.sheet_names().iter().any(|name| name == sheet) {
        workbook.scan(sheet, |cells, line| {
            rows.push((
                line,
                cells.iter().map(|cell| cell.text().to_owned()).collect(),
            ));
            Ok(rows.len() < MAX_TITLE_ROWS)
        })?;
    }
    Ok(rows)
}

/// Refuses a date, an error or an uncalculated formula in a column that we read. Alone in its row,
/// it is a footnote.
fn require_values(header: &Header, cells: &[WorkbookCell], line: u64) -> Result<(), InputError> {
    let mut read = header
        .columns()
        .filter_map(|(key, at)| Some((key, cells.get(at)?)));
    let problem = read.find_map(|(key, cell)| {
        let holds = match cell {
            WorkbookCell::Date(_) if key == "date" => return None,
            WorkbookCell::Date(_) => "a date",
            other => other.text(),
        };
        Some(format!("{key}: the cell holds {holds}: {}", cell.remedy()?))
    });
    let is_footnote = cells.iter().filter(|cell| cell.is_filled()).count() == 1;
    match problem {
        Some(problem) if !is_footnote => Err(InputError::at(line, problem)),
        _ => Ok(()),
    }
}
