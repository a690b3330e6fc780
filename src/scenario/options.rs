//! How the formula's figure becomes a recommendation.

use std::fmt;

use super::measurement::Basis;
use super::record::{optional, record};
use super::value::{Cap, Kind, Scalar};
use crate::quantity::{Count, Decimal};

record! {
    pub struct StagingOptions as "staging section" {
        /// Added to the required bytes. Without it nothing is added, and an import of a log sets 25.
        Value headroom_percent: Option<Decimal> => optional("Headroom %").at_most(1_000_000);
        /// The keyword's second value: the most completed commit groups kept in the space. Without
        /// it, the number in `configured`, or else IBM's default of 10.
        Value completed_groups: Option<Count> => optional("Completed groups").positive();
        /// True: the size also covers the commits that wait for a stopped target. False gives IBM's
        /// formula alone.
        Value cover_backlog: bool = true => optional("Cover backlog");
        /// This is 100 when concurrent units all commit together, 0 when evenly spread. For the practical
        /// estimate only.
        Value clumping_percent: Decimal = Decimal::HUNDRED => optional("Clumping %").at_most(100);
        /// The keyword's values today, such as (4G,10), or its size alone. 1K is 1000.
        Value configured: Option<Configured> => optional("Configured").positive();
        /// Projects when the cap runs out, unless the peaks grow faster. It doesn't change the recommendation.
        Value growth_percent_per_year: Decimal => optional("Growth % a year").at_most(1_000_000);
        /// formula: a measured peak can only raise the size. measured: it takes the formula's
        /// place.
        Value basis: Basis => optional("Basis");
        /// With a measured basis, this is added to the peak before the headroom.
        Value measured_margin_percent: Decimal = Decimal::whole(25) => optional("Measured margin %").at_most(1_000_000);
    }
}

impl StagingOptions {
    pub fn headroom(&self) -> Decimal {
        self.headroom_percent.unwrap_or_default()
    }

    pub fn groups(&self) -> Count {
        self.completed_groups.unwrap_or(self.groups_in_force())
    }

    pub fn groups_in_force(&self) -> Count {
        let given = self.configured.and_then(|configured| configured.groups);
        given.unwrap_or(Configured::DEFAULT_GROUPS)
    }

    /// Gives these options with every default spelt out, for a report.
    pub fn in_full(&self) -> Self {
        Self {
            headroom_percent: Some(self.headroom()),
            completed_groups: Some(self.groups()),
            ..self.clone()
        }
    }

    /// A log is a sample, so a size from one needs headroom. A value that a person gave is kept.
    pub fn make_safe_for_samples(&mut self) {
        self.headroom_percent.get_or_insert(Decimal::whole(25));
    }
}

/// The keyword as it stands in the engine's configuration member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Configured {
    pub size: Cap,
    pub groups: Option<Count>,
}

impl Configured {
    pub const DEFAULT_GROUPS: Count = Count(10);
}

impl fmt::Display for Configured {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.groups {
            Some(groups) => write!(f, "({},{})", self.size, groups.0),
            None => self.size.fmt(f),
        }
    }
}

impl Scalar for Configured {
    const KIND: Kind = Kind::Size;

    fn parse(text: &str) -> Result<Self, String> {
        let mut size = text.trim();
        let mut groups = None;
        if let Some(rest) = size.strip_prefix('(') {
            let advice = "write it like (4G,10), and inside { } put it in quotes";
            let inside = rest
                .strip_suffix(')')
                .ok_or(format!("`{text}` isn't closed: {advice}"))?;
            (size, groups) = match inside.split_once(',') {
                Some((size, groups)) => (size, Some(Count::parse(groups)?)),
                None => (inside, None),
            };
        }
        if groups == Some(Count::ZERO) {
            return Err("the number of groups must be above 0".into());
        }
        Cap::parse(size).map(|size| Self { size, groups })
    }

    fn thousandths(&self) -> Option<u128> {
        self.size.thousandths()
    }
}
