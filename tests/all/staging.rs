use std::sync::Arc;

use proptest::prelude::*;
use stageplan::plan::{Diff, Topic, evaluate};
use stageplan::quantity::{Bytes, Count};
use stageplan::scenario::{
    Basis, Cap, Change, Configured, ObservedPeak, Peak, PeakSource, Rows, Scenario, SubscriptionId,
    Table, UnitId, UnitOfRecovery,
};
use stageplan::staging::{MonthsLeft, Remedy, fit};

use crate::support::random::{seeded, workload};
use crate::support::{assert_has, codes, plan, scenario, shipped, shipped_with};

fn required(scenario: &Scenario) -> u64 {
    evaluate(scenario).unwrap().staging.unwrap().required.0
}

/// IBM's example, which leaves out the backlog unless `more` says otherwise.
pub fn example_with(more: &str) -> String {
    let example = shipped("worked-example");
    let (before, rest) = example.split_once("staging:\n").unwrap();
    let example = format!("{before}{}", rest.split_once('\n').unwrap().1);
    match more {
        _ if more.contains("cover_backlog") => example + more,
        _ if more.contains("staging: {") => {
            example + &more.replace("staging: {", "staging: {cover_backlog: false, ")
        }
        _ => format!("{example}{more}\nstaging: {{cover_backlog: false}}\n"),
    }
}

#[test]
fn ibms_worked_example_comes_out() {
    let staging = plan(&shipped("worked-example")).staging.unwrap();
    let volumes: Vec<_> = staging
        .units
        .iter()
        .map(|unit| unit.volumes.change_volume.0)
        .collect();
    assert_eq!(volumes, [444_000, 4_760_000, 3_088_000]);
    assert_eq!(
        (staging.total_change_volume.0, staging.estimate.bytes.0),
        (575_400_000, 575_400_000)
    );
    assert_eq!(staging.keyword.to_string(), "MAXSUBSCRSTAGESIZE=(600M,10)");
    assert_eq!(staging.spaces[SubscriptionId(0)].backlog().0, 47_600_000);
    assert_eq!(
        (staging.auxiliary.slots.0, staging.auxiliary.cylinders.0),
        (468_264, 2602)
    );
}

#[test]
fn an_overflow_is_an_error_at_its_cause() {
    let huge = shipped_with(
        "worked-example",
        &[("concurrency: 100", "concurrency: 9000000000000")],
    );
    assert_has(
        &evaluate(&scenario(&huge)).unwrap_err().to_string(),
        &["units_of_recovery[1].concurrency", "overflow"],
    );
}

#[test]
fn the_estimate_shows_what_each_factor_takes_off() {
    let staging = plan(
        "tables: [{name: T, record_length: 720, filtered_percent: 20}]
units_of_recovery: [{name: U, concurrency: 9, average_percent: 50, changes: [{table: T, inserts: 1}]}]
staging: {clumping_percent: 0, cover_backlog: false}",
    )
    .staging
    .unwrap();
    let estimate = staging.estimate;
    let parts = [
        estimate.saved_by_filters,
        estimate.saved_by_average,
        estimate.saved_by_spread,
        estimate.bytes,
    ];
    assert_eq!(
        (parts.map(|bytes| bytes.0), staging.required.0),
        ([1800, 3600, 1600, 2000], 9000)
    );
}

#[test]
fn growth_says_when_the_configured_size_runs_out() {
    let months_left = |options: &str| {
        let plan = plan(&example_with(&format!("staging: {{{options}}}")));
        plan.staging.unwrap().months_left(&plan.scenario)
    };
    assert_eq!(
        months_left("configured: 1150.8M, growth_percent_per_year: 100"),
        Some(MonthsLeft::Months(Count(12)))
    );
    assert_eq!(
        months_left("configured: 2G, growth_percent_per_year: 20"),
        Some(MonthsLeft::Months(Count(81)))
    );
    assert_eq!(
        (months_left("configured: 1M"), months_left("configured: 2G")),
        (Some(MonthsLeft::AlreadyTooSmall), None)
    );
}

#[test]
fn each_staging_finding_arises_when_it_should() {
    let cases: [(&str, &[&str]); 7] = [
        ("", &["default-suffices"]),
        (
            "staging: {configured: 500M, cover_backlog: true}",
            &["configured-too-small", "default-suffices"],
        ),
        (
            "staging: {configured: 600M}",
            &["backlog-not-covered", "default-suffices"],
        ),
        ("staging: {headroom_percent: 300}", &["default-too-small"]),
        (
            "subscriptions: [{name: S, tables: ['*'], observed_peak: 623000000}]",
            &["default-suffices"],
        ),
        (
            "subscriptions: [{name: S, tables: ['*'], observed_peak: 623000001}]",
            &["observed-above-formula", "default-suffices"],
        ),
        (
            "subscriptions: [{name: S, tables: [TABLE_1, 'x*']}]\nstaging: {cover_backlog: true}",
            &[
                "pattern-matches-nothing",
                "table-not-subscribed",
                "default-suffices",
            ],
        ),
    ];
    for (more, expected) in cases.iter() {
        assert_eq!(codes(&plan(&example_with(more))), *expected, "{more}")
    }
    let with_commits = |rows: &str| {
        codes(&plan(&shipped_with(
            "worked-example",
            &[("concurrency: 100", rows)],
        )))
    };
    assert!(
        with_commits("concurrency: 100\n    commit_every: 999").contains(&"assumes-commit-change")
    );
    assert!(
        !with_commits("concurrency: 100\n    commit_every: 1000")
            .contains(&"assumes-commit-change")
    );
}

#[test]
fn a_size_that_is_exactly_enough_raises_nothing() {
    let unit = "{name: U, concurrency: 2, waiting: 0, changes: [{table: T, inserts: 1000000}]}";
    let exactly_2g =
        format!("tables: [{{name: T, record_length: 720}}]\nunits_of_recovery: [{unit}]\n");
    for staging in ["", "staging: {configured: 2G}"] {
        let plan = plan(&format!("{exactly_2g}{staging}"));
        assert!(plan.cautions(Topic::Staging).next().is_none());
        assert!(!codes(&plan).contains(&"default-suffices"));
    }
}

#[test]
fn fit_proposes_nothing_for_a_peak_that_the_workload_does_not_explain() {
    let plan = plan(&example_with(
        "subscriptions: [{name: S, tables: ['*'], observed_peak: 2G}]",
    ));
    let fit = fit(
        plan.workload(),
        plan.staging.as_ref().unwrap(),
        Bytes(1_000_000_000),
        &mut stageplan::quantity::unwatched,
    )
    .unwrap();
    assert_eq!(
        (fit.fits_already, fit.has_answer(), fit.observed_over),
        (false, false, vec![SubscriptionId(0)])
    );
}

/// The rules, with one entry for each row.
fn required_row_by_row(scenario: &Scenario) -> u64 {
    let options = &scenario.staging;
    let spaces: &[&[&str]] = if scenario.subscriptions.is_empty() {
        &[&["T0", "T1", "T2", "T3"]]
    } else {
        &[&["T0", "T1"], &["T1", "T2", "T3"]]
    };
    let of_space = |tables: &&[&str]| {
        let mut held = 0;
        let mut backlog = 0;
        for unit in scenario.units_of_recovery.iter() {
            let mut rows = Vec::new();
            for change in unit
                .changes
                .iter()
                .filter(|change| tables.contains(&change.table.as_str()))
            {
                let image = 280
                    + scenario
                        .tables
                        .iter()
                        .find(|table| table.name == change.table)
                        .unwrap()
                        .record_length
                        .0;
                rows.extend(
                    (0..change.inserts.0 + change.deletes.0)
                        .map(|_| image)
                        .chain((0..change.updates.0).map(|_| 2 * image)),
                );
            }
            rows.sort_unstable();
            let volume: u64 = rows
                .iter()
                .rev()
                .take(unit.commit_every.map_or(usize::MAX, |rows| rows.0 as usize))
                .sum();
            let completed = options.groups().0 * volume;
            let concurrency = unit.concurrency.0;
            let retained = completed.min(concurrency * (rows.iter().sum::<u64>() - volume));
            held += concurrency * volume + retained;
            backlog = backlog.max(
                if unit.waiting != Some(Count::ZERO) && concurrency > 0 && options.cover_backlog {
                    let waiting = unit
                        .waiting
                        .map_or(1000, |waiting| waiting.0.max(concurrency))
                        * options.groups().0.div_ceil(10);
                    (completed - retained).min(waiting * rows.iter().sum::<u64>())
                } else {
                    0
                },
            );
        }
        ((held + backlog) * (100 + options.headroom().thousandths / 1000)).div_ceil(100)
    };
    spaces.iter().map(of_space).max().unwrap()
}

fn with(scenario: &Scenario, remedies: &[Remedy]) -> Scenario {
    let mut draft = scenario.clone();
    for remedy in remedies.iter() {
        remedy.apply(&mut draft);
    }
    draft
}

fn one_more(remedy: Remedy) -> Remedy {
    match remedy {
        Remedy::CommitEvery(unit, rows) => Remedy::CommitEvery(unit, Count(rows.0 + 1)),
        Remedy::Concurrency(unit, most) => Remedy::Concurrency(unit, Count(most.0 + 1)),
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_size_equals_a_row_by_row_count(scenario in workload()) {
        prop_assert_eq!(required(&scenario), required_row_by_row(&scenario));
    }

    #[test]
    fn more_load_never_needs_less(
        mut scenario in workload(),
        which in 0..9usize,
        peaks in prop::collection::vec((1..3_000_000u64, 0..3usize), 1..4),
        cap in 1..3_000_000u64,
        is_measured in any::<bool>(),
        row in 0..60usize,
        more in 1..50u64,
    ) {
        let size = Cap(Bytes(cap));
        scenario.staging.configured = Some(Configured { size, groups: None });
        scenario.staging.basis = if is_measured { Basis::Measured } else { Basis::Formula };
        for (at, &(bytes, source)) in peaks.iter().enumerate() {
            let subscriptions = scenario.listed_subscriptions();
            let count = subscriptions.len();
            subscriptions[at % count].record(Peak {
                bytes: ObservedPeak(Bytes(bytes)),
                source: [PeakSource::Status, PeakSource::Replay, PeakSource::Import][source],
                ..Peak::default()
            });
        }
        let mut heavier = scenario.clone();
        let unit = row % scenario.units_of_recovery.len();
        let place = match [
            Change::INSERTS,
            Change::UPDATES,
            Change::DELETES,
            UnitOfRecovery::CONCURRENCY,
            UnitOfRecovery::COMMIT_EVERY, UnitOfRecovery::WAITING, Table::RECORD_LENGTH,
            Peak::BYTES, Peak::BYTES][which]
        {
            key if which < 3 => Rows::Changes(UnitId(unit)).at(0, key),
            key if which < 6 => Rows::Units.at(unit, key),
            key if which < 7 => Rows::Tables.at(row % 4, key),
            key => Rows::Peaks(SubscriptionId(0)).at(0, key),
        };
        let step = if place.key == Peak::BYTES { 40_000 * more } else { more };
        if let Some(thousandths) = scenario.value(place).and_then(|value| value.magnitude()) {
            heavier.set(place, &(thousandths as u64 / 1000 + step).to_string()).unwrap();
        }
        let [before, after] =
            [scenario, heavier].map(|scenario| evaluate(&scenario).unwrap().staging.unwrap());
        prop_assert!(
            after.required >= before.required && after.recommended() >= before.recommended()
        );
        prop_assert!(after.recommended() >= after.required);
    }

    #[test]
    fn each_answer_of_fit_fits_and_one_more_does_not(
        scenario in workload(),
        percent in 1..100u64,
    ) {
        let plan = evaluate(&scenario).unwrap();
        let budget = required(&scenario) * percent / 100;
        let fit = fit(
            plan.workload(),
            plan.staging.as_ref().unwrap(),
            Bytes(budget), &mut stageplan::quantity::unwatched).unwrap();
        let fits = |remedies: &[Remedy]| required(&with(&scenario, remedies)) <= budget;
        for remedy in fit.single_remedies() {
            prop_assert!(fits(&[remedy]) && !fits(&[one_more(remedy)]), "{remedy:?}");
        }
        let splittable = fit.alone.keys().filter(|&at| scenario[at].splittable);
        let every_row: Vec<_> = splittable
            .map(|at| Remedy::CommitEvery(at, Count(1)))
            .collect();
        for (at, alone) in fit.alone.iter_enumerated() {
            let least = Remedy::CommitEvery(at, Count(1));
            prop_assert_eq!(
                alone.commit_every.is_some(),
                every_row.contains(&least) && fits(&[least])
            );
            prop_assert_eq!(
                alone.concurrency.is_some(),
                fits(&[Remedy::Concurrency(at, Count(1))])
            );
        }
        prop_assert_eq!(fit.combined.is_some(), fits(&every_row));
        let combined = fit.combined_remedies();
        prop_assert_eq!(fits(&combined), fit.combined.is_some());
        let every_hundred = every_row.iter().filter_map(|&remedy| match remedy {
            Remedy::CommitEvery(at, _)
                if scenario[at].commit_every.is_none_or(|rows| rows.0 > 100) =>
            {
                Some(Remedy::CommitEvery(at, Count(100)))
            }
            _ => None,
        });
        if fits(&Vec::from_iter(every_hundred)) {
            prop_assert!(
                fit.combined
                    .iter()
                    .flatten()
                    .all(|commits| commits.every.0 >= 100)
            );
        }
        for &remedy in &combined {
            prop_assert!(
                !fits(&[&combined[..], &[one_more(remedy)]].concat()),
                "{remedy:?}"
            );
        }
    }

    #[test]
    fn the_units_explain_a_change_of_size(
        mut old in workload(),
        mut new in workload(),
    ) {
        for scenario in [&mut old, &mut new] {
            scenario.staging = Default::default();
            scenario.subscriptions = Arc::default();
        }
        let diff = Diff::between(&evaluate(&old).unwrap(), &evaluate(&new).unwrap());
        let explained: i128 = diff.units.iter().map(|unit| unit.in_the_size.0).sum();
        prop_assert_eq!(
            explained,
            i128::from(required(&new)) - i128::from(required(&old))
        );
    }
}

#[test]
fn the_last_tenth_below_the_cap_is_noted() {
    let is_near = |rows: u64| {
        let unit = format!(
            "{{name: U, concurrency: 1, waiting: 0, changes: [{{table: T, inserts: {rows}}}]}}"
        );
        let plan = plan(&format!(
            "tables: [{{name: T, record_length: 720}}]\nunits_of_recovery: [{unit}]\nstaging: \
             {{configured: 1100K}}"
        ));
        (
            plan.staging.as_ref().unwrap().required.0,
            codes(&plan).contains(&"near-cap"),
        )
    };
    for rows in [449, 450, 451, 500, 501, 990, 991, 1100, 1101] {
        let (required, is_near) = is_near(rows);
        assert_eq!(
            is_near,
            (990_001..=1_100_000).contains(&required),
            "{required}"
        );
    }
}

#[test]
fn the_estimate_filters_the_rows_of_one_commit() {
    let plan = plan(
        "tables: [{name: T, record_length: 720, filtered_percent: 20}]
units_of_recovery:
- {name: U, concurrency: 1, commit_every: 5, changes: [{table: T, inserts: 50}]}",
    );
    assert_eq!(plan.staging.unwrap().estimate.saved_by_filters, Bytes(1000));
}

#[test]
fn a_size_that_is_exactly_enough_lasts_no_whole_month() {
    let months = |configured: &str| {
        let staging = format!("staging: {{configured: {configured}, growth_percent_per_year: 20}}");
        let plan = plan(&example_with(&staging));
        plan.staging.unwrap().months_left(&plan.scenario).unwrap()
    };
    assert_eq!(months("575.4M"), MonthsLeft::Months(Count(0)));
    assert_eq!(["1M", "2G"].map(|size| months(size).months().0), [0, 81]);
}

#[test]
fn the_headroom_is_no_units_part_of_a_difference() {
    let with_concurrency = |concurrency| {
        plan(
            &example_with("staging: {headroom_percent: 10}")
                .replace("concurrency: 100", concurrency),
        )
    };
    let diff = Diff::between(
        &with_concurrency("concurrency: 100"),
        &with_concurrency("concurrency: 101"),
    );
    assert_eq!((diff.required.0, diff.other.0), (5_236_000, 476_000));
}

#[test]
fn waiting_limits_the_backlog_and_grows_with_each_ten_groups() {
    let backlog = |keys: &str, groups: u64| {
        let plan = plan(&format!(
            "tables: [{{name: T, record_length: 720}}]
units_of_recovery: [{{name: U, concurrency: 1, {keys} changes: [{{table: T, inserts: 100}}]}}]
staging: {{cover_backlog: true, completed_groups: {groups}}}"
        ));
        plan.staging.unwrap().deciding_space().backlog().0
    };
    assert_eq!(backlog("", 10), 1_000_000);
    assert_eq!(backlog("waiting: 2,", 10), 200_000);
    assert_eq!(backlog("waiting: 2,", 1), 100_000);
    assert_eq!(backlog("waiting: 2,", 11), 400_000);
    assert_eq!(backlog("waiting: 30,", 10), 1_000_000);
    // Two more runs still fit in ten groups when each commits twice, but not when it commits often.
    assert_eq!(backlog("waiting: 2, commit_every: 50,", 10), 200_000);
    assert_eq!(backlog("waiting: 2, commit_every: 5,", 10), 0);
}

#[test]
fn the_backlog_counts_by_default() {
    let staging = plan(&example_with("# No cover_backlog is given."))
        .staging
        .unwrap();
    assert_eq!(staging.required, Bytes(623_000_000));
    assert_eq!(
        [staging.keyword, staging.formula_keyword].map(|own| own.values()),
        ["(650M,10)", "(600M,10)"]
    );
}

#[test]
fn waiting_counts_as_at_least_the_concurrency_unless_it_is_0() {
    let backlog = |waiting: u64| {
        let plan = plan(&format!(
            "tables: [{{name: T, record_length: 720}}]
units_of_recovery: [{{name: U, concurrency: 4, waiting: {waiting}, changes: [{{table: T, inserts: 1}}]}}]"
        ));
        plan.staging.unwrap().deciding_space().backlog().0
    };
    assert_eq!([0, 1, 4, 5].map(backlog), [0, 4000, 4000, 5000]);
}

#[test]
fn a_mark_near_the_cap_or_above_it_counts_as_at_least_twice_the_cap() {
    let required = |mark: u64| {
        let plan = plan(&format!(
            "tables: []
subscriptions: [{{name: A, tables: [], observed_peak: {mark}}}, {{name: B, tables: [], observed_peak: 90000}}]
staging: {{configured: 4000}}"
        ));
        plan.staging.unwrap().spaces[SubscriptionId(0)].required().0
    };
    assert_eq!(
        [3919, 3920, 4500, 8001].map(required),
        [3919, 8000, 8000, 8001]
    );
}

#[test]
fn a_change_in_the_backlog_is_credited_to_the_unit_that_caused_it() {
    let with_purge = |concurrency: u64| {
        plan(&format!(
            "tables: [{{name: T, record_length: 720}}]
units_of_recovery:
- {{name: PURGE, concurrency: {concurrency}, changes: [{{table: T, deletes: 100}}]}}
- {{name: OTHER, concurrency: 1, changes: [{{table: T, deletes: 10}}]}}"
        ))
    };
    for (old, new, moved) in [(1, 0, -1_000_000), (0, 1, 1_000_000)] {
        let diff = Diff::between(&with_purge(old), &with_purge(new));
        let parts = Vec::from_iter(
            diff.units
                .iter()
                .map(|unit| (unit.name.as_str(), unit.in_the_size.0)),
        );
        assert_eq!((parts, diff.other.0), (vec![("PURGE", moved)], 0));
    }
}
