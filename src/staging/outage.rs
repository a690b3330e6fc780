//! Ours: the size with which to restart a subscription that stopped at its cap.

use std::cmp::Reverse;

use super::cap::{cap, mark_above_cap};
use super::engine::{Keyword, RowKind, size_covering};
use super::inputs::Workload;
use super::job_log::{JobLog, LongTransaction};
use super::size::plus_percent;
use crate::quantity::{Bytes, Decimal, LogTime, Overflow};
use crate::scenario::{Cap, SubscriptionId};

pub const RESTART_HEADROOM: Decimal = Decimal::whole(25);

/// A transaction is taken to be open from this long before a message about it until this long after.
const NEAR_A_MESSAGE: i64 = 15 * LogTime::MINUTE;

pub struct Restart {
    pub subscription: SubscriptionId,
    /// The cap in force or, if a mark has passed that, the mark.
    pub cap: Bytes,
    /// The time that was asked about, if there is a job log.
    pub time: Option<LogTime>,
    /// The transactions with a message near that time, largest first.
    pub writing: Vec<LongTransaction>,
    /// The most that those can hold, with each log record an update of the longest record.
    pub writing_bytes: Bytes,
    /// The time of the last message before those, if no transaction was writing.
    pub last_message: Option<LogTime>,
    pub bytes: Bytes,
    pub keyword: Keyword,
    pub stg64limit: Cap,
}

impl Restart {
    /// A restart reads the same log again, so the same transactions come. `required` is what the
    /// scenario requires anyway.
    pub fn new(
        workload: Workload,
        subscription: SubscriptionId,
        required: Bytes,
        logs: &[JobLog],
        time: Option<LogTime>,
    ) -> Result<Self, Overflow> {
        let Workload {
            scenario,
            membership,
            ..
        } = workload;
        let all = LongTransaction::all_in(logs);
        let is_near = |long: &&LongTransaction| {
            let near = long.first_time.0 - NEAR_A_MESSAGE..=long.last_time.0 + NEAR_A_MESSAGE;
            time.is_some_and(|time| near.contains(&time.0))
        };
        let mut writing = Vec::from_iter(all.iter().filter(is_near).cloned());
        writing.sort_by_key(|long| (Reverse(long.log_records), long.first_time));
        let lengths = membership.tables[subscription]
            .iter()
            .map(|&id| scenario[id].record_length);
        let update = RowKind::Update
            .cost(lengths.max().unwrap_or_default())
            .wide();
        let rows: u128 = writing.iter().map(|long| u128::from(long.bound())).sum();
        let writing_bytes = Bytes::checked(rows.saturating_mul(update))?;

        let cap = mark_above_cap(scenario).unwrap_or(cap(&scenario.staging).0);
        let needed = cap.wide() + cap.max(writing_bytes).wide();
        let bytes = Bytes::checked(plus_percent(needed, RESTART_HEADROOM))?.max(required);
        let keyword = Keyword {
            size: size_covering(bytes)?,
            groups: scenario.staging.groups(),
        };
        let earlier = all
            .iter()
            .map(|long| long.last_time)
            .filter(|&last| Some(last) < time);
        Ok(Self {
            subscription,
            cap,
            time,
            last_message: earlier.max().filter(|_| writing.is_empty()),
            writing,
            writing_bytes,
            bytes,
            keyword,
            stg64limit: keyword.stg64limit(membership.names.len()),
        })
    }
}
