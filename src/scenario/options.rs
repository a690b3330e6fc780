//! How the formula's figure becomes a recommendation.

use super::measurement::Basis;
use super::record::{optional, record};
use super::value::Cap;
use crate::quantity::{Count, Decimal};

record! {
    pub struct StagingOptions as "staging section" {
        /// Added to the required bytes. Without it nothing is added, and an import of a log sets 25.
        Value headroom_percent: Option<Decimal> => optional("Headroom %").at_most(1_000_000);
        /// The keyword's second value: the most completed commit groups kept in the space.
        Value completed_groups: Count = Count(10) => optional("Completed groups").positive();
        /// True: the size also covers the commits that wait for a stopped target. Without it the size
        /// doesn't, and an import of a log sets true.
        Value cover_backlog: Option<bool> => optional("Cover backlog");
        /// 100 when concurrent units all commit together, 0 when evenly spread. For the practical
        /// estimate only.
        Value clumping_percent: Decimal = Decimal::HUNDRED => optional("Clumping %").at_most(100);
        /// The size in force today, where 1K is 1000.
        Value configured: Option<Cap> => optional("Configured size").positive();
        /// Projects when the configured size runs out. It doesn't change the recommendation.
        Value growth_percent_per_year: Decimal => optional("Growth % a year").at_most(1_000_000);
        /// formula: a measured peak can only raise the size. measured: it takes the formula's
        /// place.
        Value basis: Basis => optional("Basis");
        /// With a measured basis, added to the peak before the headroom.
        Value measured_margin_percent: Decimal = Decimal::whole(25) => optional("Measured margin %").at_most(1_000_000);
    }
}

impl StagingOptions {
    pub fn headroom(&self) -> Decimal {
        self.headroom_percent.unwrap_or_default()
    }

    pub fn covers_backlog(&self) -> bool {
        self.cover_backlog.unwrap_or_default()
    }

    pub fn groups(&self) -> Count {
        self.completed_groups
    }

    /// A log is a sample, so a size from one needs these. A value that a person gave is kept.
    pub fn make_safe_for_samples(&mut self) {
        self.cover_backlog.get_or_insert(true);
        self.headroom_percent.get_or_insert(Decimal::whole(25));
    }
}
