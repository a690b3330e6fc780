//! The units and tables behind a size, and how far each unit can grow.

use std::sync::Arc;

use proptest::prelude::*;
use serde_json::json;
use stageplan::plan::evaluate;
use stageplan::quantity::{Bytes, Count, Decimal};
use stageplan::scenario::{Cap, Scenario, UnitId};
use stageplan::staging::CanGrow;

use crate::support::random::{seeded, workload};
use crate::support::{Folder, assert_has, plan, shipped, unwrapped};

/// Units of 1,000, 2,000 and 4,000 bytes.
fn three_units(more: &str) -> String {
    let unit = |name, rows| {
        format!("- {{name: {name}, concurrency: 1, changes: [{{table: T, inserts: {rows}}}]}}\n")
    };
    format!(
        "tables: [{{name: T, record_length: 720}}]\nunits_of_recovery:\n{}{}{}{more}",
        unit("A", 1),
        unit("B", 2),
        unit("C", 4)
    )
}

#[test]
fn the_causes_are_those_of_the_deciding_subscription() {
    let folder = Folder::with(&shipped("bank"));
    let core = &folder.json("export s.yaml")["staging"]["subscriptions"][0];
    assert_eq!(
        core["top_units"][0],
        json!({"name": "MECIF03", "bytes": 992_000_000})
    );
    assert_eq!(
        core["top_tables"][0],
        json!({"name": "DEPOSIT.TXREF", "bytes": 880_000_000})
    );
    assert_has(
        &unwrapped(&folder.run("check s.yaml").out),
        &["DWHCORE, where MECIF03 holds"],
    );
}

fn required(scenario: &Scenario) -> Bytes {
    evaluate(scenario).unwrap().staging.unwrap().required
}

proptest! {
    #![proptest_config(seeded(300))]


        #[test]
    fn the_tables_add_up_to_the_units(scenario in workload()) {
        let plan = evaluate(&scenario).unwrap();
        let staging = plan.staging.as_ref().unwrap();
        for id in staging.spaces.keys() {
            let units = staging
                .unit_causes(id)
                .into_iter()
                .map(|unit| unit.bytes);
            let tables = staging.table_causes(plan.workload(), id).into_iter();
            prop_assert_eq!(
                Bytes::sum(units),
                Bytes::sum(tables.map(|table| table.bytes))
            );
        }
    }

    #[test]
    fn a_unit_fits_at_its_room_and_not_above(
        mut scenario in workload(),
        percent in 90..400u64,
    ) {
        let cap = Bytes(1 + required(&scenario).0 * percent / 100);
        scenario.staging.configured = Some(stageplan::scenario::Configured { size: Cap(cap), groups: None });
        let plan = evaluate(&scenario).unwrap();
        let staging = plan.staging.as_ref().unwrap();
        for (id, _) in scenario.units() {
            let fits = |more: u64| {
                let mut grown = scenario.clone();
                for change in Arc::make_mut(&mut grown.unit_mut(id).changes) {
                    change.scale(Decimal::whole(100 + more)).unwrap();
                }
                required(&grown) <= cap
            };
            match staging.can_grow(plan.workload(), id) {
                CanGrow::No => prop_assert!(!fits(0)),
                CanGrow::Percent(Count(room)) => prop_assert!(fits(room) && !fits(room + 1)),
                CanGrow::Plenty => prop_assert!(fits(1001)),
            }
        }
    }

}

#[test]
fn a_unit_has_room_up_to_the_last_byte_of_the_cap() {
    let room_of_c = |cap: u64| {
        let plan = plan(&three_units(&format!(
            "staging: {{configured: {cap}, cover_backlog: false}}"
        )));
        plan.staging
            .as_ref()
            .unwrap()
            .can_grow(plan.workload(), UnitId(2))
    };
    assert_eq!(
        [6999, 7000, 8000].map(room_of_c),
        [
            CanGrow::No,
            CanGrow::Percent(Count(0)),
            CanGrow::Percent(Count(25))
        ]
    );
}
