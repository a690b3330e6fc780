//! Ours: a tight model of a log. One unit for each plan multiplies the plan's largest transaction
//! by its highest concurrency, so a first reading sorts the transactions into `groups`, and `split`
//! gives the large ones units of their own. A second reading measures those units, and `periods`
//! works out which of them can be open together.

mod groups;
mod periods;
mod split;

pub use groups::Groups;
pub use periods::{is_derived_period, with_periods};
pub use split::{is_derived_unit, with_split_plans};

use crate::quantity::Count;
use crate::scenario::{Hours, StagingOptions};

/// How many minutes early or late a job may run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slack(pub Count);

impl Slack {
    pub const DEFAULT: Self = Self(Count(30));

    /// The hours in which a unit that was open at these may be open, or still held.
    fn widen(self, open: &Hours, options: &StagingOptions) -> Hours {
        let minutes = |count: Count| usize::try_from(count.0).unwrap_or(usize::MAX);
        let after = self.0.max(options.target_lag_minutes.unwrap_or_default());
        open.widened(minutes(self.0), minutes(after))
    }
}
