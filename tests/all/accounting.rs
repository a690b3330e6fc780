//! A size from what a site with no log analyser has: accounting, Db2's job log, and each job's tables.

use stageplan::scenario::Name;

use crate::support::{Folder, assert_has, resaved, scenario, unwrapped};
use crate::support::{plan, true_peaks};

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
        &["It averages 10,000."],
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
fn the_decoders_file_is_read_as_a_spreadsheet_with_decimal_commas_saves_it() {
    let folder = site();
    folder.write(
        "in/threads.csv",
        "Date;ThdEnd;Corrid;Plan;Cl1Elap;Commit;RowsIns;RowsUpd;RowsDel\n\
         2026,269;23:59:00;PURGE;BATCH;3540,5;1;0;0;1000\n\
         2026,27;00:30:00;PURGE;BATCH;3600,25;1;0;0;1000\n\
         2026,27;02:00:00;PURGE;BATCH;100,125;1;0;0;1000\n",
    );
    folder.ok("import all in --into s.yaml");
    let unit = &scenario(&folder.read("s.yaml")).units_of_recovery[0];
    assert_eq!(unit.concurrency.0, 2);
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
fn a_job_log_alone_is_a_lower_bound_with_an_update_for_every_four_log_records() {
    for bytes in resaved(&job_log("PURGE", &[10_000, 20_000, 10_000])) {
        let folder = site();
        folder.write("in/mstr.txt", bytes);
        assert_eq!(volumes(&folder, ""), [10_000_000]);
        assert_has(&folder.run("check s.yaml").out, &["lower-bound"]);
    }
}

#[test]
fn log_records_only_raise_a_thread() {
    for (log_records, volume) in [(20_000, 1_000_000_000), (8_000_000, 4_000_000_000)] {
        let folder = with_thread();
        folder.write("in/mstr.txt", job_log("PURGE", &[log_records]));
        assert_eq!(volumes(&folder, ""), [volume]);

        let folder = site();
        let header = HEADER.replace('\n', ",LogRec\n");
        folder.write(
            "in/threads.csv",
            format!("{header}{},{log_records}\n", THREAD.trim_end()),
        );
        assert_eq!(volumes(&folder, ""), [volume]);
    }
}

#[test]
fn a_message_is_found_however_far_down_the_job_log_it_is() {
    let folder = site();
    let chatter = " 23.00.00 STC00001  DSNJ002I  -DB2P FULL ACTIVE LOG DATA SET\n".repeat(20_000);
    folder.write("in/mstr.txt", chatter + &job_log("PURGE", &[20_000]));
    assert_eq!(volumes(&folder, ""), [10_000_000]);
}

#[test]
fn a_weekly_purge_counts_three_times_once_the_accounting_is_over_three_days_long() {
    let online = |start: &str, end: &str| format!("WEB,,2026-{start},2026-{end},1,0,0,0\n");
    let daily = |days: &[&str]| String::from_iter(days.iter().map(|day| online(day, day)));
    let long_threads =
        ["09-20 09:00", "09-22 09:00", "09-24 09:00"].map(|start| online(start, "09-30 01:30"));
    for (case, others, times) in [
        (
            "over three days",
            daily(&["10-01 09:00", "10-02 09:00", "10-03 09:00"]),
            3,
        ),
        (
            "under three days",
            daily(&["10-01 09:00", "10-02 09:00", "10-03 01:00"]),
            11,
        ),
        ("two days far apart", daily(&["10-30 09:00"]), 11),
        (
            "the same, with threads that ran overnight",
            online("09-29 23:00", "09-30 01:00") + &online("10-29 23:00", "10-30 01:00"),
            11,
        ),
        (
            "an hour in which long threads ended",
            long_threads.concat(),
            11,
        ),
    ] {
        let folder = site();
        folder.write("in/threads.csv", [HEADER, THREAD, &others].concat());
        folder.ok("import all in --into s.yaml");
        let required = plan(&folder.read("s.yaml")).required();
        assert_eq!(required.0, times * 1_250_000_000, "{case}");
    }
}

#[test]
fn a_missing_count_is_refused_and_a_row_of_totals_is_not() {
    let folder = site();
    folder.write(
        "in/threads.csv",
        [HEADER, &THREAD.replace(",0,0,", ",0,,")].concat(),
    );
    assert_has(
        &folder.refused("import all in --into s.yaml"),
        &["line 2", "no count of updates"],
    );
    folder.write(
        "in/threads.csv",
        [HEADER, THREAD, "Total,,,,100,0,0,1000000\n"].concat(),
    );
    assert_eq!(volumes(&folder, ""), [1_000_000_000]);
}

#[test]
fn an_export_that_failed_after_its_header_replaces_nothing() {
    let folder = with_thread();
    folder.ok("import all in --into s.yaml");
    let before = folder.read("s.yaml");
    folder.write("in/threads.csv", HEADER);
    assert_has(
        &folder.refused("import all in --into s.yaml --replace"),
        &["threads.csv", "no threads"],
    );
    assert_eq!(folder.read("s.yaml"), before);
}

#[test]
fn another_file_for_the_same_hours_is_refused_unless_the_first_comes_with_it() {
    let folder = with_thread();
    folder.ok("import all in --into s.yaml");
    let other = folder.write(
        "other.csv",
        [HEADER, &THREAD.replace("1000000", "900000")].concat(),
    );
    assert_has(
        &folder.refused("import all other.csv --into s.yaml"),
        &["together"],
    );
    std::fs::rename(other, folder.path("in/other.csv")).unwrap();
    folder.ok("import all in --into s.yaml");
    assert_eq!(
        scenario(&folder.read("s.yaml")).units_of_recovery[0]
            .concurrency
            .0,
        2
    );
}

#[test]
fn a_later_extract_of_the_same_member_is_taken() {
    let thread = |day: u32| THREAD.replace("09-30", &format!("09-{day}"));
    let unnamed = |days: [u32; 3]| HEADER.to_owned() + &days.map(thread).concat();
    let named = |days: [u32; 3]| {
        let rows = days.map(|day| format!("db2a,{}", thread(day)));
        format!("member,{HEADER}{}", rows.concat())
    };
    for (case, first, later) in [
        (
            "it has the first's last record",
            unnamed([20, 21, 22]),
            unnamed([21, 22, 23]),
        ),
        (
            "it names the same member",
            named([20, 22, 24]),
            named([21, 23, 25]),
        ),
    ] {
        let folder = site();
        folder.write("in/threads.csv", first);
        folder.ok("import all in --into s.yaml");
        folder.write("later.csv", later);
        folder.ok("import all later.csv --into s.yaml");
        assert_eq!(
            scenario(&folder.read("s.yaml")).logs.accounting.len(),
            2,
            "{case}"
        );
    }
}

#[test]
fn a_month_end_is_seen_only_with_the_first_day_of_the_next_month() {
    for (end, is_seen) in [("2026-09-30 23:00", false), ("2026-10-01 02:00", true)] {
        let folder = site();
        folder.write(
            "in/threads.csv",
            [HEADER, &THREAD.replace("2026-09-30 02:00", end)].concat(),
        );
        let summary = folder.ok("import all in --into s.yaml");
        assert_eq!(summary.contains("no-month-end-seen"), !is_seen, "{summary}");
    }
}

#[test]
fn accounting_says_keep_only_beside_a_mark() {
    let folder = site();
    folder.write(
        "in/threads.csv",
        [HEADER, &THREAD.replace("1000000", "1000")].concat(),
    );
    folder.ok("import all in --into s.yaml");
    let checked = folder.run("check s.yaml");
    assert_eq!(checked.code, 1);
    assert_has(&checked.out, &["unproven", "error no-marks"]);
    folder.write(
        "marks.csv",
        "subscription,date,peak (MB)\nALL,2026-09-30,3\n",
    );
    folder.ok("import all marks.csv --into s.yaml");
    assert_eq!(folder.json("export s.yaml")["staging"]["action"], "keep");
    folder.ok("check s.yaml");
}

#[test]
fn the_smaller_jobs_of_a_crowded_plan_share_a_unit() {
    let folder = site();
    let thread = |job: u64| {
        let thread = THREAD.replace("PURGE", &format!("J{job}X"));
        thread.replace("1000000", &job.to_string())
    };
    folder.write(
        "in/threads.csv",
        HEADER.to_owned() + &String::from_iter((1..=130).map(thread)),
    );
    assert_eq!(volumes(&folder, "").len(), 101);
    let rest = &scenario(&folder.read("s.yaml")).units_of_recovery[0];
    assert_eq!(
        (rest.name.as_str(), rest.concurrency.0, rest.all_rows().0),
        ("BATCH/*", 30, 30)
    );

    // A job log changes nothing in that unit, even if it names the largest job there.
    folder.write("in/mstr.txt", job_log("J30X", &[10_000]));
    assert_eq!(volumes(&folder, "").len(), 102);
    let first = folder.read("s.yaml");
    assert_eq!(scenario(&first).units_of_recovery[0], *rest);
    folder.ok("import all in --into s.yaml");
    assert_eq!(folder.read("s.yaml"), first);
}

#[test]
fn too_many_plans_are_refused_by_the_limits_name() {
    let folder = site();
    let threads = (0..=20_000).map(|plan| THREAD.replace("BATCH", &format!("P{plan}")));
    folder.write(
        "in/threads.csv",
        HEADER.to_owned() + &String::from_iter(threads),
    );
    assert_has(
        &folder.refused("import all in --into s.yaml"),
        &["limit of 20,000 units"],
    );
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
fn a_sheet_adds_a_table_that_accounting_named_to_the_rows_of_unknown_tables_too() {
    let folder = site();
    let header = HEADER.replace('\n', ",table\n");
    let named = THREAD.replace("1000000\n", "1,A.WIDE\n");
    folder.write(
        "in/threads.csv",
        [header, named, THREAD.replace('\n', ",\n")].concat(),
    );
    folder.write("in/jobs.csv", "job,table\nPURGE,A.NARROW\n");
    assert_eq!(volumes(&folder, ""), [300_001_000]);
    folder.write("in/jobs.csv", "job,table\nPURGE,A.WIDE\n");
    assert_eq!(volumes(&folder, ""), [1_000_001_000]);
}

#[test]
fn jobs_whose_names_differ_only_in_their_numbers_have_their_own_tables() {
    let folder = site();
    let threads = ["PAYD0010", "PAYD0020"].map(|job| THREAD.replace("PURGE", job));
    folder.write("in/threads.csv", HEADER.to_owned() + &threads.concat());
    folder.write("in/jobs.csv", "job,table\nPAYD0010,A.NARROW\n");
    assert_eq!(volumes(&folder, ""), [300_000_000, 1_000_000_000]);
}

#[test]
fn a_log_hides_nothing_that_accounting_shows() {
    let folder = site();
    let other = THREAD.replace("BATCH,PURGE", "MONTHLY,CLOSE");
    folder.write("in/threads.csv", [HEADER, THREAD, &other].concat());
    folder.write(
        "in/log.csv",
        "time,ur,plan,job,op,table,rows\n2026-09-30 01:00:00,1,BATCH,PURGE,D,A.NARROW,10000\n\
         2026-09-30 02:00:00,1,BATCH,PURGE,C,,\n",
    );
    assert_eq!(
        volumes(&folder, ""),
        [3_000_000, 1_000_000_000, 1_000_000_000]
    );
}

#[test]
fn the_sample_host_gets_more_than_each_true_peak() {
    let folder = Folder::new();
    folder.copy_folder("scenarios/host", "in");
    folder.ok("import all in --into s.yaml");
    let first = folder.read("s.yaml");
    let sized = plan(&first);
    let spaces = &sized.staging.as_ref().unwrap().spaces;
    let peaks = true_peaks("host");
    assert_eq!(peaks.len(), spaces.len());
    for (name, [_, in_a_rough_month]) in peaks {
        let id = sized.membership.find(&Name::new(&name)).unwrap();
        assert!(spaces[id].required().0 > in_a_rough_month, "{name}");
    }
    for flags in ["", "--replace"] {
        folder.ok(&format!("import all in --into s.yaml {flags}"));
        assert_eq!(folder.read("s.yaml"), first, "{flags}");
    }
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
