//! A compare section, checked and put on a calendar, and what reading some bins on some day costs.

use super::bins::Stretches;
use super::{Layout, Span};
use crate::quantity::{Bytes, Count, Decimal, Duration, Overflow};
use crate::scenario::{
    Compare, Day, Interleave, Problem, Rows, Run, Scenario, Table, TableId, TimeOfDay,
};

/// The most records that an IBM i member holds.
pub const LARGEST_MEMBER: Count = Count(4_294_967_288);

/// All that a compare plan depends on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CompareInputs<'a> {
    pub section: &'a Compare,
    pub(super) members: Vec<MemberInputs>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MemberInputs {
    table: TableId,
    record_length: Bytes,
    records: Count,
    growth_per_day: Count,
}

impl<'a> CompareInputs<'a> {
    /// Gives `None` if the scenario has no compare section.
    pub fn new(scenario: &'a Scenario) -> Option<Self> {
        let member = |(id, table): (TableId, &Table)| {
            Some(MemberInputs {
                table: id,
                record_length: table.record_length,
                records: table.records?,
                growth_per_day: table.growth_per_day,
            })
        };
        Some(Self {
            section: scenario.compare.as_ref()?,
            members: scenario.tables().filter_map(member).collect(),
        })
    }
}

/// A table that has records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    pub table: TableId,
    pub layout: Layout,
    record_length: Bytes,
    records: u64,
    growth_per_day: u64,
}

impl Member {
    /// `Cycle::new` has checked every day of the schedule. Only a projection beyond it can
    /// saturate.
    pub fn records_on(&self, offset: u64) -> u64 {
        self.records
            .saturating_add(self.growth_per_day.saturating_mul(offset))
    }

    /// Its bytes on the first day.
    pub fn bytes(&self) -> u64 {
        self.records.saturating_mul(self.record_length.0)
    }

    pub fn is_still(&self) -> bool {
        self.growth_per_day == 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScheduledRun {
    pub day: Day,
    /// Days since the schedule began.
    pub offset: u64,
    pub bins: Option<Span>,
    pub window: Option<Duration>,
    /// Seconds from the first day's midnight. With no `start`, we take that of the run before.
    pub starts_at: u64,
    /// Seconds until the next run starts, or the first comes round again. `None` where the times
    /// don't say.
    pub gap: Option<u64>,
}

impl ScheduledRun {
    /// The longest that it may take: its window, and a second less than its gap.
    pub fn limit(&self) -> Option<Duration> {
        let before_next = self.gap.map(|gap| Duration::from_seconds(gap - 1));
        self.window.into_iter().chain(before_next).min()
    }
}

/// What one run reads from all the members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    pub records: Count,
    pub bytes: Bytes,
    pub repositions: Count,
}

impl Reading {
    #[inline]
    pub(super) fn add(&mut self, member: &Member, offset: u64, bins: Span) {
        let Stretches { records, ranges } = member.layout.read(bins, member.records_on(offset));
        self.records.0 = self.records.0.saturating_add(records);
        self.bytes.0 = self
            .bytes
            .0
            .saturating_add(records.saturating_mul(member.record_length.0));
        self.repositions.0 = self.repositions.0.saturating_add(ranges);
    }
}

impl std::iter::Sum for Reading {
    fn sum<I: Iterator<Item = Self>>(readings: I) -> Self {
        readings.fold(Self::default(), |sum, reading| Self {
            records: Count(sum.records.0.saturating_add(reading.records.0)),
            bytes: Bytes(sum.bytes.0.saturating_add(reading.bytes.0)),
            repositions: Count(sum.repositions.0.saturating_add(reading.repositions.0)),
        })
    }
}

/// How a reading becomes a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Speed {
    pub mb_per_second: Option<Decimal>,
    pub reposition_ms: Decimal,
}

impl Speed {
    /// A whole number in proportion to the time, or to the bytes when there is no rate.
    pub fn effort(self, reading: Reading) -> u128 {
        let repositioning = self
            .mb_per_second
            .map_or(0, |rate| self.reposition_ms.wide() * rate.wide());
        reading.bytes.wide() * 1000 + reading.repositions.wide() * repositioning
    }

    pub fn time(self, reading: Reading) -> Result<Option<Duration>, Overflow> {
        self.mb_per_second
            .map(|rate| Duration::from_fraction(self.effort(reading), rate.wide() * 1000))
            .transpose()
    }

    pub fn overruns(self, reading: Reading, window: Option<Duration>) -> bool {
        window.is_some_and(|window| self.time(reading).map_or(true, |time| time > Some(window)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub subsets: u64,
    pub members: Vec<Member>,
    pub runs: Vec<ScheduledRun>,
    pub(super) speed: Speed,
}

impl Cycle {
    pub fn new(inputs: &CompareInputs) -> Result<Self, Problem> {
        let compare = inputs.section;
        let mut runs: Vec<ScheduledRun> = Vec::new();
        let offsets = day_offsets(compare)?;
        for (at, (run, offset)) in compare.runs.iter().zip(offsets).enumerate() {
            let window = run.window_minutes.map(Duration::from_minutes);
            let usual_start = runs
                .last()
                .map(|run| run.starts_at % TimeOfDay::SECONDS_A_DAY);
            let first_start = || {
                compare
                    .runs
                    .iter()
                    .find_map(|run| run.start)
                    .map_or(0, TimeOfDay::seconds)
            };
            let start = run
                .start
                .map(TimeOfDay::seconds)
                .or(usual_start)
                .unwrap_or_else(first_start);
            runs.push(ScheduledRun {
                day: run.day,
                offset,
                bins: bins_of(run, at, compare.subsets)?,
                window,
                starts_at: offset * TimeOfDay::SECONDS_A_DAY + start,
                gap: None,
            });
        }
        let last_day = Count(runs.last().map_or(0, |run| run.offset));
        let mut members = Vec::new();
        let mut all_bytes = Bytes::ZERO;
        for table in &inputs.members {
            // No reading is larger than everything on the last day, so no later sum needs a check.
            let bytes = table
                .growth_per_day
                .times(last_day)
                .and_then(|added| table.record_length.times(table.records.plus(added)?));
            all_bytes = bytes
                .and_then(|bytes| all_bytes.plus(bytes))
                .map_err(table.table.at(Table::RECORDS).overflow())?;
            members.push(Member {
                table: table.table,
                layout: Layout::new(
                    compare.subsets.0,
                    stripe_bytes(compare, compare.interleave),
                    table.record_length,
                ),
                record_length: table.record_length,
                records: table.records.0,
                growth_per_day: table.growth_per_day.0,
            });
        }
        let mut cycle = Self {
            subsets: compare.subsets.0,
            members,
            runs,
            speed: Speed {
                mb_per_second: compare.mb_per_second,
                reposition_ms: compare.reposition_ms,
            },
        };
        cycle.find_gaps();
        Ok(cycle)
    }

    fn find_gaps(&mut self) {
        let mut starts: Vec<u64> = self.runs.iter().map(|run| run.starts_at).collect();
        starts.extend(
            starts
                .first()
                .map(|first| first + self.period() * TimeOfDay::SECONDS_A_DAY),
        );
        for (run, &next) in self.runs.iter_mut().zip(starts.iter().skip(1)) {
            run.gap = next.checked_sub(run.starts_at).filter(|&gap| gap > 0);
        }
    }

    /// Gives this schedule under another interleave.
    pub(super) fn with_interleave(&self, compare: &Compare, interleave: Interleave) -> Self {
        let mut other = self.clone();
        for member in &mut other.members {
            member.layout = Layout::new(
                self.subsets,
                stripe_bytes(compare, interleave),
                member.record_length,
            );
        }
        other
    }

    pub fn read(&self, offset: u64, bins: Span) -> Reading {
        let mut sum = Reading::default();
        for member in &self.members {
            sum.add(member, offset, bins);
        }
        sum
    }

    /// Gives what one run reads in several ranges of bins.
    pub(super) fn read_ranges(&self, offset: u64, ranges: &[Span]) -> Reading {
        ranges.iter().map(|&bins| self.read(offset, bins)).sum()
    }

    pub fn weeks(&self) -> u64 {
        self.period() / 7
    }

    /// Gives a run's week, counted from 1, if the cycle has several weeks of weekdays.
    pub fn week_of(&self, run: usize) -> Option<u64> {
        let run = self.runs[run];
        (matches!(run.day, Day::Weekday(_)) && self.weeks() > 1).then_some(run.offset / 7 + 1)
    }

    /// Names a run, as "Mon", "W2 Mon" or "Day 9".
    pub fn label(&self, run: usize) -> String {
        let day = self.runs[run].day;
        match self.week_of(run) {
            Some(week) => format!("W{week} {day}"),
            None => day.to_string(),
        }
    }

    /// The days after which the schedule starts again: whole weeks.
    pub fn period(&self) -> u64 {
        let days = self
            .runs
            .last()
            .zip(self.runs.first())
            .map_or(0, |(last, first)| last.offset - first.offset);
        (days + 1).next_multiple_of(7)
    }
}

fn stripe_bytes(compare: &Compare, interleave: Interleave) -> Option<Bytes> {
    match interleave {
        Interleave::None => None,
        Interleave::Calc => Some(compare.calc_bytes),
        Interleave::Bytes(bytes) => Some(bytes),
    }
}

/// Gives each run's day, counted from 0.
pub(super) fn day_offsets(compare: &Compare) -> Result<Vec<u64>, Problem> {
    let mut offsets = Vec::new();
    for (at, run) in compare.runs.iter().enumerate() {
        let before = offsets
            .last()
            .map(|&offset| (&compare.runs[at - 1], offset));
        let offset = offset_of(run, before);
        offsets.push(offset.map_err(|message| Rows::Runs.at(at, Run::DAY).problem(message))?);
    }
    Ok(offsets)
}

fn offset_of(run: &Run, before: Option<(&Run, u64)>) -> Result<u64, &'static str> {
    let Some((before, offset)) = before else {
        return Ok(if let Day::Number(day) = run.day {
            day - 1
        } else {
            0
        });
    };
    match (before.day, run.day) {
        (Day::Number(earlier), Day::Number(day)) if day >= earlier => Ok(day - 1),
        (Day::Number(_), Day::Number(_)) => {
            Err("this day is before that of the run above: list runs in time order")
        }
        (Day::Weekday(earlier), Day::Weekday(day)) => {
            let starts_later = before
                .start
                .zip(run.start)
                .is_some_and(|(before, start)| start > before);
            if earlier == day && starts_later {
                return Ok(offset);
            }
            let days_until_then = (day.index() + 6 - earlier.index()) % 7 + 1;
            Ok(offset + days_until_then)
        }
        _ => Err("the runs mix weekdays and day numbers: use one or the other"),
    }
}

fn bins_of(run: &Run, at: usize, subsets: Count) -> Result<Option<Span>, Problem> {
    let problem = |key, message: String| Err(Rows::Runs.at(at, key).problem(message));
    match (
        run.first.map(|bin| bin.number(subsets)),
        run.last.map(|bin| bin.number(subsets)),
    ) {
        (None, None) => Ok(None),
        (Some(_), None) => problem(
            Run::LAST,
            "this run has a `first` bin but no `last`: give both, or neither".into(),
        ),
        (None, Some(_)) => problem(
            Run::FIRST,
            "this run has a `last` bin but no `first`: give both, or neither".into(),
        ),
        (_, Some(last)) if last > subsets.0 => problem(
            Run::LAST,
            format!("there is no bin {last}: `subsets` is {subsets}"),
        ),
        (Some(first), Some(last)) if first > last => {
            problem(Run::FIRST, format!("bin {first} is after the last, {last}"))
        }
        (Some(first), Some(last)) => Ok(Span::new(first, last)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_that_exactly_fills_its_window_fits() {
        let speed = Speed {
            mb_per_second: Some(Decimal::whole(1)),
            reposition_ms: Decimal::ZERO,
        };
        let overruns = |bytes| {
            speed.overruns(
                Reading {
                    bytes: Bytes(bytes),
                    ..Reading::default()
                },
                Some(Duration::from_minutes(Count(1))),
            )
        };
        assert_eq!([60_000_000, 60_000_001].map(overruns), [false, true]);
    }
}
