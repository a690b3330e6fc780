//! A list in any order, with a line for each transaction and table, and its counts of rows.

use crate::import::log::Layout;
use crate::import::log::columns::{COUNTS, END, JOB, PLAN, SCHEMA, START, TABLE, UR, log_columns};
use crate::import::log::event::Log;
use crate::import::log::event::{Action, Order};
use crate::import::log::sheet_log::{SheetLog, count};
use crate::import::sheet::{Columns, Sheet};
use crate::import::source::{Head, InputError, Lines, Reading};
use crate::staging::RowCounts;

pub struct TransactionList;

fn columns(reading: &Reading) -> Columns {
    let all = [&[UR, SCHEMA, TABLE, PLAN, JOB, START, END][..], &COUNTS].concat();
    log_columns(&all, &[&[UR], &[START], &[END], &COUNTS], &COUNTS, reading)
}

impl Layout for TransactionList {
    fn recognises(&self, head: &Head, reading: &Reading) -> bool {
        head.has_header(&columns(reading))
    }

    fn open(&self, lines: Lines, reading: &Reading) -> Result<Log, InputError> {
        let sheet = Sheet::open(lines, columns(reading))?;
        Ok(SheetLog::open(
            sheet,
            Order::FromStartToEnd,
            |row, places, event| {
                let rows = |place| count(row, place).map(Option::unwrap_or_default);
                row.at(places.end).clone_into(&mut event.end_text);
                event.action = Action::change(RowCounts {
                    inserts: rows(places.inserts)?,
                    updates: rows(places.updates)?,
                    deletes: rows(places.deletes)?,
                });
                Ok(())
            },
        ))
    }
}
