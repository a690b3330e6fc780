//! The inputs to a DataLoader/MX load.

use super::Name;
use super::record::{Named, Shared, optional, record, required, usual};
use super::value::words;
use crate::quantity::{Bytes, Count, Decimal};

record! {
    pub struct Load as "load section" {
        /// The table to load. Its record length is the converted length.
        Value table: Name => required("Table").names(Named::Table);
        /// load fills an empty table through import; maintenance inserts or updates through
        /// workers.
        Value mode: LoadMode => usual("Mode");
        /// The length of a record in the sources, in bytes.
        Value input_record_length: Bytes = Bytes(1) => required("Input length").positive().length();
        /// The input files.
        List sources: Shared<Source> => optional("Sources");
        /// The table's partitions, for a load.
        List partitions: Shared<Partition> => optional("Partitions");
        /// Worker processes for each source, for maintenance.
        Value workers: Option<Count> => optional("Workers").positive().at_most(9_999);
        /// Rows in a transaction: the -T option.
        Value transaction_rows: Count = Count(500) => optional("Transaction rows").positive();
        /// The format file for import. Without it: the last part of the table's name, then .fmt.
        Value format_file: Option<String> => optional("Format file");
        /// Records a second for one process, from the statistics report. Without them there are no
        /// times.
        Section rates: Rates => optional("Rates");
        /// How long the load may take, in minutes.
        Value window_minutes: Option<Count> => optional("Window").positive().at_most(1_000_000);
    }
}

record! {
    pub struct Source as "source" {
        /// The input file's name.
        Value file: String => required("File");
        /// The records in it.
        Value records: Count => required("Records");
        /// fixed, for records of the input length; text, for lines; or structured, for a Guardian
        /// file whose records the file system keeps apart. With none, each block counts as one record.
        Value layout: Option<SourceLayout> => optional("Layout");
    }
}

record! {
    pub struct Partition as "partition" {
        /// The partition's lowest key. One partition must have the empty key.
        Value first_key: String => required("First key");
        /// The CPU of the partition's disk, from 0 to 15.
        Value cpu: Option<Count> => optional("CPU").at_most(15);
        /// The partition's share of the records. Give every partition one, or none for equal shares.
        Value share_percent: Option<Decimal> => optional("Share %").at_most(100);
    }
}

const FASTEST_RATE: u64 = 1_000_000_000;

record! {
    pub struct Rates as "set of rates" {
        /// Records a second that one initial process reads.
        Value read: Option<Count> => optional("Read rate").positive().at_most(FASTEST_RATE);
        /// Records a second that one process converts.
        Value convert: Option<Count> => optional("Convert rate").positive().at_most(FASTEST_RATE);
        /// Records a second that one process writes.
        Value write: Option<Count> => optional("Write rate").positive().at_most(FASTEST_RATE);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LoadMode {
    #[default]
    Load,
    Maintenance,
}

words!(
    LoadMode,
    "load or maintenance",
    Load = "load",
    Maintenance = "maintenance"
);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceLayout {
    Fixed,
    Text,
    Structured,
}

words!(
    SourceLayout,
    "fixed, text or structured",
    Fixed = "fixed",
    Text = "text",
    Structured = "structured"
);

impl Load {
    /// Two imports into one empty table collide in fast-load mode, so only one import may use it.
    pub fn is_fast(&self) -> bool {
        self.mode == LoadMode::Load && self.partitions.len() == 1
    }
}

impl Source {
    /// Splits the file's name from any modifiers that follow it in brackets.
    pub fn name_and_modifiers(&self) -> (&str, &str) {
        let split = self
            .file
            .split_once('(')
            .filter(|_| self.file.ends_with(')'));
        split.unwrap_or((&self.file, ""))
    }

    /// DataLoader/MX knows a Guardian file by how its name starts (its manual, page 26).
    pub fn is_guardian(&self) -> bool {
        ["$", "\\", "=", "/G", "/E"]
            .iter()
            .any(|start| self.file.starts_with(start))
    }
}
