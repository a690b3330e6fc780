//! A tight model from a log: never under, tight, and stable.

use std::path::PathBuf;
use std::sync::Arc;

use proptest::prelude::*;
use stageplan::import::log::{self, Logs};
use stageplan::import::{self, Sources};
use stageplan::plan::{Plan, evaluate, period_conflicts};
use stageplan::quantity::{Count, unwatched};
use stageplan::scenario::Scenario;
use stageplan::staging::Replay;

use crate::support::random::seeded;
use crate::support::site::Site;
use crate::support::{Folder, assert_has, scenario};
use crate::traces::unpacked;

fn imported(into: &Scenario, paths: &[PathBuf], slack: u64) -> Scenario {
    let sources = Sources {
        paths: paths.into(),
        slack: Some(Count(slack)),
        ..Sources::default()
    };
    let mut scenario = into.clone();
    let imported = import::all(&sources, into, &mut unwatched).unwrap();
    imported.edit.apply(&mut scenario);
    scenario
}

/// The plan of the units alone, with no measured peaks, and its replay of some logs.
fn replayed(scenario: &Scenario, files: &[PathBuf]) -> (Plan, Replay) {
    let mut scenario = scenario.clone();
    for subscription in Arc::make_mut(&mut scenario.subscriptions) {
        subscription.peaks = Arc::default();
    }
    let plan = evaluate(&scenario).unwrap();
    let logs = Logs {
        files: files.into(),
        ..Logs::default()
    };
    let replay = log::replay(&logs, &plan, &mut unwatched).unwrap();
    (plan, replay)
}

fn without_logs(site: &Site, folder: &Folder, options: &str) -> Scenario {
    let files = [
        folder.write("t", site.tables()),
        folder.write("s", site.subscriptions()),
    ];
    imported(
        &scenario(&format!("tables: []\nstaging: {{{options}}}")),
        &files,
        0,
    )
}

fn logs_of(site: &Site, folder: &Folder, days: impl Iterator<Item = u64>) -> Vec<PathBuf> {
    days.map(|day| folder.write(&day.to_string(), site.log(day)))
        .collect()
}

const OPTIONS: [&str; 6] = [
    "cover_backlog: true, target_lag_minutes: 60",
    "cover_backlog: true, target_lag_minutes: 5, completed_groups: 2",
    "cover_backlog: true, target_lag_minutes: 240, completed_groups: 30",
    "cover_backlog: true",
    "target_lag_minutes: 20",
    "",
];

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_series_of_imports_is_never_under_and_stable(
        seeds in any::<[u32; 2]>(),
        options in prop::sample::select(&OPTIONS[..]),
        slack in prop::sample::select(vec![0, 30]),
        series in prop::collection::vec((0..10u64, 1..3u64), 1..4),
    ) {
        let folder = Folder::new();
        let site = Site::new(seeds[0].into());
        let mut scenario = without_logs(&site, &folder, options);
        let mut so_far = Vec::new();
        for (first, days) in series {
            let logs = logs_of(&site, &folder, first..first + days);
            scenario = imported(&scenario, &logs, slack);
            so_far.push(logs);
        }
        // Later the same plans and jobs do other work, at other times.
        let changed = Site::new(seeds[1].into());
        if changed.tables().lines().count() <= site.tables().lines().count() {
            so_far.push(logs_of(&changed, &folder, 20..21));
            scenario = imported(&scenario, &so_far[so_far.len() - 1], slack);
        }
        for logs in &so_far {
            let (plan, replay) = replayed(&scenario, logs);
            prop_assert!(period_conflicts(&plan, &replay).is_empty());
            for (space, real) in plan.staging.unwrap().spaces.iter().zip(replay.subscriptions()) {
                let peak = if scenario.staging.covers_backlog() { real.with_backlog } else { real.peak.held };
                prop_assert!(space.required >= peak, "{}", real.name);
            }
            prop_assert!(imported(&scenario, logs, slack) == scenario);
        }
        prop_assert!(scenario.units_of_recovery.len() <= 100 && scenario.periods.len() <= 25);
    }
}

/// The method has choices that no rule fixes. This shows when a change to one moves a size.
#[test]
fn made_up_sites_keep_their_sizes() {
    let mut lines = String::new();
    for (seed, options) in (0..18).zip(OPTIONS.iter().cycle()) {
        let (folder, site) = (Folder::new(), Site::new(seed));
        let mut scenario = without_logs(&site, &folder, options);
        for days in [0..2, 2..5] {
            scenario = imported(&scenario, &logs_of(&site, &folder, days), 30);
            let plan = evaluate(&scenario).unwrap();
            let names = scenario.units().map(|(_, unit)| unit.name.as_str().len());
            lines += &format!(
                "site {seed}: {} required, {} in all, {} periods, {} units with {} letters\n",
                plan.required(),
                plan.staging.as_ref().unwrap().total_change_volume,
                scenario.periods.len(),
                scenario.units_of_recovery.len(),
                names.sum::<usize>()
            );
        }
    }
    insta::assert_snapshot!(lines);
}

#[test]
#[ignore = "it measures, for docs/method.md"]
fn how_tight_the_model_is_on_made_up_sites() {
    let mut percents = Vec::new();
    for seed in 0..100 {
        let (folder, site) = (Folder::new(), Site::new(seed));
        let logs = logs_of(&site, &folder, 0..5);
        let scenario = imported(&without_logs(&site, &folder, OPTIONS[0]), &logs, 30);
        let (plan, replay) = replayed(&scenario, &logs);
        percents.push((
            100 * plan.required().0 / replay.largest_with_backlog().0,
            seed,
        ));
    }
    percents.sort_unstable();
    println!("{percents:?}");
    assert!(percents[0].0 >= 100 && percents[50].0 <= 160);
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
        let suggests = folder
            .ok("import log log --into s.yaml")
            .contains("--tight --replace");
        assert_eq!(suggests, name != "tpcb");
        folder.ok("import log log --into s.yaml --tight --replace");
        let required = folder.json("export s.yaml")["staging"]["required_bytes"]
            .as_u64()
            .unwrap();
        let peak = folder.json("replay s.yaml log")["peak_bytes"]
            .as_u64()
            .unwrap();
        assert!(
            (peak..=3 * peak).contains(&required),
            "{name}: {required} for {peak}"
        );
    }
}

pub fn sample_site() -> Folder {
    let folder = Folder::new();
    folder.copy_folder("scenarios/site", "site");
    folder
}

#[test]
fn the_sample_site_gets_units_and_periods_that_a_dba_would_name() {
    let folder = sample_site();
    let summary = folder.ok("import all site --into s.yaml");
    assert_has(
        &summary,
        &[
            "29 units and 13 periods",
            "README.md: passed over: a document",
            "(7500M,10)",
        ],
    );
    assert!(summary.lines().count() <= 20);
    let text = folder.read("s.yaml");
    assert_has(
        &text,
        &[
            "name: DSNTEP2/MECIF20",
            "\"22:40-23:35\"",
            "headroom_percent: 25    #",
            "from: 2026-09-28, to: 2026-10-02",
        ],
    );
    assert!(!text.contains("POOL"));
    let required = folder.json("export s.yaml")["staging"]["required_bytes"]
        .as_u64()
        .unwrap();
    assert!(required * 100 / 125 <= 3_930_276_905 * 16 / 10);
}

#[test]
fn what_a_person_wrote_or_renamed_survives_even_a_replace() {
    let folder = sample_site();
    folder.ok("import all site --into s.yaml");
    let own = "units_of_recovery:\n  - {name: Planned, concurrency: 1, changes: [{table: GL.TGL01, inserts: 5}]}\n";
    let edited = folder
        .read("s.yaml")
        .replace("DSNTEP2/MECIF20", "Month end")
        .replace("\"12:00-14:42\", units", "Lunch, units")
        .replace("units_of_recovery:\n", own);
    folder.write("s.yaml", &edited);
    folder.ok("import all site --into s.yaml");
    assert_eq!(folder.read("s.yaml"), edited);
    folder.ok("import all site/logs/2026-09-28.csv.gz --into s.yaml --replace");
    let text = folder.read("s.yaml");
    assert_has(
        &text,
        &[
            "name: Month end",
            "name: Lunch",
            "name: Planned",
            "to: 2026-09-28",
        ],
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
        stageplan import log site/logs/2026-09-29.csv.gz --tight --into a.yaml
        stageplan import log - --tight --into b.yaml < site/logs/2026-09-29.csv.gz",
    );
    assert_has(&ran.out, &["DSNTEP2/PD"]);
    assert_eq!(folder.read("a.yaml"), folder.read("b.yaml"));
}
