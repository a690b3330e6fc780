//! What the formats of a sheet have in common.

use csv::StringRecord;

use crate::import::error::InputError;

/// What some cells are, and the line on which they start.
pub enum Record {
    Title(u64),
    /// A printout has headings for each result, and JSON lines may bring new keys at any line.
    Headings(u64),
    Row(u64),
}

pub trait Records: Send {
    /// Puts the next record into `cells`, or gives `None` at the end.
    fn read(&mut self, cells: &mut StringRecord) -> Result<Option<Record>, InputError>;
}
