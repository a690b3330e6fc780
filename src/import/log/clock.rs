//! Reads a log's times, in Db2's ISO, USA and EUR forms, and puts them on one clock.

use std::collections::BTreeSet;

use jiff::civil::Date;

use crate::import::dates::{self, DateOrder};
use crate::import::error::InputError;
use crate::quantity::LogTime;
use crate::text::cut;

#[derive(Default)]
pub struct Clock {
    /// Whether a time that can't be read would leave the order of the events in doubt.
    pub does_order_depend_on_it: bool,
    /// Whether a date with slashes has its day first, once some date has shown that.
    pub is_day_first: Option<bool>,
    /// The dates that were read with their month first, though they could be read either way.
    guessed_dates: BTreeSet<String>,
    /// Neighbouring rows mostly share their date, so it is parsed once.
    last_date: Option<(String, LogTime)>,
    /// The first offset from UTC that was read, in nanoseconds. All times are given at this one.
    offset: Option<i64>,
    has_time_without_offset: bool,
    first_unreadable: Option<String>,
}

impl Clock {
    /// Gives `None` for a blank time, and for one that can't be read but doesn't matter.
    #[inline]
    pub fn time_at(&mut self, text: &str, line: u64) -> Result<Option<LogTime>, InputError> {
        if text.is_empty() {
            return Ok(None);
        }
        let time = self.read(text);
        if time.is_none() && self.first_unreadable.is_none() {
            let fault = format!(
                "`{}`, and not a time like 2026-03-31-23.15.02 or 2026-03-31 23:15:02",
                cut(text, 40)
            );
            if self.does_order_depend_on_it {
                return Err(InputError::at(
                    line,
                    format!("the order depends on the times, and this one is {fault}"),
                ));
            }
            self.first_unreadable = Some(format!("line {line} has {fault}"));
        }
        Ok(time)
    }

    /// When the clocks go back, a transaction may seem to end up to an hour before it starts.
    pub fn end_after(
        &mut self,
        start: LogTime,
        text: &str,
        line: u64,
    ) -> Result<Option<LogTime>, InputError> {
        let end = self.time_at(text, line)?;
        let an_hour_later = end.map(|end| LogTime(end.0.saturating_add(LogTime::HOUR)));
        let possible = |end: &Option<LogTime>| end.is_none_or(|end| end >= start);
        let message = || format!("the end, {text}, is before the start, {}", start.in_words());
        [end, an_hour_later]
            .into_iter()
            .find(possible)
            .ok_or_else(|| InputError::at(line, message()))
    }

    pub fn read(&mut self, text: &str) -> Option<LogTime> {
        let (date, rest) = split_date(text);
        let midnight = self.midnight_of(date)?;
        let (mut nanoseconds, rest) = time_of_day(rest.as_bytes().get(1..)?.trim_ascii_start())?;
        if rest.is_empty() {
            self.has_time_without_offset = true;
        } else {
            let own = offset(rest)?;
            nanoseconds += *self.offset.get_or_insert(own) - own;
        }
        midnight.0.checked_add(nanoseconds).map(LogTime)
    }

    /// Reads the date at the start of some text.
    pub fn midnight_of(&mut self, text: &str) -> Option<LogTime> {
        let (date, _) = split_date(text);
        if let Some((known, midnight)) = &self.last_date
            && known == date
        {
            return Some(*midnight);
        }
        let midnight = LogTime::from_civil(self.date(date)?.into())?;
        self.last_date = Some((date.to_owned(), midnight));
        Some(midnight)
    }

    fn date(&mut self, text: &str) -> Option<Date> {
        let month_first = dates::day(text, DateOrder::MonthFirst);
        let day_first = dates::day(text, DateOrder::DayFirst);
        if month_first == day_first {
            return month_first;
        }
        if month_first.is_some() && day_first.is_some() {
            if self.is_day_first.is_none() {
                self.guessed_dates.insert(text.to_owned());
            }
            return if self.is_day_first == Some(true) {
                day_first
            } else {
                month_first
            };
        }
        let is_day_first = day_first.is_some();
        let settled = *self.is_day_first.get_or_insert(is_day_first);
        let was_guessed_wrongly = is_day_first && !self.guessed_dates.is_empty();
        let date = if settled { day_first } else { month_first };
        date.filter(|_| !was_guessed_wrongly)
    }

    pub fn has_mixed_offsets(&self) -> bool {
        self.offset.is_some() && self.has_time_without_offset
    }

    /// Says why the times must be left out, if they must. Fails if the order depended on a guess.
    pub fn doubt(&self) -> Result<Option<String>, String> {
        let guess = self
            .guessed_dates
            .first()
            .filter(|_| self.is_day_first.is_none());
        match guess.map(|date| format!("`{date}` may have its day first or its month")) {
            Some(doubt) if self.does_order_depend_on_it && self.guessed_dates.len() > 1 => Err(
                format!("{doubt}, and the order depends on it: write the dates like 2026-03-31"),
            ),
            doubt => Ok(self.first_unreadable.clone().or(doubt)),
        }
    }
}

fn split_date(text: &str) -> (&str, &str) {
    let is_in_a_date = |&(at, byte): &(usize, u8)| {
        matches!(
            (at, byte),
            (_, b'0'..=b'9' | b'-' | b'/' | b'.') | (4, b',')
        )
    };
    text.split_at(
        text.bytes()
            .take(10)
            .enumerate()
            .take_while(is_in_a_date)
            .count(),
    )
}

/// Reads a cell that has only a time of day, as nanoseconds since midnight.
pub fn time_without_date(text: &str) -> Option<i64> {
    let (time, rest) = time_of_day(text.as_bytes())?;
    rest.is_empty().then_some(time)
}

/// Reads 23:15, 23.15.02.123456 or 11:15:02 PM, as nanoseconds, and gives what follows it.
fn time_of_day(text: &[u8]) -> Option<(i64, &[u8])> {
    let (mut hours, rest) = two_digits(text)?;
    let (minutes, mut rest) = next_part(rest)?;
    let mut nanoseconds = 0;
    if let Some((seconds, after)) = next_part(rest) {
        nanoseconds = seconds * LogTime::SECOND;
        rest = after;
    }
    if let [b'.' | b',', fraction @ ..] = rest {
        rest = fraction;
        let mut place = LogTime::SECOND;
        while let [digit @ b'0'..=b'9', after @ ..] = rest {
            // Db2 has up to 12 decimals, and those after the ninth come to nothing here.
            place /= 10;
            nanoseconds += i64::from(digit - b'0') * place;
            rest = after;
        }
    }
    rest = rest.trim_ascii_start();
    if let [half @ (b'A' | b'a' | b'P' | b'p'), b'M' | b'm', after @ ..] = rest {
        hours = hours % 12
            + if half.eq_ignore_ascii_case(&b'P') {
                12
            } else {
                0
            };
        rest = after.trim_ascii_start();
    }
    nanoseconds += (60 * hours + minutes) * LogTime::MINUTE;
    // Db2 writes the end of a day as 24.00.00.
    (minutes < 60 && nanoseconds <= LogTime::DAY).then_some((nanoseconds, rest))
}

fn next_part(text: &[u8]) -> Option<(i64, &[u8])> {
    match text {
        [b':' | b'.', rest @ ..] => two_digits(rest),
        _ => two_digits(text),
    }
}

/// The first of the two digits may be left out.
fn two_digits(text: &[u8]) -> Option<(i64, &[u8])> {
    let value = |digit: &u8| i64::from(digit - b'0');
    match text {
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9', rest @ ..] => {
            Some((10 * value(tens) + value(ones), rest))
        }
        [ones @ b'0'..=b'9', rest @ ..] => Some((value(ones), rest)),
        _ => None,
    }
}

/// Reads `Z`, `UTC`, `+02:00`, `+0200`, `+02` or `+2:00`, as nanoseconds.
fn offset(text: &[u8]) -> Option<i64> {
    let (sign, digits) = match text {
        b"Z" | b"z" | b"UTC" | b"GMT" => return Some(0),
        [b'+', digits @ ..] => (1, digits),
        [b'-', digits @ ..] => (-1, digits),
        _ => return None,
    };
    let (hours, rest) = two_digits(digits)?;
    let (minutes, rest) = next_part(rest).unwrap_or((0, rest));
    rest.is_empty()
        .then_some(sign * (60 * hours + minutes) * LogTime::MINUTE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_of_a_time_is_the_same_time() {
        let mut clock = Clock::default();
        for text in [
            "2026-03-31-23.15.02.123456",
            "2026-03-31 23:15:02.123456000000",
            "2026-03-31T23:15:02,123456Z",
            "2026-04-01T01:15:02.123456+02:00",
            "2026-03-31 17:45:02.123456 -0530",
            "2026-03-31-23:15:02.123456",
            "20260331T231502.123456",
            "3/31/2026 11:15:02.123456 PM",
            "31.03.2026 23.15.02.123456",
        ] {
            let time = clock.read(text).unwrap();
            assert_eq!(time.to_string(), "2026-03-31T23:15:02.123456");
        }
        assert_eq!(
            clock.read("2026-03-31-24.00.00"),
            clock.read("2026-04-01 00:00")
        );
        for text in [
            "31/03/2026 23:15",
            "2026-03-31 24:01",
            "2026-03-31",
            "23:15",
            "9999-12-31-23.59.59",
        ] {
            assert_eq!(clock.read(text), None, "{text}");
        }
    }

    #[test]
    fn dates_that_could_be_either_are_refused_only_where_the_order_depends_on_them() {
        let doubt = |dates: &[&str]| {
            let mut clock = Clock {
                does_order_depend_on_it: true,
                ..Clock::default()
            };
            for date in dates {
                clock.read(&format!("{date} 10:00")).unwrap();
            }
            clock.doubt().map(|doubt| doubt.is_some())
        };
        assert_eq!(doubt(&["03/04/2026"]), Ok(true));
        assert_eq!(
            doubt(&["03/11/2026", "03/12/2026", "03/13/2026"]),
            Ok(false)
        );
        assert!(doubt(&["03/04/2026", "04/03/2026"]).is_err());
    }
}
