//! Tables from a sheet, headed with our own names, those of Db2 for z/OS's SYSTABLES, or those of
//! IBM i's SYSTABLES, SYSPARTITIONSTAT and SYSMEMBERSTAT.

use super::row::{System, TableRow, known, other_than_table};
use crate::import::error::InputError;
use crate::import::ledger::{Fate, Ledger};
use crate::import::sheet::{Column, Columns, Input, Row, is_total};
use crate::quantity::Count;
use crate::scenario::{Key, Table, column_keys};
use crate::text::{first_few, join};

const NAME: Column =
    Column::of(Table::NAME).or(&["systemtablename", "systname", "table", "tablename"]);
const SCHEMA: Column =
    Column::named("schema").or(&["systemtableschema", "sysdname", "tableschema"]);
/// The schema on z/OS, and the owner on IBM i.
const CREATOR: Column = Column::named("creator");
/// The database on z/OS, and the schema on IBM i.
const DBNAME: Column = Column::named("dbname").label();
/// On z/OS it is usually the schema, so it serves where nothing better is given.
const OWNER: Column = Column::named("owner").label();
const MEMBER: Column =
    Column::named("member").or(&["systemtablemember", "sysmname", "tablepartition"]);

const TYPE: Column = Column::named("type").or(&["type", "tabletype"]);
pub const RECORD_LENGTH: Column = Column::of(Table::RECORD_LENGTH)
    .or(&["recordlength", "reclength", "rowlength"])
    .vital();
const RECORDS: Column = Column::of(Table::RECORDS).or(&["records", "cardf", "numberrows", "card"]);
const DELETED: Column = Column::named("number_deleted_rows").or(&["numberdeletedrows", "deleted"]);
const GROWTH: Column = Column::of(Table::GROWTH_PER_DAY).or(&["growthperday", "growthaday"]);
const FILTERED: Column = Column::of(Table::FILTERED_PERCENT).or(&["filteredpercent", "filtered"]);
const AVERAGE: Column = Column::named("avgrowlen");

const IBM_I_HEADINGS: [&str; 6] = [
    "rowlength",
    "numberrows",
    "systemtablename",
    "systname",
    "sysmname",
    "filetype",
];

fn keys() -> Vec<Key> {
    let mut keys = column_keys::<Table>();
    keys.retain(|&key| key != Table::NAME);
    keys
}

pub fn columns() -> Columns {
    let keys = keys();
    let columns = Columns {
        all: vec![
            NAME,
            SCHEMA,
            CREATOR,
            DBNAME,
            OWNER,
            MEMBER,
            TYPE,
            RECORD_LENGTH,
            RECORDS,
            DELETED,
            GROWTH,
            FILTERED,
            AVERAGE,
        ],
        needed: vec![
            vec![NAME],
            keys.iter()
                .copied()
                .map(Column::of)
                .chain([AVERAGE])
                .collect(),
        ],
        renamed: vec![],
        expected: "the columns `name` and `record_length`, or a catalog's NAME and RECLENGTH. DDL \
                   needs a CREATE TABLE",
    };
    columns.with_keys(&keys)
}

pub fn read(input: &Input, ledger: &mut Ledger) -> Result<Vec<TableRow>, InputError> {
    let keys = keys();
    let mut rows = Vec::new();
    let mut has_lengths = false;
    input.for_each_row(&columns(), ledger, |row| {
        has_lengths |= row.header.has(RECORD_LENGTH);
        read_row(row, &keys, &mut rows)
    })?;
    let blank = rows
        .iter()
        .filter(|row| has_lengths && !row.gives(Table::RECORD_LENGTH));
    let blank = first_few(
        blank.map(|row| format!("{} (line {})", row.table.name, row.line)),
        20,
    );
    if !blank.is_empty() {
        ledger.notes.push(format!(
            "The record length is blank, so the scenario's own is kept, for {blank}."
        ));
    }
    Ok(rows)
}

fn is_ibm_i(row: Row) -> bool {
    IBM_I_HEADINGS
        .iter()
        .any(|heading| row.header.has_heading(heading))
}

fn schema_of(row: Row<'_>) -> Result<Option<&str>, InputError> {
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
        Ok(None)
    }
}

/// SCHEMA.TABLE or, on IBM i, LIB/FILE(MEMBER).
fn full_name(row: Row) -> Result<String, InputError> {
    let table = row.name(NAME)?;
    let mut name = join(
        [schema_of(row)?, table].into_iter().flatten(),
        if is_ibm_i(row) { "/" } else { "." },
    );
    if let Some(member) = row.name(MEMBER)?.filter(|&member| Some(member) != table) {
        name += &format!("({member})");
    }
    Ok(name)
}

fn read_row(row: Row, keys: &[Key], rows: &mut Vec<TableRow>) -> Result<Fate, InputError> {
    if row.header.has(AVERAGE) && !row.header.has(RECORD_LENGTH) {
        return Err(InputError::new(
            "AVGROWLEN is an average, compressed length, and would make the size too small: \
             select RECLENGTH too",
        ));
    }
    let name = full_name(row)?;
    if let Some(remark) = row.remark() {
        return Ok(Fate::Skipped(remark.to_owned()));
    }
    let has_ibm_i_types =
        is_ibm_i(row) || row.header.has_heading("tabletype") || row.header.has_heading("sysdname");
    let system = if has_ibm_i_types {
        System::IbmI
    } else {
        System::Db2
    };
    if let Some(kind) = row
        .get(TYPE)
        .and_then(|kind| other_than_table(kind, system))
    {
        return Ok(Fate::Skipped(format!("{name}, {kind}")));
    }
    if is_total(&name) {
        return Ok(Fate::Skipped("a total".into()));
    }
    if row.get(NAME).is_none() {
        return Err(row.error("this row has no table name"));
    }
    let mut table = TableRow::new(row.line, &name)?;
    for &key in keys {
        if let Some(text) = row.get(Column::of(key)) {
            table.set(key, text)?;
        }
    }
    // A compare reads by relative record number, so deleted records count.
    if let (Some(live), Some(deleted)) = (table.table.records, row.get(DELETED).and_then(known)) {
        let deleted = Count::parse(deleted).map_err(|why| row.error(why))?;
        table.set(Table::RECORDS, &(live.wide() + deleted.wide()).to_string())?;
    }
    rows.push(table);
    Ok(Fate::Read)
}
