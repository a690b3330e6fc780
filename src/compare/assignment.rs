//! Assigns some bins, in order, to some runs, so that the fullest window is as empty as it can be.
//!
//! A run's effort never falls when it gets more bins. So, under a given ceiling, letting each run
//! take all that it can succeeds if anything does, and the lowest ceiling that succeeds is the
//! exact optimum. The one exception is tried apart: a run with every bin reads each member in one
//! sweep, and so repositions least.

use std::cell::RefCell;

use foldhash::HashMap;

use super::cycle::{ScheduledRun, Speed};
use super::{Cycle, Reading, Span};
use crate::quantity::{Progress, Ratio, largest_passing};
use crate::scenario::{Problem, Rows, Run, TimeOfDay};

/// The bins to assign are numbered afresh from 1, so that a run's share is one span of those
/// numbers, though it may be several ranges of the member's bins.
pub(super) struct Scheduler<'a> {
    cycle: &'a Cycle,
    runs: &'a [ScheduledRun],
    /// The member's bins that are to be assigned, in order.
    pool: Vec<Span>,
    /// Each run's share of the time, in seconds.
    windows: Vec<u128>,
    readings: RefCell<HashMap<(u64, u64, u64), Reading>>,
}

impl<'a> Scheduler<'a> {
    /// The bins go to the runs from `first_run` on, of which there must be one or more.
    pub fn new(cycle: &'a Cycle, first_run: usize, pool: Vec<Span>) -> Result<Self, Problem> {
        let bare = cycle.runs.iter().position(|run| run.window.is_none());
        if let Some(bare) = bare.filter(|_| cycle.runs.iter().any(|run| run.window.is_some())) {
            let message =
                "this run has no `window_minutes`: give every run a window, or none for equal ones";
            return Err(Rows::Runs.at(bare, Run::WINDOW_MINUTES).problem(message));
        }
        // With no times to keep within, runs that have no window are alike.
        let is_timed = cycle.speed.mb_per_second.is_some();
        let seconds_of = |run: &ScheduledRun| {
            let window = run.window.map(|window| window.millis / 1000);
            let before_next = run.gap.filter(|_| is_timed).map(|gap| gap.max(2) - 1);
            let seconds = window.into_iter().chain(before_next).min();
            u128::from(seconds.unwrap_or(TimeOfDay::SECONDS_A_DAY))
        };
        let runs = &cycle.runs[first_run..];
        Ok(Self {
            cycle,
            runs,
            pool,
            windows: runs.iter().map(seconds_of).collect(),
            readings: RefCell::default(),
        })
    }

    fn count(&self) -> u64 {
        self.pool.iter().map(|bins| bins.size()).sum()
    }

    /// Gives the member's own bins that a share stands for.
    pub fn ranges(&self, share: Span) -> Vec<Span> {
        let mut ranges = Vec::new();
        let mut before = 0;
        for bins in &self.pool {
            let numbers = Span {
                first: before + 1,
                last: before + bins.size(),
            };
            ranges.extend(numbers.overlap(share).map(|own| Span {
                first: bins.first + (own.first - numbers.first),
                last: bins.first + (own.last - numbers.first),
            }));
            before = numbers.last;
        }
        ranges
    }

    pub fn read(&self, offset: u64, share: Span) -> Reading {
        let read = || self.cycle.read_ranges(offset, &self.ranges(share));
        let mut readings = self.readings.borrow_mut();
        *readings
            .entry((offset, share.first, share.last))
            .or_insert_with(read)
    }

    fn all_bins(&self) -> Span {
        Span {
            first: 1,
            last: self.count(),
        }
    }

    /// Effort over window, scaled so that unequal fractions stay unequal: a window has at most 26
    /// bits.
    fn fullness(&self, run: usize, bins: Span) -> u128 {
        let effort = self
            .cycle
            .speed
            .effort(self.read(self.runs[run].offset, bins));
        effort.saturating_mul(1 << 52) / self.windows[run]
    }

    /// The last bin that a run can reach after bin `done`, short of taking them all.
    pub fn reach(&self, done: u64, fits: impl Fn(Span) -> bool) -> u64 {
        let most = self.count() - u64::from(done == 0);
        largest_passing(done + 1, most, |last| {
            fits(Span {
                first: done + 1,
                last,
            })
        })
        .unwrap_or(done)
    }

    fn can_assign(&self, fits: impl Fn(usize, Span) -> bool) -> bool {
        let runs = 0..self.windows.len();
        runs.clone().any(|run| fits(run, self.all_bins()))
            || runs.fold(0, |done, run| self.reach(done, |bins| fits(run, bins))) == self.count()
    }

    /// Runs with no window get equal shares, unless one would then reach the start of the next.
    pub fn assign(&mut self, progress: Progress) -> Option<Vec<Option<Span>>> {
        let runs = self.runs;
        if runs.iter().all(|run| run.window.is_none()) {
            let limits = std::mem::replace(&mut self.windows, vec![1; runs.len()]);
            let equal = self.optimum(progress)?;
            let overruns = |(run, bins): (&ScheduledRun, &Option<Span>)| {
                bins.is_some_and(|bins| {
                    self.cycle
                        .speed
                        .overruns(self.read(run.offset, bins), run.limit())
                })
            };
            if !runs.iter().zip(&equal).any(overruns) {
                return Some(equal);
            }
            self.windows = limits;
        }
        self.optimum(progress)
    }

    /// Gives `None` if the user stops the search.
    fn optimum(&self, progress: Progress) -> Option<Vec<Option<Span>>> {
        let mut low = 0;
        let mut ceiling = self.fullness(0, self.all_bins());
        let halvings = |range: u128| u64::from(u128::BITS - range.leading_zeros());
        let all_halvings = halvings(ceiling);
        while low < ceiling {
            progress(Ratio::new(
                all_halvings - halvings(ceiling - low),
                all_halvings,
            ))
            .continue_value()?;
            let middle = low + (ceiling - low) / 2;
            if self.can_assign(|run, bins| self.fullness(run, bins) <= middle) {
                ceiling = middle;
            } else {
                low = middle + 1;
            }
        }
        let fits = |run, bins| self.fullness(run, bins) <= ceiling;
        self.evenly(fits).or_else(|| {
            let runs = 0..self.windows.len();
            let only = runs.clone().find(|&run| fits(run, self.all_bins()));
            Some(
                runs.map(|run| (Some(run) == only).then(|| self.all_bins()))
                    .collect(),
            )
        })
    }

    /// Picks the fitting assignment that is nearest to a split in proportion to the windows.
    fn evenly(&self, fits: impl Fn(usize, Span) -> bool) -> Option<Vec<Option<Span>>> {
        let count = self.count();
        let mut least_done = vec![count; self.windows.len() + 1];
        for run in (0..self.windows.len()).rev() {
            let last = least_done[run + 1];
            let most = last - u64::from(last == count);
            let taken = largest_passing(1, most, |bins| {
                fits(
                    run,
                    Span {
                        first: last - bins + 1,
                        last,
                    },
                )
            });
            least_done[run] = last - taken.unwrap_or(0);
        }
        let mut done = 0;
        let mut seconds_left = self.windows.iter().sum::<u128>();
        let mut assigned = Vec::new();
        for (run, &window) in self.windows.iter().enumerate() {
            let fair = (2 * u128::from(count - done) * window + seconds_left) / (2 * seconds_left);
            let furthest = self.reach(done, |bins| fits(run, bins));
            let last = (done + fair as u64).max(least_done[run + 1]).min(furthest);
            assigned.push(Span::new(done + 1, last));
            done = last;
            seconds_left -= window;
        }
        (done == count).then_some(assigned)
    }

    pub fn holds_at(&self, speed: Speed) -> bool {
        let runs = self.runs;
        self.can_assign(|run, bins| {
            !speed.overruns(self.read(runs[run].offset, bins), runs[run].limit())
        })
    }
}
