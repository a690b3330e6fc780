//! What `replay` gives to scripts.

use serde_json::json;

use crate::export::json_text::print;
use crate::plan::{Plan, Verdict};
use crate::quantity::Bytes;
use crate::staging::{Crossing, Instant, Replay, SpaceHistory, Transaction, cap};

use super::{formula_keyword, list, total_change_volume};

pub fn replay(plan: &Plan, replay: &Replay) -> String {
    let time = |instant: Instant| Some(replay.time_of(instant)?.to_string());
    let transaction = |transaction: &Transaction, bytes: Bytes| {
        json!({
            "ur": transaction.ur.as_str(),
            "unit": transaction.unit,
            "job": Some(transaction.job.as_str()).filter(|job| !job.is_empty()),
            "rows": transaction.rows,
            "bytes": bytes,
            "start": time(transaction.start),
            "end": transaction.end.and_then(time),
            "start_event": transaction.start.event,
            "end_event": transaction.end.map(|end| end.event),
        })
    };
    let space = |space: &SpaceHistory| {
        json!({
            "name": space.name,
            "peak_bytes": space.peak.held,
            "peak_with_backlog_bytes": space.with_backlog,
        })
    };
    let over_cap = |(space, crossing): (&SpaceHistory, &Crossing)| {
        let cause = &crossing.cause;
        json!({
            "subscription": space.name,
            "cap_bytes": cap(&plan.scenario.staging).0,
            "event": crossing.at.event,
            "time": time(crossing.at),
            "peak_bytes": space.peak.held,
            "ur": cause.ur.as_str(),
            "unit": cause.unit,
            "plan": cause.plan,
            "job": Some(cause.job.as_str()).filter(|job| !job.is_empty()),
            "table": crossing.table,
            "is_still_open": cause.end.is_none(),
        })
    };
    let keyword = replay.keyword(&plan.scenario.staging).ok();
    let peak = &replay.all_tables().peak;
    print(&json!({
        "events": replay.last.event,
        "peak_bytes": peak.held,
        "peak_event": peak.at.event,
        "peak_time": time(peak.at),
        "is_lower_bound": replay.is_lower_bound(),
        "peak_with_backlog_bytes": replay.all_tables().with_backlog,
        "open_at_start": replay.open_at_start,
        "open_at_end": replay.open_at_end,
        "at_peak": peak.units,
        "largest_at_peak": list(&peak.transactions, |(open, held)| transaction(open, *held)),
        "too_small": Verdict::new(plan, replay).is_too_small(),
        "subscriptions": list(replay.subscriptions(), space),
        "largest": list(&replay.transactions.largest, |large| transaction(large, large.bytes)),
        "skipped_tables": replay.facts.skipped_tables,
        "refresh_rows": replay.facts.refresh_rows,
        "ignored_columns": replay.facts.ignored_columns,
        "over_cap": list(replay.crossings(), over_cap),
        "keyword_for_log": keyword.map(|keyword| keyword.to_string()),
        "total_change_volume": total_change_volume(plan),
        "formula_keyword": formula_keyword(plan),
    }))
}
