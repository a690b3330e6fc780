//! The time of an event in a log.

use std::fmt;

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, date};

const EPOCH: DateTime = date(1970, 1, 1).at(0, 0, 0, 0);

/// Nanoseconds since 1970, by the log's own clock, whose time zone we don't know.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    borsh::BorshSerialize,
    borsh::BorshDeserialize,
)]
pub struct LogTime(pub i64);

impl LogTime {
    pub const SECOND: i64 = 1_000_000_000;
    pub const MINUTE: i64 = 60 * Self::SECOND;
    pub const HOUR: i64 = 60 * Self::MINUTE;
    pub const DAY: i64 = 24 * Self::HOUR;

    /// Gives `None` outside the years 1678 to 2261.
    pub fn from_civil(time: DateTime) -> Option<Self> {
        i64::try_from(time.duration_since(EPOCH).as_nanos())
            .ok()
            .map(Self)
    }

    fn civil(self) -> DateTime {
        EPOCH.saturating_add(SignedDuration::from_nanos(self.0))
    }

    /// The time at which its day began.
    pub fn midnight(self) -> Self {
        Self(self.0.saturating_sub(self.0.rem_euclid(Self::DAY)))
    }

    pub fn date(self) -> Date {
        self.civil().date()
    }

    /// Spells the time like "23:15:02.123".
    pub fn clock(self) -> String {
        format!("{:.3}", self.civil().time())
    }

    /// Spells the date and the time like "2026-03-31 23:15:02.123".
    pub fn in_words(self) -> String {
        format!("{} {}", self.date(), self.clock())
    }
}

/// A time is displayed as ISO 8601.
impl fmt::Display for LogTime {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.civil())
    }
}
