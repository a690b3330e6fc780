//! Periods: which units can be open together.

use std::sync::Arc;

use proptest::prelude::*;
use serde_json::json;
use stageplan::plan::evaluate;
use stageplan::quantity::{Bytes, Count, Decimal};
use stageplan::scenario::{Cap, Name, Patterns, Period, Rows, Scenario, UnitId, UnitOfRecovery};
use stageplan::staging::{CanGrow, Growth};

use crate::support::random::{seeded, workload, workload_with_periods};
use crate::support::{Folder, assert_has, codes, plan, shipped, unwrapped};

pub const PHASES: &str = "periods:
  - {name: ONLINE, units: [ORDER, PAYMENT, DELIVERY]}
  - {name: REPRICING, units: [REPRICE]}
  - {name: PURGING, units: [PURGE]}
  - {name: RESETTING, units: [RESET]}
";

/// `s.yaml` has the units of the log `phases.csv.gz`, and no periods, peaks or settings.
pub fn derived_from_phases() -> Folder {
    let folder = Folder::new();
    folder.copy("tests/data/traces/phases-tables.csv");
    folder.copy("tests/data/traces/phases.csv.gz");
    folder.ok("import tables phases-tables.csv --into s.yaml");
    folder.ok("import log phases.csv.gz --into s.yaml");
    let derived = crate::support::scenario(&folder.read("s.yaml"));
    let units_alone = Scenario {
        tables: derived.tables,
        units_of_recovery: derived.units_of_recovery,
        ..Scenario::default()
    };
    folder.write("s.yaml", stageplan::store::render(&units_alone));
    folder
}

#[test]
fn a_real_log_with_four_periods_requires_its_real_peak() {
    let folder = derived_from_phases();
    folder.write("s.yaml", folder.read("s.yaml") + PHASES);
    let staging = &folder.json("export s.yaml")["staging"];
    let keys = [
        "required_bytes",
        "total_change_volume",
        "required_bytes_all_at_once",
    ];
    assert_eq!(
        keys.map(|key| &staging[key]),
        [9_840_000, 19_942_792, 19_942_792]
    );
    assert_eq!(staging["deciding_period"], "REPRICING");
    assert_has(
        &unwrapped(&folder.ok("check s.yaml")),
        &["warning assumes-periods", "20.0 MB is required"],
    );
}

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
fn an_unnamed_unit_counts_in_every_period_and_the_backlog_ignores_them() {
    let periods =
        "periods: [{name: P, units: [B]}, {name: Q, units: [c]}, {name: R, units: [C]}]\n";
    let staging = &Folder::with(&three_units(periods)).json("export s.yaml")["staging"];
    assert_eq!(
        staging["subscriptions"][0]["periods"],
        json!([{"name": "P", "bytes": 3000}, {"name": "Q", "bytes": 5000}, {"name": "R", "bytes": 5000}])
    );
    assert_eq!(
        (&staging["required_bytes"], &staging["deciding_period"]),
        (&json!(5000), &json!("Q"))
    );
    let covered = plan(&three_units(&format!(
        "{periods}staging: {{cover_backlog: true}}"
    )));
    assert!(!codes(&covered).contains(&"assumes-periods"));
    assert_eq!(covered.staging.unwrap().required, Bytes(7000 + 40_000));
}

#[test]
fn a_bad_period_is_an_error_with_its_place() {
    let folder = Folder::with(&three_units("periods: [{name: P, units: [A, 'X*']}]"));
    let check = folder.run("check s.yaml");
    assert_eq!(check.code, 1);
    assert_has(
        &check.out,
        &["`X*` in period P matches no unit", "periods[0].units"],
    );
    let twice = three_units("periods: [{name: P, units: [A]}, {name: p, units: [B]}]");
    assert_has(
        &Folder::with(&twice).refused("check s.yaml"),
        &["s.yaml:6:41: periods[1].name: duplicate name"],
    );
}

#[test]
fn periods_follow_a_unit_that_is_renamed_or_deleted() {
    let mut draft = plan(&shipped("bank")).scenario;
    draft
        .type_into(&[UnitId(3).at(UnitOfRecovery::NAME)], "INTEREST")
        .unwrap();
    draft.delete_rows(Rows::Units, &[4]);
    assert_eq!(draft.periods[1].units.to_string(), "CICS*, INTEREST");
}

#[test]
fn the_causes_are_those_of_the_deciding_subscription_and_period() {
    let folder = Folder::with(&shipped("bank"));
    let core = &folder.json("export s.yaml")["staging"]["subscriptions"][0];
    assert_eq!(core["period"], "MONTH END");
    // PURGE is larger than any other unit, but runs at night.
    assert_eq!(
        core["top_units"][0],
        json!({"name": "MECIF03", "bytes": 992_000_000})
    );
    assert_eq!(
        core["top_tables"][0],
        json!({"name": "DEPOSIT.TXREF", "bytes": 640_000_000})
    );
    assert_has(
        &unwrapped(&folder.run("check s.yaml").out),
        &["MONTH END, where MECIF03 holds 70%"],
    );
}

fn required(scenario: &Scenario) -> Bytes {
    evaluate(scenario).unwrap().staging.unwrap().required
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_size_is_that_of_the_worst_period_alone(mut scenario in workload_with_periods()) {
        let without = Scenario {
            periods: Arc::default(),
            ..scenario.clone()
        };
        prop_assert!(required(&scenario) <= required(&without));
        let staging = evaluate(&scenario).unwrap().staging.unwrap();
        prop_assert_eq!(staging.required_all_at_once, required(&without));

        scenario.staging.cover_backlog = None;
        let names = |period: &Period, unit: &Name| period.units.0.contains(unit);
        let alone = |period: &Period| {
            let mut alone = Scenario {
                periods: Arc::default(),
                ..scenario.clone()
            };
            for (id, unit) in scenario.units() {
                let is_named = scenario
                    .periods
                    .iter()
                    .any(|other| names(other, &unit.name));
                if is_named && !names(period, &unit.name) {
                    alone.unit_mut(id).concurrency = Count::ZERO;
                }
            }
            required(&alone)
        };
        prop_assert_eq!(
            Some(required(&scenario)),
            scenario.periods.iter().map(alone).max()
        );
    }

        #[test]
    fn the_tables_add_up_to_the_units(scenario in workload_with_periods()) {
        let plan = evaluate(&scenario).unwrap();
        let staging = plan.staging.as_ref().unwrap();
        for id in staging.spaces.keys() {
            let units = staging
                .unit_causes(plan.workload(), id)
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
        mut scenario in workload_with_periods(),
        percent in 90..400u64,
    ) {
        let cap = Bytes(1 + required(&scenario).0 * percent / 100);
        scenario.staging.configured = Some(stageplan::scenario::Configured { size: Cap(cap), groups: None });
        let plan = evaluate(&scenario).unwrap();
        let growth = Growth::new(plan.workload(), plan.staging.as_ref().unwrap());
        for (id, _) in scenario.units() {
            let fits = |more: u64| {
                let mut grown = scenario.clone();
                for change in Arc::make_mut(&mut grown.unit_mut(id).changes) {
                    change.scale(Decimal::whole(100 + more)).unwrap();
                }
                required(&grown) <= cap
            };
            match growth.can_grow(id) {
                CanGrow::No => prop_assert!(!fits(0)),
                CanGrow::Percent(Count(room)) => prop_assert!(fits(room) && !fits(room + 1)),
                CanGrow::Plenty => prop_assert!(fits(1001)),
            }
        }
    }

    #[test]
    fn one_period_of_all_units_changes_nothing(without in workload()) {
        let all = Period {
            name: Name::new("ALWAYS"),
            units: Patterns::parse("*"),
        };
        let with = Scenario {
            periods: Arc::new(vec![all]),
            ..without.clone()
        };
        prop_assert_eq!(required(&with), required(&without));
        let [with, without] = [with, without].map(|scenario| evaluate(&scenario).unwrap());
        prop_assert_eq!(codes(&with), codes(&without));
    }
}

#[test]
fn a_unit_has_room_up_to_the_last_byte_of_the_cap() {
    let room_of_c = |cap: u64| {
        let plan = plan(&three_units(&format!("staging: {{configured: {cap}}}")));
        Growth::new(plan.workload(), plan.staging.as_ref().unwrap()).can_grow(UnitId(2))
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

#[test]
fn too_many_periods_for_the_subscriptions_are_refused() {
    let rows =
        |key| String::from_iter((0..2237).map(|at| format!("- {{name: N{at}, {key}: []}}\n")));
    let folder = Folder::with(&format!(
        "tables: []\nperiods:\n{}subscriptions:\n{}",
        rows("units"),
        rows("tables")
    ));
    assert_has(&folder.refused("check s.yaml"), &["limit of 5,000,000"]);
}
