//! Which of the records that exist at the first run get compared, and by which run.

use super::bins::{Stretches, block, gaps};
use super::{Cycle, Layout, Member, Span};
use crate::quantity::{Count, Ratio};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    pub covered: Count,
    pub missed: Count,
    pub missed_ranges: Count,
}

impl Coverage {
    pub fn share_covered(self) -> Ratio {
        if self.missed.0 == 0 {
            Ratio::new(1, 1)
        } else {
            Ratio::new(self.covered.0, self.covered.0 + self.missed.0)
        }
    }
}

impl Cycle {
    pub(super) fn scheduled_bins(&self) -> Vec<Span> {
        let mut bins: Vec<Span> = self.runs.iter().filter_map(|run| run.bins).collect();
        bins.sort_unstable();
        bins
    }

    pub fn unscheduled_bins(&self) -> Vec<Span> {
        gaps(&self.scheduled_bins(), self.subsets).collect()
    }

    /// The records on which coverage is judged.
    pub fn records_at_start(&self, member: &Member) -> u64 {
        member.records_on(self.runs.first().map_or(0, |run| run.offset))
    }

    /// Under `*NONE`, the records that each run reads, in order.
    fn blocks(&self, member: &Member, blocks: &mut Vec<Span>) {
        blocks.clear();
        blocks.extend(
            self.runs
                .iter()
                .filter_map(|run| block(self.subsets, run.bins?, member.records_on(run.offset))),
        );
        blocks.sort_unstable();
    }

    /// Each member's coverage.
    pub fn coverage(&self) -> Vec<Coverage> {
        let unscheduled = self.unscheduled_bins();
        let wraps = unscheduled.len() > 1 && ends_meet(&unscheduled, self.subsets);
        let mut blocks = Vec::new();
        let of_member = |member: &Member| {
            let records = self.records_at_start(member);
            let missed = match member.layout {
                Layout::Blocks { .. } => {
                    self.blocks(member, &mut blocks);
                    let each = gaps(&blocks, records).map(|gap| Stretches::one(gap.size()));
                    each.fold(Stretches::default(), Stretches::plus)
                }
                Layout::Stripes { subsets, stripe } => {
                    let each = unscheduled
                        .iter()
                        .map(|&bins| member.layout.read(bins, records));
                    let mut missed = each.fold(Stretches::default(), Stretches::plus);
                    if wraps {
                        // The last range of each round and the first of the next are one.
                        missed.ranges -= records.saturating_sub(1) / stripe.saturating_mul(subsets);
                    }
                    missed
                }
            };
            Coverage {
                covered: Count(records - missed.records),
                missed: Count(missed.records),
                missed_ranges: Count(missed.ranges),
            }
        };
        self.members.iter().map(of_member).collect()
    }

    /// The first `most` ranges of records that no run reads.
    pub fn missed_ranges(&self, member: &Member, most: usize) -> Vec<Span> {
        let records = self.records_at_start(member);
        let Layout::Stripes { subsets, stripe } = member.layout else {
            let mut blocks = Vec::new();
            self.blocks(member, &mut blocks);
            return gaps(&blocks, records).take(most).collect();
        };
        let unscheduled = self.unscheduled_bins();
        match unscheduled.as_slice() {
            [] => return vec![],
            [all] if all.size() == subsets => return Span::new(1, records).into_iter().collect(),
            _ => {}
        }
        let end_of =
            |round: u64, bin: u64| (round * subsets + bin).saturating_mul(stripe).min(records);
        let pieces = (0..).flat_map(|round| unscheduled.iter().map(move |bins| (round, bins)));
        let mut ranges: Vec<Span> = Vec::new();
        for piece in pieces.map_while(|(round, bins)| {
            Span::new(end_of(round, bins.first - 1) + 1, end_of(round, bins.last))
        }) {
            let is_full = ranges.len() == most;
            match ranges.last_mut() {
                Some(open) if open.last + 1 == piece.first => open.last = piece.last,
                _ if is_full => break,
                _ => ranges.push(piece),
            }
        }
        ranges
    }

    /// The records of one member that these runs would miss under `*NONE`.
    pub fn missed_with_none(&self, member: &Member) -> Count {
        let mut blocks = Vec::new();
        self.blocks(member, &mut blocks);
        Count(
            gaps(&blocks, self.records_at_start(member))
                .map(Span::size)
                .sum(),
        )
    }
}

/// Whether the last bin of one round and the first of the next are both in `bins`, and so make one
/// range.
fn ends_meet(bins: &[Span], subsets: u64) -> bool {
    bins.first().is_some_and(|bins| bins.first == 1)
        && bins.last().is_some_and(|bins| bins.last == subsets)
}
