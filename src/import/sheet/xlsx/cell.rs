//! One cell as a spreadsheet shows it, which is not always what the file stores.

use calamine::{Data, DataRef, Style};

#[derive(Clone, Default)]
pub enum WorkbookCell {
    #[default]
    Blank,
    Text(String),
    Number(String),
    /// As ISO 8601.
    Date(String),
    /// Such as `#REF!`.
    Error(String),
    /// A formula in a file that a program wrote, and no spreadsheet has saved since.
    Uncalculated,
}

impl WorkbookCell {
    pub fn of(value: DataRef, is_percentage: bool) -> Self {
        match value {
            DataRef::Float(number) if is_percentage => {
                Self::Number(format!("{}%", as_shown(number * 100.0)))
            }
            DataRef::Float(number) => Self::Number(as_shown(number).to_string()),
            DataRef::DateTime(time) => {
                let (year, month, day, hour, minute, ..) = time.to_ymd_hms_milli();
                Self::Date(format!(
                    "{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}"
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
            Self::Uncalculated => "a formula with no result",
        }
    }

    /// What to do about a cell that holds neither a name nor a figure.
    pub fn remedy(&self) -> Option<&'static str> {
        match self {
            Self::Blank | Self::Text(_) | Self::Number(_) => None,
            Self::Date(_) => Some("format it as text or a number, and type it again"),
            Self::Error(_) => Some("correct its formula"),
            Self::Uncalculated => Some("recalculate the workbook in a spreadsheet, and save it"),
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

/// Whether a style shows 0.5 as 50%. A sign in quotes or after a backslash is only a label.
pub fn shows_percentage(style: &Style) -> bool {
    let unquoted = style
        .number_format
        .iter()
        .flat_map(|format| format.format_code.split('"').step_by(2));
    unquoted
        .collect::<String>()
        .replace("\\%", "")
        .contains('%')
}
