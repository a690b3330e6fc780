//! The Summary sheet: the options, and the steps from the required bytes to the keyword.

use rust_xlsxwriter::XlsxError;

use super::cells::{SheetCell, SheetWriter, live};
use super::volumes::row_of;
use crate::plan::{Plan, Topic};
use crate::report::Cell;
use crate::report::advice::{advice_line, ibms_figure};
use crate::report::explain::staging::storage_label;
use crate::scenario::Basis;
use crate::staging::{KEYWORD, Rounding, Space, StagingPlan, cap};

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
    let Rounding { millions, step } = Rounding::new(staging.required);
    let cap = cap(options).0.0;
    let decade = "10^(LEN(INT(B12/10))-1)";
    let title = plan.scenario.name.as_deref().unwrap_or("Staging size");
    sheet.row([SheetCell::Title(title)])?;
    let mut figure = |label: &str, cell| sheet.row([SheetCell::Text(label), cell]);
    let blank = || SheetCell::Fixed(Cell::Blank);
    let keyword = format!("\"{KEYWORD}=(\"&{size}&\",\"&B9&\")\"");
    figure(
        "Least keyword",
        SheetCell::Live(keyword, staging.keyword.to_string()),
    )?;
    let total = live(
        format!("SUM(Units!D2:D{units})"),
        staging.total_change_volume.0,
    );
    figure("TotalChangeVolume", total)?;
    let required = format!("MAX(Subscriptions!G2:G{spaces})");
    figure("Required bytes", live(required, staging.required.0))?;
    let rounded = "ROUNDUP(B12/B13,0)*B13*10^6".into();
    figure("Recommended bytes", live(rounded, staging.recommended().0))?;
    let storage = format!("IF(B4>{cap},B5,{cap})*{}", staging.spaces.len());
    figure(&storage_label(), live(storage, staging.stg64limit.0.0))?;
    let largest_total = staging.spaces.iter().map(Space::total).max();
    let formula = format!("MAX(Subscriptions!C2:C{spaces})");
    figure(
        "Largest by IBM's formula",
        live(formula, largest_total.unwrap_or_default().0),
    )?;
    figure(
        "Headroom %",
        SheetCell::Input(options.headroom().approximate()),
    )?;
    figure("Completed groups", SheetCell::input(options.groups().0))?;
    let covers_backlog = SheetCell::input(options.cover_backlog.into());
    figure("Cover backlog (1 or 0)", covers_backlog)?;
    let margin = SheetCell::Input(options.measured_margin_percent.approximate());
    match options.basis {
        Basis::Formula => figure("", blank())?,
        Basis::Measured => figure("Measured margin %", margin)?,
    }
    let in_millions = live("MAX(1,ROUNDUP(B4/10^6,0))".into(), millions);
    figure("Required, in millions", in_millions)?;
    let rounding = format!("{decade}*IF(B12/10>=5*{decade},5,IF(B12/10>=2*{decade},2,1))");
    figure("Rounding step", live(rounding, step))?;
    for remark in [
        "",
        "Change any blue number, here or on another sheet, and these figures follow.",
        "To add a row or a commit_every, change the scenario and export again.",
    ] {
        figure(remark, blank())?;
    }
    if let Some(advice) = advice_line(plan) {
        sheet.row([SheetCell::Title(&format!("As exported: {advice}"))])?;
    }
    if let Some(figure) = ibms_figure(plan) {
        sheet.row([SheetCell::Text(&format!("As exported: {figure}"))])?;
    }
    for finding in plan.cautions(Topic::Staging) {
        sheet.row([SheetCell::Title(&format!("As exported, {finding}"))])?;
    }
    Ok(())
}
