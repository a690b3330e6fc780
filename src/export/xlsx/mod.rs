//! A workbook in which everything from a count to the keyword is a live formula, with its result
//! stored.

mod cells;
mod sizing;
mod spaces;
mod volumes;

use cells::SheetCell::{Text, Title};
use cells::{LARGEST_EXACT, SheetCell, SheetWriter};
use rust_xlsxwriter::{Workbook, XlsxError};
use spaces::SpaceSheets;

use super::input::{ExportError, ExportInput};
use crate::plan::Plan;
use crate::quantity::Bytes;
use crate::report::sections;
use crate::report::signature;
use crate::report::{Block, Cell, Report};
use crate::scenario::Rows;
use crate::staging::StagingPlan;
use std::io::Write;

fn render(ExportInput { plan, origin, .. }: &ExportInput) -> Result<Vec<u8>, ExportError> {
    let mut workbook = Workbook::new();
    let mut sheets = Vec::new();
    if let Some(staging) = &plan.staging {
        let units = staging.units.iter().map(|unit| unit.volumes.whole);
        let spaces = staging.spaces.iter();
        let spaces = spaces.flat_map(|space| [space.with_backlog(), space.required()]);
        let overall = [staging.total_change_volume, staging.recommended()];
        if units.chain(spaces).chain(overall).max() > Some(Bytes(LARGEST_EXACT)) {
            let why = "a figure has more than the 15 digits that a spreadsheet keeps";
            return Err(Rows::Units.place().problem(why).into());
        }
        sheets = live_sheets(plan, staging)?;
    }
    let mut report = sections::summary(plan, origin, None)?;
    sections::details(&mut report, plan);
    if plan.staging.is_none() {
        report.inputs(&plan.scenario.tables);
    }
    sheets.push(report_sheet(&report)?);
    for sheet in sheets {
        workbook.push_worksheet(sheet.finish());
    }
    Ok(workbook.set_zip_compression_level(1).save_to_buffer()?)
}

fn live_sheets(plan: &Plan, staging: &StagingPlan) -> Result<Vec<SheetWriter>, XlsxError> {
    let mut summary = SheetWriter::new("Summary")?;
    let mut units = SheetWriter::new("Units")?;
    let mut changes = SheetWriter::new("Changes")?;
    let mut tables = SheetWriter::new("Tables")?;
    let mut spaces = SpaceSheets {
        subscriptions: SheetWriter::new("Subscriptions")?,
        shares: SheetWriter::new("Shares")?,
    };
    let mut commits = volumes::CommitsSheet::new(SheetWriter::new("Commits")?)?;
    volumes::changes(&mut changes, plan, staging)?;
    sizing::summary(&mut summary, plan, staging)?;
    volumes::units(&mut units, plan, staging, &mut commits)?;
    volumes::tables(&mut tables, plan)?;
    spaces.write(plan, staging, &mut commits)?;
    let mut sheets = vec![summary, units, changes, tables];
    sheets.extend([spaces.subscriptions, spaces.shares]);
    sheets.extend(commits.into_sheet());
    Ok(sheets)
}

/// A spreadsheet's cell holds 32,767 characters, and a list of names can be longer.
fn within_a_cell(cell: &Cell) -> SheetCell<'static> {
    SheetCell::Fixed(match cell {
        Cell::Text(text) => Cell::Text(crate::text::cut(text, 8000)),
        figure => figure.clone(),
    })
}

fn report_sheet(report: &Report) -> Result<SheetWriter, XlsxError> {
    let mut sheet = SheetWriter::new("Report")?;
    sheet.row([SheetCell::Title(&report.title)])?;
    sheet.row([SheetCell::Text(signature::WORKBOOK)])?;
    for block in &report.blocks {
        let rows: Vec<Vec<SheetCell>> = match block {
            Block::Heading(text) | Block::Headline(text) | Block::Caution(text) => {
                vec![vec![Title(text)]]
            }
            Block::Text(text) | Block::Footnote(text) => vec![vec![Text(text)]],
            Block::Points(points) | Block::Signatures(points) => points
                .iter()
                .map(|point| vec![Title(point.label), Text(&point.text)])
                .collect(),
            Block::List(lines) | Block::Code(lines) => {
                lines.iter().map(|line| vec![Text(line)]).collect()
            }
            Block::Table(columns, rows) => {
                let titles = columns.iter().map(|title| Title(title)).collect();
                let rows = rows
                    .iter()
                    .map(|row| row.iter().map(within_a_cell).collect());
                std::iter::once(titles).chain(rows).collect()
            }
            Block::Chart(_) | Block::Timeline(_) | Block::Trends(..) => continue,
        };
        sheet.row([])?;
        rows.into_iter().try_for_each(|row| sheet.row(row))?;
    }
    Ok(sheet)
}

pub(super) fn write(out: &mut dyn Write, input: &ExportInput) -> Result<(), ExportError> {
    Ok(out.write_all(&render(input)?)?)
}
