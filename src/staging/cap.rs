//! The cap in force, and what the engine's marks say about it.

use super::engine::Keyword;
use crate::quantity::Bytes;
use crate::scenario::{Cap, Scenario, StagingOptions, Subscription};

/// Gives `configured`, with IBM's default for any value that it leaves out.
pub fn keyword_in_force(options: &StagingOptions) -> Keyword {
    let size = options.configured.map(|configured| configured.size);
    Keyword {
        size: size.unwrap_or(Keyword::DEFAULT.size),
        groups: options.groups_in_force(),
    }
}

pub fn cap(options: &StagingOptions) -> Cap {
    keyword_in_force(options).size
}

/// Ours: a mark within 2% of the cap is where the engine stopped. We don't know whether the engine
/// counts in powers of 1000 or of 1024, so the range runs from the one reading to the other.
#[derive(Clone, Copy)]
pub struct Marks {
    cap: Bytes,
    /// The largest mark of any subscription.
    largest: Bytes,
}

impl Marks {
    pub fn new(scenario: &Scenario) -> Self {
        let marks = scenario
            .subscriptions
            .iter()
            .filter_map(Subscription::largest_mark);
        Self {
            cap: cap(&scenario.staging).0,
            largest: marks.max().unwrap_or_default(),
        }
    }

    /// Gives the largest mark if it is well above the cap, which shows that another cap is in force.
    pub fn above_the_cap(self) -> Option<Bytes> {
        let power = (1..=3)
            .take_while(|&power| self.cap.0.is_multiple_of(1000u64.pow(power)))
            .count() as u32;
        let binary_cap = self.cap.wide() / 1000u128.pow(power) * 1024u128.pow(power);
        Some(self.largest).filter(|mark| mark.wide() * 100 > binary_cap * 102)
    }

    pub fn has_stopped(self, subscription: &Subscription) -> bool {
        let mark = subscription.largest_mark().unwrap_or_default();
        mark.wide() * 100 >= self.cap.wide() * 98 && self.above_the_cap().is_none()
    }

    /// A subscription that stopped needs more than its mark, so that counts as twice the cap.
    pub(super) fn counted(self, subscription: &Subscription) -> Bytes {
        if self.has_stopped(subscription) {
            Bytes(self.cap.0.saturating_mul(2))
        } else {
            subscription.largest_mark().unwrap_or_default()
        }
    }
}
