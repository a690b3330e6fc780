//! The tables that the files have defined so far.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use foldhash::HashMap;

use super::column::{Contents, DistinctTypes, ROWID, TableColumn, unqualified};
use super::damage::{require_no_column, require_paired_brackets, unknown_option};
use super::tokens::{Token, Tokens};
use crate::import::error::{InputError, Origin};
use crate::import::fact::Fact;
use crate::import::notice::Notice;
use crate::scenario::Name;

/// How the items of a table's list that aren't columns start.
const CONSTRAINTS: &str = "\
    CONSTRAINT, PRIMARY KEY, FOREIGN KEY, UNIQUE (, CHECK (, PERIOD FOR, PERIOD SYSTEM_TIME, \
    PERIOD BUSINESS_TIME";

/// A statement whose table no file has created yet.
pub struct Waiting {
    pub file: Arc<str>,
    pub schema: Option<String>,
    pub statement: Vec<Token>,
}

#[derive(Default)]
pub struct Catalog<'a> {
    /// The file that is being followed.
    pub file: Arc<str>,
    /// The first line of the statement that is being followed.
    pub line: u64,
    pub tables: Vec<Definition>,
    pub distinct: DistinctTypes,
    pub sqlid: Option<String>,
    pub schema: Option<String>,
    /// The tables that a program declares, as it declares them.
    pub declared: Vec<Definition>,
    /// All that there is to say, but for the tables themselves.
    pub facts: Vec<(Origin, Fact)>,
    /// The waiting statements, by the table that each needs, and those whose table has just come.
    pub waiting: BTreeMap<String, Vec<Waiting>>,
    pub ready: VecDeque<Waiting>,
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

    pub fn begin_file(&mut self, file: &Arc<str>) {
        self.file = Arc::clone(file);
        self.sqlid = None;
        self.schema = None;
        self.declared.clear();
    }

    /// Reports that some or all of the current statement was passed over.
    pub fn skip(&mut self, what: String) {
        self.note(self.line, Notice::Skipped(what).into());
    }

    pub fn note(&mut self, line: u64, fact: Fact) {
        self.facts.push((Origin::new(&self.file, line), fact));
    }

    /// Gives the name of the one table that differs from this name only in having a schema or not.
    pub fn with_or_without_schema(&self, name: String) -> String {
        if self.find(&name).is_some() {
            return name;
        }
        let live = self.tables.iter().filter(|table| !table.is_dropped);
        match Vec::from_iter(live.filter(|table| may_be_one_table(&name, &table.name)))[..] {
            [only] => only.name.clone(),
            _ => name,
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
            if item.starts_with_any(CONSTRAINTS) {
                let mut after_name = item;
                after_name.until("(");
                require_no_column(after_name, &self.distinct)?;
            } else {
                columns.push(TableColumn::read(item, &self.distinct)?);
            }
        }
        Ok(columns)
    }

    /// `sql` is what follows the table's name.
    pub fn create(&mut self, name: String, mut sql: Tokens) -> Result<(), InputError> {
        let line = sql.line();
        let mut items = sql.list()?;
        if sql.starts_with_any("AS") {
            self.leave_unmeasured(&name, "its columns come from a query");
            return Ok(());
        }
        require_no_column(sql, &self.distinct)?;
        require_paired_brackets(sql)?;
        if sql.starts_with_any("LIKE") {
            items.push(sql);
        }
        let mut columns = Vec::new();
        for mut item in items {
            if !item.eat("LIKE") {
                columns.extend(self.columns(&[item])?);
                continue;
            }
            let model = self.qualified(&mut item)?;
            let Some(row) = self.find(&model) else {
                self.leave_unmeasured(&name, &format!("it is LIKE {model}, which no file creates"));
                return Ok(());
            };
            columns.extend(self.tables[row].columns.clone());
        }
        if columns.is_empty() {
            return Err(InputError::at(
                line,
                format!("CREATE TABLE {name} has no list of columns"),
            ));
        }
        if let Some(word) = unknown_option(sql) {
            self.skip(format!("only the word {word} among the options of {name}"));
        }
        self.skip_unknown_words(&columns);
        let has_editproc = sql
            .tails()
            .filter_map(Tokens::peek)
            .any(|word| word.resembles("EDITPROC"));
        self.define(Definition {
            name,
            file: Arc::clone(&self.file),
            line,
            columns,
            has_editproc,
            history: None,
            is_dropped: false,
        })
    }

    fn leave_unmeasured(&mut self, name: &str, reason: &str) {
        self.note(0, Fact::Unmeasured(Name::new(name)));
        self.skip(format!("{name}: {reason}"));
    }

    /// Where two files create one table, the longer stands.
    fn define(&mut self, mut table: Definition) -> Result<(), InputError> {
        self.ready.extend(
            self.waiting
                .remove(&table.name.to_uppercase())
                .into_iter()
                .flatten(),
        );
        if let Some(row) = self.find(&table.name) {
            let first = &self.tables[row];
            if first.file != table.file && table.record_length() < first.record_length() {
                table.is_dropped = true;
                self.tables.push(table);
                return Ok(());
            }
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

    /// A script that only drops tables may be run at any time or never, so a DROP counts only in the
    /// file that created its table.
    pub fn drop_table(&mut self, mut sql: Tokens) -> Result<(), InputError> {
        let name = self.qualified(&mut sql)?;
        let Some(row) = self
            .find(&name)
            .filter(|&row| self.tables[row].file == self.file)
        else {
            return Ok(());
        };
        self.rows.remove(&name.to_uppercase());
        self.tables[row].is_dropped = true;
        let line = self.tables[row].line;
        self.skip(format!("{name} of line {line}, which is dropped here"));
        Ok(())
    }

    pub fn rename(&mut self, mut sql: Tokens) -> Result<(), InputError> {
        let line = sql.line();
        let old = self.qualified(&mut sql)?;
        if !sql.eat("TO") {
            return Err(sql.error("RENAME needs TO and the new name"));
        }
        let schema = &old[..old.len() - unqualified(&old).len()];
        let new = format!("{schema}{}", unqualified(&sql.name()?));
        let Some(row) = self.rows.remove(&old.to_uppercase()) else {
            self.leave_unmeasured(&new, &format!("it was {old}, which no file creates"));
            return Ok(());
        };
        for table in &mut self.tables {
            if table.history.as_ref() == Some(&old) {
                table.history = Some(new.clone());
            }
        }
        self.tables[row].is_dropped = true;
        let renamed = Definition {
            name: new,
            file: Arc::clone(&self.file),
            line,
            is_dropped: false,
            ..self.tables[row].clone()
        };
        self.define(renamed)
    }

    /// A table that grows, though the file doesn't create it. Adding to its length in the scenario
    /// would add again at each import.
    pub fn lengthen_unknown(&mut self, name: &str, line: u64) -> Result<(), InputError> {
        let reason = "no file has its CREATE TABLE, so its new length is unknown";
        let created = self.tables.iter().filter(|table| !table.is_dropped);
        let created = created.map(|table| table.name.as_str());
        let mut others = created.chain(self.in_scenario.iter().map(Name::as_str));
        if let Some(known) = others.find(|other| may_be_one_table(name, other)) {
            let result = format!("{known} would stay too short: import its RECLENGTH");
            return Err(InputError::at(
                line,
                format!("{name} grows here, but {reason}, and {result}"),
            ));
        }
        self.leave_unmeasured(name, reason);
        Ok(())
    }

    /// Columns are read, but for any words in them that we don't know.
    pub fn skip_unknown_words(&mut self, columns: &[TableColumn]) {
        for column in columns {
            if let Some(word) = &column.unknown_word {
                self.skip(format!("only the word {word} in column {}", column.name));
            }
        }
    }
}

fn may_be_one_table(one: &str, other: &str) -> bool {
    let either_is_bare = !one.contains('.') || !other.contains('.');
    one.eq_ignore_ascii_case(other)
        || (either_is_bare && unqualified(one).eq_ignore_ascii_case(unqualified(other)))
}

const ROW_HEADER: u128 = 8;
const EDITPROC: u128 = 10;
const HIDDEN_DOCID: u128 = 8;

#[derive(Clone)]
pub struct Definition {
    pub name: String,
    pub file: Arc<str>,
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
