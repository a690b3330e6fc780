//! One value in a report, and a figure with the arithmetic behind it.

use std::borrow::Cow;
use std::fmt::Display;

use crate::quantity::{Bytes, Count, Duration, Movement, Ratio};
use crate::scenario::{Kind, Name, Value};
use crate::text::printable;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Cell {
    #[default]
    Blank,
    Text(String),
    Whole(u64),
    /// A size is shown in words, where its digits would be noise.
    Size(Bytes),
    Movement(Movement),
    Share(Ratio),
    /// A bar is drawn only on the screen, and has no text.
    Bar(Ratio),
    /// Any other figure, such as a time, has its text and a number by which it sorts.
    Measure(String, i128),
}

impl Cell {
    pub fn text(text: impl Display) -> Self {
        Self::Text(text.to_string())
    }

    pub fn measure(figure: impl Display) -> Self {
        Self::Measure(figure.to_string(), 0)
    }

    /// An input, as its grid shows it.
    pub fn input(value: &dyn Value) -> Self {
        let rank = value.magnitude().unwrap_or_default() as i128;
        match (value.kind(), value.text(), value.magnitude()) {
            (_, None, _) => Self::Blank,
            (Kind::Text, Some(text), _) => Self::Text(text),
            (Kind::Count | Kind::Size, Some(text), _) => {
                text.parse().map_or(Self::Measure(text, rank), Self::Whole)
            }
            (_, _, Some(_)) => Self::Measure(value.shown(), rank),
            _ => Self::Text(value.shown()),
        }
    }

    pub fn is_figure(&self) -> bool {
        !matches!(self, Self::Blank | Self::Text(_) | Self::Bar(_))
    }

    /// Gives what a column of cells sorts by.
    pub fn sort_key(&self) -> (Option<Ratio>, i128, String) {
        match *self {
            Self::Blank => (None, i128::MIN, String::new()),
            Self::Share(share) | Self::Bar(share) => (Some(share), 0, String::new()),
            Self::Whole(number) | Self::Size(Bytes(number)) => (None, number.into(), String::new()),
            Self::Movement(Movement(rank)) | Self::Measure(_, rank) => {
                (None, rank, self.shown().into())
            }
            Self::Text(ref text) => (None, i128::MAX, text.to_lowercase()),
        }
    }

    /// Gives its text as one line, with no control characters.
    pub fn shown(&self) -> Cow<'_, str> {
        match self {
            Self::Blank | Self::Bar(_) => "".into(),
            Self::Text(text) | Self::Measure(text, _) => printable(text),
            Self::Size(bytes) => bytes.in_words().to_string().into(),
            Self::Movement(movement) => movement.in_words().into(),
            Self::Share(share) => share.to_string().into(),
            Self::Whole(number) => Count(*number).to_string().into(),
        }
    }
}

impl From<Bytes> for Cell {
    fn from(bytes: Bytes) -> Self {
        Self::Whole(bytes.0)
    }
}

impl From<Count> for Cell {
    fn from(count: Count) -> Self {
        Self::Whole(count.0)
    }
}

impl From<Duration> for Cell {
    fn from(time: Duration) -> Self {
        Self::Measure(time.to_string(), time.millis.into())
    }
}

impl From<&Name> for Cell {
    fn from(name: &Name) -> Self {
        Self::Text(name.as_str().to_owned())
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(figure: Option<T>) -> Self {
        figure.map_or(Self::Blank, Into::into)
    }
}

/// A result, with the arithmetic behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    pub label: String,
    pub value: Cell,
    pub how: String,
}

#[derive(Default)]
pub struct Figures(pub Vec<Figure>);

impl Figures {
    pub fn add(&mut self, label: &str, value: impl Into<Cell>, how: impl Into<String>) {
        let label = label.into();
        let value = value.into();
        let how = how.into();
        self.0.push(Figure { label, value, how });
    }
}

impl Display for Figure {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} {}: {}.", self.label, self.value.shown(), self.how)
    }
}
