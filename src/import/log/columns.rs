//! The columns that the layouts of a log share, and the headings that sites give them.

use crate::import::options::Reading;
use crate::import::sheet::Content::{Figure, Label, Time, Vital};
use crate::import::sheet::{Column, Columns};
use crate::scenario::LogColumns;

pub const UR: Column = Column::for_key(LogColumns::UR).or_one_of(&[
    "urid",
    "uow",
    "uowid",
    "xid",
    "txid",
    "transactionid",
]);
pub const OP: Column =
    Column::for_key(LogColumns::OP).or_one_of(&["operation", "action", "changetype"]);
pub const TABLE: Column = Column::for_key(LogColumns::TABLE).or_one_of(&["tbname", "tablename"]);
pub const SCHEMA: Column = Column::for_key(LogColumns::SCHEMA)
    .or_one_of(&["owner", "creator", "tbowner", "tbcreator", "tableowner"])
    .holding(Label);
pub const PLAN: Column = Column::for_key(LogColumns::PLAN).or_one_of(&["planname"]);
pub const JOB: Column = Column::for_key(LogColumns::JOB)
    .or_one_of(&["jobname", "corrid", "correlationid"])
    .holding(Label);
pub const TIME: Column = Column::for_key(LogColumns::TIME)
    .or_one_of(&["timestamp", "logtime"])
    .holding(Time);
pub const ROWS: Column = Column::for_key(LogColumns::ROWS)
    .or_one_of(&["rowcount", "numrows"])
    .holding(Figure);
pub const START: Column = Column::for_key(LogColumns::START)
    .or_one_of(&[
        "begints",
        "begintime",
        "begintimestamp",
        "startts",
        "starttime",
        "starttimestamp",
    ])
    .holding(Time);
pub const END: Column = Column::for_key(LogColumns::END)
    .or_one_of(&[
        "committs",
        "committime",
        "committimestamp",
        "endts",
        "endtime",
        "endtimestamp",
    ])
    .holding(Time);
pub const INSERTS: Column = Column::for_key(LogColumns::INSERTS).holding(Vital);
pub const UPDATES: Column = Column::for_key(LogColumns::UPDATES).holding(Vital);
pub const DELETES: Column = Column::for_key(LogColumns::DELETES).holding(Vital);
pub const COUNTS: [Column; 3] = [INSERTS, UPDATES, DELETES];

/// The table is needed too, unless `--table` gives it.
pub fn log_columns(
    all: &[Column],
    needed: &[&[Column]],
    counts: &[Column],
    reading: &Reading,
) -> Columns {
    let mut needed = Vec::from_iter(needed.iter().map(|choice| choice.to_vec()));
    if reading.flags.table.is_none() {
        let table = all.iter().filter(|column| column.name == TABLE.name);
        needed.push(table.copied().collect());
    }
    Columns {
        all: all.to_vec(),
        needed,
        counts: counts.to_vec(),
        expected: "A log needs the columns ur, op and table, or --table NAME if it has only one table.",
        renamed: Some(reading.headings()),
    }
}
