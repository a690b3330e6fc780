//! The sheets of the staging spaces: Shares, with a row for each unit in each subscription;
//! Periods, with a row for each period in each subscription; and Subscriptions.

use rust_xlsxwriter::XlsxError;

use super::cells::{SheetCell, SheetWriter, live};
use super::sizing::{COVER_BACKLOG, GROUPS, HEADROOM, MARGIN};
use super::volumes::{CommitsSheet, first_changes, row_of, term_formula};
use crate::plan::Plan;
use crate::quantity::{Bytes, Count};
use crate::report::Cell;
use crate::scenario::UnitOfRecovery;
use crate::scenario::{Basis, BySubscription, SubscriptionId, UnitId};
use crate::staging::{Share, Space, StagingPlan};
use crate::text::join;

pub(super) struct SpaceSheets {
    pub subscriptions: SheetWriter,
    pub shares: SheetWriter,
    pub periods: SheetWriter,
}

/// One subscription's rows in Shares.
#[derive(Clone, Copy)]
struct ShareRows {
    first: u32,
    last: u32,
}

impl ShareRows {
    fn column(self, column: char) -> String {
        format!("Shares!{column}{}:{column}{}", self.first, self.last)
    }

    /// The formula, or 0 where there are no rows for it to read.
    fn or_zero(self, formula: String) -> String {
        if self.last < self.first {
            "0".into()
        } else {
            formula
        }
    }
}

impl SpaceSheets {
    pub fn write(
        &mut self,
        plan: &Plan,
        staging: &StagingPlan,
        commits: &mut CommitsSheet,
    ) -> Result<(), XlsxError> {
        let mut spaces = vec![
            "Subscription",
            "Number",
            "Total",
            "Retained",
            "Backlog",
            "Fixed peak",
            "Required",
            "Replayed peak",
        ];
        let mut shares = vec![
            "Subscription",
            "Unit",
            "Without commits",
            "ChangeVolume",
            "Total",
            "Retained",
            "Backlog",
        ];
        if !plan.periods.is_empty() {
            spaces.extend(["Worst period", "Required, all at once"]);
            shares.push("In periods");
        }
        self.subscriptions.header(&spaces)?;
        self.shares.header(&shares)?;
        self.periods
            .header(&["Subscription", "Period", "Number", "Total and retained"])?;
        let first_changes = first_changes(plan);
        for (id, units) in units_reaching(plan).into_iter_enumerated() {
            let space = &staging.spaces[id];
            let first = self.shares.next_row();
            let mut known = space.shares.iter().peekable();
            for unit in units {
                let share = known.next_if(|share| share.unit == unit);
                let split = commits.costliest(plan, unit, first_changes[unit], Some(id))?;
                let first_change = first_changes[unit];
                let share = UnitInSpace {
                    unit,
                    first_change,
                    share,
                    split,
                };
                self.shares
                    .row(share_row(plan, id, share, self.shares.next_row()))?;
            }
            let last = self.shares.next_row() - 1;
            self.subscription(plan, id, space, ShareRows { first, last })?;
        }
        Ok(())
    }

    /// Writes a subscription's periods, and gives the cell of the worst.
    fn periods_of(
        &mut self,
        plan: &Plan,
        id: SubscriptionId,
        space: &Space,
        rows: ShareRows,
    ) -> Result<SheetCell<'static>, XlsxError> {
        let first = self.periods.next_row();
        for (period, name) in plan.periods.names.iter_enumerated() {
            let (periods, number) = (rows.column('H'), period.0 + 1);
            let sum = |column| format!("SUMIF({periods},\"*[{number}]*\",{})", rows.column(column));
            let held = space.periods[period].0;
            self.periods.row([
                SheetCell::Fixed((&plan.membership.names[id]).into()),
                SheetCell::Fixed(name.into()),
                SheetCell::Fixed(Count::from(period.0 + 1).into()),
                live(rows.or_zero(format!("{}+{}", sum('E'), sum('F'))), held),
            ])?;
        }
        let last = self.periods.next_row() - 1;
        let formula = format!("MAX(Periods!D{first}:D{last})");
        Ok(live(formula, space.held_in_worst_period().0))
    }

    fn subscription(
        &mut self,
        plan: &Plan,
        id: SubscriptionId,
        space: &Space,
        rows: ShareRows,
    ) -> Result<(), XlsxError> {
        let row = row_of(id);
        let over = |function, column| rows.or_zero(format!("{function}({})", rows.column(column)));
        let all_at_once = format!("C{row}+D{row}");
        let with_backlog = format!("{all_at_once}+E{row}");
        let required = |held: &str| {
            let floor = format!("F{row},MIN(H{row},{with_backlog})");
            let mut needed = format!("MAX(IF({COVER_BACKLOG}=1,{with_backlog},{held}),{floor})");
            if plan.scenario.staging.basis == Basis::Measured {
                let peak = format!("MAX(F{row},H{row})");
                let with_margin = plus_percent_formula(&peak, MARGIN);
                needed = format!("IF({peak}>0,{with_margin},{needed})");
            }
            plus_percent_formula(&needed, HEADROOM)
        };
        let mut cells = vec![
            SheetCell::Fixed((&plan.membership.names[id]).into()),
            SheetCell::Fixed(Count::from(id.0 + 1).into()),
            live(over("SUM", 'E'), space.total.0),
            live(over("SUM", 'F'), space.retained.0),
            live(over("MAX", 'G'), space.backlog.0),
            SheetCell::input(space.floor.firm().0),
        ];
        let held = if plan.periods.is_empty() {
            all_at_once.clone()
        } else {
            format!("I{row}")
        };
        cells.push(live(required(&held), space.required.0));
        cells.push(SheetCell::input(space.floor.explained.0));
        if !plan.periods.is_empty() {
            cells.push(self.periods_of(plan, id, space, rows)?);
            cells.push(live(required(&all_at_once), space.required_all_at_once.0));
        }
        self.subscriptions.row(cells)
    }
}

/// The inner ROUND keeps a binary fraction's last digit from adding a byte.
fn plus_percent_formula(bytes: &str, percent: &str) -> String {
    format!("({bytes}+ROUNDUP(ROUND({bytes}*{percent}/100,5),0))")
}

/// A unit in one subscription.
struct UnitInSpace<'a> {
    unit: UnitId,
    /// This is the unit's first row in Changes.
    first_change: usize,
    share: Option<&'a Share>,
    /// The formula of its ChangeVolume, if it has a `commit_every`.
    split: Option<String>,
}

fn share_row<'a>(
    plan: &Plan,
    subscription: SubscriptionId,
    own: UnitInSpace,
    row: u32,
) -> Vec<SheetCell<'a>> {
    let live = |formula, figure: fn(&Share) -> Bytes| {
        live(formula, own.share.map_or(0, |share| figure(share).0))
    };
    let blank = || SheetCell::Fixed(Cell::Blank);
    let unit = &plan.scenario[own.unit];
    let from = own.first_change;
    let to = from + unit.changes.len() - 1;
    let concurrency = format!("Units!B{}", row_of(own.unit));
    let piles_up = format!("AND(Units!G{}=1,{concurrency}>0)", row_of(own.unit));
    let mut whole = format!(
        "SUMIF(Changes!G{from}:G{to},\"*[{}]*\",Changes!F{from}:F{to})",
        subscription.0 + 1
    );
    for (change, row) in plan.workload().unit_inputs(own.unit).changes().zip(from..) {
        let here = change.subscriptions.binary_search(&subscription).ok();
        if let Some(&table) = here.and_then(|at| change.stand_ins.get(at)) {
            whole += &format!("+{}", term_formula(table, "Changes!", row));
        }
    }
    let waiting = format!("Units!H{}", row_of(own.unit));
    let among = UnitOfRecovery::WAITING_AMONG;
    let waiting = format!("IF(ISNUMBER({waiting}),{waiting}*ROUNDUP({GROUPS}/{among},0),{GROUPS})");
    let whole_column = if own.split.is_some() { 'C' } else { 'D' };
    let whole = live(whole, |share| share.volumes.whole);
    let retained = format!("MIN({GROUPS}*D{row},{concurrency}*(C{row}-D{row}))");
    let backlog =
        format!("IF({piles_up},MIN({waiting}*{whole_column}{row},{GROUPS}*D{row}-F{row}),0)");
    let [whole, change_volume, retained] = match own.split {
        None => [blank(), whole, blank()],
        Some(split) => [
            whole,
            live(split, |share| share.volumes.change_volume),
            live(retained, |share| share.retained),
        ],
    };
    let mut cells = vec![
        SheetCell::Fixed((&plan.membership.names[subscription]).into()),
        SheetCell::Fixed((&unit.name).into()),
        whole,
        change_volume,
        live(format!("{concurrency}*D{row}"), |share| share.total),
        retained,
        live(backlog, |share| share.backlog),
    ];
    if !plan.periods.is_empty() {
        let periods = plan.periods.names.keys();
        let periods = periods.filter(|&period| plan.periods.counts(own.unit, Some(period)));
        let numbers = periods.map(|period| format!("[{}]", period.0 + 1));
        cells.push(SheetCell::Fixed(Cell::Text(join(numbers, ""))));
    }
    cells
}

/// Every unit that names one of a subscription's tables. One whose counts are all 0 has no share
/// yet, but may be given one.
fn units_reaching(plan: &Plan) -> BySubscription<Vec<UnitId>> {
    let mut units: BySubscription<Vec<UnitId>> =
        vec![Vec::new(); plan.membership.names.len()].into();
    for (unit, _) in plan.scenario.units() {
        for change in plan.workload().unit_inputs(unit).changes() {
            for &subscription in change.subscriptions {
                if units[subscription].last() != Some(&unit) {
                    units[subscription].push(unit);
                }
            }
        }
    }
    units
}
