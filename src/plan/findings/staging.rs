//! Findings about the staging size.

use foldhash::HashSet;

use crate::plan::Topic::Staging;
use crate::plan::data::Plan;
use crate::plan::finding::{Code, Findings, Level};
use crate::quantity::{Bytes, Ratio};
use crate::scenario::{
    Owner, Period, Rows, StagingOptions, Subscription, Table, TableId, UnitOfRecovery,
};
use crate::staging::{StageSize, StagingPlan};

pub(super) fn subscriptions(findings: &mut Findings, plan: &Plan) {
    findings.add_each(
        Code::pattern_matches_nothing(Staging),
        "Correct the pattern or add the table: until then the size may be too small.",
        &plan.membership.unmatched,
        |(id, pattern)| {
            let message = format!(
                "`{pattern}` in subscription {} matches no table.",
                plan.membership.names[*id]
            );
            (id.at(Subscription::TABLES), message)
        },
    );
}

pub(super) fn periods(findings: &mut Findings, plan: &Plan) {
    findings.add_each(
        Code::pattern_matches_nothing(Staging),
        "Correct the pattern: until then the period may lack a unit, and the size be too small.",
        &plan.periods.unmatched,
        |(id, pattern)| {
            let message = format!(
                "`{pattern}` in period {} matches no unit.",
                plan.periods.names[*id]
            );
            (Rows::Periods.at(id.0, Period::UNITS), message)
        },
    );
    let lowered = plan
        .staging
        .as_ref()
        .filter(|staging| staging.required < staging.required_all_at_once);
    findings.add_each(
        Code::ASSUMES_PERIODS,
        "See that a late job can't run into another period.",
        lowered,
        |staging| {
            let overlapping = staging.required_all_at_once;
            let size = StageSize::covering(overlapping)
                .map(|size| format!(", so {size}"))
                .unwrap_or_default();
            let message = format!(
                "This size assumes that periods never overlap. If they all do, {} is \
                 required{size}.",
                overlapping.in_words()
            );
            (Rows::Periods.place(), message)
        },
    );
}

pub(super) fn inputs(findings: &mut Findings, plan: &Plan, staging: &StagingPlan) {
    let scenario = &plan.scenario;
    findings.add_each(
        Code::ASSUMES_COMMIT_CHANGE,
        "Configure it only once that program is changed.",
        scenario
            .units()
            .filter(|(id, _)| staging.units[*id].is_split()),
        |(id, unit)| {
            let rows = unit.commit_every.unwrap_or_default().of("row");
            let message = format!(
                "This size assumes a program change: that {} commits every {rows}.",
                unit.name
            );
            (id.at(UnitOfRecovery::COMMIT_EVERY), message)
        },
    );

    findings.add_each(
        Staging.code(Level::Warning, "table-not-subscribed"),
        "If it is replicated, add it to a subscription: its changes aren't in the size.",
        changed_but_unsubscribed(plan, staging),
        |table| {
            let message = format!(
                "{} is changed, but is in no subscription.",
                scenario[table].name
            );
            (table.at(Table::NAME), message)
        },
    );
}

/// In the order of their first changes.
fn changed_but_unsubscribed(plan: &Plan, staging: &StagingPlan) -> Vec<TableId> {
    let ids = plan.scenario.tables().map(|(id, _)| id);
    let mut unreported: HashSet<TableId> = ids
        .filter(|&id| plan.membership.subscriptions_of(id).is_empty())
        .collect();
    let mut tables = Vec::new();
    for (unit, volume) in staging.units.iter_enumerated() {
        if unreported.is_empty() {
            break;
        }
        for (table, bytes) in plan.links.tables_of(unit).iter().zip(&volume.terms) {
            if bytes.0 > 0 && unreported.remove(table) {
                tables.push(*table);
            }
        }
    }
    tables
}

pub(super) fn size(findings: &mut Findings, plan: &Plan, staging: &StagingPlan) {
    let required = staging.required;
    let size = staging.keyword.size;
    let default = StageSize::DEFAULT;
    let configured = plan.scenario.staging.configured;
    let cause = plan.main_cause(staging);
    let case = |message: String| (Owner::Staging.at(StagingOptions::CONFIGURED), message);
    findings.add(
        Code::CONFIGURED_TOO_SMALL,
        &format!(
            "{cause} At the cap the engine ends the subscription: raise the size, or fit the \
             workload to it."
        ),
        configured.filter(|cap| required > cap.0).map(|cap| {
            case(format!(
                "The configured size, {cap}, is {}.",
                short_of(required, cap.0)
            ))
        }),
    );
    findings.add(
        Code::DEFAULT_TOO_SMALL,
        &format!("{cause} Set the keyword, and record the size in force as `configured`."),
        (configured.is_none() && required > default.bytes()).then(|| {
            case(format!(
                "The default, {default}, is {}.",
                short_of(required, default.bytes())
            ))
        }),
    );
    let cap = configured.map_or(default.bytes(), |cap| cap.0);
    findings.add(
        Staging.code(Level::Note, "near-cap"),
        &format!(
            "{cause} A little growth will pass it: raise the size now, or fit the workload to less."
        ),
        (required <= cap && required.wide() * 10 > cap.wide() * 9).then(|| {
            let whose = if configured.is_some() {
                "configured"
            } else {
                "default"
            };
            case(format!(
                "The required bytes are {} of the {whose} size.",
                Ratio::new(required.0, cap.0)
            ))
        }),
    );
    findings.add(
        Staging.code(Level::Warning, "lowers-current-size"),
        "Keep the current size unless storage is short and you trust every input.",
        configured.filter(|cap| size.bytes() < cap.0).map(|cap| {
            case(format!(
                "The recommended size, {size}, is below the configured {cap}."
            ))
        }),
    );
    findings.add_each(
        Code::BACKLOG_NOT_COVERED,
        "If the target can fall behind, set `cover_backlog: true`.",
        staging
            .spaces
            .iter()
            .zip(&plan.membership.names)
            .filter(|(space, _)| space.with_backlog > size.bytes()),
        |(space, name)| {
            let name = name.short();
            let carried = if plan.periods.is_empty() || plan.periods.are_apart {
                ""
            } else {
                " and carry one period into the next"
            };
            let message = format!(
                "A slow target could add {} to {name}{carried}, making {}: {} more than {size}.",
                space.backlog.in_words(),
                space.with_backlog.in_words(),
                space.with_backlog.above(size.bytes()).in_words()
            );
            (Owner::Staging.at(StagingOptions::COVER_BACKLOG), message)
        },
    );
    findings.add(
        Staging.code(Level::Note, "default-suffices"),
        "A lower cap only guards storage.",
        (size < default).then(|| case(format!("The default, {default}, is already enough."))),
    );
}

fn short_of(required: Bytes, size: Bytes) -> String {
    format!(
        "{} short of the {} required",
        required.above(size).in_words(),
        required.in_words()
    )
}
