//! The inputs in tests/data/cases, each held to its row of expected.csv.

use proptest::prelude::*;
use proptest::sample::select;

use crate::support::import_file;
use crate::support::random::seeded;
use crate::support::{
    Folder, assert_has, codes, in_repository, plan, read, resaved, scenario, unwrapped,
};
use stageplan::import::InputKind;

#[test]
fn every_case_gives_its_right_result_or_names_its_fault() {
    let base = read("tests/data/cases/base.yaml");
    let expected = read("tests/data/cases/expected.csv");
    let mut wrong = Vec::new();
    for row in expected.lines().skip(1) {
        let [file, kind, right, named, flags] = row.split(',').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let bytes = std::fs::read(in_repository(&format!("tests/data/cases/{file}"))).unwrap();
        let others = str::from_utf8(&bytes).map(resaved).unwrap_or_default();
        for saved in others.into_iter().chain([bytes]) {
            let folder = Folder::with(&base);
            folder.write(file, saved);
            let ran = folder.run(&match kind {
                "replay" => format!("replay s.yaml {file} --format json {flags}"),
                _ => format!("import {kind} {file} --into s.yaml {flags}"),
            });
            let holds = if ran.code == 0 {
                let is_right = |figure| match kind {
                    "replay" => has_key(&ran.out, figure),
                    _ => has_figure(&folder, figure),
                };
                !right.is_empty() && right.split(' ').all(is_right)
            } else {
                let cause = ran.err.replacen(file, "", 1);
                ran.code == 2 && names(&cause, named) && folder.read("s.yaml") == base
            };
            if !holds {
                wrong.push(format!("{file}: {}{}", ran.out, ran.err));
            }
        }
    }
    wrong.dedup();
    assert!(expected.lines().count() > 40);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// `a & b` needs both, `a|b` either, and `!a` must not be said.
fn names(message: &str, wanted: &str) -> bool {
    let is_said = |words: &str| {
        let words = words.replace("the line", ", line ").to_lowercase();
        message.to_lowercase().contains(&words)
    };
    let holds = |part: &str| match part.strip_prefix('!') {
        Some(unwanted) => !is_said(unwanted),
        None => part.split('|').any(is_said),
    };
    !wanted.is_empty() && wanted.split(" & ").all(holds)
}

fn has_key(json: &str, figure: &str) -> bool {
    let (key, value) = figure.split_once('=').unwrap();
    let json: serde_json::Value = serde_json::from_str(json).unwrap();
    json[key].to_string().replace("true", "1") == value
}

fn has_figure(folder: &Folder, figure: &str) -> bool {
    let (name, value) = figure.split_once('=').unwrap();
    let value: Option<u64> = value.parse().ok();
    if name == "total" {
        return folder.json("export s.yaml")["staging"]["total_change_volume"].as_u64() == value;
    }
    let tables = scenario(&folder.read("s.yaml")).tables;
    let table = tables.iter().find(|table| table.name.as_str() == name);
    table.map(|table| table.record_length.0) == value
}

#[test]
fn subscriptions_come_from_xml_or_a_sheet_and_leave_their_credentials_behind() {
    let xml = read("tests/data/cases/subscription.xml");
    let sheet =
        "Subscription,Schema,Table,Password\nDWH,SALES  ,ORDERS,never-show-this\n,SALES,LINES,\n";
    for file in resaved(&xml)
        .into_iter()
        .chain(resaved(sheet))
        .chain([crate::sheets::workbook(sheet)])
    {
        let folder = Folder::with(&read("tests/data/cases/base.yaml"));
        folder.write("in", file);
        let all = folder.ok("import subscriptions in --into s.yaml") + &folder.read("s.yaml");
        assert!(!all.contains("-this"), "{all}");
        let subscription = &scenario(&folder.read("s.yaml")).subscriptions[0];
        assert_eq!(
            format!("{}: {}", subscription.name, subscription.tables),
            "DWH: SALES.ORDERS, SALES.LINES"
        );
    }
}

#[test]
fn a_subscription_loses_a_table_only_to_prune() {
    let subscriptions = "subscriptions: [{name: DWH, tables: ['SALES.*'], observed_peak: 1M}, {name: OLD, \
         tables: []}]";
    let yaml = read("tests/data/cases/base.yaml") + subscriptions;
    let folder = Folder::with(&yaml);
    folder.write("s.csv", "subscription,table\ndwh,SALES.LINES\n");
    assert_has(
        &folder.ok("import subscriptions s.csv --into s.yaml"),
        &["2 items: SALES.ORDERS in DWH, OLD."],
    );
    assert_eq!(folder.read("s.yaml"), yaml);
    folder.ok("import subscriptions s.csv --into s.yaml --prune");
    let left = scenario(&folder.read("s.yaml")).subscriptions;
    assert_eq!(
        (
            left.len(),
            left[0].tables.to_string(),
            left[0].observed_peak.is_some()
        ),
        (1, "SALES.LINES".into(), true)
    );
    folder.write("s.csv", "subscription,table\nNEW,HR.PAY\n");
    assert_has(
        &folder.refused("import subscriptions s.csv --into s.yaml"),
        &["line 2: no record length is known for HR.PAY"],
    );
}

/// The text with one character, which is no part of a number, lost or put in.
fn slipped(text: String) -> impl Strategy<Value = String> {
    let strays = prop::option::of(select(vec![
        '\'', '"', '(', ')', ';', ',', '<', '>', '/', ' ', 'Q',
    ]));
    (0..text.len(), strays).prop_map(move |(at, stray)| {
        let mut slipped = text.clone();
        let is_in_a_number = text[at..].starts_with(|c: char| c.is_ascii_digit());
        match stray {
            _ if is_in_a_number => {}
            Some(stray) => slipped.insert(at, stray),
            None => _ = slipped.remove(at),
        }
        slipped
    })
}

const DDL: &str = "CREATE TABLE S.T (A CHAR(10) DEFAULT 'x', B CHAR VARYING(300),
 C CLOB(1M) INLINE LENGTH 90, D TIMESTAMP(9) WITH TIME ZONE, PRIMARY KEY (A), E DEC(31,2)) EDITPROC P;
COMMENT ON TABLE S.T IS 'it';
ALTER TABLE S.T ADD COLUMN F GRAPHIC(40) ALTER COLUMN B SET DATA TYPE VARCHAR(900);
ALTER TABLE S.T ALTER C SET INLINE LENGTH 500;
";

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn damaged_ddl_gives_no_shorter_length_without_a_word(ddl in slipped(DDL.into())) {
        let length = |ddl: &str| {
            let (scenario, account) = Folder::new().import_tables("t.sql", ddl).ok()?;
            let longest = scenario
                .tables
                .iter()
                .map(|table| table.record_length)
                .max();
            longest.filter(|_| account.contains("Skipped nothing"))
        };
        let whole = length(DDL).unwrap();
        prop_assert!(length(&ddl).is_none_or(|length| length >= whole), "{ddl}");
    }

    #[test]
    fn damaged_xml_loses_no_table_and_shows_no_credential(
        xml in slipped(read("tests/data/cases/subscription.xml")),
    ) {
        let mut base = scenario(&read("tests/data/cases/base.yaml"));
        let folder = Folder::new();
        let said = match import_file(&[InputKind::Subscriptions], &folder.write("s.xml", &xml), &base) {
            Err(error) => error.to_string(),
            Ok(imported) => {
                let account = imported.to_string();
                base = imported.scenario;
                prop_assert_eq!(base.subscriptions[0].tables.0.len(), 2, "{}", xml);
                format!("{account}{base:?}")
            }
        };
        prop_assert!(!said.contains("never") && !said.contains("nor-"), "{said}");
    }
}

#[test]
fn runs_that_overlap_are_found_and_scheduled_apart_or_explained() {
    let yaml = read("tests/data/cases/runs-overlap.yaml");
    let folder = Folder::with(&yaml);
    assert_has(
        &unwrapped(&folder.run("check s.yaml").out),
        &[
            "runs-overlap",
            "The Mon compare takes 41 h 41 min",
            "the Tue run starts after 24 h",
        ],
    );
    // Tuesday's run has until next Monday, which is time enough for both bins.
    folder.ok("schedule s.yaml --write");
    let repaired = plan(&folder.read("s.yaml"));
    assert_eq!(
        (
            codes(&repaired),
            repaired.compare.ready().unwrap().outcome.coverage.missed.0
        ),
        (vec!["growth-unknown"], 0)
    );

    let slower = Folder::with(&yaml.replace("mb_per_second: 2", "mb_per_second: 0.5"));
    assert_has(
        &unwrapped(&slower.ok("schedule s.yaml")),
        &[
            "a run reaches the start of the next",
            "a rate of 1.2 MB a second",
            "the schedule comes round",
        ],
    );
}

#[test]
fn runs_that_read_nothing_are_found_and_given_records() {
    let yaml = read("tests/data/cases/empty-runs.yaml");
    assert_eq!(
        codes(&plan(&yaml)),
        ["run-reads-nothing", "run-reads-nothing", "growth-unknown"]
    );
    let (repaired, _) = plan(&yaml)
        .scheduled(None, &mut stageplan::quantity::unwatched)
        .unwrap();
    assert_eq!(codes(&repaired), ["growth-unknown"]);
    assert!(
        repaired
            .compare
            .ready()
            .unwrap()
            .runs
            .iter()
            .all(|run| run.reading.records.0 > 15_000)
    );
    let moving = plan(&yaml.replace("subsets: 900", "subsets: 900\n  interleave: none"));
    assert_eq!(
        moving
            .findings
            .iter()
            .map(|finding| finding.level().to_string())
            .collect::<Vec<_>>(),
        ["warning"]
    );
}

fn lengths_in(ddl: &str) -> Result<String, String> {
    let folder = Folder::with("tables: []");
    folder.write("in", ddl);
    let ran = folder.run("import tables in --into s.yaml");
    let tables = scenario(&folder.read("s.yaml")).tables;
    let lengths = tables
        .iter()
        .map(|table| format!("{}={}", table.name, table.record_length));
    if ran.code == 0 {
        Ok(Vec::from_iter(lengths).join(" "))
    } else {
        Err(ran.err)
    }
}

#[test]
fn a_statement_ends_at_any_terminator_or_at_the_next_whatever_that_is() {
    let others = [
        "UPDATE S.A SET D = DATE('2026-01-05')",
        "INSERT INTO S.A VALUES (1)",
        "DELETE FROM S.A WHERE D < CURRENT DATE",
        "SELECT CAST(N AS CHAR(9)) TIME FROM S.A",
        "COMMIT",
        "CALL P(DATE('2026-01-05'))",
        "DROP VIEW S.DATE",
        "BEGIN\n DECLARE V INT;\n DECLARE W CHAR(3);\nL1:LOOP SET V = 1; END LOOP;\nEND",
        "DECLARE GLOBAL TEMPORARY TABLE T (N INT) ON COMMIT DROP TABLE",
        "GRANT SELECT, UPDATE ON S.A TO PUBLIC",
    ];
    for end in [";", "", "@", " @", "\n@", "#", "!", "$ -- done", "\n/"] {
        for other in others {
            let statements = [
                "CREATE TABLE S.A (N# INT NOT NULL)",
                other,
                "CREATE TABLE S.B LIKE S.A",
                other,
                "CREATE TABLE S.C (N INT) IN DB.TS",
                "ALTER TABLE S.B ADD D DATE NOT NULL",
                other,
                "DROP TABLE S.C",
            ];
            let ddl = statements
                .map(|statement| format!("{statement}{end}\n"))
                .concat();
            assert_eq!(lengths_in(&ddl), Ok("S.A=12 S.B=16".into()), "{ddl}");
        }
    }
}

#[test]
fn a_program_or_a_job_gives_all_its_tables_and_nothing_else() {
    let embedded = "EXEC SQL DECLARE S.A TABLE (N INT NOT NULL) END-EXEC.\n";
    for (ddl, lengths) in [
        ("DECLARE S.B TABLE (N INT);".to_owned(), "S.B=13"),
        (format!("declare S.B\n table (N int);\n{embedded}"), "S.B=13 S.A=12"),
        (format!("{embedded}EXEC\n SQL DECLARE B TABLE (N INT) END-EXEC."), "S.A=12 B=13"),
        (format!("{embedded}CREATE TABLE S.B (N INT);"), "S.A=12 S.B=13"),
        (format!("DISPLAY \"EXEC SQL FAILED\"\n/* EXEC SQL it's */\n{embedded}"), "S.A=12"),
        (format!("{embedded}EXEC SQL FETCH C INTO :CREATE, :WS-RENAME-TO END-EXEC"), "S.A=12"),
        ("EXEC SQL DECLARE LATER TABLE (N INT) END-EXEC".into(), "LATER=13"),
        ("CREATE TABLE TABLE1 (N INT); RENAME TABLE1 TO T#".into(), "T#=13"),
        ("CREATE TABLE A (N INT);\nLOAD DATA INTO TABLE A (N POSITION(1) INTEGER)".into(), "A=13"),
        ("CREATE TABLE A (N INT);\nALTER TABLE A ADD FOREIGN KEY (N) REFERENCES B ON\nDELETE CASCADE ADD\nCALL DATE".into(), "A=18"),
    ] {
        assert_eq!(lengths_in(&ddl), Ok(lengths.into()), "{ddl}");
    }
    let counted = |count| {
        format!("{embedded}/* THE NUMBER OF COLUMNS DESCRIBED BY THIS DECLARATION IS {count} */\n")
    };
    assert_eq!(lengths_in(&counted(1)), Ok("S.A=12".into()));
    assert_has(
        &lengths_in(&(counted(1) + &counted(2))).unwrap_err(),
        &["line 4", "2 columns"],
    );
}

#[test]
fn a_sheet_of_averages_is_told_that_maxima_are_needed() {
    let folder = Folder::with(&read("tests/data/cases/base.yaml"));
    let sheet = |title: &str, heading: &str| {
        folder.write(
            "in.csv",
            format!("{title}\nunit,concurrency,table,{heading}\nU,1,SALES.LINES,9,9\n"),
        );
        "import changes in.csv --into s.yaml --dry-run"
    };
    for heading in [
        "AvgInserts,AvgUpdates",
        "ins_avg,upd_avg",
        "inserts,Mean updates per UR",
        "Typical deletes,x",
        "Inserts (avg),updates",
    ] {
        assert_has(&folder.refused(sheet("", heading)), &["isn't a maximum"]);
    }
    assert_has(
        &folder.refused(sheet("Daily averages", "inserts,updates")),
        &["isn't a maximum"],
    );
    folder.ok(sheet("Maxima and not averages", "inserts,avg inserts"));
}
