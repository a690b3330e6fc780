//! The one-page change request, and the other exports that must stay short.

use crate::support::shipped_with;
use std::collections::BTreeSet;

use crate::support::{Folder, assert_has, shipped, unwrapped};

#[test]
fn the_banks_request_reads_as_it_should_and_opens_the_report() {
    let folder = Folder::with(&shipped("bank"));
    let request = folder.ok("export s.yaml --brief");
    insta::assert_snapshot!(request);
    let (_, page) = request.split_once("\n\n").unwrap();
    let page = page.strip_suffix("\nExported from stageplan.\n").unwrap();
    assert_has(&folder.ok("export s.yaml"), &[page]);
    for format in ["markdown", "html"] {
        assert_has(
            &folder.ok(&format!("export s.yaml --brief --format {format}")),
            &["MECIF03", "Back out", "2026-01-02"],
        );
    }
    assert_has(
        &folder.refused("export s.yaml --brief --format json"),
        &["text, markdown or html"],
    );
}

#[test]
fn a_what_ifs_request_says_what_it_assumes() {
    let folder = Folder::with(&shipped("bank").replace("Month end doubles", "Twice"));
    assert_has(
        &unwrapped(&folder.ok("export s.yaml --brief --what-if twice")),
        &["if: Twice", "ME*: 200% of the rows", "(5G,10)"],
    );
}

/// Long names, 200 of everything, and every kind of warning at once.
pub fn troubled_estate() -> String {
    let long = "N".repeat(150);
    let rows = |row: &dyn Fn(String) -> String| {
        (0..200)
            .map(|at| row(format!("{long}{at}")))
            .collect::<String>()
    };
    let tables = rows(&|name| format!("- {{name: {name}, record_length: 30000}}\n"));
    let units = rows(&|name| {
        format!(
            "- {{name: {name}, concurrency: 90000, commit_every: 9000, changes: [{{table: \
             {name}, updates: 99999}}]}}\n"
        )
    });
    let subscriptions = rows(&|name| format!("- {{name: {name}, tables: ['*1', X{name}]}}\n"));
    let idle = "- {name: PEAK, tables: [], observed_peak: 9G}";
    let step = format!("{{units: ['*1', '{long}2', '{long}3'], rows_percent: 101}}");
    [
        format!("name: {long}\ntables:\n{tables}units_of_recovery:\n{units}"),
        format!("subscriptions:\n{subscriptions}{idle}\n"),
        "staging: {configured: 900000T, basis: measured}\n".to_owned(),
        format!("what_ifs: [{{name: W, steps: [{step}]}}]\n"),
    ]
    .concat()
}

#[test]
fn the_request_and_the_keyword_stay_short_however_large_the_estate() {
    let folder = Folder::with(&troubled_estate());
    let request = folder.ok("export s.yaml --brief --what-if W");
    assert!(request.lines().count() <= 60, "{request}");
    let config = folder.ok("export s.yaml --format config --what-if W");
    assert!(config.lines().count() <= 15, "{config}");
    let check: serde_json::Value =
        serde_json::from_str(&folder.run("check s.yaml --format json").out).unwrap();
    let codes: BTreeSet<&str> = check["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|finding| finding["code"].as_str().unwrap())
        .collect();
    assert!(codes.len() >= 5);
    assert_has(&config, &Vec::from_iter(codes.iter().copied()));
    assert!(!request.contains('`'), "{request}");
    assert_has(
        &folder.ok("export s.yaml --format html"),
        &["<details><summary>200 rows"],
    );
}

#[test]
fn the_sample_sites_size_is_a_short_sum_with_its_remedy_and_its_limits() {
    let folder = crate::support::sample_site();
    folder.ok("import all site --into s.yaml");
    let request = unwrapped(&folder.ok("export s.yaml --brief"));
    assert_has(
        &request,
        &[
            "Why DWH needs 20.9 GB",
            "+ 2 commits of DSNTEP2/PDCAR06",
            "+ 25% headroom",
            "5 days of log was 3.42 GB",
            "Covers Jobs that run late",
            "Leaves out",
        ],
    );
}

#[test]
fn a_request_from_measurements_says_that_it_covers_no_rerun() {
    let folder = Folder::with(
        "tables: []\nsubscriptions: [{name: S, tables: [], observed_peak: 3G}]\nstaging: {basis: measured}",
    );
    assert_has(
        &folder.ok("export s.yaml --brief"),
        &["+ 25% margin", "No rerun is covered"],
    );
}

#[test]
fn each_owner_has_steps_and_fewer_groups_are_offered_if_they_halve_the_size() {
    let yaml = "tables: [{name: T, record_length: 720}]
units_of_recovery: [{name: U, concurrency: 1, changes: [{table: T, deletes: 1000000}]}]
subscriptions: [{name: A, tables: [T]}, {name: B, tables: []}]";
    assert_has(
        &unwrapped(&Folder::with(yaml).ok("export s.yaml --brief")),
        &[
            "Or (5G,4) keeps fewer completed groups",
            "cost in throughput",
            "STG64LIMIT needs 22G",
            "together they require 11.0 GB",
            "Systems programmer: save CDC's JCL",
            "CDC administrator: save CHCDBMxx and CHCCFGxx",
            "Check the value in force",
            "Restore the JCL and both members",
        ],
    );
    let few_wait = yaml.replace("concurrency: 1", "concurrency: 5, waiting: 1");
    assert!(
        !Folder::with(&few_wait)
            .ok("export s.yaml --brief")
            .contains("fewer completed groups")
    );
}

#[test]
fn the_forecast_grows_the_required_bytes() {
    let folder = crate::support::sample_site();
    folder.ok("import all site --into s.yaml");
    // 20.8 GB grows 24% a year, and passes 22 GB in its fourth month.
    assert_has(
        &unwrapped(&folder.ok("export s.yaml --brief")),
        &["24% a year, DWH needs more than 22G after 3 months"],
    );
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
