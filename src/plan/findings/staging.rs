//! Findings about the staging size.

use std::cmp::Reverse;

use foldhash::HashSet;

use crate::plan::codes;
use crate::plan::data::{Action, Plan};
use crate::plan::finding::Findings;
use crate::quantity::{Bytes, Ratio};
use crate::scenario::{Owner, Rows, StagingOptions, Subscription, Table, UnitOfRecovery};
use crate::staging::{Keyword, StagingPlan, cap, size_covering};
use crate::text::at_least;

/// Gives some bytes and their size for the keyword, such as "524 MB, so 550M".
pub(super) fn with_size(bytes: Bytes, between: &str) -> String {
    let size = size_covering(bytes).map(|size| format!(", so {size}"));
    format!("{}{between}{}", bytes.in_words(), size.unwrap_or_default())
}

pub(super) fn patterns(findings: &mut Findings, plan: &Plan) {
    let advice = "Correct the pattern or add the table: until then the size may be too small.";
    for (id, pattern) in &plan.membership.unmatched {
        let place = id.at(Subscription::TABLES);
        let name = &plan.membership.names[*id];
        let message = format!("`{pattern}` in subscription {name} matches no table.");
        findings.add(codes::PATTERN_MATCHES_NOTHING, place, message, advice);
    }
}

pub(super) fn inputs(findings: &mut Findings, plan: &Plan, staging: &StagingPlan) {
    let mut split = Vec::from_iter(plan.scenario.units());
    split.retain(|&(id, unit)| staging.units[id].is_split() && !unit.confirmed);
    split.sort_by_key(|&(id, _)| Reverse(staging.units[id].volumes.whole));
    let advice =
        "Configure it only once that program is changed. If it does so today, confirm the unit.";
    for (id, unit) in split {
        let name = &unit.name;
        let rows = unit.commit_every.unwrap_or_default().of("row");
        let message =
            format!("This size assumes a program change: that {name} commits every {rows}.");
        let place = id.at(UnitOfRecovery::COMMIT_EVERY);
        findings.add(codes::ASSUMES_COMMIT_CHANGE, place, message, advice);
    }

    let advice = "If it is replicated, add it to a subscription: its changes aren't in the size.";
    let mut reported = HashSet::default();
    // A log has work on every table, and an import keeps it in case the table is subscribed later.
    for (id, _) in plan
        .scenario
        .units()
        .filter(|(_, unit)| !unit.is_imported())
    {
        let changes = plan.workload().unit_inputs(id).changes();
        for (change, bytes) in changes.zip(&staging.units[id].terms) {
            if change.subscriptions.is_empty() && bytes.0 > 0 && reported.insert(change.table) {
                let name = &plan.scenario[change.table].name;
                let message = format!("{name} is changed, but is in no subscription.");
                let place = change.table.at(Table::NAME);
                findings.add(codes::TABLE_NOT_SUBSCRIBED, place, message, advice);
            }
        }
    }
}

pub(super) fn size(findings: &mut Findings, plan: &Plan, staging: &StagingPlan) {
    let required = staging.required;
    let size = staging.keyword.size;
    let cap = cap(&plan.scenario.staging);
    let default = Keyword::DEFAULT.size;
    let is_configured = plan.scenario.staging.configured.is_some();
    let place = Owner::Staging.at(StagingOptions::CONFIGURED);
    let cause = plan.main_cause(staging);
    if required > cap.0 {
        let [short, all] = [required.above(cap.0), required].map(Bytes::in_words);
        let short = format!("{cap}, is {short} short of the {all} required");
        let size = format!("{}{size}", at_least(plan.is_lower_bound()));
        if is_configured {
            let message = format!("The configured size, {short}.");
            let advice =
                format!("{cause} At the cap the engine ends the subscription: raise it to {size}.");
            findings.add(codes::CONFIGURED_TOO_SMALL, place, message, &advice);
        } else {
            let message = format!("The default, {short}.");
            let advice =
                format!("{cause} Raise it to {size}, and then record that as `configured`.");
            findings.add(codes::DEFAULT_TOO_SMALL, place, message, &advice);
        }
    }
    if let Some(mark) = staging.mark_above_cap.map(Bytes::in_words) {
        let message = format!("A mark of {mark} shows that a cap of {cap} is not in force.");
        let advice =
            "Import a copy of the configuration member, or give its values as `configured`.";
        findings.add(codes::CAP_UNKNOWN, place, message, advice);
    }
    // The rest say that the cap would do, which a lower bound can't show.
    if plan.is_lower_bound() {
        return;
    }
    // Our own keyword is rounded up by at most a tenth, so it is always near.
    let is_ours = is_configured && cap == size;
    if required <= cap.0 && required.wide() * 10 > cap.0.wide() * 9 && !is_ours {
        let whose = if is_configured {
            "configured"
        } else {
            "default"
        };
        let share = Ratio::new(required.0, cap.0.0);
        let message = format!("The required bytes are {share} of the {whose} size.");
        let advice = format!("{cause} That is enough for now, but a little growth will pass it.");
        findings.add(codes::NEAR_CAP, place, message, &advice);
    }
    if size.0 < default.0 {
        let message = format!("The required bytes are within IBM's default, {default}.");
        let advice = match plan.action() {
            Some(Action::Raise) => {
                "A cap takes no storage until it is used, so the default is as safe."
            }
            _ => "No change is needed.",
        };
        findings.add(codes::DEFAULT_SUFFICES, place, message, advice);
    }
}

pub(super) fn backlog(findings: &mut Findings, plan: &Plan, staging: &StagingPlan) {
    if plan.scenario.staging.cover_backlog {
        return;
    }
    let cap = staging.advised.size;
    let mut spaces = Vec::from_iter(staging.spaces.iter_enumerated());
    spaces.retain(|(_, space)| space.with_backlog() > cap.0);
    spaces.sort_by_key(|(_, space)| Reverse(space.with_backlog()));
    let advice = "If the target can fall behind, remove `cover_backlog: false`.";
    for (id, space) in spaces {
        let Some(share) = space.largest_backlog() else {
            continue;
        };
        let message = format!(
            "In {}, a stopped target could hold {} more of {}, making {}: more than {cap}.",
            plan.subscription_in_words(id),
            share.backlog.in_words(),
            plan.scenario[share.unit].name.short(),
            space.with_backlog().in_words()
        );
        let place = Owner::Staging.at(StagingOptions::COVER_BACKLOG);
        findings.add(codes::BACKLOG_NOT_COVERED, place, message, advice);
    }
}

pub(super) fn no_workload(findings: &mut Findings, plan: &Plan) {
    if plan.staging.is_none() && plan.scenario.compare.is_none() && plan.scenario.load.is_none() {
        let message = "There is no unit, peak, compare or load, so there is nothing to check.";
        let advice = "Import a log or a sheet of changes.";
        findings.add(codes::NO_WORKLOAD, Rows::Units.place(), message, advice);
    }
}
