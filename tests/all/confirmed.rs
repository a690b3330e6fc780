//! What a person has said of a unit outlasts every import.

use crate::support::{Folder, assert_has, plan, scenario, unwrapped};

const HEADER: &str = "subsystem,plan,job,start,end,commits,inserts,updates,deletes,LogRec\n";

fn thread(job: &str, commits: u64, deletes: u64, log_records: u64) -> String {
    format!(
        "DB2P,BATCH,{job},2026-09-30 01:00,2026-09-30 02:00,{commits},0,0,{deletes},{log_records}\n"
    )
}

/// PURGE has been imported, with 1,000,000 deletes in 1,000 commits, and then edited.
fn edited(old: &str, new: &str) -> Folder {
    let folder = Folder::new();
    folder.write(
        "in/tables.csv",
        "table,record length\nA.WIDE,720\nA.NARROW,20\n",
    );
    folder.write(
        "in/threads.csv",
        HEADER.to_owned() + &thread("PURGE", 1000, 1_000_000, 0),
    );
    folder.ok("import all in --into s.yaml");
    let text = folder.read("s.yaml");
    assert_has(&text, &[old]);
    folder.write("s.yaml", text.replace(old, new));
    folder
}

fn confirmed() -> Folder {
    let answers = "    commit_every: 5000\n    confirmed: true # by the batch team\n    in_log:";
    edited("    in_log:", answers)
}

#[test]
fn no_import_changes_or_removes_a_confirmed_unit() {
    let folder = confirmed();
    let unit = scenario(&folder.read("s.yaml")).units_of_recovery[0].clone();
    folder.write(
        "later.csv",
        HEADER.to_owned() + &thread("PURGE", 2000, 9_000_000, 0),
    );
    folder.write("jobs.csv", "job,table\nPURGE,A.NARROW\n");
    folder.write(
        "log.csv",
        "ur,plan,job,op,table,rows\n1,BATCH,PURGE,D,A.WIDE,5000\n1,BATCH,PURGE,C,,\n",
    );
    folder.write(
        "sheet.csv",
        "unit,concurrency,table,inserts,updates,deletes\nBATCH/PURGE,1,*,0,0,7\n",
    );
    for files in [
        "in",
        "in --replace --prune",
        "later.csv",
        "jobs.csv",
        "log.csv --replace",
        "sheet.csv --prune",
    ] {
        folder.ok(&format!("import all {files} --into s.yaml"));
        let text = folder.read("s.yaml");
        assert_eq!(
            scenario(&text).units_of_recovery[..],
            *std::slice::from_ref(&unit),
            "{files}"
        );
        assert_has(&text, &["# by the batch team"]);
    }
}

#[test]
fn more_than_it_holds_becomes_a_unit_of_its_own_and_is_said_first() {
    let accounting = |threads: &[String]| HEADER.to_owned() + &threads.concat();
    let usual = thread("PURGE", 1000, 1_000_000, 0);
    for (file, excess) in [
        (accounting(&[usual.clone(), usual]), "2 threads at once"),
        (
            accounting(&[thread("PURGE", 10, 50_010, 0)]),
            "5,001 rows a commit",
        ),
        (
            accounting(&[thread("PURGE", 1, 5000, 50_001)]),
            "50,001 log records in one transaction",
        ),
        (
            "ur,plan,job,op,table,rows\n1,BATCH,PURGE,U,A.WIDE,5000\n1,BATCH,PURGE,C,,\n".into(),
            "a larger transaction",
        ),
        (
            "unit,concurrency,table,inserts,updates,deletes\nBATCH/PURGE,1,A.WIDE,1,0,0\n".into(),
            "larger figures",
        ),
    ] {
        let folder = confirmed();
        let before = plan(&folder.read("s.yaml"));
        folder.write("more.csv", file);
        for _ in 0..2 {
            let summary = folder.ok("import all more.csv --into s.yaml");
            assert_has(
                summary.lines().next().unwrap(),
                &["BATCH/PURGE is confirmed", excess, "BATCH/PURGE (2)"],
            );
            let after = plan(&folder.read("s.yaml"));
            let units = &after.scenario.units_of_recovery;
            assert_eq!(
                (units.len(), &units[0]),
                (2, &before.scenario.units_of_recovery[0])
            );
            assert!(after.required() > before.required(), "{excess}");
        }
    }
}

#[test]
fn a_typed_table_stays_and_a_new_job_does_not_inherit_it() {
    let folder = edited("table: \"*\"", "table: A.NARROW");
    let threads = [
        HEADER,
        &thread("PURGE", 1, 2_000_000, 0),
        &thread("NEWJOB", 1, 10, 0),
    ]
    .concat();
    folder.write("in/threads.csv", threads);
    let summary = folder.ok("import all in --into s.yaml");
    assert_has(
        &unwrapped(&summary),
        &["- BATCH/PURGE (A.NARROW: deletes 1,000,000 -> 2,000,000)"],
    );
    folder.ok("import all in --into s.yaml --replace");
    let units = scenario(&folder.read("s.yaml")).units_of_recovery;
    let changes = units.iter().flat_map(|unit| unit.changes.iter());
    let changes = Vec::from_iter(changes.map(|change| (change.table.as_str(), change.deletes.0)));
    assert_eq!(changes, [("A.NARROW", 2_000_000), ("*", 10)]);
}

#[test]
fn a_quarter_on_the_sample_host_loses_no_answer() {
    let folder = Folder::new();
    folder.copy_folder("scenarios/host", "in");
    folder.ok("import all in --into s.yaml");
    let mut text = folder.read("s.yaml");
    for (unit, answers) in [
        ("PLAN03/JADRUN", "waiting: 4\n    commit_every: 1100000"),
        ("DSNTEP2/JAFRUN", "commit_every: 170000"),
        ("DSNTEP2/JABRUN", "commit_every: 120000"),
    ] {
        let name = format!("name: {unit}\n");
        text = text.replace(
            &name,
            &format!("{name}    {answers}\n    confirmed: true\n"),
        );
    }
    folder.write("s.yaml", &text);
    assert_has(&folder.run("check s.yaml").out, &["(55G,10)"]);
    folder.write(
        "later.csv",
        HEADER.to_owned() + "DB2P,PLAN03,JADRUN,2026-11-30 01:00,2026-11-30 02:00,1,900000,0,0,0\n",
    );
    for files in ["in", "later.csv", "in later.csv --replace"] {
        folder.ok(&format!("import all {files} --into s.yaml"));
        assert_eq!(
            scenario(&folder.read("s.yaml")).units_of_recovery,
            scenario(&text).units_of_recovery,
            "{files}"
        );
    }
}
