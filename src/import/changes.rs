//! `import changes`: a sheet with a row for each table that a unit changes.

use std::sync::{Arc, LazyLock};

use foldhash::{HashMap, HashSet};

use super::draft::Draft;
use super::error::InputError;
use super::ledger::Fate;
use super::sheet::{Column, Columns, Input, Row, is_total};
use super::tables::{TableRow, merge, unpadded};
use crate::scenario::{Change, Key, Name, Record, Table, UnitOfRecovery, column_keys};
use crate::text::first_few;

const UNIT: Column =
    Column::named("unit").or(&["unit", "unitofrecovery", "unitname", "ur", "plan"]);
const CONCURRENCY: Column = Column::of(UnitOfRecovery::CONCURRENCY).vital();
const TABLE: Column = Column::of(Change::TABLE).or(&["table", "tablename"]);
const COUNTS: [Column; 3] = [
    Column::of(Change::INSERTS)
        .or(&["inserts", "insert"])
        .vital(),
    Column::of(Change::UPDATES)
        .or(&["updates", "update"])
        .vital(),
    Column::of(Change::DELETES)
        .or(&["deletes", "delete"])
        .vital(),
];
const RECORD_LENGTH: Column = Column::of(Table::RECORD_LENGTH)
    .or(&["recordlength", "reclength"])
    .vital();
// Our own CSV export has these two.
const SECTION: Column = Column::named("section");
const ITEM: Column = Column::named("item");

static UNIT_KEYS: LazyLock<Vec<Key>> =
    LazyLock::new(|| keys_after_the_name(column_keys::<UnitOfRecovery>()));
static CHANGE_KEYS: LazyLock<Vec<Key>> =
    LazyLock::new(|| keys_after_the_name(column_keys::<Change>()));

fn keys_after_the_name(mut keys: Vec<Key>) -> Vec<Key> {
    keys.split_off(1)
}

pub fn columns() -> Columns {
    let columns = Columns {
        all: [
            &[UNIT, CONCURRENCY, TABLE][..],
            &COUNTS,
            &[RECORD_LENGTH, SECTION, ITEM],
        ]
        .concat(),
        needed: vec![vec![UNIT], vec![TABLE], COUNTS.into()],
        renamed: vec![],
        expected: "the columns unit, concurrency, table, inserts, updates and deletes",
    };
    columns.with_keys(&UNIT_KEYS).with_keys(&CHANGE_KEYS)
}

/// By unit and table: the change's row, and the line of the sheet that gave it.
type ChangeRows = HashMap<(usize, String), (usize, Option<u64>)>;

#[derive(Default)]
struct Merger {
    units: Vec<UnitOfRecovery>,
    unit_rows: HashMap<String, usize>,
    change_rows: ChangeRows,
    /// By unit and key: the line that gave it first.
    settings: HashMap<(usize, Key), u64>,
    /// The units that the sheet names.
    named: HashSet<usize>,
    /// The unit of the row above, which a blank name means.
    current: Option<usize>,
    /// A line since that row with only words in the unit's column: a remark, or the name of the
    /// next unit.
    caption: Option<u64>,
    lengths: Vec<TableRow>,
    /// The keys of the scenario's tables.
    known: HashSet<String>,
    notes: Vec<String>,
}

pub fn import(input: &Input, draft: &mut Draft) -> Result<(), InputError> {
    let scenario = &mut draft.scenario;
    let mut merger = Merger {
        units: scenario.units_of_recovery.to_vec(),
        known: scenario
            .table_names()
            .iter()
            .map(|name| name.key().to_owned())
            .collect(),
        ..Merger::default()
    };
    for (at, unit) in scenario.units_of_recovery.iter().enumerate() {
        merger.unit_rows.insert(unit.name.key().to_owned(), at);
        let rows = unit.changes.iter().enumerate();
        merger
            .change_rows
            .extend(rows.map(|(row, change)| ((at, change.table.key().to_owned()), (row, None))));
    }
    input.for_each_row(&columns(), &mut draft.ledger, |row| merger.take(row))?;
    let Merger {
        units,
        change_rows,
        named,
        current,
        lengths,
        notes,
        ..
    } = merger;
    current.ok_or_else(|| InputError::new("there are no changes under the header"))?;
    draft.ledger.notes.extend(notes);

    scenario.units_of_recovery = units.into();
    merge(&lengths, scenario)?;
    let index = scenario.table_index();
    let given = change_rows.iter().filter_map(|(&(unit, _), &(row, line))| {
        Some((line?, &scenario.units_of_recovery[unit].changes[row].table))
    });
    let mut unknown: Vec<_> = given
        .filter(|(_, table)| index.row_of(table).is_none())
        .collect();
    unknown.sort_unstable_by_key(|&(line, table)| (table.key(), line));
    unknown.dedup_by_key(|(_, table)| table.key().to_owned());
    if let Some(line) = unknown.iter().map(|&(line, _)| line).min() {
        let names = first_few(unknown.iter().map(|(_, table)| table), 100);
        return Err(InputError::at(
            line,
            format!("no record length is known for {names}: import the tables first"),
        ));
    }
    let key = |unit: usize| scenario.units_of_recovery[unit].name.key().to_owned();
    for unit in named {
        draft.changes.entry(key(unit)).or_default();
    }
    for ((unit, table), (_, line)) in change_rows {
        if line.is_some() {
            draft.changes.entry(key(unit)).or_default().insert(table);
        }
    }
    Ok(())
}

impl Merger {
    fn take(&mut self, row: Row) -> Result<Fate, InputError> {
        let is_our_export = row.header.has(SECTION) && row.header.has(ITEM);
        if is_our_export
            && !row
                .get(SECTION)
                .is_some_and(|section| section.eq_ignore_ascii_case("change"))
        {
            return Ok(Fate::Irrelevant);
        }
        if self.current.is_none() {
            let missing = COUNTS.iter().filter(|&&column| !row.header.has(column));
            self.notes = missing
                .map(|column| format!("The sheet has no `{}` column.", column.name))
                .collect();
        }
        let unit = row.name(UNIT)?;
        let table = row.name(TABLE)?;
        let is_sum = !is_our_export && unit.xor(table).is_some_and(is_total);
        if let Some(what) = row
            .remark()
            .filter(|_| table.is_none())
            .or(is_sum.then_some("a total"))
        {
            if !is_sum && unit.is_some_and(|words| !words.starts_with('#')) {
                self.caption = Some(row.line);
            }
            return Ok(Fate::Skipped(what.to_owned()));
        }
        let unit = self.unit_of(row, unit)?;
        match table {
            Some(table) => self
                .change(row, unit, self.table_named(table))
                .map(|()| Fate::Read),
            None if COUNTS.iter().any(|&column| row.get(column).is_some()) => {
                Err(row.error("this row has counts but no table"))
            }
            None => Ok(Fate::Read),
        }
    }

    fn table_named(&self, text: &str) -> Name {
        let name = Name::new(text);
        if self.known.contains(name.key()) {
            name
        } else {
            Name::new(&unpadded(text))
        }
    }

    fn unit_of(&mut self, row: Row, name: Option<&str>) -> Result<usize, InputError> {
        if let Some(caption) = self.caption.take().filter(|_| name.is_none()) {
            return Err(row.error(format!(
                "name this row's unit: line {caption} may be a unit's name or a remark"
            )));
        }
        if let Some(name) = name.map(Name::new) {
            let at = *self
                .unit_rows
                .entry(name.key().to_owned())
                .or_insert(self.units.len());
            if at == self.units.len() {
                row.get(CONCURRENCY).ok_or_else(|| {
                    row.error(format!("{name} needs a concurrency on its first row"))
                })?;
                self.units.push(UnitOfRecovery {
                    name,
                    ..UnitOfRecovery::default()
                });
            }
            self.current = Some(at);
            self.named.insert(at);
        }
        let at = self
            .current
            .ok_or_else(|| row.error("the first row must name its unit"))?;
        let unit: &mut dyn Record = &mut self.units[at];
        for &key in UNIT_KEYS.iter() {
            let Some(text) = row.get(Column::of(key)) else {
                continue;
            };
            let before = unit.value(key).map(|value| value.text());
            row.set(unit, key, text)?;
            let first = *self.settings.entry((at, key)).or_insert(row.line);
            if first != row.line && before != unit.value(key).map(|value| value.text()) {
                return Err(row.error(format!(
                    "{} has another {key} on line {first}: give it one",
                    unit.label()
                )));
            }
        }
        Ok(at)
    }

    fn change(&mut self, row: Row, unit: usize, table: Name) -> Result<(), InputError> {
        let UnitOfRecovery { name, changes, .. } = &mut self.units[unit];
        let changes = Arc::make_mut(changes);
        let (at, line) = self
            .change_rows
            .entry((unit, table.key().to_owned()))
            .or_insert((changes.len(), None));
        if let Some(first) = line.replace(row.line) {
            return Err(row.error(format!(
                "{name} changes {table} on line {first} too: give it one row"
            )));
        }
        if *at == changes.len() {
            changes.push(Change {
                table: table.clone(),
                ..Change::default()
            });
        }
        if let Some(length) = row.get(RECORD_LENGTH) {
            let mut table = TableRow::new(row.line, table.as_str())?;
            table.set(Table::RECORD_LENGTH, length)?;
            self.lengths.push(table);
        }
        // A spreadsheet's accounting format shows 0 as a dash.
        for &key in CHANGE_KEYS.iter() {
            if let Some(text) = row.get(Column::of(key)) {
                row.set(&mut changes[*at], key, if text == "-" { "0" } else { text })?;
            }
        }
        Ok(())
    }
}
