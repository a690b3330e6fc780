//! Whether a plan would have held a replayed log.

use super::Plan;
use crate::quantity::Bytes;
use crate::scenario::Name;
use crate::staging::Replay;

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
        let required = |name: &Name| {
            let at = plan
                .membership
                .names
                .iter()
                .position(|known| known.is(name))?;
            Some(
                plan.staging
                    .as_ref()
                    .map_or(Bytes::ZERO, |staging| staging.spaces[at].required),
            )
        };
        let peaks = replay
            .subscriptions
            .iter()
            .filter_map(|(name, peak, _)| Some((name, *peak, required(name)?)));
        let worst = peaks
            .filter(|(_, peak, required)| peak > required)
            .max_by_key(|&(_, peak, _)| peak);
        if let Some((name, peak, required)) = worst {
            return Self::TooSmall {
                subscription: name.clone(),
                peak,
                required,
            };
        }
        let peak = replay
            .subscriptions
            .iter()
            .map(|&(_, peak, _)| peak)
            .max()
            .unwrap_or_default();
        let peak_with_backlog = replay
            .subscriptions
            .iter()
            .map(|&(_, _, peak)| peak)
            .max()
            .unwrap_or_default();
        if plan
            .scenario
            .staging
            .configured
            .is_some_and(|cap| peak > cap.0)
        {
            Self::AboveConfigured { peak }
        } else if plan
            .staging
            .as_ref()
            .is_some_and(|staging| peak_with_backlog > staging.recommended())
        {
            Self::NeedsFastTarget { peak_with_backlog }
        } else {
            Self::Holds
        }
    }

    pub fn is_too_small(&self) -> bool {
        matches!(self, Self::TooSmall { .. })
    }
}
