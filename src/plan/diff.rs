//! What differs between two plans: the inputs, and each unit's part in the change of size.

use foldhash::HashMap;
use serde::Serialize;

use super::Plan;
use crate::quantity::{Bytes, Movement, Ratio};
use crate::scenario::{List, Name, Record, Slot};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct InputChange {
    /// Such as "unit UR_1, change table_1: inserts".
    pub input: String,
    /// `None` where it isn't given.
    pub old: Option<String>,
    pub new: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnitChange {
    pub name: Name,
    pub old_total: Option<Bytes>,
    pub new_total: Option<Bytes>,
    /// The change in what the unit holds, total and retained, in the subscription that sets the
    /// keyword.
    pub in_the_size: Movement,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diff {
    pub inputs: Vec<InputChange>,
    pub units: Vec<UnitChange>,
    pub required: Movement,
    /// The part of that which no unit explains: backlog, observed peak and headroom.
    pub other: Movement,
}

impl Diff {
    pub fn between(old: &Plan, new: &Plan) -> Self {
        let units = unit_changes(old, new);
        let required = |plan: &Plan| {
            plan.staging
                .as_ref()
                .map_or(Bytes::ZERO, |staging| staging.required)
        };
        let required = Movement::between(required(old), required(new));
        let other =
            Movement(required.0 - units.iter().map(|unit| unit.in_the_size.0).sum::<i128>());
        let mut inputs = Vec::new();
        compare_records(&mut inputs, "", Some(&old.scenario), Some(&new.scenario));
        Self {
            inputs,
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
    /// `None` if they are as they were. A unit that has only been renamed is known by its row.
    pub fn of(unit: usize, old: &Plan, new: &Plan) -> Option<Self> {
        let [olds, news] = [old, new].map(|plan| &plan.scenario.units_of_recovery);
        let in_its_row = olds.get(unit).map(|old| &old.name);
        let twin = if in_its_row.is_some_and(|name| name.is(&news[unit].name)) {
            Some(unit)
        } else {
            olds.iter()
                .position(|old| old.name.is(&news[unit].name))
                .or_else(|| {
                    in_its_row
                        .filter(|name| !news.iter().any(|new| new.name.is(name)))
                        .map(|_| unit)
                })
        };
        let figures = |plan: &Plan, unit: usize| {
            let staging = plan.staging.as_ref()?;
            let total = staging.unit_totals[unit];
            Some((
                staging.units[unit].volumes.change_volume,
                total,
                staging.share_of(total),
            ))
        };
        let is = figures(new, unit)?;
        let was = twin.and_then(|twin| figures(old, twin)).unwrap_or((
            Bytes::ZERO,
            Bytes::ZERO,
            Ratio::new(0, 1),
        ));
        (was != is).then(|| Self {
            change_volume: Movement::between(was.0, is.0),
            total: Movement::between(was.1, is.1),
            old_share: was.2,
        })
    }
}

/// Each unit's total, and what it holds in the deciding subscription.
fn unit_figures(plan: &Plan) -> Vec<(Bytes, Bytes)> {
    let Some(staging) = &plan.staging else {
        return vec![];
    };
    let mut figures: Vec<_> = staging
        .unit_totals
        .iter()
        .map(|&total| (total, Bytes::ZERO))
        .collect();
    for share in staging.deciding_space().shares.iter() {
        figures[share.unit].1 = share.held();
    }
    figures
}

fn unit_changes(old: &Plan, new: &Plan) -> Vec<UnitChange> {
    let sides = [old, new].map(|plan| (plan.scenario.unit_index(), unit_figures(plan)));
    let removed = old
        .scenario
        .units_of_recovery
        .iter()
        .filter(|unit| sides[1].0.row_of(&unit.name).is_none());
    let changes = new
        .scenario
        .units_of_recovery
        .iter()
        .chain(removed)
        .filter_map(|unit| {
            let [was, is] = sides
                .each_ref()
                .map(|(index, figures)| index.row_of(&unit.name).map(|row| figures[row]));
            (was != is).then(|| UnitChange {
                name: unit.name.clone(),
                old_total: was.map(|(total, _)| total),
                new_total: is.map(|(total, _)| total),
                in_the_size: Movement::between(was.unwrap_or_default().1, is.unwrap_or_default().1),
            })
        });
    changes.collect()
}

fn compare_records(
    out: &mut Vec<InputChange>,
    path: &str,
    old: Option<&dyn Record>,
    new: Option<&dyn Record>,
) {
    let (Some(old), Some(new)) = (old, new) else {
        let old = old.map(summary);
        let new = new.map(summary);
        if old != new {
            out.push(InputChange {
                input: path.to_owned(),
                old,
                new,
            });
        }
        return;
    };
    if old.same_as(new) {
        return;
    }
    let within = |separator: &str, name: &str| {
        if path.is_empty() {
            name.to_owned()
        } else {
            [path, separator, name].concat()
        }
    };
    for key in old.fields().iter().map(|field| field.key) {
        match (old.slot(key), new.slot(key)) {
            (Some(Slot::List(old)), Some(Slot::List(new))) => {
                compare_lists(out, &within(", ", ""), old, new)
            }
            (Some(Slot::Section(old)), Some(Slot::Section(new))) => {
                compare_records(out, &within(", ", key.name()), old.record(), new.record());
            }
            _ => {
                let [old, new] = [old, new]
                    .map(|record| record.value(key).and_then(|v| v.text().map(|_| v.shown())));
                if old != new {
                    out.push(InputChange {
                        input: within(": ", key.name()),
                        old,
                        new,
                    });
                }
            }
        }
    }
}

/// Pairs rows by their first key and, where that repeats, as a run's day may, by their order.
fn compare_lists(out: &mut Vec<InputChange>, prefix: &str, old: &dyn List, new: &dyn List) {
    let key = |row: &dyn Record| Name::new(&row.label()).key().to_owned();
    let path = |row: &dyn Record| format!("{prefix}{} {}", row.noun(), row.label());
    let mut unpaired: Vec<Option<&dyn Record>> = old.rows().map(Some).collect();
    let mut by_key: HashMap<String, Vec<usize>> = HashMap::default();
    for (at, row) in unpaired
        .iter()
        .flatten()
        .enumerate()
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
    {
        by_key.entry(key(*row)).or_default().push(at);
    }
    for row in new.rows() {
        let twin = by_key
            .get_mut(&key(row))
            .and_then(Vec::pop)
            .and_then(|at| unpaired[at].take());
        compare_records(out, &path(row), twin, Some(row));
    }
    for row in unpaired.into_iter().flatten() {
        compare_records(out, &path(row), Some(row), None);
    }
}

/// A record that came or went, in a line.
fn summary(record: &dyn Record) -> String {
    let given = record
        .fields()
        .iter()
        .skip(1)
        .filter(|field| !record.is_default(field.key));
    let parts = given.filter_map(|field| match record.slot(field.key)? {
        Slot::List(list) => Some(format!("{} {}", field.key, list.count())),
        _ => Some(format!(
            "{} {}",
            field.key,
            record.value(field.key)?.shown()
        )),
    });
    Some(crate::text::join(parts, ", "))
        .filter(|text| !text.is_empty())
        .unwrap_or_else(|| "listed".into())
}
