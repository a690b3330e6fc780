//! Which layout a log has, and where its columns are.

use std::fmt;

use csv::StringRecord;

use super::options::Reading;
use crate::import::error::InputError;
use crate::import::sheet::{Column, Columns, Header, fold};
use crate::scenario::LogColumns;
use crate::text::{cut, first_few, join};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layout {
    /// In order, with a row for each commit and rollback.
    InOrder,
    /// In any order, with the position of each change and of its commit.
    ChangeList,
    /// CDC's own, in any order, with the time of each change.
    Audit,
    /// In any order, with a line for each transaction and table.
    Totals,
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::InOrder => "a log in order",
            Self::ChangeList => "a change list",
            Self::Audit => "audit records",
            Self::Totals => "a list of transactions",
        })
    }
}

const UR: Column =
    Column::of(LogColumns::UR).or_one_of(&["urid", "uow", "uowid", "xid", "txid", "transactionid"]);
const OP: Column = Column::of(LogColumns::OP).or_one_of(&["operation", "action", "changetype"]);
const TABLE: Column = Column::of(LogColumns::TABLE).or_one_of(&["tbname", "tablename"]);
const SCHEMA: Column = Column::of(LogColumns::SCHEMA)
    .or_one_of(&["owner", "creator", "tbowner", "tbcreator", "tableowner"])
    .label();
const PLAN: Column = Column::of(LogColumns::PLAN).or_one_of(&["planname"]);
const JOB: Column = Column::of(LogColumns::JOB)
    .or_one_of(&["jobname", "corrid", "correlationid"])
    .label();
const TIME: Column = Column::of(LogColumns::TIME)
    .or_one_of(&["timestamp", "logtime"])
    .label();
const ROWS: Column = Column::of(LogColumns::ROWS).or_one_of(&["rowcount", "numrows"]);
const POSITION: Column = Column::of(LogColumns::POSITION).label();
const COMMIT_POSITION: Column = Column::of(LogColumns::COMMIT_POSITION);
const START: Column = Column::of(LogColumns::START).or_one_of(&[
    "begints",
    "begintime",
    "begintimestamp",
    "startts",
    "starttime",
    "starttimestamp",
]);
const END: Column = Column::of(LogColumns::END).or_one_of(&[
    "committs",
    "committime",
    "committimestamp",
    "endts",
    "endtime",
    "endtimestamp",
]);
const COUNTS: [Column; 3] = [
    Column::of(LogColumns::INSERTS).vital(),
    Column::of(LogColumns::UPDATES).vital(),
    Column::of(LogColumns::DELETES).vital(),
];

/// What `--column` takes to say that a log has no such column.
const NONE: &str = "none";

impl Layout {
    /// The one whose header this row would be.
    fn of(row: &StringRecord, renamed: &[(&'static str, String)]) -> Self {
        let has = |column| Columns::holds(row, column, renamed);
        let is_headed = |names: &[&str]| {
            row.iter()
                .any(|title| names.contains(&fold(title).as_str()))
        };
        if is_headed(&["aenttyp", "enttyp"])
            && is_headed(&["accid", "ccid"])
            && !is_headed(&["ur", "urid"])
        {
            Self::Audit
        } else if has(START) && has(END) && (COUNTS.into_iter().any(has) || !has(OP)) {
            Self::Totals
        } else if has(COMMIT_POSITION) {
            Self::ChangeList
        } else {
            Self::InOrder
        }
    }

    fn columns(self, reading: &Reading, renamed: Vec<(&'static str, String)>) -> Columns {
        let all = match self {
            // An audit record also has its table's own columns, so only CDC's names count there.
            Self::Audit => vec![
                UR.only(&["accid", "ccid"]),
                OP.only(&["aenttyp", "enttyp"]),
                TABLE.only(&["aobject", "object"]),
                SCHEMA.only(&["alibrary", "library"]),
                JOB.only(&["ajob", "job"]),
                TIME.only(&["atimstamp", "timstamp"]),
                PLAN.only(&[]),
                ROWS.only(&[]),
            ],
            Self::Totals => [&[UR, TABLE, SCHEMA, PLAN, JOB, START, END][..], &COUNTS].concat(),
            _ => vec![
                UR,
                OP,
                TABLE,
                SCHEMA,
                PLAN,
                JOB,
                TIME,
                ROWS,
                POSITION,
                COMMIT_POSITION,
            ],
        };
        let mut needed = match self {
            Self::Totals => vec![vec![UR], COUNTS.into()],
            Self::ChangeList => vec![vec![OP]],
            Self::InOrder => vec![vec![UR], vec![OP]],
            Self::Audit => vec![vec![all[0]], vec![all[1]]],
        };
        if reading.flags.table.is_none() {
            needed.extend(
                all.iter()
                    .filter(|column| column.name == TABLE.name)
                    .map(|&table| vec![table]),
            );
        }
        Columns {
            all,
            needed,
            expected: "",
            renamed,
        }
    }
}

/// The site's own headings. One that was saved counts only in a file that has it.
fn renamed(row: &StringRecord, reading: &Reading) -> Vec<(&'static str, String)> {
    let headings = reading.headings().filter(|(key, heading)| {
        reading.flags.columns.iter().any(|(flag, _)| flag == key)
            || fold(heading) == NONE
            || row.iter().any(|title| fold(title) == fold(heading))
    });
    headings
        .map(|(key, heading)| (key.name(), heading))
        .collect()
}

fn may_be_a_row_count(title: &str) -> bool {
    let heading = fold(title);
    let is_a_count = heading.contains("count")
        && !["account", "discount", "country", "county"]
            .iter()
            .any(|word| heading.contains(word));
    is_a_count
        || ["rows", "cnt", "records", "recs", "changes", "affected"]
            .iter()
            .any(|word| heading.contains(word))
        || [
            "n", "num", "number", "nrow", "numrow", "qty", "quantity", "total",
        ]
        .contains(&heading.as_str())
}

fn may_be_the_commit(title: &str) -> bool {
    let heading = fold(title);
    heading.starts_with("end")
        || ["commit", "cmit", "cmt"]
            .iter()
            .any(|word| heading.contains(word))
}

/// Where a file has each column. One that it lacks is beyond any row's end.
#[derive(Clone)]
pub struct LogHeader {
    pub layout: Layout,
    pub header: Header,
    pub line: u64,
    pub ur: usize,
    pub op: usize,
    pub table: usize,
    pub plan: usize,
    pub schema: usize,
    pub job: usize,
    pub time: usize,
    pub rows: usize,
    pub position: usize,
    pub commit_position: usize,
    pub start: usize,
    pub end: usize,
    /// Inserts, updates and deletes.
    pub counts: [usize; 3],
    /// The unread columns that may be the row count.
    pub doubtful_counts: Vec<usize>,
}

impl LogHeader {
    /// `None` if the row is no header.
    pub fn of(
        row: &StringRecord,
        line: u64,
        reading: &Reading,
    ) -> Result<Option<Self>, InputError> {
        let renamed = renamed(row, reading);
        let has_no_count = renamed
            .iter()
            .any(|(name, heading)| *name == ROWS.name && fold(heading) == NONE);
        let layout = Layout::of(row, &renamed);
        let Some(header) = layout.columns(reading, renamed).recognise(row, line)? else {
            return Ok(None);
        };
        if layout == Layout::ChangeList && !header.has(POSITION) {
            return Err(InputError::at(
                line,
                "a change list needs each change's position too: name its column with --column \
                 position=HEADING",
            ));
        }
        let at = |column| header.position(column).unwrap_or(usize::MAX);
        let is_doubtful = |&at: &usize| {
            layout != Layout::Audit
                && !has_no_count
                && !header.is_read(at)
                && may_be_a_row_count(header.title(at))
        };
        Ok(Some(Self {
            layout,
            line,
            ur: at(UR),
            op: at(OP),
            table: at(TABLE),
            plan: at(PLAN),
            schema: at(SCHEMA),
            job: at(JOB),
            time: at(TIME),
            rows: at(ROWS),
            position: at(POSITION),
            commit_position: at(COMMIT_POSITION),
            start: at(START),
            end: at(END),
            counts: COUNTS.map(at),
            doubtful_counts: (0..header.width()).filter(is_doubtful).collect(),
            header,
        }))
    }

    /// Whether anything looks at a column's cells.
    pub fn is_wanted(&self, at: usize) -> bool {
        self.header.is_read(at) || self.doubtful_counts.contains(&at)
    }

    /// Fails if a `--column` names a heading that isn't read.
    pub fn require_flagged_columns(&self, reading: &Reading) -> Result<(), InputError> {
        for (ours, theirs) in &reading.flags.columns {
            if self.header.has(Column::of(*ours)) || fold(theirs) == NONE {
                continue;
            }
            let why = if self.header.has_heading(&fold(theirs)) {
                format!("this is {}, which has no column `{ours}`", self.layout)
            } else {
                format!("no column is headed `{theirs}`")
            };
            return Err(InputError::at(
                self.line,
                format!("{why}: correct --column {ours}={theirs}"),
            ));
        }
        Ok(())
    }

    /// The first unread column that may say when each transaction committed.
    pub fn doubtful_commit(&self) -> Option<String> {
        self.header
            .ignored()
            .into_iter()
            .find(|title| may_be_the_commit(title))
    }

    /// Whether its id and its op are headed as in CDC's audit records, with any prefix.
    pub fn has_audit_headings(&self) -> bool {
        let heading = |at| fold(self.header.title(at));
        heading(self.ur).contains("ccid") && heading(self.op).contains("enttyp")
    }
}

pub fn has_transaction_ids(row: &StringRecord) -> bool {
    Columns::holds(row, UR, &[])
}

/// Says what the likeliest header lacks, and which flags would mend that.
pub fn missing_columns(row: &StringRecord, line: u64, reading: &Reading) -> InputError {
    let renamed = renamed(row, reading);
    let columns = Layout::of(row, &renamed).columns(reading, renamed);
    let missing = columns.missing_from(row);
    let flags = join(
        missing
            .iter()
            .map(|name| format!("--column {name}=HEADING")),
        " ",
    );
    let one_table = if missing.contains(&TABLE.name) {
        ", or --table NAME if it has only one table"
    } else {
        ""
    };
    let headings = first_few(row.iter().map(|heading| cut(heading.trim(), 24)), 20);
    InputError::at(
        line,
        format!(
            "no header row has the columns ur, op and table. This line has {headings}: give \
                 {flags}{one_table}"
        ),
    )
}
