//! The folders in tests/data/folders, each held to its line of expected.yaml, and the property that
//! the names and the order of the files don't matter.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::Index;
use serde::Deserialize;
use stageplan::scenario::Scenario;

use crate::support::random::seeded;
use crate::support::{Folder, import_file, read, scenario};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Expected {
    run: Option<Vec<String>>,
    peak: Option<u64>,
    total: Option<u64>,
    required: Option<u64>,
    lengths: Option<BTreeMap<String, u64>>,
    replayed: Option<u64>,
    action: Option<String>,
    cap: Option<u64>,
    /// Words that the scenario has, and words that it doesn't have. `a|b` is either.
    keeps: Option<String>,
    lacks: Option<String>,
    refusal: Option<String>,
}

/// Says what is wrong with a folder's result, if anything is.
fn fault(name: &str, expected: &Expected) -> Option<String> {
    let folder = Folder::new();
    folder.copy_folder(&format!("tests/data/folders/{name}"), "");
    let commands = expected
        .run
        .clone()
        .unwrap_or(vec!["import all site --into s.yaml".into()]);
    let (last, earlier) = commands.split_last().unwrap();
    for command in earlier {
        folder.ok(command);
    }
    let saved = || std::fs::read(folder.path("s.yaml")).ok();
    let before = saved();
    let ran = folder.run(last);
    let has_any = |text: &str, words: &str| words.split('|').any(|word| text.contains(word));
    if let Some(refusal) = &expected.refusal {
        let names_it = refusal.split(" & ").all(|words| has_any(&ran.err, words));
        return (ran.code != 2 || !names_it || saved() != before).then_some(ran.out + &ran.err);
    } else if ran.code != 0 {
        return Some(ran.err);
    }
    let is_in_scenario = |words: &String| has_any(&folder.read("s.yaml"), words);
    if !expected.keeps.iter().all(is_in_scenario) || expected.lacks.iter().any(is_in_scenario) {
        return Some(folder.read("s.yaml"));
    }
    let staging = || folder.json("export s.yaml")["staging"].clone();
    let is_near = |figure: Option<u64>, right: u64| {
        figure.is_some_and(|figure| (right..=right + right / 10).contains(&figure))
    };
    let is_right = if let Some(peak) = expected.peak {
        let spaces = staging()["subscriptions"].as_array().unwrap().clone();
        is_near(
            spaces
                .iter()
                .filter_map(|space| space["measured_peak_bytes"].as_u64())
                .max(),
            peak,
        )
    } else if let Some(total) = expected.total {
        is_near(staging()["total_change_volume"].as_u64(), total)
    } else if let Some(required) = expected.required {
        staging()["required_bytes"].as_u64() >= Some(required)
    } else if let Some(action) = &expected.action {
        staging()["action"] == *action
    } else if let Some(cap) = expected.cap {
        staging()["cap_bytes"] == cap
    } else if let Some(lengths) = &expected.lengths {
        let tables = scenario(&folder.read("s.yaml")).tables;
        lengths.iter().all(|(name, &length)| {
            tables
                .iter()
                .any(|table| (table.name.as_str(), table.record_length.0) == (name, length))
        })
    } else {
        expected
            .replayed
            .is_some_and(|bytes| ran.out.contains(&format!("\"peak_bytes\": {bytes},")))
    };
    (!is_right).then_some(ran.out)
}

#[test]
fn every_folder_gives_its_right_result() {
    let all: BTreeMap<String, Expected> =
        serde_yaml::from_str(&read("tests/data/folders/expected.yaml")).unwrap();
    assert_eq!(all.len(), 79);
    let faults = all
        .iter()
        .filter_map(|(name, expected)| Some(format!("{name}: {}", fault(name, expected)?)));
    let faults = Vec::from_iter(faults);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// A small site's files, each as its header and its rows. Some figures are in two files.
fn site_files(sizes: &[u64]) -> Vec<(&'static str, Vec<String>)> {
    let table = |at: usize| format!("S.T{}", at % 7);
    let rows = |row: &dyn Fn(usize, u64) -> String| {
        Vec::from_iter((0..).zip(sizes).map(|(at, &size)| row(at, size)))
    };
    let member = |member: usize| {
        let line = |at: usize, size: u64| {
            let time = format!("2026-09-{} 10:{at:02}:0{member}", 10 + at / 4);
            match at % 3 {
                2 => format!("{time},{member}-{},,,commit,", at / 3),
                _ => format!(
                    "{time},{member}-{},P{},{},update,{size}",
                    at / 3,
                    at / 3 % 2,
                    table(at + member)
                ),
            }
        };
        ("time,ur,plan,table,op,rows", rows(&line))
    };
    vec![
        (
            "name,record_length",
            rows(&|at, size| format!("S.T{},{size}", 23 - at)),
        ),
        (
            "CREATOR,NAME,RECLENGTH,CARDF",
            rows(&|at, size| format!("S,T{at},{},{size}", size / 2 + 1)),
        ),
        (
            "-- DDL",
            rows(&|at, size| format!("CREATE TABLE S.D{at} (A CHAR({}));", size % 200 + 1)),
        ),
        (
            "-- More DDL",
            rows(&|at, size| format!("ALTER TABLE S.D{at} ADD B VARCHAR({size});")),
        ),
        (
            "subscription,table",
            rows(&|at, _| format!("SUB{},{}", at % 3, table(at))),
        ),
        (
            "subscription,date,peak",
            rows(&|at, size| {
                format!(
                    "SUB{},2026-0{}-{},{}K",
                    at % 3,
                    1 + at % 4,
                    10 + at / 2,
                    size / 100
                )
            }),
        ),
        (
            "unit,concurrency,table,inserts,updates,deletes",
            rows(&|at, size| format!("U{},2,S.T{at},{size},0,0", at % 5)),
        ),
        member(1),
        member(2),
    ]
}

/// The list of imported logs has a line for each file, so it alone may differ.
fn imported(files: &[(&str, Vec<String>)]) -> Scenario {
    let folder = Folder::new();
    for (number, (header, rows)) in files.iter().enumerate() {
        folder.write(
            &format!("{number}"),
            format!("{header}\n{}\n", rows.join("\n")),
        );
    }
    let mut scenario = import_file(&[], &folder.path(""), &Scenario::default())
        .unwrap()
        .scenario;
    scenario.logs.imported = Default::default();
    scenario
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn shuffling_renaming_or_splitting_the_files_never_changes_the_scenario(
        sizes in prop::collection::vec(1..3000u64, 24),
        (split, cut) in (any::<Index>(), 1..24usize),
        order in Just(Vec::from_iter(0..10usize)).prop_shuffle(),
    ) {
        let mut files = site_files(&sizes);
        let whole = imported(&files);
        prop_assert_eq!((whole.tables.len(), whole.units_of_recovery.len() >= 7), (48, true));
        let (header, rows) = split.get_mut(&mut files);
        let second_part = (*header, rows.split_off(cut));
        files.push(second_part);
        let shuffled = Vec::from_iter(order.iter().map(|&at| files[at].clone()));
        prop_assert_eq!(imported(&shuffled), whole);
    }
}
