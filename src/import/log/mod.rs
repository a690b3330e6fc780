//! Streams a log of row changes. A format's `file` yields raw rows, `merge` takes them from several
//! files in order, `resolve` gives them their meaning, `order` sorts those that need it, and `lanes`
//! hands them to the tracker. Memory depends on the open transactions, and not on the log's length.

mod by_cell;
mod cells;
mod csv;
mod file;
mod json_lines;
mod lanes;
mod layout;
mod merge;
mod options;
mod order;
mod raw;
mod read;
mod reader;
mod repeats;
mod resolve;
mod sorter;
mod source;

pub use file::layout_of;
pub use layout::{Layout, has_transaction_ids, missing_columns};
pub use options::{LogOptions, Logs, Reading, parse_words};
pub use read::{observe, replay};
pub use source::text;
