//! Follows the transactions of a log through the staging rules, one event at a time.

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::classifier::{Classifier, KindId};
use super::level::{Crossing, Level};
use super::moment::{Known, Remembered};
use super::observer::{Ended, Observer, Stay, Transactions};
use super::replay::{LogFacts, Replay, ReplayInputs};
use super::transaction::{
    Ending, Instant, Lane, OpenTransaction, RowChange, Transaction, TransactionId,
};
use crate::quantity::{Count, LogTime, Overflow};
use crate::scenario::{ByTable, Name};

/// The moments that are kept over all spaces, and the bounds of one space's share.
const ALL_MOMENTS: usize = 8192;
const MIN_MOMENTS: usize = 32;
const MAX_MOMENTS: usize = 1024;

/// A committed transaction that some subscriptions still hold.
struct Held {
    kind: KindId,
    subscriptions: usize,
}

pub struct Tracker<'a> {
    inputs: ReplayInputs,
    observer: &'a mut dyn Observer,
    known: Known,
    now: Instant,
    /// The latest time so far. Unlike the time of `now`, it never goes back.
    clock: Option<LogTime>,
    free_lanes: Vec<Lane>,
    /// One for each subscription and, last, one for all tables, unless the only subscription has
    /// them all.
    levels: Vec<Level>,
    levels_of: ByTable<Vec<usize>>,
    /// The transactions that have ended, and that some level may still show.
    remembered: Vec<Transaction>,
    /// How many there may be before those that nothing shows are forgotten.
    max_remembered: usize,
    transactions: Transactions,
    /// Kept only if it matters when a transaction leaves.
    held: Option<HashMap<TransactionId, Held>>,
    /// No held transaction is due to leave before this time.
    next_due: Option<LogTime>,
    /// When each day with events began.
    days: Vec<LogTime>,
    open_at_start: Count,
    ended: Count,
}

impl<'a> Tracker<'a> {
    pub fn new(inputs: ReplayInputs, observer: &'a mut dyn Observer) -> Self {
        let mut names = inputs.subscriptions.raw.clone();
        let mut levels_of: ByTable<Vec<usize>> = inputs
            .tables
            .iter()
            .map(|table| table.subscriptions.iter().map(|id| id.0).collect())
            .collect();
        if names.len() > 1 || levels_of.iter().any(Vec::is_empty) {
            for levels in &mut levels_of {
                levels.push(names.len());
            }
            names.push(Name::new("All tables"));
        }
        let moments = (ALL_MOMENTS / names.len()).clamp(MIN_MOMENTS, MAX_MOMENTS);
        let levels = names.into_iter().map(|name| Level::new(name, moments));
        let has_lag = inputs.lag_minutes.is_some();
        Self {
            held: (has_lag || observer.follows_stays()).then(HashMap::default),
            observer,
            known: Known {
                classifier: Classifier::new(&inputs),
                ..Known::default()
            },
            now: Instant::default(),
            clock: None,
            free_lanes: vec![],
            levels: levels.collect(),
            levels_of,
            remembered: vec![],
            max_remembered: ALL_MOMENTS,
            transactions: Transactions::new(has_lag),
            next_due: None,
            days: vec![],
            open_at_start: Count::ZERO,
            ended: Count::ZERO,
            inputs,
        }
    }

    pub fn refusal(&self) -> Option<String> {
        self.observer.refusal()
    }

    /// The events from here on are at this time.
    #[inline]
    pub fn set_time(&mut self, time: LogTime) {
        self.now.time = Some(time);
        if Some(time) <= self.clock {
            return;
        }
        self.clock = Some(time);
        if self.days.last() != Some(&time.midnight()) {
            self.end_day();
            self.days.push(time.midnight());
        }
        if self.next_due.is_some_and(|due| due <= time) {
            self.take_due(time);
        }
    }

    fn end_day(&mut self) {
        if let Some(&day) = self.days.last() {
            for level in &mut self.levels {
                level.end_day(day);
            }
        }
    }

    /// Lets go of the committed transactions that the target must have taken by now.
    fn take_due(&mut self, time: LogTime) {
        for at in 0..self.levels.len() {
            while let Some(id) = self.levels[at].take_due(time) {
                self.let_go(at, id);
            }
        }
        self.next_due = self.levels.iter().filter_map(Level::next_taken_by).min();
    }

    fn is_subscription(&self, level: usize) -> bool {
        level < self.inputs.subscriptions.len()
    }

    /// Notes that one level no longer holds a committed transaction.
    fn let_go(&mut self, level: usize, id: TransactionId) {
        let is_subscription = self.is_subscription(level);
        if let Some(all) = self.held.as_mut().filter(|_| is_subscription)
            && let Some(held) = all.get_mut(&id)
        {
            held.subscriptions -= 1;
            let kind = held.kind;
            if held.subscriptions == 0 {
                all.remove(&id);
                self.leave(kind, id, self.now.event);
            }
        }
    }

    fn leave(&mut self, kind: KindId, id: TransactionId, last_event: u64) {
        let stay = Stay {
            kind,
            first_event: id.0,
            last_event,
        };
        self.transactions.left(stay);
        self.observer.left(stay);
    }

    pub fn begin(&mut self, ur: &[u8]) -> Lane {
        let lane = self.free_lanes.pop().unwrap_or(Lane(self.known.open.len()));
        if lane.0 == self.known.open.len() {
            self.known.open.push(OpenTransaction::default());
        }
        self.known.open[lane.0].ur = SmallVec::from_slice(ur);
        lane
    }

    /// For the reader to name its plan and its job.
    pub fn transaction(&mut self, lane: Lane) -> &mut OpenTransaction {
        &mut self.known.open[lane.0]
    }

    #[inline(always)]
    pub fn change(&mut self, lane: Lane, change: RowChange) {
        let RowChange {
            table,
            operation,
            rows,
        } = change;
        self.now.event += 1;
        let images = rows.saturating_mul(operation.row_kind().images().0);
        let bytes = self.inputs.tables[table].bytes_of(images);
        let transaction = &mut self.known.open[lane.0];
        if transaction.rows == 0 {
            transaction.start = self.now;
            transaction.start_clock = self.clock;
        }
        transaction.rows = transaction.rows.saturating_add(rows);
        transaction.bytes = transaction.bytes.saturating_add(bytes);
        transaction.changes.add(change);
        let id = transaction.id();
        let mut has_crossed = false;
        for &at in &self.levels_of[table] {
            let level = &mut self.levels[at];
            level.add(self.now, lane, id, bytes);
            if level.timeline.is_stretch_over() {
                let timeline = &mut level.timeline;
                timeline.close_stretch(self.now, &self.known);
            }
            has_crossed |= level.timeline.held > self.inputs.cap.0 && level.crossing.is_none();
        }
        if has_crossed {
            self.note_crossings();
        }
    }

    #[cold]
    fn note_crossings(&mut self) {
        for (at, level) in self.levels.iter_mut().enumerate() {
            if level.timeline.held <= self.inputs.cap.0 || level.crossing.is_some() {
                continue;
            }
            let Some(lane) = level.timeline.show_largest() else {
                continue;
            };
            let cause = &self.known.open[lane.0];
            let tables = cause.changes.by_table().into_iter();
            let largest = tables
                .filter(|&(table, _)| self.levels_of[table].contains(&at))
                .max_by_key(|&(table, rows)| {
                    (
                        self.inputs.tables[table].bytes_of(rows.images()),
                        Reverse(table),
                    )
                });
            level.crossing = largest.map(|(table, _)| Crossing {
                at: self.now,
                cause: cause.id(),
                table: self.inputs.names[table].clone(),
            });
        }
    }

    /// It has no lane if the log shows nothing else of the transaction.
    pub fn end(&mut self, lane: Option<Lane>, ending: Ending) {
        self.now.event += 1;
        self.ended.0 += 1;
        let Some(lane) = lane else {
            self.open_at_start.0 += 1;
            return;
        };
        if self.known.open[lane.0].rows > 0 {
            self.free(lane, ending);
        }
        self.known.open[lane.0].clear();
        self.free_lanes.push(lane);
    }

    fn free(&mut self, lane: Lane, ending: Ending) {
        let id = self.known.open[lane.0].id();
        let kind = self.known.classifier.classify(&self.known.open[lane.0]);
        let mut freed: SmallVec<[(usize, u64); 8]> = SmallVec::new();
        let mut is_shown = false;
        for table in self.known.open[lane.0].changes.tables() {
            if freed.len() == self.levels.len() {
                break;
            }
            for &at in &self.levels_of[table] {
                if let Some(holding) = self.levels[at].timeline.free(lane, kind) {
                    freed.push((at, holding.bytes));
                    is_shown |= holding.is_shown;
                }
            }
        }
        self.note(lane, kind, Some(self.now), is_shown);
        let lag = self.clock.zip(self.inputs.lag_minutes);
        let taken_by = lag.map(|(clock, minutes)| clock.plus_minutes(minutes));
        let mut subscriptions = 0;
        for (at, bytes) in freed {
            if ending == Ending::Commit {
                let groups = self.inputs.completed_groups;
                if let Some(pushed_out) = self.levels[at].hold(id, bytes, taken_by, groups) {
                    self.let_go(at, pushed_out);
                }
                subscriptions += usize::from(self.is_subscription(at));
            }
            let timeline = &mut self.levels[at].timeline;
            if timeline.is_stretch_over() {
                timeline.close_stretch(self.now, &self.known);
            }
        }
        match (kind, &mut self.held) {
            (Some(kind), Some(_)) if subscriptions == 0 => self.leave(kind, id, self.now.event),
            (Some(kind), Some(held)) => {
                _ = held.insert(
                    id,
                    Held {
                        kind,
                        subscriptions,
                    },
                )
            }
            _ => {}
        }
        self.next_due = self.next_due.or(taken_by);
        // With a lag of 0, it leaves at once.
        if let Some(due) = taken_by.filter(|&due| Some(due) == self.clock) {
            self.take_due(due);
        }
        if self.remembered.len() > self.max_remembered {
            self.forget_what_is_not_shown();
        }
    }

    /// Notes what a transaction was. `end` is `None` if the log stops first.
    fn note(&mut self, lane: Lane, kind: Option<KindId>, end: Option<Instant>, is_shown: bool) {
        let transaction = &self.known.open[lane.0];
        let last_event = end.map_or(self.now.event + 1, |end| end.event);
        let ended = Ended {
            classifier: &self.known.classifier,
            clock: self.clock,
            transaction,
            kind,
            last_event,
        };
        self.transactions.ended(&ended);
        self.observer.ended(&ended);
        let is_large = self.transactions.is_among_the_largest(transaction.bytes);
        if is_large || is_shown {
            let unit = match kind {
                Some(kind) => self.known.classifier.kind(kind).name.clone(),
                None => self.known.classifier.plan_of(transaction),
            };
            let summary = transaction.summary(unit, end);
            if is_large {
                self.transactions.add_large(summary.clone());
            }
            self.remembered.push(summary);
        }
    }

    fn forget_what_is_not_shown(&mut self) {
        let shown: HashSet<_> = self.levels.iter().flat_map(Level::shown).collect();
        self.remembered.retain(|ended| shown.contains(&ended.id()));
        self.max_remembered = 2 * shown.len() + ALL_MOMENTS;
    }

    pub fn finish(mut self, facts: LogFacts) -> Result<Replay, Overflow> {
        for level in &mut self.levels {
            let timeline = &mut level.timeline;
            timeline.close_stretch(self.now, &self.known);
        }
        self.end_day();
        // What never ends, or is still held, is there together until after the log.
        let after = self.now.event + 1;
        let mut open_at_end = Count::ZERO;
        for lane in (0..self.known.open.len()).map(Lane) {
            if self.known.open[lane.0].rows > 0 {
                open_at_end.0 += 1;
                let kind = self.known.classifier.classify(&self.known.open[lane.0]);
                self.note(lane, kind, None, true);
                if let Some(kind) = kind {
                    self.leave(kind, self.known.open[lane.0].id(), after);
                }
            }
        }
        for (id, held) in self.held.take().unwrap_or_default() {
            self.leave(held.kind, id, after);
        }
        self.forget_what_is_not_shown();
        let ended = self.remembered.into_iter();
        let ended: Remembered = ended.map(|ended| (ended.id(), Arc::new(ended))).collect();
        let has_times = facts.unreadable_time.is_none();
        let levels = self.levels.into_iter();
        let spaces = levels.map(|level| level.finish(&ended, has_times));
        Ok(Replay {
            spaces: spaces.collect::<Result<_, _>>()?,
            last: self.now,
            days: if has_times { self.days } else { vec![] },
            open_at_start: self.open_at_start,
            open_at_end,
            ended: self.ended,
            classifier: self.known.classifier,
            transactions: self.transactions,
            inputs: self.inputs,
            facts,
        })
    }
}
