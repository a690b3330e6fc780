//! A trace being read on another thread, so that the keys stay live.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread::{self, JoinHandle};

use crate::import::Merge;
use crate::import::log::read_log;
use crate::plan::Plan;
use crate::quantity::Ratio;
use crate::staging::{Derived, Deriver, Event, Replay, ReplayInputs, Replayer};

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
    progress: Arc<AtomicU64>,
    is_stopped: Arc<AtomicBool>,
}

impl Job {
    pub fn start(task: Task, path: PathBuf, plan: Plan) -> Self {
        let progress = Arc::new(AtomicU64::new(0));
        let is_stopped = Arc::new(AtomicBool::new(false));
        let counter = progress.clone();
        let stop = Arc::clone(&is_stopped);
        let thread = thread::spawn(move || {
            let progress = |read: Ratio| {
                counter.store(read.scale(100).into(), Ordering::Relaxed);
                if stop.load(Ordering::Relaxed) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            };
            let read = |take: &mut dyn FnMut(Event)| {
                read_log(&path, &plan.scenario, progress, take).map_err(|error| error.to_string())
            };
            if let Task::Import(merge) = task {
                let mut deriver = Deriver::new(&plan.scenario);
                read(&mut |event| deriver.take(event))?;
                return Ok(Done::Derived(deriver.finish(), merge));
            }
            let mut replayer = Replayer::new(ReplayInputs::of(plan.workload()));
            read(&mut |event| replayer.take(event))?;
            let replay = replayer.finish().map_err(|overflow| overflow.to_string())?;
            Ok(Done::Replayed(Box::new(Replayed { path, replay })))
        });
        Self {
            thread,
            progress,
            is_stopped,
        }
    }

    pub fn progress(&self) -> Ratio {
        Ratio::new(self.progress.load(Ordering::Relaxed), 100)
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

pub struct Replayed {
    pub path: PathBuf,
    pub replay: Replay,
}
