//! The lines of a z/OS console, as JES2's job log or SYSLOG has them. This takes off what the system
//! puts before each message, and keeps the time.

use jiff::civil::{Date, Time};

use crate::import::dates::{self, DateOrder};
use crate::quantity::LogTime;

#[derive(Default)]
pub struct Console {
    /// This counts from the midnight before the first line, whose date may be known only later.
    pub now: LogTime,
    first_midnight: Option<LogTime>,
}

impl Console {
    /// Gives the words of a line's message. A later line of a long message starts with its number.
    pub fn words_of<'a>(&mut self, line: &'a str) -> Vec<&'a str> {
        // The first column may hold carriage control.
        let body = line.strip_prefix(['0', '1', '-', '+']);
        let body = body.filter(|rest| rest.starts_with([' ', 'M', 'N', 'D', 'E', 'S']));
        let words = Vec::from_iter(body.unwrap_or(line).split_whitespace());
        if let Some(message) = self.in_syslog(&words) {
            return message;
        }
        let Some(time) = words.first().and_then(|word| time_in(word)) else {
            return words;
        };
        self.set(time, day_in(line));
        let has_job_id = words
            .get(1)
            .is_some_and(|word| is_an_id(word) && !word.contains("DSN"));
        words[1 + usize::from(has_job_id)..].to_vec()
    }

    /// SYSLOG starts a message with its day of the year and its time, and puts eight hexadecimal
    /// flags before its text. Each later line starts with D, E or L and the message's number, or with S.
    fn in_syslog<'a>(&mut self, words: &[&'a str]) -> Option<Vec<&'a str>> {
        let is_flags =
            |word: &str| word.len() == 8 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
        match words {
            [
                "D" | "E" | "L" | "DR" | "ER" | "LR",
                number,
                flags,
                text @ ..,
            ] if is_flags(flags) => {
                return Some([&[*number], text].concat());
            }
            ["S" | "SR", text @ ..] => return Some(text.to_vec()),
            _ => {}
        }
        let stamp = |at: usize| {
            Some((
                at,
                day_of_the_year(words.get(at)?)?,
                time_in(words.get(at + 1)?)?,
            ))
        };
        let (at, day, time) = (1..4).find_map(stamp)?;
        self.set(time, Some(day));
        let rest = &words[at + 2..];
        let flags = rest.iter().take(2).position(|word| is_flags(word));
        Some(rest[flags.map_or(0, |at| at + 1)..].to_vec())
    }

    fn set(&mut self, time: Time, day: Option<Date>) {
        let since_midnight = time.duration_since(Time::midnight()).as_secs() * LogTime::SECOND;
        let mut midnight = self.now.midnight().0;
        if midnight + since_midnight < self.now.0 - LogTime::DAY / 2 {
            midnight = midnight.saturating_add(LogTime::DAY);
        }
        if let Some(today) = day.and_then(|day| LogTime::from_civil(day.into())) {
            let first = self
                .first_midnight
                .get_or_insert(LogTime(today.0.saturating_sub(midnight)));
            midnight = today.0.saturating_sub(first.0);
        }
        self.now = LogTime(midnight.saturating_add(since_midnight));
    }

    pub fn has_a_date(&self) -> bool {
        self.first_midnight.is_some()
    }

    /// A log with no date is taken to end today.
    pub fn first_midnight(&self) -> Result<LogTime, String> {
        if let Some(midnight) = self.first_midnight {
            return Ok(midnight);
        }
        let today = LogTime::from_civil(crate::clock::today()?.into()).unwrap_or_default();
        Ok(LogTime(today.0 - self.now.midnight().0))
    }
}

/// Reads JES2's 18.08.23, which may follow carriage control, or SYSLOG's 18:08:23.12.
fn time_in(word: &str) -> Option<Time> {
    let digits = match word.len() {
        8 | 11 => word.get(..8)?,
        9 => word.get(1..)?,
        _ => return None,
    };
    let part = |at: usize| digits.get(at..at + 2)?.parse().ok();
    let has_separators = [2, 5]
        .iter()
        .all(|&at| matches!(digits.as_bytes()[at], b'.' | b':'));
    Time::new(part(0)?, part(3)?, part(6)?, 0)
        .ok()
        .filter(|_| has_separators)
}

/// Reads the date in `---- WEDNESDAY, 07 MAY 2008 ----`.
fn day_in(line: &str) -> Option<Date> {
    let (_, after_weekday) = line.split_once("---- ")?.1.split_once("DAY,")?;
    let words = Vec::from_iter(after_weekday.split_whitespace().take(3));
    dates::day(&words.join(" "), DateOrder::DayFirst)
}

/// Reads SYSLOG's 26273 or 2026273.
fn day_of_the_year(word: &str) -> Option<Date> {
    let (year, day) = word.split_at_checked(word.len().checked_sub(3)?)?;
    let century = match year.len() {
        2 => "20",
        4 => "",
        _ => return None,
    };
    let has_only_digits = word.bytes().all(|byte| byte.is_ascii_digit());
    has_only_digits.then(|| dates::day(&format!("{century}{year}.{day}"), DateOrder::DayFirst))?
}

/// Whether a word is a message's id, such as DSNR035I or $HASP373, or the id of a job.
pub fn is_an_id(word: &str) -> bool {
    let letters = word.trim_end_matches(|c: char| c.is_ascii_uppercase());
    let start = letters.trim_end_matches(|c: char| c.is_ascii_digit());
    letters.len() >= start.len() + 3
        && start.starts_with(|c: char| c.is_ascii_uppercase() || c == '$')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_layout_gives_its_message_and_its_hour() {
        for (case, line, message, hour) in [
            (
                "JES2",
                " 02.00.00 STC04711  DSNJ031I -DB2P 101",
                "DSNJ031I -DB2P 101",
                2,
            ),
            (
                "carriage control",
                "002.00.00 STC04711 DSNJ031I",
                "DSNJ031I",
                2,
            ),
            ("no job id", " 03.00.00 DSNJ031I -DB2P", "DSNJ031I -DB2P", 3),
            (
                "a later line",
                "    101    PLAN NAME = PAY",
                "101 PLAN NAME = PAY",
                0,
            ),
            (
                "SYSLOG",
                "M 4040000 SYSA 26273 04:00:00.12 STC04711 00000090 DSNJ031I 101",
                "DSNJ031I 101",
                4,
            ),
            (
                "a long year",
                "MR4040000 SYSA 2026273 05:00:00.12 00000090 DSNJ031I",
                "DSNJ031I",
                5,
            ),
            (
                "its later line",
                "D     101 00000090  PLAN NAME = PAY",
                "101 PLAN NAME = PAY",
                0,
            ),
        ] {
            let mut console = Console::default();
            assert_eq!(console.words_of(line).join(" "), message, "{case}");
            assert_eq!(console.now.0, hour * 60 * LogTime::MINUTE, "{case}");
        }
    }
}
