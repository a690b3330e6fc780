//! The rows of a CSV, TSV or xlsx file, by column.

mod delimited;
mod doubts;
mod header;
mod input;
mod intake;
mod printout;
mod row;
mod scale;
mod xlsx;

pub use header::{Column, Columns, Header, csv_reader, fold};
pub use input::Input;
pub use printout::is_printout;
pub use row::{Row, is_total};
