//! Opens a workbook, within our limits.

use std::borrow::Cow;
use std::io::{self, Cursor, Read, Write};

use calamine::{Reader, SheetType, Xlsx, XlsxError};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::import::error::InputError;

const SETTINGS: &str = "xl/workbook.xml";
const LARGEST_UNPACKED: u64 = 64 << 20;

pub struct Workbook<'a> {
    pub xlsx: Xlsx<Cursor<Cow<'a, [u8]>>>,
    /// The workbook's writer asks whoever opens it to work out the formulas.
    pub awaits_calculation: bool,
}

impl<'a> Workbook<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, InputError> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        require_small(&mut archive)?;
        if archive.by_name("content.xml").is_ok() {
            return Err(InputError::new(
                "this is an OpenDocument file: save it as .xlsx or CSV",
            ));
        }
        let settings = archive
            .by_name(SETTINGS)
            .ok()
            .and_then(|part| io::read_to_string(part).ok());
        let bytes = match settings.as_deref().and_then(without_code_modules) {
            Some(settings) => Cow::Owned(with_settings(&mut archive, &settings).map_err(damaged)?),
            None => Cow::Borrowed(bytes),
        };
        Ok(Self {
            xlsx: Xlsx::new(Cursor::new(bytes)).map_err(damaged)?,
            awaits_calculation: settings.is_some_and(|xml| asks_for_calculation(&xml)),
        })
    }

    /// Names the sheets that can hold cells.
    pub fn sheet_names(&mut self) -> Vec<String> {
        let sheets = self
            .xlsx
            .sheets_metadata()
            .iter()
            .filter(|sheet| sheet.typ == SheetType::WorkSheet);
        let mut names = Vec::from_iter(sheets.map(|sheet| sheet.name.clone()));
        names.retain(|name| {
            !matches!(
                self.xlsx.worksheet_cells_reader(name),
                Err(XlsxError::NotAWorksheet(_))
            )
        });
        names
    }
}

/// Excel lists an old macro module as a sheet with no part behind it, at which the reader would
/// stop. `None` if there is none.
fn without_code_modules(settings: &str) -> Option<String> {
    let mut kept = String::new();
    for piece in settings.split_inclusive("/>") {
        let (before, tag) = piece.split_at(piece.rfind('<').unwrap_or(0));
        kept += before;
        if !(tag.contains("sheet ") && tag.contains(":id=\"\"")) {
            kept += tag;
        }
    }
    (kept != settings).then_some(kept)
}

fn with_settings(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    settings: &str,
) -> zip::result::ZipResult<Vec<u8>> {
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    let own = archive.index_for_name(SETTINGS);
    for at in (0..archive.len()).filter(|&at| Some(at) != own) {
        copy.raw_copy_file(archive.by_index_raw(at)?)?;
    }
    copy.start_file(SETTINGS, SimpleFileOptions::default())?;
    copy.write_all(settings.as_bytes())?;
    Ok(copy.finish()?.into_inner())
}

pub fn damaged(error: impl std::fmt::Display) -> InputError {
    InputError::new(format!("this isn't a readable xlsx workbook: {error}"))
}

/// Measures by unpacking, because the sizes that an archive declares may be false.
fn require_small(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<(), InputError> {
    let mut unpacked = 0;
    for at in 0..archive.len() {
        let mut part = archive
            .by_index(at)
            .map_err(damaged)?
            .take(LARGEST_UNPACKED + 1 - unpacked);
        unpacked += io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
        if unpacked > LARGEST_UNPACKED {
            return Err(InputError::new(
                "the workbook unpacks to more than the limit of 64 MiB: save the sheet as CSV",
            ));
        }
    }
    Ok(())
}

/// XML allows spaces around the equals sign, and either kind of quote.
fn asks_for_calculation(settings: &str) -> bool {
    let value = settings.split_once("fullCalcOnLoad").map(|(_, rest)| rest);
    value.is_some_and(|value| {
        value
            .trim_start_matches([' ', '=', '"', '\''])
            .starts_with(['1', 't'])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_request_to_calculate_may_be_spelt_in_any_way_that_xml_allows() {
        for (value, asks) in [
            ("=\"1\"", true),
            ("=\"true\"", true),
            (" = '1'", true),
            ("=\"0\"", false),
            ("=\"false\"", false),
        ] {
            assert_eq!(
                asks_for_calculation(&format!(
                    "<workbook><calcPr fullCalcOnLoad{value}/></workbook>"
                )),
                asks,
                "{value}"
            );
        }
    }
}
