//! The arithmetic of a staging size.

use crate::plan::Plan;
use crate::quantity::{Bytes, Count};
use crate::report::cell::{Cell, Figures};
use crate::report::sum::in_digits;
use crate::scenario::{Basis, Change, SubscriptionId, TableId, UnitId};
use crate::staging::{
    AuxiliaryStorage, CONTROL_BYTES, IMAGES_PER_UPDATE, MonthsLeft, Pieces, STORAGE_KEYWORD, Share,
    Space, StagingPlan, cap,
};
use crate::text::{cut, join};

pub fn assumptions() -> Vec<String> {
    vec![
        format!(
            "IBM's: ChangeVolume is the sum over tables of ({CONTROL_BYTES} + record length) x \
             (inserts + {IMAGES_PER_UPDATE} x updates + deletes), and TotalChangeVolume is the sum \
             over units of recovery of concurrency x ChangeVolume. Every input is a maximum."
        ),
        "Ours: the record length is Db2's RECLENGTH, which leaves out LOB and XML contents. One \
         commit group is one unit."
            .into(),
        format!(
            "Ours: the margin on a measured peak, retained bytes, backlog, headroom, \
             the rounding, {STORAGE_KEYWORD} as cap x subscriptions, and the practical \
             estimate, which is no bound and never feeds the recommendation."
        ),
        "Ours: we could not confirm what K, M and G mean to the engine. So a cap counts in powers \
         of 1000, and an observed peak in powers of 1024."
            .into(),
        "These figures have not been tested against a Db2 system.".into(),
    ]
}

/// What `term` spells out.
pub fn term_in_words() -> String {
    format!("({CONTROL_BYTES} + length) x (inserts + {IMAGES_PER_UPDATE} x updates + deletes)")
}

pub fn storage_label() -> String {
    format!("{STORAGE_KEYWORD}, at least")
}

/// The left side of one table's term: "(280 + 2,100) x (0 + 2 x 1,000 + 0)".
pub fn term(record_length: Bytes, change: &Change) -> String {
    format!(
        "({CONTROL_BYTES} + {record_length}) x ({} + {IMAGES_PER_UPDATE} x {} + {})",
        change.inserts, change.updates, change.deletes
    )
}

/// Names a change's table. `table` is the one that it counts as.
pub fn table_of(plan: &Plan, change: &Change, table: TableId) -> String {
    let name = &plan.scenario[table].name;
    match plan.links.unknown_table(change) {
        Some(_) => format!("{}, at worst {name}", cut(change.table.as_str(), 40)),
        None => name.to_string(),
    }
}

/// A sum, cut short if it has too many terms to read.
fn sum(mut terms: impl Iterator<Item = String>) -> String {
    const MAX_TERMS: usize = 12;
    let shown = join(terms.by_ref().take(MAX_TERMS), " + ");
    match terms.count() {
        0 if shown.is_empty() => "0".into(),
        0 => shown,
        more => format!("{shown} + {}", Count::from(more).of("more term")),
    }
}

pub fn change_volume(plan: &Plan, staging: &StagingPlan, at: UnitId) -> String {
    let unit = &plan.scenario[at];
    let volume = &staging.units[at];
    let result = volume.volumes.change_volume;
    if let (Some(rows), true) = (unit.commit_every, volume.is_split()) {
        let pieces = Pieces::new(plan.workload().unit_inputs(at));
        let taken = pieces.costliest(Some(rows)).filter(|(_, rows)| rows.0 > 0);
        let terms = sum(taken.map(|(piece, rows)| format!("{rows} x {}", piece.cost)));
        let rows = rows.of("row");
        let whole = volume.volumes.whole;
        return format!("its costliest {rows}, {terms} = {result} ({whole} as one unit)");
    }
    let terms = match (unit.changes.as_slice(), plan.links.tables_of(at)) {
        ([change], &[table]) => term(plan.scenario[table].record_length, change),
        _ => sum(volume.terms.iter().map(Bytes::to_string)),
    };
    format!("{terms} = {result}")
}

pub fn total_change_volume(plan: &Plan, staging: &StagingPlan) -> String {
    let units = plan.scenario.units_of_recovery.iter().zip(&staging.units);
    sum(units
        .map(|(unit, volume)| format!("{} x {}", unit.concurrency, volume.volumes.change_volume)))
}

/// Explains one subscription's space.
pub fn space(plan: &Plan, space: &Space) -> Figures {
    let scenario = &plan.scenario;
    let groups = plan.scenario.staging.groups();
    let mut figures = Figures::default();
    let open = |share: &Share| scenario[share.unit].concurrency;
    let term = |share| format!("{} x {}", open(share), share.volumes.change_volume);
    let total = sum(space.shares.iter().map(term));
    let how = format!("concurrency x ChangeVolume in its tables: {total}");
    figures.add("Total", space.total(), how);

    let retaining = || space.shares.iter().filter(|share| share.retained.0 > 0);
    let retained = sum(retaining().map(|share| {
        let piece = share.volumes.change_volume;
        let whole = share.volumes.whole;
        let open = open(share);
        format!("min({groups} x {piece}, {open} x ({whole} - {piece}))")
    }));
    let how = format!("what commit_every leaves for the target to take: {retained}");
    figures.add("Retained", space.retained(), how);

    let backlog = space.largest_backlog().map_or("nothing".into(), |share| {
        let unit = &scenario[share.unit];
        let piece = share.volumes.change_volume;
        let whole = share.volumes.whole;
        let waiting = format!(
            "{} waiting {} x {whole}",
            unit.waiting_among(groups, unit.concurrency),
            unit.name
        );
        let left = format!("{groups} groups x {piece} - retained {}", share.retained);
        if whole == piece {
            waiting
        } else {
            format!("the smaller of {waiting} and {left}")
        }
    });
    let how = format!("what a slow target could add: {backlog}. {WHAT_AN_OUTAGE_CHANGES}");
    figures.add("Backlog", space.backlog(), how);
    let how = "the largest of the engine's measured marks and the replayed peaks";
    figures.add("Peak", space.measured_peak, how);
    figures.add("Required", space.required(), in_digits(space));
    figures
}

pub fn trend(plan: &Plan, id: SubscriptionId) -> String {
    let trend = plan.trend(id);
    let months = Count::from(trend.months.len()).of("month");
    let needed = trend.months_needed().of("more month");
    match trend.percent_per_year() {
        Some(percent) => format!(
            "The peaks of {months} fit {percent:+}% a year. The months are those until the required \
             bytes pass the cap at that rate, or at the expected growth if that is faster."
        ),
        None => format!("A trend needs {needed} of peaks."),
    }
}

/// Explains the steps from TotalChangeVolume to the keyword, and the storage behind that.
pub fn recommendation(plan: &Plan, staging: &StagingPlan) -> Figures {
    let options = &plan.scenario.staging;
    let mut figures = Figures::default();
    let how = total_change_volume(plan, staging);
    figures.add("TotalChangeVolume", staging.total_change_volume, how);
    let how = "the largest subscription's total, rounded up, with no backlog and no headroom";
    figures.add(
        "By IBM's formula alone",
        Cell::measure(staging.formula_keyword.values()),
        how,
    );
    let name = &plan.membership.names[staging.deciding];
    let space = staging.deciding_space();
    let how = format!("subscription {name}: {}", in_digits(space));
    figures.add("Required bytes", staging.required, how);
    let size = staging.keyword.size;
    let advised = staging.advised.size;
    let how = format!("rounded up to {size}, by at most a tenth or 1M");
    figures.add("Recommended bytes", staging.recommended(), how);
    let spaces = Count::from(staging.spaces.len()).of("subscription");
    let how = format!(
        "a cap of {advised} x {spaces}. Add the engine's other 64-bit storage; MEMLIMIT must cover it"
    );
    figures.add(&storage_label(), Cell::measure(staging.stg64limit), how);

    let AuxiliaryStorage {
        bytes,
        slots_used,
        slots,
        cylinders,
    } = staging.auxiliary;
    let slot = AuxiliaryStorage::SLOT;
    let percent = AuxiliaryStorage::FULLEST_PERCENT;
    let how = format!(
        "{bytes} required in all fill {slots_used} slots of {slot}, kept under {percent}% full"
    );
    figures.add("Auxiliary slots", slots, how);
    let each = AuxiliaryStorage::SLOTS_PER_CYLINDER;
    let how = format!("{slots} slots, {each} to a cylinder");
    figures.add("3390 cylinders", cylinders, how);
    if options.basis == Basis::Measured {
        let how = "with `basis: formula`";
        figures.add("Required, by the formula", staging.required_by_formula, how);
    }
    let cap = cap(options);
    let (when, how) = match (
        staging.months_left(&plan.scenario),
        staging.forecasts(&plan.scenario, cap).first(),
    ) {
        (Some(MonthsLeft::AlreadyTooSmall), _) => {
            ("now".into(), format!("{cap} is below the required bytes"))
        }
        (Some(MonthsLeft::Months(months)), Some(first)) => {
            let required = staging.spaces[first.subscription].required();
            let growth = first.percent_per_year;
            (
                format!("after {}", months.of("month")),
                format!("{required} grows {growth}% a year, compounded, until it passes {cap}"),
            )
        }
        _ => return figures,
    };
    figures.add("Configured runs out", Cell::measure(when), how);
    figures
}

pub fn estimate(plan: &Plan, staging: &StagingPlan) -> Figures {
    let estimate = staging.estimate;
    let mut figures = Figures::default();
    let how = "TotalChangeVolume";
    figures.add("Formula's maximum", staging.total_change_volume, how);
    let how = "each table's bytes x its filtered_percent";
    figures.add("Less row filters", estimate.saved_by_filters, how);
    let how = "what is left of each unit x (100 - average_percent)%";
    figures.add("Less smaller units", estimate.saved_by_average, how);
    let clumping = plan.scenario.staging.clumping_percent;
    let how = format!("C concurrent units count as (C + 1) / 2 + {clumping}% x (C - 1) / 2");
    figures.add("Less spread commits", estimate.saved_by_spread, how);
    let how = "ours, and no bound: it never feeds the recommendation";
    figures.add("Practical estimate", estimate.bytes, how);
    figures
}

pub const WHAT_A_GB_IS: &str =
    "A GB is 10^9 bytes, and sizes given in KB, MB or GB are rounded up.";

pub const WHAT_AN_OUTAGE_CHANGES: &str = "\
    As we read IBM, the length of a target's outage doesn't change the size, since the space \
    keeps only the last completed groups. It decides how much Db2 log you must keep, which isn't \
    planned here";
