//! Bytes and counts: exact, checked, and formatted one way everywhere.

use std::fmt;

use num_format::{Buffer, Locale};
use serde::Serialize;
/// The largest figure that is read or computed: 2^63 - 1.
pub const LARGEST: u64 = i64::MAX as u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "overflow: a figure would be above 9,223,372,036,854,775,807, the largest that stageplan \
     computes"
)]
pub struct Overflow;

macro_rules! whole_quantity {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        pub struct $name(pub u64);

        impl $name {
            pub const ZERO: Self = Self(0);

            pub fn checked(wide: u128) -> Result<Self, Overflow> {
                u64::try_from(wide).ok().filter(|&value| value <= LARGEST).map(Self).ok_or(Overflow)
            }

            pub fn wide(self) -> u128 {
                self.0.into()
            }

            pub fn plus(self, other: Self) -> Result<Self, Overflow> {
                Self::checked(self.wide() + other.wide())
            }

            pub fn times(self, count: Count) -> Result<Self, Overflow> {
                Self::checked(self.wide() * count.wide())
            }

            /// The excess over `other`, or zero.
            pub fn above(self, other: Self) -> Self {
                Self(self.0.saturating_sub(other.0))
            }

            pub fn sum(values: impl IntoIterator<Item = Self>) -> Result<Self, Overflow> {
                Self::checked(values.into_iter().map(Self::wide).sum())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.pad(grouped(&self.0).as_str())
            }
        }
    };
}

whole_quantity! {
    /// A number of bytes.
    Bytes
}

whole_quantity! {
    /// A number of rows, records, bins or processes.
    Count
}

impl From<usize> for Count {
    fn from(len: usize) -> Self {
        Self(len as u64)
    }
}

impl Count {
    /// Rounded down to two significant digits.
    pub fn roundly(self) -> Self {
        let step = 10u64.pow(self.0.max(1).ilog10().saturating_sub(1));
        Self(self.0 / step * step)
    }
    /// Puts a noun after the count, as in "1 table" and "2,000 tables".
    pub fn of(self, noun: &str) -> String {
        let ending = match (self.0, noun.ends_with('s')) {
            (1, _) => "",
            (_, true) => "es",
            (_, false) => "s",
        };
        format!("{self} {noun}{ending}")
    }
}

/// How far a number of bytes has moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Movement(pub i128);

impl Movement {
    pub fn between(old: Bytes, new: Bytes) -> Self {
        Self(i128::from(new.0) - i128::from(old.0))
    }
}

impl fmt::Display for Movement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}{}",
            if self.0 > 0 { "+" } else { "" },
            grouped(&self.0).as_str()
        )
    }
}

pub(super) fn grouped(number: &impl num_format::ToFormattedStr) -> Buffer {
    let mut buffer = Buffer::new();
    buffer.write_formatted(number, &Locale::en);
    buffer
}

/// The largest value in `low..=high` that passes `test`, which must pass for every smaller value
/// too.
pub fn largest_passing(low: u64, high: u64, mut test: impl FnMut(u64) -> bool) -> Option<u64> {
    if low > high || !test(low) {
        return None;
    }
    let mut passes = low;
    let mut ceiling = high;
    while passes < ceiling {
        let middle = passes + (ceiling - passes).div_ceil(2);
        if test(middle) {
            passes = middle;
        } else {
            ceiling = middle - 1;
        }
    }
    Some(passes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_count_is_never_larger() {
        assert_eq!(
            [0, 7, 99, 109, 104_771].map(|count| Count(count).roundly().0),
            [0, 7, 99, 100, 100_000]
        );
    }
}
