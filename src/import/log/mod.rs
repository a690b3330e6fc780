//! Replays logs, whatever their formats. A source gives each file as a stream of `event`s.
//! `unordered` sorts those that need it, `streams` takes them from all the files in order of time,
//! and `replay` hands them to the tracker. Memory depends on the open transactions, and not on the
//! log's length.

pub mod clock;
pub mod columns;
pub mod event;
mod file;
pub mod ops;
mod repeats;
mod replay;
pub mod sheet_log;
mod source;
mod streams;
mod tables;
mod unordered;

pub use file::{Layout, LogFile};
pub use replay::replay;
pub use source::LogSource;
pub use streams::Streams;
pub use tables::Tables;
