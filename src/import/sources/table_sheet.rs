//! Tables from a sheet, headed with our own names, those of Db2 for z/OS's SYSTABLES, or those of
//! IBM i's SYSTABLES, SYSPARTITIONSTAT and SYSMEMBERSTAT.

use crate::import::catalog::{System, known, skip_unless_table};
use crate::import::ddl::refuse_dds;
use crate::import::log::columns::UR;
use crate::import::notice::Notice;
use crate::import::sheet::Content::{Figure, Label, Vital};
use crate::import::sheet::{Column, Columns, Row, for_each_row, is_total};
use crate::import::source::{Emit, Fact, Given, Head, InputError, Lines, Reading, Source};
use crate::quantity::Count;
use crate::scenario::{Key, Table};
use crate::text::{first_few, join};

const NAME: Column =
    Column::for_key(Table::NAME).or(&["systemtablename", "systname", "table", "tablename"]);
const SCHEMA: Column =
    Column::named("schema").or(&["systemtableschema", "sysdname", "tableschema"]);
/// The schema on z/OS, and the owner on IBM i.
const CREATOR: Column = Column::named("creator");
/// The database on z/OS, and the schema on IBM i.
const DBNAME: Column = Column::named("dbname").holding(Label);
/// On z/OS the owner is usually the schema, so it serves where nothing better is given.
const OWNER: Column = Column::named("owner").holding(Label);
const MEMBER: Column =
    Column::named("member").or(&["systemtablemember", "sysmname", "tablepartition"]);

const TYPE: Column = Column::named("type").or(&["type", "tabletype"]);
const RECORD_LENGTH: Column = Column::for_key(Table::RECORD_LENGTH)
    .or(&["recordlength", "reclength", "rowlength"])
    .holding(Vital);
const RECORDS: Column = Column::for_key(Table::RECORDS)
    .or(&["records", "cardf", "numberrows", "card"])
    .holding(Figure);
const DELETED: Column = Column::named("number_deleted_rows").or(&["numberdeletedrows", "deleted"]);
const GROWTH: Column = Column::for_key(Table::GROWTH_PER_DAY).or(&["growthperday", "growthaday"]);
const FILTERED: Column =
    Column::for_key(Table::FILTERED_PERCENT).or(&["filteredpercent", "filtered"]);
const AVERAGE: Column = Column::named("avgrowlen");

const IBM_I_HEADINGS: &str = "rowlength numberrows systemtablename systname sysmname filetype";

const FIGURES: [(Key, Column); 4] = [
    (Table::RECORD_LENGTH, RECORD_LENGTH),
    (Table::RECORDS, RECORDS),
    (Table::GROWTH_PER_DAY, GROWTH),
    (Table::FILTERED_PERCENT, FILTERED),
];

pub fn columns() -> Columns {
    let names = [NAME, SCHEMA, CREATOR, DBNAME, OWNER, MEMBER, TYPE, DELETED];
    let figures = [RECORD_LENGTH, RECORDS, GROWTH, FILTERED, AVERAGE];
    Columns {
        all: [&names[..], &figures].concat(),
        needed: vec![vec![NAME], figures.into()],
        expected: "Tables need the columns name and record_length, or a catalog's NAME and RECLENGTH. \
                   DDL needs a CREATE TABLE.",
        ..Columns::default()
    }
}

pub struct TableSheet;

impl Source for TableSheet {
    fn recognises(&self, head: &Head, _: &Reading) -> bool {
        // A log that lacks a column may have a table and a count of records.
        let is_a_log = head.has_header(&Columns::needing(&[UR], true));
        head.has_header(&columns())
            && (!is_a_log || head.has_header(&Columns::needing(&[RECORD_LENGTH], false)))
    }

    fn read(&self, lines: Lines, _: &Reading, emit: Emit) -> Result<(), InputError> {
        refuse_dds(&String::from_utf8_lossy(&lines.head))?;
        let mut blank = Vec::new();
        for_each_row(lines, columns(), emit, |row, emit| {
            if let Some(table) = read_row(row, emit)? {
                if row.header.has(RECORD_LENGTH) && !table.keys.contains(&Table::RECORD_LENGTH) {
                    blank.push(format!("{} (line {})", table.record.name, row.line));
                }
                emit(row.line, Fact::Table(table));
            }
            Ok(())
        })?;
        if !blank.is_empty() {
            let names = first_few(blank, 20);
            emit(
                0,
                Fact::Remark(format!(
                    "The record length is blank, so the scenario's own is kept, for {names}."
                )),
            );
        }
        Ok(())
    }
}

fn is_ibm_i(row: Row) -> bool {
    let mut headings = IBM_I_HEADINGS.split(' ');
    headings.any(|heading| row.header.has_heading(heading))
}

fn schema_of(row: Row<'_>) -> Option<&str> {
    let has = |column| row.header.has(column);
    let is_qualified = row.get(NAME).is_some_and(|name| name.contains(['.', '/']));
    if has(SCHEMA) {
        row.name(SCHEMA)
    } else if is_ibm_i(row) && has(DBNAME) {
        row.name(DBNAME)
    } else if has(CREATOR) {
        row.name(CREATOR)
    } else if row.header.has_heading("reclength") && !is_ibm_i(row) && !is_qualified {
        row.name(OWNER)
    } else {
        None
    }
}

/// SCHEMA.TABLE or, on IBM i, LIB/FILE(MEMBER).
fn full_name(row: Row) -> String {
    let table = row.name(NAME);
    let mut name = join(
        [schema_of(row), table].into_iter().flatten(),
        if is_ibm_i(row) { "/" } else { "." },
    );
    if let Some(member) = row.name(MEMBER).filter(|&member| Some(member) != table) {
        name += &format!("({member})");
    }
    name
}

fn read_row(row: Row, emit: Emit) -> Result<Option<Given<Table>>, InputError> {
    if row.header.has(AVERAGE) && !row.header.has(RECORD_LENGTH) {
        return Err(InputError::new(
            "AVGROWLEN is an average, compressed length, and would make the size too small: \
             select RECLENGTH too",
        ));
    }
    let name = full_name(row);
    if let Some(what) = row.remark().or(is_total(&name).then_some("a total")) {
        emit(row.line, Notice::Skipped(what.to_owned()).into());
        return Ok(None);
    }
    let has_ibm_i_types =
        is_ibm_i(row) || row.header.has_heading("tabletype") || row.header.has_heading("sysdname");
    let system = if has_ibm_i_types {
        System::IbmI
    } else {
        System::Db2
    };
    if row
        .get(TYPE)
        .is_some_and(|kind| skip_unless_table(&name, kind, system, row.line, emit))
    {
        return Ok(None);
    }
    if row.get(NAME).is_none() {
        return Err(row.error("this row has no table name"));
    }
    let mut table: Given<Table> = Given::named(Table::NAME, &name, row.line)?;
    for (key, column) in FIGURES {
        if let Some(text) = row.get(column).and_then(known) {
            table.set(key, text, row.line)?;
        }
    }
    // A compare reads by relative record number, so deleted records count.
    if let (Some(live), Some(deleted)) = (table.record.records, row.get(DELETED).and_then(known)) {
        let deleted = Count::parse(deleted).map_err(|why| row.error(why))?;
        table.record.records = Some(Count(live.0.saturating_add(deleted.0)));
    }
    Ok(Some(table))
}
