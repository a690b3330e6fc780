//! From the formula to a recommendation. These steps are ours.

use std::sync::Arc;

use super::engine::{AuxiliaryStorage, Keyword, StageSize};
use super::{Estimate, Membership, UnitVolume, Volumes};
use crate::quantity::{Bytes, Count, Decimal, Overflow, Ratio};
use crate::scenario::{Links, Owner, Problem, Rows, Scenario, StagingOptions, UnitOfRecovery};

/// A valid scenario, with its names resolved.
#[derive(Clone, Copy)]
pub struct Workload<'a> {
    pub scenario: &'a Scenario,
    pub links: &'a Links,
    pub membership: &'a Membership,
}

/// What one unit puts in one subscription's space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub unit: usize,
    pub volumes: Volumes,
    pub total: Bytes,
    /// Committed pieces that the target hasn't taken yet.
    pub retained: Bytes,
    /// What a slow target could add to that.
    pub backlog: Bytes,
}

impl Share {
    pub(super) fn new(
        scenario: &Scenario,
        unit: usize,
        concurrency: Count,
        volumes: Volumes,
    ) -> Result<Self, Overflow> {
        let completed = volumes.change_volume.wide() * scenario.staging.completed_groups.wide();
        let committed = volumes.whole.above(volumes.change_volume).wide() * concurrency.wide();
        let retained = completed.min(committed);
        let piles_up = scenario.units_of_recovery[unit].repeats && concurrency.0 > 0;
        Ok(Self {
            unit,
            volumes,
            total: volumes.change_volume.times(concurrency)?,
            retained: Bytes::checked(retained)?,
            backlog: Bytes::checked(if piles_up { completed - retained } else { 0 })?,
        })
    }

    pub fn held(&self) -> Bytes {
        Bytes(self.total.0 + self.retained.0)
    }
}

/// One subscription's staging space.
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
    fn new(
        shares: Vec<Share>,
        observed_peak: Option<Bytes>,
        options: &StagingOptions,
    ) -> Result<Self, Overflow> {
        let total = Bytes::sum(shares.iter().map(|share| share.total))?;
        let retained = Bytes::sum(shares.iter().map(|share| share.retained))?;
        let backlog = shares
            .iter()
            .map(|share| share.backlog)
            .max()
            .unwrap_or_default();
        let with_backlog = Bytes::sum([total, retained, backlog])?;
        let calculated = if options.cover_backlog {
            with_backlog
        } else {
            total.plus(retained)?
        };
        let required = Bytes::checked(with_headroom(
            calculated.max(observed_peak.unwrap_or_default()).wide(),
            options,
        ))?;
        Ok(Self {
            shares,
            total,
            retained,
            backlog,
            observed_peak,
            required,
            with_backlog,
        })
    }

    /// The most that today's programs could hold: total plus backlog, both without any
    /// `commit_every`.
    pub fn most_explained(&self, scenario: &Scenario) -> Bytes {
        let mut total = 0u64;
        let mut backlog = 0;
        for share in &self.shares {
            let unit = &scenario.units_of_recovery[share.unit];
            let whole = share.volumes.whole.0;
            total = total.saturating_add(whole.saturating_mul(unit.concurrency.0));
            if unit.repeats && unit.concurrency.0 > 0 {
                backlog = backlog.max(whole.saturating_mul(scenario.staging.completed_groups.0));
            }
        }
        Bytes(total.saturating_add(backlog))
    }
}

pub(super) fn with_headroom(bytes: u128, options: &StagingOptions) -> u128 {
    let hundred = Decimal::HUNDRED.wide();
    bytes
        .saturating_mul(hundred + options.headroom_percent.wide())
        .div_ceil(hundred)
}

/// How long the configured size lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runway {
    AlreadyTooSmall,
    /// The whole months for which it still holds the required bytes.
    Months(Count),
}

#[derive(Clone, Debug, PartialEq)]
pub struct StagingPlan {
    pub units: Vec<Arc<UnitVolume>>,
    /// Each unit's concurrency x ChangeVolume.
    pub unit_totals: Vec<Bytes>,
    /// Counts every table once, however many subscriptions hold it.
    pub total_change_volume: Bytes,
    pub spaces: Vec<Space>,
    /// The subscription that sets the keyword.
    pub deciding: usize,
    pub required: Bytes,
    pub keyword: Keyword,
    pub stg64limit: StageSize,
    pub auxiliary: AuxiliaryStorage,
    pub estimate: Estimate,
    pub runway: Option<Runway>,
}

impl StagingPlan {
    pub fn new(workload: Workload, units: Vec<Arc<UnitVolume>>) -> Result<Self, Problem> {
        let Workload {
            scenario,
            membership,
            ..
        } = workload;
        let options = &scenario.staging;
        let mut shares = vec![Vec::new(); membership.names.len()];
        let mut unit_totals = Vec::new();
        let mut total_change_volume = Bytes::ZERO;
        for (at, (unit, volume)) in scenario.units_of_recovery.iter().zip(&units).enumerate() {
            let overflow = Rows::Units.at(at, UnitOfRecovery::CONCURRENCY).overflow();
            let total = volume
                .volumes
                .change_volume
                .times(unit.concurrency)
                .map_err(&overflow)?;
            total_change_volume = total_change_volume.plus(total).map_err(&overflow)?;
            unit_totals.push(total);
            for &(subscription, volumes) in &volume.by_subscription {
                shares[subscription]
                    .push(Share::new(scenario, at, unit.concurrency, volumes).map_err(&overflow)?);
            }
        }

        let overflow = Owner::Scenario.at(Scenario::UNITS_OF_RECOVERY).overflow();
        let observed = |at: usize| {
            scenario
                .subscriptions
                .get(at)?
                .observed_peak
                .map(|peak| peak.0)
        };
        let spaces = shares
            .into_iter()
            .enumerate()
            .map(|(at, shares)| Space::new(shares, observed(at), options));
        let spaces: Vec<Space> = spaces.collect::<Result<_, _>>().map_err(&overflow)?;
        let required = spaces
            .iter()
            .map(|space| space.required)
            .max()
            .unwrap_or_default();
        let size = StageSize::covering(required).map_err(&overflow)?;
        let all_required =
            Bytes::sum(spaces.iter().map(|space| space.required)).map_err(&overflow)?;
        Ok(Self {
            deciding: spaces
                .iter()
                .position(|space| space.required == required)
                .unwrap_or_default(),
            keyword: Keyword {
                size,
                groups: options.completed_groups,
            },
            stg64limit: size.times(spaces.len().into()).map_err(&overflow)?,
            auxiliary: AuxiliaryStorage::backing(all_required),
            estimate: Estimate::new(scenario, &units, total_change_volume),
            runway: runway(required, options),
            units,
            unit_totals,
            total_change_volume,
            spaces,
            required,
        })
    }

    pub fn recommended(&self) -> Bytes {
        self.keyword.size.bytes()
    }

    pub fn deciding_space(&self) -> &Space {
        &self.spaces[self.deciding]
    }

    /// A figure as a share of TotalChangeVolume.
    pub fn share_of(&self, bytes: Bytes) -> Ratio {
        Ratio::new(bytes.0, self.total_change_volume.0)
    }

    /// Each table's part of TotalChangeVolume.
    pub fn table_totals(
        &self,
        Workload {
            scenario, links, ..
        }: Workload,
    ) -> Vec<Bytes> {
        let mut totals = vec![Bytes::ZERO; scenario.tables.len()];
        for (at, (unit, volume)) in scenario
            .units_of_recovery
            .iter()
            .zip(&self.units)
            .enumerate()
        {
            for (piece, rows) in volume.costliest(unit.commit_every, |_| true) {
                totals[links.tables_of(at)[piece.change]].0 +=
                    piece.bytes(rows).0 * unit.concurrency.0;
            }
        }
        totals
    }
}

/// Compounding by the month needs roots, so this projection, alone in the module, uses floating
/// point.
fn runway(required: Bytes, options: &StagingOptions) -> Option<Runway> {
    let configured = options.configured?.0;
    if required > configured {
        return Some(Runway::AlreadyTooSmall);
    }
    let yearly = options.growth_percent_per_year.approximate() / 100.0;
    (yearly > 0.0 && required.0 > 0).then(|| {
        let months = 12.0 * (configured.0 as f64 / required.0 as f64).ln() / yearly.ln_1p();
        // A size that lasts exactly a year must not lose a month to the last binary digit.
        Runway::Months(Count((months + 1e-9) as u64))
    })
}
