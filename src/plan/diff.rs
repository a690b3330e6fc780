//! What differs between two plans: the inputs, and each unit's part in the change of size.

use std::cmp::Reverse;

use foldhash::HashMap;
use serde::Serialize;

use super::data::Plan;
use crate::quantity::{Bytes, Movement, Ratio};
use crate::scenario::{InputChange, Name, Scenario, UnitId, UnitOfRecovery, changed_inputs};
use crate::staging::{Share, Space, Term};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnitChange {
    pub name: Name,
    pub old_total: Option<Bytes>,
    pub new_total: Option<Bytes>,
    /// The unit's part in the change of size: what it holds, and any change that it made to the backlog.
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
    let space = |plan: &Plan, name: &Name| {
        let space = &plan.staging.as_ref()?.spaces[plan.membership.find(name)?];
        Some((space.required(), space.measured_peak))
    };
    let is_removed = |name: &&Name| new.membership.find(name).is_none();
    let removed = old.membership.names.iter().filter(is_removed);
    let mut changes = Vec::new();
    for name in new.membership.names.iter().chain(removed) {
        let [was, is] = [old, new].map(|plan| space(plan, name).unzip());
        changes.push(SubscriptionChange {
            name: name.clone(),
            old_required_bytes: was.0,
            new_required_bytes: is.0,
            old_measured_peak_bytes: was.1.flatten(),
            new_measured_peak_bytes: is.1.flatten(),
        });
    }
    changes.sort_by_key(|change| Reverse(change.moves().map(distance)));
    changes
}

impl SubscriptionChange {
    /// Gives its required bytes and then its peak, each before and after.
    pub fn moves(&self) -> [[Option<Bytes>; 2]; 2] {
        let peaks = [self.old_measured_peak_bytes, self.new_measured_peak_bytes];
        [[self.old_required_bytes, self.new_required_bytes], peaks]
    }
}

pub fn distance(figures: [Option<Bytes>; 2]) -> u64 {
    let [old, new] = figures.map(Option::unwrap_or_default);
    old.0.abs_diff(new.0)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diff {
    pub inputs: Vec<InputChange>,
    /// The largest movement first.
    pub subscriptions: Vec<SubscriptionChange>,
    pub units: Vec<UnitChange>,
    pub required: Movement,
    /// The part of that which no unit explains: headroom, a peak, or another subscription that now sets the size.
    pub other: Movement,
}

/// A move is too small to matter if it is under a hundredth of `whole`.
fn is_small([old, new]: [Option<Bytes>; 2], whole: Option<Bytes>) -> bool {
    let limit = whole.unwrap_or_default().0 / 100;
    old == new || (old.and(new).is_some() && distance([old, new]) < limit)
}

impl Diff {
    /// Takes out the moves that are too small to matter beside the required bytes, and counts them.
    pub fn drop_small_moves(&mut self, required: Bytes) -> usize {
        let is_steady =
            |row: &mut SubscriptionChange| row.moves().iter().all(|&own| is_small(own, own[0]));
        let subscriptions = self.subscriptions.extract_if(.., is_steady);
        let moved = subscriptions.filter(|row| row.moves().map(distance) != [0, 0]);
        let units = self.units.extract_if(.., |unit| {
            is_small([unit.old_total, unit.new_total], Some(required))
                && unit.in_the_size.0.unsigned_abs() < required.wide() / 100
        });
        let units = units.inspect(|unit| self.other.0 += unit.in_the_size.0);
        let figure =
            |text: &Option<String>| text.as_ref()?.replace(',', "").parse().ok().map(Bytes);
        let inputs = self.inputs.extract_if(.., |input| {
            let old = figure(&input.old);
            old.is_some() && is_small([old, figure(&input.new)], old)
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

/// Gives a unit's ChangeVolume, total and share as they were in `old`, or `None` if they are the same.
pub fn earlier_figures(unit: UnitId, old: &Plan, new: &Plan) -> Option<(Bytes, Bytes, Ratio)> {
    let figures = |plan: &Plan, unit: UnitId| {
        let staging = plan.staging.as_ref()?;
        let total = staging.unit_totals[unit];
        Some((
            staging.units[unit].volumes.change_volume,
            total,
            staging.share_of(total),
        ))
    };
    let same = same_unit(unit, &old.scenario, &new.scenario);
    let was = same.and_then(|same| figures(old, same));
    let was = was.unwrap_or((Bytes::ZERO, Bytes::ZERO, Ratio::new(0, 1)));
    (was != figures(new, unit)?).then_some(was)
}

/// Finds the old unit of the same name. A unit that has only been renamed is known by its row.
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

/// Gives each unit's total, and its part in one subscription's size, by the key of its name.
fn unit_totals<'a>(plan: &'a Plan, space: Option<&Space>) -> HashMap<&'a str, (Bytes, Bytes)> {
    let mut totals = HashMap::default();
    if let Some(staging) = &plan.staging {
        for (id, unit) in plan.scenario.units() {
            let held = space.and_then(|space| space.share_of(id)).map(Share::held);
            totals.insert(
                unit.name.key(),
                (staging.unit_totals[id], held.unwrap_or_default()),
            );
        }
    }
    totals
}

/// Gives, in each plan, the subscription that sets the larger of the two sizes. That is where the
/// change happened.
fn spaces_compared<'a>(old: &'a Plan, new: &'a Plan) -> [Option<&'a Space>; 2] {
    let larger = if old.required() > new.required() {
        old
    } else {
        new
    };
    let name = larger
        .staging
        .as_ref()
        .map(|own| &larger.membership.names[own.deciding]);
    [old, new].map(|plan| {
        let staging = plan.staging.as_ref()?;
        Some(&staging.spaces[plan.membership.find(name?).unwrap_or(staging.deciding)])
    })
}

/// Gives the unit that has the backlog in a space's size, and that backlog.
fn backlog_in<'a>(plan: &'a Plan, space: Option<&Space>) -> Option<(Bytes, &'a str)> {
    space?
        .sum
        .terms
        .iter()
        .find_map(|&(term, bytes)| match term {
            Term::Backlog(unit) => Some((bytes, plan.scenario[unit].name.key())),
            _ => None,
        })
}

fn unit_changes(old: &Plan, new: &Plan) -> Vec<UnitChange> {
    let [old_space, new_space] = spaces_compared(old, new);
    let totals = [unit_totals(old, old_space), unit_totals(new, new_space)];
    // A backlog falls because the unit that had it shrank, and rises because the one that has it grew.
    let backlogs = [backlog_in(old, old_space), backlog_in(new, new_space)];
    let cause = backlogs[0].max(backlogs[1]).map(|(_, unit)| unit);
    let [backlog_then, backlog_now] = backlogs.map(|own| own.unwrap_or_default().0);
    let is_removed = |(_, unit): &(_, &UnitOfRecovery)| !totals[1].contains_key(unit.name.key());
    let mut changes = Vec::new();
    for (_, unit) in new
        .scenario
        .units()
        .chain(old.scenario.units().filter(is_removed))
    {
        let [was, is] = [0, 1].map(|side| totals[side].get(unit.name.key()).copied());
        let [held_then, held_now] = [was, is].map(|own| own.unwrap_or_default().1);
        let mut in_the_size = Movement::between(held_then, held_now);
        if cause == Some(unit.name.key()) {
            in_the_size.0 += Movement::between(backlog_then, backlog_now).0;
        }
        if was != is || in_the_size.0 != 0 {
            changes.push(UnitChange {
                name: unit.name.clone(),
                old_total: was.map(|(total, _)| total),
                new_total: is.map(|(total, _)| total),
                in_the_size,
            });
        }
    }
    changes
}

#[cfg(test)]
mod tests {
    use super::*;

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
