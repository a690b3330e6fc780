//! A worksheet, written a row at a time. Users' text goes only into string cells, never into a
//! formula.

use rust_xlsxwriter::{Format, FormatAlign, Formula, IntoExcelData, Worksheet, XlsxError};

use crate::quantity::Count;
use crate::report::Cell;
use crate::text::printable_except;

const TEXT_COLUMNS: [&str; 5] = ["Unit", "Table", "Subscription", "In subscriptions", "Kind"];

pub(super) enum SheetCell<'a> {
    Title(&'a str),
    Text(&'a str),
    Fixed(Cell),
    /// A number that the reader may change.
    Input(f64),
    /// A formula, and its result.
    Live(String, String),
}

impl SheetCell<'_> {
    pub fn input(number: u64) -> Self {
        Self::Input(number as f64)
    }

    pub fn optional_input(count: Option<Count>) -> Self {
        count.map_or(Self::Fixed(Cell::measure("none")), |count| {
            Self::input(count.0)
        })
    }
}

pub(super) fn live(formula: String, result: u64) -> SheetCell<'static> {
    SheetCell::Live(formula, result.to_string())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    Title,
    /// The title of a column of numbers.
    RightTitle,
    Number,
    Measure,
    Input,
    DecimalInput,
}

impl Look {
    fn format(self) -> Format {
        match self {
            Self::Title => Format::new().set_bold(),
            Self::RightTitle => Self::Measure.format().set_bold(),
            Self::Number => Format::new().set_num_format("#,##0"),
            Self::Measure => Format::new().set_align(FormatAlign::Right),
            Self::Input => Self::DecimalInput.format().set_num_format("#,##0"),
            Self::DecimalInput => Format::new().set_font_color("#0000FF"),
        }
    }
}

pub(super) struct SheetWriter {
    worksheet: Worksheet,
    rows: u32,
    /// Under a header, a column takes the look of its first figure: a format for each cell doubles
    /// an estate's time.
    looks: Vec<Option<Look>>,
}

impl SheetWriter {
    pub fn new(name: &str) -> Result<Self, XlsxError> {
        let mut worksheet = Worksheet::new();
        worksheet
            .set_name(name)?
            .set_column_range_width(1, 12, 19)?
            .set_column_width(0, 30)?;
        worksheet.set_landscape().set_print_fit_to_pages(1, 0);
        Ok(Self {
            worksheet,
            rows: 0,
            looks: vec![],
        })
    }

    pub fn header(&mut self, columns: &[&str]) -> Result<(), XlsxError> {
        for (column, &title) in (0..).zip(columns) {
            self.write(
                column,
                title,
                if TEXT_COLUMNS.contains(&title) {
                    Look::Title
                } else {
                    Look::RightTitle
                },
            )?;
        }
        self.rows += 1;
        self.looks = vec![None; columns.len()];
        self.worksheet.set_freeze_panes(1, 0).map(drop)
    }

    /// The number of the row that is written next, as a formula spells it.
    pub fn next_row(&self) -> u32 {
        self.rows + 1
    }

    pub fn row<'a>(
        &mut self,
        entries: impl IntoIterator<Item = SheetCell<'a>>,
    ) -> Result<(), XlsxError> {
        let string = |text: &str| printable_except(text, &['\n', '\t']).into_owned();
        for (column, entry) in (0..).zip(entries) {
            match entry {
                SheetCell::Fixed(Cell::Blank) => Ok(()),
                SheetCell::Title(text) => self.write(column, string(text), Look::Title),
                SheetCell::Text(text) => self.write_text(column, string(text)),
                SheetCell::Fixed(Cell::Text(text)) => self.write_text(column, string(&text)),
                SheetCell::Fixed(Cell::Whole(number)) if number > LARGEST_EXACT => {
                    self.write(column, Count(number).to_string(), Look::Measure)
                }
                SheetCell::Fixed(Cell::Whole(number)) => {
                    self.write(column, number as f64, Look::Number)
                }
                SheetCell::Fixed(figure) => {
                    self.write(column, figure.shown().into_owned(), Look::Measure)
                }
                SheetCell::Input(number) if number.fract() == 0.0 => {
                    self.write(column, number, Look::Input)
                }
                SheetCell::Input(number) => self.write(column, number, Look::DecimalInput),
                SheetCell::Live(formula, result) => {
                    let formula = Formula::new(formula).set_result(result);
                    self.write(column, formula, Look::Number)
                }
            }?;
        }
        self.rows += 1;
        Ok(())
    }

    fn write_text(&mut self, column: u16, text: String) -> Result<(), XlsxError> {
        self.worksheet.write(self.rows, column, text).map(drop)
    }

    fn write(
        &mut self,
        column: u16,
        value: impl IntoExcelData,
        look: Look,
    ) -> Result<(), XlsxError> {
        if let Some(unset @ None) = self.looks.get_mut(usize::from(column)) {
            *unset = Some(look);
            self.worksheet.set_column_format(column, &look.format())?;
        }
        if self.looks.get(usize::from(column)) == Some(&Some(look)) {
            self.worksheet.write(self.rows, column, value).map(drop)
        } else {
            self.worksheet
                .write_with_format(self.rows, column, value, &look.format())
                .map(drop)
        }
    }

    pub fn finish(self) -> Worksheet {
        self.worksheet
    }
}

/// A spreadsheet keeps 15 digits.
pub(super) const LARGEST_EXACT: u64 = 999_999_999_999_999;
