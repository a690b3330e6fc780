//! One cell as a spreadsheet shows it, which is not always what the file stores.

use calamine::{Data, DataRef, Style};

use crate::import::lines::CellFault;
use crate::import::sheet::is_scale;

/// What a cell's format adds to its number.
#[derive(Clone, PartialEq, Eq)]
pub enum Suffix {
    /// The format shows 0.5 as 50%.
    Percent,
    /// The format shows 9500 as 9500 MB.
    Unit(String),
}

#[derive(Clone, Default)]
pub enum WorkbookCell {
    #[default]
    Blank,
    Text(String),
    Number(String),
    /// A date is spelt as ISO 8601.
    Date(String),
    /// An error has its text, such as `#REF!`.
    Error(String),
    /// A formula in a file that a program wrote, and no spreadsheet has saved since.
    Uncalculated,
}

impl WorkbookCell {
    pub fn new(value: DataRef, suffix: Option<&Suffix>) -> Self {
        match value {
            DataRef::Float(number) => Self::Number(match suffix {
                Some(Suffix::Percent) => format!("{}%", as_shown(number * 100.0)),
                Some(Suffix::Unit(unit)) => format!("{} {unit}", as_shown(number)),
                None => as_shown(number).to_string(),
            }),
            DataRef::DateTime(time) => {
                let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
                Self::Date(format!(
                    "{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}.{milli:03}"
                ))
            }
            DataRef::DateTimeIso(text) => Self::Date(text),
            DataRef::Error(error) => Self::Error(error.to_string()),
            other => {
                let text = Data::from(other).to_string();
                if text.is_empty() {
                    Self::Blank
                } else {
                    Self::Text(text)
                }
            }
        }
    }

    pub fn is_filled(&self) -> bool {
        !matches!(self, Self::Blank)
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Blank => "",
            Self::Text(text) | Self::Number(text) | Self::Error(text) | Self::Date(text) => text,
            Self::Uncalculated => "a formula",
        }
    }

    /// Gives the cell as one field of a line with tabs.
    pub fn as_field(&self) -> String {
        match self.text().replace(char::is_control, " ") {
            text if text.contains('"') => format!("\"{}\"", text.replace('"', "\"\"")),
            text => text,
        }
    }

    pub fn fault(&self) -> Option<CellFault> {
        match self {
            Self::Blank | Self::Text(_) | Self::Number(_) => None,
            Self::Date(_) => Some(CellFault::Date),
            Self::Error(_) => Some(CellFault::Error),
            Self::Uncalculated => Some(CellFault::Uncalculated),
        }
    }
}

/// A spreadsheet stores `=1.1*100` as 110.00000000000001, and shows 15 digits of it.
fn as_shown(number: f64) -> f64 {
    if number.fract() == 0.0 {
        number
    } else {
        format!("{number:.14e}").parse().unwrap_or(number)
    }
}

/// A percent sign in quotes or after a backslash is only a label. A comma after the digits divides
/// what is shown, so the stored number is then already in full.
pub fn suffix_of(style: &Style) -> Option<Suffix> {
    let format = style
        .number_format
        .as_ref()?
        .format_code
        .split(';')
        .next()?;
    let unquoted = String::from_iter(format.split('"').step_by(2));
    let (digits, label) = format.split_at(format.find(['"', '\\']).unwrap_or(format.len()));
    let label = String::from_iter(label.chars().filter(|c| c.is_alphabetic()));
    if unquoted.replace("\\%", "").contains('%') {
        Some(Suffix::Percent)
    } else {
        (is_scale(&label) && !digits.trim_end().ends_with(',')).then_some(Suffix::Unit(label))
    }
}
