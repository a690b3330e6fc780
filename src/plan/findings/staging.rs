//! Findings about the staging size.

use super::Topic::Staging;
use super::{Code, Findings, Level};
use crate::plan::Plan;
use crate::scenario::{Owner, Rows, StagingOptions, Subscription, Table, UnitOfRecovery};
use crate::staging::{StageSize, StagingPlan};

pub(super) fn subscriptions(findings: &mut Findings, plan: &Plan) {
    findings.add_each(
        Staging.code(Level::Error, "pattern-matches-nothing"),
        "Correct the pattern or add the table: until then the size may be too small.",
        &plan.membership.unmatched,
        |(at, pattern)| {
            let message = format!(
                "`{pattern}` in subscription {} matches no table.",
                plan.membership.names[*at]
            );
            (Rows::Subscriptions.at(*at, Subscription::TABLES), message)
        },
    );
}

pub(super) fn inputs(findings: &mut Findings, plan: &Plan, staging: &StagingPlan) {
    let scenario = &plan.scenario;
    findings.add_each(
        Code::ASSUMES_COMMIT_CHANGE,
        "Configure it only once that program is changed.",
        scenario
            .units_of_recovery
            .iter()
            .enumerate()
            .filter(|(at, _)| staging.units[*at].is_split()),
        |(at, unit)| {
            let rows = unit.commit_every.unwrap_or_default().of("row");
            let message = format!(
                "This size assumes a program change: that {} commits every {rows}.",
                unit.name
            );
            (Rows::Units.at(at, UnitOfRecovery::COMMIT_EVERY), message)
        },
    );

    let observed = staging.spaces.iter().enumerate();
    let observed = observed
        .filter_map(|(at, space)| Some((at, space.observed_peak?, space.most_explained(scenario))));
    findings.add_each(
        Staging.code(Level::Error, "observed-above-formula"),
        "The inputs are too low: look for a missing unit of recovery, or import a trace.",
        observed.filter(|(_, peak, explained)| peak > explained),
        |(at, peak, explained)| {
            let name = &plan.membership.names[at];
            let message = format!(
                "{name} peaked at {peak} bytes, but its total plus backlog is only {explained}."
            );
            (
                Rows::Subscriptions.at(at, Subscription::OBSERVED_PEAK),
                message,
            )
        },
    );

    let mut unsubscribed: Vec<bool> = (0..scenario.tables.len())
        .map(|table| plan.membership.subscriptions_of(table).is_empty())
        .collect();
    if unsubscribed.contains(&true) {
        let terms = staging
            .units
            .iter()
            .enumerate()
            .flat_map(|(at, unit)| plan.links.tables_of(at).iter().zip(&*unit.terms));
        findings.add_each(
            Staging.code(Level::Warning, "table-not-subscribed"),
            "If it is replicated, add it to a subscription: its changes aren't in the size.",
            terms
                .filter(|&(&table, bytes)| bytes.0 > 0 && std::mem::take(&mut unsubscribed[table])),
            |(&table, _)| {
                let message = format!(
                    "{} is changed, but is in no subscription.",
                    scenario.tables[table].name
                );
                (Rows::Tables.at(table, Table::NAME), message)
            },
        );
    }
}

pub(super) fn size(findings: &mut Findings, plan: &Plan, staging: &StagingPlan) {
    let required = staging.required;
    let size = staging.keyword.size;
    let default = StageSize::DEFAULT;
    let configured = plan.scenario.staging.configured;
    let case = |message: String| (Owner::Staging.at(StagingOptions::CONFIGURED), message);
    findings.add(
        Staging.code(Level::Error, "configured-too-small"),
        "At the cap the engine ends the subscription. Raise the size, or fit the workload to it.",
        configured.filter(|cap| required > cap.0).map(|cap| {
            case(format!(
                "The configured size, {cap}, is below the {required} bytes required."
            ))
        }),
    );
    findings.add(
        Staging.code(Level::Warning, "default-too-small"),
        "Set the keyword, and record the size in force as `configured`.",
        (configured.is_none() && required > default.bytes()).then(|| {
            case(format!(
                "The default, {default}, is below the {required} bytes required."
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
            let backlog = space.backlog;
            let sum = space.with_backlog;
            let message = format!(
                "A slow target could add {backlog} to {name}, making {sum}: more than {size}."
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
