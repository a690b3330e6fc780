//! Rows under a header, for the sources that read a sheet. The sheet may be delimited text, a
//! workbook's, a SELECT's printout or JSON lines.

mod cells;
mod column;
mod delimited;
mod head;
mod header;
mod json_lines;
mod printout;
mod reader;
mod records;
mod row;
mod rows;
mod scale;
mod typed;
mod unread_numbers;

pub use column::{Column, Columns, Content, NONE, fold};
pub use delimited::csv_reader;
pub use head::Head;
pub use header::{Header, Place};
pub use row::{Row, is_total};
pub use rows::Sheet;
pub use scale::{is_scale, size_unit_in};
pub use typed::for_each_row;
