//! Turns rows that are in order into events, by giving each open transaction a lane.

use super::by_cell::ByCell;
use super::resolve::{Deed, LogRow, PlanNames};
use crate::staging::{Ending, EventSink, Lane};

struct OpenLane {
    lane: Lane,
    has_plan: bool,
    has_job: bool,
}

pub struct Lanes<'a, S> {
    pub sink: &'a mut S,
    /// By whatever tells a transaction from the others that are open.
    open: ByCell<OpenLane>,
    free: Vec<Lane>,
    pub plans: PlanNames,
}

impl<'a, S: EventSink> Lanes<'a, S> {
    pub fn new(sink: &'a mut S) -> Self {
        Self {
            sink,
            open: ByCell::new(),
            free: vec![],
            plans: PlanNames::default(),
        }
    }

    pub fn is_open(&mut self, id: &[u8]) -> bool {
        self.open.get_mut(id).is_some()
    }

    #[inline(always)]
    pub fn take(&mut self, id: &[u8], row: &LogRow) -> Result<(), String> {
        if let Some(time) = row.time {
            self.sink.set_time(time);
        }
        let change = match row.deed {
            Deed::Change(change) => change,
            Deed::End(ending) => {
                self.end(id, ending);
                return Ok(());
            }
        };
        let open = match self.open.get_mut(id) {
            Some(open) => open,
            None => {
                let lane = self.free.pop().unwrap_or(Lane(self.open.len()));
                self.sink.begin(lane, row.ur);
                self.open.add(
                    id,
                    OpenLane {
                        lane,
                        has_plan: false,
                        has_job: false,
                    },
                )
            }
        };
        if !open.has_plan
            && !row.plan.is_empty()
            && let Some(plan) = self.plans.of(row.plan)?
        {
            self.sink.name_plan(open.lane, plan);
            open.has_plan = true;
        }
        if !open.has_job && !row.job.is_empty() {
            self.sink.name_job(open.lane, row.job);
            open.has_job = true;
        }
        self.sink.change(open.lane, change);
        Ok(())
    }

    pub fn end(&mut self, id: &[u8], ending: Ending) {
        let lane = self.open.remove(id).map(|open| open.lane);
        self.free.extend(lane);
        self.sink.end(lane, ending);
    }
}
