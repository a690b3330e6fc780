//! Sizes the staging spaces of IBM's CDC for Db2 for z/OS. docs/method.md says which rules are
//! IBM's and which are ours.

mod derive;
mod estimate;
mod fit;
mod formula;
mod keyword;
mod membership;
mod replay;
mod sizing;
mod trace;

pub use derive::{Derived, derive};
pub use estimate::Estimate;
pub use fit::{Fit, Obstacle, Remedy, fit};
pub use formula::{CONTROL_BYTES, Piece, RowKind, UnitVolume, Volumes};
pub use keyword::{AuxiliaryStorage, Keyword, StageSize};
pub use membership::Membership;
pub use replay::{OpenUnits, Replay, replay};
pub use sizing::{Runway, Share, Space, StagingPlan, Workload};
pub use trace::{Event, Operation};
