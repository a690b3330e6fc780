//! Streams a log of row changes. A format's file yields raw rows, `resolve` gives them their
//! meaning, and `order` turns them into events. Memory depends on the open transactions, and not on
//! the log's length.

mod csv;
mod order;
mod raw;
mod resolve;
mod source;

use std::ops::ControlFlow;
use std::path::Path;

use csv::CsvLog;
use order::Lanes;
use raw::Batch;
use resolve::Resolver;

use super::error::{ImportError, InputError};
use crate::quantity::Ratio;
use crate::scenario::Scenario;
use crate::staging::Event;

/// Hands the log's events to `take`. `progress` hears how much has been read, and may stop it.
pub fn read_log(
    path: &Path,
    scenario: &Scenario,
    mut progress: impl FnMut(Ratio) -> ControlFlow<()>,
    mut take: impl FnMut(Event),
) -> Result<(), ImportError> {
    let mut read = || {
        let (input, meter) = source::open(path).map_err(InputError::unreadable)?;
        let mut log = CsvLog::open(input)?;
        let mut resolver = Resolver::new(scenario);
        let mut lanes = Lanes::default();
        let mut batch = Batch::new();
        while log.fill(&mut batch)? {
            for raw in batch.rows() {
                let row = resolver
                    .resolve(&log.layout, raw)
                    .map_err(|why| raw.error(why))?;
                if let Some(row) = row {
                    take(
                        lanes
                            .event(row, &mut resolver)
                            .map_err(|why| raw.error(why))?,
                    );
                }
            }
            if progress(meter.share_read()).is_break() {
                return Err(InputError::new("the reading was stopped"));
            }
        }
        resolver.finish()
    };
    read().map_err(|error| error.in_file(path))
}

/// For a reading that nobody watches.
pub fn unwatched(_: Ratio) -> ControlFlow<()> {
    ControlFlow::Continue(())
}
