//! A size from what a site with no log analyser has: accounting, Db2's job log, and each job's tables.

use serde_json::Value;

use crate::support::{Folder, assert_has, read, resaved, scenario, unwrapped};

const HEADER: &str = "plan,job,start,end,commits,inserts,updates,deletes\n";
const THREAD: &str = "BATCH,PURGE,2026-09-30 01:00:00,2026-09-30 02:00:00,100,0,0,1000000\n";

/// Deleting a row costs 1,000 bytes in WIDE, and 300 in NARROW.
fn site() -> Folder {
    let folder = Folder::new();
    folder.write(
        "in/tables.csv",
        "table,record length\nA.WIDE,720\nA.NARROW,20\n",
    );
    folder
}

fn with_thread() -> Folder {
    let folder = site();
    folder.write("in/threads.csv", [HEADER, THREAD].concat());
    folder
}

/// Gives the ChangeVolume of each unit, once the folder `in` is imported.
fn volumes(folder: &Folder, flags: &str) -> Vec<u64> {
    folder.ok(&format!("import all in --into s.yaml {flags}"));
    let export = folder.json("export s.yaml");
    let units = export["staging"]["units"].as_array().unwrap();
    units
        .iter()
        .map(|unit| unit["change_volume"].as_u64().unwrap())
        .collect()
}

/// The job log spans the thread, and says that PURGE wrote this many log records in a transaction.
fn job_log(job: &str, counts: &[u64]) -> String {
    let mut log = String::from(
        "1 J E S 2  J O B  L O G\n0\n 23.50.00 STC00001 ---- TUESDAY,   29 SEP 2026 ----\n",
    );
    log += " 00.10.00 STC00001 ---- WEDNESDAY, 30 SEP 2026 ----\n";
    for (count, minute) in counts.iter().zip(10..) {
        log += &format!(
            " 01.{minute}.00 STC00001  DSNJ031I  -DB2P DSNJW001 WARNING - UNCOMMITTED  4{minute}\n\
             \x20   4{minute}   UR HAS WRITTEN {count} LOG\n\
             \x2001.{minute}.00 STC00001  DSNJ002I  -DB2P FULL ACTIVE LOG DATA SET 999\n\
             \x20   4{minute}   RECORDS - CORRELATION NAME = {job} CONNECTION ID = BATCH PLAN\n\
             \x20   4{minute}   NAME = BATCH AUTHID = X\n"
        );
    }
    log + " 03.00.00 STC00001  DSNR035I  -DB2P DSNRPBCW WARNING - UNCOMMITTED UR AFTER 5 CHECKPOINTS\n"
}

#[test]
fn a_transaction_may_have_all_of_its_threads_rows_at_the_longest_record() {
    let folder = with_thread();
    assert_has(
        &unwrapped(&folder.ok("import all in --into s.yaml")),
        &["averages 10,000 rows a commit"],
    );
    assert_eq!(volumes(&folder, ""), [1_000_000_000]);
}

#[test]
fn the_decoders_headings_and_a_monitors_own_give_the_same_units() {
    let decoder = "Ssid,Date,ThdEnd,Corrid,Plan,Cl1Elap, Commit,Ins,Upd,Del,RowsIns,RowsUpd,RowsDel\n\
                   DB2P,2026.273,02:00:00,PURGE,BATCH,3600.0,100,0,0,1,0,0,1000000\n";
    let monitor = [
        &HEADER
            .replace("commits", "syncs")
            .replace("deletes", "gone"),
        THREAD,
    ]
    .concat();
    for (sheet, flags) in [
        (decoder, ""),
        (&monitor, "--column commits=syncs --column deletes=gone"),
    ] {
        for bytes in resaved(sheet) {
            let folder = site();
            folder.write("in/threads.csv", bytes);
            assert_eq!(volumes(&folder, flags), [1_000_000_000]);
        }
    }
}

#[test]
fn a_count_of_statements_is_never_taken_for_rows() {
    let folder = site();
    folder.write(
        "in/threads.csv",
        "Date,ThdEnd,Corrid,Plan,Cl1Elap,Commit,Ins,Upd,Del\n2026.273,02:00:00,PURGE,BATCH,9,1,0,0,1\n",
    );
    assert_has(
        &folder.refused("import all in --into s.yaml"),
        &["statements"],
    );
}

#[test]
fn a_job_log_bounds_a_transaction_by_its_last_count_and_the_threshold() {
    for bytes in resaved(&job_log("PURGE", &[10_000, 20_000, 10_000])) {
        let folder = with_thread();
        folder.write("in/mstr.txt", bytes);
        assert_eq!(volumes(&folder, ""), [30_000_000]);
    }
}

#[test]
fn silence_bounds_a_thread_only_while_the_job_log_covers_its_time() {
    let log = job_log("OTHER", &[20_000]);
    for (log, volume) in [
        (log.clone(), 20_000_000),
        // The logs of two runs of Db2 say nothing of the time between them.
        (
            log.replace("03.00.00 STC00001", "03.00.00 STC00002"),
            1_000_000_000,
        ),
        (
            log.replace("SEP", "AUG").replace("WEDNES", "SUN"),
            1_000_000_000,
        ),
    ] {
        let folder = with_thread();
        folder.write("in/mstr.txt", log);
        let volumes = volumes(&folder, "");
        assert!(volumes.contains(&volume), "{volumes:?}");
    }
}

#[test]
fn a_job_log_alone_is_a_lower_bound_in_which_each_record_is_an_update() {
    let folder = site();
    folder.write("in/mstr.txt", job_log("PURGE", &[10_000]));
    assert_eq!(volumes(&folder, ""), [40_000_000]);
    assert_has(&folder.run("check s.yaml").out, &["lower-bound"]);
}

#[test]
fn a_jobs_tables_narrow_it_and_the_next_import_keeps_them() {
    let folder = with_thread();
    assert_eq!(volumes(&folder, ""), [1_000_000_000]);
    folder.write("jobs.csv", "job,table\nPURGE,A.NAR*\n");
    folder.ok("import all jobs.csv --into s.yaml");
    assert_eq!(volumes(&folder, ""), [300_000_000]);
    folder.write("jobs.csv", "job,table\nPURGE,A.NAROW\n");
    assert_has(
        &folder.refused("import all jobs.csv --into s.yaml"),
        &["A.NAROW"],
    );
}

#[test]
fn a_log_stands_for_its_own_jobs_and_accounting_adds_the_others() {
    let folder = site();
    let other = THREAD.replace("BATCH,PURGE", "MONTHLY,CLOSE");
    folder.write("in/threads.csv", [HEADER, THREAD, &other].concat());
    folder.write(
        "in/log.csv",
        "time,ur,plan,job,op,table,rows\n2026-09-30 01:00:00,1,BATCH,PURGE,D,A.NARROW,10000\n\
         2026-09-30 02:00:00,1,BATCH,PURGE,C,,\n",
    );
    assert_eq!(volumes(&folder, ""), [3_000_000, 1_000_000_000]);
}

#[test]
fn the_sample_host_gets_more_than_each_true_peak_and_less_with_each_file() {
    let folder = Folder::new();
    for name in ["systables.csv", "subscriptions.csv"] {
        folder.copy(&format!("scenarios/host/{name}"));
    }
    let mut sizes = Vec::new();
    for (name, into) in ["accounting.csv.gz", "db2pmstr.txt.gz", "job-tables.csv"]
        .iter()
        .zip(1..)
    {
        folder.copy(&format!("scenarios/host/{name}"));
        folder.ok(&format!("import all . --into {into}.yaml"));
        let staging = folder.json(&format!("export {into}.yaml"))["staging"].take();
        let required = |row: &Value| row["required_bytes"].as_u64().unwrap();
        for row in staging["subscriptions"].as_array().unwrap() {
            let readme = read("scenarios/host/README.md");
            let line = readme
                .lines()
                .find(|line| line.contains(row["name"].as_str().unwrap()));
            let peaks = line.unwrap().replace(',', "");
            let peaks = peaks.split('|').filter_map(|cell| cell.trim().parse().ok());
            assert!(required(row) > peaks.max().unwrap(), "{row}");
        }
        sizes.push(required(&staging).div_ceil(1_000_000_000));
    }
    assert_eq!(sizes, [108, 67, 47]);
    let first = folder.read("3.yaml");
    folder.ok("import all . --into 3.yaml");
    assert_eq!(scenario(&folder.read("3.yaml")), scenario(&first));
}

#[test]
fn fit_gives_the_groups_that_fit_where_the_backlog_is_most_of_the_size() {
    let folder = Folder::with(
        "tables: [{name: T, record_length: 720}]
units_of_recovery: [{name: U, concurrency: 1, changes: [{table: T, inserts: 1000}]}]
staging: {cover_backlog: true}",
    );
    assert_eq!(folder.json("fit s.yaml --budget 4M")["completed_groups"], 3);
    assert_has(
        &unwrapped(&folder.ok("fit s.yaml --budget 4M")),
        &["3 completed groups"],
    );
}
