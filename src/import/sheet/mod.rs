//! The rows of a CSV, TSV or xlsx file, by column.

mod column;
mod delimited;
mod header;
mod input;
mod printout;
mod reader;
mod row;
mod scale;
mod xlsx;

pub use column::{Column, fold};
pub use header::{Columns, Header, csv_reader};
pub use input::Input;
pub use printout::is_printout;
pub use row::{Row, is_total};
