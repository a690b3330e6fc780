//! `import peaks`: the high-water marks of the staging spaces, of which each month's largest is kept.

use jiff::civil::Date;

use super::draft::Draft;
use super::error::InputError;
use super::ledger::{Fate, Ledger};
use super::sheet::{Column, Columns, Input, Row, is_total};
use super::tables::known;
use crate::scenario::LowerBound;
use crate::scenario::{MeasuredOn, Name, ObservedPeak, Peak, PeakSource, Scalar};
use crate::staging::Marks;
use crate::text::{did_you_mean, first_few};

// SubsN and MaxByStg are the headings of a public decoder of the engine's SMF records.
const SUBSCRIPTION: Column =
    Column::named("subscription").or(&["subscription", "subscriptionname", "subsn"]);
const DATE: Column = Column::of(Peak::DATE).or(&["date", "month"]);
const BYTES: Column = Column::of(Peak::BYTES)
    .or(&["bytes", "peak", "peakbytes", "highwatermark", "maxbystg"])
    .vital();
const SOURCE: Column = Column::of(Peak::SOURCE).label();

const EXPECTED: &str =
    "the columns subscription, date and peak, or subscription and a column for each date";

pub fn columns() -> Columns {
    Columns {
        all: vec![SUBSCRIPTION, DATE, BYTES, SOURCE],
        needed: vec![vec![SUBSCRIPTION], vec![DATE], vec![BYTES]],
        renamed: vec![],
        expected: EXPECTED,
    }
}

/// For a sheet with a column for each date.
fn wide_columns() -> Columns {
    Columns {
        all: vec![SUBSCRIPTION],
        needed: vec![vec![SUBSCRIPTION]],
        ..columns()
    }
}

/// A peak as the sheet has it.
struct Entry {
    line: u64,
    subscription: Name,
    date: String,
    bytes: String,
    source: PeakSource,
}

pub fn has_peaks(input: &Input) -> bool {
    input.has_header(&columns())
        || entries(input, &mut Ledger::default()).is_ok_and(|entries| !entries.is_empty())
}

fn entries(input: &Input, ledger: &mut Ledger) -> Result<Vec<Entry>, InputError> {
    let is_wide = !input.has_header(&columns());
    let mut entries = Vec::new();
    let columns = if is_wide { wide_columns() } else { columns() };
    input.for_each_row(&columns, ledger, |row| {
        if let Some(remark) = row.remark() {
            return Ok(Fate::Skipped(remark.to_owned()));
        }
        let name = row.name(SUBSCRIPTION)?;
        if name.is_some_and(is_total) {
            return Ok(Fate::Skipped("a total".into()));
        }
        let above = entries
            .last()
            .map(|above: &Entry| above.subscription.clone());
        let subscription = name.map(Name::new).or(above.filter(|_| !is_wide));
        let subscription = subscription.ok_or_else(|| row.error("this row has no subscription"))?;
        let source = row
            .get(SOURCE)
            .and_then(|source| PeakSource::parse(source).ok());
        let cells = if is_wide {
            dated_cells(row)?
        } else {
            vec![(
                row.get(DATE).unwrap_or_default(),
                row.get(BYTES).unwrap_or_default(),
            )]
        };
        entries.extend(cells.into_iter().map(|(date, bytes)| Entry {
            line: row.line,
            subscription: subscription.clone(),
            date: date.to_owned(),
            bytes: bytes.trim().to_owned(),
            source: source.unwrap_or_default(),
        }));
        Ok(Fate::Read)
    })?;
    ledger.ignored_columns.retain(|title| !is_date(title));
    Ok(entries)
}

/// Each heading that is a date, with the cell under it.
fn dated_cells(row: Row<'_>) -> Result<Vec<(&str, &str)>, InputError> {
    let cells = (0..row.header.width())
        .map(|at| (row.header.title(at), row.cells.get(at).unwrap_or_default()));
    let dated = Vec::from_iter(cells.filter(|(title, _)| is_date(title)));
    if dated.is_empty() {
        return Err(columns().not_found());
    }
    Ok(dated)
}

const DAY_FIRST: &str = "%d/%m/%Y";
const MONTH_FIRST: &str = "%m/%d/%Y";

fn is_date(text: &str) -> bool {
    date(text, DAY_FIRST).or(date(text, MONTH_FIRST)).is_some()
}

/// `slashed` is the format of a date such as 03/04/2026. A month alone stands for its last day.
fn date(text: &str, slashed: &str) -> Option<Date> {
    let parse = |format, text: &str| {
        Date::strptime(format, text)
            .ok()
            .filter(|date| (1990..2200).contains(&date.year()))
    };
    let day = text.split([' ', 'T']).next().unwrap_or(text);
    let of_day = ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d-%b-%Y", slashed]
        .into_iter()
        .find_map(|format| parse(format, day));
    let of_digits = || parse("%Y%m%d", day).filter(|_| day.len() == 8);
    let of_month = || {
        let formats = ["%d %Y-%m", "%d %b %Y", "%d %B %Y", "%d %b-%Y", "%d %b-%y"];
        let first = formats
            .into_iter()
            .find_map(|format| parse(format, &format!("1 {text}")));
        first.map(Date::last_of_month)
    };
    of_day.or_else(of_digits).or_else(of_month)
}

fn date_of(entry: &Entry, formats: &[&str]) -> Result<MeasuredOn, InputError> {
    let text = &entry.date;
    let mut dates = Vec::from_iter(formats.iter().filter_map(|format| date(text, format)));
    dates.dedup();
    let fault = match dates[..] {
        [date] => return Ok(MeasuredOn(date)),
        [] => "is not a date",
        _ => "may have its day first or its month",
    };
    Err(InputError::at(
        entry.line,
        format!("`{text}` {fault}: write the year, month and day, like 2026-09-30"),
    ))
}

pub fn import(input: &Input, draft: &mut Draft) -> Result<(), InputError> {
    let mut entries = entries(input, &mut draft.ledger)?;
    entries.retain(|entry| !entry.bytes.is_empty() && known(&entry.bytes).is_some());
    if entries.is_empty() {
        return Err(InputError::new("there are no peaks under the header"));
    }
    let mut formats = vec![DAY_FIRST, MONTH_FIRST];
    let reads_all = |format: &&str| {
        entries
            .iter()
            .all(|entry| date(&entry.date, format).is_some())
    };
    if formats.iter().any(reads_all) {
        formats.retain(reads_all);
    }
    let before = draft.scenario.listed_subscriptions().clone();
    let subscriptions = draft.scenario.listed_subscriptions();
    for entry in &entries {
        let date = date_of(entry, &formats)?;
        let bytes =
            ObservedPeak::parse(&entry.bytes).map_err(|why| InputError::at(entry.line, why))?;
        let name = &entry.subscription;
        let Some(at) = subscriptions.iter().position(|known| known.name.is(name)) else {
            let names = || subscriptions.iter().map(|known| known.name.as_str());
            let hint = did_you_mean(name.as_str(), names()).unwrap_or_else(|| {
                format!(
                    "import the subscriptions first. The scenario has {}",
                    first_few(names(), 10)
                )
            });
            return Err(InputError::at(
                entry.line,
                format!("no subscription is named `{name}`: {hint}"),
            ));
        };
        if bytes.0.0 > 0 {
            let source = entry.source;
            if before[at].is_after_its_marks(date) {
                subscriptions[at]
                    .lower_bound
                    .take_if(|why| *why == LowerBound::MarkAtCap);
            }
            subscriptions[at].record_for_month(Peak {
                date,
                bytes,
                source,
                before_edit: false,
            });
        }
    }
    let marks = Marks::new(&draft.scenario);
    for subscription in draft.scenario.listed_subscriptions() {
        if marks.has_stopped(subscription) {
            subscription
                .lower_bound
                .get_or_insert(LowerBound::MarkAtCap);
        }
    }
    Ok(())
}
