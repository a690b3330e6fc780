//! The sheets that lead from ChangeVolume to the keyword: Shares, Subscriptions and Summary.

use rust_xlsxwriter::XlsxError;

use super::cells::{SheetCell, SheetWriter};
use super::volumes::{CommitsSheet, first_changes, row_of};
use crate::plan::{Plan, Topic};
use crate::quantity::Bytes;
use crate::report::{Cell, explain};
use crate::scenario::{BySubscription, UnitId};
use crate::staging::{KEYWORD, Rounding, Share, StagingPlan};

// Where `summary` puts the options.
const HEADROOM: &str = "Summary!B8";
const GROUPS: &str = "Summary!B9";
const COVER_BACKLOG: &str = "Summary!B10";

pub(super) fn summary(
    sheet: &mut SheetWriter,
    plan: &Plan,
    staging: &StagingPlan,
) -> Result<(), XlsxError> {
    let options = &plan.scenario.staging;
    let units = row_of(staging.units.len() - 1);
    let spaces = row_of(staging.spaces.len() - 1);
    let size = "IF(MOD(B5,10^9)=0,B5/10^9&\"G\",B5/10^6&\"M\")";
    let Rounding { millions, step } = Rounding::of(staging.required);
    let decade = "10^(LEN(INT(B12/10))-1)";
    sheet.row([SheetCell::Title(
        plan.scenario.name.as_deref().unwrap_or("Staging size"),
    )])?;
    let rows = [
        (
            "Keyword",
            SheetCell::Live(
                format!("\"{KEYWORD}=(\"&{size}&\",\"&B9&\")\""),
                staging.keyword.to_string(),
            ),
        ),
        (
            "TotalChangeVolume",
            SheetCell::live(
                format!("SUM(Units!D2:D{units})"),
                staging.total_change_volume.0,
            ),
        ),
        (
            "Required bytes",
            SheetCell::live(
                format!("MAX(Subscriptions!G2:G{spaces})"),
                staging.required.0,
            ),
        ),
        (
            "Recommended bytes",
            SheetCell::live(
                "ROUNDUP(B12/B13,0)*B13*10^6".into(),
                staging.recommended().0,
            ),
        ),
        (
            &explain::staging::storage_label(),
            SheetCell::live(
                format!("B5*{}", staging.spaces.len()),
                staging.stg64limit.bytes().0,
            ),
        ),
        ("", SheetCell::Fixed(Cell::Blank)),
        (
            "Headroom %",
            SheetCell::Input(options.headroom_percent.approximate()),
        ),
        (
            "Completed groups",
            SheetCell::input(options.completed_groups.0),
        ),
        (
            "Cover backlog (1 or 0)",
            SheetCell::input(options.cover_backlog.into()),
        ),
        ("", SheetCell::Fixed(Cell::Blank)),
        (
            "Required, in millions",
            SheetCell::live("MAX(1,ROUNDUP(B4/10^6,0))".into(), millions),
        ),
        (
            "Rounding step",
            SheetCell::live(
                format!("{decade}*IF(B12/10>=5*{decade},5,IF(B12/10>=2*{decade},2,1))"),
                step,
            ),
        ),
        ("", SheetCell::Fixed(Cell::Blank)),
    ];
    for (label, entry) in rows {
        sheet.row([SheetCell::Text(label), entry])?;
    }
    sheet.row([SheetCell::Text(
        "Change any blue number, here or on another sheet, and these figures follow.",
    )])?;
    sheet.row([SheetCell::Text(
        "To add a row or a commit_every, change the scenario and export again.",
    )])?;
    for finding in plan.cautions(Topic::Staging) {
        sheet.row([SheetCell::Title(&format!("As exported, {finding}"))])?;
    }
    Ok(())
}

/// Every unit that names one of a subscription's tables. One whose counts are all 0 has no share
/// yet, but may be given one.
fn units_reaching(plan: &Plan) -> BySubscription<Vec<UnitId>> {
    let mut units: BySubscription<Vec<UnitId>> =
        vec![Vec::new(); plan.membership.names.len()].into();
    for (unit, _) in plan.scenario.units() {
        for &table in plan.links.tables_of(unit) {
            for &subscription in plan.membership.subscriptions_of(table) {
                if units[subscription].last() != Some(&unit) {
                    units[subscription].push(unit);
                }
            }
        }
    }
    units
}

pub(super) fn subscriptions_and_shares(
    [subscriptions, shares]: [&mut SheetWriter; 2],
    plan: &Plan,
    staging: &StagingPlan,
    commits: &mut CommitsSheet,
) -> Result<(), XlsxError> {
    subscriptions.header(&[
        "Subscription",
        "Number",
        "Total",
        "Retained",
        "Backlog",
        "Observed peak",
        "Required",
    ])?;
    shares.header(&[
        "Subscription",
        "Unit",
        "Without commits",
        "ChangeVolume",
        "Total",
        "Retained",
        "Backlog",
    ])?;
    let first_changes = first_changes(plan);
    for ((at, space), reaching) in staging.spaces.iter_enumerated().zip(units_reaching(plan)) {
        let name = &plan.membership.names[at];
        let first = shares.next_row();
        let mut known = space.shares.iter().peekable();
        for unit in reaching {
            let share = known.next_if(|share| share.unit == unit);
            let live = |formula, figure: fn(&Share) -> Bytes| {
                SheetCell::live(formula, share.map_or(0, |share| figure(share).0))
            };
            let given = &plan.scenario[unit];
            let row = shares.next_row();
            let from = first_changes[unit];
            let to = from + given.changes.len() - 1;
            let concurrency = format!("Units!B{}", row_of(unit));
            let is_held = format!("Changes!G{from}:G{to},\"*[{}]*\"", at.0 + 1);
            let split = commits.costliest(plan, unit, from, Some(at))?;
            let piles_up = format!("AND(Units!G{}=1,{concurrency}>0)", row_of(unit));
            let whole = live(format!("SUMIF({is_held},Changes!F{from}:F{to})"), |share| {
                share.volumes.whole
            });
            let [whole, change_volume, retained] = match split {
                None => [
                    SheetCell::Fixed(Cell::Blank),
                    whole,
                    SheetCell::Fixed(Cell::Blank),
                ],
                Some(split) => [
                    whole,
                    live(split, |share| share.volumes.change_volume),
                    live(
                        format!("MIN({GROUPS}*D{row},{concurrency}*(C{row}-D{row}))"),
                        |share| share.retained,
                    ),
                ],
            };
            shares.row([
                SheetCell::Fixed(name.into()),
                SheetCell::Fixed((&given.name).into()),
                whole,
                change_volume,
                live(format!("{concurrency}*D{row}"), |share| share.total),
                retained,
                live(
                    format!("IF({piles_up},{GROUPS}*D{row}-F{row},0)"),
                    |share| share.backlog,
                ),
            ])?;
        }
        let row = row_of(at);
        let last = shares.next_row() - 1;
        let over = |function, column| {
            if last < first {
                "0".into()
            } else {
                format!("{function}(Shares!{column}{first}:{column}{last})")
            }
        };
        let needed = format!("MAX(C{row}+D{row}+IF({COVER_BACKLOG}=1,E{row},0),F{row})");
        subscriptions.row([
            SheetCell::Fixed(name.into()),
            SheetCell::Fixed(Cell::Whole(at.0 as u64 + 1)),
            SheetCell::live(over("SUM", 'E'), space.total.0),
            SheetCell::live(over("SUM", 'F'), space.retained.0),
            SheetCell::live(over("MAX", 'G'), space.backlog.0),
            SheetCell::input(space.observed_peak.unwrap_or_default().0),
            // The inner ROUND keeps a binary fraction's last digit from adding a byte.
            SheetCell::live(
                format!("ROUNDUP(ROUND({needed}*(100+{HEADROOM})/100,5),0)"),
                space.required.0,
            ),
        ])?;
    }
    Ok(())
}
