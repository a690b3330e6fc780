//! Takes a sheet's rows from the top, whatever its format, and notes what became of each.

use csv::StringRecord;

use super::header::{Columns, Header};
use super::row::Row;
use super::scale::{not_a_maximum, require_unscaled, speaks_of_averages};
use crate::import::error::InputError;
use crate::import::ledger::{Fate, Ledger};
use crate::quantity::Count;
use crate::scenario::Change;
use crate::text::{cut, join};

pub struct SheetReader<'a> {
    pub columns: &'a Columns,
    pub ledger: &'a mut Ledger,
    pub read: &'a mut dyn FnMut(Row) -> Result<Fate, InputError>,
}

impl SheetReader<'_> {
    /// A row above the header.
    pub fn title(&mut self, cells: &StringRecord, line: u64) -> Result<(), InputError> {
        let text = join(
            cells.iter().map(str::trim).filter(|cell| !cell.is_empty()),
            " ",
        );
        self.require_plain_figures(&text)
            .map_err(|why| InputError::at(line, why))?;
        if text.contains(char::is_alphanumeric) {
            self.ledger.enter(
                line,
                Fate::Aside(format!("above the header: {}", cut(&text, 60))),
            );
        }
        Ok(())
    }

    /// Of a title or a footnote.
    fn require_plain_figures(&self, prose: &str) -> Result<(), String> {
        require_unscaled(prose)?;
        let has_counts = self
            .columns
            .all
            .iter()
            .any(|column| column.name == Change::INSERTS.name());
        if has_counts && speaks_of_averages(prose) {
            return Err(not_a_maximum(&format!(
                "`{}` says that each count",
                cut(prose, 60)
            )));
        }
        Ok(())
    }

    pub fn header(&mut self, header: &Header) {
        for title in header.ignored() {
            if !self.ledger.ignored_columns.contains(&title) {
                self.ledger.ignored_columns.push(title);
            }
        }
    }

    pub fn row(
        &mut self,
        header: &Header,
        cells: &StringRecord,
        line: u64,
    ) -> Result<(), InputError> {
        if header.has_no_data(cells) {
            return Ok(());
        }
        let row = Row {
            header,
            cells,
            line,
        };
        require_certain(row).map_err(|why| row.error(why))?;
        let fate = (self.read)(row)?;
        if let (Fate::Skipped(_), Some(remark)) = (&fate, row.remark()) {
            self.require_plain_figures(remark)
                .map_err(|why| row.error(why))?;
        }
        self.ledger.enter(line, fate);
        Ok(())
    }
}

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
    for &(read, similar) in row.header.similar_columns() {
        if figure(similar) > figure(read).or(Some(Count::ZERO)) {
            return Err(format!(
                "`{}` is larger than `{}`: keep one column, with the most that is ever reached",
                row.header.title(similar),
                row.header.title(read)
            ));
        }
    }
    Ok(())
}
