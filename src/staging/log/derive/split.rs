//! Chooses the transactions that get a unit of their own, by an estimate of what each choice would
//! add to the size. The units are measured exactly afterwards, so they always hold the log.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::groups::{Group, Groups, SizeClass, Tables};
use super::names::names_for;
use crate::quantity::Count;
use crate::scenario::{LogRule, Name, Patterns, UnitId, UnitOfRecovery};
use crate::staging::inputs::Workload;
use crate::staging::log::classifier::Classifier;
use crate::staging::log::inputs::ReplayInputs;
use crate::staging::log::kind::TransactionKind;
use crate::staging::log::transaction::KindId;
use crate::staging::log::transaction::RowCounts;

/// More units than this can't be reviewed, so a split must then save more.
const MAX_UNITS: usize = 100;

/// The estimates for one kind of transaction.
struct Splitter<'a> {
    inputs: &'a ReplayInputs,
    days: u64,
    /// What one more unit must save.
    unit_cost: u128,
    concurrency: u64,
    /// The unit that has this kind today. It is never lowered.
    existing: Option<&'a Group>,
}

fn volume(group: &Group, inputs: &ReplayInputs) -> u128 {
    let bytes = group
        .rows
        .iter()
        .map(|(&table, rows)| inputs.tables[table].bytes_of(rows.images()));
    bytes.map(u128::from).sum()
}

/// A space may hold those that are open, and ten more that have committed.
fn open_and_held(concurrency: u64) -> u64 {
    concurrency.saturating_add(UnitOfRecovery::WAITING_AMONG.0)
}

impl Splitter<'_> {
    /// A job that commits once a night is held once, and one that commits often fills every group.
    fn cost(&self, group: &Group) -> u128 {
        let in_a_day = group
            .transactions
            .div_ceil(self.days)
            .max(group.concurrency);
        volume(group, self.inputs)
            .saturating_mul(in_a_day.min(open_and_held(group.concurrency)).into())
    }

    fn cost_of_parts(&self, parts: &[Group]) -> u128 {
        parts
            .iter()
            .map(|part| self.cost(part).saturating_add(self.unit_cost))
            .fold(0, u128::saturating_add)
    }

    /// A group that is left with the rest of its kind is multiplied by their concurrency.
    fn is_worth_a_unit(&self, group: &Group) -> bool {
        let earlier = self.existing.map_or(0, |unit| unit.concurrency);
        let held = open_and_held(self.concurrency.max(earlier));
        let in_the_rest = volume(group, self.inputs).saturating_mul(held.into());
        let is_covered = self.existing.is_some_and(|unit| {
            self.joined(&[unit, group])
                .is_some_and(|both| both.rows == unit.rows)
        });
        !is_covered && in_the_rest >= self.cost(group).saturating_add(self.unit_cost)
    }

    /// Gives `None` if there are no groups.
    fn joined(&self, groups: &[&Group]) -> Option<Group> {
        let (&first, others) = groups.split_first()?;
        let mut all = first.clone();
        let mut highest = all.concurrency;
        for group in others {
            for (&table, &rows) in &group.rows {
                all.rows.entry(table).or_default().raise_to(rows);
            }
            all.size = all.size.min(group.size);
            all.transactions = all.transactions.saturating_add(group.transactions);
            all.concurrency = all.concurrency.saturating_add(group.concurrency);
            highest = highest.max(group.concurrency);
        }
        all.concurrency = all.concurrency.min(self.concurrency).max(highest);
        Some(all)
    }

    /// One unit for some groups. It also takes a run that is up to ten times smaller than any seen.
    fn part(&self, groups: &[&Group], tables: &Tables, least: SizeClass) -> Option<Group> {
        let group = self.joined(groups)?;
        Some(Group {
            tables: tables.clone(),
            size: least.max(SizeClass(group.size.0.saturating_sub(2))),
            ..group
        })
    }

    /// The whole cost and the parts, if every transaction of this size or more may have a unit.
    fn split_at(&self, groups: &[Group], least: SizeClass) -> (u128, Vec<Group>) {
        let job_of = |group: &Group| group.job.as_ref().map(Name::key).map(String::from);
        let (large, mut rest): (Vec<_>, Vec<_>) =
            groups.iter().partition(|group| group.size >= least);
        let mut jobs: BTreeMap<_, BTreeMap<&Tables, Vec<&Group>>> = BTreeMap::new();
        for group in large {
            jobs.entry(job_of(group))
                .or_default()
                .entry(&group.tables)
                .or_default()
                .push(group);
        }
        let mut parts = Vec::new();
        // A rule that names no job, or no tables, takes what the others leave, so it comes last.
        for (job, by_tables) in jobs.into_iter().rev() {
            let is_only_large = job.is_some() && rest.iter().all(|small| job_of(small) != job);
            let mut apart = Vec::new();
            let mut chosen = Vec::new();
            for (tables, groups) in by_tables.into_iter().rev() {
                if groups.iter().any(|group| self.is_worth_a_unit(group)) {
                    apart.extend(self.part(&groups, tables, least));
                    chosen.extend(groups);
                } else {
                    rest.extend(groups);
                }
            }
            let together = Vec::from_iter(self.part(&chosen, &Tables::new(), least));
            let one = self.cost_of_parts(&together);
            let several = self.cost_of_parts(&apart);
            parts.extend(if one < several || (one == several && is_only_large) {
                together
            } else {
                apart
            });
        }
        // Different jobs may meet when one is late, so nothing is saved by their running in turn.
        let has_several_jobs = rest.windows(2).any(|pair| pair[0].job != pair[1].job);
        rest.extend(self.existing);
        let rest = self.joined(&rest).map_or(0, |rest| {
            self.cost(&Group {
                transactions: if has_several_jobs {
                    u64::MAX
                } else {
                    rest.transactions
                },
                ..rest
            })
        });
        (rest.saturating_add(self.cost_of_parts(&parts)), parts)
    }

    fn best_split(&self, groups: &[Group]) -> Vec<Group> {
        let largest = groups.iter().map(|group| group.size.0).max().unwrap_or(0);
        let sizes = [largest + 1].into_iter().chain(0..=largest);
        let best = sizes
            .map(|least| self.split_at(groups, SizeClass(least)))
            .min_by_key(|&(cost, _)| cost);
        best.map(|(_, parts)| parts).unwrap_or_default()
    }
}

fn as_group(workload: Workload, id: UnitId) -> Group {
    let unit = &workload.scenario[id];
    let mut group = Group {
        concurrency: unit.concurrency.0,
        ..Group::default()
    };
    for (change, &table) in unit.changes.iter().zip(workload.links.tables_of(id)) {
        let rows = RowCounts::from([change.inserts.0, change.updates.0, change.deletes.0]);
        if workload.links.unknown_table(change).is_none() {
            group.rows.entry(table).or_default().add(rows);
        }
    }
    group
}

/// The new parts of each kind, in the order in which their rules are tried.
pub(super) fn parts(
    workload: Workload,
    inputs: &ReplayInputs,
    classifier: &Classifier,
    groups: Groups,
    days: u64,
) -> BTreeMap<KindId, Vec<TransactionKind>> {
    let mut existing = HashMap::default();
    let mut confirmed = Vec::new();
    for (id, unit) in workload.scenario.units() {
        if let Some(kind) = classifier.kind_of(unit).filter(|_| unit.takes_logs()) {
            existing
                .entry(kind)
                .or_insert_with(|| as_group(workload, id));
            confirmed.extend(unit.confirmed.then_some(kind));
        }
    }
    let mut kinds = groups.finish();
    let new_kinds = kinds.keys().filter(|kind| !existing.contains_key(kind));
    let room =
        MAX_UNITS.saturating_sub(workload.scenario.units_of_recovery.len() + new_kinds.count());
    let all = kinds.values().flat_map(|(_, groups)| groups);
    let largest = all
        .map(|group| volume(group, inputs).saturating_mul(group.concurrency.into()))
        .max();
    let mut unit_cost = largest.unwrap_or(0).div_ceil(100).max(1);
    kinds.retain(|kind, _| classifier.kind(*kind).tables.is_empty() && !confirmed.contains(kind));
    loop {
        let split = |(&kind, &(concurrency, ref groups)): (&KindId, &(u64, Vec<Group>))| {
            let splitter = Splitter {
                inputs,
                days,
                unit_cost,
                concurrency,
                existing: existing.get(&kind),
            };
            (
                kind,
                as_kinds(
                    &splitter.best_split(groups),
                    &classifier.kind(kind).rule,
                    inputs,
                ),
            )
        };
        let parts = BTreeMap::from_iter(kinds.iter().map(split));
        if parts.values().map(Vec::len).sum::<usize>() <= room {
            return parts;
        }
        unit_cost = unit_cost.saturating_add(unit_cost.div_ceil(2));
    }
}

fn as_kinds(parts: &[Group], whole: &LogRule, inputs: &ReplayInputs) -> Vec<TransactionKind> {
    let kind = |part: &Group| {
        let rule = LogRule {
            plan: whole.plan.clone(),
            job: whole.job.clone().or(part.job.clone()),
            tables: Patterns(
                part.tables
                    .iter()
                    .map(|&table| inputs.names[table].clone())
                    .collect(),
            ),
            min_rows: whole
                .min_rows
                .max(Some(Count(part.size.least_rows())))
                .filter(|rows| rows.0 > 1),
        };
        // Where a job has several units, each is named by more than the job.
        let of_its_job = parts
            .iter()
            .filter(|other| other.job.is_some() && other.job == part.job);
        let is_job_enough = of_its_job.count() <= 1 && whole.job.is_none();
        let name = names_for(&rule)
            .into_iter()
            .nth(usize::from(!is_job_enough))?;
        (rule != *whole).then(|| TransactionKind {
            name,
            rule,
            tables: part.tables.to_vec(),
        })
    };
    parts.iter().filter_map(kind).collect()
}
