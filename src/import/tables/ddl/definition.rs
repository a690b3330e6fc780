//! A table as its statements define it, and the length of its rows.

use super::column::{Contents, ROWID, TableColumn};

const ROW_HEADER: u128 = 8;

const EDITPROC: u128 = 10;

const HIDDEN_DOCID: u128 = 8;

#[derive(Clone)]
pub struct Definition {
    pub name: String,
    pub line: u64,
    pub columns: Vec<TableColumn>,
    pub has_editproc: bool,
    /// The history or archive table, whose columns Db2 changes with this one's.
    pub twin: Option<String>,
    pub is_dropped: bool,
}

impl Definition {
    pub fn holds(&self, contents: Contents) -> bool {
        self.columns
            .iter()
            .any(|column| column.data.contents == contents)
    }

    /// Db2's RECLENGTH.
    pub fn record_length(&self) -> u128 {
        let mut length = ROW_HEADER + self.columns.iter().map(TableColumn::bytes).sum::<u128>();
        if self.has_editproc {
            length += EDITPROC;
        }
        if self.holds(Contents::Lob) && !self.holds(Contents::RowId) {
            length += ROWID;
        }
        if self.holds(Contents::Xml) {
            length += HIDDEN_DOCID;
        }
        length
    }
}
