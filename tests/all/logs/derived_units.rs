//! The units that an import derives from a log.

use stageplan::scenario::Scenario;

use crate::logs::commands::unpacked;
use crate::support::{Folder, assert_has, sample_site, scenario};

/// Imports some transactions into `s.yaml`. Each is a plan, a job, its rows, and its first and last minute.
fn import_minutes(folder: &Folder, transactions: &[(&str, &str, u64, u64, u64)]) -> Scenario {
    let mut log = String::from("ur,table,plan,job,inserts,start,end\n");
    for (ur, (plan, job, rows, start, end)) in transactions.iter().enumerate() {
        let [start, end] = [start, end].map(|minute| {
            format!(
                "2026-01-{:02} {:02}:{:02}:00",
                1 + minute / DAY,
                minute % DAY / 60,
                minute % 60
            )
        });
        log += &format!("{ur},T,{plan},{job},{rows},{start},{end}\n");
    }
    folder.write("t.csv", log);
    folder.ok("import log t.csv --into s.yaml");
    scenario(&folder.read("s.yaml"))
}

const ONE_TABLE: &str = "tables: [{name: T, record_length: 720}]\n";
const DAY: u64 = 24 * 60;

/// A job runs on each of some nights, and ten small commits follow it unless the site is idle.
fn nights(count: u64, is_idle: bool) -> Vec<(&'static str, &'static str, u64, u64, u64)> {
    let mut log = Vec::new();
    for start in (0..count).map(|night| night * DAY) {
        log.push(("NIGHT", "", 1000, start, start + 9));
        let minutes = (start + 10..start + 20).filter(|_| !is_idle);
        log.extend(minutes.map(|minute| ("WEB", "", 1, minute, minute)));
    }
    log
}

#[test]
fn waiting_is_twice_the_most_seen_and_only_a_long_log_sets_it() {
    let folder = Folder::with(ONE_TABLE);
    let waiting = |log: Vec<_>| {
        import_minutes(&folder, &log).units_of_recovery[0]
            .waiting
            .map(|most| most.0)
    };
    assert_eq!(waiting(nights(3, false)), None);
    assert_eq!(waiting(nights(4, false)), Some(2));
    assert_eq!(waiting(nights(2, false)), Some(2));
    assert_eq!(waiting(nights(3, true)), Some(6));
    assert_eq!(waiting(nights(4, false)), Some(6));
}

#[test]
fn a_log_makes_the_settings_safe_but_keeps_what_a_person_gave() {
    for (given, headroom, covers) in [
        ("", 25_000, true),
        ("headroom_percent: 0, cover_backlog: false", 0, false),
    ] {
        let folder = Folder::with(&format!("{ONE_TABLE}staging: {{{given}}}"));
        let staging = import_minutes(&folder, &nights(1, true)).staging;
        assert_eq!(
            (staging.headroom().thousandths, staging.cover_backlog),
            (headroom, covers)
        );
    }
}

#[test]
fn every_route_gives_the_same_sizes() {
    let folder = sample_site();
    folder.ok("import all site --into all.yaml");
    for step in [
        "all site/CHCDBM65.txt",
        "tables site/systables.csv",
        "subscriptions site/subscriptions.csv",
        "peaks site/high-water-marks.csv",
        "log site/logs",
    ] {
        folder.ok(&format!("import {step} --into steps.yaml"));
    }
    let [all, steps] = ["all.yaml", "steps.yaml"].map(|name| {
        let staging = &folder.json(&format!("export {name}"))["staging"];
        let spaces = staging["subscriptions"].as_array().unwrap().iter();
        std::collections::BTreeSet::from_iter(spaces.map(ToString::to_string))
    });
    assert_eq!((all.len(), all), (8, steps));
}

#[test]
fn a_later_and_larger_run_of_a_job_is_split_from_it_and_comes_before_it() {
    let folder = Folder::with(ONE_TABLE);
    let mut log = Vec::from_iter((0..40).map(|at| ("P", "WEB", 1, at % 4, 9)));
    log.extend((0..8).map(|_| ("P", "JOB", 500, 100, 109)));
    import_minutes(&folder, &log);
    log.push(("P", "JOB", 90_000, 600, 609));
    let units = import_minutes(&folder, &log).units_of_recovery;
    let each = units
        .iter()
        .map(|unit| (unit.concurrency.0, unit.changes[0].inserts.0));
    assert_eq!(Vec::from_iter(each), [(1, 90_000), (8, 500), (40, 1)]);
}

fn unit_names(scenario: &Scenario) -> Vec<&str> {
    Vec::from_iter(scenario.units().map(|(_, unit)| unit.name.as_str()))
}

/// Forty small transactions, all open at once.
fn web_pool() -> Vec<(&'static str, &'static str, u64, u64, u64)> {
    vec![("P", "", 1, 0, 9); 40]
}

#[test]
fn a_large_job_that_comes_alone_in_a_later_log_is_kept_out_of_the_pool() {
    let folder = Folder::with(ONE_TABLE);
    import_minutes(&folder, &web_pool());
    import_minutes(&folder, &[("P", "JOB", 5000, DAY, DAY + 9)]);
    let later = import_minutes(&folder, &[("P", "", 300, 2 * DAY, 2 * DAY + 9)]);
    assert_eq!(unit_names(&later), ["P", "P/JOB", "P/T"]);
    assert_eq!(later.units_of_recovery[0].changes[0].inserts.0, 1);
}

#[test]
fn a_job_that_commits_very_often_does_not_hide_another() {
    let mut log = web_pool();
    log.extend((0..1400).map(|at| ("P", "JOB", 500, at, at)));
    log.push(("P", "LATE", 500, 1430, 1430));
    let imported = import_minutes(&Folder::with(ONE_TABLE), &log);
    assert_eq!(unit_names(&imported), ["P/LATE", "P/JOB", "P"]);
}

#[test]
fn like_jobs_are_kept_apart_since_one_may_run_late() {
    let log = [("P", "EARLY", 900, 60, 69), ("P", "LATE", 900, 720, 729)];
    let imported = import_minutes(&Folder::with(ONE_TABLE), &log);
    assert_eq!(unit_names(&imported), ["P/LATE", "P/EARLY"]);
}

#[test]
fn a_replace_forgets_a_unit_that_an_import_had_to_number() {
    for (name, is_kept) in [("P/OLD (2)", false), ("P/OLD 2", true)] {
        let folder = Folder::with(&format!(
            "{ONE_TABLE}units_of_recovery:
- {{name: {name}, concurrency: 1, in_log: {{plan: P, job: OLD}}, changes: [{{table: T, inserts: 9}}]}}"
        ));
        folder.write("t.csv", "ur,op,table,plan\n1,I,T,P\n1,commit,,\n");
        let summary = folder.ok("import log t.csv --into s.yaml");
        assert_has(&summary, &[&format!("aren't in the log: {name}.")]);
        folder.ok("import log t.csv --replace --into s.yaml");
        assert_eq!(folder.read("s.yaml").contains(name), is_kept);
    }
}

/// 130 jobs of one plan, each with a table of its own, and 30 other plans.
fn import_many_jobs(name_of: fn(u8) -> String) -> Scenario {
    let tables = (0..130).map(|at| format!("- {{name: T{at}, record_length: 720}}\n"));
    let folder = Folder::with(&format!("tables:\n{}", String::from_iter(tables)));
    let mut log = String::from("ur,op,table,plan,job,rows\n");
    for at in 0..130 {
        let job = name_of(at);
        let rows = 1000 + 50 * u64::from(at);
        log += &format!("1,I,T{at},P,{job},{rows}\n2,I,T0,P,,1\n1,C,,,,\n2,C,,,,\n");
    }
    for at in 0..30 {
        log += &format!("1,I,T0,OTHER{at},,1\n1,C,,,,\n");
    }
    folder.write("t.csv", log);
    folder.ok("import log t.csv --into s.yaml");
    scenario(&folder.read("s.yaml"))
}

#[test]
fn splits_stop_at_100_units() {
    let in_letters = |at: u8| String::from_iter([b'A' + at / 26, b'A' + at % 26].map(char::from));
    let units = import_many_jobs(in_letters).units_of_recovery.len();
    assert!((80..=100).contains(&units), "{units}");
}

#[test]
fn a_hundred_jobs_that_differ_only_in_a_number_are_threads() {
    let imported = import_many_jobs(|at| format!("JOB{at}"));
    let names = unit_names(&imported);
    assert!(
        names.len() > 31 && !names.concat().contains("JOB"),
        "{names:?}"
    );
}

#[test]
fn real_logs_with_all_their_work_under_one_plan_stay_within_three_times_their_peak() {
    for (name, tables) in [
        ("tpcb", "tables"),
        ("tpcc", "tables"),
        ("tpcc-batch", "tables"),
        ("phases", "phases-tables"),
    ] {
        let folder = Folder::new();
        folder.copy(&format!("tests/data/traces/{tables}.csv"));
        let log = unpacked(name);
        let one_plan = log.lines().enumerate().map(|(at, line)| {
            let mut cells = Vec::from_iter(line.split(','));
            cells[3] = if at == 0 { "plan" } else { "ONE" };
            cells.join(",") + "\n"
        });
        folder.write("log", String::from_iter(one_plan));
        folder.ok(&format!("import tables {tables}.csv --into s.yaml"));
        folder.ok("import log log --into s.yaml");
        let formula = folder.json("export s.yaml")["staging"]["total_change_volume"]
            .as_u64()
            .unwrap();
        let peak = folder.json("replay s.yaml log")["peak_bytes"]
            .as_u64()
            .unwrap();
        assert!(
            (peak..=3 * peak).contains(&formula),
            "{name}: {formula} for {peak}"
        );
    }
}

#[test]
fn the_sample_site_gets_units_that_a_dba_would_name() {
    let folder = sample_site();
    let summary = folder.ok("import all site --into s.yaml");
    assert_has(&summary, &["29 units", "README.md", "(22G,10)"]);
    assert!(summary.lines().count() <= 20);
    let text = folder.read("s.yaml");
    assert_has(
        &text,
        &[
            "name: DSNTEP2/MECIF20",
            "headroom_percent: 25  #",
            "from: 2026-09-28, to: 2026-10-02",
        ],
    );
    assert!(!text.contains("/POOL") && !text.contains("periods") && !text.contains("repeats"));
}

#[test]
fn what_a_person_wrote_or_renamed_survives_even_a_replace() {
    let folder = sample_site();
    folder.ok("import all site --into s.yaml");
    let own = "units_of_recovery:\n  - {name: Planned, concurrency: 1, changes: [{table: GL.TGL01, inserts: 5}]}\n";
    let edited = folder
        .read("s.yaml")
        .replace("DSNTEP2/MECIF20", "Month end")
        .replace("units_of_recovery:\n", own);
    folder.write("s.yaml", &edited);
    folder.ok("import all site --into s.yaml");
    assert_eq!(folder.read("s.yaml"), edited);
    folder.ok("import all site/logs/2026-09-28.csv.gz --into s.yaml --replace");
    let text = folder.read("s.yaml");
    assert_has(
        &text,
        &["name: Month end", "name: Planned", "to: 2026-09-28"],
    );
    assert!(!text.contains("PMELOA00"));
    assert_has(&folder.run("check s.yaml").out, &["no-month-end-seen"]);
}

#[cfg(unix)]
#[test]
fn a_log_on_standard_input_gives_the_same_model() {
    let folder = sample_site();
    let ran = folder.shell(
        "stageplan import tables site/systables.csv --into a.yaml; cp a.yaml b.yaml
        stageplan import log site/logs/2026-09-29.csv.gz --into a.yaml
        stageplan import log - --into b.yaml < site/logs/2026-09-29.csv.gz",
    );
    assert_has(&ran.out, &["DSNTEP2/PD"]);
    assert_eq!(folder.read("a.yaml"), folder.read("b.yaml"));
}
