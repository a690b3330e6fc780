//! What is advised and found for one unit under a cap.

use crate::review::with_peaks;
use crate::support::{Folder, assert_has, codes, plan, unwrapped};
use serde_json::json;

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
