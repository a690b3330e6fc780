//! The report's charts.

use std::cmp::Reverse;

use crate::plan::Plan;
use crate::quantity::{Bytes, Count, Ratio};
use crate::report::document::{Bar, Chart};
use crate::report::explain::staging::limit;
use crate::scenario::Name;
use crate::staging::StagingPlan;

const MOST_BARS: usize = 12;

pub fn charts(plan: &Plan) -> impl Iterator<Item = Chart> {
    let scenario = &plan.scenario;
    let sized = plan.staging.iter().flat_map(|staging| {
        let units = scenario
            .units_of_recovery
            .iter()
            .map(|unit| &unit.name)
            .zip(staging.unit_totals.iter().copied());
        let tables = scenario
            .tables
            .iter()
            .map(|table| &table.name)
            .zip(staging.table_totals(plan.workload()));
        [
            shares(
                "Share of TotalChangeVolume, by unit of recovery",
                staging,
                units.collect(),
            ),
            shares(
                "Share of TotalChangeVolume, by table",
                staging,
                tables.collect(),
            ),
            subscriptions(plan, staging),
        ]
    });
    sized
        .chain(windows(plan))
        .filter(|chart| !chart.bars.is_empty())
}

fn shares(title: &'static str, staging: &StagingPlan, mut parts: Vec<(&Name, Bytes)>) -> Chart {
    parts.retain(|(_, bytes)| bytes.0 > 0);
    parts.sort_by_key(|&(_, bytes)| Reverse(bytes));
    let bar = |label: String, bytes: Bytes| Bar {
        label,
        length: staging.share_of(bytes),
        value: format!("{} ({})", bytes.in_words(), staging.share_of(bytes)),
    };
    let rest = parts.split_off(parts.len().min(MOST_BARS));
    let mut bars: Vec<Bar> = parts
        .into_iter()
        .map(|(name, bytes)| bar(name.to_string(), bytes))
        .collect();
    if !rest.is_empty() {
        bars.push(bar(
            Count::from(rest.len()).of("other"),
            Bytes(rest.iter().map(|(_, bytes)| bytes.0).sum()),
        ));
    }
    Chart {
        title,
        bars,
        limit: None,
    }
}

fn subscriptions(plan: &Plan, staging: &StagingPlan) -> Chart {
    let (cap, size, which) = limit(plan, staging);
    let label = format!("{which} {size}");
    let length = |bytes: Bytes| Ratio::new(bytes.0, cap.max(staging.required).0);
    let spaces = plan.membership.names.iter().zip(&staging.spaces);
    let bars = spaces.map(|(name, space)| Bar {
        label: name.to_string(),
        length: length(space.required),
        value: space.required.in_words().to_string(),
    });
    Chart {
        title: "Required bytes, by subscription",
        bars: bars.collect(),
        limit: Some((label, length(cap))),
    }
}

fn windows(plan: &Plan) -> Option<Chart> {
    let (section, compare) = plan.compare_section()?;
    compare.runs.iter().find(|run| run.bins.is_some())?;
    let most_bytes = compare.runs.iter().map(|run| run.reading.bytes.0).max()?;
    let has_windows = compare.runs.iter().all(|run| run.fullness.is_some());
    let bars = section.runs.iter().zip(&compare.runs).map(|(given, run)| {
        let (length, value) = match run.fullness.zip(run.time).filter(|_| has_windows) {
            Some((fullness, time)) => (fullness, format!("{time} ({fullness})")),
            None => (
                Ratio::new(run.reading.bytes.0, most_bytes),
                run.reading.bytes.in_words().to_string(),
            ),
        };
        Bar {
            label: given.day.to_string(),
            length,
            value,
        }
    });
    Some(Chart {
        title: if has_windows {
            "Compare windows used"
        } else {
            "Bytes compared, by run"
        },
        bars: bars.collect(),
        limit: has_windows.then(|| ("the window".into(), Ratio::new(1, 1))),
    })
}
