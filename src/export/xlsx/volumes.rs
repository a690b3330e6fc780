//! The sheets of IBM's formula: Tables, Changes and Units, and Commits for the units that have a
//! `commit_every`.

use rust_xlsxwriter::XlsxError;

use super::cells::{SheetCell, SheetWriter, live};
use crate::plan::Plan;
use crate::scenario::{ByTable, ByUnit, SubscriptionId, TableId, UnitId};
use crate::staging::{CONTROL_BYTES, IMAGES_PER_UPDATE, Pieces, RowKind, StagingPlan};
use crate::text::join;

/// Rows count from 1, and the first holds the headings.
const FIRST_ROW: usize = 2;

/// The row of a list's item, under its heading.
pub(super) fn row_of(item: impl Into<usize>) -> usize {
    item.into() + FIRST_ROW
}

/// The row in Changes of each unit's first change.
pub(super) fn first_changes(plan: &Plan) -> ByUnit<usize> {
    let mut rows = ByUnit::new();
    let mut next = FIRST_ROW;
    for (_, unit) in plan.scenario.units() {
        rows.push(next);
        next += unit.changes.len();
    }
    rows
}

/// Gives the bytes of one row of Changes. `sheet` is what stands before its cells' names.
pub(super) fn term_formula(table: TableId, sheet: &str, row: usize) -> String {
    let images = format!("{sheet}C{row}+{IMAGES_PER_UPDATE}*{sheet}D{row}+{sheet}E{row}");
    format!("({CONTROL_BYTES}+Tables!B{})*({images})", row_of(table))
}

pub(super) fn tables(sheet: &mut SheetWriter, plan: &Plan) -> Result<(), XlsxError> {
    sheet.header(&["Table", "Record length"])?;
    for table in plan.scenario.tables.iter() {
        sheet.row([
            SheetCell::Fixed((&table.name).into()),
            SheetCell::input(table.record_length.0),
        ])?;
    }
    Ok(())
}

pub(super) fn changes(
    changes: &mut SheetWriter,
    plan: &Plan,
    staging: &StagingPlan,
) -> Result<(), XlsxError> {
    changes.header(&[
        "Unit",
        "Table",
        "Inserts",
        "Updates",
        "Deletes",
        "Bytes",
        "In subscriptions",
    ])?;
    let numbers = |table| {
        let holders = plan.membership.subscriptions_of(table).iter();
        join(holders.map(|at| format!("[{}]", at.0 + 1)), "")
    };
    let subscriptions: ByTable<String> =
        plan.scenario.tables().map(|(id, _)| numbers(id)).collect();
    for (at, unit) in plan.scenario.units() {
        let mut name = Some(&unit.name);
        for (change, table, bytes) in plan.terms(staging, at) {
            let row = changes.next_row();
            changes.row([
                SheetCell::Fixed(name.take().into()),
                SheetCell::Text(change.table.as_str()),
                SheetCell::input(change.inserts.0),
                SheetCell::input(change.updates.0),
                SheetCell::input(change.deletes.0),
                live(term_formula(table, "", row as usize), bytes.0),
                // Shares adds a change whose table is unknown by itself, since its length differs by subscription.
                SheetCell::Text(match plan.links.unknown_table(change) {
                    Some(_) => "",
                    None => &subscriptions[table],
                }),
            ])?;
        }
    }
    Ok(())
}

pub(super) fn units(
    units: &mut SheetWriter,
    plan: &Plan,
    staging: &StagingPlan,
    commits: &mut CommitsSheet,
) -> Result<(), XlsxError> {
    units.header(&[
        "Unit",
        "Concurrency",
        "ChangeVolume",
        "Total",
        "Commit every",
        "Without commits",
        "Waiting",
    ])?;
    for ((at, unit), first) in plan.scenario.units().zip(first_changes(plan)) {
        let row = row_of(at);
        let volume = &staging.units[at];
        let whole = match unit.changes.len() {
            0 => "0".to_owned(),
            count => format!("SUM(Changes!F{first}:F{})", first + count - 1),
        };
        let split = commits.costliest(plan, at, first, None)?;
        let formula = split.unwrap_or_else(|| whole.clone());
        units.row([
            SheetCell::Fixed((&unit.name).into()),
            SheetCell::input(unit.concurrency.0),
            live(formula, volume.volumes.change_volume.0),
            live(format!("B{row}*C{row}"), staging.unit_totals[at].0),
            SheetCell::optional_input(unit.commit_every),
            live(whole, volume.volumes.whole.0),
            SheetCell::optional_input(unit.waiting),
        ])?;
    }
    Ok(())
}

/// Picks the costliest rows of a commit: each line takes what the costlier ones leave of
/// `commit_every`.
pub(super) struct CommitsSheet(SheetWriter);

impl CommitsSheet {
    pub fn new(mut sheet: SheetWriter) -> Result<Self, XlsxError> {
        let columns = [
            "Unit",
            "Subscription",
            "Table",
            "Kind",
            "Bytes a row",
            "Rows",
            "Rows in a commit",
            "Bytes",
        ];
        sheet.header(&columns).map(|()| Self(sheet))
    }

    /// Writes a unit's lines, for one subscription or for all tables, and gives the formula of
    /// their sum.
    pub fn costliest(
        &mut self,
        plan: &Plan,
        at: UnitId,
        first_change: usize,
        subscription: Option<SubscriptionId>,
    ) -> Result<Option<String>, XlsxError> {
        let unit = &plan.scenario[at];
        if unit.commit_every.is_none() || unit.changes.is_empty() {
            return Ok(None);
        }
        let mut pieces = Pieces::new(plan.workload().unit_inputs(at));
        if let Some(subscription) = subscription {
            pieces = pieces.within(subscription);
        }
        let first = self.0.next_row();
        let last = first + pieces.costliest(None).count() as u32 - 1;
        for (piece, taken) in pieces.costliest(unit.commit_every) {
            let row = self.0.next_row();
            let change = first_change + piece.change;
            let images = piece.kind.images();
            let singles = format!("Changes!C{change}+Changes!E{change}");
            let (kind, rows) = match piece.kind {
                RowKind::Update => ("updates", format!("Changes!D{change}")),
                RowKind::InsertOrDelete => ("inserts, deletes", singles),
            };
            let costlier = format!("SUMIF(E{first}:E{last},\">\"&E{row},F{first}:F{last})");
            let tied_above = format!("(SUMIF(E{first}:E{row},E{row},F{first}:F{row})-F{row})");
            let cost = format!("{images}*({CONTROL_BYTES}+Tables!B{})", row_of(piece.table));
            let left = format!("Units!E{}-{costlier}-{tied_above}", row_of(at));
            self.0.row([
                SheetCell::Fixed((&unit.name).into()),
                SheetCell::Fixed(subscription.map(|at| &plan.membership.names[at]).into()),
                SheetCell::Fixed((&plan.scenario[piece.table].name).into()),
                SheetCell::Text(kind),
                live(cost, piece.cost.0),
                live(rows, piece.rows.0),
                live(format!("MAX(0,MIN(F{row},{left}))"), taken.0),
                live(format!("E{row}*G{row}"), piece.bytes(taken).0),
            ])?;
        }
        Ok(Some(format!("SUM(Commits!H{first}:H{last})")))
    }

    pub fn into_sheet(self) -> Option<SheetWriter> {
        (self.0.next_row() as usize > FIRST_ROW).then_some(self.0)
    }
}
