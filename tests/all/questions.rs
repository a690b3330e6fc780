//! The questions that would lower a size.

use proptest::prelude::*;
use serde_json::json;
use stageplan::plan::evaluate;
use stageplan::quantity::Count;

use crate::support::random::{seeded, workload};
use crate::support::{Folder, assert_has, plan, unwrapped};

/// A row of A holds 1,000 bytes. PURGE holds 1 GB, and MEGL 300 MB.
const SITE: &str = "
tables: [{name: A, record_length: 720}]
units_of_recovery:
  - {name: ONLINE, concurrency: 50, changes: [{table: A, inserts: 10}]}
  - {name: MEGL, concurrency: 1, waiting: 2, evidence: {from: accounting}, changes: [{table: A, inserts: 300000}]}
  - {name: DSNTEP2, concurrency: 1, evidence: {from: accounting, jobs: [PURGE]},
     changes: [{table: '*', deletes: 1000000}]}
";

#[test]
fn the_unit_that_could_save_the_most_is_asked_first() {
    let folder = Folder::with(SITE);
    assert_eq!(
        folder.json("export s.yaml")["staging"]["questions"],
        json!([
            {"unit": "DSNTEP2", "asks": ["tables", "commit_every", "waiting"],
             "saves_at_most_bytes": 10_400_000_000u64},
            {"unit": "MEGL", "asks": ["commit_every"], "saves_at_most_bytes": 300_000_000},
        ])
    );
    folder.write("t.csv", "name,record_length\nA,720\n");
    for command in [
        "check s.yaml",
        "export s.yaml --brief",
        "import all t.csv --into s.yaml",
    ] {
        assert_has(
            &unwrapped(&folder.ok(command)),
            &[
                "Which tables does DSNTEP2 (job PURGE) change?",
                "up to 10.4 GB",
                "rows does MEGL change",
            ],
        );
    }
}

#[test]
fn what_has_been_answered_is_never_asked() {
    let answered = SITE
        .replace("table: '*'", "table: 'A*'")
        .replace("evidence:", "commit_every: 9999999, evidence:");
    let check = unwrapped(&Folder::with(&answered).ok("check s.yaml"));
    assert_has(
        &check,
        &[
            "How many commits of DSNTEP2",
            "An answer of 1 saves 9.00 GB",
        ],
    );
    assert!(!check.contains("Which tables") && !check.contains("between commits"));
    assert_eq!(
        plan(&answered.replace("DSNTEP2,", "DSNTEP2, waiting: 9,")).questions,
        []
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_saving_is_the_fall_in_the_size_without_that_unit(scenario in workload()) {
        let plan = evaluate(&scenario).unwrap();
        prop_assert!(plan.questions.is_sorted_by(|one, next| one.saves_at_most >= next.saves_at_most));
        for question in &plan.questions {
            let mut without = scenario.clone();
            without.unit_mut(question.unit).concurrency = Count::ZERO;
            let fall = plan.required().above(evaluate(&without).unwrap().required());
            prop_assert_eq!(question.saves_at_most, fall);
        }
    }
}
