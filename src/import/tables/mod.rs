//! `import tables`: picks the reader, and merges what it finds into the scenario.

mod ddl;
mod listing;
mod merge;
mod row;
mod sheet;

use foldhash::HashSet;
pub use listing::{CATALOG_QUERY, IBM_I_QUERY};
pub use merge::merge;
pub use row::{System, TableRow, unpadded};

use super::account::Imported;
use super::error::InputError;
use super::ledger::Ledger;
use super::sheet::Input;
use crate::scenario::{Rows, Scenario};

pub fn import(input: &Input, scenario: &Scenario) -> Result<Imported, InputError> {
    let mut ledger = Ledger::default();
    if let Input::Text { text, .. } = input {
        ddl::refuse_dds(text)?;
    }
    let rows = match input {
        Input::Text { text, .. } if listing::is_listing(text) => listing::read(text, &mut ledger)?,
        Input::Text {
            text,
            is_named_as_sheet: false,
        } if ddl::is_ddl(text) => ddl::read(text, scenario, &mut ledger)?,
        _ => sheet::read(input, &mut ledger)?,
    };
    if rows.is_empty() {
        return Err(InputError::new(match ledger.skipped().first() {
            Some(first) => format!("there is no table to import: skipped {first}"),
            None => "there is no table to import".into(),
        }));
    }
    let mut draft = scenario.clone();
    merge(&rows, &mut draft)?;
    let given = rows
        .iter()
        .map(|row| &row.table.name)
        .chain(&ledger.unmeasured);
    let given: HashSet<String> = given.map(|name| unpadded(name.key())).collect();
    let gone = scenario
        .tables()
        .filter(|(_, table)| !given.contains(&unpadded(table.name.key())));
    let (rows, names): (Vec<usize>, Vec<String>) = gone
        .map(|(id, table)| (id.0, table.name.to_string()))
        .unzip();
    let mut pruned = draft.clone();
    pruned.delete_rows(Rows::Tables, &rows);
    Ok(Imported::new(scenario, &draft, ledger).lacking(&names, scenario, &pruned))
}
