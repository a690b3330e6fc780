//! Which tables each subscription holds.

use foldhash::HashMap;
use smallvec::SmallVec;

use crate::scenario::{
    BySubscription, ByTable, Changed, EVERY_TABLE, Matcher, Name, Patterns, Scenario,
    SubscriptionId, TableId, TableNames,
};

/// All that a `Membership` depends on.
#[derive(PartialEq)]
pub struct MembershipInputs<'a> {
    tables: TableNames<'a>,
    subscriptions: BySubscription<(&'a Name, &'a Patterns)>,
}

impl<'a> MembershipInputs<'a> {
    fn patterns(&self) -> impl Iterator<Item = &'a Name> {
        self.subscriptions
            .iter()
            .flat_map(|(_, patterns)| &patterns.0)
    }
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
    /// Most tables are in one or two, and every edit reads these for each change.
    by_table: ByTable<SmallVec<[SubscriptionId; 2]>>,
    /// What each pattern matches, in the order of the file.
    by_pattern: Vec<Vec<TableId>>,
}

impl Membership {
    /// It is faster with the `earlier` one from before an edit.
    pub fn of(inputs: &MembershipInputs, earlier: Option<(&MembershipInputs, &Self)>) -> Self {
        let count = inputs.tables.iter().len();
        let mut membership = Self {
            names: Default::default(),
            tables: Default::default(),
            unmatched: vec![],
            by_table: vec![SmallVec::new(); count].into(),
            by_pattern: vec![],
        };
        if inputs.subscriptions.is_empty() {
            membership.add(Name::new(EVERY_TABLE), (0..count).map(TableId).collect());
        }
        let matcher = Matcher::new(inputs.tables.iter());
        let known = earlier.and_then(|(old, membership)| Known::of(old, membership, inputs.tables));
        for (id, &(name, patterns)) in inputs.subscriptions.iter_enumerated() {
            let mut tables = Vec::new();
            for pattern in &patterns.0 {
                let matched = known
                    .as_ref()
                    .and_then(|known| known.matching(pattern))
                    .unwrap_or_else(|| matcher.select_one(pattern));
                if matched.is_empty() {
                    membership.unmatched.push((id, pattern.clone()));
                }
                tables.extend(&matched);
                membership.by_pattern.push(matched);
            }
            tables.sort_unstable();
            tables.dedup();
            membership.add(name.clone(), tables);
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

/// What patterns matched before an edit. That still holds, except for the names that it changed.
struct Known<'a> {
    matches: HashMap<&'a str, &'a [TableId]>,
    tables: TableNames<'a>,
    changed: Changed,
}

impl<'a> Known<'a> {
    /// Every pattern is tried on each changed name, so with more a fresh start is cheaper.
    const MAX_CHANGED: usize = 16;

    fn of(
        old: &MembershipInputs<'a>,
        membership: &'a Membership,
        tables: TableNames<'a>,
    ) -> Option<Self> {
        let changed = Changed::between(
            &Vec::from_iter(old.tables.iter()),
            &Vec::from_iter(tables.iter()),
            |old, new| old == new,
        );
        let matches = membership.by_pattern.iter().map(Vec::as_slice);
        (changed.new.len() <= Self::MAX_CHANGED).then(|| Self {
            matches: old.patterns().map(Name::key).zip(matches).collect(),
            tables,
            changed,
        })
    }

    /// `None` for a new pattern.
    fn matching(&self, pattern: &Name) -> Option<Vec<TableId>> {
        let Changed { old, new } = &self.changed;
        let matched = self.matches.get(pattern.key())?.iter().copied();
        let is_match = |&id: &TableId| {
            self.tables
                .get(id)
                .is_some_and(|name| pattern.matches(name))
        };
        let above = matched.clone().filter(|id| id.0 < old.start);
        let within = new.clone().map(TableId).filter(is_match);
        let below = matched.filter(|id| id.0 >= old.end);
        let moved = below.map(|id| TableId(id.0 - old.end + new.end));
        Some(above.chain(within).chain(moved).collect())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::scenario::{Subscription, Table};

    /// A table for each letter.
    fn scenario(tables: &str, patterns: &str) -> Scenario {
        let table = |letter| Table {
            name: Name::new(&format!("S.{letter}")),
            ..Table::default()
        };
        let subscription = Subscription {
            tables: Patterns::parse(patterns),
            ..Subscription::default()
        };
        Scenario {
            tables: Arc::new(tables.chars().map(table).collect()),
            subscriptions: Arc::new(vec![subscription]),
            ..Scenario::default()
        }
    }

    #[test]
    fn what_is_known_from_before_an_edit_changes_no_answer() {
        let old = scenario("ABCD", "*A, *B*, S.D, *X");
        let old = MembershipInputs::of(&old);
        let earlier = Membership::of(&old, None);
        for tables in ["ABCD", "BCD", "XABCD", "AXCD", "ABC", "ADCB", "ABCDX", ""] {
            let new = scenario(tables, "*X, S.D, *C, *B*, *A");
            let new = MembershipInputs::of(&new);
            assert_eq!(
                Membership::of(&new, Some((&old, &earlier))),
                Membership::of(&new, None),
                "{tables}"
            );
        }
    }
}
