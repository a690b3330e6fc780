//! Long work, done on another thread so that the keys stay live.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::{self, JoinHandle};

use crate::compare::Schedule;
use crate::import::Imported;
use crate::plan::Plan;
use crate::quantity::{Progress, Ratio};
use crate::staging::{Fit, Replay};

pub enum Done {
    Replayed(Box<Replay>),
    Imported(Box<Imported>),
    /// This is the import of the folder that the editor was opened on, which needs no preview.
    Opened(Box<Imported>),
    Fitted(Box<Fit>),
    Scheduled(Box<Plan>, Box<Schedule>),
}

pub struct Job<T = Done> {
    /// The footer shows this, such as "reading the log".
    pub activity: &'static str,
    thread: JoinHandle<Result<T, String>>,
    /// The work stops once this is dropped with the job.
    percent: Arc<AtomicU64>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(
        activity: &'static str,
        work: impl FnOnce(Progress) -> Result<T, String> + Send + 'static,
    ) -> Self {
        let percent = Arc::new(AtomicU64::new(0));
        let counter = Arc::downgrade(&percent);
        let mut progress = move |done: Ratio| match counter.upgrade() {
            Some(counter) => {
                counter.store(done.scale(100).into(), Ordering::Relaxed);
                ControlFlow::Continue(())
            }
            None => ControlFlow::Break(()),
        };
        let thread = thread::spawn(move || work(&mut progress));
        Self {
            activity,
            thread,
            percent,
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
}
