//! Subscriptions from a sheet, with a row for each table.

use super::Mapping;
use crate::import::error::InputError;
use crate::import::ledger::{Fate, Ledger};
use crate::import::sheet::{Column, Columns, Input};
use crate::scenario::Patterns;

const SUBSCRIPTION: Column =
    Column::named("subscription").or(&["subscription", "subscriptionname"]);
const SCHEMA: Column = Column::named("schema").or(&["sourceschema", "sourceuser", "creator"]);
const TABLE: Column = Column::named("table").or(&[
    "sourcetable",
    "sourcetablename",
    "table",
    "tables",
    "tablename",
]);

pub fn columns() -> Columns {
    Columns {
        all: vec![SUBSCRIPTION, SCHEMA, TABLE],
        needed: vec![vec![SUBSCRIPTION], vec![TABLE]],
        renamed: vec![],
        expected: "the columns subscription and table, or the XML that Management Console exports",
    }
}

pub(super) fn read(input: &Input, ledger: &mut Ledger) -> Result<Vec<Mapping>, InputError> {
    let mut mappings = Vec::new();
    let mut current = None;
    input.for_each_row(&columns(), ledger, |row| {
        if let Some(name) = row.name(SUBSCRIPTION)? {
            current = Some(name.to_owned());
        }
        let Some(tables) = row.name(TABLE)? else {
            return Ok(Fate::Skipped("no table".into()));
        };
        let subscription = current
            .as_deref()
            .ok_or_else(|| row.error("the first row must name its subscription"))?;
        for table in Patterns::parse(tables).0 {
            mappings.push(Mapping::new(
                row.line,
                subscription,
                row.name(SCHEMA)?,
                table.as_str(),
            )?);
        }
        Ok(Fate::Read)
    })?;
    Ok(mappings)
}
