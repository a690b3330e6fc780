//! A sheet saved as text, with a delimiter between its cells.

use csv::StringRecord;

use super::header::{Columns, Header, csv_reader};
use super::intake::Intake;
use crate::import::error::InputError;

pub fn read(text: &str, intake: &mut Intake) -> Result<(), InputError> {
    let columns = intake.columns;
    let found = Columns::search(text, |row, line| columns.recognise(row, line))?;
    let (header, delimiter, after_header) = found.ok_or_else(|| columns.not_found())?;
    intake.header(&header);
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
            intake.title(&cells, line)?;
        } else if end > after_header.byte() {
            require_whole(&header, &cells, source, delimiter)
                .map_err(|why| InputError::at(line, why))?;
            intake.row(&header, &cells, line)?;
        }
    }
    Ok(())
}

/// Refuses a row whose quotes or delimiters may have moved its cells.
fn require_whole(
    header: &Header,
    cells: &StringRecord,
    source: &[u8],
    _delimiter: u8,
) -> Result<(), String> {
    let quotes = source.iter().filter(|&&byte| byte == b'"').count();
    if cells.iter().any(|cell| cell.contains('\n')) && quotes % 2 == 1 {
        return Err("a double quote opens here and never closes".into());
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
