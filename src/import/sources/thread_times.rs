//! When a thread of the accounting started and ended. A start that is given wins over an elapsed time.

use crate::import::log::clock::{Clock, time_without_date};
use crate::import::log::columns;
use crate::import::sheet::Content::{Label, Time};
use crate::import::sheet::{Column, Header, Place, Row};
use crate::import::source::InputError;
use crate::quantity::LogTime;
use crate::scenario::LogColumns;
use crate::text::cut;

pub const START: Column = columns::START.or(&["starttime", "begintime", "thdstart"]);
pub const END: Column = columns::END.or(&["endtime", "thdend"]);
pub const ELAPSED: Column = Column::for_key(LogColumns::ELAPSED)
    .or(&["cl1elap", "elapsedtime"])
    .holding(Label);
const DATE: Column = Column::for_key(LogColumns::DATE).holding(Time);
pub const COLUMNS: [Column; 4] = [DATE, START, END, ELAPSED];

const HOUR: i64 = 60 * LogTime::MINUTE;

#[derive(Default)]
pub struct Times {
    clock: Clock,
    date: Place,
    start: Place,
    end: Place,
    elapsed: Place,
    /// The unit of an elapsed time in nanoseconds, unless its heading names one that we don't know.
    unit: Option<i64>,
}

impl Times {
    pub fn new(header: &Header) -> Result<Self, InputError> {
        let mut times = Self::default();
        times.clock.does_order_depend_on_it = true;
        times.find_columns(header).map(|()| times)
    }

    pub fn find_columns(&mut self, header: &Header) -> Result<(), InputError> {
        self.date = header.place(DATE);
        self.start = header.place(START);
        self.end = header.place(END);
        self.elapsed = header.place(ELAPSED);
        let heading = header.position(ELAPSED).map_or("", |at| header.title(at));
        self.unit = unit_in(heading);
        if self.unit.is_none() && !header.has(START) {
            let message =
                format!("the unit of `{heading}` isn't known: give seconds, minutes or hours");
            return Err(InputError::at(header.line(), message));
        }
        Ok(())
    }

    /// Gives a thread's start and its end.
    pub fn read(&mut self, row: Row) -> Result<(LogTime, LogTime), InputError> {
        let end = match time_without_date(row.at(self.end)) {
            Some(time) => LogTime(self.day(row)?.0.saturating_add(time)),
            None => self.dated(row, self.end)?,
        };
        let elapsed = || nanoseconds(row.at(self.elapsed), self.unit?);
        let before_end = |time: i64| LogTime(end.0.saturating_sub(time));
        let start = if row.at(self.start).is_empty() {
            before_end(elapsed().ok_or_else(|| self.no_start(row))?)
        } else if let Some(time) = time_without_date(row.at(self.start)) {
            // Only the elapsed time can tell how many whole days the thread ran for.
            let hours = (end.0 - end.midnight().0 - time).rem_euclid(LogTime::DAY);
            let rest = elapsed().unwrap_or(0).saturating_sub(hours).max(0);
            let days = rest.saturating_add(LogTime::DAY / 2) / LogTime::DAY;
            before_end(hours.saturating_add(days * LogTime::DAY))
        } else {
            self.dated(row, self.start)?
        };
        // When the clocks go back, a thread may seem to end up to an hour before it starts.
        match start.0.saturating_sub(end.0) {
            ..=0 => Ok((start, end)),
            1..=HOUR => Ok((LogTime(start.0 - HOUR), end)),
            _ => Err(row.error("this thread ends before it starts")),
        }
    }

    fn dated(&mut self, row: Row, place: Place) -> Result<LogTime, InputError> {
        let time = self.clock.time_at(row.at(place), row.line)?;
        time.ok_or_else(|| row.error(format!("this thread has no {}", place.name)))
    }

    fn day(&mut self, row: Row) -> Result<LogTime, InputError> {
        let text = row.at(self.date);
        self.clock.midnight_of(text).ok_or_else(|| {
            row.error(match text {
                "" => {
                    "this thread's end has no date: give one with it, or in a column `date`".into()
                }
                _ => format!("`{}` is not a date like 2026-03-31", cut(text, 40)),
            })
        })
    }

    fn no_start(&self, row: Row) -> InputError {
        match row.at(self.elapsed) {
            "" => row.error("this thread has no start, and no elapsed time"),
            text => row.error(format!(
                "`{}` is not an elapsed time like 7200 or 2:00:00",
                cut(text, 40)
            )),
        }
    }

    pub fn require_no_doubt(&self) -> Result<(), InputError> {
        self.clock.doubt().map(drop).map_err(InputError::new)
    }
}

/// Reads the unit in a heading such as "Elapsed (min)". With none, it is seconds.
fn unit_in(heading: &str) -> Option<i64> {
    let heading = heading.to_lowercase();
    let mut words = heading
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty());
    match words.next_back().unwrap_or_default() {
        "ms" | "msec" | "milliseconds" => Some(LogTime::SECOND / 1000),
        "s" | "ss" | "sec" | "secs" | "seconds" => Some(LogTime::SECOND),
        "m" | "min" | "mins" | "minutes" => Some(LogTime::MINUTE),
        "h" | "hr" | "hrs" | "hours" => Some(HOUR),
        _ if heading.contains(['(', '[']) => None,
        _ => Some(LogTime::SECOND),
    }
}

/// Reads an elapsed time. Where it could be read in two ways, the longer is safe, since threads then
/// overlap more.
fn nanoseconds(text: &str, unit: i64) -> Option<i64> {
    let number = |text: &str| {
        let mut groups = text.split(',').skip(1);
        let has_thousands = groups.all(|group| group.split('.').next().map(str::len) == Some(3));
        let plain = text.replace(',', if has_thousands { "" } else { "." });
        plain
            .parse::<f64>()
            .ok()
            .filter(|number| (0.0..1e9).contains(number))
    };
    let part = |text: &str, unit: i64| Some((number(text)? * unit as f64).ceil() as i64);
    let parts = match Vec::from_iter(text.split(':'))[..] {
        [figure] => [part(figure, unit)?, 0, 0],
        [minutes, seconds] if seconds.contains('.') => [
            0,
            part(minutes, LogTime::MINUTE)?,
            part(seconds, LogTime::SECOND)?,
        ],
        [hours, minutes] => [part(hours, HOUR)?, part(minutes, LogTime::MINUTE)?, 0],
        [hours, minutes, seconds] => [
            part(hours, HOUR)?,
            part(minutes, LogTime::MINUTE)?,
            part(&seconds.replace(',', "."), LogTime::SECOND)?,
        ],
        _ => return None,
    };
    Some(parts.into_iter().fold(0, i64::saturating_add))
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
            let read = unit_in(heading).and_then(|unit| nanoseconds(cell, unit));
            assert_eq!(read.map(|time| time / LogTime::SECOND), seconds, "{case}");
        }
    }
}
