//! Catalog listings, sheets, DDL and logs, as edits to a scenario. Each importer changes one
//! `Draft`, so that several can be joined, and a failed import makes no edit.

mod all;
mod changes;
mod detect;
mod draft;
mod error;
mod files;
mod ledger;
pub mod log;
mod peaks;
mod sheet;
mod spill;
mod subscriptions;
mod summary;
mod tables;
mod units;

use std::path::Path;

pub use all::{Sources, all};
use draft::Draft;
pub use error::ImportError;
use error::InputError;
use sheet::Input;
pub use sheet::csv_reader;
pub use summary::Imported;
pub use tables::{CATALOG_QUERY, IBM_I_QUERY, System};
pub use units::Merge;

use crate::plan::evaluate;
use crate::quantity::{Count, Progress};
use crate::scenario::Scenario;

type Importer = fn(&Input, &mut Draft) -> Result<(), InputError>;

fn read_into(draft: &mut Draft, path: &Path, importer: Importer) -> Result<(), ImportError> {
    let read = Input::open(path).and_then(|input| {
        if detect::is_our_workbook(&input)? {
            return Err(InputError::new(
                "this is a workbook that stageplan exported, and those are not read back: make \
                 the change in the scenario",
            ));
        }
        let before = draft.scenario.clone();
        importer(&input, draft)?;
        if before.subscriptions != draft.scenario.subscriptions
            && let (Ok(old), Ok(new)) = (evaluate(&before), evaluate(&draft.scenario))
        {
            old.forget_waiting(&new, &mut draft.scenario);
            draft.ledger.notes.extend(old.lost_waiting(&draft.scenario));
        }
        Ok(())
    });
    read.map_err(|error| error.in_file(path))
}

fn one_file(path: &Path, scenario: &Scenario, importer: Importer) -> Result<Imported, ImportError> {
    let mut draft = Draft::of(scenario);
    read_into(&mut draft, path, importer)?;
    Ok(Imported::new(scenario, &draft))
}

pub fn tables(path: &Path, scenario: &Scenario) -> Result<Imported, ImportError> {
    one_file(path, scenario, tables::import)
}

pub fn changes(path: &Path, scenario: &Scenario) -> Result<Imported, ImportError> {
    one_file(path, scenario, changes::import)
}

pub fn subscriptions(path: &Path, scenario: &Scenario) -> Result<Imported, ImportError> {
    one_file(path, scenario, subscriptions::import)
}

pub fn peaks(path: &Path, scenario: &Scenario) -> Result<Imported, ImportError> {
    one_file(path, scenario, peaks::import)
}

pub fn logs(
    logs: &log::Logs,
    merge: Merge,
    scenario: &Scenario,
    progress: Progress,
) -> Result<Imported, ImportError> {
    let mut draft = Draft::of(scenario);
    let replay = units::import(logs, merge, &mut draft, progress)?;
    let events = Count(replay.last.event).of("event");
    let note = format!("Read {events}. A log is a sample: a busier day may need more.");
    draft.ledger.notes.push(note);
    draft
        .ledger
        .notes
        .extend(all::outcome(&draft.scenario, Some(&replay)));
    Ok(Imported::new(scenario, &draft))
}
