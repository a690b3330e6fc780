//! The sheets of the staging spaces: Shares, with a row for each unit in each subscription, and
//! Subscriptions.

use rust_xlsxwriter::XlsxError;

use super::cells::{SheetCell, SheetWriter, live};
use super::sizing::{COVER_BACKLOG, GROUPS, HEADROOM, MARGIN};
use super::volumes::{CommitsSheet, first_changes, row_of, term_formula};
use crate::plan::Plan;
use crate::quantity::{Bytes, Count};
use crate::report::Cell;
use crate::scenario::UnitOfRecovery;
use crate::scenario::{BySubscription, SubscriptionId, UnitId};
use crate::staging::{Share, Space, StagingPlan};

pub(super) struct SpaceSheets {
    pub subscriptions: SheetWriter,
    pub shares: SheetWriter,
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
        self.subscriptions.header(&[
            "Subscription",
            "Number",
            "Total",
            "Retained",
            "Backlog",
            "Floor",
            "Required",
            "Peak as the basis",
        ])?;
        self.shares.header(&[
            "Subscription",
            "Unit",
            "Without commits",
            "ChangeVolume",
            "Total",
            "Retained",
            "Backlog",
        ])?;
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

    fn subscription(
        &mut self,
        plan: &Plan,
        id: SubscriptionId,
        space: &Space,
        rows: ShareRows,
    ) -> Result<(), XlsxError> {
        let row = row_of(id);
        let over = |function, column| rows.or_zero(format!("{function}({})", rows.column(column)));
        let workload = format!("C{row}+D{row}+IF({COVER_BACKLOG}=1,E{row},0)");
        let needed = match space.floors.basis {
            Some(_) => plus_percent_formula(&format!("MAX(F{row},H{row})"), MARGIN),
            None => format!("MAX({workload},F{row})"),
        };
        let basis = space.floors.basis.map(|(peak, _)| SheetCell::input(peak.0));
        self.subscriptions.row([
            SheetCell::Fixed((&plan.membership.names[id]).into()),
            SheetCell::Fixed(Count::from(id.0 + 1).into()),
            live(over("SUM", 'E'), space.total().0),
            live(over("SUM", 'F'), space.retained().0),
            live(over("MAX", 'G'), space.backlog().0),
            SheetCell::input(space.floor().0),
            live(plus_percent_formula(&needed, HEADROOM), space.required().0),
            basis.unwrap_or(SheetCell::Fixed(Cell::Blank)),
        ])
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
    let given = format!("Units!G{}", row_of(own.unit));
    let among = UnitOfRecovery::WAITING_AMONG;
    let among_ten = format!("IF({given}=0,0,MAX({given},{concurrency}))");
    let waiting = format!("IF(ISNUMBER({given}),{among_ten}*ROUNDUP({GROUPS}/{among},0),{GROUPS})");
    let whole_column = if own.split.is_some() { 'C' } else { 'D' };
    let whole = live(whole, |share| share.volumes.whole);
    let retained = format!("MIN({GROUPS}*D{row},{concurrency}*(C{row}-D{row}))");
    let backlog =
        format!("IF({concurrency}>0,MIN({waiting}*{whole_column}{row},{GROUPS}*D{row}-F{row}),0)");
    let [whole, change_volume, retained] = match own.split {
        None => [blank(), whole, blank()],
        Some(split) => [
            whole,
            live(split, |share| share.volumes.change_volume),
            live(retained, |share| share.retained),
        ],
    };
    vec![
        SheetCell::Fixed((&plan.membership.names[subscription]).into()),
        SheetCell::Fixed((&unit.name).into()),
        whole,
        change_volume,
        live(format!("{concurrency}*D{row}"), |share| share.total),
        retained,
        live(backlog, |share| share.backlog),
    ]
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
