//! Ours: a unit of recovery for each job that accounting or a job log shows. Each file only raises it.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::job_figures::{excess_over, raise};
use crate::import::error::ImportError;
use crate::import::facts::Facts;
use crate::import::jobs::{Job, JobKey};
use crate::import::table_finder::TableFinder;
use crate::quantity::Count;
use crate::scenario::{
    Change, DaySpan, Evidence, EvidenceFrom, LogRule, LowerBound, Name, Patterns, Scenario,
    UnitOfRecovery,
};

/// Gives the job that a unit stands for, if it stands for just one.
pub fn job_of(unit: &UnitOfRecovery) -> Option<JobKey> {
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

/// With `replaces`, the units that nobody has confirmed get these figures, lower or not.
pub fn merge(
    jobs: &BTreeMap<JobKey, Job>,
    facts: &mut Facts,
    scenario: &mut Scenario,
    replaces: bool,
) -> Result<(), ImportError> {
    let accounted = &facts.accounted;
    let logs = &mut scenario.logs;
    logs.accounting = accounted
        .spans
        .with_earlier(&logs.accounting, facts.accounting_files())?
        .into();
    DaySpan::add_days(&mut logs.accounted, accounted.days());
    // Accounting that is too short to set a unit's `waiting` may still raise it.
    let shows_waiting = accounted.shows_waiting();

    let confirmed = first_unit_of_each_job(scenario, |unit| unit.confirmed);
    let imported =
        first_unit_of_each_job(scenario, |unit| !unit.confirmed && unit.is_upper_bound());
    let finder = TableFinder::new(scenario);
    let mut names = scenario.unit_keys();
    let units = Arc::make_mut(&mut scenario.units_of_recovery);
    for (key, job) in jobs {
        let confirmed = confirmed.get(key).map(|&at| &units[at]);
        let excess = confirmed.map(|unit| (unit.name.clone(), excess_over(unit, job, &finder)));
        if matches!(excess, Some((_, None))) {
            continue;
        }
        let own = imported.get(key);
        let unit = match own {
            Some(&at) => &mut units[at],
            None => units.push_mut(named_unit(key, &mut names)),
        };
        if replaces || own.is_none() {
            clear(unit);
            unit.waiting = (shows_waiting && !job.by_table.is_empty()).then_some(Count::ZERO);
        }
        raise(unit, job, &finder);
        if let Some((confirmed, Some(excess))) = excess {
            facts
                .remarks
                .say_beyond_confirmed(&confirmed, &excess, &unit.name);
        }
    }
    note_lower_bounds(
        scenario,
        !jobs.is_empty(),
        !facts.accounting_files().is_empty(),
    );
    Ok(())
}

fn first_unit_of_each_job(
    scenario: &Scenario,
    is_wanted: fn(&UnitOfRecovery) -> bool,
) -> HashMap<JobKey, usize> {
    let units = scenario.units_of_recovery.iter().enumerate().rev();
    let wanted = units.filter(|(_, unit)| is_wanted(unit));
    wanted
        .filter_map(|(at, unit)| Some((job_of(unit)?, at)))
        .collect()
}

/// Gives a unit with no figures, and a name such as DSNTEP2/PURGE.
fn named_unit(JobKey { plan, job }: &JobKey, taken: &mut HashSet<String>) -> UnitOfRecovery {
    let name = match job.is_empty() || job == plan {
        true => plan.to_string(),
        false => format!("{plan}/{job}"),
    };
    let job = (!job.is_empty()).then(|| Name::new(job));
    UnitOfRecovery {
        name: Name::new(&name).unlike(taken),
        evidence: Some(Evidence {
            jobs: Patterns(Vec::from_iter(job.clone())),
            ..Evidence::default()
        }),
        in_log: Some(LogRule {
            job,
            ..LogRule::of_plan(Name::new(plan))
        }),
        ..UnitOfRecovery::default()
    }
}

/// Takes an earlier import's figures off a unit. The tables that a person gave stay.
fn clear(unit: &mut UnitOfRecovery) {
    let old = unit.evidence.take().unwrap_or_default();
    let given = unit
        .changes
        .iter()
        .filter(|change| !old.names(&change.table));
    let with_no_rows = |change: &Change| Change {
        table: change.table.clone(),
        ..Change::default()
    };
    unit.changes = Arc::new(given.map(with_no_rows).collect());
    unit.concurrency = Count(1);
    unit.evidence = Some(Evidence {
        from: EvidenceFrom::JobLog,
        jobs: old.jobs,
        ..Evidence::default()
    });
}

/// A job log alone leaves out every transaction that is too small for a message.
fn note_lower_bounds(scenario: &mut Scenario, has_jobs: bool, has_accounting: bool) {
    let mut imported = scenario
        .units_of_recovery
        .iter()
        .filter(|unit| unit.is_imported());
    let is_alone = has_jobs && imported.all(|unit| unit.is_from(EvidenceFrom::JobLog));
    for subscription in scenario.listed_subscriptions() {
        if has_accounting {
            subscription
                .lower_bound
                .take_if(|why| *why == LowerBound::JobLogOnly);
        } else if is_alone {
            subscription
                .lower_bound
                .get_or_insert(LowerBound::JobLogOnly);
        }
    }
}
