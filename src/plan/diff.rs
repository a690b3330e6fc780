//! What differs between two plans: the inputs, and each unit's part in the change of size.

use std::cmp::Reverse;

use foldhash::HashMap;
use serde::Serialize;

use super::data::Plan;
use crate::quantity::{Bytes, Movement, Ratio};
use crate::scenario::{InputChange, Name, Scenario, UnitId, changed_inputs};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnitChange {
    pub name: Name,
    pub old_total: Option<Bytes>,
    pub new_total: Option<Bytes>,
    /// The change in what the unit holds, total and retained, in the subscription and period that
    /// set the keyword.
    pub in_the_size: Movement,
}

/// Each figure is `None` where the scenario lacks it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct SubscriptionChange {
    pub name: Name,
    pub old_required_bytes: Option<Bytes>,
    pub new_required_bytes: Option<Bytes>,
    pub old_measured_peak_bytes: Option<Bytes>,
    pub new_measured_peak_bytes: Option<Bytes>,
}

fn subscription_changes(old: &Plan, new: &Plan) -> Vec<SubscriptionChange> {
    let figures = |plan: &Plan, name: &Name| {
        let id = plan.membership.find(name);
        let required = id
            .zip(plan.staging.as_ref())
            .map(|(id, staging)| staging.spaces[id].required);
        (
            required,
            id.and_then(|id| plan.scenario.subscription(id)?.measured_peak()),
        )
    };
    let removed = old
        .membership
        .names
        .iter()
        .filter(|name| new.membership.find(name).is_none());
    let mut changes = Vec::from_iter(new.membership.names.iter().chain(removed).map(|name| {
        let (was, is) = (figures(old, name), figures(new, name));
        SubscriptionChange {
            name: name.clone(),
            old_required_bytes: was.0,
            new_required_bytes: is.0,
            old_measured_peak_bytes: was.1,
            new_measured_peak_bytes: is.1,
        }
    }));
    let moved = |old: Option<Bytes>, new: Option<Bytes>| {
        old.unwrap_or_default()
            .0
            .abs_diff(new.unwrap_or_default().0)
    };
    changes.sort_by_key(|change| {
        let measured = moved(
            change.old_measured_peak_bytes,
            change.new_measured_peak_bytes,
        );
        Reverse((
            moved(change.old_required_bytes, change.new_required_bytes),
            measured,
        ))
    });
    changes
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diff {
    pub inputs: Vec<InputChange>,
    /// The largest movement first.
    pub subscriptions: Vec<SubscriptionChange>,
    pub units: Vec<UnitChange>,
    pub required: Movement,
    /// The part of that which no unit explains: backlog, observed peak and headroom.
    pub other: Movement,
}

/// A move is too small to matter if it is under a hundredth of `whole`.
fn is_small(old: Option<Bytes>, new: Option<Bytes>, whole: Option<Bytes>) -> bool {
    match (old, new, whole) {
        (Some(old), Some(new), Some(whole)) => old == new || old.0.abs_diff(new.0) < whole.0 / 100,
        _ => old == new,
    }
}

impl Diff {
    /// Takes out the moves that are too small to matter beside the required bytes, and counts them.
    pub fn drop_small_moves(&mut self, required: Bytes) -> usize {
        let subscriptions = self.subscriptions.extract_if(.., |row| {
            let (old, peak) = (row.old_required_bytes, row.old_measured_peak_bytes);
            is_small(old, row.new_required_bytes, old)
                && is_small(peak, row.new_measured_peak_bytes, peak)
        });
        let moved = subscriptions.filter(|row| {
            (row.old_required_bytes, row.old_measured_peak_bytes)
                != (row.new_required_bytes, row.new_measured_peak_bytes)
        });
        let units = self.units.extract_if(.., |unit| {
            is_small(unit.old_total, unit.new_total, Some(required))
                && unit.in_the_size.0.unsigned_abs() < required.wide() / 100
        });
        let units = units.inspect(|unit| self.other.0 += unit.in_the_size.0);
        let figure =
            |text: &Option<String>| text.as_ref()?.replace(',', "").parse().ok().map(Bytes);
        let inputs = self.inputs.extract_if(.., |input| {
            let old = figure(&input.old);
            old.is_some() && is_small(old, figure(&input.new), old)
        });
        moved.count() + units.count() + inputs.count()
    }
    pub fn between(old: &Plan, new: &Plan) -> Self {
        let units = unit_changes(old, new);
        let required = Movement::between(old.required(), new.required());
        let other =
            Movement(required.0 - units.iter().map(|unit| unit.in_the_size.0).sum::<i128>());
        let inputs = changed_inputs(&old.scenario, &new.scenario);
        Self {
            inputs,
            subscriptions: subscription_changes(old, new),
            units,
            required,
            other,
        }
    }
}

/// How far one unit's figures have moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnitMovement {
    pub change_volume: Movement,
    pub total: Movement,
    pub old_share: Ratio,
}

impl UnitMovement {
    /// `None` if they are as they were.
    pub fn of(unit: UnitId, old: &Plan, new: &Plan) -> Option<Self> {
        let is = UnitFigures::of(new, unit)?;
        let was = same_unit(unit, &old.scenario, &new.scenario)
            .and_then(|same| UnitFigures::of(old, same));
        let was = was.unwrap_or(UnitFigures {
            change_volume: Bytes::ZERO,
            total: Bytes::ZERO,
            share: Ratio::new(0, 1),
        });
        (was != is).then(|| Self {
            change_volume: Movement::between(was.change_volume, is.change_volume),
            total: Movement::between(was.total, is.total),
            old_share: was.share,
        })
    }
}

/// The old unit of the same name. A unit that has only been renamed is known by its row.
fn same_unit(unit: UnitId, old: &Scenario, new: &Scenario) -> Option<UnitId> {
    let name = &new[unit].name;
    let in_its_row = old.units_of_recovery.get(unit.0).map(|old| &old.name);
    if in_its_row.is_some_and(|old| old.is(name)) {
        return Some(unit);
    }
    if let Some((same, _)) = old.units().find(|(_, old)| old.name.is(name)) {
        return Some(same);
    }
    let old_name = in_its_row?;
    let was_renamed = !new.units().any(|(_, new)| new.name.is(old_name));
    was_renamed.then_some(unit)
}

#[derive(Clone, Copy, PartialEq)]
struct UnitFigures {
    change_volume: Bytes,
    total: Bytes,
    share: Ratio,
}

impl UnitFigures {
    fn of(plan: &Plan, unit: UnitId) -> Option<Self> {
        let staging = plan.staging.as_ref()?;
        let total = staging.unit_totals[unit];
        Some(Self {
            change_volume: staging.units[unit].volumes.change_volume,
            total,
            share: staging.share_of(total),
        })
    }
}

/// A unit's total, and what it holds in the deciding subscription.
#[derive(Clone, Copy, Default, PartialEq)]
struct Part {
    total: Bytes,
    in_the_size: Bytes,
}

/// By the key of the unit's name.
fn parts(plan: &Plan) -> HashMap<&str, Part> {
    let mut parts = HashMap::default();
    let Some(staging) = &plan.staging else {
        return parts;
    };
    for (id, unit) in plan.scenario.units() {
        parts.insert(
            unit.name.key(),
            Part {
                total: staging.unit_totals[id],
                in_the_size: Bytes::ZERO,
            },
        );
    }
    for share in staging.deciding_space().deciding_shares(&plan.periods) {
        parts
            .entry(plan.scenario[share.unit].name.key())
            .or_default()
            .in_the_size = share.held();
    }
    parts
}

fn unit_changes(old: &Plan, new: &Plan) -> Vec<UnitChange> {
    let old_parts = parts(old);
    let new_parts = parts(new);
    let removed = old
        .scenario
        .units()
        .filter(|(_, unit)| !new_parts.contains_key(unit.name.key()));
    let mut changes = Vec::new();
    for (_, unit) in new.scenario.units().chain(removed) {
        let was = old_parts.get(unit.name.key()).copied();
        let is = new_parts.get(unit.name.key()).copied();
        if was != is {
            changes.push(UnitChange {
                name: unit.name.clone(),
                old_total: was.map(|part| part.total),
                new_total: is.map(|part| part.total),
                in_the_size: Movement::between(
                    was.unwrap_or_default().in_the_size,
                    is.unwrap_or_default().in_the_size,
                ),
            });
        }
    }
    changes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::UnitOfRecovery;

    /// A unit for each letter.
    fn with_units(names: &str) -> Scenario {
        let unit = |letter: char| UnitOfRecovery {
            name: Name::new(&letter.to_string()),
            ..UnitOfRecovery::default()
        };
        Scenario {
            units_of_recovery: Vec::from_iter(names.chars().map(unit)).into(),
            ..Scenario::default()
        }
    }

    #[test]
    fn a_unit_is_known_by_its_name_or_if_renamed_by_its_row() {
        let same = |new: &str| same_unit(UnitId(0), &with_units("AB"), &with_units(new));
        assert_eq!(same("AB"), Some(UnitId(0)));
        assert_eq!(same("B"), Some(UnitId(1)));
        assert_eq!(same("XB"), Some(UnitId(0)));
        assert_eq!(same("XAB"), None);
    }
}
