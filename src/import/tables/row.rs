//! What every reader of tables yields.

use crate::import::error::{InputError, require_legible};
use crate::scenario::Scenario;
use crate::scenario::TableId;
use crate::scenario::{Key, Name, Record, Table};
use foldhash::HashMap;
use std::sync::Arc;

/// What an input says of one table. A key that it doesn't give keeps its value in the scenario.
pub struct TableRow {
    pub line: u64,
    pub table: Table,
    given: Vec<Key>,
}

impl TableRow {
    pub fn new(line: u64, name: &str) -> Result<Self, InputError> {
        require_legible(name, line)?;
        if name.trim().is_empty() {
            return Err(InputError::at(line, "this table has no name"));
        }
        Ok(Self {
            line,
            table: Table {
                name: Name::new(name),
                ..Table::default()
            },
            given: vec![],
        })
    }

    /// Gives a key the value that `text` spells, unless a catalog means "unknown" by it.
    pub fn set(&mut self, key: Key, text: &str) -> Result<(), InputError> {
        let Some(text) = known(text) else {
            return Ok(());
        };
        let table: &mut dyn Record = &mut self.table;
        table
            .set(key, text)
            .map_err(|why| InputError::at(self.line, format!("{key}: {why}")))?;
        self.given.push(key);
        Ok(())
    }

    pub fn gives(&self, key: Key) -> bool {
        self.given.contains(&key)
    }

    /// Copies the keys that it gives.
    pub fn copy_to(&self, table: &mut Table) {
        for &key in &self.given {
            table.copy_from(&self.table, key);
        }
    }
}

/// Whose catalog it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum System {
    /// Db2 for z/OS
    Db2,
    /// Db2 for i
    IbmI,
}

/// A name whose schema was padded to its column's width, such as `SALES   .ORDERS`, without the
/// padding.
pub fn unpadded(name: &str) -> String {
    match name.find(['.', '/']) {
        Some(at) => format!("{}{}", name[..at].trim_end(), &name[at..]),
        None => name.to_owned(),
    }
}

/// What a catalog's type is, if it isn't a table whose rows are replicated.
pub fn other_than_table(kind: &str, system: System) -> Option<&'static str> {
    Some(match kind.to_uppercase().as_str() {
        "V" | "VIEW" => "a view",
        "A" | "ALIAS" => "an alias",
        "L" => "a logical file",
        "X" => "an auxiliary table",
        "G" => "a temporary table",
        "D" => "an accelerator-only table",
        // On IBM i, P is a physical file.
        "P" if system == System::Db2 => "Db2's hidden table for XML",
        _ => return None,
    })
}

/// A catalog gives -1 for a statistic that hasn't been gathered, and its tools print a null as - or
/// NULL.
pub fn known(cell: &str) -> Option<&str> {
    let is_unknown = cell.replace(',', ".").parse() == Ok(-1.0)
        || cell == "-"
        || cell.eq_ignore_ascii_case("null");
    (!is_unknown).then_some(cell)
}

/// Gives each row's table.
pub fn merge(rows: &[TableRow], draft: &mut Scenario) -> Result<Vec<TableId>, InputError> {
    let mut merged = Vec::new();
    let mut ids: HashMap<String, TableId> = HashMap::default();
    for (id, table) in draft.tables() {
        ids.entry(unpadded(table.name.key())).or_insert(id);
        ids.insert(table.name.key().to_owned(), id);
    }
    let tables = Arc::make_mut(&mut draft.tables);
    let mut first_lines: HashMap<TableId, u64> = HashMap::default();
    for row in rows {
        let mut name = row.table.name.clone();
        if !ids.contains_key(name.key()) {
            name = Name::new(&unpadded(name.as_str()));
        }
        let id = match ids.get(name.key()) {
            Some(&id) => id,
            None => {
                // A new member is as long as its file.
                let file = name
                    .key()
                    .split_once('(')
                    .and_then(|(file, _)| ids.get(file));
                let record_length = file.map(|file| tables[file.0].record_length);
                if record_length.is_none() && !row.gives(Table::RECORD_LENGTH) {
                    return Err(InputError::at(
                        row.line,
                        format!("{name} is new to the scenario, so it needs a record length"),
                    ));
                }
                tables.push(Table {
                    name: name.clone(),
                    record_length: record_length.unwrap_or_default(),
                    ..Table::default()
                });
                ids.insert(name.key().to_owned(), TableId(tables.len() - 1));
                TableId(tables.len() - 1)
            }
        };
        merged.push(id);
        let before = tables[id.0].clone();
        row.copy_to(&mut tables[id.0]);
        let first = *first_lines.entry(id).or_insert(row.line);
        if first != row.line && tables[id.0] != before {
            return Err(InputError::at(
                row.line,
                format!("{name} is also on line {first}, with other figures: keep one"),
            ));
        }
    }
    Ok(merged)
}
