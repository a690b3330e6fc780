//! Cycles of several weeks, which repeat the first week's windows.

use super::cycle::day_offsets;
use crate::scenario::{Compare, Day, Owner, Problem, Run};

/// Growth is projected no further than this.
pub const MOST_WEEKS: u64 = super::HORIZON_WEEKS;

/// The runs of the seven days from the first.
pub(super) fn first_week(compare: &Compare) -> Result<&[Run], Problem> {
    let offsets = day_offsets(compare)?;
    let count = offsets.partition_point(|&offset| offset < offsets[0] + 7);
    Ok(&compare.runs[..count])
}

/// Gives the first week's runs as they are so many weeks later, with no bins.
pub(super) fn weeks_later(week: &[Run], weeks: u64) -> impl Iterator<Item = Run> {
    week.iter().map(move |run| Run {
        day: match run.day {
            Day::Number(day) => Day::Number(day + 7 * weeks),
            weekday => weekday,
        },
        first: None,
        last: None,
        ..run.clone()
    })
}

/// Makes the cycle so many weeks long. Its runs have no bins yet.
pub fn repeat_first_week(compare: &mut Compare, weeks: u64) -> Result<(), Problem> {
    if !(1..=MOST_WEEKS).contains(&weeks) {
        let message = format!("a cycle has from 1 to {MOST_WEEKS} weeks");
        return Err(Owner::Compare.at(Compare::RUNS).problem(message));
    }
    let week = first_week(compare)?;
    let runs = Vec::from_iter((0..weeks).flat_map(|later| weeks_later(week, later)));
    compare.runs = runs.into();
    Ok(())
}
