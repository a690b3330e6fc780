//! The quarterly review: trends, running out, and `diff`.

use serde_json::json;

use crate::support::{Folder, assert_has, codes, plan, unwrapped};

/// One unit of 1,000,000 bytes, and a subscription with these peaks.
pub fn with_peaks(peaks: &[(&str, u64, &str)], staging: &str) -> String {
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
