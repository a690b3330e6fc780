//! Follows the statements that define or alter a table.

use foldhash::HashMap;

use super::column::{DataType, DistinctTypes, TableColumn, unqualified};
use super::definition::Definition;
use super::tokens::{TokenKind, Tokens};
use crate::import::error::InputError;
use crate::import::ledger::Fate;

/// How the items of a table's list that aren't columns start.
const CONSTRAINTS: [&str; 8] = [
    "CONSTRAINT",
    "PRIMARY KEY",
    "FOREIGN KEY",
    "UNIQUE (",
    "CHECK (",
    "PERIOD FOR",
    "PERIOD SYSTEM_TIME",
    "PERIOD BUSINESS_TIME",
];
/// What else ALTER TABLE can ADD.
const OTHER_ADDITIONS: [&str; 8] = [
    "PARTITION",
    "VERSIONING",
    "SYSTEM VERSIONING",
    "RESTRICT ON",
    "MATERIALIZED QUERY",
    "QUERY (",
    "CLONE",
    "ORGANIZE BY",
];
const ALTERATIONS: [&str; 4] = ["ADD", "ALTER", "DROP", "RENAME"];

/// Whether a deck may hold SQL that matters. Others hold TSO commands and utility statements, with
/// rules of their own.
pub fn may_matter(deck: &str) -> bool {
    let deck = deck.to_uppercase();
    [
        "CREATE", "ALTER", "RENAME", "SQLID", "SCHEMA", "DECLARE", "DROP", "CHAR", "ADD ",
    ]
    .iter()
    .any(|word| deck.contains(word))
}

#[derive(Default)]
pub struct Catalog {
    pub tables: Vec<Definition>,
    pub has_declarations: bool,
    skipped: Option<String>,
    rows: HashMap<String, usize>,
    distinct: DistinctTypes,
    sqlid: Option<String>,
    schema: Option<String>,
}

impl Catalog {
    pub fn run(&mut self, mut sql: Tokens) -> Result<Fate, InputError> {
        let others = [
            ("CREATE VIEW", "a view"),
            ("CREATE ALIAS", "an alias"),
            ("CREATE AUX TABLE", "an auxiliary table"),
            ("CREATE AUXILIARY TABLE", "an auxiliary table"),
            ("CREATE GLOBAL TEMPORARY TABLE", "a temporary table"),
        ];
        if sql.eat("CREATE TABLE") {
            let name = self.qualified(&mut sql)?;
            self.create(name, sql)?;
        } else if sql.eat("DECLARE") {
            let name = self.qualified(&mut sql)?;
            if sql.eat("TABLE") {
                self.has_declarations = true;
                self.create(name, sql)?;
            }
        } else if sql.eat("ALTER TABLE") {
            self.alter(sql)?;
        } else if sql.eat("RENAME TABLE") {
            self.rename(sql)?;
        } else if sql.eat("CREATE TYPE") || sql.eat("CREATE DISTINCT TYPE") {
            let name = sql.name()?;
            // An array type is no column's type, so it is no error until a column uses it.
            let source = sql
                .eat("AS")
                .then(|| DataType::read(&mut sql, &self.distinct).ok())
                .flatten();
            self.distinct
                .extend(source.map(|source| (unqualified(&name).to_owned(), source)));
        } else if let Some((_, kind)) = others.iter().find(|(start, _)| sql.eat(start)) {
            self.skipped = Some(format!("{}, {kind}", self.qualified(&mut sql)?));
        } else if let Some(value) = sql.after("SET CURRENT SQLID") {
            self.sqlid = register_value(value);
        } else if let Some(value) = ["SET SCHEMA", "SET CURRENT SCHEMA", "SET CURRENT_SCHEMA"]
            .iter()
            .find_map(|set| sql.after(set))
        {
            self.schema = register_value(value);
        }
        Ok(self.skipped.take().map_or(Fate::Read, Fate::Skipped))
    }

    fn qualified(&self, sql: &mut Tokens) -> Result<String, InputError> {
        let name = sql.name()?;
        let schema = self
            .schema
            .as_ref()
            .or(self.sqlid.as_ref())
            .filter(|_| !name.contains('.'));
        Ok(schema.map_or(name.clone(), |schema| format!("{schema}.{name}")))
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.rows.get(&name.to_uppercase()).copied()
    }

    fn columns(&self, items: Vec<Tokens>) -> Result<Vec<TableColumn>, InputError> {
        let items = items
            .into_iter()
            .filter(|item| item.peek().is_some() && !item.starts_with_any(&CONSTRAINTS));
        items
            .map(|item| TableColumn::read(item, &self.distinct))
            .collect()
    }

    fn create(&mut self, name: String, mut sql: Tokens) -> Result<(), InputError> {
        let line = sql.line();
        let mut items = sql.list()?;
        let mut like = items
            .first_mut()
            .filter(|item| item.starts_with_any(&["LIKE"]))
            .map_or(sql, |item| *item);
        let columns = if like.eat("LIKE") {
            let model = self.qualified(&mut like)?;
            let columns = self
                .find(&model)
                .map(|model| self.tables[model].columns.clone());
            columns.ok_or(format!(
                "it is LIKE {model}, which this file doesn't create"
            ))
        } else if sql.starts_with_any(&["AS"]) {
            Err("its columns come from a query".into())
        } else if items.iter().all(|item| item.peek().is_none()) {
            return Err(InputError::at(
                line,
                format!("CREATE TABLE {name} has no list of columns"),
            ));
        } else {
            Ok(self.columns(items)?)
        };
        match columns {
            Err(reason) => self.skipped = Some(format!("{name}: {reason}")),
            Ok(columns) => {
                let row = *self
                    .rows
                    .entry(name.to_uppercase())
                    .or_insert(self.tables.len());
                let table = Definition {
                    name,
                    line,
                    columns,
                    has_editproc: sql.after("EDITPROC").is_some(),
                };
                match self.tables.get_mut(row) {
                    Some(dropped) => *dropped = table,
                    None => self.tables.push(table),
                }
            }
        }
        Ok(())
    }

    fn rename(&mut self, mut sql: Tokens) -> Result<(), InputError> {
        let old = self.qualified(&mut sql)?;
        if let Some(row) = self
            .rows
            .remove(&old.to_uppercase())
            .filter(|_| sql.eat("TO"))
        {
            let schema = &old[..old.len() - unqualified(&old).len()];
            self.tables[row].name = format!("{schema}{}", unqualified(&sql.name()?));
            self.rows.insert(self.tables[row].name.to_uppercase(), row);
        }
        Ok(())
    }

    fn alter(&mut self, mut sql: Tokens) -> Result<(), InputError> {
        let name = self.qualified(&mut sql)?;
        let mut unknown = Vec::new();
        let row = self.find(&name);
        let mut lengthens = false;
        while let Some(verb) = sql.step() {
            let mut clause = sql.until(&ALTERATIONS);
            let is_column = clause.eat("COLUMN");
            let added = match verb.is("ADD") {
                true if is_column || !clause.starts_with_any(&OTHER_ADDITIONS) => {
                    let list = clause.list()?;
                    self.columns(if list.is_empty() { vec![clause] } else { list })?
                }
                _ => vec![],
            };
            let columns = row.map_or(&mut unknown, |row| &mut self.tables[row].columns);
            lengthens |= !added.is_empty() || clause.after("SET DATA TYPE").is_some();
            columns.extend(added);
            let named = clause
                .name()
                .ok()
                .and_then(|name| columns.iter().position(|column| column.name == name));
            match named {
                Some(at) if verb.is("DROP") && is_column => _ = columns.remove(at),
                Some(at) if verb.is("RENAME") && clause.eat("TO") => {
                    columns[at].name = clause.name()?
                }
                Some(at) if verb.is("ALTER") && clause.eat("SET DATA TYPE") => {
                    columns[at].data = DataType::read(&mut clause, &self.distinct)?;
                }
                Some(at) if verb.is("ALTER") => columns[at].data.read_inline_length(clause)?,
                _ => {}
            }
        }
        if lengthens && row.is_none() {
            // Adding to a length in the scenario would add again at each import.
            let reason = "its CREATE TABLE isn't in this file, so its new length is unknown";
            self.skipped = Some(format!("ALTER TABLE {name}: {reason}"));
        }
        Ok(())
    }
}

/// The name that SET gives a register, unless it is one that only Db2 knows.
fn register_value(mut sql: Tokens) -> Option<String> {
    sql.eat("=");
    let is_known = !sql.starts_with_any(&["USER", "SESSION_USER", "DEFAULT", "CURRENT", ":"]);
    sql.peek()
        .filter(|token| is_known && token.kind != TokenKind::End)
        .map(|token| token.text.clone())
}
