//! Which shape a log has, and where its columns are.

use std::fmt;

use csv::StringRecord;

use super::options::LogOptions;
use crate::import::error::InputError;
use crate::import::sheet::{Column, Columns, Header, fold};
use crate::text::{cut, first_few, join};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// In order, with a row for each commit and rollback.
    Log,
    /// In any order, with the position of each change and of its commit.
    ChangeList,
    /// CDC's own, in any order, with the time of each change.
    Audit,
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Log => "a log in order",
            Self::ChangeList => "a change list",
            Self::Audit => "audit records",
        })
    }
}

const UR: Column = Column::named("ur").or(&["ur", "urid"]);
const OP: Column = Column::named("op").or(&["op", "operation"]);
const TABLE: Column = Column::named("table");
const PLAN: Column = Column::named("plan");
const SCHEMA: Column = Column::named("schema").label();
const JOB: Column = Column::named("job").label();
const TIME: Column = Column::named("time").label();
const ROWS: Column = Column::named("rows");
const POSITION: Column = Column::named("position").label();
const COMMIT_POSITION: Column = Column::named("commit_position");

/// An audit record also has its table's own columns, so only CDC's names count there.
const AUDIT: [Column; 6] = [
    UR.only(&["accid", "ccid"]),
    OP.only(&["aenttyp", "enttyp"]),
    TABLE.only(&["aobject", "object"]),
    SCHEMA.only(&["alibrary", "library"]),
    JOB.only(&["ajob", "job"]),
    TIME.only(&["atimstamp", "timstamp"]),
];

/// The columns to look for, in a file that may have this row as its header.
pub fn columns_for(row: &StringRecord, options: &LogOptions) -> (Columns, bool) {
    let has = |names: &[&str]| {
        row.iter()
            .any(|heading| names.contains(&fold(heading).as_str()))
    };
    let is_audit = has(&["aenttyp", "enttyp"]) && has(&["accid", "ccid"]) && !has(&["ur", "urid"]);
    let mut all = vec![
        UR,
        OP,
        TABLE,
        PLAN,
        SCHEMA,
        JOB,
        TIME,
        ROWS,
        POSITION,
        COMMIT_POSITION,
    ];
    if is_audit {
        for column in &mut all {
            *column = AUDIT
                .into_iter()
                .find(|own| own.name == column.name)
                .unwrap_or(column.only(&[]));
        }
    }
    let named = |wanted: Column| {
        Vec::from_iter(
            all.iter()
                .copied()
                .filter(|column| column.name == wanted.name),
        )
    };
    let mut needed = vec![[named(UR), named(COMMIT_POSITION)].concat(), named(OP)];
    if options.table.is_none() {
        needed.push(named(TABLE));
    }
    (
        Columns {
            all,
            needed,
            expected: "",
            renamed: options.columns.clone(),
        },
        is_audit,
    )
}

/// Where a file has each column. One that it lacks is beyond any row's end.
#[derive(Clone)]
pub struct Layout {
    pub shape: Shape,
    pub header: Header,
    pub header_line: u64,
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
}

impl Layout {
    /// The layout that this row heads, if it is a header.
    pub fn of(
        row: &StringRecord,
        line: u64,
        options: &LogOptions,
    ) -> Result<Option<Self>, InputError> {
        let (columns, is_audit) = columns_for(row, options);
        let Some(header) = columns.recognise(row, line)? else {
            return Ok(None);
        };
        if let Some((ours, theirs)) = options
            .columns
            .iter()
            .find(|(ours, _)| !header.has(Column::named(ours)))
        {
            return Err(InputError::at(
                line,
                format!("no column is headed `{theirs}`: correct --column {ours}={theirs}"),
            ));
        }
        let shape = if is_audit {
            Shape::Audit
        } else if header.has(COMMIT_POSITION) {
            Shape::ChangeList
        } else {
            Shape::Log
        };
        if shape == Shape::ChangeList && !header.has(POSITION) {
            return Err(InputError::at(
                line,
                "a change list needs each change's position too: name its column with --column \
                 position=HEADING",
            ));
        }
        let at = |column| header.position(column).unwrap_or(usize::MAX);
        Ok(Some(Self {
            shape,
            header_line: line,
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
            header,
        }))
    }

    /// Says what the likeliest header lacks, and which flags would mend that.
    pub fn not_found(row: &StringRecord, line: u64, options: &LogOptions) -> InputError {
        let missing = columns_for(row, options).0.missing_from(row);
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
}
