//! A log in order, with a line for each change and for each commit or rollback.

use foldhash::HashSet;

use crate::import::log::Layout;
use crate::import::log::columns::{JOB, OP, PLAN, ROWS, SCHEMA, TABLE, TIME, UR, log_columns};
use crate::import::log::event::Log;
use crate::import::log::event::Order;
use crate::import::log::ops::{Ops, is_entry_type};
use crate::import::log::sheet_log::Places;
use crate::import::log::sheet_log::SheetLog;
use crate::import::sheet::{Columns, Sheet, fold};
use crate::import::source::{Head, InputError, Lines, Reading};

pub struct RowLog;

pub fn columns(reading: &Reading) -> Columns {
    let all = [UR, SCHEMA, TABLE, PLAN, JOB, TIME, OP, ROWS];
    log_columns(&all, &[&[UR], &[OP]], &[ROWS], reading)
}

impl Layout for RowLog {
    fn recognises(&self, head: &Head, reading: &Reading) -> bool {
        head.has_header(&columns(reading))
    }

    fn open(&self, lines: Lines, reading: &Reading) -> Result<Log, InputError> {
        let may_be_audit = looks_like_audit(&lines, reading).unwrap_or(false);
        let mut columns = columns(reading);
        // An audit record also has its table's own columns, and stands for one row.
        columns.counts.retain(|_| !may_be_audit);
        let mut ops = Ops::new(reading);
        let sheet = Sheet::open(lines, columns)?;
        let mut log = SheetLog::open(sheet, Order::AsWritten, move |row, places, event| {
            event.action = ops.action(row, places)?;
            Ok(())
        });
        log.may_be_audit = may_be_audit;
        Ok(log)
    }
}

/// Audit records under other headings have CDC's entry types, and no commits among them.
fn looks_like_audit(lines: &Lines, reading: &Reading) -> Option<bool> {
    const FIRST_ROWS: usize = 2000;
    const MANY_TRANSACTIONS: usize = 100;
    let mut columns = columns(reading);
    columns.counts.clear();
    let mut sheet = Sheet::open(lines.start(), columns).ok()?;
    let mut ops = Ops::new(reading);
    let mut ids = HashSet::default();
    let mut has_audit_headings = false;
    for _ in 0..FIRST_ROWS {
        let Some(row) = sheet.next_row().ok()? else {
            return Some(true);
        };
        let heading = |column| {
            row.header
                .position(column)
                .map(|at| fold(row.header.title(at)))
        };
        has_audit_headings = heading(UR)?.contains("ccid") && heading(OP)?.contains("enttyp");
        if ops.action(row, &Places::new(row.header)).ok()?.is_end()
            || !(has_audit_headings || is_entry_type(row.get(OP)?))
        {
            return Some(false);
        }
        ids.insert(row.get(UR).map(str::to_owned));
    }
    Some(has_audit_headings || ids.len() >= MANY_TRANSACTIONS)
}
