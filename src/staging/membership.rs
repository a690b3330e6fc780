//! Which tables each subscription holds.

use smallvec::SmallVec;

use crate::scenario::{
    BySubscription, ByTable, EVERY_TABLE, Matcher, Name, Patterns, Scenario, Selection,
    SubscriptionId, TableId, TableNames,
};

/// Memory grows with the pairs of a subscription and a table or a unit, so each kind has this limit.
pub const MAX_PAIRS: usize = 5_000_000;

/// All that a `Membership` depends on.
#[derive(PartialEq)]
pub struct MembershipInputs<'a> {
    tables: TableNames<'a>,
    subscriptions: BySubscription<(&'a Name, &'a Patterns)>,
}

impl<'a> MembershipInputs<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let subscriptions = scenario.subscriptions.iter();
        Self {
            tables: scenario.table_names(),
            subscriptions: subscriptions.map(|row| (&row.name, &row.tables)).collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Membership {
    /// The subscriptions, or the one named ALL.
    pub names: BySubscription<Name>,
    /// Each subscription's tables, in the file's order.
    pub tables: BySubscription<Vec<TableId>>,
    /// The patterns that match nothing, with their subscriptions.
    pub unmatched: Vec<(SubscriptionId, Name)>,
    /// Most tables are in one or two, and every edit reads these for each change.
    by_table: ByTable<SmallVec<[SubscriptionId; 2]>>,
}

impl Membership {
    /// Gives `None` beyond `MAX_PAIRS`.
    pub fn new(inputs: &MembershipInputs) -> Option<Self> {
        let count = inputs.tables.iter().len();
        let mut membership = Self {
            names: Default::default(),
            tables: Default::default(),
            unmatched: vec![],
            by_table: vec![SmallVec::new(); count].into(),
        };
        if inputs.subscriptions.is_empty() {
            membership.add(Name::new(EVERY_TABLE), (0..count).map(TableId).collect());
        }
        let matcher = Matcher::new(inputs.tables.iter());
        let mut pairs = 0;
        let lists = Vec::from_iter(inputs.subscriptions.iter().map(|&(_, patterns)| patterns));
        let subscriptions = inputs.subscriptions.iter_enumerated();
        for ((id, &(name, _)), selection) in subscriptions.zip(matcher.select_each(&lists)) {
            let Selection { rows, unmatched } = selection;
            pairs += rows.len();
            if pairs > MAX_PAIRS {
                return None;
            }
            membership
                .unmatched
                .extend(unmatched.into_iter().map(|pattern| (id, pattern)));
            membership.add(name.clone(), rows);
        }
        Some(membership)
    }

    fn add(&mut self, name: Name, tables: Vec<TableId>) {
        let id = self.names.push_and_get_key(name);
        for &table in &tables {
            self.by_table[table].push(id);
        }
        self.tables.push(tables);
    }

    pub fn subscriptions_of(&self, table: TableId) -> &[SubscriptionId] {
        &self.by_table[table]
    }

    pub fn holds(&self, subscription: SubscriptionId, table: TableId) -> bool {
        self.by_table[table].binary_search(&subscription).is_ok()
    }

    pub fn find(&self, name: &Name) -> Option<SubscriptionId> {
        self.names.position(|known| known.is(name))
    }
}
