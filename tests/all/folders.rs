//! `import all`, `import peaks`.

use stageplan::scenario::UnitId;

use crate::support::sample_site;
use crate::support::screen::Screen;
use crate::support::{Folder, assert_has, scenario, shipped};

const LOG: &str =
    "ur,op,table,plan,time\n1,I,S.A,P,2026-09-30 10:00\n1,commit,,,2026-09-30 10:01\n";

/// Its files have names that say nothing, and that sort in the wrong order.
fn small_site() -> Folder {
    let folder = Folder::new();
    folder.write("in/a/deep/1", LOG);
    folder.write("in/2", "subscription,date,peak\nDWH,2026-08-31,900 bytes\n");
    folder.write("in/3", "subscription,table\nDWH,S.*\n");
    folder.write("in/4", "table,records\nS.A,77\n");
    folder.write(
        "in/5.csv",
        "-- Ours\nCREATE TABLE S.A (X CHAR(100) NOT NULL);",
    );
    folder.write("in/6", "CREATOR,NAME,RECLENGTH\nS,A,20\nHR,B,50\n");
    folder
}

#[test]
fn each_file_is_known_by_its_content_and_our_own_are_passed_over() {
    let folder = small_site();
    folder.ok("import all in --into in/s.yaml");
    let once = folder.read("in/s.yaml");
    let site = scenario(&once);
    assert_eq!(
        (
            site.tables[1].record_length.0,
            site.tables[1].records.unwrap().0
        ),
        (108, 77)
    );
    assert_eq!(
        (
            site.units_of_recovery.len(),
            site.subscriptions[0].peaks.len()
        ),
        (1, 2)
    );
    for format in ["text", "markdown", "html", "json", "csv", "config"] {
        folder.ok(&format!(
            "export in/s.yaml --format {format} -o in/{format}"
        ));
    }
    folder.ok("export in/s.yaml --brief -o in/request.txt");
    folder.write(
        "in/README",
        "These came from Ann, on Monday.\nWe ran CREATE TABLE, and then the query.\n",
    );
    folder.write("in/manual", b"%PDF-1.4\n\0\xff");
    let summary = folder.ok("import all in --into in/s.yaml");
    assert_has(&summary, &["Passed over 10 other files"]);
    assert_eq!(folder.read("in/s.yaml"), once);
}

#[test]
fn one_message_lists_every_file_that_may_hold_workload_and_skip_passes_over_them() {
    let folder = small_site();
    let stopping = [
        (
            "log",
            "ur,kind,table,records\n1,I,S.A,5\n",
            "--column op=HEADING",
        ),
        (
            "marks.txt",
            "subscription,day,peak\nDWH,2026-01-01,5\n",
            "lacks the column date",
        ),
        ("x.csv", "a;b;c\n1;2;3\n", "This line has a, b, c"),
        ("x.jsonl", "{\"id\": 1}\n", "no header row"),
        ("page.html", "<p>dwh reached 9G</p>", "it names DWH"),
        ("x.tsv", "\0\u{1}\u{2}", "binary"),
        ("empty.csv", "", "empty"),
    ];
    for (name, text, _) in stopping {
        folder.write(&format!("in/odd/{name}"), text);
    }
    let refusal = folder.refused("import all in --into s.yaml");
    for (name, _, cause) in stopping {
        let line = refusal
            .lines()
            .find(|line| line.contains(&format!("odd/{name}")));
        assert_has(line.unwrap(), &[cause]);
    }
    assert!(!folder.path("s.yaml").exists());
    let refusal = folder.refused("import all in --into s.yaml --skip x.* --skip in/odd/log");
    let command = refusal.lines().last().unwrap();
    assert_eq!(command.matches("--skip in/odd").count(), 4);
    folder.ok(&command.replace('\'', "").replace("stageplan", ""));
    folder.ok("import all in --into s.yaml --skip odd");
}

#[test]
fn a_projects_programs_jobs_and_pictures_are_passed_over() {
    let folder = small_site();
    for (name, text) in [
        (
            "list.cbl",
            "       EXEC SQL DECLARE C CURSOR FOR SELECT\n NAME, RECORDS\n FROM S.A WHERE X = 'it",
        ),
        (
            "run.jcl",
            "//RUN JOB (A,B),CLASS=A\n//S EXEC PGM=IKJEFT01\n//SYSIN DD *\n",
        ),
        ("Make.java", "run(\"\"\"\nCREATE TABLE S.A (X TEXT)\"\"\");"),
        ("README.md", "CREATE TABLE S.A (...)\n"),
        (
            "LICENSE",
            "IN AN ACTION OF CONTRACT, A party\nis not\nliable.\n",
        ),
        ("pom.xml", "<project>\n<name>S.A</name>\n</project>"),
        ("logo.png", "\u{89}PNG\0"),
    ] {
        folder.write(&format!("in/src/{name}"), text);
    }
    assert_has(
        &folder.ok("import all in --into s.yaml"),
        &["Passed over the DDL in in/src/README.md", "logo.png"],
    );
}

#[test]
fn a_remark_that_many_files_share_is_said_once_and_the_size_comes_last() {
    let folder = small_site();
    for at in 0..30 {
        folder.write(
            &format!("in/{at}.cpy"),
            format!("EXEC SQL DECLARE S.D{at} TABLE (K INT) END-EXEC."),
        );
    }
    let summary = folder.ok("import all in --into s.yaml");
    assert_eq!(
        summary
            .matches("In 30 files: DECLARE TABLE shows no")
            .count(),
        1
    );
    assert!(summary.lines().count() < 20 && summary.rfind("Size: ") > summary.rfind("DECLARE"));
}

#[test]
fn a_log_of_the_same_hours_must_come_with_the_one_that_was_imported_before() {
    let folder = small_site();
    let member = |ur: &str| {
        LOG.replace("\n1,", &format!("\n{ur},"))
            .replace("10:01", "10:30")
    };
    folder.write("in/a/deep/1", member("A"));
    folder.write("b.csv", member("B"));
    folder.ok("import all in --into s.yaml");
    let alone = folder.read("s.yaml");
    assert_has(
        &folder.refused("import log b.csv --into s.yaml"),
        &["b.csv", "together"],
    );
    assert_eq!(folder.read("s.yaml"), alone);
    folder.ok("import all in b.csv --into s.yaml");
    let together = folder.read("s.yaml");
    assert_has(&together, &["concurrency: 2"]);
    for again in ["b.csv", "in/a/deep/1"] {
        folder.ok(&format!("import log {again} --into s.yaml"));
        assert_eq!(folder.read("s.yaml"), together);
    }
}

#[test]
fn work_on_a_table_that_no_subscription_has_is_kept_with_no_warning() {
    let folder = small_site();
    folder.write(
        "in/a/deep/1",
        LOG.replace("1,commit", "1,I,HR.B,P,\n1,I,SYSIBM.X,P,\n1,commit"),
    );
    let summary = folder.ok("import all in --into s.yaml");
    assert_has(&summary, &["SYSIBM.X (1 row)"]);
    assert_eq!(scenario(&folder.read("s.yaml"))[UnitId(0)].changes.len(), 2);
    assert!(!folder.ok("check s.yaml").contains("table-not-subscribed"));
    assert_eq!(folder.json("replay s.yaml in")["is_lower_bound"], false);
}

#[test]
fn an_existing_scenario_keeps_its_settings_and_loses_only_what_no_file_has_to_prune() {
    let folder = small_site();
    let old = "tables: [{name: OLD, record_length: 1}]\nstaging: {headroom_percent: 3}\n";
    folder.write("s.yaml", old);
    folder.ok("import all in --into s.yaml --prune --dry-run");
    assert_eq!(folder.read("s.yaml"), old);
    assert_has(
        &folder.ok("import all in --into s.yaml --prune"),
        &["1 item: OLD"],
    );
    let new = scenario(&folder.read("s.yaml"));
    assert_eq!(
        (new.tables.len(), new.staging.headroom()),
        (2, scenario(old).staging.headroom())
    );
}

#[test]
fn peaks_come_in_three_layouts_and_each_months_largest_is_kept() {
    let base = "tables: []\nsubscriptions: [{name: DWH, tables: []}]\n";
    let peaks = "[{date: 2026-01-30, bytes: 2048}, {date: 2026-02-28, bytes: 7}]";
    let expected = scenario(&base.replace("[]}", &format!("[], peaks: {peaks}}}")));
    let long = "Subscription,Date,High water mark (bytes)\ndwh,2026-02-28,7\nDWH,2026-01-30,2K\nDWH,2026-01-31,9\n";
    for sheet in [
        long.as_bytes().to_vec(),
        crate::sheets::workbook(long),
        "subscription;29/01/2026;30/01/2026;01/02/2026;Feb 2026;unit\nDWH;5;2,048;;7;bytes\n".into(),
        "Date,SubsN,MaxByStg,\n20260130,DWH,2048,\nDate,SubsN,MaxByStg,\n20260228,DWH,7,\n20260301,DWH,0,\n".into(),
    ] {
        let folder = Folder::with(base);
        folder.write("p", sheet);
        folder.ok("import peaks p --into s.yaml");
        assert_eq!(scenario(&folder.read("s.yaml")), expected);
    }
    let folder = Folder::with(base);
    for (row, cause) in [
        ("DWHH,2026-01-01,5", "did you mean `DWH`?"),
        ("DWH,01/02/2026,5", "day first"),
        ("DWH;2026-01-01;5", "isn't split into cells"),
        ("DWH,2026-01-01,9.500 MB", "thousands or decimals"),
    ] {
        folder.write("p", format!("subscription,date,bytes\n{row}\n"));
        assert_has(
            &folder.refused("import peaks p --into s.yaml"),
            &["line 2", cause],
        );
    }
}

#[test]
fn a_marks_unit_is_applied_or_refused() {
    let folder = Folder::with("tables: []\nsubscriptions: [{name: DWH, tables: []}]\n");
    let sheet = |unit| format!("subscription,date,peak,unit\nDWH,2026-01-01,950,{unit}\n");
    for unit in ["", "Mo", "4K pages", "1K", "1000", "cylinders"] {
        folder.write("p", sheet(unit));
        let message = folder.refused("import peaks p --into s.yaml");
        assert_has(&message, &["line 2", unit]);
    }
    for (unit, bytes) in [("bytes", 950), ("MB", 950 << 20)] {
        folder.write("p", sheet(unit));
        folder.ok("import peaks p --into s.yaml");
        let staging = &folder.json("export s.yaml")["staging"];
        assert_eq!(staging["subscriptions"][0]["measured_peak_bytes"], bytes);
    }
}

#[test]
fn a_larger_size_in_a_second_column_of_marks_is_refused() {
    let folder = Folder::with("tables: []\nsubscriptions: [{name: DWH, tables: []}]\n");
    let sheet = |second| format!("subscription,date,peak,peak 2\nDWH,2026-01-01,1G,{second}\n");
    folder.write("p", sheet("9G"));
    let message = folder.refused("import peaks p --into s.yaml");
    assert_has(&message, &["`peak 2` is larger than `peak`"]);
    folder.write("p", sheet("1000"));
    folder.ok("import peaks p --into s.yaml");
}

#[test]
fn a_second_column_of_marks_is_not_taken_for_bytes_if_it_has_a_unit_elsewhere() {
    let folder = Folder::with("tables: []\nsubscriptions: [{name: DWH, tables: []}]\n");
    for (headings, cells) in [("peak MB", "9500"), ("peak 2,unit", "9500,MB")] {
        let sheet = format!("subscription,date,peak,{headings}\nDWH,2026-01-01,1G,{cells}\n");
        folder.write("p", sheet);
        let message = folder.refused("import peaks p --into s.yaml");
        assert_has(&message, &["is larger than `peak`"]);
    }
}

#[test]
fn a_mark_with_no_unit_is_bytes_only_if_it_is_large_whatever_its_note_says() {
    let folder = Folder::with("tables: []\nsubscriptions: [{name: DWH, tables: []}]\n");
    let sheet = |mark| format!("subscription,date,peak,note\nDWH,2026-01-01,{mark},in MB\n");
    folder.write("p.csv", sheet(99_999_999));
    assert_has(
        &folder.refused("import all p.csv --into s.yaml"),
        &["line 2", "no unit"],
    );
    folder.write("p.csv", sheet(100_000_000));
    folder.ok("import all p.csv --into s.yaml");
    let staging = &folder.json("export s.yaml")["staging"];
    assert_eq!(
        staging["subscriptions"][0]["measured_peak_bytes"],
        100_000_000
    );
}

#[test]
fn a_bare_name_is_the_one_qualified_table_that_has_it_in_whichever_order_they_come() {
    for files in [["bare.csv", "full.csv"], ["full.csv", "bare.csv"]] {
        let folder = Folder::new();
        folder.write("bare.csv", "name,record_length\nBIG,90\n");
        folder.write("full.csv", "name,record_length\nAPP.BIG,70\n");
        for file in files {
            folder.ok(&format!("import tables {file} --into s.yaml"));
        }
        let expected = scenario("tables: [{name: APP.BIG, record_length: 90}]");
        assert_eq!(scenario(&folder.read("s.yaml")).tables, expected.tables);
    }
}

#[test]
fn an_export_replaces_only_an_empty_file_or_an_earlier_export() {
    let folder = Folder::with(&crate::support::shipped("order-system"));
    for format in [
        "text",
        "markdown",
        "html",
        "json",
        "csv",
        "xlsx",
        "config",
        "cl",
        "html --brief",
    ] {
        folder.write("out", "");
        folder.ok(&format!("export s.yaml --format {format} -o out"));
        folder.ok("export s.yaml --format config -o out");
    }
    let pasted = format!("DB2 SSID=DB2P,\n{}", folder.read("out"));
    for text in [
        &pasted,
        "* From stageplan 0.5\nMAXSUBSCRSTAGESIZE=4G\n",
        "My notes\n",
    ] {
        folder.write("out", text);
        assert_has(
            &folder.refused("export s.yaml --format config -o out"),
            &["is kept"],
        );
        assert_eq!(folder.read("out"), text);
    }
}

#[test]
fn a_peak_that_is_a_percentage_is_refused_and_one_with_decimals_is_read() {
    let folder = Folder::with("tables: []\nsubscriptions: [{name: DWH, tables: []}]\n");
    folder.write("p", "subscription,date,peak %\nDWH,2026-01-01,95\n");
    assert_has(&folder.refused("import peaks p --into s.yaml"), &["peak %"]);
    for (size, bytes) in [("0.500 KB", 512), ("1.25K", 1280), ("1.500G", 3_u64 << 29)] {
        folder.write(
            "p",
            format!("subscription,date,peak\nDWH,2026-01-01,{size}"),
        );
        folder.ok("import peaks p --into s.yaml");
        let staging = &folder.json("export s.yaml")["staging"];
        assert_eq!(staging["subscriptions"][0]["measured_peak_bytes"], bytes);
    }
}

#[test]
fn a_logs_table_that_differs_from_ours_only_by_punctuation_is_never_skipped() {
    let folder = Folder::with(
        "tables: [{name: PAY.SLIP, record_length: 20}]\n\
         subscriptions: [{name: DWH, tables: [PAY.SLIP]}]\n",
    );
    let log = |table| format!("ur,op,table\n1,I,PAY.SLIP\n1,I,{table}\n1,commit,\n");
    for table in ["PAY_SLIP", "PAY SLIP", "PAY.SLIP(1)"] {
        folder.write("log.csv", log(table));
        let message = folder.refused("import all log.csv --into s.yaml");
        assert_has(&message, &["no record length is known", table]);
    }
    folder.write("log.csv", log("PAY.OTHER"));
    folder.ok("import all log.csv --into s.yaml");
}

#[test]
fn an_old_workbook_of_ours_undoes_no_later_edit() {
    let folder = small_site();
    folder.ok("import all in --into s.yaml");
    folder.ok("export s.yaml -o in/old.xlsx");
    let edited = folder
        .read("s.yaml")
        .replace("concurrency: 1", "concurrency: 9");
    folder.write("s.yaml", &edited);
    assert_has(&folder.ok("import all in --into s.yaml"), &["old.xlsx"]);
    for kind in ["changes", "tables"] {
        let refusal = folder.refused(&format!("import {kind} in/old.xlsx --into s.yaml"));
        assert_has(&refusal, &["not read back"]);
    }
    assert_eq!(folder.read("s.yaml"), edited);
}

#[test]
fn the_editor_imports_a_folder_as_one_undo_step_and_fills_the_log_tab() {
    let folder = sample_site();
    let mut screen = Screen::open_folder(&folder.path("site"));
    screen
        .resize(120, 36)
        .wait_for_the_job()
        .shows(&["[Workload]", "(22G,10)", "stageplan.yaml"])
        .lacks("since");
    screen
        .tab("Log")
        .shows(&["[Log]", "CIFODS. Replayed peak"])
        .lacks("Out of date");
    screen.press("Ctrl+z Alt+1").shows(&["stageplan query"]);
}

#[test]
fn a_pasted_block_with_names_that_exist_fills_their_rows() {
    let folder = Folder::with(&shipped("bank"));
    let mut screen = Screen::open(&folder.path("s.yaml"));
    let names = |screen: &Screen| {
        Vec::from_iter(
            screen
                .app
                .scenario()
                .subscriptions
                .iter()
                .map(|row| row.name.clone()),
        )
    };
    let before = names(&screen);
    screen.press("]").paste(&format!(
        "Name\tTables\n{}\tA*\n{}\tB*\n",
        before[1], before[0]
    ));
    let tables = [1, 0].map(|at| screen.app.scenario().subscriptions[at].tables.to_string());
    assert_eq!(
        (names(&screen), tables),
        (before, ["A*".into(), "B*".into()])
    );
}

#[test]
fn a_log_in_other_json_is_not_passed_over_as_a_document() {
    let record = r#"{"ur": "one", "op": "insert", "table": "S.A"}"#;
    for text in [
        format!("[\n  {record}\n]\n"),
        format!("// Monday\n{record}\n{record}\n"),
    ] {
        let folder = small_site();
        folder.write("in/more", text);
        assert_has(
            &folder.refused("import all in --into s.yaml"),
            &["more", "isn't JSON lines"],
        );
    }
}
