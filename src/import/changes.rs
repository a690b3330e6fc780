//! `import changes`: a sheet with a row for each table that a unit changes.

use std::sync::Arc;

use foldhash::HashMap;

use super::header::Columns;
use super::sheet::{Input, Row, is_total, set};
use super::summary::Remarks;
use super::tables::{self, Given};
use super::{Flaw, Imported};
use crate::scenario::{Change, Name, Record, Scenario, UnitOfRecovery};
use crate::text::first_few;

const COUNTS: [&str; 3] = ["inserts", "updates", "deletes"];
const UNIT_KEYS: [&str; 5] = [
    "concurrency",
    "commit_every",
    "splittable",
    "repeats",
    "average_percent",
];

const COLUMNS: Columns = Columns {
    headings: &[
        (
            "unit",
            &["unit", "unitofrecovery", "unitname", "ur", "plan"],
        ),
        ("concurrency", &["concurrency"]),
        ("table", &["table", "tablename"]),
        ("inserts", &["inserts", "insert"]),
        ("updates", &["updates", "update"]),
        ("deletes", &["deletes", "delete"]),
        ("record_length", &["recordlength", "reclength"]),
        ("commit_every", &["commitevery"]),
        ("splittable", &["splittable"]),
        ("repeats", &["repeats"]),
        ("average_percent", &["averagepercent"]),
        ("section", &["section"]),
        ("item", &["item"]),
    ],
    needed: &[&["unit"], &["table"], &COUNTS],
    expected: "the columns unit, concurrency, table, inserts, updates and deletes",
    vital: &[
        "concurrency",
        "inserts",
        "updates",
        "deletes",
        "record_length",
    ],
};

#[derive(Default)]
struct Merger {
    units: Vec<UnitOfRecovery>,
    unit_rows: HashMap<String, usize>,
    /// By unit and table: the change's row, and the line of the sheet that gave it.
    change_rows: HashMap<(usize, String), (usize, Option<u64>)>,
    /// By unit and key: the line that gave it first.
    settings: HashMap<(usize, &'static str), u64>,
    /// The unit of the row above, which a blank name means.
    current: Option<usize>,
    /// A line since that row with only words in the unit's column: a remark, or the name of the
    /// next unit.
    caption: Option<u64>,
    lengths: Vec<Given>,
    remarks: Remarks,
}

pub fn import(input: &Input, scenario: &Scenario) -> Result<Imported, Flaw> {
    let mut merger = Merger {
        units: scenario.units_of_recovery.to_vec(),
        ..Merger::default()
    };
    for (at, unit) in scenario.units_of_recovery.iter().enumerate() {
        merger.unit_rows.insert(unit.name.key().to_owned(), at);
        let rows = unit.changes.iter().enumerate();
        merger
            .change_rows
            .extend(rows.map(|(row, change)| ((at, change.table.key().to_owned()), (row, None))));
    }
    let notes = input.for_each_row(&COLUMNS, |row| merger.take(row))?;
    let Merger {
        units,
        change_rows,
        current,
        lengths,
        mut remarks,
        ..
    } = merger;
    current.ok_or_else(|| Flaw::new("there are no changes under the header"))?;
    remarks.notes.extend(notes);

    let mut draft = Scenario {
        units_of_recovery: units.into(),
        ..scenario.clone()
    };
    tables::merge(&lengths, &mut draft)?;
    let index = draft.table_index();
    let given = change_rows.iter().filter_map(|(&(unit, _), &(row, line))| {
        Some((line?, &draft.units_of_recovery[unit].changes[row].table))
    });
    let mut unknown: Vec<_> = given
        .filter(|(_, table)| index.row_of(table).is_none())
        .collect();
    unknown.sort_unstable_by_key(|&(line, table)| (table.key(), line));
    unknown.dedup_by_key(|(_, table)| table.key().to_owned());
    if let Some(line) = unknown.iter().map(|&(line, _)| line).min() {
        let names = first_few(unknown.iter().map(|(_, table)| table), 100);
        return Err(Flaw::at(
            line,
            format!("no record length is known for {names}: import the tables first"),
        ));
    }
    Ok(Imported::new(scenario, &draft, remarks))
}

impl Merger {
    fn take(&mut self, row: Row) -> Result<(), Flaw> {
        let is_our_export = row.header.has("section") && row.header.has("item");
        if is_our_export
            && !row
                .get("section")
                .is_some_and(|section| section.eq_ignore_ascii_case("change"))
        {
            return Ok(());
        }
        if self.current.is_none() {
            let missing = COUNTS.iter().filter(|key| !row.header.has(key));
            self.remarks.notes = missing
                .map(|key| format!("The sheet has no `{key}` column."))
                .collect();
        }
        let unit = row.name("unit")?;
        let table = row.name("table")?;
        let is_sum = !is_our_export && unit.xor(table).is_some_and(is_total);
        if let Some(what) = row
            .remark()
            .filter(|_| table.is_none())
            .or(is_sum.then_some("a total"))
        {
            self.remarks
                .skipped
                .push(format!("line {} ({what})", row.line));
            if !is_sum && unit.is_some_and(|words| !words.starts_with('#')) {
                self.caption = Some(row.line);
            }
            return Ok(());
        }
        let unit = self.unit_of(row, unit)?;
        match table {
            Some(table) => self.change(row, unit, Name::new(table)),
            None if COUNTS.iter().any(|key| row.get(key).is_some()) => {
                Err(row.flaw("this row has counts but no table"))
            }
            None => Ok(()),
        }
    }

    fn unit_of(&mut self, row: Row, name: Option<&str>) -> Result<usize, Flaw> {
        if let Some(caption) = self.caption.take().filter(|_| name.is_none()) {
            return Err(row.flaw(format!(
                "name this row's unit: line {caption} may be a unit's name or a remark"
            )));
        }
        if let Some(name) = name.map(Name::new) {
            let at = *self
                .unit_rows
                .entry(name.key().to_owned())
                .or_insert(self.units.len());
            if at == self.units.len() {
                row.get("concurrency").ok_or_else(|| {
                    row.flaw(format!("{name} needs a concurrency on its first row"))
                })?;
                self.units.push(UnitOfRecovery {
                    name,
                    ..UnitOfRecovery::default()
                });
            }
            self.current = Some(at);
        }
        let at = self
            .current
            .ok_or_else(|| row.flaw("the first row must name its unit"))?;
        let unit: &mut dyn Record = &mut self.units[at];
        for (key, text) in UNIT_KEYS
            .into_iter()
            .filter_map(|key| Some((key, row.get(key)?)))
        {
            let before = unit
                .field_named(key)
                .and_then(|field| unit.value(field.key))
                .map(|value| value.text());
            set(unit, key, text, row.line)?;
            let first = *self.settings.entry((at, key)).or_insert(row.line);
            if first != row.line
                && before
                    != unit
                        .field_named(key)
                        .and_then(|field| unit.value(field.key))
                        .map(|value| value.text())
            {
                return Err(row.flaw(format!(
                    "{} has another {key} on line {first}: give it one",
                    unit.label()
                )));
            }
        }
        Ok(at)
    }

    fn change(&mut self, row: Row, unit: usize, table: Name) -> Result<(), Flaw> {
        let UnitOfRecovery { name, changes, .. } = &mut self.units[unit];
        let changes = Arc::make_mut(changes);
        let (at, line) = self
            .change_rows
            .entry((unit, table.key().to_owned()))
            .or_insert((changes.len(), None));
        if let Some(first) = line.replace(row.line) {
            return Err(row.flaw(format!(
                "{name} changes {table} on line {first} too: give it one row"
            )));
        }
        if *at == changes.len() {
            changes.push(Change {
                table: table.clone(),
                ..Change::default()
            });
        }
        if let Some(length) = row.get("record_length") {
            self.lengths.push(Given {
                line: row.line,
                name: table,
                values: vec![("record_length", length.to_owned())],
            });
        }
        // A spreadsheet's accounting format shows 0 as a dash.
        let mut counts = COUNTS
            .into_iter()
            .filter_map(|key| Some((key, row.get(key)?)));
        counts.try_for_each(|(key, text)| {
            set(
                &mut changes[*at],
                key,
                if text == "-" { "0" } else { text },
                row.line,
            )
        })
    }
}
