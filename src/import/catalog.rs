//! What the catalogs of Db2 for z/OS and IBM i mean by their values.

use super::fact::{Emit, Fact};
use crate::import::notice::Notice;
use crate::scenario::Name;

pub const CATALOG_QUERY: &str = include_str!("../../assets/db2-catalog.sql");
pub const IBM_I_QUERY: &str = include_str!("../../assets/ibm-i-catalog.sql");

/// The systems whose catalogs we can query.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum System {
    /// Db2 for z/OS
    Db2,
    /// Db2 for i
    IbmI,
}

/// A name whose schema was padded to its column's width, such as `SALES   .ORDERS`, without the
/// padding.
pub fn unpadded(name: &str) -> String {
    match name.find(['.', '/']) {
        Some(at) => format!("{}{}", name[..at].trim_end(), &name[at..]),
        None => name.to_owned(),
    }
}

/// Joins a schema to a table, unless the table's name already has one.
pub fn qualified(schema: Option<&str>, table: &str) -> Name {
    Name::new(&match schema {
        Some(schema) if !table.contains(['.', '/']) => format!("{schema}.{table}"),
        _ => unpadded(table),
    })
}

/// Skips a catalog's row if its type isn't a table whose rows are replicated, and says whether it did.
pub fn skip_unless_table(name: &str, kind: &str, system: System, line: u64, emit: Emit) -> bool {
    let (what, stands_for_a_table) = match kind.to_uppercase().as_str() {
        "V" | "VIEW" => ("a view", true),
        "A" | "ALIAS" => ("an alias", true),
        "L" => ("a logical file", true),
        "X" => ("an auxiliary table", false),
        "G" => ("a temporary table", false),
        "D" => ("an accelerator-only table", false),
        // On IBM i, P is a physical file.
        "P" if system == System::Db2 => ("Db2's hidden table for XML", false),
        _ => return false,
    };
    if stands_for_a_table {
        emit(line, Fact::Alias(Name::new(name)));
    }
    emit(line, Notice::Skipped(format!("{name}, {what}")).into());
    true
}

/// A catalog gives -1 for a statistic that hasn't been gathered, and its tools print a null as - or
/// NULL.
pub fn known(cell: &str) -> Option<&str> {
    let is_unknown = cell.replace(',', ".").parse() == Ok(-1.0)
        || cell == "-"
        || cell.eq_ignore_ascii_case("null");
    (!is_unknown).then_some(cell)
}
