//! One value in a report, and a figure with the arithmetic behind it.

use std::borrow::Cow;
use std::fmt::Display;

use crate::quantity::{Bytes, Count, Movement, Ratio};
use crate::scenario::{Kind, Name, Value};
use crate::text::printable;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Cell {
    #[default]
    Blank,
    Text(String),
    Whole(u64),
    /// In words, where its digits would be noise.
    Size(Bytes),
    Movement(Movement),
    Share(Ratio),
    /// Any other figure that isn't a plain whole number, such as a time or a share.
    Measure(String),
}

impl Cell {
    pub fn text(text: impl Display) -> Self {
        Self::Text(text.to_string())
    }

    pub fn measure(figure: impl Display) -> Self {
        Self::Measure(figure.to_string())
    }

    /// An input, as its grid shows it.
    pub fn input(value: &dyn Value) -> Self {
        match (value.kind(), value.text(), value.magnitude()) {
            (_, None, _) => Self::Blank,
            (Kind::Text, Some(text), _) => Self::Text(text),
            (Kind::Count | Kind::Size, Some(text), _) => {
                text.parse().map_or(Self::Measure(text), Self::Whole)
            }
            (_, _, Some(_)) => Self::Measure(value.shown()),
            _ => Self::Text(value.shown()),
        }
    }

    pub fn is_figure(&self) -> bool {
        !matches!(self, Self::Blank | Self::Text(_))
    }

    /// One line, with no control characters.
    pub fn shown(&self) -> Cow<'_, str> {
        match self {
            Self::Blank => "".into(),
            Self::Text(text) | Self::Measure(text) => printable(text),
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

impl Figure {
    pub fn new(label: impl Into<String>, value: impl Into<Cell>, how: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            value: value.into(),
            how: how.into(),
        }
    }
}

impl Display for Figure {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} {}: {}.", self.label, self.value.shown(), self.how)
    }
}
