//! Sizes the staging spaces of IBM's CDC for Db2 for z/OS. docs/method.md says which rules are
//! IBM's and which are ours.

mod cap;
mod causes;
mod commits;
mod demand;
mod engine;
mod estimate;
mod fit;
mod formula;
mod inputs;
mod job_log;
mod log;
mod membership;
mod outage;
mod questions;
mod size;
mod sizing;
mod space;
mod trend;

pub use cap::{Marks, cap, keyword_in_force};
pub use causes::{CanGrow, Cause};
pub use commits::Pieces;
pub use demand::Share;
pub use engine::{
    AT_CAP_MESSAGE, AuxiliaryStorage, CONFIGURATION_MEMBER, CONTROL_BYTES, IMAGES_PER_UPDATE,
    KEYWORD, Keyword, NEAR_CAP_MESSAGE, Rounding, RowKind, STORAGE_KEYWORD, STORAGE_MEMBER,
    size_covering,
};
pub use estimate::Estimate;
pub use fit::{Commits, Fit, Remedy, SENSIBLE_COMMIT, fit, most_groups};
pub use formula::{OverflowAt, UnitVolume, Volumes};
pub use inputs::Workload;
pub use job_log::{JobLog, LongTransaction, Warning, Who};
pub use log::{
    Crossing, DerivedUnit, Deriver, Ending, Finished, Instant, Lane, LogFacts, Moment, Observer,
    OpenUnits, PlanId, Replay, ReplayInputs, RowCounts, SkippedTable, SpaceHistory, Tracker,
    Transaction, is_named_by_import,
};
pub use membership::{MAX_PAIRS, Membership, MembershipInputs};
pub use outage::{RESTART_HEADROOM, Restart};
pub use questions::{Ask, Question};
pub use size::{PeakKind, Sum, Term};
pub use sizing::StagingPlan;
pub use space::Space;
pub use trend::{Forecast, MonthsLeft, Trend};
