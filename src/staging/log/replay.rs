//! What a replay finds.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::iter::zip;

use serde::Serialize;

use super::classifier::Classifier;
use super::inputs::ReplayInputs;
use super::level::{Crossing, SpaceHistory};
use super::summary::Transactions;
use super::transaction::Instant;
use super::transaction::KindId;
use crate::quantity::{Bytes, Count, LogTime, Overflow};
use crate::scenario::LowerBound;
use crate::scenario::{
    MeasuredOn, Name, ObservedPeak, Peak, PeakSource, Scenario, StagingOptions, SubscriptionId,
    UnitOfRecovery,
};
use crate::staging::engine::{Keyword, size_covering};
use crate::staging::size::plus_percent;

/// What the reading of a log found, besides its events.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LogFacts {
    /// Audit records don't say when a transaction committed, so its overlaps are understated.
    pub is_audit: bool,
    /// Anything else that may have kept a peak too low.
    pub doubts: Vec<(LowerBound, String)>,
    /// What else the user should know, in sentences.
    pub notes: Vec<String>,
    /// Why the times were left out, if there are some that can't be read.
    pub unreadable_time: Option<String>,
    pub skipped_tables: Vec<SkippedTable>,
    /// The rows of a refresh, which is no transaction.
    pub refresh_rows: Count,
    pub ignored_columns: Vec<String>,
}

impl LogFacts {
    /// Only the first doubt of each kind is kept.
    pub fn doubt(&mut self, why: LowerBound, words: String) {
        if self.doubts.iter().all(|(known, _)| *known != why) {
            self.doubts.push((why, words));
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SkippedTable {
    pub name: Name,
    pub rows: Count,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub inputs: ReplayInputs,
    pub facts: LogFacts,
    /// The log's last event.
    pub last: Instant,
    /// The log's first time and its latest, if it has times.
    pub span: Option<(LogTime, LogTime)>,
    /// When each day with events began.
    pub days: Vec<LogTime>,
    /// The transactions of which the log has only the end.
    pub open_at_start: Count,
    pub open_at_end: Count,
    pub ended: Count,
    /// The subscriptions of each large transaction that the log begins or ends inside.
    pub(super) cut: BTreeSet<SubscriptionId>,
    /// One for each subscription and, last, one for all tables, unless the only subscription has
    /// them all.
    pub spaces: Vec<SpaceHistory>,
    pub transactions: Transactions,
    /// A `PlanId` picks one of these names.
    pub plans: Vec<Name>,
    pub(super) classifier: Classifier,
}

impl Replay {
    pub fn subscriptions(&self) -> &[SpaceHistory] {
        &self.spaces[..self.inputs.subscriptions.len()]
    }

    pub fn all_tables(&self) -> &SpaceHistory {
        &self.spaces[self.spaces.len() - 1]
    }

    /// The kind that a unit stands for, if the log has any such transaction.
    pub fn kind_of(&self, unit: &UnitOfRecovery) -> Option<KindId> {
        let kind = self.classifier.kind_of(unit)?;
        (self.transactions.most_rows(kind).0 > 0).then_some(kind)
    }

    /// The subscription with the largest peak, or the first at a tie.
    pub fn fullest(&self) -> &SpaceHistory {
        let spaces = self.subscriptions().iter();
        let fullest = spaces.min_by_key(|space| Reverse(space.peak.held));
        fullest.unwrap_or(self.all_tables())
    }

    pub fn largest_with_backlog(&self) -> Bytes {
        let peaks = self.subscriptions().iter().map(|space| space.with_backlog);
        peaks.max().unwrap_or_default()
    }

    /// Only a log of over three days shows how fast commits push each other out of the space.
    pub fn shows_waiting(&self) -> bool {
        let is_long =
            |(first, last): (LogTime, LogTime)| last.0.saturating_sub(first.0) > 3 * LogTime::DAY;
        self.span.is_some_and(is_long) && !self.facts.is_audit
    }

    /// The keyword that gets through this log.
    pub fn keyword(&self, options: &StagingOptions) -> Result<Keyword, Overflow> {
        let peak = self.largest_with_backlog().wide();
        let required = Bytes::checked(plus_percent(peak, options.measured_margin_percent))?;
        Ok(Keyword {
            size: size_covering(required)?,
            groups: options.groups(),
        })
    }

    /// The subscriptions that passed the cap, the earliest first.
    pub fn crossings(&self) -> Vec<(&SpaceHistory, &Crossing)> {
        let spaces = self.subscriptions().iter();
        let mut crossings =
            Vec::from_iter(spaces.filter_map(|space| Some((space, space.crossing.as_ref()?))));
        crossings.sort_by_key(|(_, crossing)| crossing.at.event);
        crossings
    }

    pub fn is_lower_bound(&self) -> bool {
        !self.reasons_for_lower_bound().is_empty()
    }

    pub fn reasons_for_lower_bound(&self) -> Vec<String> {
        let audit = self.facts.is_audit.then_some(LowerBound::AuditRecords);
        let cut = (!self.cut.is_empty()).then_some(LowerBound::CutTransaction);
        let doubts = self.facts.doubts.iter().map(|(_, words)| words.clone());
        let reasons = audit.into_iter().chain(cut).map(LowerBound::reason);
        reasons.map(str::to_owned).chain(doubts).collect()
    }

    /// Notes for each subscription whether this log is whole. One that the log never touched keeps
    /// what it had, unless a skipped table may be its own.
    fn record_lower_bounds_in(&self, draft: &mut Scenario, last_day: MeasuredOn) {
        let audit = self.facts.is_audit.then_some(LowerBound::AuditRecords);
        let doubt = audit.or(self.facts.doubts.first().map(|&(why, _)| why));
        let spaces = self.subscriptions().iter().zip((0..).map(SubscriptionId));
        for (subscription, (space, id)) in draft.listed_subscriptions().iter_mut().zip(spaces) {
            let patterns = &subscription.tables.0;
            let is_own = |table: &SkippedTable| patterns.iter().any(|own| own.matches(&table.name));
            let awaits_a_later_log = subscription.lower_bound == Some(LowerBound::MarkAtCap)
                && !subscription.is_after_its_marks(last_day);
            if self.facts.skipped_tables.iter().any(is_own) {
                subscription.lower_bound = Some(LowerBound::SkippedTable);
            } else if space.with_backlog.0 > 0 && !awaits_a_later_log {
                let cut = self.cut.contains(&id).then_some(LowerBound::CutTransaction);
                subscription.lower_bound = doubt.or(cut);
            }
        }
    }

    fn last_day(&self) -> Option<MeasuredOn> {
        self.time_of(self.last).map(|time| MeasuredOn(time.date()))
    }

    /// Fails if the log has many transactions and none ends, since its figures then mean nothing.
    pub fn require_ends(&self) -> Result<(), String> {
        const MANY: Count = Count(10);
        if self.ended.0 > 0 || self.open_at_end < MANY {
            return Ok(());
        }
        Err(format!(
            "none of the log's {} ends. Its commit rows may have been left out, or its commits may \
             be in a column that wasn't read: name that with --column commit_position=HEADING, or \
             the word for a commit with --op WORD=commit",
            self.open_at_end.of("transaction")
        ))
    }

    /// Gives `None` if the log has no times, or any that can't be read.
    pub fn time_of(&self, instant: Instant) -> Option<LogTime> {
        instant
            .time
            .filter(|_| self.facts.unreadable_time.is_none())
    }

    /// Records each subscription's peak with backlog, dated by the log or else `today`.
    pub fn record_in(&self, draft: &mut Scenario, today: MeasuredOn) -> Result<(), String> {
        if self.facts.is_audit {
            return Err(
                "audit records give only a lower bound, so their peak can't be recorded as a \
                 measurement"
                    .into(),
            );
        }
        self.record_lower_bounds_in(draft, self.last_day().unwrap_or(today));
        for (row, space) in self.subscriptions().iter().enumerate() {
            // A subscription that the log never touched hasn't been measured.
            if space.with_backlog.0 > 0 {
                self.record_floor_in(draft, SubscriptionId(row), today);
            }
        }
        Ok(())
    }

    /// Records each subscription's largest peak with backlog in each month, as history. A log with
    /// no times counts for `today`, unless a replay has shown as much before.
    pub fn record_months_in(&self, draft: &mut Scenario, today: MeasuredOn) {
        self.record_lower_bounds_in(draft, self.last_day().unwrap_or(today));
        for (subscription, space) in zip(draft.listed_subscriptions(), self.subscriptions()) {
            for &(day, bytes) in &space.days {
                subscription.record_for_month(peak(
                    MeasuredOn(day.date()),
                    bytes,
                    PeakSource::Import,
                ));
            }
            if space.with_backlog > subscription.replayed_peak().unwrap_or_default() {
                subscription.record_for_month(peak(today, space.with_backlog, PeakSource::Import));
            }
        }
    }

    /// Records a subscription's peak with backlog as a floor for its size.
    pub fn record_floor_in(&self, draft: &mut Scenario, id: SubscriptionId, today: MeasuredOn) {
        let date = self.last_day().unwrap_or(today);
        let floor = peak(date, self.spaces[id.0].with_backlog, PeakSource::Replay);
        draft.listed_subscriptions()[id.0].record(floor);
    }
}

fn peak(date: MeasuredOn, bytes: Bytes, source: PeakSource) -> Peak {
    Peak {
        date,
        bytes: ObservedPeak(bytes),
        source,
    }
}
