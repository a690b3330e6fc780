//! `Edit`: the difference between two scenarios, kept so that it can be applied and undone.

use std::mem;
use std::sync::Arc;

use super::changed::Changed;
use super::record::Shared;
use super::what_if::WhatIf;
use super::workload::Period;
use super::{Compare, Load, Scenario, StagingOptions, Subscription, Table, UnitOfRecovery};

/// The parts in which one scenario differs from another. Applying it swaps them in, and what comes
/// out is its inverse.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edit {
    name: Option<Option<String>>,
    tables: Option<Splice<Table>>,
    units: Option<Splice<UnitOfRecovery>>,
    periods: Option<Splice<Period>>,
    subscriptions: Option<Splice<Subscription>>,
    what_ifs: Option<Splice<WhatIf>>,
    staging: Option<StagingOptions>,
    compare: Option<Option<Box<Compare>>>,
    load: Option<Option<Box<Load>>>,
}

impl Edit {
    pub fn between(old: &Scenario, new: &Scenario) -> Self {
        // Destructured, so that a new key doesn't compile until it can be undone.
        let Scenario {
            version: _,
            name,
            tables,
            units_of_recovery,
            periods,
            subscriptions,
            staging,
            what_ifs,
            compare,
            load,
        } = new;
        Self {
            name: (old.name != *name).then(|| name.clone()),
            tables: Splice::between(&old.tables, tables),
            units: Splice::between(&old.units_of_recovery, units_of_recovery),
            periods: Splice::between(&old.periods, periods),
            subscriptions: Splice::between(&old.subscriptions, subscriptions),
            what_ifs: Splice::between(&old.what_ifs, what_ifs),
            staging: (old.staging != *staging).then(|| staging.clone()),
            compare: (old.compare != *compare).then(|| compare.clone().map(Box::new)),
            load: (old.load != *load).then(|| load.clone().map(Box::new)),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Changes the scenario that this edit was made for, and returns the edit that restores it.
    pub fn apply(self, scenario: &mut Scenario) -> Self {
        Self {
            name: self.name.map(|name| mem::replace(&mut scenario.name, name)),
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
            compare: self
                .compare
                .map(|compare| swap_section(&mut scenario.compare, compare)),
            load: self.load.map(|load| swap_section(&mut scenario.load, load)),
        }
    }
}

fn swap_section<T>(section: &mut Option<T>, new: Option<Box<T>>) -> Option<Box<T>> {
    mem::replace(section, new.map(|boxed| *boxed)).map(Box::new)
}

/// Replaces `removed` rows, from `at`, with `rows`.
#[derive(Clone, Debug, PartialEq)]
struct Splice<R> {
    at: usize,
    removed: usize,
    rows: Vec<R>,
}

impl<R: Clone + Eq> Splice<R> {
    fn between(old: &Shared<R>, new: &Shared<R>) -> Option<Self> {
        if old == new {
            return None;
        }
        let changed = Changed::between(old, new, R::eq);
        Some(Self {
            at: changed.old.start,
            removed: changed.old.len(),
            rows: new[changed.new].to_vec(),
        })
    }

    fn apply(self, list: &mut Shared<R>) -> Self {
        let Self { at, removed, rows } = self;
        let inserted = rows.len();
        Self {
            at,
            removed: inserted,
            rows: Arc::make_mut(list).splice(at..at + removed, rows).collect(),
        }
    }
}
