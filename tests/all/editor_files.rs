//! Saving, exporting and importing from the screen.

use proptest::prelude::*;

use crate::support::random::seeded;
use crate::support::screen::Screen;
use crate::support::{Folder, assert_has, shipped, shipped_with};

fn open(name: &str) -> (Folder, Screen) {
    let folder = Folder::with(&shipped(name));
    let screen = Screen::open(&folder.path("s.yaml"));
    (folder, screen)
}

#[test]
fn quitting_asks_only_after_a_change() {
    let (folder, mut screen) = open("worked-example");
    screen
        .press("Right Enter 7 Enter")
        .shows(&["s.yaml *"])
        .press("q")
        .shows(&["Save your changes?"])
        .press("Enter");
    assert!(!screen.app.has_quit());
    assert!(screen.press("q Ctrl+s").app.has_quit());
    assert_has(&folder.read("s.yaml"), &["concurrency: 7 "]);
}

#[test]
fn a_file_that_changed_on_disk_is_overwritten_only_after_a_question() {
    let (folder, mut screen) = open("worked-example");
    folder.write("s.yaml", "tables: [] # theirs");
    screen
        .press("Right Enter 7 Ctrl+s")
        .shows(&["Overwrite the file?"])
        .press("Enter Ctrl+s a");
    screen
        .answer(folder.path("mine.yaml").display())
        .shows(&["Saved"]);
    assert_eq!(folder.read("s.yaml"), "tables: [] # theirs");
    assert_eq!(
        folder.read("mine.yaml"),
        shipped_with("worked-example", &[("concurrency: 50", "concurrency: 7")])
    );
}

#[test]
fn a_failed_save_or_open_keeps_the_edits() {
    let (folder, mut screen) = open("worked-example");
    screen
        .resize(200, 40)
        .press("Right Enter 5 0 0 Enter F12")
        .answer(folder.path("no/such.yaml").display());
    screen
        .shows(&["can't be saved"])
        .press("Esc Ctrl+o Ctrl+d")
        .answer(folder.write("bad.yaml", "tabels: []").display());
    screen
        .shows(&["did you mean `tables`?"])
        .press("Esc")
        .shows(&["775,200,000", "s.yaml *"]);
}

#[test]
fn a_fit_is_reviewed_and_exported_with_its_warning() {
    let (folder, mut screen) = open("order-system");
    screen
        .shows(&["2,872,418,000"])
        .press("F7")
        .answer("1G")
        .shows(&["commit PURGE every 100,000 rows"]);
    screen
        .press("Enter Ctrl+x")
        .shows(&["1G would do", "PURGE"])
        .press("Esc Ctrl+e 5 Enter");
    assert_has(
        &folder.read("s.html"),
        &["assumes a program change", "MAXSUBSCRSTAGESIZE=(1G,10)"],
    );

    screen
        .press("Ctrl+z Ctrl+e 5 Enter")
        .shows(&["Overwrite the file?"]);
    assert_has(&folder.read("s.html"), &["(1G,10)"]);
    screen.press("Down Enter");
    assert_has(&folder.read("s.html"), &["(3200M,10)"]);
    screen
        .resize(200, 40)
        .press("Ctrl+e 1")
        .answer(folder.path("s.yaml").display())
        .shows(&["the scenario itself"]);
}

#[test]
fn the_editor_exports_a_what_ifs_request() {
    let (folder, mut screen) = open("bank");
    screen.tab("What-ifs").press("Down Ctrl+e w Enter");
    assert_has(
        &folder.read("s.request.html"),
        &["Change request: Core banking, if: Statements commit"],
    );
}

#[test]
fn each_import_is_one_step_and_a_trace_replays() {
    let path = |name: &str| {
        crate::support::in_repository(&format!("tests/data/traces/{name}"))
            .display()
            .to_string()
    };
    let mut screen = Screen::example();
    screen
        .command("empty scenario")
        .press("F6")
        .answer(path("tables.csv"))
        .wait_for_the_job()
        .shows(&["Added"])
        .press("Enter");
    let with_tables = screen.app.scenario().clone();
    screen
        .press("F6")
        .answer(path("tpcc-batch.csv.gz"))
        .press("]")
        .shows(&["[Size]"]);
    screen
        .wait_for_the_job()
        .press("Enter")
        .shows(&["[Workload]", "420M"]);
    screen
        .press("Alt+4 t")
        .answer(path("tpcc-batch.csv.gz"))
        .wait_for_the_job()
        .shows(&["35,281,140"]);
    assert_eq!(screen.press("Ctrl+z").app.scenario(), &with_tables);
    assert!(screen.press("Ctrl+z").app.scenario().tables.is_empty());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_letters_and_enter_write_a_file_or_lose_work(
        words in prop::collection::vec("[a-zA-Z]{1,4}", 1..25),
    ) {
        let (folder, mut screen) = open("worked-example");
        let edited = screen.press("Right 7 Enter").app.scenario().clone();
        for word in &words {
            prop_assert!(!screen.answer(word).app.has_quit());
        }
        prop_assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
        prop_assert_eq!(folder.read("s.yaml"), shipped("worked-example"));
        screen.press("Esc Esc");
        let mut history = (0..200).map(|_| {
            let scenario = screen.app.scenario().clone();
            screen.press("Ctrl+z");
            scenario
        });
        prop_assert!(history.any(|scenario| scenario == edited));
    }
}

#[test]
fn an_import_is_shown_before_it_is_applied() {
    let folder = Folder::new();
    let sheet = folder
        .write("t.csv", "name,record_length\ntable_1,7\n")
        .display()
        .to_string();
    for (key, lengths) in [
        ("Esc", &[1200, 2100][..]),
        ("Enter", &[7, 2100]),
        ("Delete", &[7]),
    ] {
        let mut screen = Screen::example();
        screen
            .press("F6")
            .answer(&sheet)
            .wait_for_the_job()
            .shows(&["Preview", "1,200 -> 7", "table_2", "remove what has gone"])
            .press(key);
        let tables = screen.app.scenario().tables.iter();
        assert_eq!(
            tables
                .map(|table| table.record_length.0)
                .collect::<Vec<_>>(),
            lengths
        );
    }
}

#[test]
fn a_large_schedule_is_dealt_in_the_background_and_can_be_stopped_or_outdated() {
    let tables: String = (0..600)
        .map(|at| format!("- {{name: T{at}, record_length: 9, records: 9000000}}\n"))
        .collect();
    let folder = Folder::with(&format!(
        "tables:\n{tables}compare: {{subsets: 10, runs: [{{day: mon}}, {{day: tue}}]}}"
    ));
    let has_bins = |screen: &Screen| {
        screen.app.scenario().compare.as_ref().unwrap().runs[0]
            .first
            .is_some()
    };
    let mut screen = Screen::open(&folder.path("s.yaml"));
    screen.press("F5").shows(&["cheduling"]).press("Esc");
    assert!(!screen.app.is_busy() && !has_bins(&screen));
    screen
        .press("F5")
        .press("Tab")
        .type_in("Sun\n")
        .wait_for_the_job()
        .shows(&["edited meanwhile"])
        .press("Esc");
    assert!(!has_bins(&screen));
    screen.press("F5").wait_for_the_job();
    assert!(has_bins(&screen));
}
