//! The rows of a workbook's first sheet that has the header, read a cell at a time.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, Xlsx};
use csv::StringRecord;

use super::Flaw;
use super::header::{Columns, Header, MOST_TITLE_ROWS};

const LARGEST_UNPACKED: u64 = 64 << 20;
/// Excel's own limit.
const MOST_COLUMNS: u32 = 16_384;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

fn damaged(error: impl std::fmt::Display) -> Flaw {
    Flaw::new(format!("this isn't a readable xlsx workbook: {error}"))
}

/// Measures by unpacking, because the sizes that an archive declares may be false.
fn require_small(bytes: &[u8]) -> Result<(), Flaw> {
    let (mut archive, mut unpacked) = (zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?, 0);
    for at in 0..archive.len() {
        let mut part = archive.by_index(at).map_err(damaged)?.take(LARGEST_UNPACKED + 1 - unpacked);
        unpacked += io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
        if unpacked > LARGEST_UNPACKED {
            return Err(Flaw::new("the workbook unpacks to more than the limit of 64 MiB: save the sheet as CSV"));
        }
    }
    Ok(())
}

pub fn for_each_row(
    bytes: &[u8],
    columns: &Columns,
    mut take: impl FnMut(&Header, &StringRecord, u64) -> Result<(), Flaw>,
) -> Result<Vec<String>, Flaw> {
    require_small(bytes)?;
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(damaged)?;
    let worksheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
    let names: Vec<String> = worksheets.map(|sheet| sheet.name.clone()).collect();
    let (mut first, mut notes) = (None, vec![]);
    for name in &names {
        let (mut header, mut titles) = (None, 0);
        scan(&mut workbook, name, |cells, line| match &header {
            Some(header) => take(header, cells, line).map(|()| true),
            None => {
                (header, titles) = (columns.recognise(cells, line)?, titles + 1);
                Ok(if header.is_some() { first.is_none() } else { titles < MOST_TITLE_ROWS })
            }
        })?;
        match (header, first) {
            (Some(_), None) => first = Some(name),
            (Some(_), Some(first)) => notes.push(format!("Only sheet {first} was read, and not sheet {name}.")),
            (None, _) => {}
        }
    }
    first.map(|_| notes).ok_or_else(|| columns.not_found())
}

/// Hands over each row of a sheet for as long as `wants_more` says so.
fn scan(
    workbook: &mut Workbook,
    sheet: &str,
    mut wants_more: impl FnMut(&StringRecord, u64) -> Result<bool, Flaw>,
) -> Result<(), Flaw> {
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let (mut cells, mut current) = (StringRecord::new(), 0);
    while let Some(cell) = reader.next_cell().map_err(damaged)? {
        let ((row, column), text) = (cell.get_position(), text_of(cell.get_value()));
        if row != current && !cells.is_empty() {
            if !wants_more(&cells, u64::from(current) + 1)? {
                return Ok(());
            }
            cells.clear();
        }
        current = row;
        if !text.is_empty() && column < MOST_COLUMNS {
            (cells.len()..column as usize).for_each(|_| cells.push_field(""));
            cells.push_field(&text);
        }
    }
    wants_more(&cells, u64::from(current) + 1).map(drop)
}

fn text_of(value: &DataRef) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::DateTime(_) => "(a date)".into(),
        other => calamine::Data::from(other.clone()).to_string(),
    }
}
