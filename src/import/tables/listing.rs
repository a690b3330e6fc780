//! The output of our catalog query, found inside any listing.

use super::row::{System, TableRow, other_than_table};
use crate::import::error::{InputError, require_legible};
use crate::import::ledger::{Fate, Ledger};
use crate::quantity::Count;
use crate::scenario::Table;

pub const CATALOG_QUERY: &str = include_str!("../../../assets/db2-catalog.sql");

pub const IBM_I_QUERY: &str = include_str!("../../../assets/ibm-i-catalog.sql");

/// The query spells each tag in two pieces, so the copy of it that a listing starts with holds
/// none.
const ROW: &str = "SPLAN:ROW:";
const COUNT: &str = "SPLAN:COUNT:";
const END: &str = ":END";

pub fn is_listing(text: &str) -> bool {
    text.contains(ROW) || text.contains(COUNT)
}

pub fn read(text: &str, ledger: &mut Ledger) -> Result<Vec<TableRow>, InputError> {
    let mut rows = Vec::new();
    let mut found = 0;
    let mut promised = None;
    for (source, line) in text.lines().zip(1..) {
        let tagged = |tag| {
            let cut = "\
                this line was cut short: raise SPUFI's MAX CHAR FIELD and RECORD LENGTH, and run \
                the query again";
            let rest = source.split_once(tag).map(|(_, rest)| {
                rest.rsplit_once(END)
                    .ok_or_else(|| InputError::at(line, cut))
            });
            Ok(rest.transpose()?.map(|(fields, _)| fields))
        };
        if let Some(count) = tagged(COUNT)? {
            promised = Some(
                promised.unwrap_or(0)
                    + Count::parse(count)
                        .map_err(|why| InputError::at(line, why))?
                        .wide(),
            );
        }
        let Some(fields) = tagged(ROW)? else { continue };
        let &[kind, length, records, name] = fields
            .splitn(4, ':')
            .map(str::trim)
            .collect::<Vec<_>>()
            .as_slice()
        else {
            return Err(InputError::at(
                line,
                "this line isn't as the catalog query writes it",
            ));
        };
        require_legible(name, line)?;
        found += 1;
        if let Some(kind) = other_than_table(kind, System::Db2) {
            ledger.enter(line, Fate::Skipped(format!("{name}, {kind}")));
            continue;
        }
        let mut row = TableRow::new(line, name)?;
        row.set(Table::RECORD_LENGTH, length)?;
        row.set(Table::RECORDS, records)?;
        rows.push(row);
    }
    let advice = "raise SPUFI's MAX SELECT LINES, and run the query again";
    match promised {
        Some(promised) if promised == found => Ok(rows),
        Some(promised) if promised < found => Err(InputError::new(format!(
            "the listing has {found} tables, but its count says {promised}: run the query again"
        ))),
        Some(promised) => Err(InputError::new(format!(
            "the listing was cut short, at {found} of {promised} tables: {advice}"
        ))),
        None => Err(InputError::new(format!(
            "the listing was cut short, before its row count: {advice}"
        ))),
    }
}
