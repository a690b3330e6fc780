//! Plans a parallel load with HPE NonStop's DataLoader/MX.

mod check;
mod processes;
mod timing;

pub use processes::{Process, Role, shell_word};
pub use timing::{BUFFERED_READERS, Stage, StageTime, Timing};

use crate::quantity::{Bytes, Count};
use crate::scenario::{Load, LoadMode, Owner, Place, Problem, Table, TableId};

/// The size of the messages that the processes exchange.
pub const MESSAGE: Bytes = Bytes(32_000);

/// How many whole records a message holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blocking {
    pub record_length: Bytes,
    pub records: Count,
    pub bytes: Bytes,
}

impl Blocking {
    fn new(record_length: Bytes) -> Result<Self, String> {
        match MESSAGE.0 / record_length.0 {
            0 => Err(format!(
                "a record of {record_length} bytes can't fit a DataLoader/MX message of \
                 {MESSAGE} bytes"
            )),
            records => Ok(Self {
                record_length,
                records: Count(records),
                bytes: Bytes(records * record_length.0),
            }),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadPlan {
    pub input: Blocking,
    pub output: Blocking,
    pub records: Count,
    /// The records that each partition gets, rounded up. Empty in maintenance.
    pub partition_records: Vec<Count>,
    /// The lines of the KEYRANGE file. Empty in maintenance.
    pub key_ranges: Vec<String>,
    /// The processes are in the order in which they start.
    pub processes: Vec<Process>,
    /// There is no timing without rates.
    pub timing: Option<Timing>,
}

impl LoadPlan {
    pub fn new(load: &Load, id: TableId, table: &Table) -> Result<Self, Problem> {
        let blocking =
            |length, place: Place| Blocking::new(length).map_err(|why| place.problem(why));
        let place = Owner::Load.at(Load::INPUT_RECORD_LENGTH);
        let input = blocking(load.input_record_length, place)?;
        let output = blocking(table.record_length, id.at(Table::RECORD_LENGTH))?;
        check::check(load)?;
        let overflow = Owner::Load.at(Load::SOURCES).overflow();
        let records =
            Count::sum(load.sources.iter().map(|source| source.records)).map_err(&overflow)?;
        let mut partition_records = vec![];
        let mut key_ranges = vec![];
        if load.mode == LoadMode::Load {
            partition_records = timing::partition_records(load, records);
            key_ranges = processes::key_ranges(load);
        }
        Ok(Self {
            input,
            output,
            records,
            key_ranges,
            processes: processes::processes(load, &table.name),
            timing: Timing::new(load, records, &partition_records).map_err(&overflow)?,
            partition_records,
        })
    }
}
