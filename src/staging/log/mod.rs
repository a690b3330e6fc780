//! What a log of row changes tells: its real peak, and its units of recovery.
//!
//! One `Tracker` follows the transactions. It keeps a `Level` for each subscription, asks the
//! `Classifier` which unit each transaction is, and tells an `Observer` when one ends.

mod classifier;
mod derive;
mod inputs;
mod kind;
mod level;
mod overlaps;
mod peak;
mod replay;
mod summary;
mod timeline;
mod tracker;
mod transaction;

pub use derive::{DerivedUnit, Deriver, is_named_by_import};
pub use inputs::ReplayInputs;
pub use level::{Crossing, SpaceHistory};
pub use peak::OpenUnits;
pub use replay::{LogFacts, Replay, SkippedTable};
pub use timeline::Moment;
pub use tracker::{Observer, Tracker};
pub use transaction::{Ending, Finished, Instant, Lane, PlanId, RowCounts, Transaction};
