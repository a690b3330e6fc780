//! MAXSUBSCRSTAGESIZE as it is written, and the storage that must stand behind it.

use std::fmt;

use crate::quantity::{Bytes, Count, Overflow};

const MILLION: u64 = 1_000_000;

/// A size in whole millions of bytes, written with M or G.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StageSize(Bytes);

impl StageSize {
    /// IBM's default.
    pub const DEFAULT: Self = Self(Bytes(2000 * MILLION));

    /// The required bytes in millions, and the largest of 1, 2, 5, 10, 20, 50... that is at most a
    /// tenth of that.
    pub fn rounding(required: Bytes) -> (u64, u64) {
        let millions = required.0.div_ceil(MILLION).max(1);
        let steps = (0..)
            .map(|power| 10u64.pow(power))
            .flat_map(|ten| [ten, 2 * ten, 5 * ten]);
        (
            millions,
            steps
                .take_while(|step| *step <= millions / 10)
                .last()
                .unwrap_or(1),
        )
    }

    /// Rounds up to a round figure.
    pub fn covering(required: Bytes) -> Result<Self, Overflow> {
        let (millions, step) = Self::rounding(required);
        Bytes(MILLION)
            .times(Count(millions.next_multiple_of(step)))
            .map(Self)
    }

    pub fn bytes(self) -> Bytes {
        self.0
    }

    pub fn times(self, count: Count) -> Result<Self, Overflow> {
        self.0.times(count).map(Self)
    }
}

impl fmt::Display for StageSize {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0.0 / MILLION {
            millions if millions.is_multiple_of(1000) => write!(f, "{}G", millions / 1000),
            millions => write!(f, "{millions}M"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keyword {
    pub size: StageSize,
    pub groups: Count,
}

impl fmt::Display for Keyword {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "MAXSUBSCRSTAGESIZE=({},{})", self.size, self.groups.0)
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
