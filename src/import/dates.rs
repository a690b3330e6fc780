//! The one reader of dates, for logs, accounting and marks.

use jiff::civil::Date;

/// Which comes first in a date with slashes, such as 03/04/2026.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

fn parse(format: &str, text: &str) -> Option<Date> {
    let date = Date::strptime(format, text).ok();
    date.filter(|date| (1901..2200).contains(&date.year()))
}

/// Reads a day. Only a date with slashes depends on `order`.
pub fn day(text: &str, order: DateOrder) -> Option<Date> {
    let slashed = match order {
        DateOrder::DayFirst => "%d/%m/%Y",
        DateOrder::MonthFirst => "%m/%d/%Y",
    };
    let formats = [
        "%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d-%b-%Y", "%d %b %Y", slashed,
    ];
    let written = formats.into_iter().find_map(|format| parse(format, text));
    let of_digits = || parse("%Y%m%d", text).filter(|_| text.len() == 8);
    // A spreadsheet takes the day of the year for decimals, and saves 2026.270 as 2026.27 or 2026,27.
    let of_the_year = || parse("%Y.%j", &format!("{:0<8}", text.replace(',', ".")));
    written.or_else(of_digits).or_else(of_the_year)
}

/// Reads a month, and gives its last day.
pub fn month(text: &str) -> Option<Date> {
    // People shorten a month's name to three letters, to four, or not at all.
    let year = text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '.');
    let name = &text[..(text.len() - year.len()).min(3)];
    let first_day = format!("1 {name}{year}");
    let formats = ["%d %Y-%m", "%d %b %Y", "%d %b-%Y", "%d %b-%y", "%d %m/%Y"];
    let first = formats
        .into_iter()
        .find_map(|format| parse(format, &first_day));
    first.map(Date::last_of_month)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_gives_its_day() {
        for (case, text, expected) in [
            ("ISO", "2026-09-27", Some("2026-09-27")),
            ("with slashes", "27/09/2026", Some("2026-09-27")),
            ("the other order", "09/27/2026", None),
            ("with points", "27.09.2026", Some("2026-09-27")),
            ("a month's name", "27-Sep-2026", Some("2026-09-27")),
            ("only digits", "20260927", Some("2026-09-27")),
            ("the day of the year", "2026.270", Some("2026-09-27")),
            ("from a spreadsheet", "2026.27", Some("2026-09-27")),
            ("with a decimal comma", "2026,27", Some("2026-09-27")),
            ("an early day of the year", "2026.027", Some("2026-01-27")),
            ("a year alone", "2026", None),
            ("a month", "2026-09", Some("2026-09-30")),
            ("a month in words", "Sept. 2026", Some("2026-09-30")),
            ("a spreadsheet's month", "Sep-26", Some("2026-09-30")),
        ] {
            let read = day(text, DateOrder::DayFirst).or(month(text));
            assert_eq!(
                read.map(|date| date.to_string()).as_deref(),
                expected,
                "{case}"
            );
        }
    }
}
