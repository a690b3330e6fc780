//! A worksheet, written a row at a time. Users' text goes only into string cells, never into a formula.

use std::fmt::Display;

use rust_xlsxwriter::{Format, FormatAlign, Formula, Worksheet, XlsxError};

use crate::export::Cell;
use crate::quantity::Count;
use crate::text::printable_except;

pub(super) enum Entry<'a> {
    Title(&'a str),
    Fixed(Cell),
    /// A number that the reader may change.
    Input(f64),
    /// A formula, and its result.
    Live(String, String),
}

impl Entry<'_> {
    pub fn text(text: impl Display) -> Self {
        Self::Fixed(Cell::text(text))
    }

    pub fn input(number: u64) -> Self {
        Self::Input(number as f64)
    }

    pub fn live(formula: String, result: u64) -> Self {
        Self::Live(formula, result.to_string())
    }
}

pub(super) struct Sheet {
    worksheet: Worksheet,
    rows: u32,
    title: Format,
    number: Format,
    measure: Format,
    input: Format,
    decimal_input: Format,
}

impl Sheet {
    pub fn new(name: &str, columns: &[&str]) -> Result<Self, XlsxError> {
        let mut worksheet = Worksheet::new();
        worksheet.set_name(name)?.set_column_range_width(1, 12, 19)?.set_column_width(0, 30)?;
        let decimal_input = Format::new().set_font_color("#0000C0").set_background_color("#FFF8DC");
        let mut sheet = Self {
            worksheet,
            rows: 0,
            title: Format::new().set_bold(),
            number: Format::new().set_num_format("#,##0"),
            measure: Format::new().set_align(FormatAlign::Right),
            input: decimal_input.clone().set_num_format("#,##0"),
            decimal_input,
        };
        if !columns.is_empty() {
            sheet.row(columns.iter().map(|title| Entry::Title(title)))?;
            sheet.worksheet.set_freeze_panes(1, 0)?;
        }
        Ok(sheet)
    }

    /// The number of the row that is written next, as a formula spells it.
    pub fn next_row(&self) -> u32 {
        self.rows + 1
    }

    pub fn row<'a>(&mut self, entries: impl IntoIterator<Item = Entry<'a>>) -> Result<(), XlsxError> {
        let (sheet, row) = (&mut self.worksheet, self.rows);
        let string = |text: &str| printable_except(text, &['\n', '\t']).into_owned();
        for (column, entry) in (0..).zip(entries) {
            match entry {
                Entry::Fixed(Cell::Blank) => continue,
                Entry::Title(text) => sheet.write_string_with_format(row, column, string(text), &self.title),
                Entry::Fixed(Cell::Text(text)) => sheet.write_string(row, column, string(&text)),
                Entry::Fixed(Cell::Measure(text)) => sheet.write_string_with_format(row, column, text, &self.measure),
                Entry::Fixed(Cell::Whole(number)) if number > super::LARGEST_EXACT => {
                    sheet.write_string_with_format(row, column, Count(number).to_string(), &self.measure)
                }
                Entry::Fixed(Cell::Whole(number)) => {
                    sheet.write_number_with_format(row, column, number as f64, &self.number)
                }
                Entry::Input(number) => {
                    let format = if number.fract() == 0.0 { &self.input } else { &self.decimal_input };
                    sheet.write_number_with_format(row, column, number, format)
                }
                Entry::Live(formula, result) => {
                    sheet.write_formula_with_format(row, column, Formula::new(formula).set_result(result), &self.number)
                }
            }?;
        }
        self.rows += 1;
        Ok(())
    }

    pub fn finish(self) -> Worksheet {
        self.worksheet
    }
}
