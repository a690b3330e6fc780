//! Gives every bin to a run, and says what would help where the windows are too short.

use std::sync::Arc;

use super::assignment::Scheduler;
use super::cycle::{CompareInputs, Speed};
use super::simulate::first_overrun;
use super::{Cycle, HORIZON_WEEKS, Member, Span};
use crate::quantity::{Count, Decimal, Progress, largest_passing};
use crate::scenario::{Bin, Compare, Day, Owner, Problem, Rows};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schedule {
    /// The section with its bins assigned.
    pub compare: Compare,
    pub shortfall: Option<Shortfall>,
    pub finer: Option<Finer>,
}

/// What would let the windows hold a full compare, when they can't.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortfall {
    /// No rate would do if repositioning alone overruns the windows.
    pub mb_per_second: Option<Decimal>,
    /// No cycle would do if no window holds even one bin, or growth outruns them.
    pub weeks: Option<Count>,
}

/// More subsets, with which the runs would be so much more even that the plan lasts much longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finer {
    pub subsets: Count,
    /// The weeks until growth would overrun a window, if it would within our horizon.
    pub weeks: Option<Count>,
}

pub fn schedule(inputs: CompareInputs, progress: Progress) -> Result<Schedule, Problem> {
    let mut compare = inputs.section.clone();
    for run in Arc::make_mut(&mut compare.runs).iter_mut() {
        run.first = None;
        run.last = None;
    }
    let cycle_of = |section: &Compare| {
        let members = inputs.members.clone();
        Cycle::new(&CompareInputs { section, members })
    };
    let mut cycle = cycle_of(&compare)?;
    if cycle.runs.is_empty() {
        let message = "there are no runs: add one for each window, with its day";
        return Err(Owner::Compare.at(Compare::RUNS).problem(message));
    }
    let mut scheduler = scheduler_for(&cycle)?;
    let assigned = scheduler.assign(progress).ok_or_else(stopped)?;
    let shortfall = shortfall(&scheduler, &cycle);
    let assigned = without_idle_runs(&cycle, assigned);
    set_bins(&mut cycle, &assigned);

    let mut finer = None;
    if let Some((lasts, _)) = first_overrun(&cycle).filter(|_| is_coarse(&cycle)) {
        let subsets = Count(10 * cycle.subsets);
        let mut cycle = cycle_of(&Compare {
            subsets,
            ..compare.clone()
        })?;
        let assigned = scheduler_for(&cycle)?
            .assign(progress)
            .ok_or_else(stopped)?;
        set_bins(&mut cycle, &assigned);
        let weeks = first_overrun(&cycle).map(|(weeks, _)| weeks);
        let is_much_longer = weeks.is_none_or(|weeks| weeks.0 >= lasts.0 + (lasts.0 / 4).max(4));
        finer = is_much_longer.then_some(Finer { subsets, weeks });
    }
    for (run, bins) in Arc::make_mut(&mut compare.runs).iter_mut().zip(assigned) {
        run.first = bins.map(|bins| Bin::Number(bins.first));
        run.last = bins.map(|bins| Bin::Number(bins.last));
    }
    Ok(Schedule {
        compare,
        shortfall,
        finer,
    })
}

fn scheduler_for(cycle: &Cycle) -> Result<Scheduler<'_>, Problem> {
    let every_bin = Span {
        first: 1,
        last: cycle.subsets,
    };
    Scheduler::new(cycle, 0, vec![every_bin])
}

pub(super) fn stopped() -> Problem {
    Rows::Runs.place().problem("the scheduling was stopped")
}

fn set_bins(cycle: &mut Cycle, assigned: &[Option<Span>]) {
    for (run, &bins) in cycle.runs.iter_mut().zip(assigned) {
        run.bins = bins;
    }
}

/// With a hundred bins or more in every run, one bin more or less makes little difference.
fn is_coarse(cycle: &Cycle) -> bool {
    cycle
        .runs
        .iter()
        .any(|run| run.bins.is_none_or(|bins| bins.size() < 100))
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

fn shortfall(scheduler: &Scheduler, cycle: &Cycle) -> Option<Shortfall> {
    const STEP: u64 = 100;
    const MAX_STEPS: u64 = Decimal::whole(1_000_000).thousandths / STEP;
    if scheduler.holds_at(cycle.speed) {
        return None;
    }
    let rate = |steps: u64| Decimal {
        thousandths: steps * STEP,
    };
    let is_too_slow = |steps| {
        let mb_per_second = Some(rate(steps));
        !scheduler.holds_at(Speed {
            mb_per_second,
            ..cycle.speed
        })
    };
    let steps = largest_passing(1, MAX_STEPS, is_too_slow).map_or(1, |too_few| too_few + 1);
    Some(Shortfall {
        mb_per_second: (steps <= MAX_STEPS).then(|| rate(steps)),
        weeks: weeks_needed(scheduler, cycle),
    })
}

/// Weekdays come round each week, and day numbers with their whole cycle.
fn weeks_needed(scheduler: &Scheduler, cycle: &Cycle) -> Option<Count> {
    let first = cycle.runs.first()?;
    let period = if matches!(first.day, Day::Weekday(_)) {
        7
    } else {
        cycle.period()
    };
    let runs = cycle
        .runs
        .iter()
        .take_while(|run| run.offset < first.offset + period);
    let mut done = 0;
    for start in (0..HORIZON_WEEKS * 7).step_by(period as usize) {
        let before = done;
        for run in runs.clone() {
            let fits = |bins| {
                !cycle
                    .speed
                    .overruns(scheduler.read(start + run.offset, bins), run.limit())
            };
            done = scheduler.reach(done, fits);
        }
        if done == before || done == cycle.subsets {
            return (done > before).then_some(Count((start + period) / 7));
        }
    }
    None
}
