//! A site's files, as changes to a scenario. Every file comes in one way:
//!
//!     file -> Lines -> Source -> Fact -> pipeline -> Draft, and one summary
//!
//! A format is one file in `sources`. `gather` hands each file to its source, and `merge` puts the
//! facts into the draft. `sheet`, `workbook`, `ddl` and `log` hold what several sources share.

mod accounted;
mod catalog;
mod dates;
mod ddl;
mod draft;
mod error;
mod fact;
mod facts;
mod file_spans;
mod files;
mod gather;
mod jobs;
mod kind;
mod lines;
mod log;
mod merge;
mod notice;
mod options;
mod ours;
mod pipeline;
mod remarks;
mod sheet;
mod sorter;
mod source;
mod sources;
mod spill;
mod summary;
mod table_finder;
mod unread;
mod workbook;

pub use catalog::{CATALOG_QUERY, IBM_I_QUERY, System};
pub use error::ImportError;
pub use kind::InputKind;
pub use log::clock::Clock;
pub use options::{Logs, ReadOptions, Sources};
pub use ours::require_replaceable;
pub use pipeline::{import, job_logs, replay};
pub use sheet::csv_reader;
pub use summary::Imported;
