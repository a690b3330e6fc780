//! Merges the rows of any reader into a scenario's tables.

use std::sync::Arc;

use foldhash::HashMap;

use super::row::{TableRow, unpadded};
use crate::import::error::InputError;
use crate::scenario::{Name, Scenario, Table, TableId};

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
