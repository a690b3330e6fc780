//! Merges tables, from catalogs, sheets and DDL.

use std::sync::Arc;

use foldhash::HashMap;

use super::figures::Figures;
use crate::import::catalog::unpadded;
use crate::import::draft::Draft;
use crate::import::error::ImportError;
use crate::import::error::Origin;
use crate::import::fact::{Given, InputKind};
use crate::import::facts::Facts;
use crate::scenario::{Name, Table};
use crate::text::first_few;
use std::collections::BTreeMap;

pub fn merge(facts: &mut Facts, draft: &mut Draft) -> Result<(), ImportError> {
    let has_length = |given: &Given<Table>| given.keys.contains(&Table::RECORD_LENGTH);
    facts.tables.sort_by_key(|(_, given)| !has_length(given));
    let tables = Arc::make_mut(&mut draft.scenario.tables);
    let keys = tables.iter().map(|table| unpadded(table.name.key()));
    let mut rows: HashMap<String, usize> = keys.zip(0..).collect();
    let mut figures = Figures::new();
    for (origin, given) in &facts.tables {
        let name = Name::new(&unpadded(given.record.name.as_str()));
        let row = *rows.entry(name.key().to_owned()).or_insert(tables.len());
        if row == tables.len() {
            // On IBM i, a new member is as long as its file.
            let file = name
                .key()
                .split_once('(')
                .and_then(|(file, _)| rows.get(file));
            let record_length = file.map(|&file| tables[file].record_length);
            if record_length.is_none() && !has_length(given) {
                let message = format!("{name} is new to the scenario, so it needs a record length");
                return Err(origin.error(message));
            }
            tables.push(Table {
                name,
                record_length: record_length.unwrap_or_default(),
                ..Table::default()
            });
        }
        figures.merge(row, &mut tables[row], (origin, given))?;
    }
    facts.remarks.say_if_any(figures.remark());

    // Among other files, a sheet with no lengths may well count only some of the tables.
    let is_catalog =
        facts.files.len() == 1 || facts.tables.iter().any(|(_, given)| has_length(given));
    if facts.files.contains_key(&InputKind::Tables) && is_catalog {
        let names = facts.tables.iter().map(|(_, given)| &given.record.name);
        let names = names.chain(&facts.unmeasured);
        draft.tables = names.map(|name| unpadded(name.key())).collect();
    }
    Ok(())
}

/// Fails if any table is listed, since one with no length would count for nothing.
pub(super) fn require_known(unknown: &[(&Origin, &Name)]) -> Result<(), ImportError> {
    let Some(first) = unknown.iter().map(|(origin, _)| origin).min() else {
        return Ok(());
    };
    let names = BTreeMap::from_iter(unknown.iter().map(|(_, name)| (name.key(), name)));
    let names = first_few(names.values(), 100);
    Err(first.error(format!(
        "no record length is known for {names}: import the tables first"
    )))
}
