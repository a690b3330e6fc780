//! The most transactions that overlapped at once. Each is given as its first and last event, in the
//! order of the last.

use std::collections::VecDeque;

use crate::quantity::Count;

#[derive(Clone, Default)]
pub(super) struct Concurrency {
    /// Transactions that overlap need a thread each. These are the events at which each thread was
    /// last freed, in order, so their number is the concurrency.
    threads: VecDeque<u64>,
}

impl Concurrency {
    pub fn add(&mut self, first_event: u64, last_event: u64) {
        let free = self.threads.partition_point(|&freed| freed < first_event);
        if free > 0 {
            self.threads.remove(free - 1);
        }
        self.threads.push_back(last_event);
    }

    pub fn most(&self) -> Count {
        self.threads.len().into()
    }
}
