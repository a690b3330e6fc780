//! What an edit can't have changed, and so may be taken from the plan before it.

use std::sync::Arc;

use super::Plan;
use crate::scenario::{Problem, Scenario, Subscription, Table};
use crate::staging::{StagingPlan, UnitVolume, Workload};

pub(super) fn same_members(old: &Scenario, new: &Scenario) -> bool {
    let member = |table: &Table| (table.record_length, table.records, table.growth_per_day);
    old.tables
        .iter()
        .map(member)
        .eq(new.tables.iter().map(member))
}

pub(super) fn same_membership(old: &Scenario, new: &Scenario) -> bool {
    let same = |(old, new): (&Subscription, &Subscription)| {
        old.name == new.name && old.tables == new.tables
    };
    old.subscriptions.len() == new.subscriptions.len()
        && old
            .subscriptions
            .iter()
            .zip(new.subscriptions.iter())
            .all(same)
        && new.has_table_names_of(old)
}

/// The most that an edit did to a table, as a unit that changes it sees it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    Untouched,
    Resubscribed,
    Resized,
}

fn effect(old: &Plan, was: usize, new: Workload, is: usize) -> Effect {
    let read = |table: &Table| (table.record_length, table.filtered_percent);
    if read(&old.scenario.tables[was]) != read(&new.scenario.tables[is]) {
        Effect::Resized
    } else if old.membership.subscriptions_of(was) != new.membership.subscriptions_of(is) {
        Effect::Resubscribed
    } else {
        Effect::Untouched
    }
}

pub(super) fn size(
    workload: Workload,
    earlier: Option<&Plan>,
) -> Result<Option<StagingPlan>, Problem> {
    let Workload {
        scenario, links, ..
    } = workload;
    if scenario.units_of_recovery.is_empty() {
        return Ok(None);
    }
    let mut effects = vec![None; scenario.tables.len()];
    let mut reuse = |at: usize| {
        let old = earlier?;
        let commit_every = scenario.units_of_recovery[at].commit_every;
        let tables = links.tables_of(at);
        let was = old.scenario.unit_with_changes_of(scenario, at)?;
        let volume = &old.staging.as_ref()?.units[was];
        let moves = old.links.tables_of(was).iter().zip(tables);
        let most = moves
            .map(|(&was, &is)| *effects[is].get_or_insert_with(|| effect(old, was, workload, is)))
            .max();
        match most.unwrap_or(Effect::Untouched) {
            _ if old.scenario.units_of_recovery[was].commit_every != commit_every => None,
            Effect::Untouched => Some(Arc::clone(volume)),
            Effect::Resubscribed => Some(volume.regrouped(workload, at).into()),
            Effect::Resized => None,
        }
    };
    let volume = |at| reuse(at).map_or_else(|| UnitVolume::of(workload, at).map(Arc::new), Ok);
    let volumes = (0..scenario.units_of_recovery.len())
        .map(volume)
        .collect::<Result<_, _>>()?;
    StagingPlan::new(workload, volumes).map(Some)
}
