//! The arithmetic of a staging size.

use crate::plan::Plan;
use crate::quantity::{Bytes, Count, Decimal};
use crate::report::cell::{Cell, Figure};
use crate::scenario::{Basis, Change, PeriodId, SubscriptionId, TableId, UnitId};
use crate::staging::Volumes;
use crate::staging::{
    AuxiliaryStorage, CONTROL_BYTES, IMAGES_PER_UPDATE, MonthsLeft, Pieces, STORAGE_KEYWORD, Share,
    Space, StagingPlan,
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
            "Ours: periods, the margin on a measured peak, retained bytes, backlog, headroom, \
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
fn sum(terms: impl Iterator<Item = String>) -> String {
    const MAX_TERMS: usize = 12;
    let mut terms = terms.peekable();
    let shown = if terms.peek().is_some() {
        join(terms.by_ref().take(MAX_TERMS), " + ")
    } else {
        "0".into()
    };
    match terms.count() {
        0 => shown,
        more => format!("{shown} + {}", Count::from(more).of("more term")),
    }
}

pub fn change_volume(plan: &Plan, staging: &StagingPlan, at: UnitId) -> String {
    let unit = &plan.scenario[at];
    let volume = &staging.units[at];
    let result = volume.volumes.change_volume;
    if let (Some(rows), true) = (unit.commit_every, volume.is_split()) {
        let pieces = Pieces::of(plan.workload().unit_inputs(at));
        let taken = pieces
            .costliest(unit.commit_every)
            .filter(|(_, rows)| rows.0 > 0);
        let terms = sum(taken.map(|(piece, rows)| format!("{rows} x {}", piece.cost)));
        return format!(
            "its costliest {}, {terms} = {result} ({} as one unit)",
            rows.of("row"),
            volume.volumes.whole
        );
    }
    match (unit.changes.as_slice(), plan.links.tables_of(at)) {
        ([change], &[table]) => format!(
            "{} = {result}",
            term(plan.scenario[table].record_length, change)
        ),
        _ => format!(
            "{} = {result}",
            sum(volume.terms.iter().map(Bytes::to_string))
        ),
    }
}

pub fn total_change_volume(plan: &Plan, staging: &StagingPlan) -> String {
    let units = plan.scenario.units_of_recovery.iter().zip(&staging.units);
    sum(units
        .map(|(unit, volume)| format!("{} x {}", unit.concurrency, volume.volumes.change_volume)))
}

pub fn required(plan: &Plan, space: &Space) -> String {
    let options = &plan.scenario.staging;
    let mut how = match space.period {
        Some(period) => format!(
            "total + retained in {}, {}",
            plan.periods.names[period], space.periods[period]
        ),
        None => format!("total {} + retained {}", space.total, space.retained),
    };
    if options.covers_backlog() {
        how += &format!(" + backlog {}", space.backlog);
    }
    match space.measured_peak {
        Some(peak) if options.basis == Basis::Measured && space.is_decided_by_peak => {
            how = format!(
                "its peak {peak} + {}% margin",
                options.measured_margin_percent
            )
        }
        Some(peak) => how = format!("the larger of {how} and its peak {peak}"),
        None => {}
    }
    if options.headroom() > Decimal::ZERO {
        how += &format!(", plus {}% headroom", options.headroom());
    }
    how
}

/// One subscription's space.
pub fn space(plan: &Plan, space: &Space) -> Vec<Figure> {
    let options = &plan.scenario.staging;
    let groups = options.groups();
    let total = sum(space.shares.iter().map(|s| {
        format!(
            "{} x {}",
            plan.scenario[s.unit].concurrency, s.volumes.change_volume
        )
    }));
    let retained = sum(space
        .shares
        .iter()
        .filter(|share| share.retained.0 > 0)
        .map(|share| {
            let volumes = share.volumes;
            let concurrency = plan.scenario[share.unit].concurrency;
            format!(
                "min({groups} x {0}, {concurrency} x ({1} - {0}))",
                volumes.change_volume, volumes.whole
            )
        }));
    let is_retaining = |share: &Share| share.retained.0 > 0 && plan.scenario[share.unit].repeats;
    let repeats = if space.shares.iter().any(is_retaining) {
        format!(". {REPEATS_FALSE}")
    } else {
        String::new()
    };
    let backlog = match space.largest_backlog() {
        Some(share) => {
            let name = &plan.scenario[share.unit].name;
            let waiting = plan.scenario[share.unit].waiting_among(groups);
            let Volumes {
                whole,
                change_volume,
            } = share.volumes;
            if whole == change_volume {
                format!("{waiting} waiting {name} x {whole}")
            } else {
                format!(
                    "the smaller of {waiting} waiting {name} x {whole} and {groups} groups x {change_volume} - retained {}",
                    share.retained
                )
            }
        }
        None => "nothing".into(),
    };
    vec![
        Figure::new(
            "Total",
            space.total,
            format!("concurrency x ChangeVolume in its tables: {total}"),
        ),
        Figure::new(
            "Retained",
            space.retained,
            format!("what commit_every leaves for the target to take: {retained}{repeats}"),
        ),
        Figure::new(
            "Backlog",
            space.backlog,
            format!("what a slow target could add: {backlog}. {WHAT_AN_OUTAGE_CHANGES}"),
        ),
        Figure::new(
            "Peak",
            space.measured_peak,
            "the largest of the engine's measured marks and the replayed peaks",
        ),
        Figure::new("Required", space.required, required(plan, space)),
    ]
}

pub fn trend(plan: &Plan, id: SubscriptionId) -> String {
    let trend = plan.trend(id);
    let months = Count::from(trend.months.len()).of("month");
    match (trend.percent_per_year(), trend.months.values().max()) {
        (Some(percent), Some(largest)) => format!(
            "The peaks of {months} fit {percent:+}% a year. The months are those until the largest, {}, passes the cap at that rate.",
            largest.in_words()
        ),
        _ => format!(
            "A trend needs {} of peaks.",
            trend.months_needed().of("more month")
        ),
    }
}

/// What a subscription holds in one period.
pub fn period(plan: &Plan, space: &Space, period: PeriodId) -> Figure {
    let shares = space
        .shares
        .iter()
        .filter(|share| plan.periods.counts(share.unit, Some(period)));
    let terms =
        sum(shares.map(|share| format!("{} {}", plan.scenario[share.unit].name, share.held())));
    Figure::new(
        format!("In {}", plan.periods.names[period]),
        space.periods[period],
        terms,
    )
}

/// From TotalChangeVolume to the keyword, and the storage behind that.
pub fn recommendation(plan: &Plan, staging: &StagingPlan) -> Vec<Figure> {
    let options = &plan.scenario.staging;
    let size = staging.keyword.size;
    let aux = staging.auxiliary;
    let deciding = &plan.membership.names[staging.deciding];
    let spaces = Count::from(staging.spaces.len()).of("subscription");
    let slot = AuxiliaryStorage::SLOT;
    let percent = AuxiliaryStorage::FULLEST_PERCENT;
    let slots = format!(
        "{} required in all fill {} slots of {slot}, kept under {percent}% full",
        aux.bytes, aux.slots_used
    );
    let mut figures = vec![
        Figure::new(
            "TotalChangeVolume",
            staging.total_change_volume,
            total_change_volume(plan, staging),
        ),
        Figure::new(
            "Required bytes",
            staging.required,
            format!(
                "subscription {deciding}: {}",
                required(plan, staging.deciding_space())
            ),
        ),
        Figure::new(
            "Recommended bytes",
            staging.recommended(),
            format!("rounded up to {size}, by at most a tenth or 1M"),
        ),
        Figure::new(
            storage_label(),
            Cell::measure(staging.stg64limit),
            format!(
                "a cap of {} x {spaces}. Add the engine's other 64-bit storage; MEMLIMIT must cover it",
                staging.advised.size
            ),
        ),
        Figure::new("Auxiliary slots", aux.slots, slots),
        Figure::new(
            "3390 cylinders",
            aux.cylinders,
            format!(
                "{} slots, {} to a cylinder",
                aux.slots,
                AuxiliaryStorage::SLOTS_PER_CYLINDER
            ),
        ),
    ];
    if options.basis == Basis::Measured {
        figures.push(Figure::new(
            "Required, by the formula",
            staging.required_by_formula,
            "with `basis: formula`",
        ));
    }
    if !plan.periods.is_empty() {
        figures.insert(
            2,
            Figure::new(
                "Required, all at once",
                staging.required_all_at_once,
                "if the periods overlap",
            ),
        );
    }
    figures.extend(
        staging
            .months_left
            .zip(options.configured.map(|configured| configured.size))
            .map(|(months_left, cap)| match months_left {
                MonthsLeft::AlreadyTooSmall => Figure::new(
                    "Configured runs out",
                    Cell::measure("now"),
                    format!("{cap} is below the required bytes"),
                ),
                MonthsLeft::Months(months) => Figure::new(
                    "Configured runs out",
                    Cell::measure(format!("after {}", months.of("month"))),
                    format!(
                        "{} grows {}% a year, compounded, until it passes {cap}",
                        staging.required, options.growth_percent_per_year
                    ),
                ),
            }),
    );
    figures
}

pub fn estimate(plan: &Plan, staging: &StagingPlan) -> Vec<Figure> {
    let estimate = staging.estimate;
    let clumping = plan.scenario.staging.clumping_percent;
    vec![
        Figure::new(
            "Formula's maximum",
            staging.total_change_volume,
            "TotalChangeVolume",
        ),
        Figure::new(
            "Less row filters",
            estimate.saved_by_filters,
            "each table's bytes x its filtered_percent",
        ),
        Figure::new(
            "Less smaller units",
            estimate.saved_by_average,
            "what is left of each unit x (100 - average_percent)%",
        ),
        Figure::new(
            "Less spread commits",
            estimate.saved_by_spread,
            format!("C concurrent units count as (C + 1) / 2 + {clumping}% x (C - 1) / 2"),
        ),
        Figure::new(
            "Practical estimate",
            estimate.bytes,
            "ours, and no bound: it never feeds the recommendation",
        ),
    ]
}

pub const WHAT_A_GB_IS: &str =
    "A GB is 10^9 bytes, and sizes given in KB, MB or GB are rounded up.";

pub const REPEATS_FALSE: &str = "\
    For a job that doesn't run again while the target is behind, set `repeats: false`: it keeps \
    its retained bytes, but adds no backlog";
pub const WHAT_AN_OUTAGE_CHANGES: &str = "\
    As we read IBM, the length of a target's outage doesn't change the size, since the space \
    keeps only the last completed groups. It decides how much Db2 log you must keep, which isn't \
    planned here";
