//! Ours: a unit of recovery for each job that accounting or a job log shows. Each file only raises it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use foldhash::HashMap;

use super::job_figures::Seen;
use crate::import::error::ImportError;
use crate::import::facts::Facts;
use crate::import::jobs::{Extract, Job, JobKey, with_earlier};
use crate::import::table_finder::TableFinder;
use crate::quantity::LogTime;
use crate::scenario::{DaySpan, EvidenceFrom, LowerBound, MeasuredOn, Scenario, UnitOfRecovery};

/// The smaller jobs of a plan that has more than this share one unit, `PLAN/*`.
const MOST_UNITS_OF_A_PLAN: usize = 100;

/// Gives the job that a unit stands for, if it stands for just one.
fn job_of(unit: &UnitOfRecovery) -> Option<JobKey> {
    let Some(rule) = &unit.in_log else {
        let name = unit.name.as_str();
        let (plan, job) = name.split_once('/').unwrap_or((name, ""));
        return Some(JobKey::new(plan, job));
    };
    let job = match (&rule.job, unit.jobs()) {
        _ if !rule.tables.0.is_empty() || rule.min_rows.is_some() => return None,
        (Some(job), _) | (None, [job]) => job.as_str(),
        (None, []) => "",
        (None, _) => return None,
    };
    Some(JobKey::new(rule.plan.as_str(), job))
}

/// The rows of the units that stand for one job.
#[derive(Clone, Copy, Default)]
struct UnitsOfJob {
    confirmed: Option<usize>,
    imported: Option<usize>,
}

fn units_by_job(scenario: &Scenario) -> HashMap<JobKey, UnitsOfJob> {
    let mut by_job: HashMap<JobKey, UnitsOfJob> = HashMap::default();
    for (id, unit) in scenario.units() {
        let Some(job) = job_of(unit) else { continue };
        if unit.confirmed {
            by_job.entry(job).or_default().confirmed.get_or_insert(id.0);
        } else if unit.is_upper_bound() {
            by_job.entry(job).or_default().imported.get_or_insert(id.0);
        }
    }
    by_job
}

/// Says whether the files show the job of a unit from accounting or a job log.
pub fn is_shown(unit: &UnitOfRecovery, facts: &Facts) -> bool {
    unit.is_upper_bound() && job_of(unit).is_some_and(|job| facts.jobs.has(&job))
}

/// With `replaces`, the units that nobody has confirmed get these figures, lower or not.
pub fn merge(
    facts: &mut Facts,
    scenario: &mut Scenario,
    replaces: bool,
) -> Result<(), ImportError> {
    scenario.logs.accounting = with_earlier(&facts.extracts, &scenario.logs.accounting)?.into();
    let extracts = || facts.extracts.iter().map(|(_, extract)| extract);
    let days = extracts().flat_map(|extract| &extract.days);
    DaySpan::add_days(
        &mut scenario.logs.accounted,
        days.map(|day| MeasuredOn(day.date())),
    );
    let shows_waiting = time_covered(extracts()) > 3 * LogTime::DAY;

    let known = units_by_job(scenario);
    let jobs = with_small_jobs_joined(mem::take(&mut facts.jobs).in_order(), &known);
    let finder = TableFinder::new(scenario);
    let mut names = scenario.unit_keys();
    let units = Arc::make_mut(&mut scenario.units_of_recovery);
    for (key, job) in jobs {
        let seen = Seen::new(&key, job, shows_waiting, &finder);
        let own = known.get(&key).copied().unwrap_or_default();
        let confirmed = own.confirmed.map(|at| &units[at]);
        let excess = confirmed.map(|unit| (unit.name.clone(), seen.excess_over(unit)));
        if matches!(excess, Some((_, None))) {
            continue;
        }
        let at = own.imported.unwrap_or(units.len());
        if own.imported.is_none() {
            units.push(seen.empty_unit(key.name().unlike(&mut names), &key));
        } else if replaces {
            seen.clear(&mut units[at]);
        }
        seen.raise(&mut units[at]);
        if let Some((confirmed, Some(excess))) = excess {
            facts
                .remarks
                .say_beyond_confirmed(&confirmed, &excess, &units[at].name);
        }
    }
    note_lower_bounds(scenario, facts);
    Ok(())
}

/// Gives the time that any of the extracts covers, in nanoseconds.
fn time_covered<'a>(extracts: impl Iterator<Item = &'a Extract>) -> i64 {
    let mut spans = Vec::from_iter(extracts.map(Extract::as_recorded));
    spans.sort_by_key(|span| span.from);
    let mut covered: i64 = 0;
    let mut reached = LogTime(i64::MIN);
    for span in spans {
        let new = span.to.0.saturating_sub(span.from.max(reached).0);
        covered = covered.saturating_add(new.max(0));
        reached = reached.max(span.to);
    }
    covered
}

/// Thousands of jobs may share a plan, and only a few of them run at once.
fn with_small_jobs_joined(
    jobs: BTreeMap<JobKey, Job>,
    known: &HashMap<JobKey, UnitsOfJob>,
) -> BTreeMap<JobKey, Job> {
    let size = |job: &Job| {
        let images = job.most_rows().map(|(_, rows)| rows.images());
        images.fold(
            job.warned_log_records.max(job.log_records_in_a_thread),
            u64::max,
        )
    };
    let mut jobs = Vec::from_iter(jobs);
    jobs.sort_by_cached_key(|(key, job)| (!known.contains_key(key), Reverse(size(job))));
    let mut joined: BTreeMap<JobKey, Job> = BTreeMap::new();
    let mut jobs_of_plan: HashMap<String, usize> = HashMap::default();
    for (mut key, job) in jobs {
        let count = jobs_of_plan.entry(key.plan.clone()).or_default();
        *count += 1;
        if *count > MOST_UNITS_OF_A_PLAN && !known.contains_key(&key) {
            key.job = "*".into();
        }
        joined.entry(key).or_default().join(job);
    }
    joined
}

/// A job log alone leaves out every transaction that is too small for a message.
fn note_lower_bounds(scenario: &mut Scenario, facts: &Facts) {
    let has_accounting = !facts.extracts.is_empty();
    let has_warnings = facts.job_logs.iter().any(|log| !log.warnings.is_empty());
    let is_from_a_job_log = |unit: &UnitOfRecovery| {
        let from = unit.evidence.as_ref().map(|evidence| evidence.from);
        from == Some(EvidenceFrom::JobLog)
    };
    let mut imported = scenario
        .units_of_recovery
        .iter()
        .filter(|unit| unit.is_imported());
    let is_alone = has_warnings && !has_accounting && imported.all(is_from_a_job_log);
    for subscription in scenario.listed_subscriptions() {
        let lower_bound = &mut subscription.lower_bound;
        if is_alone {
            lower_bound.get_or_insert(LowerBound::JobLogOnly);
        } else if has_accounting {
            lower_bound.take_if(|why| *why == LowerBound::JobLogOnly);
        }
    }
}
