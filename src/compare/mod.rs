//! Simulates and designs schedules for MIMIX's CMPFILDTA with ADVSUBSET. All of it is arithmetic on
//! ranges, so the cost never depends on the number of records.

mod assignment;
mod bins;
mod catch_up;
mod coverage;
mod cycle;
mod playback;
mod presets;
mod schedule;
mod simulate;
mod weeks;

pub use bins::{Layout, Span};
pub use catch_up::{CatchUp, RunLeft};
pub use coverage::Coverage;
pub use cycle::{CompareInputs, Cycle, LARGEST_MEMBER, Member, Reading};
pub use playback::{Fate, Playback};
pub use presets::Preset;
pub use schedule::{Finer, Schedule, Shortfall, schedule};
pub use simulate::MemberCost;
pub use simulate::{ComparePlan, HORIZON_WEEKS, InterleaveResult, RunPlan};
pub use weeks::{MOST_WEEKS, repeat_first_week};
