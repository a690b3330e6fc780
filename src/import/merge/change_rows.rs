//! A unit's changes, as counts of rows that can be added and compared.

use crate::quantity::Count;
use crate::scenario::{Change, Name, Patterns};
use crate::staging::RowCounts;

pub fn rows_of(change: &Change) -> RowCounts {
    RowCounts {
        inserts: change.inserts.0,
        updates: change.updates.0,
        deletes: change.deletes.0,
    }
}

/// Edits the rows of a table's change, which is added if there is none.
pub fn edit_rows(changes: &mut Vec<Change>, table: Name, edit: impl FnOnce(&mut RowCounts)) {
    let change = match changes.iter().position(|own| own.table.is(&table)) {
        Some(at) => &mut changes[at],
        None => changes.push_mut(Change {
            table,
            ..Change::default()
        }),
    };
    let mut rows = rows_of(change);
    edit(&mut rows);
    change.inserts = Count(rows.inserts);
    change.updates = Count(rows.updates);
    change.deletes = Count(rows.deletes);
}

/// Gives one cell with each of some tables once. With no tables, or with `*` among them, that is `*`.
pub fn listed(mut tables: Vec<Name>) -> Name {
    if tables.is_empty() || tables.iter().any(|table| table.key() == "*") {
        return Name::new("*");
    }
    tables.sort_by(|one, other| one.key().cmp(other.key()));
    tables.dedup_by(|one, other| one.is(other));
    Name::new(&Patterns(tables).to_string())
}
