//! The output of our catalog query, found inside any listing.

use crate::import::catalog::{System, known, skip_unless_table};
use crate::import::source::{Emit, Fact, Given, Head, InputError, Lines, Reading, Source};
use crate::quantity::Count;
use crate::scenario::Table;

/// The query spells each tag in two pieces, so the copy of it that a listing starts with holds
/// none.
const ROW: &str = "SPLAN:ROW:";
const COUNT: &str = "SPLAN:COUNT:";
const END: &str = ":END";

pub struct CatalogListing;

impl Source for CatalogListing {
    fn recognises(&self, head: &Head, _: &Reading) -> bool {
        head.text.contains(ROW) || head.text.contains(COUNT)
    }

    fn read(&self, lines: Lines, _: &Reading, emit: Emit) -> Result<(), InputError> {
        let mut found = 0;
        let mut promised = None;
        for numbered in lines.numbered() {
            let (text, line) = numbered?;
            if let Some(count) = between_tags(&text, COUNT, line)? {
                let count = Count::parse(count).map_err(|why| InputError::at(line, why))?;
                *promised.get_or_insert(0) += count.wide();
            }
            if let Some(fields) = between_tags(&text, ROW, line)? {
                found += 1;
                read_row(fields, line, emit)?;
            }
        }
        let advice = "raise SPUFI's MAX SELECT LINES, and run the query again";
        Err(InputError::new(match promised {
            Some(promised) if promised == found => return Ok(()),
            Some(promised) if promised < found => format!(
                "the listing has {found} tables, but its count says {promised}: run the query again"
            ),
            Some(promised) => {
                format!("the listing was cut short, at {found} of {promised} tables: {advice}")
            }
            None => format!("the listing was cut short, before its row count: {advice}"),
        }))
    }
}

fn between_tags<'a>(text: &'a str, tag: &str, line: u64) -> Result<Option<&'a str>, InputError> {
    match text.split_once(tag).map(|(_, rest)| rest.rsplit_once(END)) {
        None => Ok(None),
        Some(Some((fields, _))) => Ok(Some(fields)),
        Some(None) => Err(InputError::at(
            line,
            "this line was cut short: raise SPUFI's MAX CHAR FIELD and RECORD LENGTH, and run \
                 the query again",
        )),
    }
}

fn read_row(fields: &str, line: u64, emit: Emit) -> Result<(), InputError> {
    let [kind, length, records, name] = Vec::from_iter(fields.splitn(4, ':').map(str::trim))[..]
    else {
        return Err(InputError::at(
            line,
            "this line isn't as the catalog query writes it",
        ));
    };
    if !skip_unless_table(name, kind, System::Db2, line, emit) {
        let mut table = Given::named(Table::NAME, name, line)?;
        for (key, text) in [(Table::RECORD_LENGTH, length), (Table::RECORDS, records)] {
            if let Some(text) = known(text) {
                table.set(key, text, line)?;
            }
        }
        emit(line, Fact::Table(table));
    }
    Ok(())
}
