//! Catalog listings, sheets, DDL and logs, as edits to a scenario. A failed import makes no edit.

mod account;
mod changes;
mod error;
mod files;
mod ledger;
pub mod log;
mod sheet;
mod subscriptions;
mod tables;
mod units;

use std::path::Path;

pub use account::Imported;
pub use error::ImportError;
use sheet::Input;
pub use sheet::csv_reader;
pub use tables::{CATALOG_QUERY, IBM_I_QUERY, System};
pub use units::{Merge, units_from_trace};

use crate::scenario::Scenario;

pub type Reader = fn(&Path, &Scenario) -> Result<Imported, ImportError>;

pub fn tables(path: &Path, scenario: &Scenario) -> Result<Imported, ImportError> {
    let imported = Input::open(path).and_then(|input| tables::import(&input, scenario));
    imported.map_err(|error| error.in_file(path))
}

pub fn changes(path: &Path, scenario: &Scenario) -> Result<Imported, ImportError> {
    let imported = Input::open(path).and_then(|input| changes::import(&input, scenario));
    imported.map_err(|error| error.in_file(path))
}

pub fn subscriptions(path: &Path, scenario: &Scenario) -> Result<Imported, ImportError> {
    let imported = Input::open(path).and_then(|input| subscriptions::import(&input, scenario));
    imported.map_err(|error| error.in_file(path))
}
