//! Editing: keys go in, and the screen and the scenario are read back.

use crossterm::event::{MouseButton, MouseEventKind};

use crate::support::screen::Screen;
use crate::support::{scenario, shipped_with};

fn example_with(from: &str, to: &str) -> stageplan::scenario::Scenario {
    scenario(&shipped_with("worked-example", &[(from, to)]))
}

#[test]
fn the_figures_follow_each_key_and_esc_takes_them_back() {
    let mut screen = Screen::example();
    screen.shows(&[
        "575,400,000",
        "MAXSUBSCRSTAGESIZE=(600M,10)",
        "(280 + 1,200) x (100 + 2 x 100 + 0)",
    ]);
    screen
        .press("Right Enter 5")
        .shows(&["555,420,000"])
        .press("0 0");
    screen.shows(&["775,200,000", "(800M,10)", "+199,800,000"]);
    screen
        .press("x Enter")
        .shows(&["500x", "775,200,000", "is not"]);
    screen
        .press("Esc")
        .shows(&["575,400,000", "unchanged"])
        .press("q");
    assert!(screen.app.has_quit());
}

#[test]
fn every_change_can_be_undone_and_redone() {
    let mut screen = Screen::example();
    screen.press("c a r").answer("NEW").press("Home d");
    let names = screen
        .app
        .scenario()
        .units_of_recovery
        .iter()
        .map(|unit| unit.name.to_string());
    assert_eq!(Vec::from_iter(names)[1..], ["UR_2", "UR_3", "NEW"]);
    let edited = screen.app.scenario().clone();
    assert_eq!(
        screen.press("u u u u").app.scenario(),
        &example_with("", "")
    );
    assert_eq!(
        screen
            .press("u")
            .shows(&["nothing to undo"])
            .press("U U U U")
            .app
            .scenario(),
        &edited
    );
}

#[test]
fn a_table_is_renamed_everywhere_and_deleted_only_after_a_question() {
    let mut screen = Screen::example();
    screen.press("Tab Tab r").answer("ORDERS");
    assert_eq!(screen.app.scenario(), &example_with("table_1", "ORDERS"));
    screen
        .press("r")
        .answer("TABLE_2")
        .shows(&["duplicate name"])
        .press("Esc");
    screen
        .press("d")
        .shows(&["Delete table ORDERS?", "UR_1", "UR_3"])
        .press("Enter")
        .shows(&["575,400,000"]);
    screen
        .press("d y")
        .shows(&["523,600,000"])
        .press("u")
        .shows(&["575,400,000"]);
}

#[test]
fn a_changes_table_completes() {
    let mut screen = Screen::example();
    screen
        .press("Tab Enter 2")
        .shows(&["table_2"])
        .press("Tab Enter");
    assert_eq!(
        screen.app.scenario(),
        &example_with("table_1, inserts: 100", "table_2, inserts: 100")
    );
}

#[test]
fn sorting_and_finding_move_only_the_view() {
    let mut screen = Screen::example();
    screen
        .press("Right s Home")
        .shows(&["> UR_2"])
        .press("s Home")
        .shows(&["> UR_3"]);
    screen
        .press("/")
        .answer("TABLE_2")
        .shows(&["> table_2"])
        .press("/")
        .answer("zebra")
        .shows(&["isn't on this tab"]);
    assert_eq!(screen.app.scenario(), &example_with("", ""));
}

#[test]
fn a_pasted_block_fills_cells_and_adds_rows_as_one_step() {
    let mut screen = Screen::example();
    screen
        .press("Tab Tab Down")
        .paste("Name\tRecord length\r\ntable_2\t3,000\r\n\r\nq\t10\r\n");
    let lengths = screen
        .app
        .scenario()
        .tables
        .iter()
        .map(|table| (table.name.to_string(), table.record_length.0));
    assert_eq!(
        Vec::from_iter(lengths)[1..],
        [("table_2".into(), 3000), ("q".into(), 10)]
    );
    screen
        .press("u")
        .paste("table_2\t1\nbad\tten")
        .shows(&["nothing was pasted: row 2, record_length"]);
    assert_eq!(screen.app.scenario(), &example_with("", ""));
}

#[test]
fn a_blank_in_a_pasted_column_keeps_the_rest_in_line() {
    for column in ["\r7\r", "\n7", "\r\n7\r\n"] {
        let mut screen = Screen::example();
        screen.press("End Tab Right").paste(column);
        let inserts = screen.app.scenario().units_of_recovery[2]
            .changes
            .iter()
            .map(|change| change.inserts.0);
        assert_eq!(Vec::from_iter(inserts), [0, 7]);
    }
}

#[test]
fn the_mouse_selects_edits_and_switches_tabs() {
    let mut screen = Screen::example();
    let click = MouseEventKind::Down(MouseButton::Left);
    screen
        .point_at("UR_1", MouseEventKind::ScrollDown)
        .shows(&["> UR_2"]);
    screen
        .point_at("2,100", click)
        .point_at("2,100", click)
        .answer(9);
    assert_eq!(screen.app.scenario(), &example_with("2100", "9"));
    screen.point_at("3 Compare", click).shows(&["[3 Compare]"]);
}

#[test]
fn an_empty_scenario_leads_to_a_size() {
    let mut screen = Screen::example();
    screen
        .press("Ctrl+n")
        .shows(&["No size yet"])
        .press("a Right Enter")
        .answer(720);
    screen
        .press("BackTab BackTab a Right Enter")
        .answer(3)
        .press("Tab a Right Enter")
        .answer(2000);
    screen.shows(&["MAXSUBSCRSTAGESIZE=(6M,10)"]);
}

#[test]
fn enter_on_a_finding_goes_to_its_cause() {
    let mut screen = Screen::shipped("order-system");
    screen
        .press("2 BackTab Enter Enter")
        .answer("1G")
        .shows(&["configured-too-small"]);
    assert_eq!(
        screen
            .app
            .scenario()
            .staging
            .configured
            .unwrap()
            .to_string(),
        "1G"
    );
}

#[test]
fn one_key_schedules_a_week_and_none_shows_what_it_would_miss() {
    let mut screen = Screen::shipped("order-system");
    screen
        .resize(140, 40)
        .press("3 b")
        .shows(&["Covered 100%, 0 missed"]);
    screen
        .press("Tab Down Space")
        .shows(&["!", "Missed: "])
        .lacks("Covered 100%");
    screen.press("u u p 1");
    assert_eq!(
        screen.app.scenario().compare.as_ref().unwrap().runs[0]
            .last
            .unwrap()
            .to_string(),
        "10"
    );
}

#[test]
fn the_load_picture_follows_its_inputs() {
    let mut screen = Screen::shipped("parallel-load");
    screen
        .press("4")
        .shows(&["3 downstream", "12 min at best, limited by write"]);
    screen
        .press("Tab a")
        .shows(&["2 sources", "2 initial"])
        .press("u BackTab Down Space");
    screen.shows(&["4 workers"]).lacks("3 imports");
}
