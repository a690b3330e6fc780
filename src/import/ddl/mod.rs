//! Record lengths from Db2 for z/OS DDL. Whatever doesn't affect a row's length is passed over.

mod cards;
mod column;
mod lexer;
mod statements;
mod tokens;

use column::{Column, Contents};
use statements::Catalog;

use super::summary::Remarks;
use super::tables::Given;
use super::{Flaw, require_legible};
use crate::scenario::Name;
use crate::text::first_few;

const ROW_HEADER: u128 = 8;
const EDITPROC: u128 = 10;
const HIDDEN_DOCID: u128 = 8;

#[derive(Clone)]
struct Definition {
    name: String,
    line: u64,
    columns: Vec<Column>,
    has_editproc: bool,
}

impl Definition {
    fn holds(&self, contents: Contents) -> bool {
        self.columns
            .iter()
            .any(|column| column.data.contents == contents)
    }

    /// Db2's RECLENGTH.
    fn record_length(&self) -> u128 {
        let has_hidden_rowid = self.holds(Contents::Lob) && !self.holds(Contents::RowId);
        let extras = [
            (self.has_editproc, EDITPROC),
            (has_hidden_rowid, column::ROWID),
            (self.holds(Contents::Xml), HIDDEN_DOCID),
        ];
        ROW_HEADER
            + self.columns.iter().map(Column::bytes).sum::<u128>()
            + extras
                .iter()
                .filter(|(applies, _)| *applies)
                .map(|(_, bytes)| bytes)
                .sum::<u128>()
    }
}

pub fn is_ddl(text: &str) -> bool {
    let is_any =
        |word: &str, of: &[&str]| of.iter().any(|keyword| word.eq_ignore_ascii_case(keyword));
    let words = || {
        text.split(|c: char| !c.is_ascii_alphabetic())
            .filter(|word| !word.is_empty())
    };
    words()
        .zip(words().skip(1))
        .any(|(verb, noun)| is_any(noun, &["TABLE"]) && is_any(verb, &["CREATE", "ALTER"]))
}

pub fn read(text: &str, remarks: &mut Remarks) -> Result<Vec<Given>, Flaw> {
    let mut catalog = Catalog::default();
    for deck in cards::decks(text)
        .iter()
        .filter(|deck| statements::may_matter(&deck.text))
    {
        lexer::for_each_statement(deck, |statement| catalog.run(statement))?;
    }
    remarks.skipped = catalog.skipped;
    let mut outside = catalog
        .tables
        .iter()
        .filter(|t| t.holds(Contents::Lob) || t.holds(Contents::Xml))
        .peekable();
    if outside.peek().is_some() {
        let names = first_few(outside.map(|table| &table.name), 20);
        remarks.notes.push(format!(
            "LOB and XML contents aren't counted in the record length of {names}."
        ));
    }
    let given = |table: &Definition| {
        require_legible(&table.name, table.line)?;
        let values = vec![("record_length", table.record_length().to_string())];
        Ok(Given {
            line: table.line,
            name: Name::new(&table.name),
            values,
        })
    };
    catalog.tables.iter().map(given).collect()
}
