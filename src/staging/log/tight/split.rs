//! Chooses the transactions that get a unit of their own, by an estimate of what each choice would
//! add to the size. The units are then measured exactly, so a poor estimate can only make the size
//! larger than it need be.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::Slack;
use super::groups::{Group, Groups, Size, Tables};
use crate::quantity::Count;
use crate::scenario::{Hours, LogRule, Name, Patterns, Scenario, TableId, UnitId, UnitOfRecovery};
use crate::staging::inputs::Workload;
use crate::staging::log::classifier::KindId;
use crate::staging::log::replay::Replay;
use crate::staging::log::transaction::RowCounts;

/// More units than this can't be reviewed, so a split must then be worth more.
const MAX_UNITS: usize = 100;

/// Some groups that would be one unit.
struct Part {
    group: Group,
    min_rows: u64,
}

/// The estimates for one kind of transaction.
struct Splitter<'a> {
    workload: Workload<'a>,
    replay: &'a Replay,
    slack: Slack,
    /// How much of the day the log's transactions reach. `None` if periods can't lower the size.
    active_minutes: Option<usize>,
    /// What one more unit must save.
    unit_cost: u128,
    concurrency: u64,
    /// The unit that has this kind today, as one more group. It is never lowered.
    existing: Option<Group>,
}

impl Splitter<'_> {
    fn volume(&self, group: &Group) -> u128 {
        let bytes = group
            .rows
            .iter()
            .map(|(&table, rows)| self.replay.inputs.tables[table].bytes_of(rows.images()));
        bytes.map(u128::from).sum()
    }

    /// How many of them a space may hold at once.
    fn most_held(&self, concurrency: u64, in_a_day: u64) -> u128 {
        let options = &self.workload.scenario.staging;
        let completed = if options.covers_backlog() {
            options.groups().0
        } else {
            0
        };
        concurrency.saturating_add(completed).min(in_a_day).into()
    }

    /// A unit that is open for a part of the day meets only a part of the others.
    fn cost(&self, group: &Group) -> u128 {
        let held = self.most_held(group.concurrency, most_in_a_day(group));
        let bytes = self.volume(group).saturating_mul(held);
        let Some(active) = self.active_minutes else {
            return bytes;
        };
        let minutes = self
            .slack
            .widen(&group.hours, &self.workload.scenario.staging)
            .minutes();
        bytes.saturating_mul(minutes.clamp(active / 4, active) as u128) / active as u128
    }

    /// Left with the rest of its kind, it would be multiplied by their concurrency.
    fn is_worth_a_unit(&self, group: &Group) -> bool {
        let earlier = self.existing.as_ref().map_or(0, |unit| unit.concurrency);
        let held = self.most_held(self.concurrency.max(earlier), u64::MAX);
        let in_the_rest = self.volume(group).saturating_mul(held);
        in_the_rest >= self.cost(group).saturating_add(self.unit_cost)
    }

    fn cost_of_parts(&self, parts: &[Part]) -> u128 {
        let each = parts
            .iter()
            .map(|part| self.cost(&part.group).saturating_add(self.unit_cost));
        each.fold(0, u128::saturating_add)
    }

    /// `None` if there are none.
    fn joined<'g>(&self, groups: impl IntoIterator<Item = &'g Group>) -> Option<Group> {
        let mut groups = groups.into_iter();
        let mut all = groups.next()?.clone();
        let mut days = BTreeMap::from_iter(all.days.drain(..));
        let mut highest = all.concurrency;
        for group in groups {
            for (&table, &rows) in &group.rows {
                all.rows.entry(table).or_default().raise_to(rows);
            }
            for &(day, count) in &group.days {
                let sum = days.entry(day).or_default();
                *sum = sum.saturating_add(count);
            }
            all.size = all.size.min(group.size);
            all.least_rows = all.least_rows.min(group.least_rows);
            all.hours.include(&group.hours);
            all.concurrency = all.concurrency.saturating_add(group.concurrency);
            highest = highest.max(group.concurrency);
        }
        all.days = days.into_iter().collect();
        all.concurrency = all.concurrency.min(self.concurrency).max(highest);
        Some(all)
    }

    /// The most rows that a transaction of an earlier log can have had in these tables, or in any.
    /// A new rule must take none of those, since nothing says when they were open.
    fn earlier_rows(&self, tables: &Tables) -> u64 {
        let Some(existing) = &self.existing else {
            return 0;
        };
        if !tables.iter().all(|table| existing.rows.contains_key(table)) {
            return 0;
        }
        let own = existing
            .rows
            .iter()
            .filter(|(table, _)| tables.is_empty() || tables.contains(table));
        own.map(|(_, rows)| rows.all()).fold(0, u64::saturating_add)
    }

    /// One unit for these groups, or several if they differ much in size. Largest first.
    fn by_size(&self, groups: &[&Group], tables: &Tables, least: Size) -> Option<Vec<Part>> {
        let earlier = self.earlier_rows(tables);
        if groups.iter().any(|group| group.least_rows <= earlier) {
            return None;
        }
        let mut sizes: BTreeMap<Reverse<Size>, Vec<&Group>> = BTreeMap::new();
        for &group in groups {
            sizes.entry(Reverse(group.size)).or_default().push(group);
        }
        let mut units: Vec<Group> = Vec::new();
        for group in sizes.into_values().filter_map(|groups| self.joined(groups)) {
            let together = units.last().and_then(|larger| {
                let apart = [self.cost(larger), self.cost(&group), self.unit_cost];
                let apart = apart.into_iter().fold(0, u128::saturating_add);
                self.joined([larger, &group])
                    .filter(|both| self.cost(both) <= apart)
            });
            if together.is_some() {
                units.pop();
            }
            units.push(together.unwrap_or(group));
        }
        // The smallest also takes a run that is up to ten times smaller than any seen.
        let smallest = units.last_mut()?;
        smallest.size = least.max(Size(smallest.size.0.saturating_sub(2)));
        let part = |group: Group| Part {
            min_rows: group.size.least_rows().max(earlier + 1),
            group: Group {
                tables: tables.clone(),
                ..group
            },
        };
        Some(units.into_iter().map(part).collect())
    }

    /// The parts if every transaction of this size or more may have a unit, and the whole cost.
    fn split_at(&self, groups: &[Group], least: Size) -> (u128, Vec<Part>) {
        let mut rest = Vec::from_iter(&self.existing);
        let mut jobs: BTreeMap<Option<&str>, BTreeMap<&Tables, Vec<&Group>>> = BTreeMap::new();
        for group in groups {
            if group.size < least {
                rest.push(group);
            } else {
                let of_job = jobs.entry(group.job.as_ref().map(Name::key)).or_default();
                of_job.entry(&group.tables).or_default().push(group);
            }
        }
        let mut parts = Vec::new();
        // A rule that names no job takes what the others leave, so it comes last.
        for (job, by_tables) in jobs.into_iter().rev() {
            let is_only_large = job.is_some()
                && rest
                    .iter()
                    .all(|small| small.job.as_ref().map(Name::key) != job);
            let mut apart = Vec::new();
            let mut worth_it = Vec::new();
            for (tables, groups) in by_tables.into_iter().rev() {
                let is_large = groups.iter().any(|group| self.is_worth_a_unit(group));
                match self.by_size(&groups, tables, least).filter(|_| is_large) {
                    Some(own) => {
                        apart.extend(own);
                        worth_it.extend(groups);
                    }
                    None => rest.extend(groups),
                }
            }
            let together = self
                .by_size(&worth_it, &Tables::new(), least)
                .filter(|together| {
                    let (one, other) = (self.cost_of_parts(together), self.cost_of_parts(&apart));
                    one < other || (one == other && is_only_large)
                });
            parts.extend(together.unwrap_or(apart));
        }
        let rest = self.joined(rest).map_or(0, |rest| self.cost(&rest));
        (rest.saturating_add(self.cost_of_parts(&parts)), parts)
    }

    fn best_split(&self, groups: &[Group]) -> Vec<Part> {
        let largest = groups.iter().map(|group| group.size.0).max().unwrap_or(0);
        let whole = self.split_at(groups, Size(largest + 1));
        let splits = (0..=largest).map(|least| self.split_at(groups, Size(least)));
        let best = [whole]
            .into_iter()
            .chain(splits)
            .min_by_key(|&(cost, _)| cost);
        best.map(|(_, parts)| parts).unwrap_or_default()
    }
}

fn most_in_a_day(group: &Group) -> u64 {
    group
        .days
        .iter()
        .map(|&(_, count)| count.into())
        .max()
        .unwrap_or(0)
}

fn as_group(workload: Workload, id: UnitId) -> Group {
    let unit = &workload.scenario[id];
    let rows = unit.changes.iter().map(|change| RowCounts {
        inserts: change.inserts.0,
        updates: change.updates.0,
        deletes: change.deletes.0,
    });
    let in_a_day = if unit.repeats {
        u32::MAX
    } else {
        unit.concurrency.0.try_into().unwrap_or(u32::MAX)
    };
    let is_in_periods = !workload.periods.naming(id).is_empty();
    Group {
        rows: workload
            .links
            .tables_of(id)
            .iter()
            .copied()
            .zip(rows)
            .collect(),
        concurrency: unit.concurrency.0,
        hours: unit
            .hours
            .clone()
            .filter(|_| is_in_periods)
            .unwrap_or_else(Hours::all_day),
        days: vec![(i32::MIN, in_a_day)],
        ..Group::default()
    }
}

/// The names that a unit with this rule is given, shortest first.
fn names_for(rule: &LogRule) -> Vec<Name> {
    let mut name = rule.plan.as_str().to_owned();
    let mut names = Vec::new();
    if let Some(job) = &rule.job {
        name += &format!("/{}", job.as_str());
        names.push(name.clone());
    }
    if let [first, others @ ..] = rule.tables.0.as_slice() {
        name += &format!("/{}", first.as_str());
        if !others.is_empty() {
            name += &format!("+{}", others.len());
        }
        names.push(name.clone());
    }
    if let Some(rows) = rule.min_rows {
        name += &format!(" from {} rows", rows.0);
    }
    names.push(name);
    names.iter().map(|name| Name::new(name)).collect()
}

/// Whether an import made it, and nobody has renamed it.
pub fn is_derived_unit(unit: &UnitOfRecovery) -> bool {
    let unnumbered = unit
        .name
        .as_str()
        .trim_end_matches(|c: char| c.is_ascii_digit() || c == ')');
    let unnumbered = unnumbered.strip_suffix(" (").unwrap_or(unit.name.as_str());
    let mut names = unit.in_log.iter().flat_map(names_for);
    names.any(|name| name == unit.name || name.as_str() == unnumbered)
}

/// The scenario with a unit, as yet empty, for each part of a plan that is worth one.
pub fn with_split_plans(
    workload: Workload,
    groups: Groups,
    replay: &Replay,
    slack: Slack,
) -> Scenario {
    let scenario = workload.scenario;
    let options = &scenario.staging;
    let kinds = groups.finish();
    let mut active = Hours::default();
    for group in kinds.values().flat_map(|(_, groups)| groups) {
        active.include(&group.hours);
    }
    let can_have_periods =
        !replay.days.is_empty() && (!options.covers_backlog() || workload.periods.are_apart);
    let active_minutes = can_have_periods.then(|| slack.widen(&active, options).minutes().max(1));
    let units = replay.units_by_kind(scenario);
    let unsplit = scenario.units_of_recovery.len()
        + kinds
            .keys()
            .filter(|kind| !units.contains_key(kind))
            .count();

    let mut unit_cost = replay.peak_to_cover(options).wide().div_ceil(100).max(1);
    loop {
        let mut parts: Vec<(KindId, Part)> = Vec::new();
        for (&kind, (concurrency, groups)) in &kinds {
            if !replay.classifier.kind(kind).rule.tables.0.is_empty() {
                continue;
            }
            let splitter = Splitter {
                workload,
                replay,
                slack,
                active_minutes,
                unit_cost,
                concurrency: *concurrency,
                existing: units.get(&kind).map(|&unit| as_group(workload, unit)),
            };
            parts.extend(
                splitter
                    .best_split(groups)
                    .into_iter()
                    .map(|part| (kind, part)),
            );
        }
        if parts.is_empty() || unsplit + parts.len() <= MAX_UNITS {
            return with_parts(scenario, replay, parts);
        }
        unit_cost = unit_cost.saturating_add(unit_cost.div_ceil(2));
    }
}

fn with_parts(scenario: &Scenario, replay: &Replay, parts: Vec<(KindId, Part)>) -> Scenario {
    let mut draft = scenario.clone();
    let mut taken = scenario.unit_keys();
    let job_of = |(kind, part): &(KindId, Part)| (*kind, part.group.job.clone());
    let jobs = Vec::from_iter(parts.iter().map(job_of));
    for (kind, Part { group, min_rows }) in parts {
        // Where a job has several units, each is named by more than the job.
        let others = jobs
            .iter()
            .filter(|(other, job)| *other == kind && job.is_some() && *job == group.job);
        let too_short = usize::from(others.count() > 1);
        let whole = &replay.classifier.kind(kind).rule;
        let name_of = |&table: &TableId| scenario[table].name.clone();
        let rule = LogRule {
            plan: whole.plan.clone(),
            job: whole.job.clone().or(group.job),
            tables: Patterns(group.tables.iter().map(name_of).collect()),
            min_rows: whole
                .min_rows
                .max(Some(Count(min_rows)))
                .filter(|rows| rows.0 > 1),
        };
        if rule == *whole {
            continue;
        }
        let names = names_for(&rule);
        let free = names
            .iter()
            .skip(too_short)
            .find(|name| !taken.contains(name.key()));
        let unit = UnitOfRecovery {
            name: free.unwrap_or(&names[0]).clone().unlike(&mut taken),
            concurrency: Count::ZERO,
            repeats: false,
            in_log: Some(rule),
            ..UnitOfRecovery::default()
        };
        // The first rule that a transaction meets takes it, so a part goes before its whole.
        let units = Arc::make_mut(&mut draft.units_of_recovery);
        let is_its_whole =
            |other: &UnitOfRecovery| !whole.is_whole_plan() && other.in_log.as_ref() == Some(whole);
        units.insert(
            units.iter().position(is_its_whole).unwrap_or(units.len()),
            unit,
        );
    }
    draft
}
