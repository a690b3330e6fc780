//! Derives units from accounting and job logs. Where a log has shown a job, its figures stand, and
//! these add only the jobs and the larger runs that the log missed.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use super::derived_units::{self, Merge};
use crate::import::error::InputError;
use crate::import::fact::InputKind;
use crate::import::facts::Facts;
use crate::import::sorter::Sorted;
use crate::import::spill::Spill;
use crate::import::table_finder::TableFinder;
use crate::plan::evaluate;
use crate::quantity::{Count, LogTime};
use crate::scenario::{DaySpan, EvidenceFrom, LowerBound, MeasuredOn, Name, Scenario};
use crate::staging::{Deriver, Thread, ThreadKinds};
use crate::text::join;

/// Gives the next thread. Lines for several tables of one thread are joined, and a line that two
/// files have is taken once.
fn next_thread(sorted: &mut Sorted<(Thread, usize)>) -> Result<Option<Thread>, InputError> {
    let Some((mut thread, file)) = sorted.take()? else {
        return Ok(None);
    };
    let mut last = (thread.rows.clone(), file);
    while let Some((next, file)) = sorted.peek()
        && (next.end, next.start, &next.who) == (thread.end, thread.start, &thread.who)
    {
        let is_a_copy = next.rows == last.0 && *file != last.1;
        let is_another_table = thread
            .rows
            .iter()
            .all(|(table, _)| *table != next.rows[0].0);
        if !is_a_copy && !is_another_table {
            break;
        }
        last = (next.rows.clone(), *file);
        thread
            .rows
            .extend(last.0.iter().filter(|_| !is_a_copy).cloned());
        sorted.take()?;
    }
    Ok(Some(thread))
}

/// Gives the rows of the largest transaction that a log has shown of a thread's job.
fn rows_in_log(scenario: &Scenario, thread: &Thread) -> Option<u64> {
    let mut units = scenario
        .units_of_recovery
        .iter()
        .filter(|unit| unit.is_imported() && !unit.is_upper_bound())
        .peekable();
    units.peek()?;
    let (plan, job) = (Name::new(&thread.who.plan), Name::new(&thread.who.job));
    let own = units.filter(|unit| {
        let has_the_job = unit.jobs().is_empty() || unit.jobs().iter().any(|own| own.matches(&job));
        unit.in_log.as_ref().is_some_and(|rule| rule.plan.is(&plan)) && has_the_job
    });
    own.map(|unit| derived_units::all_rows(unit).all()).max()
}

pub fn merge(facts: &mut Facts, scenario: &mut Scenario) -> Result<(), InputError> {
    let plan = evaluate(scenario)
        .map_err(|why| InputError::new(format!("it can't be imported: {why}")))?;
    let (logs, old) = (&facts.job_logs, &plan.scenario);

    // The first pass finds what the logs and the job logs have in common with the accounting.
    let mut sorted = mem::take(&mut facts.threads).sorted()?;
    let mut threads = Spill::new()?;
    let mut accounted = BTreeSet::new();
    let mut largest_logged_run: BTreeMap<_, u64> = BTreeMap::new();
    while let Some(thread) = next_thread(&mut sorted)? {
        accounted.extend(logs.during(&thread));
        let was_logged = old.logs.imported.iter().any(|log| {
            (log.from..=log.to).contains(&thread.end) || (log.from..=log.to).contains(&thread.start)
        });
        if was_logged && rows_in_log(old, &thread).is_some() {
            let largest = largest_logged_run.entry(thread.who.key()).or_default();
            *largest = thread.all_rows().max(*largest);
        }
        threads.push(&thread);
    }

    let (finder, mut kinds) = (TableFinder::new(old), ThreadKinds::new(plan.workload()));
    let mut transactions = Spill::new()?;
    let (mut days, mut loosest) = (BTreeSet::new(), Loosest::default());
    let mut add = |thread: &Thread| {
        days.extend([thread.start, thread.end].map(LogTime::midnight));
        let bound = logs
            .bound(thread)
            .unwrap_or(u64::MAX)
            .min(thread.all_rows());
        let is_shown = rows_in_log(old, thread).is_some_and(|rows| {
            let is_usual = largest_logged_run.get(&thread.who.key()) >= Some(&thread.all_rows());
            bound <= rows || (is_usual && thread.rows_a_commit() <= rows)
        });
        if !is_shown {
            loosest.see(thread, bound);
            let find = |table: &str| {
                Some(table)
                    .filter(|table| !table.is_empty())
                    .and_then(|table| finder.find(&Name::new(table)).ok()?)
            };
            let rows = thread
                .one_transaction(bound)
                .map(|(table, rows)| (find(table), rows));
            let too_many = "there are over 20,000 plans: if `plan` names each job, head it `job`";
            transactions.push(
                &kinds
                    .transaction(thread, rows)
                    .ok_or(InputError::new(too_many))?,
            );
        }
        Ok::<(), InputError>(())
    };
    let mut unaccounted = logs.threads_without(&accounted).into_iter().peekable();
    for thread in threads.items()? {
        let thread: Thread = thread?;
        while let Some(earlier) = unaccounted.next_if(|other| other.end <= thread.end) {
            add(&earlier)?;
        }
        add(&thread)?;
    }
    for thread in unaccounted {
        add(&thread)?;
    }

    let from = if facts.files.contains_key(&InputKind::Accounting) {
        EvidenceFrom::Accounting
    } else {
        EvidenceFrom::JobLog
    };
    let deriver = Deriver::for_threads(plan.workload(), &kinds, days.len() as u64);
    let mut derived = deriver.units(|take| transactions.for_each(take))?;
    for unit in derived.iter_mut().map(|derived| &mut derived.unit) {
        // Accounting doesn't show how fast commits push each other out.
        unit.waiting = None;
        unit.evidence.get_or_insert_default().from = from;
    }
    for remark in derived_units::merge(derived, Merge::RaiseOnly, false, scenario) {
        facts.remarks.say(remark);
    }
    facts.remarks.say_if_any(loosest.hint());
    DaySpan::add_days(
        &mut scenario.logs.accounted,
        days.iter().map(|day| MeasuredOn(day.date())),
    );
    note_lower_bounds(scenario, from);
    Ok(())
}

/// A job log alone leaves out every transaction that is under its threshold.
fn note_lower_bounds(scenario: &mut Scenario, from: EvidenceFrom) {
    let mut imported = scenario
        .units_of_recovery
        .iter()
        .filter(|unit| unit.is_imported());
    let is_alone = from == EvidenceFrom::JobLog
        && imported.all(|unit| unit.evidence.as_ref().is_some_and(|own| own.from == from));
    for subscription in scenario.listed_subscriptions() {
        if is_alone {
            subscription
                .lower_bound
                .get_or_insert(LowerBound::JobLogOnly);
        } else if from != EvidenceFrom::JobLog {
            subscription
                .lower_bound
                .take_if(|why| *why == LowerBound::JobLogOnly);
        }
    }
}

/// The jobs whose bounds are furthest above their averages, each with those two figures.
#[derive(Default)]
struct Loosest(BTreeMap<String, (u64, u64)>);

impl Loosest {
    const MAX_JOBS: usize = 1000;

    fn see(&mut self, thread: &Thread, bound: u64) {
        let average = thread.rows_a_commit();
        if bound >= average.saturating_mul(2).max(1000) && self.0.len() < Self::MAX_JOBS {
            let name = if thread.who.job.is_empty() {
                &thread.who.plan
            } else {
                &thread.who.job
            };
            let most = self.0.entry(name.clone()).or_default();
            *most = (bound, average).max(*most);
        }
    }

    fn hint(&self) -> Option<String> {
        let mut jobs = Vec::from_iter(&self.0);
        jobs.sort_by_key(|(_, (bound, average))| std::cmp::Reverse(bound - average));
        let jobs = jobs.into_iter().map(|(job, &(bound, average))| {
            format!(
                "{job} averages {} a commit and counts as {}",
                Count(average).of("row"),
                Count(bound)
            )
        });
        let jobs = join(jobs.take(2), ", and ");
        (!jobs.is_empty()).then(|| format!("As a hint only, since an average is no bound: {jobs}."))
    }
}
