//! What each member costs over a cycle, and how the fullest window fills as the members grow.

use super::cycle::{Cycle, Member, Reading};
use crate::quantity::{Bytes, Duration, Ratio};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemberCost {
    /// Its place among the cycle's members.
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
