//! What a replay says of a plan.

use serde_json::json;

use crate::logs::commands::TABLES;
use crate::support::{Folder, scenario, unwrapped};

/// P needs 3,000 bytes of A, and Q 10,000 bytes of B.
fn with_log(more: &str, rows: &str) -> Folder {
    let folder = Folder::with(&format!(
        "{TABLES}units_of_recovery:
- {{name: P, concurrency: 1, waiting: 0, changes: [{{table: A, inserts: 10}}]}}
- {{name: Q, concurrency: 1, waiting: 0, changes: [{{table: B, inserts: 10}}]}}
{more}"
    ));
    folder.write("t.csv", format!("ur,op,table,plan,rows\n{rows}"));
    folder
}

const TWO_SUBSCRIPTIONS: &str = "subscriptions: [{name: SB, tables: [B]}, {name: SA, tables: [A]}]";

#[test]
fn each_subscription_is_held_to_its_own_size() {
    let is_too_small = |rows: u64| {
        let folder = with_log(TWO_SUBSCRIPTIONS, &format!("1,I,A,P,{rows}\n"));
        folder.json("replay s.yaml t.csv")["too_small"].clone()
    };
    assert_eq!([10, 11].map(is_too_small), [false, true]);
}

#[test]
fn a_subscription_that_the_log_never_touched_gets_no_peak() {
    let folder = with_log(TWO_SUBSCRIPTIONS, "1,I,A,P,1\n");
    folder.ok("replay s.yaml t.csv --write");
    let subscriptions = scenario(&folder.read("s.yaml")).subscriptions;
    assert_eq!([0, 1].map(|at| subscriptions[at].peaks.len()), [0, 1]);
}

#[test]
fn a_log_predates_a_commit_every_only_if_it_has_more_rows() {
    let predates = |rows: u64| {
        let folder = with_log("", &format!("1,I,A,P,{rows}\n2,I,B,Q,99\n"));
        let text = folder
            .read("s.yaml")
            .replace("name: P,", "name: P, commit_every: 5,");
        folder.write("s.yaml", text);
        unwrapped(&folder.ok("replay s.yaml t.csv")).contains("taken before the change")
    };
    assert_eq!([5, 6].map(predates), [false, true]);
}

#[test]
fn a_renamed_or_split_unit_is_still_checked_and_raised() {
    let folder = Folder::with(TABLES);
    folder.write(
        "t.csv",
        "ur,op,table,plan,job,rows\n1,I,A,P,J,9\n2,I,B,Q,,1\n1,commit\n2,commit\n",
    );
    folder.ok("import log t.csv --into s.yaml");
    let renamed = folder.read("s.yaml").replace("name: P", "name: Mine");
    for (rule, is_its_own) in [
        ("{plan: P}", true),
        ("{plan: p, job: j, tables: [A], min_rows: 9}", true),
        ("{plan: P, job: K}", false),
        ("{plan: P, tables: [A, B]}", false),
        ("{plan: P, tables: [B]}", false),
        ("{plan: P, min_rows: 10}", false),
    ] {
        folder.write("s.yaml", renamed.replace("{plan: P}", rule));
        let replay = folder.json("replay s.yaml t.csv");
        assert_eq!(
            replay["largest"][0]["unit"],
            if is_its_own { "Mine" } else { "P" }
        );
        let summary = folder.ok("import log t.csv --into s.yaml");
        assert_eq!(summary.contains("Added nothing"), is_its_own, "{rule}");
    }
}

#[test]
fn the_cap_is_held_against_each_subscription_and_never_their_sum() {
    let folder = Folder::with(
        "tables: [{name: A, record_length: 720}, {name: B, record_length: 720}]
subscriptions: [{name: SA, tables: [A]}, {name: SB, tables: [B]}]",
    );
    folder.write("t.csv", "ur,op,table\n1,I,A\n1,I,B\n1,commit,\n");
    folder.ok("import log t.csv --into s.yaml");
    let is_too_small = |cap| {
        unwrapped(&folder.ok(&format!("replay s.yaml t.csv --cap {cap}"))).contains("is too small")
    };
    assert!(is_too_small(999) && !is_too_small(1000));
}

#[test]
fn a_unit_with_its_plans_name_takes_only_what_its_rule_says() {
    let folder = Folder::with(&format!(
        "{TABLES}units_of_recovery: [{{name: P, concurrency: 1, in_log: {{plan: P, min_rows: 5}}}}]"
    ));
    folder.write(
        "t.csv",
        "ur,op,table,plan,rows\n1,I,A,P,9\n2,I,A,P,1\n1,commit,,,\n2,commit,,,\n",
    );
    folder.ok("import log t.csv --into s.yaml");
    let units = scenario(&folder.read("s.yaml")).units_of_recovery;
    let rows = Vec::from_iter(units.iter().map(|unit| unit.changes[0].inserts.0));
    assert_eq!(rows, [9, 1]);
}

#[test]
fn every_transaction_at_a_crowded_peak_is_counted() {
    let begins = (0..60).map(|ur| format!("{ur},I,A,{},1\n", ["P", "Q"][ur % 2]));
    let ends = (0..60).map(|ur| format!("{ur},commit,,,\n"));
    let folder = with_log("", &String::from_iter(begins.chain(ends)));
    assert_eq!(
        folder.json("replay s.yaml t.csv")["at_peak"],
        json!([{"unit": "P", "open": 30, "bytes": 9000}, {"unit": "Q", "open": 30, "bytes": 9000}])
    );
}
