//! What in a sheet could make its figures mean more than they say.

use super::row::Row;
use crate::quantity::Count;

const DITTO_MARKS: [&str; 10] = [
    "\"", "\"\"", "''", "〃", "”", "“", "„", "-\"-", "ditto", "do.",
];

pub fn require_certain(row: Row) -> Result<(), String> {
    for (name, at) in row.header.columns() {
        let cell = row.cells.get(at).unwrap_or_default().trim();
        if DITTO_MARKS
            .iter()
            .any(|mark| mark.eq_ignore_ascii_case(cell))
        {
            return Err(format!(
                "{name}: `{cell}` looks like a ditto mark, or a stray quote: type the value"
            ));
        }
    }
    let figure = |at: usize| Count::parse(row.cells.get(at)?).ok();
    for &(read, rival) in row.header.rivals() {
        if figure(rival) > figure(read).or(Some(Count::ZERO)) {
            return Err(format!(
                "`{}` is larger than `{}`: keep one column, with the most that is ever reached",
                row.header.title(rival),
                row.header.title(read)
            ));
        }
    }
    Ok(())
}
