//! `import subscriptions`: which tables each subscription replicates.

mod xml;

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::draft::Draft;
use super::error::{InputError, require_legible};
use super::tables::unpadded;
use crate::import::ledger::Fate;
use crate::import::ledger::Ledger;
use crate::import::sheet::Column;
use crate::import::sheet::Columns;
use crate::import::sheet::Input;
use crate::scenario::Patterns;
use crate::scenario::{Matcher, Name, Subscription, TableId};
use crate::text::first_few;

/// One table, or a pattern, in one subscription.
struct Mapping {
    line: u64,
    subscription: Name,
    table: Name,
}

impl Mapping {
    fn new(
        line: u64,
        subscription: &str,
        schema: Option<&str>,
        table: &str,
    ) -> Result<Self, InputError> {
        let table = match schema {
            Some(schema) if !table.contains(['.', '/']) => format!("{schema}.{table}"),
            _ => table.to_owned(),
        };
        require_legible(subscription, line)?;
        require_legible(&table, line)?;
        Ok(Self {
            line,
            subscription: Name::new(subscription),
            table: Name::new(&unpadded(&table)),
        })
    }
}

pub fn import(input: &Input, draft: &mut Draft) -> Result<(), InputError> {
    let mappings = match input {
        Input::Text { text, .. } if text.trim_start().starts_with('<') => {
            xml::read(text, &mut draft.ledger)?
        }
        _ => read(input, &mut draft.ledger)?,
    };
    let tables = Matcher::new(draft.scenario.tables.iter().map(|table| &table.name));
    require_known(&mappings, &tables)?;
    let subscriptions = Arc::make_mut(&mut draft.scenario.subscriptions);
    for new in gathered(mappings) {
        let given = draft
            .subscriptions
            .entry(new.name.key().to_owned())
            .or_default();
        given.0.extend_from_slice(&new.tables.0);
        let Some(old) = subscriptions.iter_mut().find(|old| old.name.is(&new.name)) else {
            subscriptions.push(new);
            continue;
        };
        let held: Vec<TableId> = tables.select(&old.tables).rows;
        let adds_a_table = |pattern: &Name| {
            let matched: Vec<TableId> = tables.select_one(pattern);
            matched.iter().any(|id| held.binary_search(id).is_err())
        };
        old.tables
            .0
            .extend(new.tables.0.into_iter().filter(adds_a_table));
    }
    Ok(())
}

/// A table that the scenario lacks would count for nothing in its subscription.
fn require_known(mappings: &[Mapping], tables: &Matcher) -> Result<(), InputError> {
    if mappings.is_empty() {
        return Err(InputError::new(
            "there is no subscription with a table to import",
        ));
    }
    let unknown: Vec<&Mapping> = mappings
        .iter()
        .filter(|mapping| tables.select_one::<TableId>(&mapping.table).is_empty())
        .collect();
    let Some(first) = unknown.first() else {
        return Ok(());
    };
    let names = first_few(unknown.iter().map(|mapping| &mapping.table), 100);
    Err(InputError::at(
        first.line,
        format!("no record length is known for {names}: import the tables first"),
    ))
}

fn gathered(mappings: Vec<Mapping>) -> Vec<Subscription> {
    let mut subscriptions: Vec<Subscription> = Vec::new();
    let mut rows = HashMap::default();
    let mut seen = HashSet::default();
    for Mapping {
        subscription: name,
        table,
        ..
    } in mappings
    {
        let at = *rows
            .entry(name.key().to_owned())
            .or_insert(subscriptions.len());
        if at == subscriptions.len() {
            subscriptions.push(Subscription {
                name,
                ..Subscription::default()
            });
        }
        if seen.insert((at, table.key().to_owned())) {
            subscriptions[at].tables.0.push(table);
        }
    }
    subscriptions
}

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

fn read(input: &Input, ledger: &mut Ledger) -> Result<Vec<Mapping>, InputError> {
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
