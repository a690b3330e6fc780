//! Turns each sheet of an xlsx workbook into lines, with its cells as a spreadsheet shows them.

mod archive;
mod cell;
mod rows;

use std::io::Read;
use std::path::Path;

use archive::Workbook;

use super::error::InputError;
use super::lines::{CellFaults, Lines};

const LARGEST_FILE: u64 = 32 << 20;
const LARGEST_AS_TEXT: usize = 128 << 20;

/// Gives every sheet that holds anything, hidden or not.
pub fn sheets(path: &Path, file: impl Read) -> Result<Vec<Lines>, InputError> {
    let mut bytes = Vec::new();
    let read = file.take(LARGEST_FILE + 1).read_to_end(&mut bytes);
    if read.map_err(InputError::unreadable)? as u64 > LARGEST_FILE {
        return Err(InputError::new("the workbook is over the limit of 32 MiB"));
    }
    let mut workbook = Workbook::open(&bytes)?;
    let mut sheets = Vec::new();
    let mut room = LARGEST_AS_TEXT;
    for name in workbook.sheet_names() {
        let mut text = String::new();
        let mut faults = CellFaults::default();
        let mut lines = 0;
        workbook.scan(&name, |cells, line| {
            text += &"\n".repeat(line.saturating_sub(lines + 1).min(1 << 20) as usize);
            lines = line;
            for (at, cell) in cells.iter().enumerate() {
                text += if at == 0 { "" } else { "\t" };
                text += &cell.as_field();
                faults.extend(cell.fault().map(|fault| ((line, at), fault)));
            }
            text.push('\n');
            if text.len() > room {
                return Err(InputError::new(
                    "the sheets are over the limit of 128 MiB as text",
                ));
            }
            Ok(())
        })?;
        room -= text.len();
        if !text.is_empty() {
            sheets.push(Lines::from_sheet(path, &name, text.into(), faults));
        }
    }
    if sheets.is_empty() {
        return Err(InputError::new("the file is empty"));
    }
    Ok(sheets)
}
