//! The scenario and the inputs to the staging formula.

use std::fmt;
use std::ops::Index;
use std::sync::Arc;

use super::evidence::{Evidence, LogRule};
use super::id::{SubscriptionId, TableId, UnitId, WhatIfId};
use super::logs::LogSettings;
use super::options::StagingOptions;
use super::record::{Named, Shared, optional, record, required, usual};
use super::subscription::Subscription;
use super::value::Scalar;
use super::what_if::WhatIf;
use super::{Compare, Kind, Load, Name, NameIndex, Patterns};
use crate::quantity::{Bytes, Count, Decimal, Overflow};

record! {
    /// Everything that a scenario file holds.
    pub struct Scenario as "scenario" {
        /// The format's version.
        Value version: Version => usual("Version");
        /// A title for reports.
        Value name: Option<String> => optional("Scenario name");
        /// Free text for the change request.
        Section request: RequestDetails => optional("Request");
        /// The replicated tables.
        List tables: Shared<Table> => required("Tables");
        /// The kinds of transaction that change them.
        List units_of_recovery: Shared<UnitOfRecovery> => optional("Units of recovery");
        /// Each has its own staging space. With none listed, one named ALL holds every table.
        List subscriptions: Shared<Subscription> => optional("Subscriptions");
        /// How the formula's figure becomes a recommendation.
        Section staging: StagingOptions => optional("Staging");
        /// How the site's logs are read, and which days of them were imported.
        Section logs: LogSettings => optional("Logs");
        /// Changes to try side by side. They leave the recommendation as it is.
        List what_ifs: Shared<WhatIf> => optional("What-ifs");
        /// A MIMIX compare schedule.
        Section compare: Option<Compare> => optional("Compare");
        /// A DataLoader/MX load.
        Section load: Option<Load> => optional("Load");
    }
}

record! {
    pub struct RequestDetails as "request section" {
        /// The CDC instance.
        Value instance: Option<String> => optional("Instance");
        /// The change's ticket.
        Value ticket: Option<String> => optional("Ticket");
        /// Who asks for it.
        Value requester: Option<String> => optional("Requester");
        /// Who approves it.
        Value approver: Option<String> => optional("Approver");
        /// When it is to be made.
        Value window: Option<String> => optional("Window");
    }
}

record! {
    pub struct Table as "table" {
        /// SCHEMA.TABLE; on IBM i, LIB/FILE or LIB/FILE(MEMBER).
        Value name: Name => required("Name");
        /// The longest record in bytes: Db2's RECLENGTH, never AVGROWLEN.
        Value record_length: Bytes = Bytes(1) => required("Record length").positive().length();
        /// Live plus deleted records. A table that has them is a member for compares.
        Value records: Option<Count> => optional("Records");
        /// Records added each day.
        Value growth_per_day: Count => optional("Growth a day");
        /// The share of changes that row filters discard. It lowers only the practical estimate.
        Value filtered_percent: Decimal => optional("Filtered %").at_most(100);
    }
}

record! {
    /// A kind of transaction, at its largest.
    pub struct UnitOfRecovery as "unit" {
        /// A plan, job or transaction.
        Value name: Name => required("Name");
        /// The most of these that are open at once.
        Value concurrency: Count = Count(1) => required("Concurrency");
        /// How many of its commits can come among ten in a row, and so wait together for a stopped
        /// target. It counts as at least the concurrency, and 0 means that none waits. Without it, all can.
        Value waiting: Option<Count> => optional("Waiting");
        /// The most rows that it changes between commits. Unless the unit is confirmed, this is a plan
        /// to change the program, and the size holds only once that is done.
        Value commit_every: Option<Count> => optional("Commit every").positive();
        /// True: a person vouches for these figures, so no import changes or removes the unit.
        Value confirmed: bool => optional("Confirmed");
        /// False: fit never proposes commits for it.
        Value splittable: bool = true => optional("Splittable");
        /// The average unit as a share of the largest. It lowers only the practical estimate.
        Value average_percent: Decimal = Decimal::HUNDRED => optional("Average %").at_most(100);
        /// Which transactions of a log are its own. Without it, those of the plan with its name.
        Section in_log: Option<LogRule> => optional("In a log");
        /// What an import saw of it.
        Section evidence: Option<Evidence> => optional("Evidence");
        /// What it changes, with each table at most once.
        List changes: Shared<Change> => optional("Changes");
    }
}

record! {
    pub struct Change as "change" {
        /// A name from the list of tables. If the table is unknown, give a pattern with *, or several
        /// names with commas between them: each row then counts at the longest record that it may have.
        Value table: Name = Name::new("*") => usual("Table").names(Named::Table);
        /// The most rows that one unit inserts.
        Value inserts: Count => usual("Inserts");
        /// The most rows that one unit updates. Each has a before and an after image.
        Value updates: Count => usual("Updates");
        /// The most rows that one unit deletes.
        Value deletes: Count => usual("Deletes");
    }
}

impl UnitOfRecovery {
    /// Whether an import made it.
    pub fn is_imported(&self) -> bool {
        self.in_log.is_some()
    }
    /// `waiting` is counted among this many commits.
    pub const WAITING_AMONG: Count = Count(10);

    /// The most of its transactions that can wait among `groups` commits, with `concurrency` of
    /// them open at once. Threads that run together commit together.
    pub fn waiting_among(&self, groups: Count, concurrency: Count) -> Count {
        let tens = groups.0.div_ceil(Self::WAITING_AMONG.0);
        match self.waiting {
            _ if concurrency == Count::ZERO => Count::ZERO,
            None => groups,
            Some(Count::ZERO) => Count::ZERO,
            Some(waiting) => groups.min(Count(waiting.max(concurrency).0.saturating_mul(tens))),
        }
    }

    /// The rows of all its changes.
    pub fn all_rows(&self) -> Count {
        let counts = self
            .changes
            .iter()
            .flat_map(|change| [change.inserts, change.updates, change.deletes]);
        Count(counts.map(|count| count.0).fold(0, u64::saturating_add))
    }

    /// The most rows that it changes between two commits.
    pub fn rows_in_a_commit(&self) -> Count {
        let all = self.all_rows();
        self.commit_every.map_or(all, |most| most.min(all))
    }

    /// Has the program commit every so many rows. That is a plan, so nobody vouches for it.
    pub fn plan_commits(&mut self, rows: Count) {
        self.confirmed &= self.commit_every.is_some_and(|today| today <= rows);
        self.commit_every = Some(rows);
    }
}

impl Change {
    /// Gives the names and patterns of the tables that it may be to.
    pub fn possible_tables(&self) -> Patterns {
        match self.table.as_str() {
            "" => Patterns::parse("*"),
            text => Patterns::parse(text),
        }
    }

    /// Whether nothing at all is known of its table.
    pub fn is_of_any_table(&self) -> bool {
        matches!(self.table.key(), "" | "*")
    }

    pub fn has_rows(&self) -> bool {
        [self.inserts, self.updates, self.deletes] != [Count::ZERO; 3]
    }
    /// Takes a percentage of each count, rounded up.
    pub fn scale(&mut self, percent: Decimal) -> Result<(), Overflow> {
        for count in [&mut self.inserts, &mut self.updates, &mut self.deletes] {
            *count = percent.percent_of(*count)?;
        }
        Ok(())
    }
}

impl Scenario {
    pub fn tables(&self) -> impl Iterator<Item = (TableId, &Table)> {
        (0..).map(TableId).zip(self.tables.iter())
    }

    pub fn units(&self) -> impl Iterator<Item = (UnitId, &UnitOfRecovery)> {
        (0..).map(UnitId).zip(self.units_of_recovery.iter())
    }

    /// Gives `None` for ALL, which isn't listed.
    pub fn subscription(&self, id: SubscriptionId) -> Option<&Subscription> {
        self.subscriptions.get(id.0)
    }

    /// The subscriptions, after adding ALL if none is listed.
    pub fn listed_subscriptions(&mut self) -> &mut Vec<Subscription> {
        let subscriptions = Arc::make_mut(&mut self.subscriptions);
        if subscriptions.is_empty() {
            subscriptions.push(Subscription::with_every_table());
        }
        subscriptions
    }

    pub fn unit_keys(&self) -> foldhash::HashSet<String> {
        self.units()
            .map(|(_, unit)| unit.name.key().to_owned())
            .collect()
    }

    pub fn unit_mut(&mut self, id: UnitId) -> &mut UnitOfRecovery {
        &mut Arc::make_mut(&mut self.units_of_recovery)[id.0]
    }

    pub fn what_ifs(&self) -> impl Iterator<Item = (WhatIfId, &WhatIf)> {
        (0..).map(WhatIfId).zip(self.what_ifs.iter())
    }

    pub fn change_count(&self) -> usize {
        self.units().map(|(_, unit)| unit.changes.len()).sum()
    }

    pub fn table_names(&self) -> TableNames<'_> {
        TableNames(&self.tables)
    }

    pub fn names_of(&self, named: Named) -> Vec<&Name> {
        match named {
            Named::Subscription => self.subscriptions.iter().map(|row| &row.name).collect(),
            Named::Table => self.table_names().iter().collect(),
            Named::Unit => self.units().map(|(_, unit)| &unit.name).collect(),
        }
    }

    pub fn table_index(&self) -> NameIndex<'_, TableId> {
        NameIndex::new(self.table_names().iter())
    }

    pub fn unit_index(&self) -> NameIndex<'_, UnitId> {
        NameIndex::new(self.units_of_recovery.iter().map(|unit| &unit.name))
    }
}

impl Index<TableId> for Scenario {
    type Output = Table;

    fn index(&self, id: TableId) -> &Table {
        &self.tables[id.0]
    }
}

impl Index<UnitId> for Scenario {
    type Output = UnitOfRecovery;

    fn index(&self, id: UnitId) -> &UnitOfRecovery {
        &self.units_of_recovery[id.0]
    }
}

/// The tables, seen only as their names in order.
#[derive(Clone, Copy)]
pub struct TableNames<'a>(&'a Shared<Table>);

impl<'a> TableNames<'a> {
    pub fn iter(self) -> impl ExactSizeIterator<Item = &'a Name> {
        self.0.iter().map(|table| &table.name)
    }
}

impl PartialEq for TableNames<'_> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(self.0, other.0) || self.iter().eq(other.iter())
    }
}

/// The format's version. A file of an earlier one is migrated as it is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Version;

impl Version {
    pub const CURRENT: Count = Count(3);
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Self::CURRENT.fmt(f)
    }
}

impl Scalar for Version {
    const KIND: Kind = Kind::Count;

    fn parse(text: &str) -> Result<Self, String> {
        match Count::parse(text)? {
            Count::ZERO => Err(format!("there is no version 0: write `version: {Self}`")),
            newer if newer > Self::CURRENT => Err(format!(
                "this file is version {newer} and this stageplan reads up to version {Self}: upgrade stageplan"
            )),
            _ => Ok(Self),
        }
    }
}
