//! Sizing from measured peaks.

use stageplan::quantity::Bytes;

use crate::support::screen::Screen;
use crate::support::{Folder, assert_has, codes, plan, unwrapped};

/// ONE needs 51,800,000 bytes by the formula, and TWO 523,600,000.
pub fn measured(peaks: &str, staging: &str) -> String {
    crate::staging::example_with(&format!(
        "subscriptions:\n- {{name: ONE, tables: [table_1]}}\n- {{name: TWO, tables: \
         [table_2], {peaks}}}\nstaging: {{{staging}}}\n"
    ))
}

const PEAKS: &str = "observed_peak: 50M, peaks: [{date: 2026-09-30, bytes: 100M}, {date: 2026-10-31, bytes: \
     90M, source: replay}]";

#[test]
fn the_largest_peak_with_its_margin_takes_the_formulas_place() {
    let required = |staging: &str| {
        let spaces = plan(&measured(PEAKS, staging)).staging.unwrap().spaces;
        Vec::from_iter(spaces.iter().map(|space| space.required().0))
    };
    assert_eq!(required(""), [51_800_000, 523_600_000]);
    assert_eq!(required("basis: measured"), [51_800_000, 131_072_000]);
    assert_eq!(
        required("basis: measured, measured_margin_percent: 1, headroom_percent: 1")[1],
        106_965_238
    );
    let raised = plan(&measured(
        "peaks: [{date: 2026-01-01, bytes: 530000000}]",
        "",
    ));
    assert_eq!(raised.required(), Bytes(530_000_000));
}

#[test]
fn the_formulas_size_and_the_dates_stand_beside_it() {
    let folder = Folder::with(&measured(PEAKS, "basis: measured"));
    for command in ["check s.yaml", "export s.yaml --brief"] {
        assert_has(
            &unwrapped(&folder.ok(command)),
            &[
                "2026-09-30 and 2026-10-31",
                "The formula requires 524 MB, so 550M",
            ],
        );
    }
    assert_eq!(
        folder.json("fit s.yaml --budget 300M")["fits_already"],
        false
    );
    assert_has(
        &folder.ok("fit s.yaml --budget 300M"),
        &["keeps to the formula"],
    );
}

#[test]
fn a_unit_that_is_larger_than_the_measured_size_is_an_error() {
    let with_updates =
        |rows: &str| measured(PEAKS, "basis: measured").replace("updates: 1000", rows);
    // The size is 140M, and an update of table_2 holds 4,760 bytes.
    assert!(!codes(&plan(&with_updates("updates: 29411"))).contains(&"unit-exceeds-size"));
    assert!(codes(&plan(&with_updates("updates: 29412"))).contains(&"unit-exceeds-size"));
}

#[test]
fn peaks_are_typed_on_the_size_tab() {
    let mut screen = Screen::shipped("bank");
    screen.resize(140, 40).tab("Size").press("F9 Ctrl+n");
    screen
        .type_in("2026-08-31\t900M\n2026-09-30\t1.2G\n")
        .press("Esc");
    screen.shows(&["Trend, against 1500M", "86%"]);
    assert_eq!(screen.app.scenario().subscriptions[0].peaks.len(), 2);
}

#[test]
fn the_warning_says_what_was_measured() {
    let three = "peaks: [{date: 2026-03-01, bytes: 9M}, {date: 2026-01-01, bytes: 9M}, \
         {date: 2026-02-01, bytes: 9M}]";
    for (peaks, words) in [
        (three, "the peaks of 3 days, 2026-01-01 to 2026-03-01."),
        (
            "peaks: [{date: 2026-03-01, bytes: 9M}]",
            "the peaks of 2026-03-01.",
        ),
        ("observed_peak: 9M", "an undated peak"),
        ("peaks: []", "no subscription has a peak yet"),
    ] {
        let folder = Folder::with(&measured(peaks, "basis: measured"));
        assert_has(&unwrapped(&folder.ok("check s.yaml")), &[words]);
    }
}

#[test]
fn a_peak_that_the_inputs_cannot_explain_is_named_as_the_cause() {
    let peaks = "peaks: [{date: 2026-01-01, bytes: 9M}, {date: 2026-02-01, bytes: 9G}]";
    let report = unwrapped(&Folder::with(&measured(peaks, "")).run("check s.yaml").out);
    assert_has(
        &report,
        &["observed-above-formula", "subscriptions[1].peaks[1].bytes"],
    );
    assert!(!report.contains(", where "), "{report}");
}

#[test]
fn a_peak_from_before_a_commit_every_is_explained() {
    // TWO's total is 523,600,000 without it, and its backlog 47,600,000.
    let is_explained = |peak: u64| {
        let yaml = measured(&format!("observed_peak: {peak}"), "")
            .replace("concurrency: 100", "concurrency: 100\n    commit_every: 10");
        !codes(&plan(&yaml)).contains(&"observed-above-formula")
    };
    assert_eq!([571_200_000, 571_200_001].map(is_explained), [true, false]);
}
