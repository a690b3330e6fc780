//! When a compare runs.

use std::fmt;

use super::Kind;
use super::value::{Scalar, choose, starts_like_a_number};
use crate::quantity::Count;

/// Days since Monday.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weekday(u8);

const WEEKDAYS: [&str; 7] = [
    "Monday",
    "Tuesday",
    "Wednesday",
    "Thursday",
    "Friday",
    "Saturday",
    "Sunday",
];

impl Weekday {
    /// The weekday `days` after a Monday.
    pub fn nth(days: u64) -> Self {
        Self((days % 7) as u8)
    }

    pub fn index(self) -> u64 {
        self.0.into()
    }

    /// Gives the day's short name, such as "Mon".
    pub fn short(self) -> &'static str {
        &WEEKDAYS[usize::from(self.0)][..3]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Day {
    Weekday(Weekday),
    /// Days are numbered from 1.
    Number(u64),
}

impl Day {
    const LAST_NUMBER: u64 = 100_000;

    pub fn next(self) -> Self {
        match self {
            Self::Weekday(day) => Self::Weekday(Weekday::nth(day.index() + 1)),
            Self::Number(day) => Self::Number((day + 1).min(Self::LAST_NUMBER)),
        }
    }
}

impl Default for Day {
    fn default() -> Self {
        Self::Weekday(Weekday(0))
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Weekday(day) => f.write_str(day.short()),
            Self::Number(day) => write!(f, "Day {day}"),
        }
    }
}

impl Scalar for Day {
    const KIND: Kind = Kind::Choice;

    fn parse(text: &str) -> Result<Self, String> {
        let typed = text.trim().trim_start_matches('*').to_lowercase();
        let number = typed.strip_prefix("day").unwrap_or(&typed);
        if starts_like_a_number(number) {
            return match Count::parse(number)?.0 {
                day @ 1..=Self::LAST_NUMBER => Ok(Self::Number(day)),
                _ => Err(format!(
                    "day numbers run from 1 to {}",
                    Count(Self::LAST_NUMBER)
                )),
            };
        }
        let days: Vec<_> = (0..)
            .zip(WEEKDAYS)
            .map(|(index, name)| (name, Self::Weekday(Weekday(index))))
            .collect();
        match days
            .iter()
            .find(|(name, _)| typed.len() >= 2 && name.to_lowercase().starts_with(&typed))
        {
            Some(&(_, day)) => Ok(day),
            None => choose(text, &days, "a weekday or a day number"),
        }
    }

    fn written(&self) -> String {
        match self {
            Self::Weekday(day) => day.short().to_lowercase(),
            Self::Number(day) => day.to_string(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TimeOfDay {
    pub hour: u8,
    pub minute: u8,
    pub second: u8,
}

impl TimeOfDay {
    pub const SECONDS_A_DAY: u64 = 86_400;

    /// Since midnight.
    pub fn seconds(self) -> u64 {
        u64::from(self.hour) * 3600 + u64::from(self.minute) * 60 + u64::from(self.second)
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.hour, self.minute)?;
        if self.second > 0 {
            write!(f, ":{:02}", self.second)
        } else {
            Ok(())
        }
    }
}

impl Scalar for TimeOfDay {
    const KIND: Kind = Kind::Choice;

    fn parse(text: &str) -> Result<Self, String> {
        let part = |(index, part): (usize, &str)| {
            part.parse::<u8>()
                .ok()
                .filter(|_| index == 0 || part.len() == 2)
        };
        let parts: Option<Vec<u8>> = text.trim().split(':').enumerate().map(part).collect();
        match parts.as_deref() {
            Some(&[hour @ 0..24, minute @ 0..60]) => Ok(Self {
                hour,
                minute,
                second: 0,
            }),
            Some(&[hour @ 0..24, minute @ 0..60, second @ 0..60]) => Ok(Self {
                hour,
                minute,
                second,
            }),
            _ => Err(format!(
                "`{text}` is not a time of day: write it like 22:00, from 00:00 to 23:59"
            )),
        }
    }
}
