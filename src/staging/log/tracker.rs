//! Follows the transactions of a log through the staging rules, one event at a time.

use std::sync::Arc;

use foldhash::HashSet;
use smallvec::SmallVec;

use super::classifier::{Classifier, KindId};
use super::level::Level;
use super::overlaps::Overlaps;
use super::replay::{LogFacts, Replay, ReplayInputs};
use super::timeline::Remembered;
use super::transaction::{Ending, Instant, Lane, OpenTransaction, RowChange, Transaction};
use crate::quantity::{Count, LogTime, Overflow};
use crate::scenario::{ByTable, Name};

const MAX_LARGEST: usize = 20;
/// The moments that are kept over all spaces, and the bounds of one space's share.
const ALL_MOMENTS: usize = 8192;
const MIN_MOMENTS: usize = 32;
const MAX_MOMENTS: usize = 2048;

/// A transaction that has ended, or that is still open where the log stops.
pub struct Ended<'a> {
    pub(super) transaction: &'a OpenTransaction,
    /// `None` once the log has too many kinds.
    pub(super) kind: Option<KindId>,
    pub(super) last_event: u64,
}

/// Hears of each transaction, in the order in which they end.
pub trait Observer {
    fn ended(&mut self, _ended: &Ended) {}

    /// Why it can't go on, if it can't. This is asked every so often.
    fn refusal(&self) -> Option<String> {
        None
    }
}

/// A replay alone needs no observer.
impl Observer for () {}

pub struct Tracker<'a> {
    inputs: ReplayInputs,
    observer: &'a mut dyn Observer,
    classifier: Classifier,
    now: Instant,
    /// By lane.
    open: Vec<OpenTransaction>,
    free_lanes: Vec<Lane>,
    /// One for each subscription and, last, one for all tables, unless the only subscription has
    /// them all.
    levels: Vec<Level>,
    levels_of: ByTable<SmallVec<[usize; 3]>>,
    remembered: Remembered,
    /// How many of those there may be before the ones that nothing shows are forgotten.
    max_remembered: usize,
    overlaps: Overlaps,
    /// By kind, the rows of its longest transaction.
    most_rows: Vec<Count>,
    largest: Vec<Transaction>,
}

impl<'a> Tracker<'a> {
    pub fn new(inputs: ReplayInputs, observer: &'a mut dyn Observer) -> Self {
        let mut names = inputs.subscriptions.raw.clone();
        let mut levels_of: ByTable<SmallVec<[usize; 3]>> = inputs
            .tables
            .iter()
            .map(|table| table.subscriptions.iter().map(|id| id.0).collect())
            .collect();
        if names.len() > 1 || levels_of.iter().any(SmallVec::is_empty) {
            for levels in &mut levels_of {
                levels.push(names.len());
            }
            names.push(Name::new("All tables"));
        }
        let moments = (ALL_MOMENTS / names.len()).clamp(MIN_MOMENTS, MAX_MOMENTS);
        let levels = names.into_iter().map(|name| Level::new(name, moments));
        Self {
            observer,
            classifier: Classifier::new(inputs.names.clone(), &inputs.kinds),
            now: Instant::default(),
            open: vec![],
            free_lanes: vec![],
            levels: levels.collect(),
            levels_of,
            remembered: Remembered::default(),
            max_remembered: ALL_MOMENTS,
            overlaps: Overlaps::default(),
            most_rows: vec![],
            largest: vec![],
            inputs,
        }
    }

    pub fn refusal(&self) -> Option<String> {
        self.observer.refusal()
    }

    /// The events from here on are at this time.
    pub fn set_time(&mut self, time: LogTime) {
        self.now.time = Some(time);
    }

    pub fn begin(&mut self, ur: &[u8]) -> Lane {
        let lane = self.free_lanes.pop().unwrap_or(Lane(self.open.len()));
        if lane.0 == self.open.len() {
            self.open.push(OpenTransaction::default());
        }
        ur.clone_into(&mut self.open[lane.0].ur);
        lane
    }

    /// For the reader to name its plan and its job.
    pub fn transaction(&mut self, lane: Lane) -> &mut OpenTransaction {
        &mut self.open[lane.0]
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
        let transaction = &mut self.open[lane.0];
        if transaction.rows == 0 {
            transaction.start = self.now;
        }
        transaction.rows = transaction.rows.saturating_add(rows);
        transaction.bytes = transaction.bytes.saturating_add(bytes);
        let counts = transaction.tables.entry(table).or_default();
        counts.add(operation, rows);
        let id = transaction.id();
        for &at in &self.levels_of[table] {
            let level = &mut self.levels[at];
            level.add(self.now, lane, id, bytes);
            if level.timeline.is_stretch_over() {
                let timeline = &mut level.timeline;
                timeline.close_stretch(self.now, &self.open, &self.remembered);
            }
        }
    }

    /// It has no lane if the log shows nothing else of the transaction.
    pub fn end(&mut self, lane: Option<Lane>, ending: Ending) {
        self.now.event += 1;
        let Some(lane) = lane else {
            return;
        };
        if self.open[lane.0].rows > 0 {
            self.free(lane, ending);
        }
        self.open[lane.0].clear();
        self.free_lanes.push(lane);
    }

    fn free(&mut self, lane: Lane, ending: Ending) {
        let mut reached: SmallVec<[usize; 8]> = SmallVec::new();
        let mut is_shown = false;
        for &table in self.open[lane.0].tables.keys() {
            for &at in &self.levels_of[table] {
                let level = &mut self.levels[at];
                let Some(freed) = level.timeline.free(lane) else {
                    continue;
                };
                reached.push(at);
                is_shown |= freed.is_shown;
                if ending == Ending::Commit {
                    level.hold(freed.bytes, self.inputs.completed_groups);
                }
            }
        }
        self.note(lane, self.now.event, Some(self.now), is_shown);
        for at in reached {
            let timeline = &mut self.levels[at].timeline;
            if timeline.is_stretch_over() {
                timeline.close_stretch(self.now, &self.open, &self.remembered);
            }
        }
        if self.remembered.len() > self.max_remembered {
            self.forget_what_is_not_shown();
        }
    }

    /// Notes what a transaction was. `end` is `None` if the log stops first.
    fn note(&mut self, lane: Lane, last_event: u64, end: Option<Instant>, is_shown: bool) {
        let transaction = &self.open[lane.0];
        let kind = self.classifier.classify(transaction);
        self.observer.ended(&Ended {
            transaction,
            kind,
            last_event,
        });
        if let Some(kind) = kind {
            self.overlaps.add(kind, transaction.start.event, last_event);
            if self.most_rows.len() <= kind.0 {
                self.most_rows.resize(kind.0 + 1, Count::ZERO);
            }
            self.most_rows[kind.0] = self.most_rows[kind.0].max(Count(transaction.rows));
        }
        let least_kept = self.largest.get(MAX_LARGEST - 1);
        let is_large = least_kept.is_none_or(|least| transaction.bytes > least.bytes.0);
        if !is_large && !is_shown {
            return;
        }
        let unit = match kind {
            Some(kind) => self.classifier.kind(kind).name.clone(),
            None => self.classifier.plan_of(transaction),
        };
        let summary = transaction.summary(unit, end);
        if is_large {
            let is_larger = |other: &Transaction| other.bytes >= summary.bytes;
            let rank = self.largest.partition_point(is_larger);
            self.largest.insert(rank, summary.clone());
            self.largest.truncate(MAX_LARGEST);
        }
        if is_shown {
            self.remembered.insert(transaction.id(), Arc::new(summary));
        }
    }

    fn forget_what_is_not_shown(&mut self) {
        let timelines = self.levels.iter().map(|level| &level.timeline);
        let shown: HashSet<_> = timelines.flat_map(|timeline| timeline.shown()).collect();
        self.remembered.retain(|id, _| shown.contains(id));
        self.max_remembered = 2 * shown.len() + ALL_MOMENTS;
    }

    pub fn finish(mut self, facts: LogFacts) -> Result<Replay, Overflow> {
        for level in &mut self.levels {
            let timeline = &mut level.timeline;
            timeline.close_stretch(self.now, &self.open, &self.remembered);
        }
        // Those that never end are open together, until after the log.
        let mut open_at_end = Count::ZERO;
        for lane in 0..self.open.len() {
            if self.open[lane].rows > 0 {
                open_at_end.0 += 1;
                self.note(Lane(lane), self.now.event + open_at_end.0, None, true);
            }
        }
        let levels = self.levels.into_iter();
        let spaces = levels.map(|level| level.finish(&self.remembered));
        Ok(Replay {
            spaces: spaces.collect::<Result<_, _>>()?,
            last: self.now,
            open_at_end,
            largest: self.largest,
            classifier: self.classifier,
            overlaps: self.overlaps,
            most_rows: self.most_rows,
            inputs: self.inputs,
            facts,
        })
    }
}
