//! Findings about the staging size.

use std::cmp::Reverse;

use foldhash::HashSet;

use crate::plan::codes;
use crate::plan::data::Plan;
use crate::plan::finding::Findings;
use crate::quantity::{Bytes, Ratio};
use crate::scenario::{
    Change, Owner, Period, Rows, StagingOptions, Subscription, Table, TableId, UnitId,
    UnitOfRecovery,
};
use crate::staging::{Keyword, Share, StagingPlan, cap, size_covering};
use crate::text::first_few;

pub(super) fn subscriptions(findings: &mut Findings, plan: &Plan) {
    findings.add_each(
        codes::PATTERN_MATCHES_NOTHING,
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
        codes::PATTERN_MATCHES_NOTHING,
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
        codes::ASSUMES_PERIODS,
        "See that a late job can't run into another period.",
        lowered,
        |staging| {
            let overlapping = staging.required_all_at_once;
            let size = size_covering(overlapping)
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
    let mut split = Vec::from_iter(
        scenario
            .units()
            .filter(|(id, _)| staging.units[*id].is_split()),
    );
    split.sort_by_key(|&(id, _)| Reverse(staging.units[id].volumes.whole));
    findings.add_each(
        codes::ASSUMES_COMMIT_CHANGE,
        "Configure it only once that program is changed.",
        split,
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
        codes::TABLE_NOT_SUBSCRIBED,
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

pub(super) fn unknown_tables(findings: &mut Findings, plan: &Plan) {
    let units = units_with_unknown_tables(plan);
    let names = units.iter().map(|&(unit, bytes)| {
        format!(
            "{} ({})",
            plan.scenario[unit].name.short(),
            bytes.in_words()
        )
    });
    let message = format!(
        "Rows of unknown tables count at the longest record that they may have. They hold most in {}.",
        first_few(names, 4)
    );
    let place = |&(unit, _): &(UnitId, _)| {
        let row = plan.scenario[unit]
            .changes
            .iter()
            .position(Change::lacks_table);
        Rows::Changes(unit).at(row.unwrap_or_default(), Change::TABLE)
    };
    findings.add(
        codes::TABLES_UNKNOWN,
        "Type in their tables in that order, or import a sheet of job and table.",
        units.first().map(|first| (place(first), message)),
    );
}

/// Gives the units whose tables are unknown, with what each adds to the size, largest first.
fn units_with_unknown_tables(plan: &Plan) -> Vec<(UnitId, Bytes)> {
    let Some(space) = plan.staging.as_ref().map(StagingPlan::deciding_space) else {
        return vec![];
    };
    let lacks_tables = |share: &&Share| {
        plan.scenario[share.unit]
            .changes
            .iter()
            .any(Change::lacks_table)
    };
    let largest = space.largest_backlog().map(|share| share.unit);
    let adds = |share: &Share| {
        let sets_backlog = largest == Some(share.unit) && plan.scenario.staging.covers_backlog();
        let backlog = if sets_backlog { share.backlog.0 } else { 0 };
        (share.unit, Bytes(share.held().0.saturating_add(backlog)))
    };
    let mut units = Vec::from_iter(space.shares.iter().filter(lacks_tables).map(adds));
    units.sort_by_key(|&(_, bytes)| Reverse(bytes));
    units
}

/// Gives the tables in the order of their first changes.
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
        // A log has work on every table, and it is kept in case the table is subscribed later.
        if plan.scenario[unit].is_imported() {
            continue;
        }
        for (change, bytes) in plan
            .workload()
            .unit_inputs(unit)
            .changes()
            .zip(&volume.terms)
        {
            if bytes.0 > 0 && change.subscriptions.is_empty() && unreported.remove(&change.table) {
                tables.push(change.table);
            }
        }
    }
    tables
}

pub(super) fn size(findings: &mut Findings, plan: &Plan, staging: &StagingPlan) {
    let required = staging.required;
    let size = staging.keyword.size;
    let default = Keyword::DEFAULT.size;
    let configured = plan.scenario.staging.configured.map(|given| given.size);
    let cause = plan.main_cause(staging);
    let at_least = if plan.is_lower_bound() {
        "at least "
    } else {
        ""
    };
    let case = |message: String| (Owner::Staging.at(StagingOptions::CONFIGURED), message);
    findings.add(
        codes::CONFIGURED_TOO_SMALL,
        &format!(
            "{cause} At the cap the engine ends the subscription: raise it to {at_least}{size}."
        ),
        configured.filter(|cap| required > cap.0).map(|cap| {
            case(format!(
                "The configured size, {cap}, is {}.",
                short_of(required, cap.0)
            ))
        }),
    );
    findings.add(
        codes::DEFAULT_TOO_SMALL,
        &format!("{cause} Raise it to {at_least}{size}, and then record that as `configured`."),
        (configured.is_none() && required > default.0).then(|| {
            case(format!(
                "The default, {default}, is {}.",
                short_of(required, default.0)
            ))
        }),
    );
    findings.add(
        codes::CAP_UNKNOWN,
        "Import a copy of the configuration member, or give its values as `configured`.",
        staging.mark_above_cap.map(|mark| {
            let cap = cap(&plan.scenario.staging);
            case(format!(
                "A mark of {} shows that a cap of {cap} is not in force.",
                mark.in_words()
            ))
        }),
    );
    // The rest say that the cap would do, which a lower bound can't show.
    if plan.is_lower_bound() {
        return;
    }
    let cap = cap(&plan.scenario.staging).0;
    findings.add(
        codes::NEAR_CAP,
        &format!("{cause} Keep the cap for now, but a little growth will pass it."),
        // Our own keyword is rounded up by at most a tenth, so it is always near.
        (required <= cap && required.wide() * 10 > cap.wide() * 9 && configured != Some(size))
            .then(|| {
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
        codes::LOWERS_CURRENT_SIZE,
        "Keep it: it is a cap, and takes no storage until it is used.",
        configured.filter(|cap| size.0 < cap.0).map(|cap| {
            case(format!(
                "The configured {cap} could be lowered as far as {size}."
            ))
        }),
    );
    let advice = if required > cap {
        "Raising the cap to that would do too."
    } else {
        "No change is needed."
    };
    findings.add(
        codes::DEFAULT_SUFFICES,
        advice,
        (size.0 < default.0).then(|| {
            case(format!(
                "The required bytes are within IBM's default, {default}."
            ))
        }),
    );
}

pub(super) fn backlog(findings: &mut Findings, plan: &Plan, staging: &StagingPlan) {
    let size = staging.keyword.size;
    let mut spaces = Vec::from_iter(staging.spaces.iter().zip(&plan.membership.names));
    spaces.retain(|(space, _)| space.with_backlog > size.0);
    spaces.sort_by_key(|(space, _)| Reverse(space.with_backlog));
    let in_force = cap(&plan.scenario.staging).0;
    let advice = if spaces
        .iter()
        .all(|(space, _)| space.with_backlog <= in_force)
    {
        "The cap in force holds that."
    } else {
        "If the target can fall behind, set `cover_backlog: true`."
    };
    findings.add_each(
        codes::BACKLOG_NOT_COVERED,
        advice,
        spaces,
        |(space, name)| {
            let unit = space.largest_backlog();
            let mut adds = Vec::from_iter(unit.map(|share| {
                format!(
                    "hold {} more of {}",
                    space.backlog.in_words(),
                    plan.scenario[share.unit].name.short()
                )
            }));
            if !plan.periods.is_empty() {
                adds.push("carry one period into the next".into());
            }
            let adds = if adds.is_empty() {
                "fall behind".into()
            } else {
                adds.join(" and ")
            };
            let message = format!(
                "In {}, a slow target could {adds}, making {}: {} more than {size}.",
                name.short(),
                space.with_backlog.in_words(),
                space.with_backlog.above(size.0).in_words()
            );
            (Owner::Staging.at(StagingOptions::COVER_BACKLOG), message)
        },
    );
}

pub(super) fn no_workload(findings: &mut Findings, plan: &Plan) {
    let scenario = &plan.scenario;
    let has_work = plan.staging.is_some() || scenario.compare.is_some() || scenario.load.is_some();
    findings.add(
        codes::NO_WORKLOAD,
        "Import a log or a sheet of changes.",
        (!has_work).then(|| {
            (
                Rows::Units.place(),
                "There is no unit, peak, compare or load, so there is nothing to check.".into(),
            )
        }),
    );
}

fn short_of(required: Bytes, size: Bytes) -> String {
    format!(
        "{} short of the {} required",
        required.above(size).in_words(),
        required.in_words()
    )
}
