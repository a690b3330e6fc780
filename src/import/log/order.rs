//! Turns rows in log order into events, by giving each open transaction a lane.

use foldhash::HashMap;

use super::resolve::{Deed, LogRow, Resolver};
use crate::staging::{Ending, Event, Lane};

struct OpenLane {
    lane: Lane,
    has_plan: bool,
}

#[derive(Default)]
pub struct Lanes {
    /// By the transaction's id.
    open: HashMap<Box<[u8]>, OpenLane>,
    free: Vec<Lane>,
}

impl Lanes {
    pub fn event(&mut self, row: LogRow, resolver: &mut Resolver) -> Result<Event, String> {
        let (operation, table) = match row.deed {
            Deed::Change(operation, table) => (operation, table),
            Deed::End(ending) => return Ok(self.end(row.ur, ending)),
        };
        let open = match self.open.get_mut(row.ur) {
            Some(open) => open,
            None => {
                let lane = self.free.pop().unwrap_or(Lane(self.open.len()));
                self.open.entry(row.ur.into()).or_insert(OpenLane {
                    lane,
                    has_plan: false,
                })
            }
        };
        let plan = if open.has_plan || row.plan.is_empty() {
            None
        } else {
            resolver.plan(row.plan)?
        };
        open.has_plan |= plan.is_some();
        Ok(Event::Change {
            lane: open.lane,
            table,
            operation,
            plan,
        })
    }

    fn end(&mut self, ur: &[u8], ending: Ending) -> Event {
        let Some(OpenLane { lane, .. }) = self.open.remove(ur) else {
            return Event::EmptyEnd;
        };
        self.free.push(lane);
        Event::End { lane, ending }
    }
}
