//! What a log of row changes tells: its real peak, and its kinds of unit.

mod derive;
mod event;
mod gauge;
mod kinds;
mod replay;

pub use derive::{Derived, Deriver};
pub use event::{Ending, Event, Lane, Operation};
pub use replay::{Replay, ReplayInputs, Replayer, SpacePeak};
