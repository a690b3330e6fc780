//! A sheet of the engine's high-water marks, with a row or a column for each date.

use std::collections::BTreeMap;

use jiff::civil::Date;

use crate::import::catalog::known;
use crate::import::dates::{self, DateOrder};
use crate::import::notice::Notice;
use crate::import::sheet::Content::{Label, Size, Time};
use crate::import::sheet::size_unit_in;
use crate::import::sheet::{Column, Columns, Row, for_each_row, is_total};
use crate::import::source::{Emit, Fact, Head, InputError, Lines, Reading, Source};
use crate::quantity::Bytes;
use crate::scenario::{MeasuredOn, Name, ObservedPeak, Peak, PeakSource, Scalar};

// SubsN and MaxByStg are the headings of a public decoder of the engine's SMF records.
const SUBSCRIPTION: Column =
    Column::named("subscription").or(&["subscription", "subscriptionname", "subsn"]);
const DATE: Column = Column::for_key(Peak::DATE)
    .or(&["date", "month"])
    .holding(Time);
const BYTES: Column = Column::for_key(Peak::BYTES)
    .or(&[
        "bytes",
        "peak",
        "peakbytes",
        "peakkb",
        "peakmb",
        "peakgb",
        "highwatermark",
        "maxbystg",
    ])
    .holding(Size);
const SOURCE: Column = Column::for_key(Peak::SOURCE).holding(Label);
const UNIT: Column = Column::named("unit").or(&["units"]);

/// Marks with no unit are bytes only if the largest is at least this. Smaller ones may be in KB or MB.
const SURELY_BYTES: Bytes = Bytes(100_000_000);
/// A sheet with more subscriptions and days than this has something else in those columns.
const MAX_MARKS: usize = 1_000_000;

pub struct PeakSheet;

pub fn columns() -> Columns {
    Columns {
        all: vec![SUBSCRIPTION, DATE, BYTES, SOURCE, UNIT],
        expected: "Peaks need the columns subscription, date and peak, or subscription and a column for each date.",
        ..Columns::needing(&[SUBSCRIPTION, DATE, BYTES], false)
    }
}

fn columns_by_date() -> Columns {
    Columns {
        all: vec![SUBSCRIPTION, UNIT],
        ..Columns::needing(&[SUBSCRIPTION], false)
    }
}

fn has_a_column_for_each_date(head: &Head) -> bool {
    !head.has_header(&columns())
        && head
            .titles(&columns_by_date())
            .iter()
            .any(|title| is_date(title))
}

/// The largest mark and its line, by subscription, day and whether it was replayed. The engine may
/// write a record every minute, so no more than this is kept.
type Largest = BTreeMap<(String, String, bool), (Bytes, u64)>;

impl Source for PeakSheet {
    fn recognises(&self, head: &Head, _: &Reading) -> bool {
        head.has_header(&columns()) || has_a_column_for_each_date(head)
    }

    fn read(&self, lines: Lines, _: &Reading, emit: Emit) -> Result<(), InputError> {
        let is_wide = has_a_column_for_each_date(&Head::new(&lines));
        let mut largest = Largest::new();
        let mut subscription = String::new();
        let mut sizes = Sizes::default();
        let columns = if is_wide {
            columns_by_date()
        } else {
            columns()
        };
        let mut without_dates = |line, fact| match fact {
            Fact::Notice(Notice::IgnoredColumn(title)) if is_date(&title) => {}
            _ => emit(line, fact),
        };
        for_each_row(lines, columns, &mut without_dates, |row, emit| {
            if let Some(remark) = row.remark() {
                emit(row.line, Notice::Skipped(remark.to_owned()).into());
                return Ok(());
            }
            match row.name(SUBSCRIPTION) {
                Some(name) => name.clone_into(&mut subscription),
                None if is_wide || subscription.is_empty() => {
                    return Err(row.error("this row has no subscription"));
                }
                None => {}
            }
            let marks = match sizes.read(row, row.header.position(BYTES))? {
                _ if is_wide => marks_by_date(row, &mut sizes)?,
                Some(_) if is_total(&subscription) && row.get(DATE).is_none() => vec![],
                bytes => {
                    Vec::from_iter(bytes.map(|bytes| (row.get(DATE).unwrap_or_default(), bytes)))
                }
            };
            let is_replayed = row.get(SOURCE).is_some_and(|source| {
                PeakSource::parse(source).is_ok_and(|own| own != PeakSource::Status)
            });
            for (date, bytes) in marks {
                let key = (
                    subscription.clone(),
                    without_time(date).to_owned(),
                    is_replayed,
                );
                let mark = largest.entry(key).or_insert((bytes, row.line));
                mark.0 = mark.0.max(bytes);
            }
            if largest.len() > MAX_MARKS {
                return Err(row.error("the sheet is over the limit of 1,000,000 daily marks"));
            }
            Ok(())
        })?;
        sizes.require_a_unit()?;
        emit_marks(largest, emit)
    }
}

/// Reads a sheet's sizes, and keeps the largest that has no unit, with its line.
#[derive(Clone, Copy, Default)]
struct Sizes {
    largest_bare: Option<(Bytes, u64)>,
}

impl Sizes {
    /// A size's unit is in its cell, in the column of units or in its heading. A blank gives `None`.
    fn read(&mut self, row: Row, at: Option<usize>) -> Result<Option<Bytes>, InputError> {
        let Some(at) = at else { return Ok(None) };
        let Some(cell) = known(row.cell(at)).filter(|cell| !cell.is_empty()) else {
            return Ok(None);
        };
        let unit = match row.get(UNIT) {
            _ if !cell.ends_with(char::is_numeric) => Some(""),
            Some(unit) if unit.starts_with(char::is_alphabetic) => Some(unit),
            Some(unit) => return Err(row.error(format!("the unit `{unit}` is not KB, MB or GB"))),
            None => size_unit_in(row.header.title(at)),
        };
        let text = format!("{cell} {}", unit.unwrap_or_default());
        let text = text.trim_end();
        if may_have_a_point_for_thousands(text) {
            return Err(row.error(format!(
                "the point in `{text}` may mark thousands or decimals: write it with no point"
            )));
        }
        let size = ObservedPeak::parse(text).map_err(|why| row.error(why))?.0;
        if unit.is_none() {
            self.largest_bare = self.largest_bare.max(Some((size, row.line)));
        }
        Ok(Some(size))
    }

    fn require_a_unit(self) -> Result<(), InputError> {
        match self.largest_bare {
            Some((size, line)) if Bytes::ZERO < size && size < SURELY_BYTES => Err(InputError::at(
                line,
                format!(
                    "the mark {size} has no unit: give one in its cell, in a column `unit`, or in \
                     the heading, such as `peak (MB)` or `peak (bytes)`"
                ),
            )),
            _ => Ok(()),
        }
    }
}

/// In much of Europe, 9.500 MB is 9,500 MB. No mark has thousands of GB.
fn may_have_a_point_for_thousands(size: &str) -> bool {
    size.split_once('.').is_some_and(|(whole, rest)| {
        let unit = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_small_unit = unit.trim_start().starts_with(['K', 'k', 'M', 'm']);
        whole.len() <= 3 && whole != "0" && rest.len() - unit.len() == 3 && is_small_unit
    })
}

/// Gives each heading that is a date, with the size under it. A larger size under any other heading
/// is refused, since that heading may be a date that we can't read.
fn marks_by_date<'a>(row: Row<'a>, sizes: &mut Sizes) -> Result<Vec<(&'a str, Bytes)>, InputError> {
    let columns = row.header.unread().map(|at| (row.header.title(at), at));
    let (dated, others): (Vec<_>, Vec<_>) = columns.partition(|(title, _)| is_date(title));
    let mut marks = Vec::new();
    for (date, at) in dated {
        marks.extend(sizes.read(row, Some(at))?.map(|bytes| (date, bytes)));
    }
    let most = marks.iter().map(|&(_, bytes)| bytes).max();
    let is_larger = |at| {
        Sizes::default()
            .read(row, Some(at))
            .is_ok_and(|bytes| bytes > most)
    };
    match others.iter().find(|(title, at)| !is_total(title) && is_larger(*at)) {
        Some((title, _)) => Err(row.error(format!(
            "the column `{title}` has this row's largest figure, but isn't headed with a date: head \
             it like 2026-09, or remove it"
        ))),
        None => Ok(marks),
    }
}

fn emit_marks(largest: Largest, emit: Emit) -> Result<(), InputError> {
    let mut orders = vec![DateOrder::DayFirst, DateOrder::MonthFirst];
    let reads_all = |&order: &DateOrder| {
        largest
            .keys()
            .all(|(_, text, _)| date(text, order).is_some())
    };
    if orders.iter().any(reads_all) {
        orders.retain(reads_all);
    }
    for ((subscription, text, is_replayed), (bytes, line)) in largest {
        let mut dates = Vec::from_iter(orders.iter().filter_map(|&order| date(&text, order)));
        dates.dedup();
        let [date] = dates[..] else {
            let fault = if dates.is_empty() {
                "is not a date"
            } else {
                "may have its day first or its month"
            };
            let message =
                format!("`{text}` {fault}: write the year, month and day, like 2026-09-30");
            return Err(InputError::at(line, message));
        };
        let peak = Peak {
            date: MeasuredOn(date),
            bytes: ObservedPeak(bytes),
            source: if is_replayed {
                PeakSource::Replay
            } else {
                PeakSource::Status
            },
        };
        let subscription = Name::new(&subscription);
        emit(line, Fact::Peak(subscription, peak));
    }
    Ok(())
}

fn without_time(text: &str) -> &str {
    let date_ends = text
        .find([' ', 'T'])
        .filter(|&at| at >= 8 && text.contains(':'));
    let is_db2_timestamp = text.as_bytes().get(10) == Some(&b'-');
    &text[..date_ends
        .or(is_db2_timestamp.then_some(10))
        .unwrap_or(text.len())]
}

fn is_date(text: &str) -> bool {
    date(text, DateOrder::DayFirst)
        .or(date(text, DateOrder::MonthFirst))
        .is_some()
}

/// A month alone stands for its last day.
fn date(text: &str, order: DateOrder) -> Option<Date> {
    dates::day(without_time(text), order).or_else(|| dates::month(text))
}
