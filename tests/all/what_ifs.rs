//! What-ifs, on the command line.

use std::sync::Arc;

use proptest::prelude::*;
use serde_json::json;
use stageplan::plan::evaluate;
use stageplan::quantity::Count;
use stageplan::scenario::{Scenario, UnitId};

use crate::support::random::{seeded, workload};
use crate::support::screen::Screen;
use crate::support::{Folder, PROGRAM, assert_has, scenario, shipped, unwrapped};

#[test]
fn the_banks_what_ifs_stand_beside_its_base() {
    let folder = Folder::with(&shipped("bank"));
    let answer = folder.json("what-if s.yaml");
    // CICS holds 5,016,000 bytes, MECIF03 992,000,000 and MEGL01 416,000,000, plus 15%.
    let with_headroom = |bytes: u64| bytes * 115 / 100;
    let online = 400 * (3600 + 2480 + 4320) + 900 * 1800;
    // DDF with its backlog, ACCRUE and PURGE hold the rest.
    let others = online + 30 * 12_100_000 + 476_000_000 + 612_000_000;
    assert_eq!(
        answer["base"]["required_bytes"],
        with_headroom(others + 1_408_000_000)
    );
    let doubled = &answer["what_ifs"][0];
    assert_eq!(
        doubled["required_bytes"],
        with_headroom(others + 2 * 1_408_000_000)
    );
    assert_eq!(doubled["difference_bytes"], with_headroom(1_408_000_000));
    assert_eq!(
        answer["what_ifs"][3]["cut_in_two"],
        json!(["CICSTELL", "ACCRUE"])
    );
    assert_eq!(folder.json("export s.yaml")["what_ifs"], answer["what_ifs"]);
    let report = unwrapped(&folder.ok("what-if s.yaml"));
    assert_has(
        &report,
        &[
            "+1.62 GB",
            "would split CICSTELL, ACCRUE across subscriptions",
        ],
    );
    assert!(!report.contains("configured-too-small"), "{report}");
    assert_eq!(folder.read("s.yaml"), shipped("bank"));
}

#[test]
fn applying_one_gives_its_size_and_takes_it_off_the_list() {
    let before = Folder::with(&shipped("bank")).json("what-if s.yaml");
    for what_if in before["what_ifs"].as_array().unwrap() {
        let folder = Folder::with(&shipped("bank"));
        let name = what_if["name"].as_str().unwrap();
        let mut command = std::process::Command::new(PROGRAM);
        assert_eq!(
            folder
                .execute(command.args(["what-if", "s.yaml", "--apply", name]))
                .code,
            0
        );
        let after = folder.json("what-if s.yaml");
        for key in ["required_bytes", "stg64limit_bytes"] {
            assert_eq!(after["base"][key], what_if[key]);
        }
        let saved = folder.read("s.yaml");
        assert!(!saved.contains(name) && saved.contains("# month-end statements"));
    }
}

fn with_step(step: &str) -> Folder {
    Folder::with(&format!(
        "{}what_ifs:\n- name: W\n  steps: [{{{step}}}]\n",
        shipped("worked-example")
    ))
}

#[test]
fn a_move_takes_tables_out_of_a_pattern_and_a_peak_stays() {
    let folder = with_step("tables: [table_2], from: all, to: NEW");
    folder.ok("what-if s.yaml --apply w");
    let subscriptions = scenario(&folder.read("s.yaml")).subscriptions;
    let lists = subscriptions
        .iter()
        .map(|row| format!("{} {}", row.name, row.tables));
    assert_eq!(Vec::from_iter(lists), ["ALL table_1", "NEW table_2"]);

    let folder = with_step("units: [UR_2], concurrency_percent: 0");
    folder.write(
        "s.yaml",
        folder.read("s.yaml") + "subscriptions: [{name: S, tables: ['*'], observed_peak: 200M}]",
    );
    assert_has(
        &folder.ok("what-if s.yaml"),
        &["210 MB", "the measured peak of S"],
    );
}

#[test]
fn a_bad_step_is_refused_with_its_place() {
    for (step, message) in [
        ("units: [UR_1]", "steps[0].units: this step has no effect"),
        ("rows_percent: 5", "needs `units` or `tables`"),
        ("units: [UR_1], tables: [table_1], rows_percent: 5", "both"),
        (
            "units: [UR_1], add_bytes: 5",
            "steps[0].add_bytes: `add_bytes` has no effect on `units`",
        ),
        ("tables: ['*'], to: X", "steps[0].from: a move needs `from`"),
        (
            "tables: ['*'], from: X, to: Y",
            "no subscription is named `X`",
        ),
        ("tables: ['*'], add_bytes: 9000000000000000000", "overflow"),
    ] {
        for command in ["check", "what-if", "export"] {
            assert_has(
                &with_step(step).refused(&format!("{command} s.yaml")),
                &["s.yaml:5", "what_ifs[0]", message],
            );
        }
    }
    let folder = with_step("units: ['X*'], rows_percent: 5");
    assert_eq!(folder.run("check s.yaml").code, 1);
    assert_has(
        &folder.ok("what-if s.yaml"),
        &["error pattern-matches-nothing"],
    );
    assert_has(
        &folder.refused("what-if s.yaml --apply W"),
        &["matches no unit"],
    );
    assert_has(&folder.refused("what-if s.yaml --apply V"), &["they are W"]);
    folder.write("s.yaml", folder.read("s.yaml") + "- {name: w}");
    assert_has(
        &folder.refused("check s.yaml"),
        &["what_ifs[1].name: duplicate name"],
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_what_if_equals_the_same_edit_made_by_hand(
        base in workload(),
        [rows, open, commit, bytes] in [0..300u64, 0..300u64, 1..50u64, 0..900u64],
    ) {
        let steps = format!(
            "{{units: [U0], rows_percent: {rows}, concurrency_percent: {open}, commit_every: \
             {commit}}}, {{tables: ['*1'], add_bytes: {bytes}}}"
        );
        let what_ifs = scenario(&format!(
            "tables: []\nwhat_ifs: [{{name: W, steps: [{steps}]}}]"
        ))
        .what_ifs;
        let mut by_hand = base.clone();
        let scale = |count: &mut Count, percent: u64| count.0 = (count.0 * percent).div_ceil(100);
        let unit = by_hand.unit_mut(UnitId(0));
        for change in Arc::make_mut(&mut unit.changes) {
            for count in [
                &mut change.inserts,
                &mut change.updates,
                &mut change.deletes,
            ] {
                scale(count, rows);
            }
        }
        scale(&mut unit.concurrency, open);
        unit.commit_every = Some(Count(commit));
        Arc::make_mut(&mut by_hand.tables)[1].record_length.0 += bytes;
        let plan = evaluate(&Scenario { what_ifs, ..base }).unwrap();
        prop_assert_eq!(
            &plan.what_if(stageplan::scenario::WhatIfId(0)).unwrap().1,
            &evaluate(&by_hand).unwrap()
        );

    }
}

#[test]
fn many_what_ifs_are_planned_in_the_background_and_no_old_figure_shows() {
    let mut text = String::from("tables: [{name: T, record_length: 720}]\nunits_of_recovery:\n");
    for at in 0..2001 {
        text += &format!(
            "- {{name: U{at}, concurrency: 1, waiting: 0, changes: [{{table: T, inserts: 1}}]}}\n"
        );
    }
    text += "what_ifs:\n";
    for at in 0..10 {
        text += &format!("- {{name: W{at}, steps: [{{units: [U0], rows_percent: 200}}]}}\n");
    }
    let folder = Folder::with(&text);
    let mut screen = Screen::open(&folder.path("s.yaml"));
    screen.press("] ]").shows(&["planning"]);
    screen
        .wait_for_the_job()
        .shows(&["Required 2,002,000 (+1,000)"]);
    screen.press("[ [ Right 5 Enter ] ]").shows(&["planning"]);
    screen
        .wait_for_the_job()
        .shows(&["Required 2,010,000 (+5,000)"]);
}

#[test]
fn one_that_would_break_another_is_not_applied() {
    let yaml = crate::support::read("tests/data/cases/apply-breaks.yaml");
    let folder = Folder::with(&yaml);
    assert_has(
        &folder.refused("what-if s.yaml --apply One"),
        &["s.yaml:7:", "the what-if Two"],
    );
    assert_eq!(folder.read("s.yaml"), yaml);
    Screen::open(&folder.path("s.yaml"))
        .tab("What-ifs")
        .press("Ctrl+a")
        .shows(&["the what-if Two"])
        .lacks("s.yaml *");
}

#[test]
fn a_what_if_launches_an_application_that_the_base_lacks() {
    let mut screen = Screen::example();
    screen.tab("What-ifs").press("F10").answer("NEWAPP");
    screen
        .shows(&["[Workload]", "Changes in NEWAPP"])
        .press("Ctrl+n");
    screen
        .type_in("table_1\t1000\n")
        .press("Esc")
        .shows(&["575,400,000"]);
    screen.tab("What-ifs").shows(&["Launch NEWAPP", "+1.48 MB"]);
}
