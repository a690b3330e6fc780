//! The layouts of a log, and what a replay says of a plan.

use std::collections::BTreeMap;
use std::fs;

use serde_json::json;
use stageplan::scenario::Scenario;

use crate::logs::commands::{SMALL_TRACE, TABLES, unpacked};
use crate::support::screen::Screen;
use crate::support::{Folder, assert_has, in_repository, scenario, unwrapped};

#[test]
fn a_real_log_shows_when_its_peak_came_and_what_caused_it() {
    let folder = derived_from_phases();
    let replay = folder.json("replay s.yaml phases.csv.gz");
    let log = unpacked("phases");
    let peak_row = log
        .lines()
        .nth(replay["peak_event"].as_u64().unwrap() as usize)
        .unwrap();
    let [ur, _, _, plan, time] = Vec::from_iter(peak_row.split(','))[..] else {
        panic!()
    };
    assert_eq!(
        [&replay["peak_bytes"], &replay["peak_with_backlog_bytes"]],
        [9_840_000, 19_472_364]
    );
    assert_eq!(
        replay["peak_time"],
        time.replace(' ', "T").trim_end_matches('0')
    );
    for list in ["largest", "largest_at_peak"] {
        let first = &replay[list][0];
        assert_eq!(
            json!([first["ur"], first["unit"], first["bytes"]]),
            json!([ur, plan, 9_840_000])
        );
    }
    assert_eq!(replay["largest"].as_array().unwrap().len(), 20);
    assert_has(
        &folder.ok("export s.yaml --trace phases.csv.gz --format html"),
        &["Staged bytes over the log", "class=\"band0\""],
    );

    let mut screen = Screen::open(&folder.path("s.yaml"));
    screen
        .resize(140, 40)
        .press("Alt+4")
        .answer(folder.path("phases.csv.gz").display())
        .wait_for_the_job();
    let at_the_peak = format!("At {}: 9,840,000 bytes. The largest", &time[..23]);
    screen
        .shows(&["[Log]", &at_the_peak, ur])
        .press("Left + Left")
        .lacks(&at_the_peak)
        .press("g")
        .shows(&[&at_the_peak]);
    screen.press("-");
    insta::assert_snapshot!(screen.resize(80, 24).text());
}

#[test]
fn the_tab_charts_one_subscription() {
    let folder = Folder::with(&format!(
        "{TABLES}subscriptions: [{{name: SA, tables: [A]}}]"
    ));
    let log = folder.write("a log.csv", SMALL_TRACE.replace("ur,", "uow,"));
    let mut screen = Screen::open(&folder.path("s.yaml"));
    screen
        .press("Alt+4")
        .answer(format!("\"{}\" --column ur=uow", log.display()))
        .wait_for_the_job();
    screen.shows(&["SA. Peak, at least: 900", "cap 2G"]);
    screen
        .press("Tab Tab Down Enter")
        .shows(&["All tables. Peak, at least: 2,600", "At event 6"])
        .lacks("cap 2G");
}

#[test]
fn the_same_events_shuffled_into_two_change_lists_give_the_same_peak() {
    let folder = derived_from_phases();
    let log = unpacked("phases");
    let rows: Vec<Vec<&str>> = log
        .lines()
        .skip(1)
        .map(|line| line.split(',').collect())
        .collect();
    let commits: BTreeMap<&str, usize> = rows.iter().map(|row| row[0]).zip(0..).collect();
    let mut lists =
        [(); 2].map(|()| String::from("op,ur,table,plan,time,position,commit_position\n"));
    for at in (0..rows.len())
        .map(|at| at * 7919 % rows.len())
        .filter(|&at| rows[at][1] != "commit")
    {
        let [ur, op, table, plan, time] = rows[at][..] else {
            panic!()
        };
        lists[at % 2] += &format!(
            "{},{ur},{table},{plan},{time},{at:X},X'{:08x}'\n",
            &op[..1],
            commits[ur]
        );
    }
    folder.write("one.csv", &lists[0]);
    folder.write("two.csv", &lists[1]);
    let [listed, logged] = ["one.csv two.csv", "phases.csv.gz"]
        .map(|files| folder.json(&format!("replay s.yaml {files}")));
    for key in [
        "peak_bytes",
        "peak_time",
        "peak_with_backlog_bytes",
        "at_peak",
    ] {
        assert_eq!(listed[key], logged[key], "{key}");
    }
    assert_has(
        &folder.ok("import log two.csv one.csv --into s.yaml"),
        &["Changed the options"],
    );
}

/// `s.yaml` has the units of the log `phases.csv.gz`, and no peaks or settings.
fn derived_from_phases() -> Folder {
    let folder = Folder::new();
    folder.copy("tests/data/traces/phases-tables.csv");
    folder.copy("tests/data/traces/phases.csv.gz");
    folder.ok("import tables phases-tables.csv --into s.yaml");
    folder.ok("import log phases.csv.gz --into s.yaml");
    let derived = scenario(&folder.read("s.yaml"));
    let units_alone = Scenario {
        tables: derived.tables,
        units_of_recovery: derived.units_of_recovery,
        ..Scenario::default()
    };
    folder.write("s.yaml", stageplan::store::render(&units_alone));
    folder
}

#[test]
fn a_log_knows_when_it_predates_a_fit() {
    let folder = derived_from_phases();
    folder.ok("fit s.yaml --budget 5M --write");
    let report = folder.ok("replay s.yaml phases.csv.gz");
    assert!(
        report.contains("taken before the change") && !report.contains("Import the log"),
        "{report}"
    );
}

#[test]
fn a_replay_records_the_larger_peak_of_each_day() {
    let folder = derived_from_phases();
    folder.write(
        "small.csv",
        "ur,op,table,time\n1,I,SHOP.LINE,2026-12-26-23.59.59\n",
    );
    folder.write("undated.csv", "ur,op,table\n1,I,SHOP.LINE\n");
    for log in ["small.csv", "phases.csv.gz", "small.csv", "undated.csv"] {
        folder.ok(&format!("replay s.yaml {log} --write"));
    }
    let peaks = "[{date: 2026-12-26, bytes: 19472364, source: replay}, {date: 2026-01-02, bytes: 349, \
         source: replay}]";
    let expected = scenario(&format!(
        "tables: []\nsubscriptions: [{{name: ALL, tables: ['*'], lower_bound: cut-transaction, peaks: {peaks}}}]"
    ));
    assert_eq!(
        scenario(&folder.read("s.yaml")).subscriptions,
        expected.subscriptions
    );
}

#[test]
fn audit_records_are_a_lower_bound_wherever_they_show() {
    let folder = Folder::with("tables: [{name: S.A, record_length: 20}]");
    let record = |kind: &str, ur: u8, second: u8| {
        let time = format!("2026-03-31T23:15:0{second}.000000000000");
        let record = json!({
            "ROWS": 99,
            "A_ENTTYP": {"string": kind},
            "A_CCID": ur,
            "A_LIBRARY": "S",
            "A_OBJECT": "A",
            "A_JOB": {"string": "J1"},
            "A_TIMSTAMP": time,
        });
        format!("{record}\n")
    };
    folder.write(
        "a.json",
        [
            record("DL", 7, 4),
            record("UB", 7, 1),
            record("UP", 7, 1),
            record("PT", 8, 2),
            record("RR", 0, 0),
        ]
        .concat(),
    );
    let replay = folder.json("replay s.yaml a.json");
    assert_eq!(
        json!([
            replay["peak_bytes"],
            replay["is_lower_bound"],
            replay["refresh_rows"],
            replay["largest"][0]["job"]
        ]),
        json!([900, true, 1, "J1"])
    );
    assert_has(
        &folder.refused("replay s.yaml a.json --write"),
        &["lower bound"],
    );
    for command in [
        "replay s.yaml a.json",
        "import log a.json --into s.yaml",
        "export s.yaml --trace a.json",
    ] {
        assert_has(
            &unwrapped(&folder.ok(command)),
            &["only lower bounds", "1 row of a refresh"],
        );
    }
}

#[cfg(unix)]
#[test]
fn each_error_about_a_sites_own_words_shows_the_flag_that_mends_it() {
    let folder = Folder::with(TABLES);
    folder.write(
        "t.csv",
        "Tx;Kind;N;table;time\n1;ISRT;5;A;noon\n1;ISRT;2;SYSIBM.X;\n1;MARK;;;\n1;commit;;;\n",
    );
    let mut command = String::from("replay s.yaml t.csv --column rows=N");
    for (message, flags) in [
        (
            "--column ur=HEADING --column op=HEADING",
            " --column ur=tx --column op=Kind",
        ),
        ("--op ISRT=", " --op isrt=insert --op MARK=skip"),
        ("--skip-unknown-tables", " --skip-unknown-tables"),
    ] {
        assert_has(&folder.refused(&command), &[message]);
        command += flags;
    }
    let piped = folder.shell(&format!(
        "gzip < t.csv | stageplan {} --format json",
        command.replace("t.csv", "-")
    ));
    let replay: serde_json::Value = serde_json::from_str(&piped.out).unwrap();
    assert_eq!(
        json!([
            replay["peak_bytes"],
            replay["peak_time"],
            replay["skipped_tables"]
        ]),
        json!([1500, null, [{"name": "SYSIBM.X", "rows": 2}]])
    );
    assert_eq!(piped.err.matches("The times are left out").count(), 1);
    folder.write("one.csv", "ur,op\n1,U\n");
    assert_eq!(
        folder.json("replay s.yaml one.csv --table b")["peak_bytes"],
        2000
    );
}

#[test]
fn bad_input_is_refused_with_its_file_and_line() {
    let folder = Folder::with(TABLES);
    let list = |row: &str| format!("ur,op,table,position,commit_position\n1,I,A,1,9\n{row}\n");
    folder.write("list.csv", list(""));
    let gzipped = fs::read(in_repository("tests/data/traces/tpcb.csv.gz")).unwrap();
    for (bad, first, message) in [
        (
            list("2,I,A,B0,A0").into_bytes(),
            "list.csv",
            "bad, line 3: the commit, at A0, is before its change",
        ),
        (
            list("2,I,A,G1,FF").into(),
            "list.csv",
            "bad, line 3: `position` is `G1`",
        ),
        (
            "{\"ENTTYP\": \"PT\", \"CCID\": 1, \"OBJECT\": \"A\"}\n{\"ENT".into(),
            "",
            "bad, line 2: this line is not one whole JSON object",
        ),
        (gzipped[..100_000].to_vec(), "", "cut short"),
    ] {
        folder.write("bad", bad);
        for command in [
            format!("import log {first} bad --into s.yaml"),
            format!("replay s.yaml {first} bad --write"),
        ] {
            assert_has(&folder.refused(&command), &["bad, line ", message]);
        }
        assert_eq!(folder.read("s.yaml"), TABLES);
    }
}

#[test]
fn a_json_array_and_a_blank_op_are_named_as_the_cause() {
    let folder = Folder::with(TABLES);
    for (log, cause) in [
        (
            "[\n {\"ur\": 1, \"op\": \"I\", \"table\": \"A\"}\n]",
            "a JSON array",
        ),
        ("ur,op,table\n1,,A\n", "line 2: this row has no `op`"),
    ] {
        folder.write("log", log);
        assert_has(&folder.refused("replay s.yaml log"), &[cause]);
    }
}

#[test]
fn events_of_a_whole_table_are_accepted_and_their_tables_named() {
    let folder = Folder::with(TABLES);
    folder.write(
        "t.csv",
        "ur,op,table\n1,I,A\n1,TRUNCATE,B\n1,JM,C\n1,EJ,C\n1,RG,C\n1,commit,\n",
    );
    assert_has(
        &unwrapped(&folder.ok("replay s.yaml t.csv")),
        &["which stage no rows: B, C."],
    );
}

#[test]
fn the_headline_leaves_out_rows_that_no_subscription_replicates() {
    let folder = Folder::with(&format!(
        "{TABLES}subscriptions: [{{name: SA, tables: [A]}}]"
    ));
    folder.write("t.csv", "ur,op,table\n1,I,A\n1,I,B\n1,commit,\n");
    assert_eq!(folder.json("replay s.yaml t.csv")["peak_bytes"], 1300);
    assert_has(&unwrapped(&folder.ok("replay s.yaml t.csv")), &["peak 300"]);
}

#[test]
fn too_many_logs_of_one_hour_are_refused_with_the_limit() {
    let folder = Folder::with(TABLES);
    for member in 0..300 {
        let log = format!(
            "ur,op,table,time\n{member},I,A,2026-01-02 10:00\n{member},commit,,2026-01-02 10:59\n"
        );
        folder.write(&format!("logs/{member}.csv"), log);
    }
    assert_has(&folder.refused("replay s.yaml logs"), &["limit of 256"]);
}
