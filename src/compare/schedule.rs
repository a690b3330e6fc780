//! Assigns bins 1..N, in order, to the runs, so that the fullest window is as empty as it can be.
//!
//! A run's effort never falls when it gets more bins. So, under a given ceiling, letting each run
//! take all that it can succeeds if anything does, and the lowest ceiling that succeeds is the
//! exact optimum. The one exception is tried apart: a run with every bin reads each member in one
//! sweep, and so repositions least.

use std::cell::RefCell;
use std::sync::Arc;

use foldhash::HashMap;

use super::cycle::{CompareInputs, ScheduledRun, Speed};
use super::{Cycle, HORIZON_WEEKS, Member, Reading, Span};
use crate::quantity::{Count, Decimal, Progress, Ratio, largest_passing};
use crate::scenario::{Bin, Compare, Owner, Problem, Rows, Run, TimeOfDay};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schedule {
    /// The section with its bins assigned.
    pub compare: Compare,
    pub shortfall: Option<Shortfall>,
}

/// What would let the windows hold a full compare, when they can't.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortfall {
    /// No rate would do if repositioning alone overruns the windows.
    pub mb_per_second: Option<Decimal>,
    /// No cycle would do if no window holds even one bin, or growth outruns them.
    pub weeks: Option<Count>,
}

pub fn schedule(inputs: CompareInputs, progress: Progress) -> Result<Schedule, Problem> {
    let mut compare = inputs.section.clone();
    for run in Arc::make_mut(&mut compare.runs).iter_mut() {
        run.first = None;
        run.last = None;
    }
    let cycle = Cycle::new(&CompareInputs {
        section: &compare,
        members: inputs.members,
    })?;
    if cycle.runs.is_empty() {
        return Err(Owner::Compare
            .at(Compare::RUNS)
            .problem("there are no runs: add one for each window, with its day"));
    }
    let bare = cycle.runs.iter().position(|run| run.window.is_none());
    if let Some(bare) = bare.filter(|_| cycle.runs.iter().any(|run| run.window.is_some())) {
        let message =
            "this run has no `window_minutes`: give every run a window, or none for equal ones";
        return Err(Rows::Runs.at(bare, Run::WINDOW_MINUTES).problem(message));
    }
    // With no times to keep within, runs that have no window are alike.
    let is_timed = cycle.speed.mb_per_second.is_some();
    let seconds_of = |(run, given): (&ScheduledRun, &Run)| {
        let window = given.window_minutes.map(|minutes| minutes.0 * 60);
        let before_next = run.gap.filter(|_| is_timed).map(|gap| gap.max(2) - 1);
        u128::from(
            window
                .into_iter()
                .chain(before_next)
                .min()
                .unwrap_or(TimeOfDay::SECONDS_A_DAY),
        )
    };
    let windows = cycle
        .runs
        .iter()
        .zip(compare.runs.iter())
        .map(seconds_of)
        .collect();
    let mut scheduler = Scheduler {
        cycle: &cycle,
        windows,
        readings: RefCell::default(),
    };
    let assigned = scheduler
        .assign(progress)
        .ok_or_else(|| Rows::Runs.place().problem("the scheduling was stopped"))?;
    let shortfall = scheduler.shortfall();
    for (run, bins) in Arc::make_mut(&mut compare.runs)
        .iter_mut()
        .zip(without_idle_runs(&cycle, assigned))
    {
        (run.first, run.last) = bins
            .map(|bins| (Bin::Number(bins.first), Bin::Number(bins.last)))
            .unzip();
    }
    Ok(Schedule { compare, shortfall })
}

/// Gives the bins of a run that would find no record in them to the run before it. They hold none
/// on that earlier day either, so it takes no longer.
fn without_idle_runs(cycle: &Cycle, mut assigned: Vec<Option<Span>>) -> Vec<Option<Span>> {
    let mut busy: Option<usize> = None;
    for at in 0..assigned.len() {
        let Some(bins) = assigned[at] else { continue };
        let is_idle = cycle.read(cycle.runs[at].offset, bins).records == Count::ZERO;
        // Bins that are empty today fill as a member grows, and under *NONE they move.
        let stays_idle = is_idle && cycle.members.iter().all(Member::is_still);
        match busy
            .filter(|_| stays_idle)
            .and_then(|before| assigned[before].as_mut())
        {
            Some(before) => {
                before.last = bins.last;
                assigned[at] = None;
            }
            None => busy = Some(at),
        }
    }
    assigned
}

struct Scheduler<'a> {
    cycle: &'a Cycle,
    /// Each run's share of the time, in seconds.
    windows: Vec<u128>,
    readings: RefCell<HashMap<(u64, u64, u64), Reading>>,
}

impl Scheduler<'_> {
    fn read(&self, offset: u64, bins: Span) -> Reading {
        *self
            .readings
            .borrow_mut()
            .entry((offset, bins.first, bins.last))
            .or_insert_with(|| self.cycle.read(offset, bins))
    }

    fn all_bins(&self) -> Span {
        Span {
            first: 1,
            last: self.cycle.subsets,
        }
    }

    /// Effort over window, scaled so that unequal fractions stay unequal: a window has at most 26
    /// bits.
    fn fullness(&self, run: usize, bins: Span) -> u128 {
        let effort = self
            .cycle
            .speed
            .effort(self.read(self.cycle.runs[run].offset, bins));
        effort.saturating_mul(1 << 52) / self.windows[run]
    }

    /// The last bin that a run can reach after bin `done`, short of taking them all.
    fn reach(&self, done: u64, fits: impl Fn(Span) -> bool) -> u64 {
        let most = self.cycle.subsets - u64::from(done == 0);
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
            || runs.fold(0, |done, run| self.reach(done, |bins| fits(run, bins)))
                == self.cycle.subsets
    }

    /// Runs with no window get equal shares, unless one would then reach the start of the next.
    fn assign(&mut self, progress: Progress) -> Option<Vec<Option<Span>>> {
        let runs = &self.cycle.runs;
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
        let subsets = self.cycle.subsets;
        let mut least_done = vec![subsets; self.windows.len() + 1];
        for run in (0..self.windows.len()).rev() {
            let last = least_done[run + 1];
            let most = last - u64::from(last == subsets);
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
            let fair =
                (2 * u128::from(subsets - done) * window + seconds_left) / (2 * seconds_left);
            let furthest = self.reach(done, |bins| fits(run, bins));
            let last = (done + fair as u64).max(least_done[run + 1]).min(furthest);
            assigned.push(Span::new(done + 1, last));
            done = last;
            seconds_left -= window;
        }
        (done == subsets).then_some(assigned)
    }

    fn holds_at(&self, speed: Speed) -> bool {
        let runs = &self.cycle.runs;
        self.can_assign(|run, bins| {
            !speed.overruns(self.read(runs[run].offset, bins), runs[run].limit())
        })
    }

    fn shortfall(&self) -> Option<Shortfall> {
        const STEP: u64 = 100;
        const MAX_STEPS: u64 = Decimal::whole(1_000_000).thousandths / STEP;
        let speed = self.cycle.speed;
        let rate = |steps: u64| Decimal {
            thousandths: steps * STEP,
        };
        let too_slow = |steps| {
            !self.holds_at(Speed {
                mb_per_second: Some(rate(steps)),
                ..speed
            })
        };
        (!self.holds_at(speed)).then(|| {
            let steps = largest_passing(1, MAX_STEPS, too_slow).map_or(1, |too_few| too_few + 1);
            Shortfall {
                mb_per_second: (steps <= MAX_STEPS).then(|| rate(steps)),
                weeks: self.weeks_needed(),
            }
        })
    }

    fn weeks_needed(&self) -> Option<Count> {
        let cycle = self.cycle;
        let mut done = 0;
        for start in (0..HORIZON_WEEKS * 7).step_by(cycle.period() as usize) {
            let before = done;
            for run in &cycle.runs {
                done = self.reach(done, |bins| {
                    !cycle
                        .speed
                        .overruns(self.read(start + run.offset, bins), run.limit())
                });
            }
            if done == before || done == cycle.subsets {
                return (done > before).then(|| Count((start + cycle.period()) / 7));
            }
        }
        None
    }
}
