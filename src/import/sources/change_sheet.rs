//! A sheet with a row for each table that a unit of recovery changes.

use crate::import::catalog::unpadded;
use crate::import::notice::Notice;
use crate::import::sheet::Content::Vital;
use crate::import::sheet::{Column, Columns, Row, for_each_row, is_total};
use crate::import::source::{Emit, Fact, Given, Head, InputError, Lines, Reading, Source};
use crate::scenario::{Change, Key, Name, Table, UnitOfRecovery, column_keys};

const UNIT: Column =
    Column::named("unit").or(&["unit", "unitofrecovery", "unitname", "ur", "plan"]);
const CONCURRENCY: Column = Column::for_key(UnitOfRecovery::CONCURRENCY).holding(Vital);
const TABLE: Column = Column::for_key(Change::TABLE).or(&["table", "tablename"]);
const COUNTS: [Column; 3] = [
    Column::for_key(Change::INSERTS)
        .or(&["inserts", "insert"])
        .holding(Vital),
    Column::for_key(Change::UPDATES)
        .or(&["updates", "update"])
        .holding(Vital),
    Column::for_key(Change::DELETES)
        .or(&["deletes", "delete"])
        .holding(Vital),
];
const RECORD_LENGTH: Column = Column::for_key(Table::RECORD_LENGTH)
    .or(&["recordlength", "reclength"])
    .holding(Vital);
// Our own CSV export has these two.
const SECTION: Column = Column::named("section");
const ITEM: Column = Column::named("item");

pub struct ChangeSheet;

/// The first of these is the concurrency.
fn unit_keys() -> Vec<Key> {
    column_keys::<UnitOfRecovery>().split_off(1)
}

pub fn columns() -> Columns {
    let own = [UNIT, CONCURRENCY, TABLE, RECORD_LENGTH, SECTION, ITEM];
    let settings = unit_keys().into_iter().skip(1).map(Column::for_key);
    Columns {
        all: own.into_iter().chain(COUNTS).chain(settings).collect(),
        needed: vec![vec![UNIT], vec![TABLE], COUNTS.into()],
        counts: COUNTS.into(),
        renamed: None,
        expected: "Changes need the columns unit, concurrency, table, inserts, updates and deletes.",
    }
}

impl Source for ChangeSheet {
    fn recognises(&self, head: &Head, _: &Reading) -> bool {
        head.has_header(&columns())
    }

    fn read(&self, lines: Lines, _: &Reading, emit: Emit) -> Result<(), InputError> {
        let mut reader = Reader {
            unit_keys: unit_keys(),
            ..Reader::default()
        };
        for_each_row(lines, columns(), emit, |row, emit| reader.take(row, emit))
    }
}

#[derive(Default)]
struct Reader {
    unit_keys: Vec<Key>,
    /// The unit of the row above, which a blank name means.
    current: Option<Name>,
    /// What the row above said of its unit. Most rows only repeat that.
    last_given: Option<Given<UnitOfRecovery>>,
    /// A line since that row with only words in the unit's column. It may be a remark, or the name
    /// of the next unit.
    caption: Option<u64>,
    /// The line on which each unit changes each table.
    lines: foldhash::HashMap<(String, String), u64>,
}

impl Reader {
    fn take(&mut self, row: Row, emit: Emit) -> Result<(), InputError> {
        let is_our_export = row.header.has(SECTION) && row.header.has(ITEM);
        if is_our_export
            && !row
                .get(SECTION)
                .is_some_and(|section| section.eq_ignore_ascii_case("change"))
        {
            return Ok(());
        }
        let unit = row.name(UNIT);
        let table = row.name(TABLE);
        if !is_our_export && unit.xor(table).is_some_and(is_total) {
            emit(row.line, Notice::Skipped("a total".into()).into());
        } else if let Some(remark) = row.remark().filter(|_| table.is_none()) {
            if unit.is_some_and(|words| !words.starts_with('#')) {
                self.caption = Some(row.line);
            }
            emit(row.line, Notice::Skipped(remark.into()).into());
        } else {
            let unit = self.read_unit(row, unit, emit)?;
            match table {
                Some(table) => self.read_change(row, unit, &unpadded(table), emit)?,
                None if COUNTS.iter().any(|&column| row.get(column).is_some()) => {
                    return Err(row.error("this row has counts but no table"));
                }
                None => {}
            }
        }
        Ok(())
    }

    fn read_unit(&mut self, row: Row, name: Option<&str>, emit: Emit) -> Result<Name, InputError> {
        if let Some(caption) = self.caption.take().filter(|_| name.is_none()) {
            return Err(row.error(format!(
                "name this row's unit: line {caption} may be a unit's name or a remark"
            )));
        }
        if self.current.is_none() {
            for column in COUNTS.iter().filter(|&&column| !row.header.has(column)) {
                emit(
                    0,
                    Fact::Remark(format!("The sheet has no `{}` column.", column.name)),
                );
            }
        }
        let name = name.map(Name::new).or(self.current.take());
        let name = name.ok_or_else(|| row.error("the first row must name its unit"))?;
        let mut unit = Given::named(UnitOfRecovery::NAME, name.as_str(), row.line)?;
        for &key in &self.unit_keys {
            if let Some(text) = row.get(Column::for_key(key)) {
                unit.set(key, text, row.line)?;
            }
        }
        if self.last_given.as_ref() != Some(&unit) {
            self.last_given = Some(unit.clone());
            emit(row.line, Fact::Unit(unit));
        }
        Ok(self.current.insert(name).clone())
    }

    fn read_change(
        &mut self,
        row: Row,
        unit: Name,
        table: &str,
        emit: Emit,
    ) -> Result<(), InputError> {
        let mut change: Given<Change> = Given::named(Change::TABLE, table, row.line)?;
        let both = (unit.key().to_owned(), change.record.table.key().to_owned());
        if let Some(first) = self.lines.insert(both, row.line) {
            return Err(row.error(format!(
                "{unit} changes {table} on line {first} too: give it one row"
            )));
        }
        for key in [Change::INSERTS, Change::UPDATES, Change::DELETES] {
            // A spreadsheet's accounting format shows 0 as a dash.
            if let Some(text) = row.get(Column::for_key(key)) {
                change.set(key, if text == "-" { "0" } else { text }, row.line)?;
            }
        }
        if let Some(length) = row.get(RECORD_LENGTH) {
            let mut table = Given::named(Table::NAME, table, row.line)?;
            table.set(Table::RECORD_LENGTH, length, row.line)?;
            emit(row.line, Fact::Table(table));
        }
        emit(row.line, Fact::Change(unit, change));
        Ok(())
    }
}
