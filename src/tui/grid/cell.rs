//! What one cell of a grid shows.

use crate::quantity::{Bytes, Count, Duration, Ratio};
use crate::report::Cell;
use crate::scenario::{Kind, Partition, Place, Scenario};

/// What a cell shows. Entries of one kind sort in their natural order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GridCell {
    Blank,
    /// Flush right, and never cut.
    Figure {
        rank: i128,
        text: String,
    },
    Share(Ratio),
    Bar(Ratio),
    Text(String),
}

impl GridCell {
    pub fn figure(rank: impl Into<i128>, text: impl ToString) -> Self {
        Self::Figure {
            rank: rank.into(),
            text: text.to_string(),
        }
    }

    /// A size in words, where there is no room for its digits.
    pub fn size(bytes: Bytes) -> Self {
        Self::figure(bytes.0, bytes.in_words())
    }

    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn input(scenario: &Scenario, place: Place) -> Self {
        let Some(value) = scenario.value(place) else {
            return Self::Blank;
        };
        match (value.kind(), value.shown()) {
            (_, text) if text.is_empty() && place.key == Partition::FIRST_KEY => {
                Self::text("(the empty key)")
            }
            (_, text) if text.is_empty() => Self::Blank,
            (Kind::Text | Kind::Flag, text) => Self::Text(text),
            (Kind::Choice, text) => text
                .parse::<u64>()
                .map_or(Self::text(&text), |number| Self::figure(number, text)),
            (_, text) => Self::figure(value.magnitude().unwrap_or_default() as i128, text),
        }
    }

    /// Its text. A bar has none.
    pub fn shown(&self) -> String {
        match self {
            Self::Blank | Self::Bar(_) => String::new(),
            Self::Figure { text, .. } | Self::Text(text) => {
                crate::text::printable(text).into_owned()
            }
            Self::Share(share) => share.to_string(),
        }
    }
}

impl From<Bytes> for GridCell {
    fn from(bytes: Bytes) -> Self {
        Self::figure(bytes.0, bytes)
    }
}

impl From<Count> for GridCell {
    fn from(count: Count) -> Self {
        Self::figure(count.0, count)
    }
}

impl From<Duration> for GridCell {
    fn from(time: Duration) -> Self {
        Self::figure(time.millis, time)
    }
}

impl From<&Cell> for GridCell {
    fn from(cell: &Cell) -> Self {
        match *cell {
            Cell::Blank => Self::Blank,
            Cell::Text(ref text) => Self::text(text),
            Cell::Share(share) => Self::Share(share),
            Cell::Whole(number) | Cell::Size(Bytes(number)) => Self::figure(number, cell.shown()),
            Cell::Movement(movement) => Self::figure(movement.0, cell.shown()),
            Cell::Measure(ref text) => Self::figure(0, text),
        }
    }
}

impl<T: Into<GridCell>> From<Option<T>> for GridCell {
    fn from(entry: Option<T>) -> Self {
        entry.map_or(Self::Blank, Into::into)
    }
}
