//! A grid's selection, scrolling and sorting.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::contents::{Grid, Subject};
use crate::scenario::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    First,
    Last,
    RowStart,
    RowEnd,
}

impl Motion {
    /// Where it leads from `position`, among `count` rows of which `page` are in view.
    pub fn from(self, position: usize, count: usize, page: usize) -> usize {
        let reached = match self {
            Self::Up => position.saturating_sub(1),
            Self::Down => position + 1,
            Self::PageUp => position.saturating_sub(page),
            Self::PageDown => position + page,
            Self::First | Self::RowStart => 0,
            Self::Last | Self::RowEnd => count,
            Self::Left | Self::Right => position,
        };
        reached.min(count.saturating_sub(1))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sort {
    pub column: usize,
    pub is_descending: bool,
}

#[derive(Clone, Debug)]
pub struct GridState {
    /// The row is counted in the scenario's order, so sorting doesn't move the selection.
    pub row: usize,
    pub column: usize,
    /// The row and column at which the selected range began, if there is one.
    pub anchor: Option<(usize, usize)>,
    /// The first position in view.
    pub top: usize,
    pub sort: Option<Sort>,
    /// The row at each position. Empty when the view isn't sorted.
    order: Vec<usize>,
    sorted_for: Option<(u64, Subject, Sort)>,
}

impl GridState {
    pub const START: Self = Self {
        row: 0,
        column: 0,
        anchor: None,
        top: 0,
        sort: None,
        order: vec![],
        sorted_for: None,
    };

    pub fn row_at(&self, position: usize) -> usize {
        self.order.get(position).copied().unwrap_or(position)
    }

    fn position_of(&self, row: usize) -> usize {
        let position = self.order.iter().position(|&known| known == row);
        position.unwrap_or(row)
    }

    pub fn position(&self) -> usize {
        self.position_of(self.row)
    }

    /// The positions and the columns of the selected range, which may be one cell.
    pub fn range(&self) -> (RangeInclusive<usize>, RangeInclusive<usize>) {
        let (row, column) = self.anchor.unwrap_or((self.row, self.column));
        let between = |one: usize, other: usize| one.min(other)..=one.max(other);
        (
            between(self.position_of(row), self.position()),
            between(column, self.column),
        )
    }

    /// Gives the selected rows, from the top of the view down.
    pub fn selected_rows(&self) -> Vec<usize> {
        let (positions, _) = self.range();
        positions.map(|position| self.row_at(position)).collect()
    }

    /// The selected cells that can be typed into, row by row.
    pub fn selected_places(&self, grid: &Grid) -> Vec<Place> {
        let (_, columns) = self.range();
        let mut places = Vec::new();
        for row in self.selected_rows() {
            places.extend(columns.clone().filter_map(|column| grid.place(row, column)));
        }
        places
    }

    /// The row and column of the next cell that can be typed into, in reading order.
    pub fn next_input(&self, grid: &Grid, is_forward: bool) -> Option<(usize, usize)> {
        let width = grid.columns.len();
        let here = self.position() * width + self.column;
        let cell = |index: usize| (self.row_at(index / width), index % width);
        let is_input = |&(row, column): &(usize, usize)| grid.place(row, column).is_some();
        if is_forward {
            (here + 1..grid.rows * width).map(cell).find(is_input)
        } else {
            (0..here).rev().map(cell).find(is_input)
        }
    }

    /// `stops` are the columns that the cursor stops on, in order.
    pub fn apply(&mut self, motion: Motion, rows: usize, stops: &[usize], page: usize) {
        let mut stops = stops.iter().copied();
        let column = match motion {
            Motion::Left => stops.rfind(|&stop| stop < self.column),
            Motion::Right => stops.find(|&stop| stop > self.column),
            Motion::RowStart => stops.next(),
            Motion::RowEnd => stops.next_back(),
            _ => {
                self.row = self.row_at(motion.from(self.position(), rows, page));
                None
            }
        };
        self.column = column.unwrap_or(self.column);
    }

    /// Figures sort largest first and text from A; then the other way; then as in the file.
    pub fn cycle_sort(&mut self, is_text: bool) {
        let column = self.column;
        let is_descending = match self.sort.filter(|sort| sort.column == column) {
            None => Some(!is_text),
            Some(sort) => (sort.is_descending != is_text).then_some(is_text),
        };
        self.sort = is_descending.map(|is_descending| Sort {
            column,
            is_descending,
        });
    }

    /// Brings the state into line with a grid that may have changed, and the selection into view.
    pub fn settle(&mut self, grid: &Grid, revision: u64, page: usize) {
        let stops = grid.stops();
        let nearest = stops.iter().rfind(|&&stop| stop <= self.column);
        self.column = *nearest.or(stops.first()).unwrap_or(&0);
        self.row = self.row.min(grid.rows.saturating_sub(1));
        self.anchor
            .take_if(|&mut (row, column)| row >= grid.rows || column >= grid.columns.len());
        self.sort = self.sort.filter(|sort| sort.column < grid.columns.len());
        let wanted = self.sort.map(|sort| (revision, grid.subject, sort));
        if wanted != self.sorted_for || (wanted.is_some() && self.order.len() != grid.rows) {
            self.order = self.sort.map(|sort| sorted(grid, sort)).unwrap_or_default();
            self.sorted_for = wanted;
        }
        let position = self.position();
        let top = self.top.min(grid.rows.saturating_sub(page));
        self.top = top.max((position + 1).saturating_sub(page)).min(position);
    }
}

fn sorted(grid: &Grid, sort: Sort) -> Vec<usize> {
    let key = |&row: &usize| (grid.columns[sort.column].entry)(row).sort_key();
    let mut order: Vec<usize> = (0..grid.rows).collect();
    if sort.is_descending {
        order.sort_by_cached_key(|row| Reverse(key(row)));
    } else {
        order.sort_by_cached_key(key);
    }
    order
}
