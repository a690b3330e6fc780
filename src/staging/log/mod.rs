//! What a log of row changes tells: its real peak, and its kinds of unit.

mod derive;
mod event;
mod gauge;
mod kinds;
mod meetings;
mod replay;
mod replayer;
mod timeline;
mod transaction;

pub use derive::{Derived, Deriver};
pub use event::{Ending, EventSink, Lane, LogFacts, Operation, PlanName, RowChange, SkippedTable};
pub use replay::{Replay, ReplayInputs, SpacePeak};
pub use replayer::Replayer;
pub use timeline::OpenUnits;
pub use transaction::{Instant, Transaction};
