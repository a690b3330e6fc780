//! The report's charts.

use std::cmp::Reverse;

use crate::plan::Plan;
use crate::quantity::{Bytes, Count, Ratio};
use crate::report::document::{Bar, Block, Chart};
use crate::scenario::Name;
use crate::staging::{Cause, StagingPlan, Trend, cap};

const MAX_BARS: usize = 12;

pub fn charts(plan: &Plan) -> impl Iterator<Item = Chart> {
    let mut charts = Vec::new();
    if let Some(staging) = &plan.staging {
        let when = plan.membership.names[staging.deciding].short();
        let units = staging.unit_causes(staging.deciding);
        let tables = staging.table_causes(plan.workload(), staging.deciding);
        let [by_unit, by_table] =
            ["unit of recovery", "table"].map(|by| format!("{when}, by {by}"));
        charts.push(subscriptions(plan, staging));
        charts.push(shares(by_unit, &units, |id| &plan.scenario[id].name));
        charts.push(shares(by_table, &tables, |id| &plan.scenario[id].name));
    }
    charts.extend(windows(plan));
    charts.into_iter().filter(|chart| !chart.bars.is_empty())
}

/// Charts the trends of the subscriptions with the highest peaks.
pub fn trends(plan: &Plan) -> Option<Block> {
    const MAX_LINES: usize = 5;
    let subscriptions = plan.scenario.subscriptions.iter();
    let mut trends = Vec::from_iter(subscriptions.map(|row| (row.name.clone(), Trend::new(row))));
    trends.retain(|(_, trend)| trend.months.len() > 1);
    trends.sort_by_key(|(_, trend)| Reverse(trend.largest()));
    trends.truncate(MAX_LINES);
    (!trends.is_empty()).then(|| Block::Trends(trends, cap(&plan.scenario.staging)))
}

fn shares<'a, Id: Copy>(
    title: String,
    causes: &[Cause<Id>],
    name: impl Fn(Id) -> &'a Name,
) -> Chart {
    let bar = |label: String, bytes: Bytes, share: Ratio| Bar {
        label,
        length: share,
        value: format!("{} ({share})", bytes.in_words()),
    };
    let sum = |causes: &[Cause<Id>]| causes.iter().map(|cause| cause.bytes.0).sum();
    let (largest, rest) = causes.split_at(causes.len().min(MAX_BARS));
    let named = |cause: &Cause<Id>| bar(name(cause.id).to_string(), cause.bytes, cause.share);
    let mut bars = Vec::from_iter(largest.iter().map(named));
    if !rest.is_empty() {
        let label = Count::from(rest.len()).of("other");
        let share = Ratio::new(sum(rest), sum(causes));
        bars.push(bar(label, Bytes(sum(rest)), share));
    }
    Chart {
        title,
        bars,
        limit: None,
    }
}

fn subscriptions(plan: &Plan, staging: &StagingPlan) -> Chart {
    let cap = cap(&plan.scenario.staging);
    let label = format!("cap {cap}");
    let cap = cap.0;
    let length = |bytes: Bytes| Ratio::new(bytes.0, cap.max(staging.required).0);
    let spaces = plan.membership.names.iter().zip(&staging.spaces);
    let bars = spaces.map(|(name, space)| Bar {
        label: name.to_string(),
        length: length(space.required()),
        value: space.required().in_words().to_string(),
    });
    Chart {
        title: "Required bytes, by subscription".into(),
        bars: bars.collect(),
        limit: Some((label, length(cap))),
    }
}

fn windows(plan: &Plan) -> Option<Chart> {
    let compare = plan.compare.ready()?;
    compare.runs.iter().find(|run| run.bins.is_some())?;
    let most_bytes = compare.runs.iter().map(|run| run.reading.bytes.0).max()?;
    let has_windows = compare.runs.iter().all(|run| run.fullness.is_some());
    let bars = compare.runs.iter().enumerate().map(|(at, run)| {
        let bytes = run.reading.bytes;
        let (length, value) = match run.fullness.zip(run.time).filter(|_| has_windows) {
            Some((fullness, time)) => (fullness, format!("{time} ({fullness})")),
            None => (
                Ratio::new(bytes.0, most_bytes),
                bytes.in_words().to_string(),
            ),
        };
        Bar {
            label: compare.cycle.label(at),
            length,
            value,
        }
    });
    Some(Chart {
        title: if has_windows {
            "Compare windows used".into()
        } else {
            "Bytes compared, by run".into()
        },
        bars: bars.collect(),
        limit: has_windows.then(|| ("the window".into(), Ratio::new(1, 1))),
    })
}
