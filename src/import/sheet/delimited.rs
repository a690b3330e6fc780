//! A sheet saved as text, with a delimiter between its cells.

use csv::StringRecord;

use super::column::fold;
use super::header::{Columns, Header, csv_reader};
use super::reader::SheetReader;
use crate::import::error::InputError;

pub fn read(text: &str, sheet_reader: &mut SheetReader) -> Result<(), InputError> {
    let columns = sheet_reader.columns;
    let found = Columns::search(text, |row, line| columns.recognise(row, line))?;
    let (header, delimiter, after_header) = found.ok_or_else(|| columns.not_found())?;
    sheet_reader.header(&header);
    let mut reader = csv_reader(delimiter).from_reader(text.as_bytes());
    let mut cells = StringRecord::new();
    while reader
        .read_record(&mut cells)
        .map_err(InputError::unreadable)?
    {
        let before = cells.position().cloned().unwrap_or_else(csv::Position::new);
        let end = reader.position().byte();
        let source = &text.as_bytes()[before.byte() as usize..end as usize];
        let line = before.line() + source.iter().take_while(|&&byte| byte == b'\n').count() as u64;
        if end < after_header.byte() {
            sheet_reader.title(&cells, line)?;
        } else if end > after_header.byte() {
            require_whole(&header, &cells, source, delimiter)
                .map_err(|why| InputError::at(line, why))?;
            sheet_reader.row(&header, &cells, line)?;
        }
    }
    Ok(())
}

/// Refuses a row whose quotes or delimiters may have moved its cells.
fn require_whole(
    header: &Header,
    cells: &StringRecord,
    source: &[u8],
    delimiter: u8,
) -> Result<(), String> {
    let quotes = source.iter().filter(|&&byte| byte == b'"').count();
    if cells.iter().any(|cell| cell.contains('\n')) && quotes % 2 == 1 {
        return Err("a double quote opens here and never closes".into());
    }
    if cells
        .iter()
        .any(|cell| holds_a_row(cell, header, delimiter))
    {
        return Err(
            "a double quote here, perhaps a ditto mark, takes in the next row: remove it".into(),
        );
    }
    if let Some(number) = split_number(header, cells).filter(|_| delimiter == b',') {
        return Err(format!(
            "this row has more cells than it seems to need: if `{number}` is one number, quote \
             it or drop its comma"
        ));
    }
    if cells
        .iter()
        .skip(header.width())
        .any(|cell| !cell.trim().is_empty())
    {
        return Err(
            "this row has more cells than the header: quote a number or name that holds the \
             delimiter"
                .into(),
        );
    }
    Ok(())
}

fn is_digits(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a cell of several lines has one that reads like a row of the sheet.
fn holds_a_row(cell: &str, header: &Header, delimiter: u8) -> bool {
    let needed = header.columns().count().max(2);
    cell.contains('\n')
        && cell.lines().any(|line| {
            let pieces: Vec<&str> = line.split(char::from(delimiter)).collect();
            pieces.len() >= needed.min(4) && pieces.iter().any(|piece| is_digits(piece.trim()))
        })
}

/// Two cells that may be one number, such as 1,200, where something else says that the row has
/// slipped.
fn split_number(header: &Header, cells: &StringRecord) -> Option<String> {
    let is_for_words = |at| {
        ["note", "remark", "comment", "description"]
            .iter()
            .any(|word| fold(header.title(at)).starts_with(word))
    };
    let has_slipped = || {
        let mut numbers = (0..cells.len()).filter(|&at| is_digits(&cells[at]));
        cells.len() > header.width() || numbers.any(is_for_words)
    };
    header.columns().find_map(|(_, at)| {
        let (first, second) = (cells.get(at)?.trim_start(), cells.get(at + 1)?.trim_end());
        let could_be = is_digits(first)
            && first.len() <= 3
            && !first.starts_with('0')
            && is_digits(second)
            && second.len() == 3;
        (could_be && (second.starts_with('0') || has_slipped()))
            .then(|| format!("{first},{second}"))
    })
}
