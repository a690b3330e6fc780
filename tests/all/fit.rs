//! Which of the answers that fit a budget is advised. That each one fits is a property, in
//! `staging.rs`.

use stageplan::quantity::{Bytes, Count};
use stageplan::scenario::UnitId;
use stageplan::staging::{self, Fit, Remedy};

use crate::support::{Folder, plan};

/// Units U0, U1 and so on, each with its concurrency and its rows of 1,000 bytes. A unit that
/// commits every N rows holds (concurrency + 1) x N of them.
fn workload(units: &[(u64, u64)], more: &str) -> String {
    let mut yaml = String::from("tables: [{name: T, record_length: 720}]\nunits_of_recovery:\n");
    for (at, (concurrency, rows)) in units.iter().enumerate() {
        yaml += &format!(
            "- {{name: U{at}, concurrency: {concurrency}, \
             changes: [{{table: T, inserts: {rows}}}]}}\n"
        );
    }
    yaml + "staging: {completed_groups: 1, cover_backlog: false}\n" + more
}

fn fit(yaml: &str, budget_in_rows: u64) -> Fit {
    let plan = plan(yaml);
    let staging = plan.staging.as_ref().unwrap();
    staging::fit(
        plan.workload(),
        staging,
        Bytes(budget_in_rows * 1000),
        &mut stageplan::quantity::unwatched,
    )
    .unwrap()
}

fn commits(unit: usize, rows: u64) -> Remedy {
    Remedy::CommitEvery(UnitId(unit), Count(rows))
}

#[test]
fn of_two_units_that_fit_alone_the_rarer_commits_are_advised() {
    let fit = fit(&workload(&[(10, 1000), (1, 8000)], ""), 15_000);
    assert_eq!(fit.combined_remedies(), [commits(1, 2500)]);
}

#[test]
fn the_largest_units_are_split_and_share_the_budget() {
    let units = [
        (1, 3000),
        (1, 3000),
        (1, 3000),
        (1, 3000),
        (1, 9000),
        (1, 9000),
    ];
    let fit = fit(&workload(&units, ""), 16_000);
    assert_eq!(
        fit.combined_remedies(),
        [commits(4, 1000), commits(5, 1000)]
    );
}

#[test]
fn what_a_unit_holds_in_a_subscription_that_fits_does_not_count_against_it() {
    let units = [(1, 3000), (1, 3000), (1, 9000), (1, 9000)];
    let subscriptions = "subscriptions: [{name: OVER, tables: [T]}, {name: FITS, tables: [V]}]";
    let yaml = workload(&units, subscriptions)
        .replace("720}", "720}, {name: V, record_length: 7720}")
        .replace("3000}", "3000}, {table: V, inserts: 800}");
    assert_eq!(
        fit(&yaml, 14_000).combined_remedies(),
        [commits(2, 2000), commits(3, 2000)]
    );
}

#[test]
fn very_frequent_commits_are_advised_only_if_nothing_else_fits() {
    let two_units = workload(&[(1, 1000), (1, 1000)], "");
    assert_eq!(
        fit(&two_units, 1100).single_remedies(),
        [commits(0, 50), commits(1, 50)]
    );
    assert_eq!(fit(&two_units, 1100).advisable_remedies(), []);
    let one_unit = workload(&[(1, 1000)], "");
    assert_eq!(fit(&one_unit, 100).advisable_remedies(), [commits(0, 50)]);
}

#[test]
fn a_peak_that_equals_the_budget_is_not_over_it() {
    let peak = "subscriptions: [{name: S, tables: [T], observed_peak: 500000}]";
    let yaml = workload(&[(1, 1000)], peak);
    assert_eq!(
        [499, 500].map(|rows| fit(&yaml, rows).observed_over.len()),
        [1, 0]
    );
    assert_eq!(
        Folder::with(&yaml).json("fit s.yaml --budget 500K")["budget_bytes"],
        500_000
    );
}
