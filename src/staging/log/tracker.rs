//! Follows the transactions of a log through the staging rules, one event at a time.

use std::cmp::Reverse;
use std::mem;
use std::sync::Arc;

use foldhash::HashMap;

use super::classifier::{Classifier, MAX_KINDS};
use super::inputs::ReplayInputs;
use super::inputs::ReplayedTable;
use super::level::{Crossing, Level};
use super::replay::{LogFacts, Replay};
use super::summary::Transactions;
use super::transaction::{
    Ending, Finished, Instant, Lane, OpenTransaction, PlanId, RowCounts, entry,
};
use crate::quantity::{Count, LogTime};
use crate::scenario::{ByTable, Name, SubscriptionId, TableId};

/// The moments that are kept over all spaces, and the bounds of one space's share.
const ALL_MOMENTS: usize = 8192;
const MIN_MOMENTS: usize = 32;
const MAX_MOMENTS: usize = 1024;
/// So many ends count as the start of a log.
const EARLY_ENDS: u64 = 100;
/// A transaction counts once in each space that it reaches.
const MAX_OPEN: usize = 500_000;

/// Hears of each transaction, in the order in which they end.
pub type Observer<'a> = &'a mut dyn FnMut(Finished);

#[derive(Default)]
pub struct Tracker<'a> {
    inputs: ReplayInputs,
    observer: Option<Observer<'a>>,
    classifier: Classifier,
    /// Each lane has one open transaction.
    open: Vec<OpenTransaction>,
    free_lanes: Vec<Lane>,
    holdings: usize,
    plans: Vec<Name>,
    plan_ids: HashMap<String, PlanId>,
    now: Instant,
    /// The first time and the latest so far. Unlike the time of `now`, that never goes back.
    span: Option<(LogTime, LogTime)>,
    /// When each day with events began.
    days: Vec<LogTime>,
    /// One for each subscription and, last, one for all tables, unless the only subscription has
    /// them all.
    levels: Vec<Level>,
    levels_of: ByTable<Vec<usize>>,
    transactions: Transactions,
    has_too_many_kinds: bool,
    open_at_start: Count,
    ended: Count,
    /// The event by which a transaction must have begun, if it may have begun before the log did.
    early_until: u64,
    /// The transactions that the log may have cut, as what each holds in each subscription.
    maybe_cut: Vec<(SubscriptionId, u64)>,
}

impl<'a> Tracker<'a> {
    pub fn new(inputs: ReplayInputs, observer: Option<Observer<'a>>) -> Self {
        let mut names = inputs.subscriptions.raw.clone();
        let levels = |table: &ReplayedTable| table.subscriptions.iter().map(|id| id.0).collect();
        let mut levels_of: ByTable<Vec<usize>> = inputs.tables.iter().map(levels).collect();
        if names.len() > 1 || levels_of.iter().any(Vec::is_empty) {
            for levels in &mut levels_of {
                levels.push(names.len());
            }
            names.push(Name::new("All tables"));
        }
        let moments = (ALL_MOMENTS / names.len()).clamp(MIN_MOMENTS, MAX_MOMENTS);
        let level = |name| Level::new(name, moments);
        Self {
            classifier: Classifier::new(&inputs),
            levels: names.into_iter().map(level).collect(),
            levels_of,
            observer,
            inputs,
            ..Self::default()
        }
    }

    /// Fails once the log has passed one of our limits.
    pub fn require_within_limits(&self) -> Result<(), String> {
        if self.holdings.max(self.open.len()) > MAX_OPEN {
            return Err(format!(
                "the log passes the limit of {} open transactions, with each counted once for every \
                 subscription that it reaches. Its commits may have been left out",
                Count::from(MAX_OPEN)
            ));
        }
        if self.has_too_many_kinds && self.observer.is_some() {
            return Err(format!(
                "the log has over {} kinds of transaction. `plan` should name a kind, such as a \
                 program: if it names each job or run, rename that column to `job`",
                Count::from(MAX_KINDS)
            ));
        }
        Ok(())
    }

    /// The events from here on are at this time.
    pub fn set_time(&mut self, time: LogTime) {
        self.now.time = Some(time);
        let (_, latest) = self.span.get_or_insert((time, time));
        *latest = time.max(*latest);
        let is_over = |day: &LogTime| time.0.saturating_sub(day.0) >= LogTime::DAY;
        if self.days.last().is_none_or(is_over) {
            self.end_day();
            self.days.push(time.midnight());
        }
    }

    fn end_day(&mut self) {
        if let Some(&day) = self.days.last() {
            for level in &mut self.levels {
                level.end_day(day);
            }
        }
    }

    pub fn begin(&mut self, ur: &str) -> Lane {
        let lane = self.free_lanes.pop().unwrap_or(Lane(self.open.len()));
        if lane.0 == self.open.len() {
            self.open.push(OpenTransaction::default());
        }
        self.open[lane.0].ur = ur.into();
        lane
    }

    /// Gives a transaction its plan and its job, unless it has them. Either may be empty.
    pub fn name(&mut self, lane: Lane, plan: &str, job: &str) {
        let transaction = &mut self.open[lane.0];
        if transaction.job.is_empty() {
            transaction.job.push_str(job);
        }
        if transaction.plan.is_some() || plan.is_empty() {
            return;
        }
        let mut id = self.plan_ids.get(plan).copied();
        if id.is_none() && self.plans.len() < MAX_KINDS {
            id = Some(PlanId(self.plans.len()));
            self.plan_ids.extend(id.map(|id| (plan.to_owned(), id)));
            self.plans.push(Name::new(plan));
        }
        transaction.plan_id = id;
        transaction.plan = Some(id.map_or_else(|| Name::new(plan), |id| self.plans[id.0].clone()));
    }

    pub fn change(&mut self, lane: Lane, table: TableId, rows: RowCounts) {
        self.now.event += 1;
        let bytes = self.inputs.tables[table].bytes_of(rows.images());
        let transaction = &mut self.open[lane.0];
        if transaction.rows == 0 {
            transaction.start = self.now;
        }
        transaction.rows = transaction.rows.saturating_add(rows.all());
        transaction.bytes = transaction.bytes.saturating_add(bytes);
        entry(&mut transaction.changes, table).add(rows);
        let mut has_crossed = false;
        for &at in &self.levels_of[table] {
            let level = &mut self.levels[at];
            let plan = transaction.plan_id;
            let holding = entry(&mut transaction.holdings, at);
            self.holdings += usize::from(holding.bytes == 0);
            level.add(self.now, plan, holding, bytes);
            has_crossed |=
                level.timeline.held > self.inputs.cap && level.history.crossing.is_none();
        }
        if has_crossed {
            self.note_crossings();
        }
    }

    fn note_crossings(&mut self) {
        for (at, level) in self.levels.iter_mut().enumerate() {
            if level.timeline.held <= self.inputs.cap || level.history.crossing.is_some() {
                continue;
            }
            let held = |open: &&OpenTransaction| {
                let holding = open.holdings.iter().find(|(level, _)| *level == at);
                (holding.map(|(_, own)| own.bytes), Reverse(open.start.event))
            };
            let Some(cause) = self.open.iter().max_by_key(held) else {
                continue;
            };
            let bytes_here = |&&(table, rows): &&(TableId, RowCounts)| {
                let bytes = self.inputs.tables[table].bytes_of(rows.images());
                (self.levels_of[table].contains(&at), bytes, Reverse(table))
            };
            let largest = cause.changes.iter().max_by_key(bytes_here);
            level.history.crossing = largest.map(|&(table, _)| Crossing {
                at: self.now,
                cause: Arc::new(cause.summary(Name::default(), None)),
                table: self.inputs.names[table].clone(),
            });
        }
    }

    /// A transaction has no lane if the log shows nothing of it but its end.
    pub fn end(&mut self, lane: Option<Lane>, ending: Ending) {
        self.now.event += 1;
        self.ended.0 += 1;
        let Some(lane) = lane else {
            // Work was under way when the log began. So until a whole transaction has ended, any may
            // have begun before the log did.
            if self.open_at_start.0 == 0 && self.ended.0 <= EARLY_ENDS {
                self.early_until = u64::MAX;
            }
            self.open_at_start.0 += 1;
            return;
        };
        let mut transaction = mem::take(&mut self.open[lane.0]);
        self.note(&transaction, Some(ending));
        for (at, holding) in &transaction.holdings {
            let level = &mut self.levels[*at];
            level.timeline.free(self.now, transaction.plan_id, holding);
            if ending == Ending::Commit {
                level.hold(holding.bytes, self.inputs.completed_groups);
            }
        }
        self.holdings -= transaction.holdings.len();
        self.early_until = self.early_until.min(self.now.event);
        self.free_lanes.push(lane);
        // The lane's next transaction uses the same memory.
        transaction.changes.clear();
        transaction.holdings.clear();
        let next = &mut self.open[lane.0];
        next.changes = transaction.changes;
        next.holdings = transaction.holdings;
    }

    /// Notes what a transaction was. `ending` is `None` if the log stops first.
    fn note(&mut self, transaction: &OpenTransaction, ending: Option<Ending>) {
        if transaction.rows == 0 {
            return;
        }
        let end = ending.map(|_| self.now);
        let first_event = transaction.start.event;
        let last_event = self.now.event + u64::from(end.is_none());
        let kind = self.classifier.classify(transaction, &self.inputs);
        self.has_too_many_kinds |= kind.is_none();
        if let Some(kind) = kind {
            self.transactions.add(kind, transaction);
            if let Some(observer) = &mut self.observer {
                observer(Finished {
                    kind,
                    job: transaction.job.to_string(),
                    first_event,
                    last_event,
                    is_committed: ending == Some(Ending::Commit),
                    rows: transaction.changes.clone(),
                });
            }
        }
        let mut made = None;
        let mut summary = || {
            Arc::clone(made.get_or_insert_with(|| {
                let unit = match kind {
                    Some(kind) => self.classifier.kind(kind).name.clone(),
                    None => self.classifier.plan_of(transaction, &self.inputs),
                };
                Arc::new(transaction.summary(unit, end))
            }))
        };
        if self.transactions.is_among_the_largest(transaction.bytes) {
            self.transactions.add_large(Arc::unwrap_or_clone(summary()));
        }
        let may_be_cut = end.is_none() || first_event < self.early_until;
        for &(at, ref holding) in &transaction.holdings {
            self.levels[at].remember(holding, first_event, &mut summary);
            if may_be_cut && at < self.inputs.subscriptions.len() {
                self.maybe_cut.push((SubscriptionId(at), holding.bytes));
            }
        }
    }

    pub fn finish(mut self, facts: LogFacts) -> Result<Replay, String> {
        self.end_day();
        let mut open_at_end = Count::ZERO;
        for transaction in mem::take(&mut self.open) {
            open_at_end.0 += u64::from(transaction.rows > 0);
            self.note(&transaction, None);
        }
        self.require_within_limits()?;
        let has_times = facts.unreadable_time.is_none();
        let mut spaces = Vec::new();
        for level in self.levels {
            spaces.push(level.finish(has_times).map_err(|why| why.to_string())?);
        }
        let subscriptions = spaces.iter().take(self.inputs.subscriptions.len());
        let peak = subscriptions.map(|space| space.peak.held.0).max();
        let is_large = |(_, bytes): &(_, u64)| *bytes >= peak.unwrap_or(0).div_ceil(10);
        let cut = self.maybe_cut.into_iter().filter(is_large);
        Ok(Replay {
            cut: cut.map(|(subscription, _)| subscription).collect(),
            spaces,
            span: self.span.filter(|_| has_times),
            last: self.now,
            days: if has_times { self.days } else { vec![] },
            open_at_start: self.open_at_start,
            open_at_end,
            ended: self.ended,
            plans: self.plans,
            classifier: self.classifier,
            transactions: self.transactions,
            inputs: self.inputs,
            facts,
        })
    }
}
