//! Ours: what one subscription's staging space must hold.

use super::demand::{Share, SpaceDemand, plus_percent};
use super::formula::Volumes;
use super::inputs::Workload;
use crate::quantity::{Bytes, Overflow};
use crate::scenario::{Scenario, SubscriptionId};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Space {
    pub shares: Vec<Share>,
    pub total: Bytes,
    pub retained: Bytes,
    pub backlog: Bytes,
    pub observed_peak: Option<Bytes>,
    pub required: Bytes,
    /// Total, retained and backlog together.
    pub with_backlog: Bytes,
}

impl Space {
    pub(super) fn new(
        workload: Workload,
        id: SubscriptionId,
        shares: Vec<Share>,
    ) -> Result<Self, Overflow> {
        let options = &workload.scenario.staging;
        let mut demand = SpaceDemand::default();
        for share in &shares {
            demand.add(share);
        }
        let subscription = workload.scenario.subscription(id);
        let observed_peak = subscription
            .and_then(|row| row.observed_peak)
            .map(|peak| peak.0);
        let needed = demand
            .needed(options)
            .max(observed_peak.unwrap_or_default().wide());
        Ok(Self {
            shares,
            total: Bytes::checked(demand.all_at_once.total)?,
            retained: Bytes::checked(demand.all_at_once.retained)?,
            backlog: demand.backlog(),
            observed_peak,
            required: Bytes::checked(plus_percent(needed, options.headroom_percent))?,
            with_backlog: Bytes::checked(demand.with_backlog())?,
        })
    }

    /// The most that today's programs could hold: total plus backlog, both without any
    /// `commit_every`. `None` if that is beyond any figure.
    pub fn most_explained(&self, scenario: &Scenario) -> Option<Bytes> {
        let mut demand = SpaceDemand::default();
        for share in &self.shares {
            let unsplit = Volumes {
                change_volume: share.volumes.whole,
                ..share.volumes
            };
            let concurrency = scenario[share.unit].concurrency;
            demand.add(&Share::new(scenario, share.unit, concurrency, unsplit).ok()?);
        }
        Bytes::checked(demand.with_backlog()).ok()
    }
}
