//! A statement that needs a table waits until some file has created that table.

use std::mem;
use std::sync::Arc;

use super::catalog::{Catalog, Waiting};
use super::tokens::Tokens;
use crate::import::error::{ImportError, InputError};

impl Catalog<'_> {
    pub fn run(&mut self, sql: Tokens) -> Result<(), InputError> {
        if let Some(table) = self.awaited_table(sql) {
            let waiting = Waiting {
                file: Arc::clone(&self.file),
                schema: self.schema.clone().or(self.sqlid.clone()),
                statement: sql.to_vec(),
            };
            self.waiting
                .entry(table.to_uppercase())
                .or_default()
                .push(waiting);
            return Ok(());
        }
        self.check_and_follow(sql)?;
        while let Some(waiting) = self.ready.pop_front() {
            self.resume(waiting)?;
        }
        Ok(())
    }

    /// Gives the table that an ALTER or a LIKE names, if no statement has created it yet.
    fn awaited_table(&self, mut sql: Tokens) -> Option<String> {
        sql.eat("EXEC SQL");
        if !sql.eat("ALTER TABLE") {
            let is_like = sql.eat("CREATE TABLE")
                && sql.name().is_ok()
                && (sql.eat("LIKE") || sql.eat("( LIKE"));
            is_like.then_some(())?;
        }
        self.qualified(&mut sql)
            .ok()
            .filter(|name| self.find(name).is_none())
    }

    /// Runs a statement as if in its own file. After an error, that file is still the current one.
    fn resume(&mut self, waiting: Waiting) -> Result<(), InputError> {
        let file = mem::replace(&mut self.file, waiting.file);
        let registers = (
            mem::replace(&mut self.schema, waiting.schema),
            self.sqlid.take(),
        );
        self.check_and_follow(Tokens::new(&waiting.statement))?;
        self.file = file;
        (self.schema, self.sqlid) = registers;
        Ok(())
    }

    /// Runs the statements whose tables never came, so that each is skipped or refused.
    pub fn run_the_rest(&mut self) -> Vec<ImportError> {
        let mut stops = Vec::new();
        for waiting in mem::take(&mut self.waiting).into_values().flatten() {
            stops.extend(
                self.resume(waiting)
                    .err()
                    .map(|error| error.in_file(&self.file)),
            );
        }
        stops
    }
}
