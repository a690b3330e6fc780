//! When a thread of the accounting started and ended. A start that is given wins over an elapsed time.

use jiff::SignedDuration;
use lazy_regex::{regex_captures, regex_is_match};

use crate::import::log::clock::{Clock, time_without_date};
use crate::import::log::columns;
use crate::import::sheet::Content::{Label, Time};
use crate::import::sheet::{Column, Header, Place, Row};
use crate::import::source::InputError;
use crate::quantity::LogTime;
use crate::scenario::LogColumns;

pub const START: Column = columns::START.or(&["starttime", "begintime", "thdstart"]);
pub const END: Column = columns::END.or(&["endtime", "thdend"]);
pub const ELAPSED: Column = Column::for_key(LogColumns::ELAPSED)
    .or(&["cl1elap", "elapsedtime"])
    .holding(Label);
const DATE: Column = Column::for_key(LogColumns::DATE).holding(Time);
pub const COLUMNS: [Column; 4] = [DATE, START, END, ELAPSED];

const NO_DATE: &str =
    "this thread needs a date like 2026-03-31 or 2026.090, with its end or in a column `date`";

const NO_START: &str = "this thread needs a start, or an elapsed time like 7200 or 2:00:00. A number \
    is in seconds, unless its heading ends with another unit, such as (ms), (min) or (hours)";

/// Where the times are, under one header.
pub struct Times {
    date: Place,
    start: Place,
    end: Place,
    elapsed: Place,
    /// The unit of an elapsed time in nanoseconds, unless its heading names one that we don't know.
    unit: Option<i64>,
}

impl Times {
    pub fn under(header: &Header) -> Self {
        Self {
            date: header.place(DATE),
            start: header.place(START),
            end: header.place(END),
            elapsed: header.place(ELAPSED),
            unit: header
                .position(ELAPSED)
                .and_then(|at| unit_in(header.title(at))),
        }
    }

    /// Gives a thread's start and its end.
    pub fn read(&self, row: Row, clock: &mut Clock) -> Result<(LogTime, LogTime), InputError> {
        let end = match time_without_date(row.at(self.end)) {
            Some(time) => {
                let day = clock.midnight_of(row.at(self.date));
                LogTime(
                    day.ok_or_else(|| row.error(NO_DATE))?
                        .0
                        .saturating_add(time),
                )
            }
            None => dated(row, self.end, clock)?,
        };
        // A row whose day is 2026,270 has decimal commas, so 7,200 is no thousands there.
        let elapsed = || match row.at(self.date).contains(',') {
            true => nanoseconds(&row.at(self.elapsed).replace(',', "."), self.unit),
            false => nanoseconds(row.at(self.elapsed), self.unit),
        };
        let length = if row.at(self.start).is_empty() {
            elapsed().ok_or_else(|| row.error(NO_START))?
        } else if let Some(time) = time_without_date(row.at(self.start)) {
            // Only the elapsed time can tell how many whole days the thread ran for.
            let hours = (end.0 - end.midnight().0 - time).rem_euclid(LogTime::DAY);
            let rest = elapsed().unwrap_or(0).saturating_sub(hours).max(0);
            let days = rest.saturating_add(LogTime::DAY / 2) / LogTime::DAY;
            hours.saturating_add(days * LogTime::DAY)
        } else {
            end.0.saturating_sub(dated(row, self.start, clock)?.0)
        };
        // When the clocks go back, a thread may seem to end up to an hour before it starts.
        let length = if length < 0 {
            length + LogTime::HOUR
        } else {
            length
        };
        if length < 0 {
            return Err(row.error("this thread ends before it starts"));
        }
        Ok((LogTime(end.0.saturating_sub(length)), end))
    }
}

fn dated(row: Row, place: Place, clock: &mut Clock) -> Result<LogTime, InputError> {
    let time = clock.time_at(row.at(place), row.line)?;
    time.ok_or_else(|| row.error(format!("this thread has no {}", place.name)))
}

/// Reads the unit that ends a heading such as "Elapsed (min)". With none, it is seconds.
fn unit_in(heading: &str) -> Option<i64> {
    let (_, word) = regex_captures!(r"([A-Za-z]*)[^A-Za-z]*$", heading)?;
    match format!("1 {}", word.to_lowercase()).parse::<SignedDuration>() {
        Ok(unit) => unit.as_nanos().try_into().ok(),
        Err(_) => (!heading.contains(['(', '['])).then_some(LogTime::SECOND),
    }
}

/// Reads an elapsed time. Where it could be read in two ways, the longer is safe, since threads then
/// overlap more.
fn nanoseconds(text: &str, unit_of_a_number: Option<i64>) -> Option<i64> {
    let mut unit = match text.matches(':').count() {
        0 => unit_of_a_number?,
        1 if text.contains('.') => LogTime::MINUTE,
        1 | 2 => LogTime::HOUR,
        _ => return None,
    };
    let has_thousands =
        text.contains(',') && regex_is_match!(r"^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$", text);
    let mut total: f64 = 0.0;
    for part in text
        .replace(',', if has_thousands { "" } else { "." })
        .split(':')
    {
        let number = part
            .parse()
            .ok()
            .filter(|number| (0.0..1e9).contains(number));
        total += number.map(|number: f64| number * unit as f64)?;
        unit /= 60;
    }
    Some(total.ceil() as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_elapsed_time_is_read_in_the_unit_of_its_heading() {
        for (case, heading, cell, seconds) in [
            ("the decoder's", "Cl1Elap", "7200.000", Some(7200)),
            ("thousands", "elapsed", "7,200", Some(7200)),
            ("thousands and decimals", "elapsed", "7,200.0", Some(7200)),
            (
                "decimals that can't be thousands",
                "elapsed",
                "7200,500",
                Some(7200),
            ),
            ("a decimal comma", "Elapsed (min)", "1,5", Some(90)),
            ("hours", "ELAPSED_HOURS", "2", Some(7200)),
            ("milliseconds", "Elapsed [ms]", "2000", Some(2)),
            (
                "a clock",
                "Elapsed (hh:mm:ss)",
                "26:00:01.000",
                Some(93_601),
            ),
            ("hours and minutes", "elapsed", "2:30", Some(9000)),
            ("minutes and seconds", "elapsed", "2:30.00", Some(150)),
            ("an unknown unit", "Elapsed (ticks)", "2", None),
            ("a word", "elapsed", "n/a", None),
            ("a negative time", "elapsed", "-1", None),
        ] {
            let read = nanoseconds(cell, unit_in(heading));
            assert_eq!(read.map(|time| time / LogTime::SECOND), seconds, "{case}");
        }
    }
}
