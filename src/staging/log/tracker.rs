//! Follows the transactions of a log through the staging rules, one event at a time.

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::HashSet;
use smallvec::SmallVec;

use super::classifier::MAX_KINDS;
use super::classifier::{Classifier, KindId};
use super::level::{Crossing, Level};
use super::moment::{Known, Remembered};
use super::replay::{LogFacts, Replay, ReplayInputs};
use super::summary::Transactions;
use super::transaction::Finished;
use super::transaction::{Ending, Instant, Lane, OpenTransaction, RowChange, Transaction};
use crate::quantity::{Count, LogTime, Overflow};
use crate::scenario::SubscriptionId;
use crate::scenario::{ByTable, Name};
use std::collections::BTreeSet;

/// The moments that are kept over all spaces, and the bounds of one space's share.
const ALL_MOMENTS: usize = 8192;
const MIN_MOMENTS: usize = 32;
const MAX_MOMENTS: usize = 1024;
/// So many ends count as the start of a log.
const EARLY_ENDS: u64 = 100;

/// Hears of each transaction, in the order in which they end.
pub type Observer<'a> = &'a mut dyn FnMut(Finished);

pub struct Tracker<'a> {
    inputs: ReplayInputs,
    observer: Option<Observer<'a>>,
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
    has_too_many_kinds: bool,
    first_time: Option<LogTime>,
    /// When each day with events began.
    days: Vec<LogTime>,
    open_at_start: Count,
    /// The event by which a transaction must have begun, if it may have begun before the log did.
    early_until: u64,
    /// The transactions that the log may have cut, as their replicated bytes and their subscriptions.
    maybe_cut: Vec<(u64, Vec<SubscriptionId>)>,
    ended: Count,
}

impl<'a> Tracker<'a> {
    pub fn new(inputs: ReplayInputs, observer: Option<Observer<'a>>) -> Self {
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
        Self {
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
            transactions: Transactions::default(),
            has_too_many_kinds: false,
            first_time: None,
            days: vec![],
            open_at_start: Count::ZERO,
            early_until: 0,
            maybe_cut: vec![],
            ended: Count::ZERO,
            inputs,
        }
    }

    /// Why no units can be derived from this log, if that is wanted and they can't.
    pub fn refusal(&self) -> Option<String> {
        (self.has_too_many_kinds && self.observer.is_some()).then(|| {
            format!(
                "the log has over {} kinds of transaction. `plan` should name a kind, such as a \
             program: if it names each job or run, rename that column to `job`",
                Count::from(MAX_KINDS)
            )
        })
    }

    /// The events from here on are at this time.
    #[inline]
    pub fn set_time(&mut self, time: LogTime) {
        self.now.time = Some(time);
        if Some(time) <= self.clock {
            return;
        }
        self.clock = Some(time);
        self.first_time.get_or_insert(time);
        if self.days.last() != Some(&time.midnight()) {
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
            // Work was under way when the log began. So until a whole transaction has ended, any may
            // have begun before the log did.
            if self.open_at_start.0 == 0 && self.ended.0 <= EARLY_ENDS {
                self.early_until = u64::MAX;
            }
            self.open_at_start.0 += 1;
            return;
        };
        if self.known.open[lane.0].rows > 0 {
            self.free(lane, ending);
        }
        self.early_until = self.early_until.min(self.now.event);
        self.known.open[lane.0].clear();
        self.free_lanes.push(lane);
    }

    fn free(&mut self, lane: Lane, ending: Ending) {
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
        self.note(lane, kind, Some(ending), is_shown);
        for (at, bytes) in freed {
            if ending == Ending::Commit {
                self.levels[at].hold(bytes, self.inputs.completed_groups);
            }
            let timeline = &mut self.levels[at].timeline;
            if timeline.is_stretch_over() {
                timeline.close_stretch(self.now, &self.known);
            }
        }
        if self.remembered.len() > self.max_remembered {
            self.forget_what_is_not_shown();
        }
    }

    /// Notes what a transaction was. `ending` is `None` if the log stops first.
    fn note(&mut self, lane: Lane, kind: Option<KindId>, ending: Option<Ending>, is_shown: bool) {
        let transaction = &self.known.open[lane.0];
        let end = ending.map(|_| self.now);
        let last_event = end.map_or(self.now.event + 1, |end| end.event);
        if ending.is_none() || transaction.start.event < self.early_until {
            let rows = self.inputs.replicated(&transaction.changes.by_table());
            let bytes = rows
                .iter()
                .map(|&(table, rows)| self.inputs.tables[table].bytes_of(rows.images()));
            let subscriptions = self
                .inputs
                .subscriptions_of(rows.iter().map(|&(table, _)| table));
            self.maybe_cut
                .push((bytes.fold(0, u64::saturating_add), subscriptions));
        }
        self.has_too_many_kinds |= kind.is_none();
        if let Some(kind) = kind {
            self.transactions.add(kind, transaction, last_event);
            if let Some(observer) = &mut self.observer {
                observer(Finished {
                    kind,
                    job: String::from_utf8_lossy(&transaction.job).into(),
                    first_event: transaction.start.event,
                    last_event,
                    is_committed: ending == Some(Ending::Commit),
                    rows: transaction.changes.by_table().into_vec(),
                });
            }
        }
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

    pub fn finish(mut self, facts: LogFacts) -> Result<Replay, String> {
        for level in &mut self.levels {
            let timeline = &mut level.timeline;
            timeline.close_stretch(self.now, &self.known);
        }
        self.end_day();
        let mut open_at_end = Count::ZERO;
        for lane in (0..self.known.open.len()).map(Lane) {
            if self.known.open[lane.0].rows > 0 {
                open_at_end.0 += 1;
                let kind = self.known.classifier.classify(&self.known.open[lane.0]);
                self.note(lane, kind, None, true);
            }
        }
        if let Some(refusal) = self.refusal() {
            return Err(refusal);
        }
        self.forget_what_is_not_shown();
        let ended = self.remembered.into_iter();
        let ended: Remembered = ended.map(|ended| (ended.id(), Arc::new(ended))).collect();
        let has_times = facts.unreadable_time.is_none();
        let levels = self.levels.into_iter();
        let spaces = levels.map(|level| level.finish(&ended, has_times));
        let mut replay = Replay {
            cut: BTreeSet::new(),
            spaces: spaces
                .collect::<Result<_, Overflow>>()
                .map_err(|overflow| overflow.to_string())?,
            span: self.first_time.zip(self.clock).filter(|_| has_times),
            last: self.now,
            days: if has_times { self.days } else { vec![] },
            open_at_start: self.open_at_start,
            open_at_end,
            ended: self.ended,
            classifier: self.known.classifier,
            transactions: self.transactions,
            inputs: self.inputs,
            facts,
        };
        let peak = replay.fullest().peak.held.0;
        let large = self
            .maybe_cut
            .into_iter()
            .filter(|&(bytes, _)| bytes >= peak.div_ceil(10));
        replay.cut = large.flat_map(|(_, subscriptions)| subscriptions).collect();
        Ok(replay)
    }
}
