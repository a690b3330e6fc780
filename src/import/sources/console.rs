//! The lines of a z/OS console, as JES2's job log or SYSLOG has them. This takes off what the system
//! puts before each message, and keeps the time.

use lazy_regex::{regex, regex_captures};

use crate::import::dates::{self, DateOrder};
use crate::import::log::clock::time_without_date;
use crate::quantity::LogTime;

#[derive(Default)]
pub struct Console {
    /// This counts from the midnight before the first line, whose date may be known only later.
    pub now: LogTime,
    pub first_midnight: Option<LogTime>,
}

impl Console {
    /// Gives the text of a line's message. A later line of a long message starts with its number.
    pub fn text_of(&mut self, line: &str) -> String {
        // SYSLOG starts a message like `M 4040000 SYSA 26273 04:00:00.12 STC04711 00000090`.
        let in_syslog = regex_captures!(
            r"^.{0,30}\s(?:20)?(\d\d)(\d{3})\s+(\d\d[.:]\d\d[.:]\d\d)\S*(?:(?:\s+\S+)??\s+[\dA-F]{8}\b)?",
            line
        );
        if let Some((start, year, day, time)) = in_syslog {
            self.set(time, Some(&format!("20{year}.{day}")));
            return line[start.len()..].into();
        }
        // JES2 starts one like `04.00.00 STC04711`. Any line may have carriage control before that.
        let in_jes2 = regex_captures!(
            r"^[01+-]?\s*(\d\d[.:]\d\d[.:]\d\d)\S*(?:\s+[A-Z]+\d{5,7}\b)?",
            line
        );
        if let Some((start, time)) = in_jes2 {
            let day = regex_captures!(r"---- \w+DAY,\s*(\d+ \w+ \d+)", line);
            self.set(time, day.map(|(_, day)| day));
            return line[start.len()..].into();
        }
        // SYSLOG starts a later line like `D 101 00000090`, or with S if the one above has wrapped.
        let start = regex!(r"^[01+-]?(?:\s*SR?|\s*[DEL]R?\s+(\d{3})\s+[\dA-F]{8})?\s");
        start.replace(line, "$1 ").into()
    }

    /// With no day, a time that is far earlier than the one before it is on the next day.
    fn set(&mut self, time: &str, day: Option<&str>) {
        let Some(since_midnight) = time_without_date(time) else {
            return;
        };
        let mut midnight = self.now.midnight().0;
        if midnight + since_midnight < self.now.0 - LogTime::DAY / 2 {
            midnight = midnight.saturating_add(LogTime::DAY);
        }
        let day = day.and_then(|day| dates::day(day, DateOrder::DayFirst));
        if let Some(today) = day.and_then(|day| LogTime::from_civil(day.into())) {
            let first = LogTime(today.0.saturating_sub(midnight));
            midnight = today
                .0
                .saturating_sub(self.first_midnight.get_or_insert(first).0);
        }
        self.now = LogTime(midnight.saturating_add(since_midnight));
    }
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
            let text = console.text_of(line);
            assert_eq!(
                crate::text::join(text.split_whitespace(), " "),
                message,
                "{case}"
            );
            assert_eq!(console.now.0, hour * LogTime::HOUR, "{case}");
        }
    }
}
