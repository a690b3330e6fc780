//! The further checks on a sheet that a person may have typed.

use super::column::{Column, Columns};
use super::row::Row;
use super::rows::Sheet;
use super::scale::size_unit_in;
use crate::import::error::InputError;
use crate::import::fact::Emit;
use crate::import::lines::Lines;
use crate::quantity::{Bytes, SizeBase};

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
    sheet.finish(&mut |line, notice| emit(line, notice.into()));
    Ok(())
}

fn require_certain(row: Row) -> Result<(), String> {
    for (column, at) in row.header.columns() {
        let cell = row.cells.get(at).trim();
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
    for &(read, similar) in &row.header.similar_columns {
        if figure(row, similar) > figure(row, read).or(Some(Bytes::ZERO)) {
            return Err(format!(
                "`{}` is larger than `{}`: keep one column, with the most that is ever reached",
                row.header.title(similar),
                row.header.title(read)
            ));
        }
    }
    Ok(())
}

/// Reads a cell in its own unit or, if it has none, in that of its heading or its row.
fn figure(row: Row, at: usize) -> Option<Bytes> {
    let cell = row.cell(at);
    let unit = size_unit_in(row.header.title(at)).or(row.get(UNIT));
    let with_unit = Bytes::parse_size(
        &format!("{cell} {}", unit.unwrap_or_default()),
        SizeBase::Binary,
    );
    with_unit
        .or_else(|_| Bytes::parse_size(cell, SizeBase::Binary))
        .ok()
}
