//! A change that names no table, a pattern or a list.

use serde_json::json;
use stageplan::scenario::{Change, Rows, Table, TableId, UnitId};

use crate::support::{Folder, assert_has, plan, scenario};

/// A row of each table holds 1,000, 2,000, 3,000 and 9,000 bytes.
pub fn with_change(change: &str) -> String {
    format!(
        "tables: [{{name: A.X, record_length: 720}}, {{name: A.Y, record_length: 1720}},
  {{name: B.X, record_length: 2720}}, {{name: OTHER, record_length: 8720}}]
subscriptions: [{{name: SA, tables: [A.*]}}, {{name: SX, tables: ['*.X']}}]
units_of_recovery:
  - {{name: SMALL, concurrency: 1, changes: [{{inserts: 0}}]}}
  - {{name: U, concurrency: 1, {change}}}
"
    )
}

fn totals(yaml: &str) -> Vec<u64> {
    let spaces = plan(yaml).staging.unwrap().spaces;
    spaces.iter().map(|space| space.total().0).collect()
}

#[test]
fn a_row_counts_in_each_subscription_at_the_longest_record_that_it_may_have_there() {
    for (change, expected) in [
        ("changes: [{inserts: 10}]", [20_000, 30_000]),
        ("changes: [{table: A.*, inserts: 10}]", [20_000, 10_000]),
        (
            "changes: [{table: 'A.X, OTHER', updates: 10}]",
            [20_000, 20_000],
        ),
        (
            "changes: [{table: B.*, inserts: 10}, {table: B.X, inserts: 1}]",
            [0, 33_000],
        ),
        (
            "commit_every: 4, changes: [{inserts: 10}, {table: A.X, updates: 2}]",
            [8000, 12_000],
        ),
    ] {
        assert_eq!(totals(&with_change(change)), expected, "{change}");
    }
    let folder = Folder::with(&with_change("changes: [{table: 'A.X, C.*', inserts: 1}]"));
    assert_has(
        &folder.refused("check s.yaml"),
        &["no table is named `C.*`"],
    );
}

#[test]
fn typing_an_unknown_table_lowers_the_size() {
    let wide = plan(&with_change("changes: [{inserts: 10}]"));
    let place = Rows::Changes(UnitId(1)).at(0, Change::TABLE);
    let narrow = wide.with(|draft| draft.type_into(&[place], "A.X")).unwrap();
    assert_eq!([wide.required().0, narrow.required().0], [330_000, 110_000]);
}

#[test]
fn a_list_follows_its_tables_and_grows_with_a_what_if_on_any_of_them() {
    let yaml = with_change("changes: [{table: 'A.X, B.X, A.Y', inserts: 10}]");
    let mut draft = scenario(&yaml);
    draft
        .type_into(&[TableId(0).at(Table::NAME)], "A.Z")
        .unwrap();
    draft.delete_rows(Rows::Tables, &[1]);
    assert_eq!(draft[UnitId(1)].changes[0].table.as_str(), "A.Z, B.X");

    let step = |percent| {
        format!("{{name: W{percent}, steps: [{{tables: [A.Y], rows_percent: {percent}}}]}}")
    };
    let folder = Folder::with(&format!("{yaml}what_ifs: [{}, {}]", step(200), step(50)));
    let cases = &folder.json("what-if s.yaml")["what_ifs"];
    assert_eq!(
        json!([cases[0]["required_bytes"], cases[1]["required_bytes"]]),
        json!([660_000, 330_000])
    );
}
