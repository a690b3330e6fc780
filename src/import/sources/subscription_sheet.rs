//! A sheet with a row for each table, or pattern, of each subscription.

use crate::import::catalog::qualified;
use crate::import::notice::Notice;
use crate::import::sheet::{Column, Columns, for_each_row};
use crate::import::source::{Emit, Fact, Head, InputError, Lines, Reading, Source};
use crate::scenario::{Name, Patterns};

const SUBSCRIPTION: Column = Column::named("subscription").or(&["subscriptionname"]);
const SCHEMA: Column = Column::named("schema").or(&["sourceschema", "sourceuser", "creator"]);
const TABLE: Column = Column::named("table").or(&[
    "sourcetable",
    "sourcetablename",
    "table",
    "tables",
    "tablename",
]);

pub struct SubscriptionSheet;

pub fn columns() -> Columns {
    Columns {
        all: vec![SUBSCRIPTION, SCHEMA, TABLE],
        expected: "Subscriptions need the columns subscription and table.",
        ..Columns::needing(&[SUBSCRIPTION, TABLE], false)
    }
}

impl Source for SubscriptionSheet {
    fn recognises(&self, head: &Head, _: &Reading) -> bool {
        head.has_header(&columns())
    }

    fn read(&self, lines: Lines, _: &Reading, emit: Emit) -> Result<(), InputError> {
        let mut current = None;
        for_each_row(lines, columns(), emit, |row, emit| {
            let Some(tables) = row.name(TABLE) else {
                current = row.name(SUBSCRIPTION).map(Name::new).or(current.take());
                emit(row.line, Notice::Skipped("no table".into()).into());
                return Ok(());
            };
            let name = row.name(SUBSCRIPTION).map(Name::new).or(current.take());
            let name = name.ok_or_else(|| row.error("the first row must name its subscription"))?;
            for table in Patterns::parse(tables).0 {
                let name = name.clone();
                let table = qualified(row.name(SCHEMA), table.as_str());
                emit(row.line, Fact::Subscription(name, table));
            }
            current = Some(name);
            Ok(())
        })
    }
}
