//! Simulates and designs schedules for MIMIX's CMPFILDTA with ADVSUBSET. All of it is arithmetic on
//! ranges, so the cost never depends on the number of records.

mod bins;
mod coverage;
mod cycle;
mod presets;
mod schedule;
mod simulate;

pub use bins::{Layout, Span};
pub use coverage::Coverage;
pub use cycle::{CompareInputs, Cycle, LARGEST_MEMBER, Member, Reading};
pub use presets::Preset;
pub use schedule::{Schedule, Shortfall, schedule};
pub use simulate::MemberCost;
pub use simulate::{ComparePlan, HORIZON_WEEKS, InterleaveResult, RunPlan};
