//! The events of a log that is a sheet, with a row for each.

use super::columns::COUNTS;
use super::event::{Action, Event, Events, Log, Order};
use crate::import::error::InputError;
use crate::import::fact::Emit;
use crate::import::sheet::{Column, Row, Sheet};
use crate::quantity::Count;
use crate::staging::RowCounts;
use crate::text::unguard_cell;

pub struct SheetLog<F> {
    sheet: Sheet,
    /// Fills in what is particular to the layout.
    finish_event: F,
    /// The fewest cells and the shortest time of the changes so far.
    least: Option<(usize, usize)>,
    /// The line just read, if it has less than any before it.
    short_line: Option<u64>,
}

impl<F: FnMut(Row, &mut Event) -> Result<(), String> + 'static> SheetLog<F> {
    pub fn open(sheet: Sheet, order: Order, finish_event: F) -> Log {
        let events = Box::new(Self {
            sheet,
            finish_event,
            least: None,
            short_line: None,
        });
        Log {
            order,
            may_be_audit: false,
            events,
        }
    }
}

impl<F: FnMut(Row, &mut Event) -> Result<(), String>> Events for SheetLog<F> {
    fn read(&mut self, event: &mut Event, emit: Emit) -> Result<bool, InputError> {
        let Some(row) = self.sheet.next_row()? else {
            self.sheet.finish(emit);
            let message = "the last line is cut short: copy the file again, or complete the line";
            return self
                .short_line
                .map_or(Ok(false), |line| Err(InputError::at(line, message)));
        };
        let [ur, schema, table, plan, job, time] = row.first_cells();
        ur.clone_into(&mut event.ur);
        unguard_cell(schema).clone_into(&mut event.schema);
        unguard_cell(table).clone_into(&mut event.table);
        unguard_cell(plan).clone_into(&mut event.plan);
        job.clone_into(&mut event.job);
        time.clone_into(&mut event.time_text);
        event.line = row.line;
        if is_rounded(ur) {
            return Err(row.error(format!(
                "a spreadsheet has rounded the id `{ur}`, so transactions can't be told apart: use \
                 the file as it was before a spreadsheet saved it"
            )));
        }
        (self.finish_event)(row, event).map_err(|why| row.error(why))?;

        let is_staged = matches!(event.action, Action::Change(_) | Action::End(_));
        if is_staged && event.ur.is_empty() {
            return Err(row.error("this row has no `ur`, the id of its unit of recovery"));
        }
        self.short_line = None;
        if let Action::Change(_) = event.action {
            const TO_THE_MINUTE: usize = "2026-03-31 23:15".len();
            let time = Some(time.len()).filter(|length| (1..TO_THE_MINUTE - 3).contains(length));
            let own = (row.cells.len(), time.unwrap_or(TO_THE_MINUTE));
            let least = self.least.get_or_insert((row.header.width(), 0));
            self.short_line = (own.0 < least.0 || own.1 < least.1).then_some(row.line);
            *least = (least.0.min(own.0), own.1);
        }
        Ok(true)
    }
}

/// Whether an id is spelt like 1.23457E+14.
fn is_rounded(id: &str) -> bool {
    matches!(id.as_bytes(), [_, b'.' | b',' | b'E', ..]) && id.to_uppercase().contains("E+")
}

/// Reads a count, or gives `None` if its cell is blank.
pub fn count(cell: &str, column: Column) -> Result<Option<u64>, String> {
    match cell.parse::<u32>() {
        Ok(count) => Ok(Some(count.into())),
        Err(_) if cell.is_empty() => Ok(None),
        Err(_) => match Count::parse(cell) {
            Ok(count) => Ok(Some(count.0)),
            Err(why) => Err(format!("{}: {why}", column.name)),
        },
    }
}

/// Reads the cells of the inserts, the updates and the deletes.
pub fn row_counts(cells: [&str; 3]) -> Result<RowCounts, String> {
    let read = |at: usize| count(cells[at], COUNTS[at]).map(Option::unwrap_or_default);
    Ok([read(0)?, read(1)?, read(2)?].into())
}
