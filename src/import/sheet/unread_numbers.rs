//! While a count that we need has no column, any unread column of numbers may be that count.

use std::collections::BTreeMap;

use super::header::Header;
use super::row::Row;
use crate::import::error::InputError;
use crate::load::shell_word;
use crate::quantity::Count;

/// So that a long log is refused early, the columns are judged after each so many lines.
const LINES_BETWEEN_CHECKS: u64 = 10_000;

/// A number this large is a time or a position, and no count of rows.
const TOO_LARGE: Count = Count(100_000_000_000);

/// What each unread column has held so far, by its place.
#[derive(Default)]
pub struct UnreadNumbers(BTreeMap<usize, Cells>);

#[derive(Default)]
struct Cells {
    numbers: u64,
    words: u64,
    first_line_above_one: Option<u64>,
    last: Option<Count>,
    has_failed_to_rise: bool,
}

impl UnreadNumbers {
    #[inline]
    pub fn see(&mut self, row: Row) -> Result<(), InputError> {
        if row.header.may_be_counts.is_empty() {
            return Ok(());
        }
        self.count(row)
    }

    fn count(&mut self, row: Row) -> Result<(), InputError> {
        for &at in &row.header.may_be_counts {
            let cells = self.0.entry(at).or_default();
            let text = row.cell(at);
            if cells.words > 100 + cells.numbers {
                continue;
            }
            let number = Count::parse(text).ok().filter(|&number| number < TOO_LARGE);
            cells.numbers += u64::from(number.is_some());
            cells.words += u64::from(number.is_none() && !text.is_empty());
            cells.has_failed_to_rise |= number <= cells.last;
            cells.last = number;
            if number > Some(Count(1)) {
                cells.first_line_above_one.get_or_insert(row.line);
            }
        }
        if row.line.is_multiple_of(LINES_BETWEEN_CHECKS) {
            self.require_none(row.header)?;
        }
        Ok(())
    }

    pub fn require_none(&self, header: &Header) -> Result<(), InputError> {
        for (&at, cells) in &self.0 {
            // In a log of single rows, a number that rises on every line is a sequence number.
            let is_a_sequence = !cells.has_failed_to_rise && cells.numbers >= 3;
            if let Some((count, line)) = header.absent_count.zip(cells.first_line_above_one)
                && cells.numbers > cells.words
                && !(is_a_sequence && count == "rows")
            {
                let title = header.title(at);
                let advice = match header.can_be_renamed {
                    true => format!("give --column {count}={} or =none", shell_word(title)),
                    false => format!("head it `{count}`, or add an empty column of that name"),
                };
                let doubt = format!("the column `{title}` holds numbers, and may be the {count}");
                return Err(InputError::at(line, format!("{doubt}: {advice}")));
            }
        }
        Ok(())
    }
}
