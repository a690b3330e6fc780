//! IBM's formula, from "Calculating staging resources":
//!
//! ```text
//! ChangeVolume(ur)  = sum over tables of (280 + record_length) x (inserts + 2 x updates + deletes)
//! TotalChangeVolume = sum over URs of concurrency x ChangeVolume(ur)
//! ```

use std::cmp::Reverse;
use std::sync::Arc;

use super::Workload;
use super::engine::{CONTROL_BYTES, IMAGES_PER_UPDATE, RowKind};
use crate::quantity::{Bytes, Count, Decimal, Overflow};
use crate::scenario::{Change, Problem, Rows, UnitOfRecovery};

/// One table's term of a ChangeVolume.
pub fn change_bytes(record_length: Bytes, change: &Change) -> Result<Bytes, Overflow> {
    let images = change
        .inserts
        .plus(change.updates.times(IMAGES_PER_UPDATE)?)?
        .plus(change.deletes)?;
    CONTROL_BYTES.plus(record_length)?.times(images)
}

/// The rows of one change that cost the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub change: usize,
    pub kind: RowKind,
    pub cost: Bytes,
    pub rows: Count,
}

impl Piece {
    /// Takes as many of these rows as `allowance` has left.
    pub fn take(&self, allowance: &mut Count) -> Count {
        let taken = self.rows.min(*allowance);
        *allowance = allowance.above(taken);
        taken
    }

    /// No sum of these overflows, because the whole ChangeVolume has been checked.
    pub fn bytes(&self, rows: Count) -> Bytes {
        Bytes(self.cost.0 * rows.0)
    }
}

/// A ChangeVolume, with and without `commit_every`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Volumes {
    pub whole: Bytes,
    pub change_volume: Bytes,
}

/// Everything about a unit that doesn't depend on its concurrency.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnitVolume {
    pub volumes: Volumes,
    /// Each change's term of the formula.
    pub terms: Arc<[Bytes]>,
    /// Costliest first.
    pub pieces: Arc<[Piece]>,
    pub rows: Count,
    /// The formula applied to each subscription's tables alone, for those that the unit reaches.
    pub by_subscription: Vec<(usize, Volumes)>,
    /// The ChangeVolume that the row filters let through, in bytes x thousandths of a percent.
    pub(super) unfiltered: u128,
}

/// How many rows a commit may hold.
pub fn allowance(commit_every: Option<Count>) -> Count {
    commit_every.unwrap_or(Count(u64::MAX))
}

impl UnitVolume {
    pub fn of(workload: Workload, at: usize) -> Result<Self, Problem> {
        let unit = &workload.scenario.units_of_recovery[at];
        let tables = &workload.scenario.tables;
        let mut terms = Vec::with_capacity(unit.changes.len());
        let mut longest_first = Vec::with_capacity(unit.changes.len());
        let changed = workload.links.tables_of(at);
        for (row, (change, &table)) in unit.changes.iter().zip(changed).enumerate() {
            let length = tables[table].record_length;
            terms.push(
                change_bytes(length, change)
                    .map_err(Rows::Changes(at).at(row, Change::TABLE).overflow())?,
            );
            longest_first.push((Reverse(length), row));
        }
        let whole = Bytes::sum(terms.iter().copied())
            .map_err(Rows::Units.at(at, UnitOfRecovery::NAME).overflow())?;
        longest_first.sort_unstable_by_key(|&(length, _)| length);
        let piece = |kind: RowKind, &(Reverse(length), row): &(Reverse<Bytes>, usize)| {
            let Change {
                inserts,
                updates,
                deletes,
                ..
            } = unit.changes[row];
            let rows = if kind == RowKind::Update {
                updates
            } else {
                Count(inserts.0 + deletes.0)
            };
            Piece {
                change: row,
                kind,
                cost: kind.cost(length),
                rows,
            }
        };
        let [updates, singles] = [RowKind::Update, RowKind::InsertOrDelete]
            .map(|kind| longest_first.iter().map(move |change| piece(kind, change)));
        let mut pieces: Vec<Piece> = updates.chain(singles).collect();
        // Each half is in order already, so this only merges them.
        pieces.sort_by_key(|piece| Reverse(piece.cost));

        let mut left = allowance(unit.commit_every);
        let mut change_volume = Bytes::ZERO;
        let mut unfiltered = 0;
        for piece in &pieces {
            let bytes = piece.bytes(piece.take(&mut left));
            change_volume.0 += bytes.0;
            unfiltered += bytes.wide()
                * (Decimal::HUNDRED.wide() - tables[changed[piece.change]].filtered_percent.wide());
        }
        Ok(Self {
            volumes: Volumes {
                whole,
                change_volume,
            },
            terms: terms.into(),
            rows: Count(pieces.iter().map(|piece| piece.rows.0).sum()),
            by_subscription: by_subscription(&pieces, workload, at, unit.commit_every),
            pieces: pieces.into(),
            unfiltered,
        })
    }

    /// The same unit under other subscriptions.
    pub fn regrouped(&self, workload: Workload, at: usize) -> Self {
        let commit_every = workload.scenario.units_of_recovery[at].commit_every;
        let terms = Arc::clone(&self.terms);
        let pieces = Arc::clone(&self.pieces);
        Self {
            by_subscription: by_subscription(&pieces, workload, at, commit_every),
            terms,
            pieces,
            ..*self
        }
    }

    /// The rows that one commit can hold at its worst, among the changes that `counted` accepts.
    pub fn costliest(
        &self,
        commit_every: Option<Count>,
        counted: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = (&Piece, Count)> {
        let mut left = allowance(commit_every);
        self.pieces
            .iter()
            .filter(move |piece| counted(piece.change))
            .map(move |piece| (piece, piece.take(&mut left)))
    }

    pub fn is_split(&self) -> bool {
        self.volumes.change_volume < self.volumes.whole
    }
}

pub(super) fn by_subscription(
    pieces: &[Piece],
    Workload {
        links, membership, ..
    }: Workload,
    unit: usize,
    commit_every: Option<Count>,
) -> Vec<(usize, Volumes)> {
    let mut sums = vec![(Volumes::default(), allowance(commit_every)); membership.names.len()];
    let tables = links.tables_of(unit);
    for piece in pieces {
        for &subscription in membership.subscriptions_of(tables[piece.change]) {
            let (volumes, left) = &mut sums[subscription];
            volumes.whole.0 += piece.bytes(piece.rows).0;
            volumes.change_volume.0 += piece.bytes(piece.take(left)).0;
        }
    }
    let mut reached: Vec<_> = sums
        .into_iter()
        .map(|(volumes, _)| volumes)
        .enumerate()
        .collect();
    reached.retain(|(_, volumes)| volumes.whole.0 > 0);
    reached
}
