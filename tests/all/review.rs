//! The one piece of advice, and the quarterly review: trends, `diff`, and `check` of several files.

use serde_json::json;

use crate::support::screen::Screen;
use crate::support::{Folder, assert_has, codes, plan, shipped, shipped_with, unwrapped};

/// One unit of 1,000,000 bytes, and a subscription with these peaks.
fn with_peaks(peaks: &[(&str, u64, &str)], staging: &str) -> String {
    let peaks = peaks.iter().map(|(date, bytes, source)| {
        format!("{{date: {date}, bytes: {bytes}, source: {source}}},")
    });
    format!(
        "tables: [{{name: T, record_length: 720}}]\nunits_of_recovery: [{{name: U, concurrency: 1, waiting: 0, \
         changes: [{{table: T, inserts: 1000}}]}}]\nsubscriptions: [{{name: S, tables: [T], peaks: \
         [{}]}}]\nstaging: {{{staging}}}\n",
        String::from_iter(peaks)
    )
}

fn trend(yaml: &str) -> serde_json::Value {
    let subscription = &Folder::with(yaml).json("export s.yaml")["staging"]["subscriptions"][0];
    json!([
        subscription["trend_percent_per_year"],
        subscription["months_until_cap"]
    ])
}

/// 10% more each month, with a gap and a smaller second peak.
const RISING: [(&str, u64, &str); 5] = [
    ("2025-11-30", 100_000, "status"),
    ("2025-12-31", 110_000, "status"),
    ("2026-01-02", 5, "status"),
    ("2026-01-31", 121_000, "status"),
    ("2026-03-31", 146_410, "status"),
];

#[test]
fn the_trend_is_of_each_months_largest_peak_from_one_source() {
    // 1.1^12 is 3.138, and the required 1,000,000 x 1.1^7 is the last within 2,000,000.
    assert_eq!(
        trend(&with_peaks(&RISING, "configured: 2M")),
        json!([214, 7])
    );
    let with_a_replay = [&RISING[..], &[("2026-04-30", 900_000, "replay")]].concat();
    assert_eq!(
        trend(&with_peaks(&with_a_replay, "configured: 2M")),
        json!([214, 7])
    );
    let replayed = RISING.map(|(date, bytes, _)| (date, bytes, "replay"));
    let few_of_status = [&replayed[..], &[("2026-04-30", 7, "status")]].concat();
    assert_eq!(
        trend(&with_peaks(&few_of_status, "configured: 2M")),
        json!([214, 7])
    );
    let other_replays = RISING.map(|(date, ..)| (date, 7000, "replay"));
    assert_eq!(
        trend(&with_peaks(
            &[RISING, other_replays].concat(),
            "configured: 2M"
        )),
        json!([214, 7])
    );
    let level = RISING.map(|(date, _, source)| (date, 5000, source));
    assert_eq!(trend(&with_peaks(&level, "")), json!([0, null]));

    let three_months = with_peaks(&RISING[1..], "");
    assert_eq!(trend(&three_months), json!([null, null]));
    assert_has(
        &unwrapped(&Folder::with(&three_months).ok("export s.yaml --brief")),
        &["needs 1 more month of peaks"],
    );
}

#[test]
fn running_out_warns_up_to_twelve_months_before() {
    // 1,000,000 x 1.1^13 is 3,452,271.2. A cap that is too small today has its own finding.
    for (cap, warns) in [
        (999_999, false),
        (1_000_000, true),
        (3_452_271, true),
        (3_452_272, false),
    ] {
        let plan = plan(&with_peaks(&RISING, &format!("configured: {cap}")));
        assert_eq!(codes(&plan).contains(&"running-out"), warns, "{cap}");
    }
    let html = Folder::with(&with_peaks(&RISING, "")).ok("export s.yaml --format html");
    assert_has(&html, &["<polyline", "+214%"]);
}

#[test]
fn the_action_is_to_raise_only_above_the_cap_and_nothing_says_otherwise() {
    for (staging, action, cap) in [
        ("configured: 999999", "raise", 999_999),
        ("configured: 1M", "keep", 1_000_000),
        ("configured: 9G", "keep", 9_000_000_000),
        ("", "keep", 2_000_000_000_u64),
    ] {
        let folder = Folder::with(&with_peaks(&[], staging));
        let answer = &folder.json("export s.yaml")["staging"];
        assert_eq!(
            json!([answer["action"], answer["cap_bytes"]]),
            json!([action, cap])
        );
        let check = unwrapped(&folder.run("check s.yaml").out).to_lowercase();
        let other = if action == "raise" { "keep" } else { "raise" };
        assert!(
            (check.starts_with(action) || staging.is_empty()) && !check.contains(other),
            "{check}"
        );
        assert_eq!(check.contains("the default is as safe"), action == "raise");
        assert_has(
            &folder.ok("export s.yaml --format csv"),
            &[&format!(",Action,{action},")],
        );
        let request = folder.ok("export s.yaml --brief");
        assert_eq!(request.contains("No change needed"), action == "keep");
        assert_eq!(request.contains("Back out"), action == "raise");
    }
}

#[test]
fn the_back_out_invents_no_groups() {
    let yaml = shipped_with(
        "bank",
        &[("configured: 1500M", "configured: 1G\n  completed_groups: 3")],
    );
    let request = unwrapped(&Folder::with(&yaml).ok("export s.yaml --brief"));
    assert_has(
        &request,
        &[
            "(1G,10), if its groups are IBM's default",
            "both members, with a size of 1G,",
        ],
    );
}

#[test]
fn check_goes_on_past_a_bad_file_and_gives_the_worst_exit_code() {
    let folder = Folder::with(&shipped("bank"));
    folder.write("a.yaml", shipped("worked-example"));
    folder.write("empty.yaml", "tables: []");
    folder.write("bad.yaml", "tabels: []");
    assert_eq!(folder.run("check a.yaml empty.yaml").code, 0);
    assert_eq!(folder.run("check s.yaml a.yaml").code, 1);
    let ran = folder.run("check bad.yaml s.yaml a.yaml empty.yaml");
    assert_eq!(ran.code, 2);
    assert_has(&ran.err, &["did you mean `tables`?"]);
    assert_has(
        &ran.out,
        &[
            "can't be read",
            "STG64LIMIT is at least 8800M",
            "no-workload",
        ],
    );
    let answer = folder.json("check a.yaml empty.yaml");
    assert_eq!(
        answer["scenarios"][0]["keyword"],
        "MAXSUBSCRSTAGESIZE=(600M,10)"
    );
    assert_eq!(answer["scenarios"][1]["findings"][0]["code"], "no-workload");
}

#[test]
fn diff_leads_with_the_largest_movement_and_fits_sixty_lines() {
    let estate = |rows: fn(u64) -> u64| {
        let list = |row: &dyn Fn(u64) -> String| String::from_iter((1..=80).map(row));
        format!(
            "tables:\n{}units_of_recovery:\n{}subscriptions:\n{}",
            list(&|n| format!("- {{name: T{n}, record_length: 720}}\n")),
            list(&|n| format!(
                "- {{name: U{n}, concurrency: 1, waiting: 0, changes: [{{table: T{n}, inserts: {}}}]}}\n",
                rows(n)
            )),
            list(&|n| format!("- {{name: S{n}, tables: [T{n}]}}\n")),
        )
    };
    let folder = Folder::with(&estate(|_| 100));
    folder.write("new.yaml", estate(|n| if n == 7 { 5 } else { 100 + n }));
    let subscriptions = &folder.json("diff s.yaml new.yaml")["subscriptions"];
    assert_eq!(
        json!([
            subscriptions[0]["name"],
            subscriptions[0]["new_required_bytes"],
            subscriptions[1]["name"]
        ]),
        json!(["S7", 5000, "S80"])
    );
    let text = folder.ok("diff s.yaml new.yaml");
    assert!(text.lines().count() <= 60, "{text}");
    assert_has(
        &unwrapped(&text),
        &[
            "S7 100 KB 5.00 KB -95%",
            "--all shows 68 more subscriptions",
        ],
    );
    assert!(folder.ok("diff s.yaml new.yaml --all").lines().count() > 240);
}

#[test]
fn a_what_if_launches_an_application_that_the_base_lacks() {
    let mut screen = Screen::example();
    screen.tab("What-ifs").press("F10").answer("NEWAPP");
    screen
        .shows(&["[Workload]", "Changes in NEWAPP"])
        .press("Ctrl+n");
    screen
        .type_in("table_1\t1000\n")
        .press("Esc")
        .shows(&["575,400,000"]);
    screen.tab("What-ifs").shows(&["Launch NEWAPP", "+1.48 MB"]);
}

#[test]
fn a_forecast_with_no_growth_says_that_it_does_not_know() {
    let yaml = "tables: [{name: T, record_length: 100, records: 1000}]\ncompare: {subsets: 1, \
        mb_per_second: 1, runs: [{day: mon, first: 1, last: 1, window_minutes: 60}]}";
    assert_has(
        &unwrapped(&Folder::with(yaml).ok("export s.yaml")),
        &["we don't know how long"],
    );
}

#[test]
fn a_prefix_keeps_two_data_groups_entries_apart() {
    let with = |prefix: &str| {
        Folder::with(&shipped_with(
            "worked-example",
            &[(
                "compare:\n",
                &format!("compare:\n  entry_prefix: {prefix}\n"),
            )],
        ))
    };
    let cl = with("dg2").ok("export s.yaml --format cl");
    assert_has(&cl, &["RMVJOBSCDE JOB(DG2MON)", "ADDJOBSCDE JOB(DG2MON)"]);
    assert!(!cl.contains("CMPMON"), "{cl}");
    for bad in ["TOOLONG", "2A", "'A) X'"] {
        assert_has(
            &with(bad).refused("export s.yaml --format cl"),
            &["up to 5 letters"],
        );
    }
}

#[test]
fn a_load_that_one_partition_holds_up_names_it() {
    for (shares, advice) in [
        ([10, 80, 10], "first key \"D\" has 80%"),
        ([30, 45, 25], "first key \"D\" has 45%"),
        ([30, 44, 26], "Speed up the bottleneck"),
    ] {
        let mut yaml = shipped_with(
            "parallel-load",
            &[("window_minutes: 15", "window_minutes: 5")],
        );
        for (key, share) in ["\"\"", "D", "P"].into_iter().zip(shares) {
            yaml = yaml.replace(
                &format!("{key}}}"),
                &format!("{key}, share_percent: {share}}}"),
            );
        }
        assert_has(
            &unwrapped(&Folder::with(&yaml).run("check s.yaml").out),
            &[advice],
        );
        // Splitting it is no help while reading is slower.
        let slow_reading = Folder::with(&yaml.replace("read: 200_000", "read: 2000"));
        assert_has(
            &unwrapped(&slow_reading.run("check s.yaml").out),
            &["Speed up the bottleneck"],
        );
    }
}

#[test]
fn the_estimate_is_shown_only_with_one_of_its_inputs() {
    let plain = with_peaks(&[], "");
    for (yaml, is_shown) in [
        (with_peaks(&[], "clumping_percent: 50"), true),
        (plain.replace("720", "720, filtered_percent: 5"), true),
        (
            plain.replace("concurrency: 1", "concurrency: 1, average_percent: 5"),
            true,
        ),
        (plain, false),
    ] {
        assert_eq!(
            Folder::with(&yaml)
                .ok("export s.yaml")
                .contains("Practical estimate"),
            is_shown
        );
    }
}

#[test]
fn no_finding_comes_of_work_that_holds_nothing_or_just_fits() {
    let measured = |peak: u64| {
        with_peaks(
            &[("2026-01-01", peak, "status")],
            "basis: measured, measured_margin_percent: 0",
        )
    };
    assert!(!codes(&plan(&measured(1_000_000))).contains(&"unit-exceeds-size"));
    let planned = measured(5)
        .replace("concurrency: 1", "concurrency: 0")
        .replace("inserts: 1000", "inserts: 9000");
    assert!(!codes(&plan(&planned)).contains(&"unit-exceeds-size"));
    let idle = with_peaks(&[], "configured: 1G, growth_percent_per_year: 5")
        .replace("inserts: 1000", "inserts: 0")
        .replace("tables: [T]", "tables: []");
    assert!(!codes(&plan(&idle)).contains(&"table-not-subscribed"));
    assert!(Folder::with(&idle).json("export s.yaml")["staging"]["months_until_full"].is_null());
}

#[test]
fn a_unit_that_can_grow_by_just_a_thousand_percent_is_told_so() {
    let request = Folder::with(&with_peaks(&[], "configured: 11M")).ok("export s.yaml --brief");
    assert_has(&request, &["+1,000%"]);
}

#[test]
fn the_findings_of_one_kind_make_one_line_that_counts_them_all() {
    let patterns = String::from_iter((0..60).map(|at| format!("X{at}, ")));
    let yaml = with_peaks(&[], "").replace("tables: [T]", &format!("tables: [{patterns}T]"));
    let check = unwrapped(&Folder::with(&yaml).run("check s.yaml").out);
    assert_eq!(check.matches("pattern-matches-nothing").count(), 1);
    assert_has(&check, &["`X0`", "And 59 more like it"]);
}
