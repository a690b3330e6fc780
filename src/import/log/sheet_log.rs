//! The events of a log that is a sheet, with a row for each.

use super::columns::{
    DELETES, END, INSERTS, JOB, OP, PLAN, ROWS, SCHEMA, START, TABLE, TIME, UPDATES, UR,
};
use super::event::{Action, Event, Events, Log, Order};
use crate::import::error::InputError;
use crate::import::notice::Notify;
use crate::import::sheet::{Header, Place};
use crate::import::sheet::{Row, Sheet};
use crate::quantity::Count;
use crate::text::unguard_cell;

pub struct SheetLog<F> {
    sheet: Sheet,
    /// Fills in what is particular to the layout.
    finish_event: F,
    places: Places,
    /// The fewest cells and the shortest time of the changes so far.
    least: Option<(usize, usize)>,
    /// The line just read, if it has less than any before it.
    short_line: Option<u64>,
}

/// Where the columns of a log are, under one header. A layout has only some of them.
pub struct Places {
    header_line: u64,
    ur: Place,
    schema: Place,
    table: Place,
    plan: Place,
    job: Place,
    time: Place,
    pub op: Place,
    pub rows: Place,
    pub end: Place,
    pub inserts: Place,
    pub updates: Place,
    pub deletes: Place,
}

impl Places {
    pub fn new(header: &Header) -> Self {
        // A list of transactions has a start in place of a time.
        let time = if header.has(START) { START } else { TIME };
        Self {
            header_line: header.line(),
            ur: header.place(UR),
            schema: header.place(SCHEMA),
            table: header.place(TABLE),
            plan: header.place(PLAN),
            job: header.place(JOB),
            time: header.place(time),
            op: header.place(OP),
            rows: header.place(ROWS),
            end: header.place(END),
            inserts: header.place(INSERTS),
            updates: header.place(UPDATES),
            deletes: header.place(DELETES),
        }
    }
}

impl<F: FnMut(Row, &Places, &mut Event) -> Result<(), InputError> + 'static> SheetLog<F> {
    pub fn open(sheet: Sheet, order: Order, finish_event: F) -> Log {
        let events = Box::new(Self {
            places: Places::new(sheet.header()),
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

impl<F: FnMut(Row, &Places, &mut Event) -> Result<(), InputError>> Events for SheetLog<F> {
    fn read(&mut self, event: &mut Event, notify: Notify) -> Result<bool, InputError> {
        let Some(row) = self.sheet.next_row()? else {
            self.sheet.finish(notify);
            let message = "the last line is cut short: copy the file again, or complete the line";
            return self
                .short_line
                .map_or(Ok(false), |line| Err(InputError::at(line, message)));
        };
        if row.header.line() != self.places.header_line {
            self.places = Places::new(row.header);
        }
        let places = &self.places;
        let ur = row.at(places.ur);
        let time = row.at(places.time);
        ur.clone_into(&mut event.ur);
        unguard_cell(row.at(places.schema)).clone_into(&mut event.schema);
        unguard_cell(row.at(places.table)).clone_into(&mut event.table);
        unguard_cell(row.at(places.plan)).clone_into(&mut event.plan);
        row.at(places.job).clone_into(&mut event.job);
        time.clone_into(&mut event.time_text);
        event.line = row.line;
        if is_rounded(ur) {
            return Err(row.error(format!(
                "a spreadsheet has rounded the id `{ur}`, so transactions can't be told apart: use \
                 the file as it was before a spreadsheet saved it"
            )));
        }
        (self.finish_event)(row, places, event)?;

        let is_staged = matches!(event.action, Action::Change(_) | Action::End(_));
        if is_staged && event.ur.is_empty() {
            return Err(row.error("this row has no `ur`, the id of its unit of recovery"));
        }
        self.short_line = None;
        if let Action::Change(_) = event.action {
            const TO_THE_MINUTE: usize = "2026-03-31 23:15".len();
            let time = Some(time.len()).filter(|length| (1..TO_THE_MINUTE - 3).contains(length));
            let own = (row.cells.count(), time.unwrap_or(TO_THE_MINUTE));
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
#[inline]
pub fn count(row: Row, place: Place) -> Result<Option<u64>, InputError> {
    let cell = row.at(place);
    if cell.is_empty() {
        return Ok(None);
    }
    match cell.parse::<u32>() {
        Ok(count) => Ok(Some(count.into())),
        Err(_) => match Count::parse(cell) {
            Ok(count) => Ok(Some(count.0)),
            Err(why) => Err(row.error(format!("{}: {why}", place.name))),
        },
    }
}
