//! Long work, done on another thread so that the keys stay live.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;
use std::thread::JoinHandle;

use crate::compare::Shortfall;
use crate::import::Imported;
use crate::plan::Plan;
use crate::quantity::{Progress, Ratio};
use crate::staging::{Fit, Replay};

pub struct Replayed {
    /// What was typed to name the log.
    pub typed: String,
    pub replay: Replay,
}

pub enum Done {
    Replayed(Box<Replayed>),

    /// Each of these holds for one revision of the scenario.
    Imported(u64, Box<Imported>),
    /// The folder that the editor was opened on, which needs no preview.
    Opened(u64, Box<Imported>),
    Fitted(u64, Box<Fit>),
    Scheduled(u64, Box<Plan>, Option<Shortfall>),
}

pub struct Job<T = Done> {
    /// Such as "reading the log".
    pub activity: &'static str,
    thread: JoinHandle<Result<T, String>>,
    percent: Arc<AtomicU64>,
    is_stopped: Arc<AtomicBool>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(
        activity: &'static str,
        work: impl FnOnce(Progress) -> Result<T, String> + Send + 'static,
    ) -> Self {
        let percent = Arc::new(AtomicU64::new(0));
        let is_stopped = Arc::new(AtomicBool::new(false));
        let counter = Arc::clone(&percent);
        let stop = Arc::clone(&is_stopped);
        let thread = thread::spawn(move || {
            work(&mut |done: Ratio| {
                counter.store(done.scale(100).into(), Ordering::Relaxed);
                if stop.load(Ordering::Relaxed) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })
        });
        Self {
            activity,
            thread,
            percent,
            is_stopped,
        }
    }

    pub fn progress(&self) -> Ratio {
        Ratio::new(self.percent.load(Ordering::Relaxed), 100)
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn finish(self) -> Result<T, String> {
        self.thread
            .join()
            .unwrap_or_else(|_| Err(format!("{} failed", self.activity)))
    }

    pub fn stop(self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }
}
