//! The rows of a workbook's first visible sheet that has the header.

mod cell;
mod rows;

use std::io::{self, Cursor, Read};

use calamine::{Reader, SheetType, SheetVisible, Xlsx};
use cell::WorkbookCell;
use csv::StringRecord;
use zip::ZipArchive;

use super::Flaw;
use super::header::{Columns, Header, MOST_TITLE_ROWS};

const LARGEST_UNPACKED: u64 = 64 << 20;

struct Workbook<'a> {
    xlsx: Xlsx<Cursor<&'a [u8]>>,
    /// Its writer asks whoever opens it to work out the formulas.
    awaits_calculation: bool,
}

impl<'a> Workbook<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self, Flaw> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        require_small(&mut archive)?;
        let settings = archive
            .by_name("xl/workbook.xml")
            .ok()
            .and_then(|part| io::read_to_string(part).ok());
        Ok(Self {
            xlsx: Xlsx::new(Cursor::new(bytes)).map_err(damaged)?,
            awaits_calculation: settings.is_some_and(|xml| xml.contains("fullCalcOnLoad=\"1\"")),
        })
    }

    /// Hidden sheets come last: they often hold old figures.
    fn sheet_names(&self) -> Vec<String> {
        let sheets = self.xlsx.sheets_metadata().iter();
        let mut sheets: Vec<_> = sheets
            .filter(|sheet| sheet.typ == SheetType::WorkSheet)
            .collect();
        sheets.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
        sheets.into_iter().map(|sheet| sheet.name.clone()).collect()
    }
}

fn damaged(error: impl std::fmt::Display) -> Flaw {
    Flaw::new(format!("this isn't a readable xlsx workbook: {error}"))
}

/// Measures by unpacking, because the sizes that an archive declares may be false.
fn require_small(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<(), Flaw> {
    let mut unpacked = 0;
    for at in 0..archive.len() {
        let mut part = archive
            .by_index(at)
            .map_err(damaged)?
            .take(LARGEST_UNPACKED + 1 - unpacked);
        unpacked += io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
        if unpacked > LARGEST_UNPACKED {
            return Err(Flaw::new(
                "the workbook unpacks to more than the limit of 64 MiB: save the sheet as CSV",
            ));
        }
    }
    Ok(())
}

pub fn for_each_row(
    bytes: &[u8],
    columns: &Columns,
    mut take: impl FnMut(&Header, &StringRecord, u64) -> Result<(), Flaw>,
) -> Result<Vec<String>, Flaw> {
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
fn require_values(header: &Header, cells: &[WorkbookCell], line: u64) -> Result<(), Flaw> {
    let mut read = header
        .columns()
        .filter_map(|(key, at)| Some((key, cells.get(at)?)));
    let fault = read.find_map(|(key, cell)| {
        Some(format!(
            "{key}: the cell holds {}: {}",
            cell.text(),
            cell.remedy()?
        ))
    });
    let is_footnote = cells.iter().filter(|cell| cell.is_filled()).count() == 1;
    fault
        .filter(|_| !is_footnote)
        .map_or(Ok(()), |fault| Err(Flaw::at(line, fault)))
}
