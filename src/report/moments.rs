//! The words for a moment in a log, and for its peak.

use crate::quantity::Count;
use crate::staging::{Instant, Replay};

/// Names a moment, such as "2026-03-31 23:15:02.123" or "event 1,200".
pub fn when(replay: &Replay, instant: Instant) -> String {
    match replay.time_of(instant) {
        Some(time) => time.in_words(),
        None => format!("event {}", Count(instant.event)),
    }
}

/// Names a moment without its date, where the log has only one.
pub fn briefly_when(replay: &Replay, instant: Option<Instant>) -> String {
    let Some(instant) = instant else {
        return "still open".into();
    };
    match (replay.time_of(instant), replay.last.time) {
        (Some(time), Some(last)) if time.date() == last.date() => time.clock(),
        _ => when(replay, instant),
    }
}

/// Gives the label of a replay's peak, which says so if the peak may have been more.
pub fn peak_label(replay: &Replay) -> &'static str {
    if replay.is_lower_bound() {
        "Peak, at least"
    } else {
        "Replayed peak"
    }
}
