//! Record lengths from Db2 for z/OS DDL. Whatever doesn't affect a row's length is passed over.

mod alter;
mod cards;
mod catalog;
mod column;
mod damage;
mod embedded;
mod ibm_i;
mod lexer;
mod script;
mod statements;
mod tokens;

use catalog::Catalog;
use catalog::Definition;
use column::Contents;
pub use ibm_i::refuse_dds;

use super::row::TableRow;
use crate::import::error::InputError;
use crate::import::ledger::{Fate, Ledger};
use crate::scenario::{Name, Scenario, Table};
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
    }) || embedded::has_declaration(text)
}

pub fn read(
    text: &str,
    scenario: &Scenario,
    ledger: &mut Ledger,
) -> Result<Vec<TableRow>, InputError> {
    ibm_i::refuse_generated(text)?;
    let names: Vec<Name> = scenario.table_names().iter().cloned().collect();
    let mut catalog = Catalog::beside(&names);
    for mut deck in cards::decks(text) {
        if !statements::may_matter(&deck.text) {
            if deck.text.contains(char::is_alphanumeric) {
                ledger.enter(
                    deck.first_line,
                    Fate::Aside("input that defines no table".into()),
                );
            }
            continue;
        }
        if let Some(sql) = embedded::embedded_sql(&deck.text) {
            deck.text = sql;
        }
        script::for_each_statement(&deck, ledger, |statement| catalog.run(statement))?;
    }
    embedded::require_all_columns(text, &catalog.declared)?;
    if !catalog.declared.is_empty() {
        ledger.notes.push(
            "DECLARE TABLE shows no EDITPROC and may leave out columns, so a length may be \
             short: check it against RECLENGTH."
                .into(),
        );
    }
    catalog.tables.retain(|table| !table.is_dropped);
    ledger.unmeasured = catalog.unmeasured;
    ledger.notes.extend(cautions(&catalog.tables, text));
    let mut rows = Vec::new();
    for table in &catalog.tables {
        let mut row = TableRow::new(table.line, &table.name)?;
        row.set(Table::RECORD_LENGTH, &table.record_length().to_string())?;
        rows.push(row);
    }
    Ok(rows)
}

/// What may make a real row longer than its DDL says.
fn cautions(tables: &[Definition], text: &str) -> Vec<String> {
    let named = |test: fn(&Definition) -> bool| {
        first_few(
            tables
                .iter()
                .filter(|table| test(table))
                .map(|table| &table.name),
            20,
        )
    };
    let mut cautions = Vec::new();
    let outside = named(|table| table.holds(Contents::Lob) || table.holds(Contents::Xml));
    if !outside.is_empty() {
        cautions.push(format!(
            "LOB and XML contents aren't counted in the record length of {outside}."
        ));
    }
    let unstated = named(|table| {
        table
            .columns
            .iter()
            .any(|column| column.data.lacks_inline_length())
    });
    if !unstated.is_empty() {
        cautions.push(format!(
            "If the subsystem's LOB_INLINE_LENGTH is above 0, the rows of {unstated} are \
             longer: import their RECLENGTH."
        ));
    }
    if text.contains("NUMERIC") || text.contains("numeric") {
        cautions.push(
            "NUMERIC was read as packed, as on z/OS. On IBM i it is longer: use `stageplan \
             query --system ibm-i`."
                .into(),
        );
    }
    cautions
}
