//! JSON for scripts. Every key here is a public contract.

mod replay;
mod schedule;

pub use replay::replay;
pub use schedule::{catch_up, schedule};

use std::io;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::input::{ExportError, ExportInput};
use super::json_text::{self, print};
use crate::compare::ComparePlan;
use crate::load::LoadPlan;
use crate::plan::{Answer, Diff, Plan, WhatIfResult, WhatIfResults};
use crate::quantity::{Bytes, Count, Duration};
use crate::report::answers::{Checked, total_storage};
use crate::scenario::{Name, SubscriptionId, TableId, UnitId, Version};
use crate::staging::{Cause, Commits, Fit, MonthsLeft, Restart, StagingPlan, cap};

const MAX_CAUSES: usize = 10;

const MAX_QUESTIONS: usize = 10;
const MAX_MISSED_RANGES: usize = 100;

fn list<T>(items: impl IntoIterator<Item = T>, each: impl FnMut(T) -> Value) -> Value {
    items.into_iter().map(each).collect()
}

/// An object whose last key is a list that can run to gigabytes, so each item is worked out as it is
/// written. It holds the other keys, that key, the number of items, and a way to make each.
struct WithLongList<'a>(Value, &'static str, usize, Box<dyn Fn(usize) -> Value + 'a>);

impl Serialize for WithLongList<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        for (key, value) in self.0.as_object().into_iter().flatten() {
            object.serialize_entry(key, value)?;
        }
        object.serialize_entry(self.1, &Items(self))?;
        object.end()
    }
}

struct Items<'a>(&'a WithLongList<'a>);

impl Serialize for Items<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.0.2).map(&self.0.3))
    }
}

#[derive(Serialize)]
struct Export<'a> {
    version: Count,
    generator: &'static str,
    name: &'a Option<String>,
    staging: Option<WithLongList<'a>>,
    compare: Option<WithLongList<'a>>,
    load: Option<Value>,
    what_ifs: Value,
    findings: Value,
}

pub(super) fn write_plan(out: &mut dyn io::Write, input: &ExportInput) -> Result<(), ExportError> {
    let plan = &*input.plan;
    let export = Export {
        version: Version::CURRENT,
        generator: env!("CARGO_PKG_NAME"),
        name: &plan.scenario.name,
        staging: plan.staging.as_ref().map(|sized| staging(plan, sized)),
        compare: plan.compare.ready().map(|own| compare(plan, own)),
        load: plan.load.ready().map(load),
        what_ifs: cases_beside(plan, &WhatIfResults::new(plan).complete()?),
        findings: findings(plan),
    };
    Ok(json_text::write(out, &export)?)
}

fn staging<'a>(plan: &'a Plan, staging: &'a StagingPlan) -> WithLongList<'a> {
    let figures = json!({
        "action": plan.action(),
        "cap_bytes": cap(&plan.scenario.staging).0,
        "total_change_volume": staging.total_change_volume,
        "practical_estimate_bytes": staging.estimate.bytes,
        "required_bytes": staging.required,
        "deciding_subscription": plan.membership.names[staging.deciding],
        "basis": plan.scenario.staging.basis.to_string(),
        "required_bytes_by_formula": staging.required_by_formula,
        "recommended_bytes": staging.recommended(),
        "keyword": staging.keyword.to_string(),
        "advised_keyword": staging.answer.to_string(),
        "formula_keyword": staging.formula_keyword.to_string(),
        "stg64limit_bytes": staging.stg64limit.0,
        "auxiliary_slots": staging.auxiliary.slots,
        "auxiliary_cylinders": staging.auxiliary.cylinders,
        "months_until_full": staging.months_left(&plan.scenario).map(MonthsLeft::months),
        "questions": questions(plan),
        "units": list(plan.scenario.units(), |(at, unit)| json!({
            "name": unit.name,
            "concurrency": unit.concurrency,
            "waiting": unit.waiting,
            "change_volume": staging.units[at].volumes.change_volume,
            "total_bytes": staging.unit_totals[at],
        })),
    });
    let each = move |at| subscription(plan, staging, SubscriptionId(at));
    WithLongList(
        figures,
        "subscriptions",
        staging.spaces.len(),
        Box::new(each),
    )
}

fn questions(plan: &Plan) -> Value {
    list(plan.questions.iter().take(MAX_QUESTIONS), |question| {
        json!({
            "unit": plan.scenario[question.unit].name,
            "asks": question.asks,
            "saves_at_most_bytes": question.saves_at_most,
        })
    })
}

fn subscription(plan: &Plan, staging: &StagingPlan, id: SubscriptionId) -> Value {
    let space = &staging.spaces[id];
    let listed = plan.scenario.subscription(id);
    let observed = listed.and_then(|row| row.observed_peak);
    let units = staging.unit_causes(id);
    let tables = staging.table_causes(plan.workload(), id);
    let part = |name: &Name, bytes: Bytes| json!({"name": name, "bytes": bytes});
    let unit = |cause: &Cause<UnitId>| part(&plan.scenario[cause.id].name, cause.bytes);
    let table = |cause: &Cause<TableId>| part(&plan.scenario[cause.id].name, cause.bytes);
    let trend = plan.trend(id);
    json!({
        "name": plan.membership.names[id],
        "total_change_volume": space.total(),
        "retained_bytes": space.retained(),
        "backlog_bytes": space.backlog(),
        "observed_peak_bytes": observed.map(|peak| peak.0),
        "measured_peak_bytes": space.measured_peak,
        "required_bytes": space.required(),
        "trend_percent_per_year": trend.percent_per_year(),
        "months_until_cap": plan.forecast(id, cap(&plan.scenario.staging)).map(|own| own.left.months()),
        "top_units": list(units.iter().take(MAX_CAUSES), unit),
        "top_tables": list(tables.iter().take(MAX_CAUSES), table),
    })
}

fn compare<'a>(plan: &'a Plan, compare: &'a ComparePlan) -> WithLongList<'a> {
    let figures = json!({
        "covered_records": compare.outcome.coverage.covered,
        "missed_records": compare.outcome.coverage.missed,
        "missed_records_with_none": compare.missed_with_none(),
        "weeks_until_overrun": compare.overrun.map(|(weeks, _)| weeks),
        "runs": list(&compare.runs, |run| json!({
            "day_offset": run.offset,
            "first": run.bins.map(|bins| bins.first),
            "last": run.bins.map(|bins| bins.last),
            "records": run.reading.records,
            "bytes": run.reading.bytes,
            "repositions": run.reading.repositions,
            "seconds": run.time.map(Duration::seconds),
        })),
    });
    let each = move |at: usize| {
        let member = &compare.cycle.members[at];
        let coverage = compare.members[at];
        let cost = compare.cycle.cost_of(at);
        let ranges = compare.cycle.missed_ranges(member, MAX_MISSED_RANGES);
        json!({
            "name": plan.scenario[member.table].name,
            "covered_records": coverage.covered,
            "missed_records": coverage.missed,
            "missed_range_count": coverage.missed_ranges,
            "missed_ranges": list(ranges, |range| json!([range.first, range.last])),
            "bytes": cost.bytes,
            "seconds": cost.time.map(Duration::seconds),
        })
    };
    WithLongList(figures, "tables", compare.members.len(), Box::new(each))
}

fn load(load: &LoadPlan) -> Value {
    let timing = load.timing.as_ref();
    json!({
        "input_records_per_message": load.input.records,
        "input_block_bytes": load.input.bytes,
        "output_records_per_message": load.output.records,
        "output_block_bytes": load.output.bytes,
        "processes": load.processes,
        "seconds": timing.map(|timing| timing.time.seconds()),
        "bottleneck": timing.map(|timing| timing.bottleneck),
        "advised_workers": timing.and_then(|timing| timing.advised_workers),
    })
}

fn findings(plan: &Plan) -> Value {
    list(&plan.findings, |finding| {
        json!({
            "level": finding.level().to_string(),
            "code": finding.code.name,
            "message": finding.message,
            "advice": finding.advice,
            "place": finding.place.to_string(),
        })
    })
}

fn total_change_volume(plan: &Plan) -> Option<Bytes> {
    Some(plan.staging.as_ref()?.total_change_volume)
}

fn formula_keyword(plan: &Plan) -> Option<String> {
    Some(plan.staging.as_ref()?.formula_keyword.to_string())
}

/// The base has no name.
fn column(name: Option<&Name>, answer: Option<&Answer>) -> Value {
    json!({
        "name": name,
        "required_bytes": answer.map(|answer| answer.required),
        "keyword": answer.map(|answer| answer.keyword.to_string()),
        "total_change_volume": answer.map(|answer| answer.total_change_volume),
        "formula_keyword": answer.map(|answer| answer.formula_keyword.to_string()),
        "stg64limit_bytes": answer.map(|answer| answer.stg64limit.0),
        "deciding_subscription": answer.map(|answer| &answer.subscription),
        "is_decided_by_peak": answer.is_some_and(|answer| answer.is_decided_by_peak),
    })
}

fn cases_beside(base: &Plan, cases: &[&WhatIfResult]) -> Value {
    list(cases, |case| {
        let mut column = column(Some(&case.name), case.answer.as_ref());
        // Both sizes are below 2^63, so their difference fits.
        column["difference_bytes"] = json!(case.difference(base).0 as i64);
        column["cut_in_two"] = json!(case.split_units);
        column
    })
}

pub fn what_ifs(base: &Plan, cases: &[&WhatIfResult]) -> String {
    print(&json!({
        "base": column(None, base.answer().as_ref()),
        "what_ifs": cases_beside(base, cases),
        "findings": findings(base),
    }))
}

pub fn check(plan: &Plan) -> String {
    print(&json!({"action": plan.action(), "findings": findings(plan)}))
}

pub fn check_several(scenarios: &[Checked]) -> String {
    let each = |(file, checked): &Checked| {
        let plan = checked.as_ref().ok();
        let staging = plan.and_then(|plan| plan.staging.as_ref());
        json!({
            "file": file,
            "name": plan.map(|plan| &plan.scenario.name),
            "action": plan.map(Plan::action),
            "cap_bytes": plan.map(|plan| cap(&plan.scenario.staging).0),
            "required_bytes": staging.map(|staging| staging.required),
            "keyword": staging.map(|staging| staging.keyword.to_string()),
            "total_change_volume": plan.and_then(total_change_volume),
            "formula_keyword": plan.and_then(formula_keyword),
            "findings": plan.map_or(json!([]), findings),
            "error": checked.as_ref().err(),
        })
    };
    print(&json!({
        "scenarios": list(scenarios, each),
        "stg64limit_bytes": total_storage(scenarios),
    }))
}

pub fn fit(plan: &Plan, fit: &Fit) -> String {
    let commit =
        |own: &Commits| json!({"name": plan.scenario[own.unit].name, "commit_every": own.every});
    print(&json!({
        "fits_already": fit.fits_already,
        "budget_bytes": fit.budget,
        "units": list(fit.alone.iter_enumerated(), |(unit, alone)| json!({
            "name": plan.scenario[unit].name,
            "commit_every": alone.commit_every,
            "concurrency": alone.concurrency,
        })),
        "combined": fit.combined.as_ref().map(|all| list(all, commit)),
        "completed_groups": fit.completed_groups,
        "observed_peaks_over_budget": list(&fit.observed_over, |&at| json!(plan.membership.names[at])),
    }))
}

pub fn outage(plan: &Plan, restart: &Restart) -> String {
    print(&json!({
        "restart_bytes": restart.bytes,
        "restart_keyword": restart.keyword.to_string(),
        "total_change_volume": total_change_volume(plan),
        "formula_keyword": formula_keyword(plan),
        "stg64limit_bytes": restart.stg64limit.0,
        "jobs": list(&restart.writing, |long| json!({
            "plan": long.who.plan,
            "job": long.who.job,
            "log_records": long.log_records,
            "first_time": long.first_time.to_string(),
            "last_time": long.last_time.to_string(),
        })),
    }))
}

pub fn diff(old: &Plan, new: &Plan, diff: &Diff) -> String {
    let required = |plan: &Plan| -> Option<Bytes> { Some(plan.staging.as_ref()?.required) };
    let keyword = |plan: &Plan| Some(plan.staging.as_ref()?.keyword.to_string());
    print(&json!({
        "old_required_bytes": required(old),
        "new_required_bytes": required(new),
        "old_keyword": keyword(old),
        "new_keyword": keyword(new),
        "total_change_volume": total_change_volume(new),
        "formula_keyword": formula_keyword(new),
        "units": list(diff.units.iter().filter(|unit| unit.old_total != unit.new_total), |unit| {
            json!({"name": unit.name, "old_total_bytes": unit.old_total, "new_total_bytes": unit.new_total})
        }),
        "subscriptions": diff.subscriptions,
        "inputs": diff.inputs,
    }))
}
