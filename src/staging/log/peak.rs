//! A space's fullest moment, and the transactions that were open then.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::transaction::{Instant, Transaction};
use crate::quantity::{Bytes, Count};
use crate::scenario::Name;

const MAX_TRANSACTIONS: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fullest {
    pub at: Instant,
    pub held: Bytes,
    /// The largest transactions that were open, each with what it held then.
    pub transactions: Vec<(Arc<Transaction>, Bytes)>,
    /// All that were open, by unit, largest first.
    pub units: Vec<OpenUnits>,
}

/// The transactions of one unit that were open at the peak.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct OpenUnits {
    pub unit: Name,
    pub open: Count,
    pub bytes: Bytes,
}

impl Fullest {
    /// Adds up the transactions by unit, and then keeps only the largest.
    pub(super) fn summarised(mut self) -> Self {
        let mut units: BTreeMap<&str, OpenUnits> = BTreeMap::new();
        for (transaction, bytes) in &self.transactions {
            let sum = units.entry(transaction.unit.key()).or_default();
            sum.unit = transaction.unit.clone();
            sum.open.0 += 1;
            sum.bytes.0 = sum.bytes.0.saturating_add(bytes.0);
        }
        self.units = units.into_values().collect();
        self.units.sort_by_key(|sum| Reverse(sum.bytes));
        self.transactions
            .sort_by_key(|(transaction, bytes)| (Reverse(*bytes), transaction.start.event));
        self.transactions.truncate(MAX_TRANSACTIONS);
        self
    }
}
