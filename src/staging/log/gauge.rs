//! How full one space is as a log goes by, and the fullest that it has been.

use std::collections::VecDeque;

use super::event::Ending;
use crate::quantity::Count;

/// A sum that saturates stays in the peak, where it is found to be too large.
#[derive(Clone, Default)]
pub(super) struct Gauge {
    pub open: u64,
    /// The last committed transactions, which a slow target hasn't taken.
    completed: VecDeque<u64>,
    completed_bytes: u64,
    pub peak: u64,
    pub peak_with_backlog: u64,
}

impl Gauge {
    pub fn add(&mut self, bytes: u64) {
        self.open = self.open.saturating_add(bytes);
        self.peak = self.peak.max(self.open);
        self.peak_with_backlog = self
            .peak_with_backlog
            .max(self.open.saturating_add(self.completed_bytes));
    }

    /// Frees a transaction. A committed one stays among the last `groups`.
    pub fn free(&mut self, bytes: u64, ending: Ending, groups: Count) {
        self.open = self.open.saturating_sub(bytes);
        if ending == Ending::Rollback {
            return;
        }
        self.completed.push_back(bytes);
        self.completed_bytes = self.completed_bytes.saturating_add(bytes);
        if Count::from(self.completed.len()) > groups {
            let taken = self.completed.pop_front().unwrap_or_default();
            self.completed_bytes = self.completed_bytes.saturating_sub(taken);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::quantity::Count;
    use crate::staging::log::event::Ending;

    #[test]
    fn only_the_last_committed_groups_are_a_backlog() {
        let mut gauge = Gauge::default();
        for (bytes, ending) in [
            (100, Ending::Commit),
            (20, Ending::Commit),
            (3, Ending::Commit),
            (50, Ending::Rollback),
            (110, Ending::Commit),
        ] {
            gauge.add(bytes);
            gauge.free(bytes, ending, Count(2));
        }
        assert_eq!((gauge.open, gauge.peak), (0, 110));
        assert_eq!(gauge.peak_with_backlog, 20 + 3 + 110);
    }
}
