//! A list in any order, with a line for each transaction and table, and its counts of rows.

use crate::import::log::columns::{COUNTS, END, JOB, PLAN, SCHEMA, START, TABLE, UR, log_columns};
use crate::import::log::event::{Action, Order};
use crate::import::log::sheet_log::{SheetLog, row_counts};
use crate::import::sheet::{Columns, Sheet};
use crate::import::source::{Emit, Fact, Head, InputError, Lines, Reading, Source};

pub struct TransactionList;

fn columns(reading: &Reading) -> Columns {
    let all = [&[UR, SCHEMA, TABLE, PLAN, JOB, START, END][..], &COUNTS].concat();
    log_columns(&all, &[&[UR], &[START], &[END], &COUNTS], &COUNTS, reading)
}

impl Source for TransactionList {
    fn recognises(&self, head: &Head, reading: &Reading) -> bool {
        head.has_header(&columns(reading))
    }

    fn read(&self, lines: Lines, reading: &Reading, emit: Emit) -> Result<(), InputError> {
        let sheet = Sheet::open(lines, columns(reading))?;
        let log = SheetLog::open(sheet, Order::FromStartToEnd, |row, event| {
            let [.., end, inserts, updates, deletes] = row.first_cells::<10>();
            end.clone_into(&mut event.end_text);
            event.action = Action::change(row_counts([inserts, updates, deletes])?);
            Ok(())
        });
        emit(0, Fact::Log(log));
        Ok(())
    }
}
