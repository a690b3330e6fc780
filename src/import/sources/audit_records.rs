//! CDC's own audit records, which come in any order and have no commits.

use super::row_log;
use crate::import::log::Layout;
use crate::import::log::columns::{JOB, OP, PLAN, ROWS, SCHEMA, TABLE, TIME, UR, log_columns};
use crate::import::log::event::Log;
use crate::import::log::event::Order;
use crate::import::log::ops::Ops;
use crate::import::log::sheet_log::SheetLog;
use crate::import::sheet::{Column, Columns, Sheet, fold};
use crate::import::source::{Head, InputError, Lines, Reading};

const CCID: Column = UR.only(&["accid", "ccid"]);
const ENTTYP: Column = OP.only(&["aenttyp", "enttyp"]);

pub struct AuditRecords;

/// An audit record also has its table's own columns, so only CDC's names count.
fn columns(reading: &Reading) -> Columns {
    let all = [
        CCID,
        SCHEMA.only(&["alibrary", "library"]),
        TABLE.only(&["aobject", "object"]),
        PLAN.only(&[]),
        JOB.only(&["ajob", "job"]),
        TIME.only(&["atimstamp", "timstamp"]),
        ENTTYP,
        ROWS.only(&[]),
    ];
    Columns {
        expected: "Audit records need CCID, which Kafka has only if audit.jcfs lists it, ENTTYP, and \
                   OBJECT or --table NAME.",
        ..log_columns(&all, &[&[CCID], &[ENTTYP]], &[], reading)
    }
}

impl Layout for AuditRecords {
    fn recognises(&self, head: &Head, reading: &Reading) -> bool {
        let titles = head.titles(&Columns::needing(&[ENTTYP], true));
        let has = |names: [&str; 2]| {
            titles
                .iter()
                .any(|title| names.contains(&fold(title).as_str()))
        };
        let has_only_ccid = has(["accid", "ccid"]) && !has(["ur", "urid"]);
        has_only_ccid || (!titles.is_empty() && !head.has_header(&row_log::columns(reading)))
    }

    fn open(&self, lines: Lines, reading: &Reading) -> Result<Log, InputError> {
        let mut ops = Ops::new(reading);
        let sheet = Sheet::open(lines, columns(reading))?;
        Ok(SheetLog::open(
            sheet,
            Order::UntilLastRecord,
            move |row, places, event| {
                event.action = ops.action(row, places)?;
                Ok(())
            },
        ))
    }
}
