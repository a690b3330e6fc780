//! `Edit`: the difference between two scenarios, kept so that it can be applied and undone.

use std::mem;
use std::sync::Arc;

use super::record::Shared;
use super::splices::Splices;
use super::what_if::WhatIf;
use super::workload::Period;
use super::{
    Change, Compare, Load, LogSettings, RequestDetails, Scenario, StagingOptions, Subscription,
    Table, UnitOfRecovery,
};

/// The parts in which one scenario differs from another. Applying it swaps them in, and what comes
/// out is its inverse.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edit {
    name: Option<Option<String>>,
    request: Option<Box<RequestDetails>>,
    tables: Option<Splices<Table>>,
    units: Option<Splices<UnitOfRecovery>>,
    /// By row, the units that differ only in their changes. They are left out of `units`.
    changes: ChangeSplices,
    periods: Option<Splices<Period>>,
    subscriptions: Option<Splices<Subscription>>,
    what_ifs: Option<Splices<WhatIf>>,
    staging: Option<StagingOptions>,
    logs: Option<Box<LogSettings>>,
    compare: Option<Option<Box<Compare>>>,
    load: Option<Option<Box<Load>>>,
}

impl Edit {
    pub fn between(old: &Scenario, new: &Scenario) -> Self {
        // Destructured, so that a new key doesn't compile until it can be undone.
        let Scenario {
            version: _,
            name,
            request,
            tables,
            units_of_recovery,
            periods,
            subscriptions,
            staging,
            logs,
            what_ifs,
            compare,
            load,
        } = new;
        let (units, changes) = units_between(&old.units_of_recovery, units_of_recovery);
        Self {
            changes,
            name: (old.name != *name).then(|| name.clone()),
            request: (old.request != *request).then(|| Box::new(request.clone())),
            tables: Splices::between(&old.tables, tables),
            units,
            periods: Splices::between(&old.periods, periods),
            subscriptions: Splices::between(&old.subscriptions, subscriptions),
            what_ifs: Splices::between(&old.what_ifs, what_ifs),
            staging: (old.staging != *staging).then(|| staging.clone()),
            logs: (old.logs != *logs).then(|| Box::new(logs.clone())),
            compare: (old.compare != *compare).then(|| compare.clone().map(Box::new)),
            load: (old.load != *load).then(|| load.clone().map(Box::new)),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Changes the scenario that this edit was made for, and returns the edit that restores it.
    pub fn apply(self, scenario: &mut Scenario) -> Self {
        let apply_to_unit = |(row, splices): (usize, Splices<Change>)| {
            (
                row,
                splices.apply(&mut Arc::make_mut(&mut scenario.units_of_recovery)[row].changes),
            )
        };
        Self {
            changes: self.changes.into_iter().map(apply_to_unit).collect(),
            name: self.name.map(|name| mem::replace(&mut scenario.name, name)),
            request: self
                .request
                .map(|request| Box::new(mem::replace(&mut scenario.request, *request))),
            tables: self.tables.map(|splice| splice.apply(&mut scenario.tables)),
            units: self
                .units
                .map(|splice| splice.apply(&mut scenario.units_of_recovery)),
            periods: self
                .periods
                .map(|splice| splice.apply(&mut scenario.periods)),
            subscriptions: self
                .subscriptions
                .map(|splice| splice.apply(&mut scenario.subscriptions)),
            what_ifs: self
                .what_ifs
                .map(|splice| splice.apply(&mut scenario.what_ifs)),
            staging: self
                .staging
                .map(|staging| mem::replace(&mut scenario.staging, staging)),
            logs: self
                .logs
                .map(|logs| Box::new(mem::replace(&mut scenario.logs, *logs))),
            compare: self
                .compare
                .map(|compare| swap_section(&mut scenario.compare, compare)),
            load: self.load.map(|load| swap_section(&mut scenario.load, load)),
        }
    }
}

type ChangeSplices = Vec<(usize, Splices<Change>)>;

/// A unit may have thousands of changes, so while the units keep their rows, those are compared one
/// by one.
fn units_between(
    old: &Shared<UnitOfRecovery>,
    new: &Shared<UnitOfRecovery>,
) -> (Option<Splices<UnitOfRecovery>>, ChangeSplices) {
    if old.len() != new.len() || Arc::ptr_eq(old, new) {
        return (Splices::between(old, new), vec![]);
    }
    let is_alike = |old: &UnitOfRecovery, new: &UnitOfRecovery| {
        *old == UnitOfRecovery {
            changes: old.changes.clone(),
            ..new.clone()
        }
    };
    let pairs = old
        .iter()
        .zip(new.iter())
        .enumerate()
        .filter(|(_, (old, new))| is_alike(old, new));
    let changes = pairs
        .filter_map(|(row, (old, new))| Some((row, Splices::between(&old.changes, &new.changes)?)));
    (Splices::where_unlike(old, new, is_alike), changes.collect())
}

fn swap_section<T>(section: &mut Option<T>, new: Option<Box<T>>) -> Option<Box<T>> {
    mem::replace(section, new.map(|boxed| *boxed)).map(Box::new)
}
