//! The practical estimate: our model of IBM's three reasons why real use is lower. It never feeds
//! the recommendation.

use std::sync::Arc;

use super::UnitVolume;
use crate::quantity::{Bytes, Decimal};
use crate::scenario::{ByUnit, Scenario};

/// The factors apply in this order, so the three savings and the estimate add up to
/// TotalChangeVolume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    pub saved_by_filters: Bytes,
    pub saved_by_average: Bytes,
    pub saved_by_spread: Bytes,
    pub bytes: Bytes,
}

impl Estimate {
    /// Whether anything would set it apart from the formula.
    pub fn has_inputs(scenario: &Scenario) -> bool {
        scenario.staging.clumping_percent != Decimal::HUNDRED
            || scenario
                .tables()
                .any(|(_, table)| table.filtered_percent != Decimal::ZERO)
            || scenario
                .units()
                .any(|(_, unit)| unit.average_percent != Decimal::HUNDRED)
    }

    /// Every sum is at most TotalChangeVolume (63 bits) times 2 x 100,000^3 (51 bits).
    pub(super) fn new(
        scenario: &Scenario,
        volumes: &ByUnit<Arc<UnitVolume>>,
        total_change_volume: Bytes,
    ) -> Self {
        let hundred = Decimal::HUNDRED.wide();
        let clumping = scenario.staging.clumping_percent.wide();
        let mut filtered = 0;
        let mut averaged = 0;
        let mut spread = 0;
        for (id, unit) in scenario.units().filter(|(_, unit)| unit.concurrency.0 > 0) {
            let concurrency = unit.concurrency.wide();
            let average = volumes[id].unfiltered * unit.average_percent.wide();
            // (C + 1) / 2 + clumping x (C - 1) / 2, times 2 x 100%.
            let open_together = (concurrency + 1) * hundred + clumping * (concurrency - 1);
            filtered += concurrency * volumes[id].unfiltered;
            averaged += concurrency * average;
            spread += open_together * average;
        }
        let bytes = |sum: u128, scale: u128| Bytes(sum.div_ceil(scale) as u64);
        let filtered = bytes(filtered, hundred);
        let averaged = bytes(averaged, hundred.pow(2));
        let spread = bytes(spread, 2 * hundred.pow(3));
        Self {
            saved_by_filters: total_change_volume.above(filtered),
            saved_by_average: filtered.above(averaged),
            saved_by_spread: averaged.above(spread),
            bytes: spread,
        }
    }
}
