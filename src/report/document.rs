//! A document as data, before it takes a format.

use std::fmt::Display;

use super::cell::{Cell, Figure, Figures};
use super::log_chart::LogChart;
use super::tables::ResultTable;
use crate::quantity::Ratio;
use crate::scenario::{Cap, Key, List, Name, Presence, Record};
use crate::staging::Trend;
use crate::text::wrap;

/// A page of plain text is this wide.
pub const PAGE_WIDTH: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Heading(String),
    /// The answer, to be seen first.
    Headline(String),
    Text(String),
    /// An error or a warning.
    Caution(String),
    /// Paragraphs, each under a word in the margin.
    Points(Vec<Point>),
    /// Signatures are points with room to write.
    Signatures(Vec<Point>),
    Footnote(String),
    List(Vec<String>),
    Code(Vec<String>),
    Table(Vec<String>, Vec<Vec<Cell>>),
    /// Drawn by the formats that can. Its figures are in a table too.
    Chart(Chart),
    Timeline(LogChart),
    /// Measured peaks by month, against the cap. Only HTML draws it.
    Trends(Vec<(Name, Trend)>, Cap),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    pub label: &'static str,
    pub text: String,
}

impl Point {
    /// The columns for its label, in plain text.
    pub const MARGIN: usize = 11;

    pub fn new(label: &'static str, text: impl Into<String>) -> Self {
        Self {
            label,
            text: text.into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub title: String,
    pub bars: Vec<Bar>,
    /// A labelled line across the bars.
    pub limit: Option<(String, Ratio)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub label: String,
    pub length: Ratio,
    pub value: String,
}

impl Report {
    pub fn titled(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            blocks: vec![],
        }
    }

    /// Counts the lines of plain text, with two for the title and a blank one before each block.
    pub fn lines_as_text(&self) -> usize {
        let margin = " ".repeat(Point::MARGIN);
        let height = |point: &Point| wrap(&point.text, PAGE_WIDTH, [&margin; 2]).len();
        let lines = self.blocks.iter().map(|block| match block {
            Block::Points(points) | Block::Signatures(points) => points.iter().map(height).sum(),
            Block::Table(_, rows) => 1 + rows.len(),
            Block::Footnote(text) => wrap(text, PAGE_WIDTH, [""; 2]).len(),
            _ => 1,
        });
        2 + lines.map(|lines| 1 + lines).sum::<usize>()
    }

    pub fn heading(&mut self, heading: impl Into<String>) {
        self.blocks.push(Block::Heading(heading.into()));
    }

    pub fn text(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Text(text.into()));
    }

    pub fn caution(&mut self, text: impl Display) {
        self.blocks.push(Block::Caution(text.to_string()));
    }

    pub fn list(&mut self, items: impl IntoIterator<Item = impl Display>) {
        let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
        if !items.is_empty() {
            self.blocks.push(Block::List(items));
        }
    }

    /// Adds a table, in which each row gives its cells with their columns' titles. A table with no
    /// rows is left out, and so is a column with no cells.
    pub fn table<'a, const N: usize>(
        &mut self,
        rows: impl IntoIterator<Item = [(&'a str, Cell); N]>,
    ) {
        let mut rows = rows.into_iter().peekable();
        let titles = rows.peek().into_iter().flatten();
        let titles = titles.map(|(title, _)| title.to_string()).collect();
        let cells = rows.map(|row| row.map(|(_, cell)| cell).into());
        self.grid(titles, cells.collect());
    }

    pub fn grid(&mut self, mut columns: Vec<String>, mut rows: Vec<Vec<Cell>>) {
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

    /// Appends these rows, and stops at the table's end.
    pub fn results(&mut self, table: ResultTable, rows: impl IntoIterator<Item = usize>) {
        let rows = rows.into_iter().take_while(|&row| row < table.rows);
        let cells = rows.map(|row| table.columns.iter().map(|(_, cell)| cell(row)).collect());
        let titles = table.columns.iter().map(|(title, _)| title.clone());
        self.grid(titles.collect(), cells.collect());
    }

    pub fn figures(&mut self, Figures(figures): Figures) {
        let row = |Figure { label, value, how }| {
            [
                ("Figure", Cell::Text(label)),
                ("Value", value),
                ("How", Cell::Text(how)),
            ]
        };
        self.table(figures.into_iter().map(row));
    }

    /// Adds the inputs in a list, without the optional keys that no row uses.
    pub fn inputs(&mut self, list: &dyn List) {
        let all = list.blank_row().fields();
        let mut fields = Vec::from_iter(all);
        fields.retain(|field| {
            let is_needed = field.presence != Presence::Optional || field.key == all[0].key;
            is_needed || list.rows().any(|row| !row.is_default(field.key))
        });
        let cells = |row: &dyn Record| {
            let values = fields.iter().map(|field| row.value(field.key));
            values.map(|value| value.map(Cell::input).into()).collect()
        };
        let titles = fields.iter().map(|field| field.title.to_owned());
        self.grid(titles.collect(), list.rows().map(cells).collect());
    }

    pub fn settings<'a>(&mut self, records: impl IntoIterator<Item = &'a dyn Record>) {
        let given = records.into_iter().flat_map(given_inputs);
        self.table(given.map(|(key, value)| [("Setting", Cell::text(key)), ("Value", value)]));
    }
}

/// Gives each key of a record that has a value, with that value.
pub fn given_inputs(record: &dyn Record) -> impl Iterator<Item = (&'static str, Cell)> {
    let input = |key: Key| Some((key.name(), Cell::input(record.value(key)?)));
    let inputs = record.cell_keys().filter_map(input);
    inputs.filter(|(_, cell)| *cell != Cell::Blank)
}

/// Says whether a column is set flush right.
pub fn holds_figures(rows: &[Vec<Cell>], column: usize) -> bool {
    rows.iter().any(|row| row[column].is_figure())
}
