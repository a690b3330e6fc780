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

pub fn with_rows(table: Name, rows: RowCounts) -> Change {
    Change {
        table,
        inserts: Count(rows.inserts),
        updates: Count(rows.updates),
        deletes: Count(rows.deletes),
    }
}

/// Adds a change's rows to the change of the same table, or appends it.
pub fn add_rows(changes: &mut Vec<Change>, added: Change) {
    combine_rows(changes, added, RowCounts::add);
}

/// Raises each count of a change's table to that change's own.
pub fn raise_rows(changes: &mut Vec<Change>, seen: Change) {
    combine_rows(changes, seen, RowCounts::raise_to);
}

fn combine_rows(changes: &mut Vec<Change>, added: Change, combine: fn(&mut RowCounts, RowCounts)) {
    match changes.iter_mut().find(|own| own.table.is(&added.table)) {
        Some(own) => {
            let mut rows = rows_of(own);
            combine(&mut rows, rows_of(&added));
            *own = with_rows(own.table.clone(), rows);
        }
        None => changes.push(added),
    }
}

/// Gives one cell that stands for all the tables of some changes. With no changes, that is `*`.
pub fn joined_tables(changes: Vec<&Change>) -> Name {
    match changes[..] {
        [only] => only.table.clone(),
        _ if changes.iter().any(|change| change.is_of_any_table()) => Name::new("*"),
        _ => listed(changes.iter().flat_map(|change| change.possible_tables().0)),
    }
}

/// Gives one cell with each of some tables once. With no tables, that is `*`.
pub fn listed(tables: impl IntoIterator<Item = Name>) -> Name {
    let mut tables = Vec::from_iter(tables);
    tables.sort_by(|one, other| one.key().cmp(other.key()));
    tables.dedup_by(|one, other| one.is(other));
    if tables.is_empty() {
        return Name::new("*");
    }
    Name::new(&Patterns(tables).to_string())
}
