//! A document as data, before it takes a format.

use std::fmt::Display;

use super::cell::{Cell, Figure};
use super::log_chart::LogChart;
use super::tables::ResultTable;
use crate::quantity::Ratio;
use crate::scenario::{Cap, List, Name, Record};
use crate::staging::Trend;
use crate::text::wrap;

/// In plain text.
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
    /// The same, with room to write.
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

    /// As plain text, which has two lines for the title and a blank one before each block.
    pub fn lines_as_text(&self) -> usize {
        let margin = " ".repeat(Point::MARGIN);
        let lines = self.blocks.iter().map(|block| match block {
            Block::Points(points) | Block::Signatures(points) => {
                let each = points
                    .iter()
                    .map(|point| wrap(&point.text, PAGE_WIDTH, [&margin; 2]).len());
                each.sum()
            }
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

    pub fn list(&mut self, items: impl IntoIterator<Item = impl Display>) {
        let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
        if !items.is_empty() {
            self.blocks.push(Block::List(items));
        }
    }

    /// Leaves out a table with no rows, and any column with no cells.
    pub fn table<const N: usize>(
        &mut self,
        columns: [&str; N],
        rows: impl IntoIterator<Item = [Cell; N]>,
    ) {
        self.grid(
            columns.map(String::from).into(),
            rows.into_iter().map(Vec::from).collect(),
        );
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

    /// Those of these rows that the table has.
    pub fn results(&mut self, table: ResultTable, rows: impl IntoIterator<Item = usize>) {
        let rows = rows.into_iter().take_while(|&row| row < table.rows);
        let cells = rows.map(|row| table.columns.iter().map(|(_, cell)| cell(row)).collect());
        let titles = table.columns.iter().map(|(title, _)| title.clone());
        self.grid(titles.collect(), cells.collect());
    }

    pub fn figures(&mut self, figures: Vec<Figure>) {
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
    pub fn inputs(&mut self, list: &dyn List) {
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
            fields.iter().map(|field| field.title.to_owned()).collect(),
            rows.collect(),
        );
    }

    pub fn settings<'a>(&mut self, records: impl IntoIterator<Item = &'a dyn Record>) {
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
pub fn holds_figures(rows: &[Vec<Cell>], column: usize) -> bool {
    rows.iter().any(|row| row[column].is_figure())
}
