//! A grid's selection, scrolling and sorting.

use std::cmp::Reverse;

use super::cell::GridCell;
use super::contents::{Grid, Subject};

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
}

impl Motion {
    /// Where it leads from `position`, among `count` rows of which `page` are in view.
    pub fn from(self, position: usize, count: usize, page: usize) -> usize {
        let reached = match self {
            Self::Up => position.saturating_sub(1),
            Self::Down => position + 1,
            Self::PageUp => position.saturating_sub(page),
            Self::PageDown => position + page,
            Self::First => 0,
            Self::Last => count,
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
    /// In the scenario's order, so that the selection stays on its row however the view is sorted.
    pub row: usize,
    pub column: usize,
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
        top: 0,
        sort: None,
        order: vec![],
        sorted_for: None,
    };

    pub fn row_at(&self, position: usize) -> usize {
        self.order.get(position).copied().unwrap_or(position)
    }

    pub fn position(&self) -> usize {
        self.order
            .iter()
            .position(|&row| row == self.row)
            .unwrap_or(self.row)
    }

    pub fn apply(&mut self, motion: Motion, rows: usize, page: usize) {
        self.row = self.row_at(motion.from(self.position(), rows, page));
        self.column = match motion {
            Motion::Left => self.column.saturating_sub(1),
            Motion::Right => self.column + 1,
            _ => self.column,
        };
    }

    /// Figures sort largest first and text from A; then the other way; then as in the file.
    pub fn cycle_sort(&mut self, is_text: bool) {
        self.sort = match self.sort.filter(|sort| sort.column == self.column) {
            None => Some(Sort {
                column: self.column,
                is_descending: !is_text,
            }),
            Some(sort) if sort.is_descending != is_text => Some(Sort {
                is_descending: is_text,
                ..sort
            }),
            Some(_) => None,
        };
    }

    /// Brings the state into line with a grid that may have changed, and the selection into view.
    pub fn settle(&mut self, grid: &Grid, revision: u64, page: usize) {
        let first_column = usize::from(matches!(grid.subject, Subject::Settings(_)));
        self.column = self
            .column
            .max(first_column)
            .min(grid.columns.len().saturating_sub(1));
        self.row = self.row.min(grid.rows.saturating_sub(1));
        self.sort = self.sort.filter(|sort| sort.column < grid.columns.len());
        let wanted = self.sort.map(|sort| (revision, grid.subject, sort));
        if wanted != self.sorted_for || (wanted.is_some() && self.order.len() != grid.rows) {
            self.order = self.sort.map(|sort| sorted(grid, sort)).unwrap_or_default();
            self.sorted_for = wanted;
        }
        let position = self.position();
        self.top = self
            .top
            .min(grid.rows.saturating_sub(page))
            .max((position + 1).saturating_sub(page))
            .min(position);
    }
}

fn sorted(grid: &Grid, sort: Sort) -> Vec<usize> {
    let key = |&row: &usize| match (grid.columns[sort.column].entry)(row) {
        GridCell::Text(text) => GridCell::Text(text.to_lowercase()),
        other => other,
    };
    let mut order: Vec<usize> = (0..grid.rows).collect();
    if sort.is_descending {
        order.sort_by_cached_key(|row| Reverse(key(row)));
    } else {
        order.sort_by_cached_key(key);
    }
    order
}
