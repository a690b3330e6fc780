//! Seeded random scenarios, and random edits to them.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use stageplan::plan::evaluate;
use stageplan::scenario::{Owner, Rows, Scenario, SubscriptionId, UnitId, WhatIfId};

/// The same cases on every run. PROPTEST_CASES asks for more.
pub fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |asked| asked.parse().unwrap());
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Four tables, up to five units, and perhaps overlapping subscriptions.
pub fn workload() -> impl Strategy<Value = Scenario> {
    let change = prop::option::weighted(0.6, [0..40u64, 0..40u64, 0..40u64]);
    let unit = (
        0..30u64,
        prop::option::weighted(0.3, 1..60u64),
        prop::option::weighted(0.5, 0..8u64),
        any::<bool>(),
        [change.clone(), change.clone(), change.clone(), change],
    );
    let options = (0..50u64, 1..12u64, any::<[bool; 2]>());
    ([1..3000u64, 1..3000u64, 1..3000u64, 1..9u64], prop::collection::vec(unit, 1..6), options).prop_map(
        |(lengths, units, (headroom, groups, [covers, is_subscribed]))| {
            let mut yaml = String::from("tables:\n");
            for (at, length) in lengths.iter().enumerate() {
                yaml += &format!("- {{name: T{at}, record_length: {length}}}\n");
            }
            yaml += "units_of_recovery:\n";
            for (at, (concurrency, every, waiting, is_whole, changes)) in units.into_iter().enumerate() {
                let every = every.map_or("null".into(), |rows| rows.to_string());
                yaml += &format!("- name: U{at}\n  concurrency: {concurrency}\n  commit_every: {every}\n");
                yaml += &waiting.map_or(String::new(), |waiting| format!("  waiting: {waiting}\n"));
                yaml += &format!("  splittable: {}\n  changes:\n", !is_whole || at > 0);
                for (table, [i, u, d]) in changes.into_iter().enumerate().filter_map(|(at, counts)| Some((at, counts?)))
                {
                    yaml += &format!("  - {{table: T{table}, inserts: {i}, updates: {u}, deletes: {d}}}\n");
                }
            }
            if is_subscribed {
                yaml += "subscriptions: [{name: A, tables: [T0, T1]}, {name: B, tables: [t1, '*2', \
                     'T3*']}]\n";
            }
            yaml += &format!(
                "staging: {{headroom_percent: {headroom}, completed_groups: {groups}, \
                 cover_backlog: {covers}}}\n"
            );
            super::scenario(&yaml)
        },
    )
}

const TEXTS: [&str; 22] = [
    "",
    "0",
    "1",
    "7",
    "1,200",
    "50",
    "99.5",
    "2G",
    "true",
    "none",
    "*LAST",
    "tue",
    "23:30",
    "NO",
    "1E5",
    "a: b # c",
    "=1+1",
    "\"q\" 'r'",
    "two\nlines",
    "表 名",
    "table_1",
    "*",
];

/// One thing that a user might try.
#[derive(Clone, Debug)]
pub struct Attempt([usize; 5]);

pub fn attempts() -> impl Strategy<Value = Vec<Attempt>> {
    prop::collection::vec(
        any::<[u16; 5]>().prop_map(|dice| Attempt(dice.map(usize::from))),
        1..25,
    )
}

impl Attempt {
    /// The scenario afterwards, if it is accepted.
    pub fn on(&self, scenario: &Scenario) -> Option<Scenario> {
        let [verb, list, row, key, text] = self.0;
        let mut draft = scenario.clone();
        let unit = Rows::Changes(UnitId(text % scenario.units_of_recovery.len().max(1)));
        let list = [
            Rows::Tables,
            Rows::Units,
            unit,
            Rows::Subscriptions,
            Rows::Runs,
            Rows::Sources,
            Rows::Partitions,
            Rows::Peaks(SubscriptionId(0)),
            Rows::WhatIfs,
            Rows::Steps(WhatIfId(0)),
        ][list % 10];
        let count = scenario.list(list).map_or(0, |list| list.count());
        let section = [
            Owner::Scenario,
            Owner::Staging,
            Owner::Compare,
            Owner::Load,
            Owner::Rates,
        ][row % 5];
        match verb % 8 {
            0 => draft.add_row(list, row % (count + 1), None).ok()?,
            1 => draft
                .add_row(
                    list,
                    row % (count + 1),
                    Some(key % count.max(1)).filter(|_| count > 0),
                )
                .ok()?,
            2 => draft.delete_rows(list, &[row % count.max(1)]),
            verb => {
                let owner = if verb == 3 {
                    section
                } else {
                    Owner::Row(list, row % count.max(1))
                };
                let fields = scenario.record(owner)?.fields();
                draft
                    .set(
                        owner.at(fields[key % fields.len()].key),
                        TEXTS[text % TEXTS.len()],
                    )
                    .ok()?;
                draft.follow_renames(scenario);
            }
        }
        evaluate(&draft).is_ok().then_some(draft)
    }
}
