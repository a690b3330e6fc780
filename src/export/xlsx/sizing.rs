//! The Summary sheet: the options, and the steps from the required bytes to the keyword.

use rust_xlsxwriter::XlsxError;

use super::cells::{SheetCell, SheetWriter};
use super::volumes::row_of;
use crate::plan::{Plan, Topic};
use crate::report::advice::advice_line;
use crate::report::{Cell, explain};
use crate::scenario::Basis;
use crate::staging::{KEYWORD, Rounding, StagingPlan, cap};

// Where `summary` puts the options.
pub(super) const HEADROOM: &str = "Summary!B8";
pub(super) const GROUPS: &str = "Summary!B9";
pub(super) const COVER_BACKLOG: &str = "Summary!B10";
pub(super) const MARGIN: &str = "Summary!B11";

pub(super) fn summary(
    sheet: &mut SheetWriter,
    plan: &Plan,
    staging: &StagingPlan,
) -> Result<(), XlsxError> {
    let options = &plan.scenario.staging;
    let units = row_of(staging.units.len().saturating_sub(1));
    let spaces = row_of(staging.spaces.len() - 1);
    let size = "IF(MOD(B5,10^9)=0,B5/10^9&\"G\",B5/10^6&\"M\")";
    let Rounding { millions, step } = Rounding::of(staging.required);
    let cap = cap(options).0.0;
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
                format!("IF(B4>{cap},B5,{cap})*{}", staging.spaces.len()),
                staging.stg64limit.0.0,
            ),
        ),
        if plan.periods.is_empty() {
            ("", SheetCell::Fixed(Cell::Blank))
        } else {
            (
                "Required, all at once",
                SheetCell::live(
                    format!("MAX(Subscriptions!J2:J{spaces})"),
                    staging.required_all_at_once.0,
                ),
            )
        },
        (
            "Headroom %",
            SheetCell::Input(options.headroom().approximate()),
        ),
        ("Completed groups", SheetCell::input(options.groups().0)),
        (
            "Cover backlog (1 or 0)",
            SheetCell::input(options.covers_backlog().into()),
        ),
        match options.basis {
            Basis::Formula => ("", SheetCell::Fixed(Cell::Blank)),
            Basis::Measured => (
                "Measured margin %",
                SheetCell::Input(options.measured_margin_percent.approximate()),
            ),
        },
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
    if let Some(advice) = advice_line(plan) {
        sheet.row([SheetCell::Title(&format!("As exported: {advice}"))])?;
    }
    for finding in plan.cautions(Topic::Staging) {
        sheet.row([SheetCell::Title(&format!("As exported, {finding}"))])?;
    }
    Ok(())
}
