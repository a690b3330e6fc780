//! A document as data, before it takes a format.

use std::borrow::Cow;
use std::fmt::Display;

use crate::quantity::{Bytes, Count, Ratio};
use crate::scenario::{Kind, List, Name, Record, Value};
use crate::text::printable;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub(super) title: String,
    pub(super) blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Block {
    Heading(String),
    /// The answer, to be seen first.
    Headline(String),
    Text(String),
    /// An error or a warning.
    Caution(String),
    List(Vec<String>),
    Code(Vec<String>),
    Table(Vec<&'static str>, Vec<Vec<Cell>>),
    /// Drawn by the formats that can. Its figures are in a table too.
    Chart(Chart),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Chart {
    pub title: &'static str,
    pub bars: Vec<Bar>,
    /// A labelled line across the bars.
    pub limit: Option<(String, Ratio)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Bar {
    pub label: String,
    pub length: Ratio,
    pub value: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Cell {
    #[default]
    Blank,
    Text(String),
    Whole(u64),
    /// A figure that isn't a plain whole number, such as a time or a share.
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
        matches!(self, Self::Whole(_) | Self::Measure(_))
    }

    /// One line, with no control characters.
    pub fn shown(&self) -> Cow<'_, str> {
        match self {
            Self::Blank => "".into(),
            Self::Text(text) | Self::Measure(text) => printable(text),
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
    pub label: &'static str,
    pub value: Cell,
    pub how: String,
}

impl Figure {
    pub(super) fn new(label: &'static str, value: impl Into<Cell>, how: impl Into<String>) -> Self {
        Self {
            label,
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

impl Report {
    pub(super) fn titled(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            blocks: vec![],
        }
    }

    pub(super) fn heading(&mut self, heading: impl Into<String>) {
        self.blocks.push(Block::Heading(heading.into()));
    }

    pub(super) fn text(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Text(text.into()));
    }

    pub(super) fn list(&mut self, items: impl IntoIterator<Item = impl Display>) {
        let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
        if !items.is_empty() {
            self.blocks.push(Block::List(items));
        }
    }

    /// Leaves out a table with no rows, and any column with no cells.
    pub(super) fn table<const N: usize>(
        &mut self,
        columns: [&'static str; N],
        rows: impl IntoIterator<Item = [Cell; N]>,
    ) {
        self.grid(columns.into(), rows.into_iter().map(Vec::from).collect());
    }

    fn grid(&mut self, mut columns: Vec<&'static str>, mut rows: Vec<Vec<Cell>>) {
        for column in (0..columns.len()).rev() {
            if rows.iter().all(|row| row[column] == Cell::Blank) {
                columns.remove(column);
                for row in rows.iter_mut() {
                    row.remove(column);
                }
            }
        }
        if !rows.is_empty() {
            self.blocks.push(Block::Table(columns, rows));
        }
    }

    pub(super) fn figures(&mut self, figures: Vec<Figure>) {
        let rows = figures.into_iter().map(|figure| {
            [
                Cell::text(figure.label),
                figure.value,
                Cell::Text(figure.how),
            ]
        });
        self.table(["Figure", "Value", "How"], rows);
    }

    /// The inputs in a list, without the optional keys that no row uses.
    pub(super) fn inputs(&mut self, list: &dyn List) {
        let blank = list.blank_row();
        let is_used =
            |key| key == blank.fields()[0].key || list.rows().any(|row| !row.is_default(key));
        let is_needed = |field: &&crate::scenario::Field| {
            field.presence != crate::scenario::Presence::Optional || is_used(field.key)
        };
        let fields: Vec<_> = blank.fields().iter().filter(is_needed).collect();
        let rows = list.rows().map(|row| {
            fields
                .iter()
                .map(|field| row.value(field.key).map(Cell::input).into())
                .collect()
        });
        self.grid(
            fields.iter().map(|field| field.title).collect(),
            rows.collect(),
        );
    }

    pub(super) fn settings<'a>(&mut self, records: impl IntoIterator<Item = &'a dyn Record>) {
        let of = |record: &'a dyn Record| {
            let given = record
                .fields()
                .iter()
                .filter_map(|field| Some((field.key, record.value(field.key)?)));
            given
                .filter(|(_, value)| value.text().is_some())
                .map(|(key, value)| [Cell::text(key), Cell::input(value)])
        };
        self.table(["Setting", "Value"], records.into_iter().flat_map(of));
    }
}

/// Whether a column is set flush right.
pub(super) fn holds_figures(rows: &[Vec<Cell>], column: usize) -> bool {
    rows.iter().any(|row| row[column].is_figure())
}
