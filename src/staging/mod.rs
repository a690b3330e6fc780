//! Sizes the staging spaces of IBM's CDC for Db2 for z/OS. docs/method.md says which rules are
//! IBM's and which are ours.

mod derive;
mod engine;
mod estimate;
mod fit;
mod formula;
mod membership;
mod replay;
mod sizing;
mod trace;

pub use derive::{Derived, derive};
pub use engine::{
    AuxiliaryStorage, CONTROL_BYTES, IMAGES_PER_UPDATE, KEYWORD, Rounding, RowKind,
    STORAGE_KEYWORD, StageSize,
};
pub use estimate::Estimate;
pub use fit::{Fit, Obstacle, Remedy, fit};
pub use formula::{Piece, UnitVolume, Volumes};
pub use membership::Membership;
pub use replay::{OpenUnits, Replay, replay};
pub use sizing::{Runway, Share, Space, StagingPlan, Workload};
pub use trace::{Event, Operation};
