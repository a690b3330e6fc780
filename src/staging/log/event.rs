//! The events of a log, in order.

use crate::scenario::{Name, TableId};
use crate::staging::engine::RowKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Insert,
    Update,
    Delete,
}

impl Operation {
    pub fn row_kind(self) -> RowKind {
        match self {
            Self::Update => RowKind::Update,
            Self::Insert | Self::Delete => RowKind::InsertOrDelete,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Commit,
    Rollback,
}

/// A small number that stands for an open transaction, and is used again once that ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane(pub usize);

impl Lane {
    /// This lane's entry, made if need be.
    pub(super) fn of<T: Default>(self, lanes: &mut Vec<T>) -> &mut T {
        if lanes.len() <= self.0 {
            lanes.resize_with(self.0 + 1, T::default);
        }
        &mut lanes[self.0]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// `plan` is given once, on the first of the transaction's rows that names it.
    Change {
        lane: Lane,
        table: TableId,
        operation: Operation,
        plan: Option<Name>,
    },
    End {
        lane: Lane,
        ending: Ending,
    },
    /// A commit or rollback with no changes before it.
    EmptyEnd,
}
