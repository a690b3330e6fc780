//! Keeps the what-ifs planned, on another thread where that would hold up a frame.

use std::panic::resume_unwind;
use std::thread::{self, JoinHandle};

use crate::plan::{Comparison, Plan};

/// So many changes, over all the what-ifs, are planned well within a frame.
const FEW_CHANGES: usize = 20_000;

#[derive(Default)]
pub struct Comparer {
    latest: Option<Comparison>,
    is_current: bool,
    running: Option<JoinHandle<Comparison>>,
}

impl Comparer {
    /// That of the plan last followed. `None` until it is ready, so that no old figure is shown.
    pub fn current(&self) -> Option<&Comparison> {
        self.latest.as_ref().filter(|_| self.is_current)
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    pub fn collect(&mut self) {
        if let Some(thread) = self.running.take_if(|thread| thread.is_finished()) {
            self.latest = Some(thread.join().unwrap_or_else(|panic| resume_unwind(panic)));
            self.is_current = false;
        }
    }

    pub fn follow(&mut self, plan: &Plan) {
        let latest = self.latest.as_ref();
        self.is_current = latest.is_some_and(|latest| latest.is_of(plan));
        if self.is_current || self.is_busy() {
            return;
        }
        let is_small = plan.scenario.change_count() * plan.scenario.what_ifs.len() <= FEW_CHANGES;
        if is_small || latest.is_some_and(|latest| latest.has_base_of(plan)) {
            self.latest = Some(Comparison::of(plan, latest));
            self.is_current = true;
        } else {
            let plan = plan.clone();
            let earlier = self.latest.take();
            self.running = Some(thread::spawn(move || {
                Comparison::of(&plan, earlier.as_ref())
            }));
        }
    }
}
