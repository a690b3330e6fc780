//! `import tables`: picks the reader, and merges what it finds into the scenario.

mod ddl;
mod listing;
mod row;
mod sheet;

use std::sync::Arc;

pub use listing::{CATALOG_QUERY, IBM_I_QUERY};
pub use row::merge;
pub use row::{System, TableRow, known, unpadded};

use super::draft::Draft;
use super::error::InputError;
use super::sheet::Input;
use crate::scenario::{Name, Table};
use crate::text::first_few;

pub use ddl::is_ddl;
pub use listing::is_listing;
pub use sheet::{RECORD_LENGTH, columns};

pub fn import(input: &Input, draft: &mut Draft) -> Result<(), InputError> {
    if let Input::Text { text, .. } = input {
        ddl::refuse_dds(text)?;
    }
    let ledger = &mut draft.ledger;
    let rows = match input {
        Input::Text { text, .. } if is_listing(text) => listing::read(text, ledger)?,
        Input::Text {
            text,
            is_named_as_sheet,
        } if is_ddl(text) && !(*is_named_as_sheet && input.has_header(&columns())) => {
            ddl::read(text, &draft.scenario, ledger)?
        }
        _ => sheet::read(input, ledger)?,
    };
    if rows.is_empty() {
        let causes = if ledger.skipped_data.is_empty() {
            ledger.skipped()
        } else {
            &ledger.skipped_data
        };
        // A table that we can't measure comes before a view.
        let mut causes = Vec::from_iter(causes);
        causes.sort_by_cached_key(|cause| {
            !ledger
                .unmeasured
                .iter()
                .take(3)
                .any(|name| cause.contains(name.as_str()))
        });
        return Err(InputError::new(match first_few(causes, 3) {
            causes if causes.is_empty() => "there is no table to import".into(),
            causes => format!("there is no table to import: skipped {causes}"),
        }));
    }
    let ids = merge(&rows, &mut draft.scenario)?;
    let key = |name: &Name| unpadded(name.key());
    for name in &ledger.unmeasured {
        draft.tables.entry(key(name)).or_default();
    }
    let mut disputed = Vec::new();
    for (row, id) in rows.iter().zip(ids) {
        let earlier = draft.tables.entry(key(&row.table.name)).or_default();
        if row.gives(Table::RECORD_LENGTH) {
            let length = &mut Arc::make_mut(&mut draft.scenario.tables)[id.0].record_length;
            if let Some(earlier) = earlier.filter(|earlier| earlier != length) {
                *length = earlier.max(*length);
                disputed.push(&row.table.name);
            }
            *earlier = Some(*length);
        }
    }
    if !disputed.is_empty() {
        let names = first_few(disputed, 10);
        ledger.notes.push(format!(
            "Another file has another record length for {names}: the larger is kept."
        ));
    }
    Ok(())
}
