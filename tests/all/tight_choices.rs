//! Each choice of a tight model, on the smallest log that shows it.

use stageplan::plan::evaluate;
use stageplan::scenario::Scenario;

use crate::support::{Folder, assert_has, scenario};

/// Imports some transactions into `s.yaml`. Each is a plan, a job, its rows, and its first and last minute.
fn import_minutes(folder: &Folder, transactions: &[(&str, &str, u64, u64, u64)]) -> Scenario {
    let mut log = String::from("ur,table,plan,job,inserts,start,end\n");
    for (ur, (plan, job, rows, start, end)) in transactions.iter().enumerate() {
        let [start, end] = [start, end]
            .map(|minute| format!("2026-01-01 {:02}:{:02}:00", minute / 60, minute % 60));
        log += &format!("{ur},T,{plan},{job},{rows},{start},{end}\n");
    }
    folder.write("t.csv", log);
    folder.ok("import log t.csv --tight --into s.yaml");
    scenario(&folder.read("s.yaml"))
}

const WITH_A_LAG: &str = "tables: [{name: T, record_length: 720}]\nstaging: {cover_backlog: true, target_lag_minutes: 60, completed_groups: 3}\n";

#[test]
fn a_large_job_that_commits_a_few_times_counts_them_as_concurrent() {
    // The peak with backlog is 6,000 rows and two of the other job's. Three of those are over half of it from 1,500 up.
    for (rows, commits, expected) in [
        (1501, 2, (2, false)),
        (1500, 2, (1, true)),
        (1501, 4, (1, true)),
        (10, 1, (1, false)),
    ] {
        let mut log = vec![("BIG", "", 6000, 0, 50)];
        log.extend((0..commits).map(|at| ("P", "", rows, 1 + 2 * at, 2 + 2 * at)));
        let unit = &import_minutes(&Folder::with(WITH_A_LAG), &log).units_of_recovery[1];
        assert_eq!(
            (unit.concurrency.0, unit.repeats),
            expected,
            "{rows} x {commits}"
        );
    }
}

#[test]
fn importing_again_mends_a_period_that_has_lost_a_unit() {
    let folder = Folder::with(WITH_A_LAG);
    let log = [
        ("A", "", 900, 0, 9),
        ("B", "", 900, 5, 15),
        ("C", "", 900, 600, 609),
    ];
    let whole = import_minutes(&folder, &log);
    let text = folder
        .read("s.yaml")
        .replace("[A, B]", "[A]")
        .replace("[C]", "[B, C]");
    folder.write("s.yaml", text);
    assert!(scenario(&folder.read("s.yaml")) != whole);
    import_minutes(&folder, &log);
    assert_eq!(
        folder.json("replay s.yaml t.csv")["period_conflicts"],
        serde_json::json!([])
    );
}

#[test]
fn a_later_and_larger_run_of_a_job_is_split_from_it_and_comes_before_it() {
    let folder = Folder::with(WITH_A_LAG);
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
    for text in [WITH_A_LAG, "tables: [{name: T, record_length: 720}]"] {
        let folder = Folder::with(text);
        import_minutes(&folder, &web_pool());
        import_minutes(&folder, &[("P", "JOB", 5000, 0, 9)]);
        let later = import_minutes(&folder, &[("P", "", 300, 0, 9)]);
        assert_eq!(unit_names(&later), ["P", "P/JOB", "P/T"]);
        assert_eq!(later.units_of_recovery[0].changes[0].inserts.0, 1);
    }
}

#[test]
fn a_job_that_commits_very_often_does_not_hide_another() {
    let mut log = web_pool();
    log.extend((0..1400).map(|at| ("P", "JOB", 500, at, at)));
    log.push(("P", "LATE", 500, 1430, 1430));
    let imported = import_minutes(&Folder::with(WITH_A_LAG), &log);
    assert_eq!(unit_names(&imported), ["P/LATE", "P/JOB", "P"]);
    assert!(!imported.units_of_recovery[0].repeats);
}

#[test]
fn like_jobs_are_split_by_their_hours_only_if_periods_can_lower_the_size() {
    let log = [("P", "EARLY", 900, 60, 69), ("P", "LATE", 900, 720, 729)];
    let with_no_lag = WITH_A_LAG.replace("target_lag_minutes: 60, ", "");
    for (text, units) in [(WITH_A_LAG, 2), (&with_no_lag, 1)] {
        let imported = import_minutes(&Folder::with(text), &log);
        assert_eq!(imported.units_of_recovery.len(), units);
    }
}

#[test]
fn a_unit_that_may_be_open_for_22_hours_goes_in_no_period() {
    // The slack adds half an hour before, and the lag an hour after.
    for (last_minute, has_hours) in [(1228, true), (1229, false)] {
        let log = [("A", "", 900, 0, last_minute), ("B", "", 900, 1350, 1351)];
        let imported = import_minutes(&Folder::with(WITH_A_LAG), &log);
        assert_eq!(imported.units_of_recovery[0].hours.is_some(), has_hours);
    }
}

#[test]
fn neighbours_are_joined_until_there_are_24_periods_or_12_beside_a_persons() {
    let plans = Vec::from_iter((0..40).map(|at| format!("P{at}")));
    let log = Vec::from_iter(plans.iter().zip(0..).map(|(plan, at)| {
        let rows = 1000 + at * 7919 % 1000;
        (plan.as_str(), "", rows, 36 * at, 36 * at)
    }));
    let imported = import_minutes(&Folder::with(WITH_A_LAG), &log);
    let staging = evaluate(&imported).unwrap().staging.unwrap();
    let names = Vec::from_iter(imported.periods.iter().map(|period| period.name.as_str()));
    assert_eq!(names.len(), 24);
    insta::assert_snapshot!(format!("{}: {}", staging.required, names.join(", ")));

    let own = (0..20).map(|at| format!("- {{name: OWN{at}, units: [X]}}\n"));
    let text = format!(
        "{WITH_A_LAG}units_of_recovery: [{{name: X, concurrency: 1}}]\nperiods:\n{}",
        String::from_iter(own)
    );
    assert_eq!(import_minutes(&Folder::with(&text), &log).periods.len(), 32);
}

#[test]
fn no_period_is_derived_where_a_persons_has_its_units() {
    let folder = Folder::with(&format!(
        "{WITH_A_LAG}units_of_recovery: [{{name: A, concurrency: 1, changes: [{{table: T, inserts: 900}}]}}]
periods: [{{name: Night, units: [A]}}]"
    ));
    let log = [("A", "", 900, 60, 69), ("B", "", 900, 720, 729)];
    let periods = import_minutes(&folder, &log).periods;
    let names = Vec::from_iter(periods.iter().map(|period| period.name.as_str()));
    assert_eq!(names, ["Night", "11:30-13:10"]);
}

#[test]
fn a_replace_forgets_a_unit_that_an_import_had_to_number() {
    for (name, is_kept) in [("P/OLD (2)", false), ("P/OLD 2", true)] {
        let folder = Folder::with(&format!(
            "{WITH_A_LAG}units_of_recovery:
- {{name: {name}, concurrency: 1, in_log: {{plan: P, job: OLD}}, changes: [{{table: T, inserts: 9}}]}}"
        ));
        folder.write("t.csv", "ur,op,table,plan\n1,I,T,P\n1,commit,,\n");
        let summary = folder.ok("import log t.csv --tight --into s.yaml");
        assert_has(&summary, &[&format!("aren't in the log: {name}.")]);
        folder.ok("import log t.csv --tight --replace --into s.yaml");
        assert_eq!(folder.read("s.yaml").contains(name), is_kept);
    }
}

/// 130 jobs of one plan, each with a table of its own, and 30 other plans.
fn import_many_jobs(name_of: fn(u8) -> String) -> Scenario {
    let tables = (0..130).map(|at| format!("- {{name: T{at}, record_length: 720}}\n"));
    let folder = Folder::with(&format!("tables:\n{}", String::from_iter(tables)));
    let mut log = String::from("ur,op,table,plan,job,rows\n");
    for at in 0..130 {
        let (job, rows) = (name_of(at), 1000 + 50 * u64::from(at));
        log += &format!("1,I,T{at},P,{job},{rows}\n2,I,T0,P,,1\n1,C,,,,\n2,C,,,,\n");
    }
    for at in 0..30 {
        log += &format!("1,I,T0,OTHER{at},,1\n1,C,,,,\n");
    }
    folder.write("t.csv", log);
    folder.ok("import log t.csv --tight --into s.yaml");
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
