//! Turns rows that are in order into events, by giving each open transaction a lane.

use super::by_cell::ByCell;
use super::resolve::{Deed, LogRow, PlanNames};
use crate::staging::{Ending, Lane, Tracker};

pub struct Lanes<'a> {
    pub tracker: Tracker<'a>,
    /// By whatever tells a transaction from the others that are open.
    open: ByCell<Lane>,
    pub plans: PlanNames,
}

impl<'a> Lanes<'a> {
    pub fn new(tracker: Tracker<'a>) -> Self {
        Self {
            tracker,
            open: ByCell::new(),
            plans: PlanNames::default(),
        }
    }

    pub fn is_open(&mut self, id: &[u8]) -> bool {
        self.open.get_mut(id).is_some()
    }

    #[inline(always)]
    pub fn take(&mut self, id: &[u8], row: &LogRow) -> Result<(), String> {
        if let Some(time) = row.time {
            self.tracker.set_time(time);
        }
        let change = match row.deed {
            Deed::Change(change) => change,
            Deed::End(ending) => {
                self.end(id, ending);
                return Ok(());
            }
        };
        let lane = match self.open.get_mut(id) {
            Some(lane) => *lane,
            None => *self.open.add(id, self.tracker.begin(row.ur)),
        };
        let transaction = self.tracker.transaction(lane);
        if transaction.plan.is_none() && !row.plan.is_empty() {
            transaction.plan = self.plans.of(row.plan)?.cloned();
        }
        if transaction.job.is_empty() {
            transaction.job.extend(row.job);
        }
        self.tracker.change(lane, change);
        Ok(())
    }

    pub fn end(&mut self, id: &[u8], ending: Ending) {
        self.tracker.end(self.open.remove(id), ending);
    }
}
