//! Scenario files: strict loading, saving that keeps the user's text, and recovery of unsaved
//! edits.

mod align;
mod atomic;
mod document;
mod error;
mod guard;
mod migration;
mod patch;
mod read;
mod recovery;
mod render;
mod schema;
mod source;
mod syntax;

pub use atomic::{fill_atomically, is_same_file, write_atomically};
pub use document::{Document, OnConflict, SaveError, Saved};
pub use error::{LoadError, TextError};
pub use read::parse;
pub use recovery::{Journal, Leftover, state_folder};
pub use render::render;
pub use schema::json_schema;
pub use source::patch;
