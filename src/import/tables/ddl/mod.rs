//! Record lengths from Db2 for z/OS DDL. Whatever doesn't affect a row's length is passed over.

mod cards;
mod column;
mod definition;
mod embedded;
mod lexer;
mod statements;
mod tokens;

use column::Contents;
use statements::Catalog;

use super::row::TableRow;
use crate::import::error::InputError;
use crate::import::ledger::{Fate, Ledger};
use crate::scenario::Table;
use crate::text::first_few;

pub fn is_ddl(text: &str) -> bool {
    let is_any =
        |word: &str, of: &[&str]| of.iter().any(|keyword| word.eq_ignore_ascii_case(keyword));
    let words = || {
        text.split(|c: char| !c.is_ascii_alphabetic())
            .filter(|word| !word.is_empty())
    };
    words().zip(words().skip(1)).any(|(first, second)| {
        (is_any(first, &["CREATE", "ALTER", "REPLACE"]) && is_any(second, &["TABLE"]))
            || (is_any(first, &["SQL"]) && is_any(second, &["DECLARE"]))
    })
}

pub fn read(text: &str, ledger: &mut Ledger) -> Result<Vec<TableRow>, InputError> {
    let mut catalog = Catalog::default();
    for mut deck in cards::decks(text) {
        if !statements::may_matter(&deck.text) {
            if deck.text.contains(char::is_alphanumeric) {
                ledger.enter(
                    deck.first_line,
                    Fate::Skipped("input that defines no table".into()),
                );
            }
            continue;
        }
        if let Some(sql) = embedded::embedded_sql(&deck.text) {
            deck.text = sql;
        }
        lexer::for_each_statement(&deck, ledger, |statement| catalog.run(statement))?;
    }
    if catalog.has_declarations {
        ledger.notes.push(
            "DECLARE TABLE shows no EDITPROC and may leave out columns, so a length may be \
             short: check it against RECLENGTH."
                .into(),
        );
    }
    let mut outside = catalog
        .tables
        .iter()
        .filter(|t| t.holds(Contents::Lob) || t.holds(Contents::Xml))
        .peekable();
    if outside.peek().is_some() {
        let names = first_few(outside.map(|table| &table.name), 20);
        ledger.notes.push(format!(
            "LOB and XML contents aren't counted in the record length of {names}."
        ));
    }
    let mut rows = Vec::new();
    for table in &catalog.tables {
        let mut row = TableRow::new(table.line, &table.name)?;
        row.set(Table::RECORD_LENGTH, &table.record_length().to_string())?;
        rows.push(row);
    }
    Ok(rows)
}
