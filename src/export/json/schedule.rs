//! What `schedule` gives to scripts.

use serde_json::{Value, json};

use crate::compare::ComparePlan;
use crate::compare::{CatchUp, Span};
use crate::export::json_text::print;
use crate::quantity::Duration;

use super::list;

fn run_to_do(run: usize, ranges: &[Span], time: Option<Duration>) -> Value {
    json!({
        "run": run + 1,
        "ranges": list(ranges, |bins| json!([bins.first, bins.last])),
        "seconds": time.map(Duration::seconds),
    })
}

pub fn schedule(compare: &ComparePlan, fits: bool) -> String {
    let runs = list(compare.runs.iter().enumerate(), |(at, run)| {
        run_to_do(at, run.bins.as_slice(), run.time)
    });
    print(&json!({"fits": fits, "runs": runs}))
}

pub fn catch_up(catch_up: &CatchUp) -> String {
    let runs = list(&catch_up.runs, |left| {
        run_to_do(left.run, &left.ranges, left.time)
    });
    print(&json!({"fits": catch_up.fits(), "runs": runs}))
}
