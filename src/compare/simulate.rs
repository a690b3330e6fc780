//! Plays a schedule over the growing members.

use std::sync::OnceLock;

use super::cycle::CompareInputs;
use super::cycle::Member;
use super::{Coverage, Cycle, Reading, Span};
use crate::quantity::{Bytes, Count, Duration, Overflow, Ratio, largest_passing};
use crate::scenario::{Interleave, Problem, Rows, TableId, TimeOfDay};

/// How far ahead growth is projected: ten years.
pub const HORIZON_WEEKS: u64 = 520;

/// The byte count shown beside `*NONE` and `*CALC` when the scenario has none. Our choice.
const SAMPLE_INTERLEAVE: Bytes = Bytes(1 << 20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunPlan {
    pub offset: u64,
    pub bins: Option<Span>,
    pub reading: Reading,
    pub time: Option<Duration>,
    pub fullness: Option<Ratio>,
}

/// A whole schedule under one interleave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InterleaveResult {
    pub interleave: Interleave,
    pub coverage: Coverage,
    pub repositions: Count,
    pub fullest: Option<Ratio>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ComparePlan {
    pub cycle: Cycle,
    pub runs: Vec<RunPlan>,
    /// Each of the cycle's members has its coverage here.
    pub members: Vec<Coverage>,
    pub outcome: InterleaveResult,
    /// These try the schedule under `*NONE`, `*CALC` and a byte count.
    pub alternatives: [InterleaveResult; 3],
    pub unscheduled: Vec<Span>,
    /// A run, and bins of its own that another run reads too.
    pub repeated: Vec<(usize, Span)>,
    /// Growth first overruns a window after this many weeks, in this run.
    pub overrun: Option<(Count, usize)>,
    /// Worked out when first asked for, since most edits never show them.
    views: Views,
}

#[derive(Clone, Debug, Default)]
struct Views {
    costs: OnceLock<Vec<MemberCost>>,
    forecast: OnceLock<Vec<(u64, Ratio)>>,
}

/// The views follow from the rest of the plan, so they never make two plans differ.
impl PartialEq for Views {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Views {}

impl ComparePlan {
    pub fn new(inputs: &CompareInputs) -> Result<Self, Problem> {
        let compare = inputs.section;
        let cycle = Cycle::new(inputs)?;
        let overflow = Rows::Runs.place().overflow();
        let Played {
            runs,
            members,
            outcome,
        } = play(&cycle, compare.interleave).map_err(&overflow)?;
        let under = |interleave| {
            if interleave == compare.interleave {
                return Ok(outcome);
            }
            let played = play(&cycle.with_interleave(compare, interleave), interleave);
            played.map(|played| played.outcome).map_err(&overflow)
        };
        let bytes = match compare.interleave {
            Interleave::Bytes(bytes) => bytes,
            Interleave::None | Interleave::Calc => SAMPLE_INTERLEAVE,
        };
        Ok(Self {
            alternatives: [
                under(Interleave::None)?,
                under(Interleave::Calc)?,
                under(Interleave::Bytes(bytes))?,
            ],
            unscheduled: cycle.unscheduled_bins(),
            repeated: repeated_bins(&cycle),
            overrun: first_overrun(&cycle),
            views: Views::default(),
            cycle,
            runs,
            members,
            outcome,
        })
    }

    /// The members, with the one that takes longest first.
    pub fn costs(&self) -> &[MemberCost] {
        self.views.costs.get_or_init(|| self.cycle.costs())
    }

    /// The fullest window by weeks from now, to a little past the first overrun. Empty with no
    /// windows or no rate.
    pub fn forecast(&self) -> &[(u64, Ratio)] {
        const STEPS: u64 = 4;
        self.views.forecast.get_or_init(|| {
            let weeks = self
                .overrun
                .map_or(HORIZON_WEEKS, |(weeks, _)| (weeks.0 * 5 / 4).max(12));
            let weeks = (0..=STEPS).map(|step| step * weeks.div_ceil(STEPS));
            weeks
                .filter_map(|week| Some((week, self.cycle.fullest_after(week)?)))
                .collect()
        })
    }

    pub fn missed_with_none(&self) -> Count {
        let [none, ..] = self.alternatives;
        none.coverage.missed
    }

    /// Each run that is still going when the next one with bins starts, with that run and the time
    /// between their starts.
    pub fn overlaps(&self) -> Vec<(usize, usize, Duration)> {
        let working: Vec<usize> = (0..self.runs.len())
            .filter(|&at| self.runs[at].bins.is_some())
            .collect();
        let mut overlaps = Vec::new();
        for (place, &at) in working.iter().enumerate() {
            let (next, later_by) = match working.get(place + 1) {
                Some(&next) => (next, 0),
                None => (working[0], self.cycle.period() * TimeOfDay::SECONDS_A_DAY),
            };
            let seconds = (self.cycle.runs[next].starts_at + later_by)
                .saturating_sub(self.cycle.runs[at].starts_at);
            let gap = Duration::from_seconds(seconds);
            if seconds > 0 && self.runs[at].time.is_some_and(|time| time > gap) {
                overlaps.push((at, next, gap));
            }
        }
        overlaps
    }

    /// The runs that have bins, and find no record in them.
    pub fn idle_runs(&self) -> Vec<usize> {
        let is_idle = |run: &RunPlan| run.bins.is_some() && run.reading.records == Count::ZERO;
        (0..self.runs.len())
            .filter(|&at| is_idle(&self.runs[at]))
            .collect()
    }

    /// A table's place among the members.
    pub fn member_of(&self, table: TableId) -> Option<usize> {
        self.cycle
            .members
            .binary_search_by_key(&table, |member| member.table)
            .ok()
    }
}

/// A schedule, played under one interleave.
struct Played {
    runs: Vec<RunPlan>,
    members: Vec<Coverage>,
    outcome: InterleaveResult,
}

fn play(cycle: &Cycle, interleave: Interleave) -> Result<Played, Overflow> {
    let mut runs = Vec::new();
    for run in &cycle.runs {
        let reading = run
            .bins
            .map(|bins| cycle.read(run.offset, bins))
            .unwrap_or_default();
        let time = cycle.speed.time(reading)?;
        let fullness = time
            .zip(run.window)
            .map(|(time, window)| time.share_of(window));
        runs.push(RunPlan {
            offset: run.offset,
            bins: run.bins,
            reading,
            time,
            fullness,
        });
    }
    let members = cycle.coverage();
    let sum = |part: fn(&Coverage) -> Count| Count::sum(members.iter().map(part));
    let outcome = InterleaveResult {
        interleave,
        coverage: Coverage {
            covered: sum(|m| m.covered)?,
            missed: sum(|m| m.missed)?,
            missed_ranges: sum(|m| m.missed_ranges)?,
        },
        repositions: Count::sum(runs.iter().map(|run| run.reading.repositions))?,
        fullest: runs.iter().filter_map(|run| run.fullness).max(),
    };
    Ok(Played {
        runs,
        members,
        outcome,
    })
}

fn repeated_bins(cycle: &Cycle) -> Vec<(usize, Span)> {
    let runs = cycle.runs.iter().enumerate();
    let mut runs: Vec<(Span, usize)> = runs.filter_map(|(at, run)| Some((run.bins?, at))).collect();
    runs.sort_unstable();
    let mut repeated = Vec::new();
    let mut reached = 0;
    for (bins, run) in runs {
        if let Some(again) = Span::new(bins.first, bins.last.min(reached)) {
            repeated.push((run, again));
        }
        reached = reached.max(bins.last);
    }
    repeated
}

pub(super) fn first_overrun(cycle: &Cycle) -> Option<(Count, usize)> {
    cycle.speed.mb_per_second?;
    let weeks_a_cycle = cycle.period() / 7;
    let mut first: Option<(u64, usize)> = None;
    for (at, run) in cycle
        .runs
        .iter()
        .enumerate()
        .filter(|(_, run)| run.window.is_some())
    {
        let Some(bins) = run.bins else { continue };
        let fits = |cycles: u64| {
            !cycle.speed.overruns(
                cycle.read(run.offset + cycles * cycle.period(), bins),
                run.window,
            )
        };
        let Some(horizon) = first.map_or(Some(HORIZON_WEEKS / weeks_a_cycle), |(soonest, _)| {
            soonest.checked_sub(1)
        }) else {
            break;
        };
        if !fits(horizon) {
            first = Some((
                largest_passing(0, horizon, fits).map_or(0, |last_fit| last_fit + 1),
                at,
            ));
        }
    }
    first.map(|(cycles, run)| (Count(cycles * weeks_a_cycle), run))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemberCost {
    /// This is the member's place in the cycle.
    pub member: usize,
    pub bytes: Bytes,
    pub time: Option<Duration>,
}

impl Cycle {
    pub fn cost_of(&self, member: usize) -> MemberCost {
        let reading = self.read_by_all_runs(&self.members[member]);
        MemberCost {
            member,
            bytes: reading.bytes,
            time: self.speed.time(reading).ok().flatten(),
        }
    }

    /// The longest first, or with no rate the largest.
    pub fn costs(&self) -> Vec<MemberCost> {
        let mut costs: Vec<MemberCost> = (0..self.members.len())
            .map(|member| self.cost_of(member))
            .collect();
        costs.sort_by_key(|cost| std::cmp::Reverse((cost.time, cost.bytes)));
        costs
    }

    fn read_by_all_runs(&self, member: &Member) -> Reading {
        let mut sum = Reading::default();
        for run in &self.runs {
            if let Some(bins) = run.bins {
                sum.add(member, run.offset, bins);
            }
        }
        sum
    }

    /// The share of its window that the fullest run takes, so many weeks on.
    pub fn fullest_after(&self, weeks: u64) -> Option<Ratio> {
        let days = weeks * 7 / self.period() * self.period();
        let shares = self.runs.iter().filter_map(|run| {
            let window = run.window?;
            let time = self
                .speed
                .time(self.read(run.offset + days, run.bins?))
                .ok()??;
            Some(time.share_of(window))
        });
        shares.max()
    }
}
