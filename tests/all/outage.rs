//! What `outage` says when a subscription has stopped at its cap.

use crate::support::{Folder, assert_has, unwrapped};

/// An update costs 2,000 bytes. The messages of the sample job log are in September 2026.
fn stopped_site(configured: &str) -> Folder {
    let folder = Folder::with(&format!(
        "tables: [{{name: T, record_length: 720}}]
units_of_recovery: [{{name: U, concurrency: 1, waiting: 0, changes: [{{table: T, inserts: 1000}}]}}]
subscriptions: [{{name: ONE, tables: [T]}}, {{name: TWO, tables: [T]}}]
staging:
  configured: {configured}"
    ));
    folder.copy("scenarios/host/db2pmstr.txt.gz");
    folder
}

#[test]
fn with_no_job_log_it_restarts_with_twice_the_cap_and_a_quarter() {
    let answer = stopped_site("(4G,100)").json("outage s.yaml one");
    assert_eq!(answer["restart_keyword"], "MAXSUBSCRSTAGESIZE=(10G,100)");
    assert_eq!(answer["stg64limit_bytes"], 20_000_000_000u64);
}

#[test]
fn the_jobs_that_were_writing_are_added_to_the_cap() {
    // Four threads of JAJRUN had each written 100,000 log records, and so fewer than 200,000.
    let answer = stopped_site("1G").json("outage s.yaml ONE db2pmstr.txt.gz --at 2026-09-27T01:55");
    assert_eq!(answer["jobs"].as_array().unwrap().len(), 4);
    assert_eq!(answer["jobs"][0]["job"], "JAJRUN");
    assert_eq!(answer["restart_bytes"], 3_250_000_000u64);
}

#[test]
fn each_member_has_its_own_threshold_whatever_its_prefix() {
    let message = |prefix: &str, count: u64| {
        format!(
            " 02.00.00 STC00001 DSNJ031I {prefix} DSNJW001 WARNING - UNCOMMITTED UR HAS WRITTEN \
             {count} LOG RECORDS - CORRELATION NAME = PAY\n"
        )
    };
    for [one, other] in [["-DB2A", "-DB2B"], ["-DB#1", "-DB#2"]] {
        let folder = stopped_site("1G");
        folder.write(
            "mstr.txt",
            message(one, 10_000) + &message(other, 1_000_000),
        );
        // Each has written fewer than twice its count, which makes 4.04 GB beside the cap.
        let answer = folder.json("outage s.yaml ONE mstr.txt");
        assert_eq!(answer["restart_bytes"], 6_300_000_000u64, "{one}");
    }
}

#[test]
fn the_restart_is_never_below_what_the_scenario_requires() {
    assert_eq!(
        stopped_site("100K").json("outage s.yaml ONE")["restart_bytes"],
        1_000_000
    );
}

#[test]
fn the_answer_fits_one_screen() {
    let screen = stopped_site("1G").ok("outage s.yaml ONE db2pmstr.txt.gz --at 2026-09-27T01:55");
    assert!(
        screen.lines().count() < 23 && screen.lines().all(|line| line.len() <= 80),
        "{screen}"
    );
    assert_has(
        &unwrapped(&screen),
        &[
            "(3400M,10)",
            "STG64LIMIT to at least 6800M",
            "JAJRUN",
            "Save a copy",
            "was lagging",
            "--at",
        ],
    );
}

#[test]
fn a_wrong_name_or_time_is_refused_with_the_right_form() {
    let folder = stopped_site("1G");
    assert_has(&folder.refused("outage s.yaml THREE"), &["ONE", "TWO"]);
    assert_has(
        &folder.refused("outage s.yaml ONE db2pmstr.txt.gz --at soon"),
        &["2026-09-30 02:10"],
    );
}

#[test]
fn it_says_when_it_assumed_the_cap_and_what_a_restart_costs() {
    let screen = stopped_site("null").ok("outage s.yaml ONE db2pmstr.txt.gz --at 2026-09-27T01:55");
    assert!(screen.lines().count() < 23, "{screen}");
    assert_has(
        &unwrapped(&screen),
        &[
            "assumed that the cap is IBM's default, 2G",
            "stops the other subscriptions",
            "To go back",
        ],
    );
    assert!(
        !stopped_site("8G")
            .ok("outage s.yaml ONE")
            .contains("assumed")
    );
}
