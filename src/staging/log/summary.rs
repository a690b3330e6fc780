//! What every replay keeps of the transactions that have ended.

use super::transaction::KindId;
use super::transaction::{OpenTransaction, Transaction};
use crate::quantity::Count;

const MAX_LARGEST: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transactions {
    /// The largest transactions, largest first.
    pub largest: Vec<Transaction>,
    /// The rows of each kind's longest transaction.
    most_rows: Vec<Count>,
}

impl Transactions {
    pub(super) fn add(&mut self, kind: KindId, transaction: &OpenTransaction) {
        if self.most_rows.len() <= kind.0 {
            self.most_rows.resize(kind.0 + 1, Count::ZERO);
        }
        self.most_rows[kind.0] = self.most_rows[kind.0].max(Count(transaction.rows));
    }

    pub(super) fn is_among_the_largest(&self, bytes: u64) -> bool {
        let least = self.largest.get(MAX_LARGEST - 1);
        least.is_none_or(|least| bytes > least.bytes.0)
    }

    pub(super) fn add_large(&mut self, transaction: Transaction) {
        let is_larger = |other: &Transaction| other.bytes >= transaction.bytes;
        let rank = self.largest.partition_point(is_larger);
        self.largest.insert(rank, transaction);
        self.largest.truncate(MAX_LARGEST);
    }

    /// Gives 0 if the log has no transaction of that kind.
    pub fn most_rows(&self, kind: KindId) -> Count {
        self.most_rows.get(kind.0).copied().unwrap_or_default()
    }
}
