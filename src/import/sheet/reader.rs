//! Finds the rows under a sheet's header, whatever its format, and refuses any that is unsound.

use std::sync::Arc;

use csv::StringRecord;

use super::cells::PackedRows;
use super::column::{Columns, Content, fold};
use super::delimited::{Delimited, require_whole};
use super::head::{Head, NOT_JSON_LINES, Syntax};
use super::header::{Header, Headings};
use super::json_lines::JsonLines;
use super::printout::Printout;
use super::records::{Record, Records};
use super::row::require_plain_figures;
use crate::import::error::{InputError, require_legible};
use crate::import::lines::{CellFault, CellFaults, Lines};
use crate::import::notice::Notice;
use crate::import::notice::Notify;
use crate::text::{cut, join};

pub struct Reader {
    columns: Columns,
    syntax: Syntax,
    records: Box<dyn Records>,
    cell_faults: Option<Arc<CellFaults>>,
    pub header: Arc<Header>,
    /// A printout may also have results with other columns.
    is_under_header: bool,
    passed_over: Vec<(u64, Notice)>,
}

impl Reader {
    pub fn open(lines: Lines, columns: Columns) -> Result<Self, InputError> {
        let head = Head::new(&lines);
        let found = head.header_row(&columns).filter(|_| !head.is_binary());
        let (syntax, headings) = found.ok_or_else(|| head.not_found(&columns))?.clone();
        let line = headings.line;
        let cell_faults = lines.cell_faults.clone();
        let records: Box<dyn Records> = match syntax {
            Syntax::Delimited(delimiter) => Box::new(Delimited::new(lines, delimiter, line)),
            Syntax::Printout => Box::new(Printout::new(&lines.into_text()?)?),
            Syntax::JsonLines => Box::new(JsonLines::new(lines, &headings.titles)),
            Syntax::OtherJson => return Err(InputError::new(NOT_JSON_LINES)),
        };
        let header = Header::new(headings, &columns).map_err(|why| InputError::at(line, why))?;
        Ok(Self {
            columns,
            syntax,
            records,
            cell_faults,
            header: Arc::new(header),
            is_under_header: true,
            passed_over: vec![],
        })
    }

    /// Adds the next row to `rows`, and says whether there was one. `cells` is room to work in.
    pub fn read(
        &mut self,
        cells: &mut StringRecord,
        rows: &mut PackedRows,
    ) -> Result<bool, InputError> {
        while let Some(record) = self.records.read(cells)? {
            match record {
                Record::Title(line) => self.take_title(cells, line)?,
                Record::Headings(line) => self.take_headings(cells, line)?,
                Record::Row(line) if self.is_under_header && !self.header.has_no_data(cells) => {
                    self.require_sound(cells, line)?;
                    rows.push(line, cells);
                    return Ok(true);
                }
                Record::Row(_) => {}
            }
        }
        Ok(false)
    }

    fn take_title(&mut self, cells: &StringRecord, line: u64) -> Result<(), InputError> {
        let text = join(
            cells.iter().map(str::trim).filter(|cell| !cell.is_empty()),
            " ",
        );
        require_plain_figures(&text, &self.header).map_err(|why| InputError::at(line, why))?;
        if text.contains(char::is_alphanumeric) {
            let title = format!("above the header: {}", cut(&text, 60));
            self.passed_over.push((line, Notice::Aside(title)));
        }
        Ok(())
    }

    fn take_headings(&mut self, cells: &StringRecord, line: u64) -> Result<(), InputError> {
        let headings = Headings::new(cells, line);
        self.is_under_header = headings.missing(&self.columns).is_empty();
        if self.is_under_header {
            let header = Header::new(headings, &self.columns);
            self.header = Arc::new(header.map_err(|why| InputError::at(line, why))?);
        } else {
            self.passed_over
                .push((line, Notice::Skipped("a result with other columns".into())));
        }
        Ok(())
    }

    fn require_sound(&self, cells: &StringRecord, line: u64) -> Result<(), InputError> {
        let faults = self.cell_faults.as_deref();
        let bytes = cells.as_slice().bytes();
        let is_plain = bytes.fold(true, |so_far, byte| so_far & matches!(byte, b' '..=b'~'));
        if let (Syntax::Delimited(delimiter), None) = (self.syntax, faults) {
            require_whole(&self.header, cells, delimiter, is_plain)
                .map_err(|why| InputError::at(line, why))?;
        }
        if is_plain && faults.is_none() {
            return Ok(());
        }
        let is_footnote = cells.iter().filter(|cell| !cell.is_empty()).count() == 1;
        for (column, at) in self.header.columns().filter(|_| !is_footnote) {
            let cell = cells.get(at).unwrap_or_default();
            if column.content > Content::Time {
                require_legible(cell, line)?;
            }
            let fault = match faults.and_then(|faults| faults.get(&(line, at))) {
                Some(CellFault::Date) if column.content != Content::Time => "a date: format it as \
                    text or a number, and type it again"
                    .into(),
                Some(CellFault::Error) => format!("{cell}: correct its formula"),
                Some(CellFault::Uncalculated) => "a formula with no result: recalculate the \
                    workbook in a spreadsheet, and save it"
                    .into(),
                _ => continue,
            };
            return Err(InputError::at(
                line,
                format!("{}: the cell holds {fault}", column.name),
            ));
        }
        Ok(())
    }

    /// Reports the titles and the columns that were passed over.
    pub fn finish(&mut self, notify: Notify) {
        for (line, notice) in self.passed_over.drain(..) {
            notify(line, notice);
        }
        let titles = self.header.unread().map(|at| self.header.title(at));
        for title in titles.filter(|title| !title.is_empty()) {
            notify(0, Notice::IgnoredColumn(title.into()));
        }
        for (&column, at) in self.header.columns() {
            if self.columns.own_heading(column) == Some(&fold(self.header.title(at))) {
                notify(0, Notice::RenamedColumn(column.name));
            }
        }
    }
}
