//! Logs as sites have them: their headings, several files, and all that must not pass in silence.

use serde_json::{Value, json};

use crate::support::screen::Screen;
use crate::support::{Folder, assert_has, read, scenario, unwrapped};

/// A row of S.T is 1,000 bytes.
fn cases() -> Folder {
    let folder = Folder::with(&read("tests/data/cases/logs/base.yaml"));
    folder.copy_folder("tests/data/cases/logs", "");
    folder
}

fn peak(folder: &Folder, arguments: &str) -> Value {
    folder.json(&format!("replay s.yaml {arguments}"))["peak_bytes"].clone()
}

/// The sample site's tables and subscriptions.
fn site() -> Folder {
    let folder = crate::support::sample_site();
    folder.ok("import tables site/systables.csv --into s.yaml");
    folder.ok("import subscriptions site/subscriptions.csv --into s.yaml");
    folder
}

#[test]
fn the_sites_logs_need_no_flag_and_give_its_true_peaks() {
    let folder = site();
    let replay = folder.json("replay s.yaml site/l*/2026-*.gz");
    let peaks = |one: &serde_json::Value| {
        let figures =
            ["peak_bytes", "peak_with_backlog_bytes"].map(|key| one[key].as_u64().unwrap());
        (one["name"].as_str().unwrap().to_owned(), figures)
    };
    let mut replayed = Vec::from_iter(
        replay["subscriptions"]
            .as_array()
            .unwrap()
            .iter()
            .map(peaks),
    );
    let mut expected = crate::support::true_peaks("site");
    replayed.sort();
    expected.sort();
    assert_eq!(replayed, expected);
    assert_eq!(replay["keyword_for_log"], "MAXSUBSCRSTAGESIZE=(6G,10)");
}

#[test]
fn the_answer_to_an_outage_comes_first() {
    let folder = site();
    let over = &folder.json("replay s.yaml site/logs")["over_cap"];
    assert_eq!(over.as_array().unwrap().len(), 3);
    let report = folder.ok("replay s.yaml site/logs");
    let top = unwrapped(&Vec::from_iter(report.lines().take(20)).join(" "));
    for at in 0..3 {
        let facts = ["subscription", "ur", "job", "plan", "table"];
        assert_has(&top, &facts.map(|key| over[at][key].as_str().unwrap()));
    }
    assert_has(
        &top,
        &[
            "passed IBM's default cap of 2G",
            "MAXSUBSCRSTAGESIZE=(6G,10)",
        ],
    );
    assert_eq!(
        folder.json("replay s.yaml site/logs --cap 3G")["over_cap"],
        json!([])
    );

    let mut screen = Screen::open(&folder.path("s.yaml"));
    screen
        .resize(120, 36)
        .press("Alt+4")
        .answer(folder.path("site/logs").display())
        .wait_for_the_job();
    screen.shows(&[
        "passed IBM's default",
        over[0]["ur"].as_str().unwrap(),
        "CIFODS. Replayed peak",
    ]);
}

#[test]
fn each_case_gives_its_true_peak() {
    let folder = cases();
    for (files, bytes) in [
        ("row-count.csv", 1_000_000_000),
        ("first-lacks-rows.jsonl", 1_000_000_000),
        ("part-10.csv part-9.csv", 1_000_000_000),
        ("member-b.csv member-a.csv", 1_000_000_000),
        ("list.csv ./list.csv", 500_000_000),
        ("audit-offsets.csv", 3000),
    ] {
        assert_eq!(peak(&folder, files), bytes, "{files}");
    }
    folder.write(
        "member-b.csv",
        folder.read("member-b.csv").replace("b1", "a1"),
    );
    let replay = folder.json("replay s.yaml member-*");
    assert_eq!(
        [&replay["open_at_start"], &replay["largest"][0]["bytes"]],
        [0, 500_000_000]
    );
}

#[test]
fn a_lower_bound_is_said_first_and_nothing_reassures() {
    let folder = cases();
    folder.write(
        "back.csv",
        "ur,op,table,time\n1,I,S.T,2026-01-02 10:00:00\n1,commit,,2026-01-02 09:00:00\n",
    );
    folder.write(
        "skips.csv",
        "ur,op,table\n1,I,S.T\n2,I,X\n2,commit,\n1,commit,\n",
    );
    for (log, reason) in [
        ("starts-mid.csv", "the log begins or ends inside a large"),
        ("part-9.csv", "the log begins or ends inside a large"),
        ("back.csv", "the time goes back at line 3"),
        ("skips.csv --skip-unknown-tables", "the rows of 1 table"),
    ] {
        let report = unwrapped(&folder.ok(&format!("replay s.yaml {log}")));
        let first = format!("These figures are only lower bounds: {reason}");
        assert!(
            report.starts_with(&first) && !report.contains("covers"),
            "{report}"
        );
    }
}

#[test]
fn what_may_hide_part_of_the_peak_is_refused_by_name() {
    let folder = cases();
    let never_ending: String = (1..=10).map(|ur| format!("{ur},I,S.T\n")).collect();
    let late_key = "{\"ur\":1,\"op\":\"I\",\"table\":\"S.T\"}\n".repeat(9000)
        + "{\"ur\":1,\"op\":\"I\",\"table\":\"S.T\",\"cnt\":9}\n";
    for (log, cause) in [
        (
            folder.read("cut-line.csv"),
            "line 3: the last line is cut short",
        ),
        (folder.read("cut-line.csv") + "\n", "cut short"),
        (
            folder.read("cut-line.csv") + ",1,BATCH,2026-04-0",
            "cut short",
        ),
        (
            "ur,op,table,ROWS_CHANGED\n1,I,S.T,5\n".into(),
            "--column rows=ROWS_CHANGED",
        ),
        (late_key.clone(), "line 9001: the column `cnt`"),
        ("ur,op,table,COMMIT_LSN\n1,I,S.T,5\n".into(), "`COMMIT_LSN`"),
        (
            "xid,uow,op,table\n1,1,I,S.T\n".into(),
            "both `uow` and `xid`",
        ),
        ("ur,op,table\n1,C,S.T\n".into(), "`op` is `C`"),
        (
            format!("ur,op,table\n{never_ending}"),
            "none of the log's 10",
        ),
    ] {
        folder.write("log", log);
        for command in ["replay s.yaml log --write", "import log log --into s.yaml"] {
            assert_has(&folder.refused(command), &[cause]);
        }
        assert_eq!(folder.read("s.yaml"), folder.read("base.yaml"));
    }
    folder.write("log", late_key);
    assert_eq!(peak(&folder, "log --column rows=cnt"), 9_009_000);
    let replay = folder.json("replay s.yaml log --column rows=none");
    assert_eq!(
        json!([replay["peak_bytes"], replay["ignored_columns"]]),
        json!([9_001_000, ["cnt"]])
    );
}

#[test]
fn files_that_overlap_or_are_out_of_order_are_refused_with_both_names() {
    let folder = cases();
    let timed = |seconds: &[u8]| {
        let rows = seconds
            .iter()
            .map(|second| format!("1,I,S.T,2026-01-02 10:00:0{second}\n"));
        format!("ur,op,table,time\n{}", String::from_iter(rows))
    };
    let list = |rows: &str| format!("position,commit_position,op,table\n{rows}");
    let untimed = |rows: &str| format!("ur,op,table\n{rows}");
    for (one, other, cause) in [
        (timed(&[1, 2]), timed(&[1, 2]), "same rows"),
        (timed(&[1, 2]), timed(&[2, 3]), "same rows"),
        (timed(&[2, 3]), timed(&[1, 2, 3, 4]), "same rows"),
        (
            list("1,9,I,S.T\n2,9,I,S.T\n"),
            list("3,9,I,S.T\n1,9,I,S.T\n"),
            "same rows",
        ),
        (
            untimed("1,I,S.T\n2,I,S.T\n1,commit,\n"),
            untimed("2,I,S.T\n1,commit,\n2,commit,\n"),
            "same rows",
        ),
        (
            untimed("1,I,S.T\n1,commit,\n"),
            untimed("1,D,S.T\n"),
            "out of order",
        ),
    ] {
        folder.write("one", one);
        folder.write("two", other);
        assert_has(
            &folder.refused("replay s.yaml one two"),
            &[cause, "one", "two"],
        );
    }
    folder.write("one", timed(&[1, 2, 2, 2]));
    folder.write("two", timed(&[2, 2, 3]));
    assert_eq!(peak(&folder, "two one"), 7000);
    folder.write("pieces/part-9", untimed("1,I,S.T\n"));
    folder.write("pieces/part-10", untimed("1,D,S.T\n1,commit,\n"));
    assert_eq!(peak(&folder, "pieces"), 2000);
}

#[test]
fn an_import_saves_the_sites_own_words_for_every_later_reading() {
    let folder = cases();
    folder.write("log", "Nº,op,table,Größe\n1,ÄND,S.T,5\n1,commit,,\n");
    folder.ok("import log log --into s.yaml --column ur=nº --column rows=größe --op änd=update");
    assert_has(
        &folder.read("s.yaml"),
        &["columns: {ur: nº, rows: größe}", "ops: {änd: update}"],
    );
    assert_eq!(peak(&folder, "log"), 10_000);
    assert_eq!(peak(&folder, "log --op änd=insert"), 5000);
    assert_eq!(peak(&folder, "row-count.csv"), 1_000_000_000);
    folder.ok("import log part-9.csv part-10.csv --into s.yaml");
    let covered = scenario(&folder.read("s.yaml")).logs.covered;
    assert_eq!(
        format!("{} {}", covered[0].from, covered[0].to),
        "2026-03-31 2026-04-01"
    );
}

#[test]
fn a_long_transaction_that_goes_between_tables_keeps_all_its_rows() {
    let folder = Folder::with("tables: [{name: A, record_length: 1}, {name: B, record_length: 1}]");
    folder.write(
        "t.csv",
        format!(
            "ur,op,table,plan\n{}1,commit,,\n",
            "1,I,A,P\n1,U,B,P\n1,D,A,P\n".repeat(500)
        ),
    );
    folder.ok("import log t.csv --into s.yaml");
    assert_has(
        &folder.read("s.yaml"),
        &[
            "A, inserts: 500, updates: 0, deletes: 500",
            "B, inserts: 0, updates: 500",
        ],
    );
}

#[test]
fn a_transaction_that_never_ends_overlaps_the_last_one_that_does() {
    let folder = Folder::with("tables: [{name: A, record_length: 1}]");
    let open = String::from_iter((1..=11).map(|ur| format!("{ur},I,A,P\n")));
    folder.write(
        "t.csv",
        format!("ur,op,table,plan\n0,I,A,Q\n0,commit,,\n{open}"),
    );
    folder.ok("import log t.csv --into s.yaml");
    assert_has(&folder.read("s.yaml"), &["concurrency: 11"]);
}

/// Past its first MiB, a log is read on a second thread.
#[test]
fn a_long_log_is_read_to_its_end_and_a_fault_there_has_its_line() {
    let folder = Folder::with("tables: [{name: A, record_length: 720}]");
    let rows = "1,insert,A,x\n".repeat(200_000);
    let log = format!("Extract of Monday\nur,op,table,other\n{rows}1,commit,,\n");
    folder.write("log.csv", &log);
    assert_eq!(
        folder.json("replay s.yaml log.csv")["peak_bytes"],
        200_000_000
    );
    assert_has(&folder.ok("replay s.yaml log.csv"), &["Extract of Monday"]);
    folder.write("log.csv", log + "2,insert,A,x,y\n");
    assert_has(
        &folder.refused("replay s.yaml log.csv"),
        &["line 200004", "more cells"],
    );
}
