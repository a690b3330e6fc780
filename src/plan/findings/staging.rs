//! Findings about the staging size.

use std::cmp::Reverse;

use foldhash::HashSet;

use crate::plan::codes;
use crate::plan::data::Plan;
use crate::plan::finding::Findings;
use crate::quantity::{Bytes, Ratio};
use crate::scenario::{
    Change, Owner, Period, Rows, StagingOptions, Subscription, Table, UnitId, UnitOfRecovery,
};
use crate::staging::{Keyword, Share, StagingPlan, cap, size_covering};
use crate::text::{at_least, first_few};

/// Gives some bytes and their size for the keyword, such as "524 MB, so 550M".
pub(super) fn with_size(bytes: Bytes, between: &str) -> String {
    let size = size_covering(bytes).map(|size| format!(", so {size}"));
    format!("{}{between}{}", bytes.in_words(), size.unwrap_or_default())
}

pub(super) fn patterns(findings: &mut Findings, plan: &Plan) {
    let advice = "Correct the pattern or add the table: until then the size may be too small.";
    for (id, pattern) in &plan.membership.unmatched {
        let (place, name) = (id.at(Subscription::TABLES), &plan.membership.names[*id]);
        let message = format!("`{pattern}` in subscription {name} matches no table.");
        findings.add(codes::PATTERN_MATCHES_NOTHING, place, message, advice);
    }
    let advice =
        "Correct the pattern: until then the period may lack a unit, and the size be too small.";
    for (id, pattern) in &plan.periods.unmatched {
        let (place, name) = (
            Rows::Periods.at(id.0, Period::UNITS),
            &plan.periods.names[*id],
        );
        let message = format!("`{pattern}` in period {name} matches no unit.");
        findings.add(codes::PATTERN_MATCHES_NOTHING, place, message, advice);
    }
}

pub(super) fn periods(findings: &mut Findings, plan: &Plan) {
    if let Some(staging) = &plan.staging
        && staging.required < staging.required_all_at_once
    {
        let all = with_size(staging.required_all_at_once, " is required");
        let message =
            format!("This size assumes that periods never overlap. If they all do, {all}.");
        let advice = "See that a late job can't run into another period.";
        findings.add(
            codes::ASSUMES_PERIODS,
            Rows::Periods.place(),
            message,
            advice,
        );
    }
}

pub(super) fn inputs(findings: &mut Findings, plan: &Plan, staging: &StagingPlan) {
    let mut split = Vec::from_iter(plan.scenario.units());
    split.retain(|&(id, _)| staging.units[id].is_split());
    split.sort_by_key(|&(id, _)| Reverse(staging.units[id].volumes.whole));
    let advice = "Configure it only once that program is changed.";
    for (id, unit) in split {
        let (name, rows) = (&unit.name, unit.commit_every.unwrap_or_default().of("row"));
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

/// Names the units whose tables are unknown, with what each adds to the size, largest first.
pub(super) fn unknown_tables(findings: &mut Findings, plan: &Plan, staging: &StagingPlan) {
    let (space, scenario) = (staging.deciding_space(), &plan.scenario);
    let unknown_row = |id: UnitId| scenario[id].changes.iter().position(Change::lacks_table);
    let waiting = space.largest_backlog().map(|share| share.unit);
    let adds = |share: &Share| {
        let sets_backlog = waiting == Some(share.unit) && scenario.staging.covers_backlog();
        let backlog = if sets_backlog { share.backlog.0 } else { 0 };
        let bytes = Bytes(share.held().0.saturating_add(backlog));
        Some((share.unit, unknown_row(share.unit)?, bytes))
    };
    let mut units = Vec::from_iter(space.shares.iter().filter_map(adds));
    units.sort_by_key(|&(.., bytes)| Reverse(bytes));
    if let Some(&(unit, row, _)) = units.first() {
        let names = units.iter().map(|&(unit, _, bytes)| {
            format!("{} ({})", scenario[unit].name.short(), bytes.in_words())
        });
        let message = format!(
            "Rows of unknown tables count at the longest record that they may have. They hold most in {}.",
            first_few(names, 4)
        );
        let advice = "Type in their tables in that order, or import a sheet of job and table.";
        let place = Rows::Changes(unit).at(row, Change::TABLE);
        findings.add(codes::TABLES_UNKNOWN, place, message, advice);
    }
}

pub(super) fn size(findings: &mut Findings, plan: &Plan, staging: &StagingPlan) {
    let (required, size) = (staging.required, staging.keyword.size);
    let (cap, default) = (cap(&plan.scenario.staging), Keyword::DEFAULT.size);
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
        let advice = format!("{cause} Keep the cap for now, but a little growth will pass it.");
        findings.add(codes::NEAR_CAP, place, message, &advice);
    }
    if is_configured && size.0 < cap.0 {
        let message = format!("The configured {cap} could be lowered as far as {size}.");
        let advice = "Keep it: it is a cap, and takes no storage until it is used.";
        findings.add(codes::LOWERS_CURRENT_SIZE, place, message, advice);
    }
    if size.0 < default.0 {
        let message = format!("The required bytes are within IBM's default, {default}.");
        let advice = if required > cap.0 {
            "Raising the cap to that would do too."
        } else {
            "No change is needed."
        };
        findings.add(codes::DEFAULT_SUFFICES, place, message, advice);
    }
}

pub(super) fn backlog(findings: &mut Findings, plan: &Plan, staging: &StagingPlan) {
    let (size, in_force) = (staging.keyword.size, cap(&plan.scenario.staging).0);
    let mut spaces = Vec::from_iter(staging.spaces.iter().zip(&plan.membership.names));
    spaces.retain(|(space, _)| space.with_backlog > size.0);
    spaces.sort_by_key(|(space, _)| Reverse(space.with_backlog));
    let advice = match spaces.first() {
        Some((largest, _)) if largest.with_backlog <= in_force => "The cap in force holds that.",
        _ => "If the target can fall behind, set `cover_backlog: true`.",
    };
    for (space, name) in spaces {
        let (name, all) = (name.short(), space.with_backlog);
        let [backlog, all, excess] = [space.backlog, all, all.above(size.0)].map(Bytes::in_words);
        let unit = space.largest_backlog().map(|share| share.unit);
        let unit = unit.map(|unit| plan.scenario[unit].name.short());
        let carry = "carry one period into the next";
        let adds = match (unit, plan.periods.is_empty()) {
            (Some(unit), true) => format!("hold {backlog} more of {unit}"),
            (Some(unit), false) => format!("hold {backlog} more of {unit} and {carry}"),
            (None, true) => "fall behind".into(),
            (None, false) => carry.into(),
        };
        let message = format!(
            "In {name}, a slow target could {adds}, making {all}: {excess} more than {size}."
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
