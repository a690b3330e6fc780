//! Merges tables, from catalogs, sheets and DDL.

use std::sync::Arc;

use foldhash::HashMap;

use super::figures::Figures;
use crate::import::catalog::unpadded;
use crate::import::draft::Draft;
use crate::import::error::ImportError;
use crate::import::error::Origin;
use crate::import::fact::Given;
use crate::import::facts::Facts;
use crate::import::kind::InputKind;
use crate::import::table_finder::last_two_parts;
use crate::quantity::Bytes;
use crate::scenario::Scenario;
use crate::scenario::{Name, Table};
use crate::text::first_few;
use std::collections::BTreeMap;

pub fn merge(facts: &mut Facts, draft: &mut Draft) -> Result<(), ImportError> {
    qualify_bare_tables(facts, &mut draft.scenario);
    let bare_lengths = take_bare_names(facts, &draft.scenario);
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
    for (name, length) in &bare_lengths {
        if let Some(&row) = rows.get(&unpadded(name.key())) {
            tables[row].record_length = tables[row].record_length.max(*length);
        }
    }
    facts.remarks.say_if_any(figures.remark());

    // Among other files, a sheet with no lengths may well count only some of the tables.
    let is_catalog = facts.files.len() == 1
        || !bare_lengths.is_empty()
        || facts.tables.iter().any(|(_, given)| has_length(given));
    if facts.files.contains_key(&InputKind::Tables) && is_catalog {
        let names = facts.tables.iter().map(|(_, given)| &given.record.name);
        let names = names.chain(&facts.unmeasured);
        let names = names.chain(bare_lengths.iter().map(|(name, _)| name));
        draft.tables = names.map(|name| unpadded(name.key())).collect();
    }
    Ok(())
}

/// Gives the qualified tables of the scenario and of the files, under their bare names.
fn by_bare_name<'a>(names: impl Iterator<Item = &'a Name>) -> HashMap<String, Vec<Name>> {
    let mut tables: HashMap<String, Vec<Name>> = HashMap::default();
    for name in names {
        let (schema, bare) = last_two_parts(name);
        if !schema.is_empty() {
            let name = Name::new(&unpadded(name.as_str()));
            let known = tables.entry(bare.to_owned()).or_default();
            if !known.iter().any(|other| other.is(&name)) {
                known.push(name);
            }
        }
    }
    tables
}

/// A table that the scenario has under a bare name takes its schema from the files, if they have
/// just one table of that name. Its length is not lowered.
fn qualify_bare_tables(facts: &mut Facts, scenario: &mut Scenario) {
    let is_bare = |table: &Table| last_two_parts(&table.name).0.is_empty();
    if !scenario.tables.iter().any(is_bare) {
        return;
    }
    let in_files = by_bare_name(facts.tables.iter().map(|(_, given)| &given.record.name));
    let in_scenario = by_bare_name(scenario.table_names().iter());
    for (id, table) in scenario.clone().tables() {
        let key = table.name.key();
        if let Some([qualified]) = in_files.get(key).map(Vec::as_slice)
            && !in_scenario.contains_key(key)
            && scenario
                .type_into(&[id.at(Table::NAME)], qualified.as_str())
                .is_ok()
        {
            let given = Given {
                record: table.clone(),
                keys: vec![Table::RECORD_LENGTH],
            };
            facts.tables.push((Origin::default(), given));
        }
    }
}

/// A bare name is the qualified table that has it, and never a second table. This takes such rows out
/// of the facts, and gives their lengths, which may only raise those of the tables that they mean.
fn take_bare_names(facts: &mut Facts, scenario: &Scenario) -> Vec<(Name, Bytes)> {
    let in_files = || facts.tables.iter().map(|(_, given)| &given.record.name);
    if in_files().all(|name| !last_two_parts(name).0.is_empty()) {
        return vec![];
    }
    let qualified = by_bare_name(scenario.table_names().iter().chain(in_files()));
    let own = scenario.table_index();
    let mut lengths = Vec::new();
    facts.tables.retain_mut(|(_, given)| {
        let name = &given.record.name;
        let Some(meant) = qualified
            .get(name.key())
            .filter(|_| own.row_of(name).is_none())
        else {
            return true;
        };
        if given.keys.contains(&Table::RECORD_LENGTH) {
            lengths.extend(
                meant
                    .iter()
                    .map(|name| (name.clone(), given.record.record_length)),
            );
        }
        given.keys.retain(|&key| key != Table::RECORD_LENGTH);
        given.record.name = meant[0].clone();
        meant.len() == 1 && !given.keys.is_empty()
    });
    lengths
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
