//! Finds a table of the scenario, however another file spells its name.

use foldhash::HashMap;

use crate::scenario::{Name, Scenario, TableId};
use crate::text::first_few;

pub struct TableFinder {
    names: Vec<Name>,
    by_key: HashMap<String, TableId>,
    /// The tables that have each bare name, with their schemas.
    by_bare_name: HashMap<String, Vec<(String, TableId)>>,
}

/// Splits a name into its schema, which may be empty, and its bare name. Quotes, padding and any
/// earlier part, such as a location, are dropped.
pub fn last_two_parts(name: &Name) -> (&str, &str) {
    let is_wrapping = |c: char| c.is_whitespace() || "\"'`[]".contains(c);
    let parts = name.key().rsplit(['.', '/']);
    let mut parts = parts.map(|part| part.trim_matches(is_wrapping));
    let bare = parts.next().unwrap_or_default();
    (parts.next().unwrap_or_default(), bare)
}

impl TableFinder {
    pub fn new(scenario: &Scenario) -> Self {
        let mut finder = Self {
            names: scenario.table_names().iter().cloned().collect(),
            by_key: HashMap::default(),
            by_bare_name: HashMap::default(),
        };
        for (id, table) in scenario.tables() {
            let (schema, bare) = last_two_parts(&table.name);
            finder.by_key.insert(table.name.key().to_owned(), id);
            let tables = finder.by_bare_name.entry(bare.to_owned()).or_default();
            tables.push((schema.to_owned(), id));
        }
        finder
    }

    /// Fails if the name has no schema, and several tables have it.
    pub fn find(&self, name: &Name) -> Result<Option<TableId>, String> {
        if let Some(&id) = self.by_key.get(name.key()) {
            return Ok(Some(id));
        }
        if name.key().contains(',') {
            return Ok(None);
        }
        let (schema, bare) = last_two_parts(name);
        let tables = self.by_bare_name.get(bare).map_or(&[][..], Vec::as_slice);
        let in_schema = |wanted: &str| tables.iter().find(|(own, _)| own == wanted);
        match (in_schema(schema).or(in_schema("")), tables) {
            (Some(&(_, id)), _) => Ok(Some(id)),
            (None, [(_, id)]) if schema.is_empty() => Ok(Some(*id)),
            (None, [_, _, ..]) if schema.is_empty() => Err(format!(
                "{name} could be any of {}: give its schema",
                first_few(tables.iter().map(|(_, id)| &self.names[id.0]), 5)
            )),
            _ => Ok(None),
        }
    }

    /// Gives the name of the one table that a name means, if there is one.
    pub fn own_name(&self, name: &Name) -> Option<&Name> {
        Some(&self.names[self.find(name).ok()??.0])
    }

    /// Gives the scenario's own spelling of a name, or the name itself if no table has it.
    pub fn spelling(&self, name: &Name) -> Result<Name, String> {
        let found = self.find(name)?.map(|id| &self.names[id.0]);
        Ok(found.filter(|own| !own.is(name)).unwrap_or(name).clone())
    }
}
