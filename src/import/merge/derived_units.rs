//! Merges the units that were derived from a log into the scenario's.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashSet;

use super::job_units::job_of;
use crate::import::jobs::{Job, JobKey};
use crate::import::remarks::Remarks;
use crate::plan::Plan;
use crate::quantity::Count;
use crate::scenario::{
    Change, Evidence, NameIndex, Record, Rows, Scenario, UnitId, UnitOfRecovery,
};
use crate::staging::{DerivedUnit, is_named_by_import};
use crate::text::first_few;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merge {
    /// A log is only a sample, so no figure is lowered.
    RaiseOnly,
    /// The units in the log get its figures, lower or not.
    Replace,
}

/// Keeps each unit that a person has written, confirmed, renamed, set an option of or referred to.
/// It keeps the units of the jobs that the files show too, since a person may have given their tables.
pub fn forget_what_was_derived(scenario: &mut Scenario, jobs: &BTreeMap<JobKey, Job>) {
    scenario.logs.imported = Arc::default();
    scenario.logs.accounting = Arc::default();
    scenario.logs.accounted = Arc::default();
    scenario.logs.covered = Arc::default();
    let steps = scenario
        .what_ifs
        .iter()
        .flat_map(|what_if| what_if.steps.iter());
    let patterns = Vec::from_iter(steps.flat_map(|step| &step.units.0));
    let options = [
        UnitOfRecovery::CONFIRMED,
        UnitOfRecovery::COMMIT_EVERY,
        UnitOfRecovery::SPLITTABLE,
        UnitOfRecovery::AVERAGE_PERCENT,
    ];
    let is_untouched = |unit: &UnitOfRecovery| {
        is_named_by_import(unit)
            && options.iter().all(|&key| unit.is_default(key))
            && !patterns.iter().any(|pattern| pattern.matches(&unit.name))
    };
    let is_shown = |unit: &UnitOfRecovery| {
        unit.is_upper_bound() && job_of(unit).is_some_and(|job| jobs.contains_key(&job))
    };
    let forgotten = scenario
        .units()
        .filter(|(_, unit)| is_untouched(unit) && !is_shown(unit));
    let rows = Vec::from_iter(forgotten.map(|(id, _)| id.0));
    scenario.delete_rows(Rows::Units, &rows);
}

/// How one import's logs are merged.
pub struct LogMerge<'a> {
    pub merge: Merge,
    /// A log that is too short to set a unit's `waiting` may still raise it.
    pub shows_waiting: bool,
    /// The plan from before the logs were read.
    pub plan: &'a Plan,
}

impl LogMerge<'_> {
    pub fn add(&self, derived: Vec<DerivedUnit>, scenario: &mut Scenario, remarks: &mut Remarks) {
        let mut names = scenario.unit_keys();
        let units = Arc::make_mut(&mut scenario.units_of_recovery);
        let mut seen = HashSet::default();
        let mut kept_higher = Vec::new();
        for DerivedUnit {
            mut unit, part_of, ..
        } in derived
        {
            let rule = unit.log_rule();
            let confirmed = units
                .iter()
                .find(|known| known.confirmed && known.has_rule(&rule));
            seen.extend(confirmed.map(|known| known.name.key().to_owned()));
            let excess = confirmed.map(|known| (known.name.clone(), self.excess(known, &unit)));
            if matches!(excess, Some((_, None))) {
                continue;
            }
            let is_its_own = |known: &UnitOfRecovery| {
                !known.confirmed && known.takes_logs() && known.has_rule(&rule)
            };
            let at = match units.iter().position(is_its_own) {
                Some(at) => {
                    if self.merge == Merge::RaiseOnly && is_above(&units[at], &unit) {
                        kept_higher.push(units[at].name.clone());
                    }
                    units[at] = self.merged(&units[at], &unit);
                    at
                }
                None => {
                    unit.waiting = unit.waiting.filter(|_| self.shows_waiting);
                    unit.name = unit.name.unlike(&mut names);
                    // The first rule that a transaction meets takes it, so a part goes before its whole.
                    let whole = part_of.filter(|whole| !whole.is_whole_plan());
                    let at = whole
                        .and_then(|whole| units.iter().position(|known| known.has_rule(&whole)));
                    let at = at.unwrap_or(units.len());
                    units.insert(at, unit);
                    at
                }
            };
            seen.insert(units[at].name.key().to_owned());
            if let Some((confirmed, Some(excess))) = excess {
                remarks.say_beyond_confirmed(&confirmed, &excess, &units[at].name);
            }
        }
        if !kept_higher.is_empty() {
            remarks.say(format!(
                "Kept figures that are above the log's in {}. To take lower ones, give --replace.",
                first_few(kept_higher, 5)
            ));
        }
        let unseen = units.iter().filter(|unit| {
            !seen.contains(unit.name.key()) && !unit.changes.is_empty() && !unit.is_upper_bound()
        });
        let unseen = first_few(unseen.map(|unit| &unit.name), 5);
        if !unseen.is_empty() {
            remarks.say(format!("Kept the units that aren't in the log: {unseen}."));
        }
    }

    /// Says what the log shows that a confirmed unit doesn't hold, if it shows anything.
    fn excess(&self, confirmed: &UnitOfRecovery, seen: &UnitOfRecovery) -> Option<String> {
        if seen.concurrency > confirmed.concurrency {
            return Some(format!("{} at once", seen.concurrency.of("transaction")));
        }
        let rows = seen.rows_in_a_commit();
        let is_held = rows <= confirmed.rows_in_a_commit()
            && self.holds_the_bytes(confirmed, seen) == Some(true);
        (!is_held).then(|| format!("a larger transaction, of up to {}", rows.of("row")))
    }

    /// Whether one unit's ChangeVolume is at least another's, in every subscription.
    fn holds_the_bytes(&self, unit: &UnitOfRecovery, seen: &UnitOfRecovery) -> Option<bool> {
        let mut pair = vec![unit.clone(), seen.clone()];
        pair[1].name = seen
            .name
            .unlike(&mut HashSet::from_iter([unit.name.key().to_owned()]));
        let mut trial = self.plan.scenario.clone();
        trial.units_of_recovery = pair.into();
        let staging = self.plan.after(trial).ok()?.staging?;
        Some(staging.spaces.iter().all(|space| {
            let volume = |id| {
                space
                    .share_of(UnitId(id))
                    .map(|share| share.volumes.change_volume)
            };
            volume(0) >= volume(1)
        }))
    }

    /// The changes keep their order, and so their comments.
    fn merged(&self, unit: &UnitOfRecovery, seen: &UnitOfRecovery) -> UnitOfRecovery {
        let pick = |old: Count, new: Count| match self.merge {
            Merge::Replace => new,
            Merge::RaiseOnly => old.max(new),
        };
        let old_rows = NameIndex::<usize>::new(unit.changes.iter().map(|row| &row.table));
        let seen_rows = NameIndex::<usize>::new(seen.changes.iter().map(|row| &row.table));
        let kept = unit.changes.iter().filter_map(|old| {
            match seen_rows.row_of(&old.table).map(|at| &seen.changes[at]) {
                None => (self.merge == Merge::RaiseOnly).then(|| old.clone()),
                Some(new) => Some(Change {
                    table: old.table.clone(),
                    inserts: pick(old.inserts, new.inserts),
                    updates: pick(old.updates, new.updates),
                    deletes: pick(old.deletes, new.deletes),
                }),
            }
        });
        let added = seen
            .changes
            .iter()
            .filter(|new| old_rows.row_of(&new.table).is_none());
        UnitOfRecovery {
            concurrency: pick(unit.concurrency, seen.concurrency),
            waiting: match self.merge {
                Merge::RaiseOnly if unit.waiting.is_some() => unit.waiting.max(seen.waiting),
                _ => seen.waiting.filter(|_| self.shows_waiting),
            },
            evidence: joined_evidence(unit, seen),
            changes: Vec::from_iter(kept.chain(added.cloned())).into(),
            ..unit.clone()
        }
    }
}

fn is_above(unit: &UnitOfRecovery, seen: &UnitOfRecovery) -> bool {
    unit.concurrency > seen.concurrency || unit.all_rows() > seen.all_rows()
}

fn joined_evidence(unit: &UnitOfRecovery, seen: &UnitOfRecovery) -> Option<Evidence> {
    let mut evidence = seen.evidence.clone().or(unit.evidence.clone())?;
    evidence.jobs.0 = [unit.jobs(), seen.jobs()].concat();
    evidence
        .jobs
        .0
        .sort_by(|one, other| one.as_str().cmp(other.as_str()));
    evidence.jobs.0.dedup();
    Some(evidence)
}
