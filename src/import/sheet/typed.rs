//! The further checks on a sheet that a person may have typed.

use super::column::{Column, Columns};
use super::row::Row;
use super::rows::Sheet;
use super::scale::{ends_in_a_scale, is_name_of_a_scale, is_scale};
use crate::import::error::InputError;
use crate::import::fact::Emit;
use crate::import::lines::Lines;
use crate::quantity::{Bytes, Count, SizeBase};

const UNIT: Column = Column::named("unit");
const DITTO_MARKS: [&str; 10] = [
    "\"", "\"\"", "''", "〃", "”", "“", "„", "-\"-", "ditto", "do.",
];

/// Hands over each row under the header, and reports what stands around the rows.
pub fn for_each_row(
    lines: Lines,
    columns: Columns,
    emit: Emit,
    mut read: impl FnMut(Row, Emit) -> Result<(), InputError>,
) -> Result<(), InputError> {
    let mut sheet = Sheet::open(lines, columns)?;
    while let Some(row) = sheet.next_row()? {
        require_certain(row).map_err(|why| row.error(why))?;
        read(row, emit)?;
    }
    sheet.finish(emit);
    Ok(())
}

fn require_certain(row: Row) -> Result<(), String> {
    for (column, at) in row.header.columns() {
        let cell = row.cells.get(at).unwrap_or_default().trim();
        if DITTO_MARKS
            .iter()
            .any(|mark| mark.eq_ignore_ascii_case(cell))
        {
            let name = column.name;
            return Err(format!(
                "{name}: `{cell}` looks like a ditto mark, or a stray quote: type the value"
            ));
        }
    }
    let figure = |at: usize| Bytes::parse_size(row.cell(at), SizeBase::Binary).ok();
    for &(read, similar) in &row.header.similar_columns {
        // A size such as 1G is no limit to a bare figure whose heading or row gives its unit.
        let is_scaled = is_scale(row.header.title(similar)) || row.get(UNIT).is_some();
        let limit = figure(read).filter(|_| !is_scaled || Count::parse(row.cell(read)).is_ok());
        if figure(similar) > limit.or(Some(Bytes::ZERO)) {
            return Err(format!(
                "`{}` is larger than `{}`: keep one column, with the most that is ever reached",
                row.header.title(similar),
                row.header.title(read)
            ));
        }
    }
    // Sheets of changes and of marks may have a `unit`. Elsewhere, notes describe the tables' data.
    let has_amounts = row.header.may_have(UNIT.name);
    let gives_a_scale = |cell| is_name_of_a_scale(cell) || (has_amounts && ends_in_a_scale(cell));
    let is_unread = |at: usize| row.header.columns().all(|(_, read)| read != at);
    match (0..row.cells.len()).find(|&at| gives_a_scale(row.cell(at)) && is_unread(at)) {
        Some(at) => Err(format!(
            "the column `{}` gives the unit `{}`, which isn't applied: give the figures in full",
            row.header.title(at),
            row.cell(at)
        )),
        None => Ok(()),
    }
}
