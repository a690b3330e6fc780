//! Editing: keys go in, and the screen and the scenario are read back.

use crossterm::event::{MouseButton, MouseEventKind};
use stageplan::scenario::UnitId;

use crate::support::screen::Screen;
use crate::support::{Folder, scenario, shipped_with};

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
        .shows(&["500x", "575,400,000", "is not"])
        .lacks("775,200,000");
    screen
        .press("Esc")
        .shows(&["575,400,000"])
        .lacks("since")
        .press("q");
    assert!(screen.app.has_quit());
}

#[test]
fn every_change_can_be_undone_and_redone() {
    let mut screen = Screen::example();
    screen
        .press("Ctrl+u Ctrl+n")
        .answer("NEW")
        .press("Esc Ctrl+Home Delete");
    let names = screen
        .app
        .scenario()
        .units_of_recovery
        .iter()
        .map(|unit| unit.name.to_string());
    assert_eq!(Vec::from_iter(names)[1..], ["UR_2", "UR_3", "NEW"]);
    let edited = screen.app.scenario().clone();
    assert_eq!(
        screen.press("Ctrl+z Ctrl+z Ctrl+z").app.scenario(),
        &example_with("", "")
    );
    assert_eq!(
        screen
            .press("Ctrl+z")
            .shows(&["nothing to undo"])
            .press("Ctrl+y Ctrl+y Ctrl+y")
            .app
            .scenario(),
        &edited
    );
}

#[test]
fn a_table_is_renamed_everywhere_and_deleted_only_after_a_question() {
    let mut screen = Screen::example();
    screen.press("Tab Tab").answer("ORDERS");
    assert_eq!(screen.app.scenario(), &example_with("table_1", "ORDERS"));
    screen
        .answer("TABLE_2")
        .shows(&["duplicate name"])
        .press("Esc");
    screen
        .press("Delete")
        .shows(&["Delete table ORDERS?", "UR_1", "UR_3"])
        .press("Enter")
        .shows(&["575,400,000"]);
    screen
        .press("Delete y")
        .shows(&["523,600,000"])
        .press("Ctrl+z")
        .shows(&["575,400,000"]);
}

#[test]
fn a_changes_table_completes() {
    let mut screen = Screen::example();
    screen
        .press("Tab Enter 2")
        .shows(&["table_2"])
        .press("Enter");
    assert_eq!(
        screen.app.scenario(),
        &example_with("table_1, inserts: 100", "table_2, inserts: 100")
    );
}

#[test]
fn sorting_and_finding_move_only_the_view() {
    let mut screen = Screen::example();
    screen
        .press("Right Ctrl+t Ctrl+Home")
        .shows(&[">■  UR_2"])
        .press("Ctrl+t Ctrl+Home")
        .shows(&[">■  UR_3"]);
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
        .press("Ctrl+z")
        .paste("table_2\t1\nbad\tten")
        .shows(&["nothing was pasted: row 2, record_length"]);
    assert_eq!(screen.app.scenario(), &example_with("", ""));
}

#[test]
fn a_blank_in_a_pasted_column_keeps_the_rest_in_line() {
    for column in ["\r7\r", "\n7", "\r\n7\r\n"] {
        let mut screen = Screen::example();
        screen.press("Ctrl+End Tab Right").paste(column);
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
        .shows(&[">■  UR_2"]);
    screen
        .point_at("2,100", click)
        .point_at("2,100", click)
        .answer(9);
    assert_eq!(screen.app.scenario(), &example_with("2100", "9"));
    screen.point_at("Compare", click).shows(&["[Compare]"]);
}

#[test]
fn a_digit_or_a_sum_starts_an_entry() {
    let mut screen = Screen::example();
    screen.press("Right");
    for (typed, total) in [
        ("500", "775,200,000"),
        ("*2", "997,200,000"),
        ("+10%", "1,041,600,000"),
        ("=2*25", "575,400,000"),
    ] {
        screen.type_in(typed).shows(&[total]).press("Enter");
    }
    assert_eq!(screen.app.scenario(), &example_with("", ""));
}

#[test]
fn shift_tab_goes_back_and_an_untouched_row_is_dropped() {
    let mut screen = Screen::example();
    screen
        .press("Tab Tab Ctrl+n")
        .shows(&["table_3"])
        .press("Esc")
        .lacks("table_3");
    screen
        .press("Ctrl+n Enter Ctrl+n BackTab BackTab BackTab")
        .answer(9)
        .press("Esc");
    assert_eq!(screen.app.scenario(), &example_with("2100", "9"));
}

#[test]
fn each_name_in_a_list_of_patterns_completes() {
    let mut screen = Screen::shipped("order-system");
    screen
        .press("] Enter Tab")
        .type_in("pay,sales.o")
        .shows(&["Completes to [SALES.ORDERS]"]);
    screen.press("Down").answer(",STOCK.*");
    assert_eq!(
        screen.app.scenario().subscriptions[0].tables.to_string(),
        "SALES.*, STOCK.*, FINANCE.PAYMENTS, SALES.ORDER_LINES, STOCK.*"
    );
}

#[test]
fn a_range_is_scaled_filled_cleared_and_copied_in_one_step() {
    let counts = |screen: &Screen| {
        let changes = screen.app.scenario().units_of_recovery[2].changes.iter();
        Vec::from_iter(changes.map(|change| [change.inserts.0, change.updates.0, change.deletes.0]))
    };
    let mut screen = Screen::example();
    screen
        .press("Ctrl+End Tab Right")
        .answer(7)
        .press("Shift+Down Shift+Right")
        .answer("*2");
    assert_eq!(counts(&screen), [[14, 400, 200], [400, 400, 200]]);
    assert_eq!(
        counts(screen.press("Ctrl+z Ctrl+d")),
        [[7, 200, 200], [7, 200, 200]]
    );
    assert_eq!(
        counts(screen.press("Ctrl+c Delete")),
        [[0, 0, 200], [0, 0, 200]]
    );
    assert_eq!(counts(screen.answer(5)), [[5, 5, 200], [5, 5, 200]]);
    assert_eq!(
        counts(screen.press("Ctrl+Home Ctrl+v")),
        [[5, 7, 200], [5, 7, 200]]
    );
}

#[test]
fn a_pasted_block_is_placed_by_its_headings() {
    let mut screen = Screen::example();
    screen
        .press("Tab Tab Down Right")
        .paste("RECLENGTH\tTable\n9\ttable_2\n80\tNEW\n");
    let tables = &screen.app.scenario().tables;
    assert_eq!(
        (tables[1].record_length.0, tables[2].record_length.0),
        (9, 80)
    );
    assert_eq!(tables[2].name.as_str(), "NEW");
    screen
        .paste("Name\tRecords (thousands)\nA\t5")
        .shows(&["no column here is headed"]);
}

#[test]
fn undo_says_what_it_changed_and_the_baseline_moves() {
    let mut screen = Screen::example();
    screen
        .press("Right")
        .answer(500)
        .shows(&["+199,800,000"])
        .command("baseline")
        .lacks("+199,800,000");
    screen
        .press("Ctrl+z")
        .shows(&["Undone: unit UR_1: concurrency: 500 -> 50", "-200 MB"]);
    screen
        .press("Ctrl+y")
        .shows(&["Redone: unit UR_1: concurrency: 50 -> 500"]);
}

#[test]
fn the_list_of_commands_is_searched_by_typing() {
    let mut screen = Screen::example();
    screen
        .press("?")
        .type_in("add a load")
        .lacks("undo")
        .press("Enter")
        .shows(&["[Load]"]);
    screen
        .press("] F4")
        .shows(&["[Workload]", "UR_3"])
        .lacks("table_2")
        .press("Esc")
        .shows(&["table_2"]);
}

#[test]
fn enter_on_a_finding_goes_to_its_cause() {
    let mut screen = Screen::shipped("order-system");
    screen
        .press("] BackTab BackTab Enter Enter")
        .answer("1G")
        .shows(&["Raise to (3200M,10).", "Configured"]);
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
        .tab("Compare")
        .press("F5")
        .shows(&["Covered 100%, 0 missed"]);
    screen
        .press("Space End")
        .shows(&["with *NONE", "moved into Mon's bins"])
        .lacks("Covered 100%");
    screen.press("Ctrl+z Ctrl+z").command("preset").press("1");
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
        .tab("Load")
        .shows(&["3 downstream", "12 min at best, limited by write"]);
    screen
        .press("Tab Ctrl+n Tab Esc")
        .shows(&["2 sources", "2 initial"])
        .press("Ctrl+z BackTab Down Space");
    screen.shows(&["4 workers"]).lacks("3 imports");
}

#[test]
fn a_cause_leads_to_its_cell() {
    let mut screen = Screen::shipped("bank");
    screen
        .tab("Size")
        .shows(&["Why DWHCORE needs 3.30 GB", "every unit open at once"]);
    screen
        .press("BackTab Enter")
        .shows(&["[Workload]", "Changes in MECIF03"])
        .answer("*0.5");
    assert_eq!(
        screen.app.scenario()[UnitId(5)].changes[1].inserts.0,
        400_000
    );
}

#[test]
fn a_what_if_is_typed_follows_the_base_and_is_applied() {
    let mut screen = Screen::example();
    screen
        .tab("What-ifs")
        .press("Ctrl+n")
        .answer("Twice")
        .press("Esc")
        .shows(&["against 576 MB today", "Steps of Twice"]);
    screen
        .press("Tab Ctrl+n")
        .type_in("UR_2\t\t200")
        .shows(&["+476 MB", "(1100M,10)"])
        .press("Enter Esc");
    screen.tab("Workload").press("Down Right").answer("*0.5");
    screen
        .tab("What-ifs")
        .shows(&["+238 MB"])
        .press("Ctrl+a")
        .shows(&["is applied", "against 576 MB"]);
    assert!(screen.app.scenario().what_ifs.is_empty());
}

#[test]
fn the_week_shows_every_run_or_says_how_many_more_there_are() {
    let mut screen = Screen::shipped("order-system");
    screen.resize(140, 40).tab("Compare").press("F5");
    screen.shows(&["Sun     █", "08:00-12:46"]).lacks("1 more");
    screen.press("Ctrl+w").answer(4).shows(&["W1 Mon", " more"]);
}

#[test]
fn an_edited_unit_says_how_far_it_has_moved() {
    let mut screen = Screen::example();
    screen.resize(140, 40).lacks("Since");
    screen
        .press("Right 5 1 Enter Up")
        .shows(&["ChangeVolume 0, total +444,000, share 4% to 4%"]);
}

#[test]
fn a_cause_leads_to_a_count_in_its_own_subscription() {
    let folder = Folder::with(
        "tables: [{name: A, record_length: 20}, {name: B, record_length: 720}]
units_of_recovery:
- {name: U, concurrency: 1, changes: [{table: B, inserts: 9}, {table: A, inserts: 9}]}
subscriptions: [{name: SA, tables: [A]}]",
    );
    let mut screen = Screen::open(&folder.path("s.yaml"));
    screen.tab("Size").press("BackTab Enter").answer("7");
    let changes = &screen.app.scenario()[UnitId(0)].changes;
    assert_eq!([0, 1].map(|row| changes[row].inserts.0), [9, 7]);
}

#[test]
fn in_a_window_that_is_too_small_only_quitting_works() {
    let mut screen = Screen::example();
    screen.press("Right 5 1 Enter Up 7").resize(40, 10);
    let before = screen.app.scenario().clone();
    screen
        .press("Enter Ctrl+k Ctrl+z q Ctrl+s")
        .paste("9")
        .shows(&["Ctrl+Q quits"]);
    assert_eq!(screen.app.scenario(), &before);
    assert!(
        !screen
            .press("Ctrl+q")
            .shows(&["Save your changes?"])
            .app
            .has_quit()
    );
    assert!(screen.press("Ctrl+d").app.has_quit());
}

#[test]
fn windows_types_alt_codes_and_alt_gr_once_each() {
    use crossterm::event::KeyEventKind::{Press, Release};
    use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
    let plain = KeyModifiers::NONE;
    let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
    let mut screen = Screen::example();
    for (character, modifiers, kind) in [
        ('Ł', alt_gr | KeyModifiers::SHIFT, Press),
        ('ł', alt_gr, Release),
        ('ó', plain, Release),
        ('é', plain, Press),
        ('é', plain, Press),
        ('@', alt_gr, Press),
        ('é', plain, Release),
        ('q', plain, Release),
        ('x', plain, Release),
        ('ß', plain, Release),
    ] {
        screen.send(Event::Key(KeyEvent::new_with_kind(
            KeyCode::Char(character),
            modifiers,
            kind,
        )));
    }
    assert_eq!(
        screen.press("Enter").app.scenario()[UnitId(0)]
            .name
            .as_str(),
        "Łóéé@ß"
    );
}
