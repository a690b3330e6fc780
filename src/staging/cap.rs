//! The cap in force, and what the engine's marks say about it.

use super::engine::Keyword;
use super::size::PeakKind;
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

/// Ours: what the engine's high-water marks mean, given the cap in force.
#[derive(Clone, Copy)]
pub struct Marks {
    cap: Bytes,
}

impl Marks {
    pub fn new(scenario: &Scenario) -> Self {
        Self {
            cap: cap(&scenario.staging).0,
        }
    }

    fn has_reached_the_cap(self, mark: Bytes) -> bool {
        mark.wide() * 100 >= self.cap.wide() * 98
    }

    /// We don't know whether the engine counts in powers of 1000 or of 1024, so a mark is well above
    /// the cap only when it is 2% above the larger reading.
    fn is_well_above_the_cap(self, mark: Bytes) -> bool {
        let divides = |&power: &u32| self.cap.0.is_multiple_of(1000u64.pow(power));
        let power = (1..=3).take_while(divides).count() as u32;
        let binary_cap = self.cap.wide() / 1000u128.pow(power) * 1024u128.pow(power);
        mark.wide() * 100 > binary_cap * 102
    }

    /// Says whether a subscription's largest mark is where the engine stopped it.
    pub fn has_stopped(self, subscription: &Subscription) -> bool {
        let mark = subscription.largest_mark().unwrap_or_default();
        self.has_reached_the_cap(mark) && !self.is_well_above_the_cap(mark)
    }

    /// A subscription that reached the cap may need more than its mark, so that counts as twice the
    /// cap, or as itself if that is larger.
    pub(super) fn counted(self, subscription: &Subscription) -> Option<(Bytes, PeakKind)> {
        let mark = subscription.largest_mark()?;
        let twice_the_cap = Bytes(self.cap.0.saturating_mul(2));
        if self.has_reached_the_cap(mark) && mark < twice_the_cap {
            Some((twice_the_cap, PeakKind::TwiceTheCap))
        } else {
            Some((mark, PeakKind::Measured))
        }
    }
}

/// Gives the largest mark if it is well above the cap, which shows that another cap is in force.
pub(super) fn mark_above_cap(scenario: &Scenario) -> Option<Bytes> {
    let marks = scenario
        .subscriptions
        .iter()
        .filter_map(Subscription::largest_mark);
    marks
        .max()
        .filter(|&mark| Marks::new(scenario).is_well_above_the_cap(mark))
}
