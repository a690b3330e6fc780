//! Whether a plan would have held a replayed log.

use super::data::Plan;
use crate::quantity::Bytes;
use crate::scenario::{Name, UnitId};
use crate::staging::{Replay, SpaceHistory, cap};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The log needs more in this subscription than the scenario says is required.
    TooSmall {
        subscription: Name,
        peak: Bytes,
        required: Bytes,
    },
    /// It would be too small, but the log shows these units from before their `commit_every`.
    TakenBeforeChange {
        units: Vec<UnitId>,
    },
    /// The scenario holds the log, but the size in force doesn't.
    AboveCap {
        peak: Bytes,
    },
    /// The recommended size holds the log only while the target keeps up.
    NeedsFastTarget {
        peak_with_backlog: Bytes,
    },
    Holds,
}

impl Verdict {
    pub fn new(plan: &Plan, replay: &Replay) -> Self {
        let required = |space: &SpaceHistory| {
            let id = plan.membership.find(&space.name)?;
            Some(
                plan.staging
                    .as_ref()
                    .map_or(Bytes::ZERO, |staging| staging.spaces[id].required()),
            )
        };
        let spaces = || replay.subscriptions().iter();
        let worst = spaces()
            .filter_map(|space| Some((space, required(space)?)))
            .filter(|(space, required)| space.peak.held > *required)
            .max_by_key(|(space, _)| space.peak.held);
        if let Some((space, required)) = worst {
            let units = uncommitted_as_planned(plan, replay, &space.name);
            if !units.is_empty() {
                return Self::TakenBeforeChange { units };
            }
            return Self::TooSmall {
                subscription: space.name.clone(),
                peak: space.peak.held,
                required,
            };
        }
        let peak = replay.fullest().peak.held;
        if peak > cap(&plan.scenario.staging).0 {
            return Self::AboveCap { peak };
        }
        let peak_with_backlog = replay.largest_with_backlog();
        match &plan.staging {
            Some(staging) if peak_with_backlog > staging.recommended() => {
                Self::NeedsFastTarget { peak_with_backlog }
            }
            _ => Self::Holds,
        }
    }

    pub fn is_too_small(&self) -> bool {
        matches!(self, Self::TooSmall { .. } | Self::TakenBeforeChange { .. })
    }
}

/// The units of a subscription that the log shows with more rows than they commit after.
fn uncommitted_as_planned(plan: &Plan, replay: &Replay, subscription: &Name) -> Vec<UnitId> {
    let (Some(staging), Some(id)) = (&plan.staging, plan.membership.find(subscription)) else {
        return vec![];
    };
    let is_longer = |&unit: &UnitId| {
        let unit = &plan.scenario[unit];
        let most_rows = replay
            .kind_of(unit)
            .map(|kind| replay.transactions.most_rows(kind));
        !unit.confirmed && unit.commit_every.is_some_and(|rows| most_rows > Some(rows))
    };
    staging.spaces[id]
        .shares
        .iter()
        .map(|share| share.unit)
        .filter(is_longer)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::staging::{LogFacts, ReplayInputs, Tracker};
    use crate::testing::plan;

    /// The scenario requires 900,000 bytes, and recommends 1,000,000.
    fn verdict(staging: &str, peak: u64, with_backlog: u64) -> Verdict {
        let plan = plan(&format!(
            "tables: [{{name: T, record_length: 720}}]
units_of_recovery: [{{name: U, concurrency: 1, changes: [{{table: T, inserts: 900}}]}}]
staging: {{cover_backlog: false, {staging}}}"
        ));
        let mut replay = Tracker::new(ReplayInputs::new(plan.workload()), None)
            .finish(LogFacts::default())
            .unwrap();
        replay.spaces[0].peak.held = Bytes(peak);
        replay.spaces[0].with_backlog = Bytes(with_backlog);
        Verdict::new(&plan, &replay)
    }

    #[test]
    fn each_verdict_starts_one_byte_over_its_limit() {
        assert_eq!(verdict("", 900_000, 1_000_000), Verdict::Holds);
        assert!(verdict("", 900_001, 900_001).is_too_small());
        assert_eq!(
            verdict("", 900_000, 1_000_001),
            Verdict::NeedsFastTarget {
                peak_with_backlog: Bytes(1_000_001)
            }
        );
        assert_eq!(
            verdict("configured: 500K", 500_000, 600_000),
            Verdict::Holds
        );
        assert_eq!(
            verdict("configured: 500K", 500_001, 2_000_000),
            Verdict::AboveCap {
                peak: Bytes(500_001)
            }
        );
    }
}
