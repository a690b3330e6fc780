//! Typing a workload from nothing, and answering its questions.

use stageplan::scenario::UnitId;

use crate::support::screen::Screen;
use crate::support::{Folder, scenario, shipped, shipped_with};

fn empty() -> Screen {
    let mut screen = Screen::example();
    screen.command("empty scenario").shows(&["No size yet"]);
    screen
}

#[test]
fn tab_leads_from_a_new_unit_to_its_changes_and_to_tables_that_are_new() {
    let mut screen = empty();
    screen
        .type_in("pay\t3\tfee\t20\n1\t2\t3\tloan\t720\n2k\n")
        .press("Esc");
    let expected = "tables: [{name: fee, record_length: 20}, {name: loan, record_length: 720}]
units_of_recovery: [{name: pay, concurrency: 3, changes: [
  {table: fee, inserts: 1, updates: 2, deletes: 3}, {table: loan, inserts: 2000}]}]";
    assert_eq!(screen.app.scenario(), &scenario(expected));
    screen.shows(&["MAXSUBSCRSTAGESIZE=(28M,10)"]);
}

#[test]
fn counts_take_thousands_and_millions() {
    for (typed, count) in [("150k", 150_000), ("1.5M", 1_500_000)] {
        let mut screen = Screen::example();
        screen.press("Tab Right").answer(typed);
        assert_eq!(screen.app.scenario()[UnitId(0)].changes[0].inserts.0, count);
    }
}

#[test]
fn a_word_in_lower_case_is_a_name_and_runs_no_command() {
    for word in ["renewal", "party", "quarterly", "trades", "gl"] {
        let mut screen = Screen::example();
        screen.answer(word);
        let renamed = shipped_with("worked-example", &[("UR_1", word)]);
        assert_eq!(screen.app.scenario(), &scenario(&renamed));
    }
}

#[test]
fn the_first_subscription_has_only_the_tables_that_are_typed() {
    let mut screen = Screen::example();
    screen
        .tab("Size")
        .press("Ctrl+n")
        .type_in("DWH\ttable_2\n")
        .press("Esc");
    let subscription = &screen.app.scenario().subscriptions[0];
    assert_eq!(subscription.tables.to_string(), "table_2");
}

#[test]
fn the_first_question_leads_to_its_cell_and_the_answer_confirms_the_unit() {
    let folder = Folder::new();
    folder.copy_folder("scenarios/host", "host");
    let mut screen = Screen::open_folder(&folder.path("host"));
    screen
        .wait_for_the_job()
        .shows(&["(80G,10)", "Ctrl+G"])
        .lacks("✓");
    screen
        .press("Ctrl+g")
        .answer(1000)
        .shows(&["✓"])
        .lacks("(80G,10)");
    let units = &screen.app.scenario().units_of_recovery;
    assert_eq!(units.iter().filter(|unit| unit.confirmed).count(), 1);
}

#[test]
fn a_file_that_changes_on_disk_is_reloaded_unless_there_are_edits() {
    let with = |count: &str| shipped_with("worked-example", &[("concurrency: 50", count)]);
    let folder = Folder::with(&shipped("worked-example"));
    let mut screen = Screen::open(&folder.path("s.yaml"));
    folder.write("s.yaml", with("concurrency: 500"));
    screen.app.follow_the_file();
    screen.shows(&["775,200,000"]);

    screen.press("Home Right").answer(7);
    folder.write("s.yaml", with("concurrency: 5000"));
    screen.app.follow_the_file();
    screen.shows(&["on disk"]);
    assert_eq!(screen.app.scenario()[UnitId(0)].concurrency.0, 7);
}
