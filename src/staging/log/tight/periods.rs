//! Works out the periods from the units' hours: the largest sets of units that share a minute.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use foldhash::{HashMap, HashSet};

use super::Slack;
use crate::scenario::{
    ByUnit, Hours, Name, Patterns, Period, Scalar, Scenario, SubscriptionId, UnitId,
};
use crate::staging::demand::Share;
use crate::staging::inputs::Workload;
use crate::staging::log::derive::Derived;
use crate::staging::sizing::StagingPlan;

/// With more than this, neighbours are joined where that adds the least.
const MAX_PERIODS: usize = 24;
/// The units that go in no period add up to at most this percentage of the peak.
const SMALL_PERCENT: u128 = 2;
/// A unit that may be open for so many minutes a day goes in no period either.
const NEARLY_ALL_DAY: usize = 22 * 60;

/// An import names its periods by their times. Any other name is a person's.
pub fn is_derived_period(period: &Period) -> bool {
    Hours::parse(period.name.as_str()).is_ok()
}

/// Some units, by their rows, and a minute at which they are all there.
#[derive(Clone)]
struct Together {
    units: FixedBitSet,
    minute: usize,
}

/// What each unit puts in each subscription.
struct Costs {
    shares: ByUnit<Vec<(SubscriptionId, Share)>>,
    covers_backlog: bool,
}

impl Costs {
    fn new(scenario: &Scenario, staging: &StagingPlan) -> Self {
        let mut shares: ByUnit<Vec<_>> = vec![vec![]; staging.units.len()].into();
        for (id, space) in staging.spaces.iter_enumerated() {
            for &share in &space.shares {
                shares[share.unit].push((id, share));
            }
        }
        Self {
            shares,
            covers_backlog: scenario.staging.covers_backlog(),
        }
    }

    /// What the fullest subscription needs for these units alone.
    fn of(&self, units: impl Iterator<Item = usize>) -> u128 {
        let mut spaces: HashMap<SubscriptionId, (u128, u128)> = HashMap::default();
        for (id, share) in units.flat_map(|unit| &self.shares[UnitId(unit)]) {
            let (held, backlog) = spaces.entry(*id).or_default();
            *held += share.held().wide();
            *backlog = share.backlog.wide().max(*backlog);
        }
        let needed =
            |&(held, backlog): &(u128, u128)| held + if self.covers_backlog { backlog } else { 0 };
        spaces.values().map(needed).max().unwrap_or(0)
    }
}

/// The scenario with the log's hours added to its units, and with periods that cover them.
///
/// Of the units in no period, only the `fresh` ones may be put in some: nothing says when the others
/// were open in earlier logs.
pub fn with_periods(
    workload: Workload,
    staging: &StagingPlan,
    derived: &Derived,
    fresh: &BTreeSet<UnitId>,
    slack: Slack,
) -> Scenario {
    let scenario = workload.scenario;
    let options = &scenario.staging;
    let costs = Costs::new(scenario, staging);
    let mut by_cost = Vec::from_iter(fresh.iter().copied());
    by_cost.sort_by_cached_key(|unit| costs.of([unit.0].into_iter()));
    let limit = derived.replay.peak_to_cover(options).wide() * SMALL_PERCENT / 100;
    let counts = Vec::from_iter(1..=by_cost.len());
    let small = counts
        .partition_point(|&count| costs.of(by_cost[..count].iter().map(|unit| unit.0)) <= limit);
    let large: HashSet<UnitId> = by_cost[small..].iter().copied().collect();

    let mut draft = scenario.clone();
    let mut placed = Vec::new();
    for (id, unit) in scenario.units() {
        let seen = derived
            .hours_of(unit)
            .map(|open| slack.widen(&open, options));
        // In a period's list, a name with a * would stand for others too.
        let is_worth_placing = large.contains(&id)
            && !unit.name.as_str().contains('*')
            && seen
                .as_ref()
                .is_some_and(|hours| hours.minutes() < NEARLY_ALL_DAY);
        if workload.periods.naming(id).is_empty()
            && !is_worth_placing
            && !(fresh.contains(&id) && unit.hours.is_some())
        {
            continue;
        }
        if let Some(seen) = seen {
            draft
                .unit_mut(id)
                .hours
                .get_or_insert_default()
                .include(&seen);
        }
        placed.push(id);
    }
    let at_minute = |minute: usize| {
        let is_there = |&&id: &&UnitId| {
            draft[id]
                .hours
                .as_ref()
                .is_some_and(|hours| hours.contains(minute))
        };
        placed
            .iter()
            .filter(is_there)
            .map(|id| id.0)
            .collect::<FixedBitSet>()
    };
    let minutes = Vec::from_iter((0..Hours::DAY).map(at_minute));
    let existing = Vec::from_iter(workload.periods.names.keys().map(|period| {
        let own = placed
            .iter()
            .filter(|&&unit| workload.periods.naming(unit).contains(&period));
        own.map(|unit| unit.0).collect::<FixedBitSet>()
    }));
    let is_covered = |units: &FixedBitSet| {
        units.is_clear() || existing.iter().any(|period| units.is_subset(period))
    };
    if draft != *scenario || !minutes.iter().all(is_covered) {
        draft.periods = Arc::new(periods(&draft, &existing, &minutes, &costs));
    }
    draft
}

fn periods(
    scenario: &Scenario,
    existing: &[FixedBitSet],
    minutes: &[FixedBitSet],
    costs: &Costs,
) -> Vec<Period> {
    let (derived, own): (Vec<_>, Vec<_>) = scenario
        .periods
        .iter()
        .zip(existing)
        .partition(|(period, _)| is_derived_period(period));
    let of_minutes = minutes.iter().enumerate().map(|(minute, units)| Together {
        units: units.clone(),
        minute,
    });
    // What was together stays together, so no size falls.
    let earlier = derived.iter().filter_map(|&(period, units)| {
        let &(minute, _) = Hours::parse(period.name.as_str()).ok()?.ranges().first()?;
        Some(Together {
            units: units.clone(),
            minute,
        })
    });
    let mut sets = Vec::from_iter(of_minutes.chain(earlier));
    sets.retain(|set| {
        !set.units.is_clear() && !own.iter().any(|(_, units)| set.units.is_subset(units))
    });
    let mut sets = largest(sets);
    join_neighbours(
        &mut sets,
        MAX_PERIODS.saturating_sub(own.len()).max(MAX_PERIODS / 2),
        costs,
    );
    let sets = largest(sets);

    let mut periods = Vec::from_iter(own.iter().map(|&(period, _)| period.clone()));
    for (set, hours) in sets.iter().zip(hours_of(&sets, minutes)) {
        let names = set
            .units
            .ones()
            .map(|unit| scenario[UnitId(unit)].name.clone());
        periods.push(Period {
            name: Name::new(&hours.to_string()),
            units: Patterns(names.collect()),
        });
    }
    periods
}

/// Those that no other contains, each with a minute of its own, in order of time.
fn largest(mut sets: Vec<Together>) -> Vec<Together> {
    sets.sort_by_key(|set| Reverse(set.units.count_ones(..)));
    let mut kept: Vec<Together> = Vec::new();
    for set in sets {
        if kept.iter().any(|larger| set.units.is_subset(&larger.units)) {
            continue;
        }
        match kept.iter_mut().find(|other| other.minute == set.minute) {
            Some(other) => other.units.union_with(&set.units),
            None => kept.push(set),
        }
    }
    kept.sort_by_key(|set| set.minute);
    kept
}

fn join_neighbours(sets: &mut Vec<Together>, most: usize, costs: &Costs) {
    let cost = |pair: &[Together]| costs.of(pair[0].units.union(&pair[1].units));
    let mut pairs = Vec::from_iter(sets.windows(2).map(cost));
    while sets.len() > most
        && let Some(at) = (0..pairs.len()).min_by_key(|&at| pairs[at])
    {
        let later = sets.remove(at + 1);
        sets[at].units.union_with(&later.units);
        pairs.remove(at);
        for near in at.saturating_sub(1)..pairs.len().min(at + 1) {
            pairs[near] = cost(&sets[near..]);
        }
    }
}

/// Each set's range of times: its own minute, and those around it whose units it has.
fn hours_of(sets: &[Together], minutes: &[FixedBitSet]) -> Vec<Hours> {
    let mut is_taken = vec![false; Hours::DAY];
    for set in sets {
        is_taken[set.minute] = true;
    }
    let mut extend = |set: &Together, step: usize| {
        let mut minute = set.minute;
        let mut length = 0;
        loop {
            minute = (minute + step) % Hours::DAY;
            let units = &minutes[minute];
            if is_taken[minute] || units.is_clear() || !units.is_subset(&set.units) {
                return length;
            }
            is_taken[minute] = true;
            length += 1;
        }
    };
    let after = Vec::from_iter(sets.iter().map(|set| extend(set, 1)));
    let ranges = sets.iter().zip(after).map(|(set, after)| {
        let before = extend(set, Hours::DAY - 1);
        Hours::starting(set.minute + Hours::DAY - before, before + 1 + after)
    });
    ranges.collect()
}
