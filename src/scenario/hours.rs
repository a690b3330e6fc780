//! Some minutes of the day, written as `22:40-00:15, 03:00-04:30`.

use std::fmt;

use fixedbitset::FixedBitSet;

use super::value::{Kind, Scalar};
use crate::quantity::LogTime;
use crate::text::join;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hours(FixedBitSet);

impl Default for Hours {
    fn default() -> Self {
        Self(FixedBitSet::with_capacity(Self::DAY))
    }
}

impl Hours {
    pub const DAY: usize = 24 * 60;

    pub fn all_day() -> Self {
        Self::starting(0, Self::DAY)
    }

    /// So many minutes from one, going on past midnight if need be.
    pub fn starting(first: usize, length: usize) -> Self {
        let mut hours = Self::default();
        hours.add(first, length);
        hours
    }

    fn add(&mut self, first: usize, length: usize) {
        let first = first % Self::DAY;
        let end = first + length.min(Self::DAY);
        self.0.insert_range(first..end.min(Self::DAY));
        self.0.insert_range(..end.saturating_sub(Self::DAY));
    }

    /// Adds every minute that some time from `start` to `end` falls in.
    pub fn add_times(&mut self, start: LogTime, end: LogTime) {
        let [first, last] = [start, end].map(|time| time.0.div_euclid(LogTime::MINUTE));
        let length = usize::try_from(last - first + 1).unwrap_or(Self::DAY);
        self.add(first.rem_euclid(Self::DAY as i64) as usize, length);
    }

    pub fn include(&mut self, other: &Self) {
        self.0.union_with(&other.0);
    }

    pub fn contains(&self, minute: usize) -> bool {
        self.0.contains(minute % Self::DAY)
    }

    pub fn minutes(&self) -> usize {
        self.0.count_ones(..)
    }

    /// With so many minutes more before and after each range.
    pub fn widened(&self, before: usize, after: usize) -> Self {
        let [before, after] = [before, after].map(|minutes| minutes.min(Self::DAY));
        let mut wider = Self::default();
        for (first, length) in self.ranges() {
            wider.add(first + Self::DAY - before, before + length + after);
        }
        wider
    }

    /// The first minute and the length of each range.
    pub fn ranges(&self) -> Vec<(usize, usize)> {
        if self.0.is_full() {
            return vec![(0, Self::DAY)];
        }
        let starts = self
            .0
            .ones()
            .filter(|minute| !self.contains(minute + Self::DAY - 1));
        let length = |first| {
            (first..)
                .take_while(|&minute| self.contains(minute))
                .count()
        };
        starts.map(|first| (first, length(first))).collect()
    }
}

impl fmt::Display for Hours {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let clock = |minute: usize| format!("{:02}:{:02}", minute / 60, minute % 60);
        let ranges = self.ranges().into_iter().map(|(first, length)| {
            let end = (first + length - 1) % Self::DAY + 1;
            format!("{}-{}", clock(first), clock(end))
        });
        f.write_str(&join(ranges, ", "))
    }
}

impl Scalar for Hours {
    const KIND: Kind = Kind::Text;

    fn parse(text: &str) -> Result<Self, String> {
        let minute = |clock: &str| {
            let (hours, minutes) = clock.trim().split_once(':')?;
            let (hours, minutes) = (hours.parse::<u8>().ok()?, minutes.parse::<u8>().ok()?);
            let minute = 60 * usize::from(hours) + usize::from(minutes);
            (minutes < 60 && minute <= Self::DAY).then_some(minute)
        };
        let mut hours = Self::default();
        for range in text.split(',') {
            let (first, end) = range
                .split_once('-')
                .and_then(|(first, end)| minute(first).zip(minute(end)))
                .ok_or_else(|| format!("`{text}` is not a range of times, like 22:40-00:15"))?;
            hours.add(first, (end + 2 * Self::DAY - first - 1) % Self::DAY + 1);
        }
        Ok(hours)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_widen_and_join_across_midnight() {
        let widened = |text, before, after| {
            Hours::parse(text)
                .unwrap()
                .widened(before, after)
                .to_string()
        };
        assert_eq!(
            widened("00:10-00:20, 23:00-23:30", 0, 0),
            "00:10-00:20, 23:00-23:30"
        );
        assert_eq!(widened("00:10-00:20, 23:00-23:30", 10, 30), "22:50-00:50");
        assert_eq!(widened("23:00-24:00", 0, 0), "23:00-24:00");
        assert_eq!(widened("01:00-23:00", 60, 60), "00:00-24:00");
    }
}
