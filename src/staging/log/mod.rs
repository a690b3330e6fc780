//! What a log of row changes tells: its real peak, and its units of recovery.
//!
//! One `Tracker` follows the transactions. It keeps a `Level` for each subscription, asks the
//! `Classifier` which unit each transaction is, and tells an `Observer` when one ends.

mod classifier;
mod derive;
mod level;
mod moment;
mod observer;
mod overlaps;
mod replay;
pub mod tight;
mod timeline;
mod tracker;
mod transaction;

pub use derive::{Derived, Deriver};
pub use level::{Crossing, SpaceHistory};
pub use moment::{Moment, OpenUnits};
pub use observer::Observer;
pub use replay::{LogFacts, Replay, ReplayInputs, SkippedTable};
pub use tracker::Tracker;
pub use transaction::{Ending, Instant, Lane, Operation, PlanName, RowChange, Transaction};
