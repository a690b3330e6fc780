//! A night of a cycle, and what becomes of one record, in words.

use crate::compare::{Cycle, Fate, Layout, Playback, Span};
use crate::quantity::Count;
use crate::text::first_few;

/// Gives a line such as "1,500 records, 500 new since Mon".
pub fn member(cycle: &Cycle, playback: &Playback, night: usize) -> String {
    let records = Count(playback.records(night));
    match records.above(Count(playback.records(0))) {
        Count::ZERO => records.of("record"),
        new => format!(
            "{}, {new} new since {}",
            records.of("record"),
            cycle.label(0)
        ),
    }
}

fn bins(ranges: &[Span]) -> String {
    match ranges {
        [only] if only.size() == 1 => format!("bin {only}"),
        _ => format!("bins {}", first_few(ranges, 3)),
    }
}

pub fn tonight(playback: &Playback, night: usize) -> String {
    if playback.bins[night].is_empty() {
        return "Tonight: no bins are read.".into();
    }
    let bins = bins(&playback.bins[night]);
    let blocks = playback.blocks(night);
    match playback.records_read(night) {
        0 => format!("Tonight: {bins}, with no record of this member."),
        _ if !blocks.is_empty() => format!("Tonight: {bins}, or records {}.", first_few(blocks, 2)),
        records => format!(
            "Tonight: {bins}, or {}.",
            Count(records).of("scattered record")
        ),
    }
}

/// Gives the ranges of records that have been missed by one night.
pub fn missed_so_far(playback: &Playback, night: usize) -> Vec<Span> {
    let mut gaps = playback.gaps();
    gaps.retain(|gap| playback.fate(gap.first, None, night) == Fate::Missed);
    gaps
}

/// Says what has been missed and why, or else why nothing has.
pub fn lesson(cycle: &Cycle, playback: &Playback, night: usize) -> String {
    let missed = missed_so_far(playback, night);
    let first_bin = missed
        .first()
        .and_then(|gap| playback.bin_of(gap.first, night));
    let unscheduled = cycle.unscheduled_bins();
    let reaches = |bins: &Span| {
        playback
            .member
            .layout
            .read(*bins, playback.records(night))
            .records
            > 0
    };
    if let Some(run) = first_bin.and_then(|bin| playback.run_with(bin)) {
        let day = cycle.label(run);
        let others = match missed.len() - 1 {
            0 => String::new(),
            others => format!(" So it is with {}.", Count::from(others).of("other range")),
        };
        return format!(
            "{} moved into {day}'s bins as the member grew, so no run reads them.{others}",
            missed[0]
        );
    } else if unscheduled.iter().any(reaches) {
        return format!(
            "No run has {}, so those records are never read.",
            bins(&unscheduled)
        );
    }
    match playback.member.layout {
        Layout::Blocks { .. } if playback.member.is_still() => {
            "With *NONE the bins would move if the member grew.".into()
        }
        Layout::Blocks { subsets } => format!(
            "With *NONE a bin is 1/{} of the member, so the bins move as it grows.",
            Count(subsets)
        ),
        layout @ Layout::Stripes { .. } => {
            match layout.bins_of_a_small_member(playback.records(night)) {
                Some(held) => format!(
                    "It is smaller than one round of stripes, so all of it is in {}.",
                    bins(&[held])
                ),
                None => "A record never changes its bin, so growth misses nothing.".into(),
            }
        }
    }
}

/// Says which run reads a record, or why none does.
pub fn record(cycle: &Cycle, playback: &Playback, record: u64) -> String {
    let name = format!("Record {}", Count(record));
    let mut bins =
        (0..playback.runs()).filter_map(|run| Some((run, playback.bin_of(record, run)?)));
    let Some((first_day, first_bin)) = bins.next() else {
        let last = Count(playback.records(playback.runs() - 1));
        return format!(
            "{name} doesn't exist: the member has records 1 to {last} by the last run."
        );
    };
    if let Some(run) = playback.reader_of(record) {
        let bin = Count(playback.bin_of(record, run).unwrap_or_default());
        return format!("{name} is read on {}, in bin {bin}.", cycle.label(run));
    }
    let has_had_its_turn =
        |&(day, bin): &(usize, u64)| playback.run_with(bin).is_some_and(|run| run < day);
    let first = Count(first_bin);
    let why = match (playback.run_with(first_bin), bins.find(has_had_its_turn)) {
        (None, _) => format!("its bin, {first}, is in no run"),
        (Some(run), _) if run < first_day => format!(
            "it is added after {}, which reads its bin, {first}. The next cycle has it",
            cycle.label(run)
        ),
        (Some(_), Some((day, bin))) => format!(
            "on {} it is in bin {first}, whose turn is to come, and by {} it has moved to bin {}, whose turn is over",
            cycle.label(first_day),
            cycle.label(day),
            Count(bin)
        ),
        (Some(_), None) => format!("it moves out of bin {first} before that bin's turn"),
    };
    format!("{name} is never read: {why}.")
}
