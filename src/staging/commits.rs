//! Ours: what one commit holds at its worst, when a program commits every so many rows.

use std::cmp::Reverse;

use super::engine::RowKind;
use super::inputs::UnitInputs;
use crate::quantity::{Bytes, Count, Decimal};
use crate::scenario::{SubscriptionId, TableId};

/// The rows of one change that cost the same.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    /// This is the change's row in its unit.
    pub change: usize,
    pub kind: RowKind,
    /// The bytes of one row.
    pub cost: Bytes,
    pub rows: Count,
    pub filtered_percent: Decimal,
    pub subscriptions: &'a [SubscriptionId],
    pub table: TableId,
    /// A change whose table is unknown has a piece for each subscription, besides the one that
    /// counts among all tables.
    is_for_one_subscription: bool,
}

impl Piece<'_> {
    /// No sum of these overflows, because the whole ChangeVolume has been checked.
    pub fn bytes(&self, rows: Count) -> Bytes {
        Bytes(self.cost.0 * rows.0)
    }
}

/// How many more rows a commit may hold.
#[derive(Clone, Copy)]
pub struct Allowance(Count);

impl Allowance {
    pub fn new(commit_every: Option<Count>) -> Self {
        Self(commit_every.unwrap_or(Count(u64::MAX)))
    }

    /// Takes as many of `rows` as are left.
    pub fn take(&mut self, rows: Count) -> Count {
        let taken = rows.min(self.0);
        self.0 = self.0.above(taken);
        taken
    }
}

/// A unit's rows, costliest first. Its ChangeVolume must have been computed without overflow.
pub struct Pieces<'a>(pub Vec<Piece<'a>>);

impl<'a> Pieces<'a> {
    pub fn new(inputs: UnitInputs<'a>) -> Self {
        let mut pieces = Vec::with_capacity(2 * inputs.changes().len());
        for kind in [RowKind::Update, RowKind::InsertOrDelete] {
            for (row, change) in inputs.changes().enumerate() {
                let is_known = change.stand_ins.is_empty();
                let piece = Piece {
                    change: row,
                    kind,
                    cost: kind.cost(change.record_length),
                    rows: match kind {
                        RowKind::Update => change.updates,
                        RowKind::InsertOrDelete => Count(change.inserts.0 + change.deletes.0),
                    },
                    filtered_percent: change.filtered_percent,
                    subscriptions: if is_known { change.subscriptions } else { &[] },
                    table: change.table,
                    is_for_one_subscription: false,
                };
                pieces.push(piece);
                for (subscription, &table) in change.subscriptions.chunks(1).zip(change.stand_ins) {
                    pieces.push(Piece {
                        cost: kind.cost(inputs.record_length(table)),
                        subscriptions: subscription,
                        table,
                        is_for_one_subscription: true,
                        ..piece
                    });
                }
            }
        }
        pieces.sort_by_key(|piece| Reverse(piece.cost));
        Self(pieces)
    }

    /// Keeps only the pieces that a subscription holds.
    pub fn within(mut self, subscription: SubscriptionId) -> Self {
        self.0
            .retain(|piece| piece.subscriptions.binary_search(&subscription).is_ok());
        for piece in &mut self.0 {
            piece.is_for_one_subscription = false;
        }
        self
    }

    /// Each piece, with how many of its rows the costliest commit holds.
    pub fn costliest(
        &self,
        commit_every: Option<Count>,
    ) -> impl Iterator<Item = (&Piece<'a>, Count)> {
        let mut allowance = Allowance::new(commit_every);
        let pieces = self.0.iter().filter(|piece| !piece.is_for_one_subscription);
        pieces.map(move |piece| (piece, allowance.take(piece.rows)))
    }
}
