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
mod waiting;

use std::sync::Arc;

use catalog::{Catalog, Definition};
use column::Contents;
pub use ibm_i::refuse_dds;

use super::error::{ImportError, InputError, Origin};
use super::fact::{Fact, Given};
use crate::import::notice::Notice;
use crate::scenario::{Name, Table};
use crate::text::first_few;

/// Follows some files' DDL in the natural order of their names. `known` are the tables that other
/// files, or the scenario, have. Gives the files that can't be followed.
pub fn follow(
    mut scripts: Vec<(Arc<str>, String)>,
    known: &[Name],
    emit: &mut dyn FnMut(Origin, Fact),
) -> Vec<ImportError> {
    scripts.sort_by(|one, other| alphanumeric_sort::compare_str(&one.0, &other.0));
    let mut catalog = Catalog::beside(known);
    let mut stops = Vec::new();
    // A type may be created in any file, so a first pass finds the types.
    for (file, text) in scripts
        .iter()
        .filter(|(_, text)| scripts.len() > 1 && text.to_uppercase().contains(" TYPE"))
    {
        let mut scout = Catalog::beside(known);
        scout.distinct = catalog.distinct;
        _ = follow_file(file, text, &mut scout);
        catalog.distinct = scout.distinct;
    }
    for (file, text) in &scripts {
        let read = follow_file(file, text, &mut catalog);
        stops.extend(read.err().map(|error| error.in_file(&catalog.file)));
    }
    stops.extend(catalog.run_the_rest());
    catalog.tables.retain(|table| !table.is_dropped);
    for table in &catalog.tables {
        let origin = Origin::new(&table.file, table.line);
        match as_fact(table) {
            Ok(fact) => emit(origin, fact),
            Err(error) => stops.push(origin.error(error.message)),
        }
    }
    for (origin, fact) in catalog.facts {
        emit(origin, fact);
    }
    for caution in cautions(&catalog.tables) {
        emit(Origin::default(), Fact::Remark(caution));
    }
    stops
}

fn as_fact(table: &Definition) -> Result<Fact, InputError> {
    let mut given = Given::named(Table::NAME, &table.name, table.line)?;
    given.set(
        Table::RECORD_LENGTH,
        &table.record_length().to_string(),
        table.line,
    )?;
    Ok(Fact::Table(given))
}

fn follow_file(file: &Arc<str>, text: &str, catalog: &mut Catalog) -> Result<(), InputError> {
    catalog.begin_file(file);
    ibm_i::refuse_generated(text)?;
    for mut deck in cards::decks(text) {
        if !statements::may_matter(&deck.text) {
            if deck.text.contains(char::is_alphanumeric) {
                catalog.note(
                    deck.first_line,
                    Notice::Aside("input that defines no table".into()).into(),
                );
            }
            continue;
        }
        if let Some(sql) = embedded::embedded_sql(&deck.text) {
            deck.text = sql;
        }
        script::for_each_statement(&deck, |statement| catalog.run(statement))?;
    }
    embedded::require_all_columns(text, &catalog.declared)?;
    if !catalog.declared.is_empty() {
        let remark = "DECLARE TABLE shows no EDITPROC and may leave out columns, so a length may be \
                      short: check it against RECLENGTH.";
        catalog.note(0, Fact::Remark(remark.into()));
    }
    if text.contains("NUMERIC") || text.contains("numeric") {
        let remark = "NUMERIC was read as packed, as on z/OS. On IBM i it is longer: use `stageplan \
                      query --system ibm-i`.";
        catalog.note(0, Fact::Remark(remark.into()));
    }
    Ok(())
}

/// Says what may make a real row longer than its DDL says.
fn cautions(tables: &[Definition]) -> Vec<String> {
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
    cautions
}
