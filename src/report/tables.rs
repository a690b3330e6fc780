//! The tables of results, each declared once for the reports and the screen.

use std::rc::Rc;

use super::cell::Cell;
use super::moments::{briefly_when, peak_label, when};
use crate::compare::ComparePlan;
use crate::plan::{Answer, Plan};
use crate::quantity::{Bytes, Movement, Ratio};
use crate::scenario::{Cap, SubscriptionId, TableId, UnitId};
use crate::staging::{
    CanGrow, Cause, MonthsLeft, Replay, STORAGE_KEYWORD, StagingPlan, Transaction, cap,
};
use crate::text::cut;

type ByRow<'a> = Box<dyn Fn(usize) -> Cell + 'a>;

/// A table whose cells are made only as they are looked at.
pub struct ResultTable<'a> {
    pub rows: usize,
    pub columns: Vec<(String, ByRow<'a>)>,
}

impl<'a> ResultTable<'a> {
    pub fn new(rows: usize) -> Self {
        Self {
            rows,
            columns: vec![],
        }
    }

    pub fn with<C: Into<Cell>>(mut self, title: &str, cell: impl Fn(usize) -> C + 'a) -> Self {
        self.columns
            .push((title.into(), Box::new(move |row| cell(row).into())));
        self
    }

    /// Puts below this table the rows of another that has the same first columns.
    pub fn above(self, other: Self) -> Self {
        let mut below = other.columns.into_iter();
        let mut both = Self::new(self.rows + other.rows);
        for (title, cell) in self.columns {
            let lower = below.next();
            both = both.with(&title, move |row| match row.checked_sub(self.rows) {
                None => cell(row),
                Some(row) => lower.as_ref().map(|(_, cell)| cell(row)).into(),
            });
        }
        both
    }
}

/// Sets each subscription against some caps. The table has no column of names.
pub fn subscriptions<'a>(
    plan: &'a Plan,
    staging: &'a StagingPlan,
    caps: &[Cap],
) -> ResultTable<'a> {
    let space = |row| &staging.spaces[SubscriptionId(row)];
    let trend = |row| plan.trend(SubscriptionId(row));
    let mut table = ResultTable::new(staging.spaces.len())
        .with("Required", move |row| Cell::Size(space(row).required()));
    for &cap in caps {
        let share = move |row| Cell::Share(Ratio::new(space(row).required().0, cap.0.0));
        table = table.with(&format!("Of {cap}"), share);
    }
    table = table
        .with("Peak", move |row| {
            let peak = space(row).measured_peak.map(Bytes::in_words);
            let source = plan.peak_source(SubscriptionId(row));
            Cell::measure(peak.map_or("none".into(), |peak| format!("{peak} {source}")))
        })
        .with("Trend", move |row| {
            let percent = trend(row).percent_per_year()?;
            Some(Cell::measure(format!("{percent:+}%/yr")))
        });
    let Some(&cap) = caps.last() else {
        return table;
    };
    let months = move |row| {
        Some(match plan.forecast(SubscriptionId(row), cap)?.left {
            MonthsLeft::Months(months) => months.into(),
            MonthsLeft::AlreadyTooSmall => Cell::measure("passed"),
        })
    };
    table = table.with(&format!("Months to {cap}"), months);
    table
}

fn causes<'a, Id: Copy + 'a>(
    title: &str,
    causes: &Rc<[Cause<Id>]>,
    name: impl Fn(Id) -> String + 'a,
) -> ResultTable<'a> {
    let [names, bytes, shares] = [(); 3].map(|()| Rc::clone(causes));
    ResultTable::new(causes.len())
        .with(title, move |row| Cell::Text(name(names[row].id)))
        .with("Holds", move |row| Cell::Size(bytes[row].bytes))
        .with("Share", move |row| Cell::Share(shares[row].share))
}

pub fn unit_causes<'a>(
    plan: &'a Plan,
    staging: &'a StagingPlan,
    units: Rc<[Cause<UnitId>]>,
) -> ResultTable<'a> {
    let name = |id: UnitId| cut(&plan.scenario[id].name_with_jobs(), 56);
    causes("Largest units", &units, name).with("Can grow by", move |row| {
        Some(staging.can_grow(plan.workload(), units[row].id))
            .filter(|&by| by != CanGrow::No)
            .map(Cell::measure)
    })
}

pub fn table_causes<'a>(plan: &'a Plan, tables: &Rc<[Cause<TableId>]>) -> ResultTable<'a> {
    causes("Largest tables", tables, |id| {
        cut(plan.scenario[id].name.as_str(), 48)
    })
}

/// Sets some answers beside that of the base. The table has no column of names.
pub fn what_ifs<'a>(
    base: &'a Plan,
    rows: usize,
    answer_of: impl Fn(usize) -> Option<&'a Answer> + Copy + 'a,
) -> ResultTable<'a> {
    let cap = cap(&base.scenario.staging);
    let figure = |cell: fn(&Answer) -> Cell| move |row| answer_of(row).map(cell);
    let moved = |own: &Answer| Cell::Movement(Movement::between(base.required(), own.required));
    let share = move |own: &Answer| Cell::Share(Ratio::new(own.required.0, cap.0.0));
    ResultTable::new(rows)
        .with("Required", figure(|own| Cell::Size(own.required)))
        .with("Difference", move |row| answer_of(row).map(moved))
        .with(
            "Least keyword",
            figure(|own| Cell::measure(own.keyword.values())),
        )
        .with(&format!("Of {cap}"), move |row| answer_of(row).map(share))
        .with(STORAGE_KEYWORD, figure(|own| Cell::measure(own.stg64limit)))
        .with("Decided by", figure(|own| Cell::text(&own.decider)))
}

/// Tabulates the first `rows` spaces of a replay.
pub fn replayed_spaces(replay: &Replay, rows: usize) -> ResultTable<'_> {
    let spaces = &replay.spaces;
    let peak_at = |row: usize| {
        (spaces[row].peak.held.0 > 0).then(|| Cell::Text(when(replay, spaces[row].peak.at)))
    };
    ResultTable::new(rows)
        .with("Subscription", |row| &spaces[row].name)
        .with(peak_label(replay), |row| spaces[row].peak.held)
        .with("With backlog", |row| spaces[row].with_backlog)
        .with("Peak at", peak_at)
}

/// Tabulates transactions. `row` gives each one with the bytes to show for it.
pub fn transactions<'a>(
    title: &str,
    replay: &'a Replay,
    rows: usize,
    row: impl Fn(usize) -> (&'a Transaction, Bytes) + Copy + 'a,
) -> ResultTable<'a> {
    let job = move |at| Some(&row(at).0.job).filter(|job| !job.is_empty());
    let time = |instant| Cell::Text(briefly_when(replay, instant));
    ResultTable::new(rows)
        .with(title, move |at| Cell::text(&row(at).0.ur))
        .with("Unit", move |at| &row(at).0.unit)
        .with("Job", move |at| job(at).map(Cell::text))
        .with("Bytes", move |at| row(at).1)
        .with("Rows", move |at| row(at).0.rows)
        .with("Start", move |at| time(Some(row(at).0.start)))
        .with("End", move |at| time(row(at).0.end))
}

pub fn interleaves(compare: &ComparePlan) -> ResultTable<'_> {
    let outcomes = &compare.alternatives;
    ResultTable::new(outcomes.len())
        .with("Interleave", |row| Cell::text(outcomes[row].interleave))
        .with("Missed", |row| outcomes[row].coverage.missed)
        .with("Repositions", |row| outcomes[row].repositions)
        .with("Fullest", |row| outcomes[row].fullest.map(Cell::Share))
}
