//! Whether a plan would have held a replayed log.

use super::data::Plan;
use crate::quantity::Bytes;
use crate::scenario::Name;
use crate::staging::{Replay, SpacePeak};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The log needs more in this subscription than the scenario says is required.
    TooSmall {
        subscription: Name,
        peak: Bytes,
        required: Bytes,
    },
    /// The scenario holds the log, but the size in force doesn't.
    AboveConfigured {
        peak: Bytes,
    },
    /// The recommended size holds the log only while the target keeps up.
    NeedsFastTarget {
        peak_with_backlog: Bytes,
    },
    Holds,
}

impl Verdict {
    pub fn of(plan: &Plan, replay: &Replay) -> Self {
        let required = |space: &SpacePeak| {
            let id = plan.membership.find(&space.name)?;
            Some(
                plan.staging
                    .as_ref()
                    .map_or(Bytes::ZERO, |staging| staging.spaces[id].required),
            )
        };
        let spaces = || replay.subscriptions.iter();
        let worst = spaces()
            .filter_map(|space| Some((space, required(space)?)))
            .filter(|(space, required)| space.peak > *required)
            .max_by_key(|(space, _)| space.peak);
        if let Some((space, required)) = worst {
            return Self::TooSmall {
                subscription: space.name.clone(),
                peak: space.peak,
                required,
            };
        }
        let peak = spaces().map(|space| space.peak).max().unwrap_or_default();
        if plan
            .scenario
            .staging
            .configured
            .is_some_and(|cap| peak > cap.0)
        {
            return Self::AboveConfigured { peak };
        }
        let peak_with_backlog = spaces()
            .map(|space| space.with_backlog)
            .max()
            .unwrap_or_default();
        match &plan.staging {
            Some(staging) if peak_with_backlog > staging.recommended() => {
                Self::NeedsFastTarget { peak_with_backlog }
            }
            _ => Self::Holds,
        }
    }

    pub fn is_too_small(&self) -> bool {
        matches!(self, Self::TooSmall { .. })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::plan;

    /// The scenario requires 900,000 bytes, and recommends 1,000,000.
    fn verdict(staging: &str, peak: u64, with_backlog: u64) -> Verdict {
        let plan = plan(&format!(
            "tables: [{{name: T, record_length: 720}}]
units_of_recovery: [{{name: U, concurrency: 1, changes: [{{table: T, inserts: 900}}]}}]
staging: {{{staging}}}"
        ));
        let space = SpacePeak {
            name: Name::new("all"),
            peak: Bytes(peak),
            with_backlog: Bytes(with_backlog),
        };
        Verdict::of(
            &plan,
            &Replay {
                subscriptions: vec![space],
                ..Replay::default()
            },
        )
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
            Verdict::AboveConfigured {
                peak: Bytes(500_001)
            }
        );
    }
}
