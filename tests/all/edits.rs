//! An edit gives one size, whether it is typed, applied or tried as a what-if.

use serde_json::Value;
use stageplan::scenario::{Change, Rows, Subscription, SubscriptionId, UnitId, UnitOfRecovery};

use crate::support::screen::Screen;
use crate::support::{Folder, assert_has, codes, plan, unwrapped};

/// The job holds 1 GB, and the units 3 GB with their backlog.
fn site(peak: &str, more: &str) -> String {
    format!(
        "version: 3
tables: [{{name: A, record_length: 720}}, {{name: B, record_length: 720}}]
units_of_recovery:
- {{name: JOB, concurrency: 1, waiting: 2, in_log: {{plan: JOB}}, changes: [{{table: A, inserts: 1000000}}]}}
subscriptions: [{{name: S, tables: [A, B], peaks: [{{date: 2026-09-30, {peak}}}]}}]
staging: {{cover_backlog: true}}
{more}"
    )
}

const REPLAYED: &str = "bytes: 2000000000, source: import";

/// The required bytes with one step tried, which must be the same once it is applied.
fn tried_and_applied(peak: &str, step: &str) -> Value {
    let folder = Folder::with(&site(
        peak,
        &format!("what_ifs: [{{name: W, steps: [{{{step}}}]}}]"),
    ));
    let tried = folder.json("what-if s.yaml")["what_ifs"][0]["required_bytes"].clone();
    folder.ok("what-if s.yaml --apply W");
    assert_eq!(
        folder.json("export s.yaml")["staging"]["required_bytes"],
        tried
    );
    tried
}

#[test]
fn a_peak_that_an_import_recorded_is_no_floor() {
    let base = plan(&site(REPLAYED, ""));
    for (step, place, text, required) in [
        (
            "commit_every: 1000",
            UnitId(0).at(UnitOfRecovery::COMMIT_EVERY),
            "1000",
            11_000_000,
        ),
        (
            "rows_percent: 10",
            Rows::Changes(UnitId(0)).at(0, Change::INSERTS),
            "100000",
            300_000_000,
        ),
    ] {
        assert_eq!(
            tried_and_applied(REPLAYED, &format!("units: [JOB], {step}")),
            required
        );
        let typed = base.with(|draft| draft.type_into(&[place], text)).unwrap();
        assert_eq!(typed.required().0, required);
        assert!(!codes(&typed).contains(&"observed-above-formula"));
    }
}

#[test]
fn a_mark_and_a_replayed_peak_are_floors() {
    let step = "units: [JOB], commit_every: 1000";
    assert_eq!(
        tried_and_applied("bytes: 1500000000, source: status", step),
        1_500_000_000u64
    );
    assert_eq!(
        tried_and_applied("bytes: 2000000000, source: replay", step),
        2_000_000_000u64
    );
}

#[test]
fn what_fit_writes_is_within_its_budget() {
    for covers in ["true", "false"] {
        let folder = Folder::with(&site(REPLAYED, "").replace("true", covers));
        assert_eq!(
            folder.json("fit s.yaml --budget 1500M")["observed_peaks_over_budget"],
            serde_json::json!([])
        );
        folder.ok("fit s.yaml --budget 1500M --write");
        let required = plan(&folder.read("s.yaml")).required().0;
        assert!(
            (1_000_000_000..=1_500_000_000).contains(&required),
            "{required}"
        );
    }
}

#[test]
fn units_lose_their_waiting_when_a_subscription_is_added_or_loses_a_table() {
    assert_eq!(
        tried_and_applied(REPLAYED, "tables: [B], from: S, to: NEW"),
        11_000_000_000u64
    );
    let folder = Folder::with(&site(REPLAYED, ""));
    let mut screen = Screen::open(&folder.path("s.yaml"));
    screen
        .press("]")
        .paste("Name\tTables\nS\tA\n")
        .shows(&["JOB lost it", "11.0 GB"]);
    folder.write("more.csv", "subscription,table\nNEW,A\n");
    assert_has(
        &unwrapped(&folder.ok("import subscriptions more.csv --into s.yaml")),
        &["JOB lost it"],
    );
    assert_eq!(plan(&folder.read("s.yaml")).required().0, 11_000_000_000);
    let renamed = plan(&site(REPLAYED, ""))
        .with(|draft| draft.type_into(&[SubscriptionId(0).at(Subscription::NAME)], "T"));
    assert_eq!(renamed.unwrap().required().0, 3_000_000_000);
}

#[test]
fn a_confirmed_commit_is_a_fact_until_a_plan_changes_it() {
    let yaml = site(REPLAYED, "").replace("waiting: 2,", "commit_every: 100000, confirmed: true,");
    assert!(!codes(&plan(&yaml)).contains(&"assumes-commit-change"));
    let folder = Folder::with(&yaml);
    folder.ok("fit s.yaml --budget 500M --write");
    assert!(codes(&plan(&folder.read("s.yaml"))).contains(&"assumes-commit-change"));
}
