//! A size from a quiet week is never too small in a rough month, and is not far too large.

use std::collections::BTreeSet;
use std::sync::Arc;

use stageplan::import::{self, Sources};
use stageplan::plan::evaluate;
use stageplan::quantity::Count;
use stageplan::quantity::unwatched;
use stageplan::scenario::Scenario;
use stageplan::scenario::{Name, UnitOfRecovery};

use crate::support::Folder;
use crate::support::site::{self, Site};

/// The same sites on every run. PROPTEST_CASES asks for more.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("PROPTEST_CASES").map_or(100, |asked| asked.parse().unwrap())
}

fn imported(folder: &Folder, into: &Scenario) -> Scenario {
    import::import(&Sources::new(&folder.path(""), &[]), into, &mut unwatched)
        .unwrap()
        .scenario
}

fn catalog_of(site: &Site) -> Folder {
    let folder = Folder::new();
    folder.write("tables.csv", site.tables());
    folder.write("subscriptions.csv", site.subscriptions());
    folder
}

/// Asserts that no site is too small. Gives the median size, as a percentage of the month's peak.
fn median_percent(sized: impl Fn(&Site) -> Scenario) -> u64 {
    let mut percents = Vec::new();
    for seed in seeds() {
        let site = Site::new(seed);
        let peak = site.peaks(&site.rough_month()).into_iter().max().unwrap();
        percents.push((100 * required(&sized(&site)) / peak, seed));
    }
    percents.sort_unstable();
    let [least, median, most] =
        [0, percents.len() / 2, percents.len() - 1].map(|at| percents[at].0);
    println!("least {least}%, median {median}%, most {most}%");
    percents.retain(|&(percent, _)| percent < 100);
    assert_eq!(percents, [], "these percentages and seeds are too small");
    median
}

fn required(scenario: &Scenario) -> u64 {
    evaluate(scenario).unwrap().required().0
}

fn sized_from(site: &Site, files: &[&String]) -> Scenario {
    let folder = catalog_of(site);
    for (number, file) in files.iter().enumerate() {
        folder.write(&format!("{number}.txt"), file);
    }
    imported(&folder, &Scenario::default())
}

fn from_accounting(site: &Site) -> Scenario {
    sized_from(site, &[&site::accounting(&site.quiet_week())])
}

#[test]
fn a_size_from_a_log_holds_a_rough_month() {
    let median = median_percent(|site| sized_from(site, &[&site::log(&site.quiet_week())]));
    assert!(median <= 250, "{median}");
}

#[test]
fn a_size_from_accounting_holds_a_rough_month() {
    let median = median_percent(from_accounting);
    assert!(median <= 1500, "{median}");
}

/// Gives a unit the tables that its job changes, and the most rows in any of its transactions.
fn answer_truly(unit: &mut UnitOfRecovery, site: &Site) {
    let rule = unit.log_rule();
    let stem = rule.job.unwrap().key().replace('*', "");
    let threads = [site.quiet_week(), site.rough_month()]
        .into_iter()
        .flatten();
    let own = Vec::from_iter(threads.filter(|thread| {
        thread.plan == rule.plan.as_str() && thread.job.to_lowercase().starts_with(&stem)
    }));
    let tables = BTreeSet::from_iter(own.iter().flat_map(|thread| &thread.tables));
    let tables = Vec::from_iter(tables.into_iter().map(|&table| site::table_name(table)));
    Arc::make_mut(&mut unit.changes)[0].table = Name::new(&tables.join(", "));
    let rows = own
        .iter()
        .map(|thread| thread.rows * thread.tables.len() as u64);
    unit.commit_every = rows.max().map(Count);
    unit.confirmed = true;
}

#[test]
fn it_still_does_once_the_first_three_questions_are_answered() {
    let median = median_percent(|site| {
        let mut scenario = from_accounting(site);
        for question in evaluate(&scenario).unwrap().questions.iter().take(3) {
            answer_truly(scenario.unit_mut(question.unit), site);
        }
        scenario
    });
    assert!(median <= 700, "{median}");
}

#[test]
fn adding_a_kind_of_file_never_lowers_the_size() {
    for seed in seeds().step_by(5) {
        let site = Site::new(seed);
        let week = site.quiet_week();
        let kinds = [
            site::log(&week),
            site::accounting(&week),
            site::job_log(&week, 100_000),
        ];
        // Each bit of a choice says whether one kind is given.
        let sizes = Vec::from_iter((0..8).map(|choice: usize| {
            let given = (0..3).filter(|kind| choice & (1 << kind) != 0);
            required(&sized_from(
                &site,
                &Vec::from_iter(given.map(|kind| &kinds[kind])),
            ))
        }));
        for (choice, kind) in (0..8).flat_map(|choice| [1, 2, 4].map(|kind| (choice, kind))) {
            assert!(sizes[choice | kind] >= sizes[choice], "{seed}: {sizes:?}");
        }
    }
}

#[test]
fn the_units_hold_every_log_so_far_and_a_second_import_changes_nothing() {
    for seed in seeds().step_by(8) {
        let site = Site::new(seed);
        let folder = catalog_of(&site);
        let mut scenario = Scenario::default();
        let mut next_month = site.rough_month();
        for thread in &mut next_month {
            thread.start += 14 * 24 * 3600;
        }
        for threads in [site.quiet_week(), next_month] {
            folder.write("log.csv", site::log(&threads));
            scenario = imported(&folder, &scenario);
            let changes =
                stageplan::scenario::changed_inputs(&scenario, &imported(&folder, &scenario));
            assert_eq!(changes, [], "{seed}");
            let staging = evaluate(&scenario).unwrap().staging.unwrap();
            for (space, peak) in staging.spaces.iter().zip(site.peaks(&threads)) {
                assert!(space.required().0 >= peak, "{seed}");
            }
        }
    }
}
