//! A size from a quiet week is never too small in a rough month, and is not far too large.

use stageplan::import::{self, Sources};
use stageplan::plan::evaluate;
use stageplan::quantity::unwatched;
use stageplan::scenario::Scenario;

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
fn median_percent(collect: impl Fn(&Site, &Folder)) -> u64 {
    let mut percents = Vec::new();
    for seed in seeds() {
        let site = Site::new(seed);
        let folder = catalog_of(&site);
        collect(&site, &folder);
        let required = evaluate(&imported(&folder, &Scenario::default()))
            .unwrap()
            .required();
        let peak = site.peaks(&site.rough_month()).into_iter().max().unwrap();
        percents.push((100 * required.0 / peak, seed));
    }
    percents.sort_unstable();
    let [least, median, most] =
        [0, percents.len() / 2, percents.len() - 1].map(|at| percents[at].0);
    println!("least {least}%, median {median}%, most {most}%");
    percents.retain(|&(percent, _)| percent < 100);
    assert_eq!(percents, [], "these percentages and seeds are too small");
    median
}

#[test]
fn a_size_from_a_log_holds_a_rough_month() {
    let median =
        median_percent(|site, folder| _ = folder.write("log.csv", site::log(&site.quiet_week())));
    assert!(median <= 250, "{median}");
}

#[test]
fn a_size_from_accounting_holds_a_rough_month() {
    let median = median_percent(|site, folder| {
        let week = site.quiet_week();
        folder.write("accounting.csv", site::accounting(&week));
        folder.write("mstr.txt", site::job_log(&week, 10_000));
        if site.job_tables().lines().count() > 1 {
            folder.write("jobs.csv", site.job_tables());
        }
    });
    assert!(median <= 800, "{median}");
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
