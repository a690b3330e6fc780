//! The quantities that aren't whole: each is held as integers, and rounds only when it is shown.

use std::cmp::Ordering;
use std::fmt;

use super::whole::{Bytes, Movement};
use super::{Count, Overflow};

/// A percentage or a rate, exact to three decimal places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Decimal {
    pub thousandths: u64,
}

impl Decimal {
    pub const ZERO: Self = Self::whole(0);
    pub const HUNDRED: Self = Self::whole(100);

    pub const fn whole(value: u64) -> Self {
        Self {
            thousandths: value * 1000,
        }
    }

    pub fn wide(self) -> u128 {
        self.thousandths.into()
    }

    /// This percentage of a count, rounded up.
    pub fn percent_of(self, count: Count) -> Result<Count, Overflow> {
        Count::checked((count.wide() * self.wide()).div_ceil(Self::HUNDRED.wide()))
    }

    pub fn approximate(self) -> f64 {
        self.thousandths as f64 / 1000.0
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let fraction = format!(".{:03}", self.thousandths % 1000);
        write!(
            f,
            "{}{}",
            self.thousandths / 1000,
            fraction.trim_end_matches('0').trim_end_matches('.')
        )
    }
}

/// An elapsed time, rounded up to the millisecond.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Duration {
    pub millis: u64,
}

impl Duration {
    /// The time of `numerator / denominator` milliseconds.
    pub fn from_fraction(numerator: u128, denominator: u128) -> Result<Self, Overflow> {
        Ok(Self {
            millis: Count::checked(numerator.div_ceil(denominator.max(1)))?.0,
        })
    }

    pub fn from_seconds(seconds: u64) -> Self {
        Self::from_fraction(u128::from(seconds) * 1000, 1).unwrap_or_default()
    }

    pub fn from_minutes(minutes: Count) -> Self {
        Self {
            millis: minutes.0.saturating_mul(60_000),
        }
    }

    pub fn above(self, other: Self) -> Self {
        Self {
            millis: self.millis.saturating_sub(other.millis),
        }
    }

    pub fn seconds(self) -> f64 {
        self.millis as f64 / 1000.0
    }

    pub fn share_of(self, whole: Self) -> Ratio {
        Ratio::new(self.millis, whole.millis)
    }
}

/// Rounds up, so that a time over its window never reads as one within it.
impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let seconds = self.millis.div_ceil(1000);
        let minutes = seconds.div_ceil(60);
        match seconds {
            0..60 => write!(f, "{seconds} s"),
            60..600 if !seconds.is_multiple_of(60) => {
                write!(f, "{} min {} s", seconds / 60, seconds % 60)
            }
            _ if minutes < 60 => write!(f, "{minutes} min"),
            _ if minutes.is_multiple_of(60) => write!(f, "{} h", Count(minutes / 60)),
            _ => write!(f, "{} h {} min", Count(minutes / 60), minutes % 60),
        }
    }
}

/// One figure as a share of another.
#[derive(Clone, Copy, Debug)]
pub struct Ratio {
    part: u128,
    whole: u128,
}

impl Ratio {
    pub fn new(part: u64, whole: u64) -> Self {
        Self {
            part: part.into(),
            whole: whole.max(1).into(),
        }
    }

    /// Gives a rough figure, which is good only for a chart.
    pub fn approximate(self) -> f64 {
        self.part as f64 / self.whole.max(1) as f64
    }

    pub fn is_over(self) -> bool {
        self.part > self.whole
    }

    /// The share of `steps`, rounded to the nearest and capped at all of them: the length of a bar.
    pub fn scale(self, steps: u32) -> u32 {
        self.nearest(steps.into()).min(steps.into()) as u32
    }

    fn nearest(self, steps: u128) -> u128 {
        (2 * self.part * steps + self.whole) / (2 * self.whole)
    }
}

/// A whole percentage, which reads 0% and 100% only when it is exactly that.
impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.nearest(100), self.part.cmp(&self.whole)) {
            (0, _) if self.part > 0 => f.write_str("<1%"),
            (100, Ordering::Less) => f.write_str(">99%"),
            (100, Ordering::Greater) => f.write_str(">100%"),
            (percent, _) => write!(f, "{}%", super::whole::grouped(&percent).as_str()),
        }
    }
}

impl Ord for Ratio {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.part * other.whole).cmp(&(other.part * self.whole))
    }
}

impl PartialOrd for Ratio {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ratio {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Ratio {}

/// A size for a sentence or a chart, such as "1.8 GB". It counts in powers of 1000, and rounds up.
#[derive(Clone, Copy, Debug)]
pub struct InWords(Bytes);

impl Bytes {
    pub fn in_words(self) -> InWords {
        InWords(self)
    }
}

impl Movement {
    /// Spells the movement like "+1.8 GB".
    pub fn in_words(self) -> String {
        let size = Bytes(self.0.unsigned_abs() as u64).in_words();
        match self.0.cmp(&0) {
            Ordering::Less => format!("-{size}"),
            Ordering::Equal => "none".into(),
            Ordering::Greater => format!("+{size}"),
        }
    }
}

impl fmt::Display for InWords {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let bytes = self.0.wide();
        if bytes < 1000 {
            return f.pad(&Count(self.0.0).of("byte"));
        }
        let mut unit = 1;
        for name in ["KB", "MB", "GB", "TB", "PB", "EB"] {
            unit *= 1000;
            for (decimals, scale) in [(2, 100), (1, 10), (0, 1)] {
                let digits = (bytes * scale).div_ceil(unit);
                if digits < 1000 {
                    let whole = digits / scale;
                    let fraction = digits % scale;
                    return f.pad(&match decimals {
                        0 => format!("{whole} {name}"),
                        _ => format!("{whole}.{fraction:0decimals$} {name}"),
                    });
                }
            }
        }
        write!(f, "{} bytes", self.0)
    }
}

#[cfg(test)]
mod tests {

    use crate::quantity::whole::Bytes;

    #[test]
    fn a_size_in_words_is_never_smaller_than_the_size() {
        let sizes = [
            1,
            999,
            1000,
            1001,
            9_900_001,
            575_400_000,
            999_000_001,
            1_750_000_000,
        ];
        let words = sizes.map(|bytes| Bytes(bytes).in_words().to_string());
        assert_eq!(
            words,
            [
                "1 byte",
                "999 bytes",
                "1.00 KB",
                "1.01 KB",
                "9.91 MB",
                "576 MB",
                "1.00 GB",
                "1.75 GB"
            ]
        );
    }
}
