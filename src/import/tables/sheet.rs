//! Tables from a sheet, headed with our own names, those of Db2 for z/OS's SYSTABLES, or those of
//! IBM i's SYSTABLES, SYSPARTITIONSTAT and SYSMEMBERSTAT.

use super::row::{TableRow, known, other_than_table};
use crate::import::error::InputError;
use crate::import::ledger::{Fate, Ledger};
use crate::import::sheet::{Column, Columns, Input, Row, is_total};
use crate::quantity::Count;
use crate::scenario::{Key, Table, column_keys};
use crate::text::join;

const NAME: Column =
    Column::of(Table::NAME).or(&["systemtablename", "systname", "table", "tablename"]);
const SCHEMA: Column =
    Column::named("schema").or(&["systemtableschema", "sysdname", "creator", "tableschema"]);
const MEMBER: Column = Column::named("member").or(&["systemtablemember", "tablepartition"]);
const TYPE: Column = Column::named("type").or(&["type", "tabletype"]);
const RECORD_LENGTH: Column = Column::of(Table::RECORD_LENGTH)
    .or(&["recordlength", "reclength", "rowlength"])
    .vital();
const RECORDS: Column = Column::of(Table::RECORDS).or(&["records", "cardf", "numberrows"]);
const DELETED: Column = Column::named("number_deleted_rows");
const GROWTH: Column = Column::of(Table::GROWTH_PER_DAY).or(&["growthperday", "growthaday"]);
const FILTERED: Column = Column::of(Table::FILTERED_PERCENT).or(&["filteredpercent", "filtered"]);
const AVERAGE: Column = Column::named("avgrowlen");

const IBM_I_HEADINGS: [&str; 4] = ["rowlength", "numberrows", "systemtablename", "systname"];

pub fn read(input: &Input, ledger: &mut Ledger) -> Result<Vec<TableRow>, InputError> {
    let mut keys = column_keys::<Table>();
    keys.retain(|&key| key != Table::NAME);
    let columns = Columns {
        all: vec![
            NAME,
            SCHEMA,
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
    let mut rows = Vec::new();
    input.for_each_row(&columns.with_keys(&keys), ledger, |row| {
        read_row(row, &keys, &mut rows)
    })?;
    Ok(rows)
}

/// SCHEMA.TABLE or, on IBM i, LIB/FILE(MEMBER).
fn full_name(row: Row) -> Result<String, InputError> {
    let is_ibm_i = IBM_I_HEADINGS
        .iter()
        .any(|heading| row.header.has_heading(heading));
    let table = row.name(NAME)?;
    let mut name = join(
        [row.name(SCHEMA)?, table].into_iter().flatten(),
        if is_ibm_i { "/" } else { "." },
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
    if let Some(kind) = row.get(TYPE).and_then(other_than_table) {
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
