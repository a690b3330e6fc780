//! Ours: a plan for the rest of a cycle, once some of its runs have been missed.

use std::collections::BTreeSet;

use super::assignment::Scheduler;
use super::bins::{gaps, joined};
use super::schedule::stopped;
use super::{Cycle, Reading, Span};
use crate::quantity::{Duration, Progress, Ratio};
use crate::scenario::{Problem, Rows};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CatchUp {
    /// A run that was cut short counts as missed, since we don't know which members it reached.
    pub missed: BTreeSet<usize>,
    /// The scheduled bins that no run has read.
    pub bins_left: Vec<Span>,
    /// Every run after the last that was missed.
    pub runs: Vec<RunLeft>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunLeft {
    /// Its place among the cycle's runs.
    pub run: usize,
    pub ranges: Vec<Span>,
    pub reading: Reading,
    pub time: Option<Duration>,
    pub fullness: Option<Ratio>,
    /// Whether it ends within its window, and before the next run starts.
    pub fits: bool,
}

impl CatchUp {
    /// The runs before the last missed one are done, unless they too were missed. The bins that are
    /// left go to the runs that are left, so that the fullest window is as empty as it can be.
    pub fn new(
        cycle: &Cycle,
        missed: BTreeSet<usize>,
        progress: Progress,
    ) -> Result<Self, Problem> {
        let first_left = missed.last().map_or(0, |last| last + 1);
        let done = (0..first_left).filter(|run| !missed.contains(run));
        let done = done.filter_map(|run| cycle.runs[run].bins);
        let not_needed = joined(done.chain(cycle.unscheduled_bins()).collect());
        let bins_left = Vec::from_iter(gaps(&not_needed, cycle.subsets));

        let mut ranges = vec![vec![]; cycle.runs.len() - first_left];
        if !ranges.is_empty() && !bins_left.is_empty() {
            let mut scheduler = Scheduler::new(cycle, first_left, bins_left.clone())?;
            let shares = scheduler.assign(progress).ok_or_else(stopped)?;
            let own_bins = |share: Option<Span>| share.map(|share| scheduler.ranges(share));
            ranges = shares
                .into_iter()
                .map(|share| own_bins(share).unwrap_or_default())
                .collect();
        }
        let runs = (first_left..)
            .zip(ranges)
            .map(|(run, ranges)| RunLeft::new(cycle, run, ranges));
        Ok(Self {
            runs: runs.collect::<Result<_, _>>()?,
            missed,
            bins_left,
        })
    }

    /// Whether every bin that is left is read in time.
    pub fn fits(&self) -> bool {
        let has_a_run = !self.runs.is_empty() || self.bins_left.is_empty();
        has_a_run && self.runs.iter().all(|run| run.fits)
    }

    pub fn fullest(&self) -> Option<Ratio> {
        self.runs.iter().filter_map(|run| run.fullness).max()
    }

    pub fn plan_for(&self, run: usize) -> Option<&RunLeft> {
        self.runs.iter().find(|left| left.run == run)
    }
}

impl RunLeft {
    fn new(cycle: &Cycle, run: usize, ranges: Vec<Span>) -> Result<Self, Problem> {
        let scheduled = cycle.runs[run];
        let reading = cycle.read_ranges(scheduled.offset, &ranges);
        let time = cycle
            .speed
            .time(reading)
            .map_err(Rows::Runs.place().overflow())?;
        Ok(Self {
            run,
            ranges,
            reading,
            time,
            fullness: time
                .zip(scheduled.window)
                .map(|(time, window)| time.share_of(window)),
            fits: !cycle.speed.overruns(reading, scheduled.limit()),
        })
    }
}
