//! What must hold of every scenario, even between two keystrokes: names are distinct, and
//! references resolve.

use std::cell::{LazyCell, OnceCell};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::id::{ByTable, ByUnit, TableId, UnitId};
use super::load::Load;
use super::name::{Name, NameIndex};
use super::place::{Owner, Place, Problem, Rows};
use super::record::Key;
use super::subscription::Subscription;
use super::what_if::WhatIf;
use super::workload::{Change, Period, Scenario, Table, UnitOfRecovery};
use crate::quantity::Count;
use crate::text::did_you_mean;

/// Each subscription has a figure for each period.
const MAX_PERIODS_BY_SUBSCRIPTIONS: usize = 5_000_000;

/// The table that each reference names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Links {
    changes: ByUnit<Arc<[TableId]>>,
    pub load_table: Option<TableId>,
}

impl Links {
    /// The table of each change in a unit.
    pub fn tables_of(&self, unit: UnitId) -> &[TableId] {
        &self.changes[unit]
    }
}

impl Scenario {
    /// The links of a valid scenario. It is faster with those of an `earlier` version.
    pub fn validate(&self, earlier: Option<(&Scenario, &Links)>) -> Result<Links, Problem> {
        let earlier = earlier.map(|(scenario, links)| Earlier::new(scenario, links, self));
        if earlier
            .as_ref()
            .is_none_or(|earlier| earlier.moves.is_some())
        {
            require_distinct(
                Rows::Tables,
                Table::NAME,
                "table",
                self.table_names().iter(),
            )?;
        }
        let units = self.units_of_recovery.iter().map(|unit| &unit.name);
        require_distinct(Rows::Units, UnitOfRecovery::NAME, "unit", units)?;
        let subscriptions = self.subscriptions.iter().map(|row| &row.name);
        require_distinct(
            Rows::Subscriptions,
            Subscription::NAME,
            "subscription",
            subscriptions,
        )?;

        let periods = self.periods.iter().map(|period| &period.name);
        require_distinct(Rows::Periods, Period::NAME, "period", periods)?;
        if self.periods.len().saturating_mul(self.subscriptions.len())
            > MAX_PERIODS_BY_SUBSCRIPTIONS
        {
            let limit = Count::from(MAX_PERIODS_BY_SUBSCRIPTIONS);
            return Err(Rows::Periods.place().problem(format!(
                "the periods times the subscriptions are over the limit of {limit}"
            )));
        }

        let what_ifs = self.what_ifs.iter().map(|what_if| &what_if.name);
        require_distinct(Rows::WhatIfs, WhatIf::NAME, "what-if", what_ifs)?;

        let mut resolver = Resolver::new(self);
        let mut links = Links::default();
        for (id, _) in self.units() {
            let known = earlier
                .as_ref()
                .and_then(|earlier| earlier.tables_of(self, id));
            links.changes.push(match known {
                Some(tables) => tables,
                None => resolver.changes(id)?,
            });
        }
        if let Some(load) = &self.load {
            links.load_table = Some(resolver.table(&load.table, Owner::Load.at(Load::TABLE))?);
        }
        Ok(links)
    }

    /// The units of this scenario that an edit may have left as `edited`'s `unit`: the one in the
    /// same row, and the one as far from the last.
    pub fn earlier_rows(
        &self,
        edited: &Self,
        unit: UnitId,
    ) -> impl Iterator<Item = UnitId> + use<> {
        let count = self.units_of_recovery.len();
        let from_the_end = (unit.0 + count).checked_sub(edited.units_of_recovery.len());
        let rows = [unit.0]
            .into_iter()
            .chain(from_the_end.filter(|&row| row != unit.0));
        rows.filter(move |&row| row < count).map(UnitId)
    }
}

/// An earlier version's links. A unit's depend on its changes and the tables' names alone.
struct Earlier<'a> {
    scenario: &'a Scenario,
    links: &'a Links,
    /// Where each of its tables is now, unless all are where they were.
    moves: Option<ByTable<Option<TableId>>>,
}

impl<'a> Earlier<'a> {
    fn new(scenario: &'a Scenario, links: &'a Links, edited: &Scenario) -> Self {
        let names = edited.table_names();
        let index = LazyCell::new(|| edited.table_index());
        let find = |(id, table): (TableId, &Table)| {
            if names.get(id) == Some(&table.name) {
                Some(id)
            } else {
                index.row_of(&table.name)
            }
        };
        let moves =
            (scenario.table_names() != names).then(|| scenario.tables().map(find).collect());
        Self {
            scenario,
            links,
            moves,
        }
    }

    fn tables_of(&self, edited: &Scenario, unit: UnitId) -> Option<Arc<[TableId]>> {
        let mut earlier_rows = self.scenario.earlier_rows(edited, unit);
        let same = earlier_rows.find(|&old| self.scenario[old].changes == edited[unit].changes)?;
        let tables = &self.links.changes[same];
        match &self.moves {
            Some(moves) if tables.iter().any(|&table| moves[table] != Some(table)) => {
                tables.iter().map(|&table| moves[table]).collect()
            }
            _ => Some(Arc::clone(tables)),
        }
    }
}

/// Looks tables up by name. Most keystrokes need no lookup, so the index is built on first use.
struct Resolver<'a> {
    scenario: &'a Scenario,
    index: OnceCell<NameIndex<'a, TableId>>,
    last_changed_by: HashMap<TableId, UnitId>,
}

impl<'a> Resolver<'a> {
    fn new(scenario: &'a Scenario) -> Self {
        Self {
            scenario,
            index: OnceCell::new(),
            last_changed_by: HashMap::default(),
        }
    }

    fn table(&self, name: &Name, place: Place) -> Result<TableId, Problem> {
        let index = self.index.get_or_init(|| self.scenario.table_index());
        index.row_of(name).ok_or_else(|| {
            let names = self.scenario.table_names().iter().map(Name::as_str);
            let hint = did_you_mean(name.as_str(), names);
            let hint = hint.as_deref().unwrap_or("add it to the tables");
            place.problem(format!("no table is named `{name}`: {hint}"))
        })
    }

    fn changes(&mut self, id: UnitId) -> Result<Arc<[TableId]>, Problem> {
        let unit = &self.scenario[id];
        let mut tables = Vec::with_capacity(unit.changes.len());
        for (row, change) in unit.changes.iter().enumerate() {
            let place = Rows::Changes(id).at(row, Change::TABLE);
            let table = self.table(&change.table, place)?;
            if self.last_changed_by.insert(table, id) == Some(id) {
                return Err(place.problem(format!(
                    "`{}` is listed twice in {}: give it one row",
                    change.table, unit.name
                )));
            }
            tables.push(table);
        }
        Ok(tables.into())
    }
}

fn require_distinct<'a>(
    rows: Rows,
    key: Key,
    noun: &str,
    names: impl ExactSizeIterator<Item = &'a Name>,
) -> Result<(), Problem> {
    let mut seen = HashSet::with_capacity_and_hasher(names.len(), Default::default());
    for (row, name) in names.enumerate() {
        let place = rows.at(row, key);
        if name.key().is_empty() {
            return Err(place.problem(format!("a {noun} needs a name")));
        }
        if !seen.insert(name.key()) {
            return Err(place.problem(format!(
                "duplicate name: another {noun} is named `{name}`, and letter case doesn't count"
            )));
        }
    }
    Ok(())
}
