//! Follows ALTER TABLE.

use super::catalog::Catalog;
use super::column::{DataType, TableColumn};
use super::damage::{require_no_column, require_paired_brackets, unknown_option};
use super::tokens::Tokens;
use crate::import::error::InputError;

const VERBS: &str = "\
    ADD, ALTER, DROP, RENAME, ENABLE ARCHIVE, DISABLE ARCHIVE";
/// What else than a column ALTER TABLE can ADD.
const OTHER_ADDITIONS: &str = "\
    PARTITION, VERSIONING, SYSTEM VERSIONING, RESTRICT ON, MATERIALIZED QUERY, QUERY (, CLONE, \
    ORGANIZE BY, EXTRA ROW";

/// One clause.
enum Alteration<'a> {
    Add(Vec<TableColumn>),
    Retype(String, DataType),
    /// The inline length changes, to what this clause gives.
    Inline(String, Tokens<'a>),
    Drop(String),
    Rename(String, String),
    History(Option<String>),
    /// Any other change has here its first word that we don't know, if any.
    Other(Option<String>),
}

impl Catalog<'_> {
    pub fn alter(&mut self, mut sql: Tokens) -> Result<(), InputError> {
        require_paired_brackets(sql)?;
        let name = self.qualified(&mut sql)?;
        let name = self.with_or_without_schema(name);
        while sql.peek().is_some() {
            let clause = sql.clause(VERBS);
            if clause.starts_with_any("ALTER")
                && clause.tails().count() <= 3
                && sql.eat("DROP DEFAULT")
            {
                continue;
            }
            let alteration = self.alteration(clause)?;
            match &alteration {
                Alteration::Add(columns) => self.skip_unknown_words(columns),
                Alteration::Other(Some(word)) => {
                    self.skip(format!("only the word {word}, and what follows it"))
                }
                _ => {}
            }
            let history = self
                .find(&name)
                .and_then(|row| self.tables[row].history.clone());
            let history = history.filter(|_| !matches!(alteration, Alteration::History(_)));
            for table in [Some(&name), history.as_ref()].into_iter().flatten() {
                match self.find(table) {
                    Some(row) => self
                        .apply(&alteration, row)
                        .map_err(|why| clause.error(why))?,
                    None if alteration.lengthens() => {
                        self.lengthen_unknown(table, clause.line())?
                    }
                    None => {}
                }
            }
        }
        Ok(())
    }

    fn alteration<'a>(&self, whole: Tokens<'a>) -> Result<Alteration<'a>, InputError> {
        let mut clause = whole;
        if let Some(mut history) = ["USE HISTORY TABLE", "USE HISTORY", "ENABLE ARCHIVE USE"]
            .iter()
            .find_map(|phrase| whole.after(phrase))
        {
            return Ok(Alteration::History(Some(self.qualified(&mut history)?)));
        }
        if whole.starts_with_any("DROP VERSIONING, DROP SYSTEM VERSIONING, DISABLE ARCHIVE") {
            return Ok(Alteration::History(None));
        }
        if clause.eat("ADD COLUMN")
            || (clause.eat("ADD") && !clause.starts_with_any(OTHER_ADDITIONS))
        {
            let list = clause.list()?;
            if list.is_empty() {
                return self.columns(&[clause]).map(Alteration::Add);
            }
            require_no_column(clause, &self.distinct)?;
            return self.columns(&list).map(Alteration::Add);
        }
        if clause.eat("DROP COLUMN") {
            return clause.name().map(Alteration::Drop);
        }
        if clause.eat("RENAME COLUMN") {
            let old = clause.name()?;
            clause.eat("TO");
            return Ok(Alteration::Rename(old, clause.name()?));
        }
        if clause.eat("ALTER COLUMN") || clause.eat("ALTER") {
            let column = clause.name()?;
            clause.peek().ok_or_else(|| {
                clause.error(format!(
                    "this says nothing of column {column}: look for a stray semicolon"
                ))
            })?;
            if clause.eat("SET DATA TYPE") {
                return Ok(Alteration::Retype(
                    column,
                    DataType::read(&mut clause, &self.distinct)?,
                ));
            }
            if clause
                .tails()
                .filter_map(Tokens::peek)
                .any(|word| word.resembles("INLINE") || word.resembles("LENGTH"))
            {
                clause
                    .after("INLINE LENGTH")
                    .ok_or_else(|| clause.error("is this meant as SET INLINE LENGTH?"))?;
                return Ok(Alteration::Inline(column, clause));
            }
        }
        require_no_column(clause, &self.distinct)?;
        Ok(Alteration::Other(unknown_option(clause)))
    }

    fn apply(&mut self, alteration: &Alteration, row: usize) -> Result<(), String> {
        let table = &mut self.tables[row];
        let position = |name: &String| table.columns.iter().position(|column| column.name == *name);
        let known =
            |name| position(name).ok_or_else(|| format!("{} has no column {name}", table.name));
        match alteration {
            Alteration::Add(added) => {
                for column in added {
                    // A script may add to a history table what Db2 has already added.
                    if !table
                        .columns
                        .iter()
                        .any(|old| old.name == column.name && old.bytes() >= column.bytes())
                    {
                        table.columns.push(column.clone());
                    }
                }
            }
            Alteration::Retype(name, data) => {
                let at = known(name)?;
                // Where two files give a column's type, the longer stands.
                let before = table.columns[at].clone();
                table.columns[at].data = before.data.changed_to(*data);
                if table.file != self.file && table.columns[at].bytes() < before.bytes() {
                    table.columns[at] = before;
                }
            }
            Alteration::Inline(name, clause) => {
                let at = known(name)?;
                table.columns[at]
                    .data
                    .read_inline_length(*clause)
                    .map_err(|error| error.message)?;
            }
            Alteration::Drop(name) => table.columns.retain(|column| column.name != *name),
            Alteration::Rename(old, new) => {
                if let Some(at) = position(old) {
                    table.columns[at].name = new.clone();
                }
            }
            Alteration::History(history) => table.history = history.clone(),
            Alteration::Other(_) => {}
        }
        Ok(())
    }
}

impl Alteration<'_> {
    fn lengthens(&self) -> bool {
        match self {
            Self::Add(columns) => !columns.is_empty(),
            Self::Retype(..) | Self::Inline(..) => true,
            Self::Drop(_) | Self::Rename(..) | Self::History(_) | Self::Other(_) => false,
        }
    }
}
