//! Which tables each subscription holds.

use crate::scenario::{
    BySubscription, ByTable, EVERY_TABLE, Matcher, Name, Patterns, Scenario, SubscriptionId,
    TableId, TableNames,
};

/// All that a `Membership` depends on.
#[derive(PartialEq)]
pub struct MembershipInputs<'a> {
    tables: TableNames<'a>,
    subscriptions: BySubscription<(&'a Name, &'a Patterns)>,
}

impl<'a> MembershipInputs<'a> {
    pub fn of(scenario: &'a Scenario) -> Self {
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
    by_table: ByTable<Vec<SubscriptionId>>,
}

impl Membership {
    pub fn of(inputs: &MembershipInputs) -> Self {
        let count = inputs.tables.iter().len();
        let mut membership = Self {
            names: Default::default(),
            tables: Default::default(),
            unmatched: vec![],
            by_table: vec![vec![]; count].into(),
        };
        if inputs.subscriptions.is_empty() {
            membership.add(Name::new(EVERY_TABLE), (0..count).map(TableId).collect());
        }
        let matcher = Matcher::new(inputs.tables.iter());
        for (id, (name, patterns)) in inputs.subscriptions.iter_enumerated() {
            let matched = matcher.select(patterns);
            membership
                .unmatched
                .extend(matched.unmatched.into_iter().map(|pattern| (id, pattern)));
            membership.add((*name).clone(), matched.rows);
        }
        membership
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
