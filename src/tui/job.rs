//! A trace being read on another thread, so that the keys stay live.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use indicatif::ProgressBar;

use super::app::Replayed;
use crate::import::{Merge, read_trace};
use crate::plan::Plan;
use crate::quantity::Ratio;
use crate::staging::{Derived, derive, replay};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Replay,
    Import(Merge),
}

pub enum Done {
    Replayed(Box<Replayed>),
    Derived(Derived, Merge),
}

pub struct Job {
    thread: JoinHandle<Result<Done, String>>,
    progress: ProgressBar,
    is_stopped: Arc<AtomicBool>,
}

impl Job {
    pub fn start(task: Task, path: PathBuf, plan: Plan) -> Self {
        let progress = ProgressBar::hidden();
        let is_stopped = Arc::new(AtomicBool::new(false));
        let counter = progress.clone();
        let stop = Arc::clone(&is_stopped);
        let thread = thread::spawn(move || {
            let tables = &plan.scenario.tables;
            let done = read_trace(&path, tables, &counter, |events| {
                let events = events.take_while(|_| !stop.load(Ordering::Relaxed));
                match task {
                    Task::Import(merge) => Ok(Done::Derived(derive(tables, events), merge)),
                    Task::Replay => replay(plan.workload(), events).map(|replay| {
                        Done::Replayed(Box::new(Replayed {
                            path: path.clone(),
                            replay,
                            basis: plan.scenario.clone(),
                        }))
                    }),
                }
            });
            done.map_err(|error| error.to_string())?
                .map_err(|overflow| overflow.to_string())
        });
        Self {
            thread,
            progress,
            is_stopped,
        }
    }

    pub fn progress(&self) -> Ratio {
        Ratio::new(
            self.progress.position(),
            self.progress.length().unwrap_or(1),
        )
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn finish(self) -> Result<Done, String> {
        self.thread
            .join()
            .unwrap_or_else(|_| Err("reading the trace failed".into()))
    }

    pub fn stop(self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }
}
