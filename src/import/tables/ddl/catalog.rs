//! The tables that a file has defined so far.

use foldhash::HashMap;

use super::column::Contents;
use super::column::ROWID;
use super::column::{DistinctTypes, TableColumn, unqualified};
use super::damage::{require_no_column, require_paired_brackets, unknown_option};
use super::tokens::Tokens;
use crate::import::error::InputError;
use crate::import::ledger::Fate;
use crate::scenario::Name;
use crate::text::first_few;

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

#[derive(Default)]
pub struct Catalog<'a> {
    pub tables: Vec<Definition>,
    pub distinct: DistinctTypes,
    pub sqlid: Option<String>,
    pub schema: Option<String>,
    /// The tables that a program declares, as it declares them.
    pub declared: Vec<Definition>,
    /// Tables whose columns the file doesn't give.
    pub unmeasured: Vec<Name>,
    /// The tables before this row may have gone with their database or table space.
    pub maybe_dropped: usize,
    pub in_scenario: &'a [Name],
    rows: HashMap<String, usize>,
}

impl<'a> Catalog<'a> {
    pub fn beside(in_scenario: &'a [Name]) -> Self {
        Self {
            in_scenario,
            ..Self::default()
        }
    }

    pub fn qualified(&self, sql: &mut Tokens) -> Result<String, InputError> {
        let name = sql.name()?;
        if name.matches('{').count() != name.matches('}').count() {
            return Err(sql.error("this name isn't whole"));
        }
        let schema = self
            .schema
            .as_ref()
            .or(self.sqlid.as_ref())
            .filter(|_| !name.contains('.'));
        Ok(schema.map_or(name.clone(), |schema| format!("{schema}.{name}")))
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.rows.get(&name.to_uppercase()).copied()
    }

    pub fn columns(&self, items: &[Tokens]) -> Result<Vec<TableColumn>, InputError> {
        let mut columns = Vec::new();
        for &item in items.iter().filter(|item| item.peek().is_some()) {
            if item.starts_with_any(&CONSTRAINTS) {
                let mut after_name = item;
                after_name.until(&["("]);
                require_no_column(after_name, &self.distinct)?;
            } else {
                columns.push(TableColumn::read(item, &self.distinct)?);
            }
        }
        Ok(columns)
    }

    /// `sql` is what follows the table's name.
    pub fn create(&mut self, name: String, mut sql: Tokens) -> Result<Fate, InputError> {
        let line = sql.line();
        let mut items = sql.list()?;
        if sql.starts_with_any(&["AS"]) {
            return Ok(self.leave_unmeasured(&name, "its columns come from a query"));
        }
        require_no_column(sql, &self.distinct)?;
        require_paired_brackets(sql)?;
        if sql.starts_with_any(&["LIKE"]) {
            items.push(sql);
        }
        let mut columns = Vec::new();
        for mut item in items {
            if !item.eat("LIKE") {
                columns.extend(self.columns(&[item])?);
                continue;
            }
            let model = self.qualified(&mut item)?;
            match self.find(&model) {
                Some(model) => columns.extend(self.tables[model].columns.clone()),
                None => {
                    return Ok(self.leave_unmeasured(
                        &name,
                        &format!("it is LIKE {model}, which this file doesn't create"),
                    ));
                }
            }
        }
        if columns.is_empty() {
            return Err(InputError::at(
                line,
                format!("CREATE TABLE {name} has no list of columns"),
            ));
        }
        let fate = match unknown_option(sql) {
            Some(word) => {
                Fate::Skipped(format!("only the word {word} among the options of {name}"))
            }
            None => fate_of(&columns),
        };
        let has_editproc = sql
            .tails()
            .filter_map(Tokens::peek)
            .any(|word| word.resembles("EDITPROC"));
        self.define(Definition {
            name,
            line,
            columns,
            has_editproc,
            history: None,
            is_dropped: false,
        })?;
        Ok(fate)
    }

    fn leave_unmeasured(&mut self, name: &str, reason: &str) -> Fate {
        self.unmeasured.push(Name::new(name));
        Fate::Skipped(format!("{name}: {reason}"))
    }

    fn define(&mut self, table: Definition) -> Result<(), InputError> {
        if let Some(row) = self.find(&table.name) {
            let first = &self.tables[row];
            if row >= self.maybe_dropped && table.record_length() < first.record_length() {
                let message = format!(
                    "{} is also created on line {}, with longer rows: keep one",
                    table.name, first.line
                );
                return Err(InputError::at(table.line, message));
            }
            self.tables[row].is_dropped = true;
        }
        self.rows
            .insert(table.name.to_uppercase(), self.tables.len());
        self.tables.push(table);
        Ok(())
    }

    pub fn drop_table(&mut self, mut sql: Tokens) -> Result<Fate, InputError> {
        let name = self.qualified(&mut sql)?;
        let Some(row) = self.rows.remove(&name.to_uppercase()) else {
            return Ok(Fate::Irrelevant);
        };
        self.tables[row].is_dropped = true;
        Ok(Fate::Skipped(format!(
            "{name} of line {}, which is dropped here",
            self.tables[row].line
        )))
    }

    pub fn rename(&mut self, mut sql: Tokens) -> Result<Fate, InputError> {
        let line = sql.line();
        let old = self.qualified(&mut sql)?;
        if !sql.eat("TO") {
            return Err(sql.error("RENAME needs TO and the new name"));
        }
        let schema = &old[..old.len() - unqualified(&old).len()];
        let new = format!("{schema}{}", unqualified(&sql.name()?));
        let Some(row) = self.rows.remove(&old.to_uppercase()) else {
            return Ok(self.leave_unmeasured(
                &new,
                &format!("it was {old}, which this file doesn't create"),
            ));
        };
        for table in self
            .tables
            .iter_mut()
            .filter(|table| table.history.as_ref() == Some(&old))
        {
            table.history = Some(new.clone());
        }
        self.tables[row].is_dropped = true;
        let renamed = Definition {
            name: new,
            line,
            is_dropped: false,
            ..self.tables[row].clone()
        };
        self.define(renamed).map(|()| Fate::Read)
    }

    /// A table that grows, though the file doesn't create it. Adding to its length in the scenario
    /// would add again at each import.
    pub fn lengthen_unknown(&mut self, name: &str, line: u64) -> Result<Fate, InputError> {
        let may_be = |other: &str| {
            let either_is_bare = !name.contains('.') || !other.contains('.');
            other.eq_ignore_ascii_case(name)
                || (either_is_bare && unqualified(other).eq_ignore_ascii_case(unqualified(name)))
        };
        let reason = "its CREATE TABLE isn't in this file, so its new length is unknown";
        let created = self
            .tables
            .iter()
            .filter(|table| !table.is_dropped)
            .map(|table| table.name.as_str());
        match created
            .chain(self.in_scenario.iter().map(Name::as_str))
            .find(|other| may_be(other))
        {
            Some(known) => Err(InputError::at(
                line,
                format!(
                    "{name} grows here, but {reason}, and {known} would stay too short: import \
                     its RECLENGTH"
                ),
            )),
            None => Ok(self.leave_unmeasured(name, reason)),
        }
    }
}

/// Columns are read, but for any words in them that we don't know.
pub fn fate_of(columns: &[TableColumn]) -> Fate {
    let words: Vec<String> = columns
        .iter()
        .filter_map(|column| {
            Some(format!(
                "{} in column {}",
                column.unknown_word.as_ref()?,
                column.name
            ))
        })
        .collect();
    if words.is_empty() {
        Fate::Read
    } else {
        Fate::Skipped(format!("only the word {}", first_few(words, 3)))
    }
}

const ROW_HEADER: u128 = 8;

const EDITPROC: u128 = 10;

const HIDDEN_DOCID: u128 = 8;

#[derive(Clone)]
pub struct Definition {
    pub name: String,
    pub line: u64,
    pub columns: Vec<TableColumn>,
    pub has_editproc: bool,
    /// The history or archive table, whose columns Db2 changes with this one's.
    pub history: Option<String>,
    pub is_dropped: bool,
}

impl Definition {
    pub fn holds(&self, contents: Contents) -> bool {
        self.columns
            .iter()
            .any(|column| column.data.contents == contents)
    }

    /// Db2's RECLENGTH.
    pub fn record_length(&self) -> u128 {
        let mut length = ROW_HEADER + self.columns.iter().map(TableColumn::bytes).sum::<u128>();
        if self.has_editproc {
            length += EDITPROC;
        }
        if self.holds(Contents::Lob) && !self.holds(Contents::RowId) {
            length += ROWID;
        }
        if self.holds(Contents::Xml) {
            length += HIDDEN_DOCID;
        }
        length
    }
}
