//! What we know of the engine: what a row holds, the keyword with its default, and the storage that
//! must stand behind it. docs/method.md gives the sources.

use std::fmt;

use crate::quantity::{Bytes, Count, LARGEST, Overflow};
use crate::scenario::{Cap, Configured};

/// The keyword that caps each subscription's staging space.
pub const KEYWORD: &str = "MAXSUBSCRSTAGESIZE";
/// The keyword that caps the engine's 64-bit storage, which holds all the spaces.
pub const STORAGE_KEYWORD: &str = "STG64LIMIT";
/// The control information that goes with each row image.
pub const CONTROL_BYTES: Bytes = Bytes(280);
/// An update has a before and an after image.
pub const IMAGES_PER_UPDATE: Count = Count(2);

/// Where we believe the keyword is set. IBM's pages only imply it.
pub const CONFIGURATION_MEMBER: &str = "CHCDBMxx";
/// Where we believe that the storage keyword is set.
pub const STORAGE_MEMBER: &str = "CHCCFGxx";
pub const NEAR_CAP_MESSAGE: &str = "CHC1532W";
pub const AT_CAP_MESSAGE: &str = "CHC1524E";

const MILLION: u64 = 1_000_000;

/// Rounds the required bytes up to a round figure for the keyword.
pub fn size_covering(required: Bytes) -> Result<Cap, Overflow> {
    let Rounding { millions, step } = Rounding::new(required);
    Bytes(MILLION)
        .times(Count(millions.next_multiple_of(step)))
        .map(Cap)
}

/// How the size comes from the required bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rounding {
    /// The required bytes in millions, rounded up.
    pub millions: u64,
    /// The largest of 1, 2, 5, 10, 20, 50... that is at most a tenth of that.
    pub step: u64,
}

impl Rounding {
    pub fn new(required: Bytes) -> Self {
        let millions = required.0.div_ceil(MILLION).max(1);
        let powers = (0..).map(|power| 10u64.pow(power));
        let steps = powers.flat_map(|ten| [ten, 2 * ten, 5 * ten]);
        let step = steps.take_while(|step| *step <= millions / 10).last();
        Self {
            millions,
            step: step.unwrap_or(1),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keyword {
    pub size: Cap,
    pub groups: Count,
}

impl Keyword {
    /// IBM's default.
    pub const DEFAULT: Self = Self {
        size: Cap(Bytes(2000 * MILLION)),
        groups: Configured::DEFAULT_GROUPS,
    };
    /// Gives the storage that this many subscriptions can take under the keyword.
    pub fn stg64limit(self, subscriptions: usize) -> Cap {
        Cap(self
            .size
            .0
            .times(subscriptions.into())
            .unwrap_or(Bytes(LARGEST)))
    }

    /// Spells both values, such as "(600M,10)".
    pub fn values(self) -> String {
        format!("({},{})", self.size, self.groups.0)
    }
}

impl fmt::Display for Keyword {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{KEYWORD}={}", self.values())
    }
}

/// The page data sets that could back every subscription at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AuxiliaryStorage {
    pub bytes: Bytes,
    pub slots_used: Count,
    pub slots: Count,
    pub cylinders: Count,
}

impl AuxiliaryStorage {
    pub const SLOT: Bytes = Bytes(4096);
    pub const SLOTS_PER_CYLINDER: u64 = 180;
    pub const FULLEST_PERCENT: u64 = 30;

    pub fn backing(bytes: Bytes) -> Self {
        let used = bytes.0.div_ceil(Self::SLOT.0);
        let slots = (used * 100).div_ceil(Self::FULLEST_PERCENT);
        let cylinders = Count(slots.div_ceil(Self::SLOTS_PER_CYLINDER));
        Self {
            bytes,
            slots_used: Count(used),
            slots: Count(slots),
            cylinders,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKind {
    InsertOrDelete,
    /// Has a before and an after image.
    Update,
}

impl RowKind {
    /// What one such row holds in the space. A record length is below 2^63, so only the doubling
    /// can overflow.
    pub fn cost(self, record_length: Bytes) -> Bytes {
        Bytes((CONTROL_BYTES.0 + record_length.0).saturating_mul(self.images().0))
    }

    pub fn images(self) -> Count {
        match self {
            Self::InsertOrDelete => Count(1),
            Self::Update => IMAGES_PER_UPDATE,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_round_up_to_round_figures() {
        let sizes = [
            0,
            9_000_001,
            101_000_000,
            600_000_000,
            600_000_001,
            1_999_000_000,
            2_000_000_001,
        ];
        let written = sizes.map(|bytes| size_covering(Bytes(bytes)).unwrap().to_string());
        assert_eq!(
            written,
            ["1M", "10M", "110M", "600M", "650M", "2G", "2200M"]
        );
    }

    #[test]
    fn an_update_holds_two_images() {
        let costs = [RowKind::InsertOrDelete, RowKind::Update].map(|kind| kind.cost(Bytes(20)));
        assert_eq!(costs, [Bytes(300), Bytes(600)]);
    }
}
