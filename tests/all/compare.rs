use std::sync::Arc;

use crate::support::read;
use proptest::prelude::*;
use stageplan::compare::Playback;
use stageplan::compare::{CompareInputs, ComparePlan, Preset, Span, schedule};
use stageplan::plan::{Plan, evaluate};
use stageplan::quantity::{Count, Duration, unwatched};
use stageplan::scenario::{Bin, Interleave, Scenario};

use crate::support::random::seeded;
use crate::support::unwrapped;
use crate::support::{Folder, assert_has, codes, plan, scenario, shipped, shipped_with};

fn compare(plan: &Plan) -> &ComparePlan {
    plan.compare.ready().unwrap()
}

/// Each run's bins, such as "1-10 11-20".
fn bins_of(plan: &Plan) -> String {
    let runs = compare(plan).runs.iter();
    let bins = runs.filter_map(|run| run.bins);
    Vec::from_iter(bins.map(|bins| bins.to_string())).join(" ")
}

fn with_runs(runs: &str) -> Plan {
    plan(&format!(
        "tables: [{{name: T, record_length: 100, records: 9000}}]\ncompare: {{subsets: 10, \
         runs: [{runs}]}}"
    ))
}

#[test]
fn the_vendors_example_misses_101_to_150_only_without_an_interleave() {
    let none = plan(&shipped("missed-records"));
    assert_eq!(
        compare(&none)
            .cycle
            .missed_ranges(&compare(&none).cycle.members[0], 9),
        [Span {
            first: 101,
            last: 150
        }]
    );
    assert_eq!(codes(&none), ["records-missed"]);
    assert_eq!(
        compare(&none)
            .alternatives
            .map(|outcome| outcome.coverage.missed.0),
        [50, 0, 0]
    );
    assert_eq!(compare(&none).missed_with_none(), Count(50));
}

#[test]
fn a_playback_finds_one_missed_record_among_four_billion() {
    let plan = plan(
        "tables: [{name: T, record_length: 9, records: 4000000000, growth_per_day: 2}]
compare: {subsets: 2, interleave: none, runs: [{day: 1, first: 1, last: 1}, {day: 2, first: '*LAST', last: '*last'}]}",
    );
    let cycle = &compare(&plan).cycle;
    assert_eq!(compare(&plan).outcome.coverage.missed, Count(1));
    let gaps = Playback::new(cycle, &cycle.members[0], None).gaps();
    assert_eq!(Vec::from_iter(gaps.iter().map(|gap| gap.size())), [1]);
}

#[test]
fn days_become_offsets() {
    let offsets = |runs| {
        compare(&with_runs(runs))
            .runs
            .iter()
            .map(|run| run.offset)
            .collect::<Vec<_>>()
    };
    assert_eq!(offsets("{day: Fri}, {day: MONDAY}, {day: mon}"), [0, 3, 10]);
    assert_eq!(
        offsets(
            "{day: sat, start: '8:00'}, {day: sat, start: '20:00'}, {day: sat, start: '20:00'}"
        ),
        [0, 0, 7]
    );
    assert_eq!(offsets("{day: 3}, {day: 3}, {day: 30}"), [2, 2, 29]);
}

#[test]
fn a_run_out_of_order_is_named_with_its_cause() {
    for (runs, cause) in [
        ("{day: 3}, {day: mon}", "mix weekdays and day numbers"),
        ("{day: 3}, {day: 2}", "list runs in time order"),
        ("{day: 1, first: 5, last: 4}", "bin 5 is after the last, 4"),
    ] {
        let plan = with_runs(runs);
        assert_eq!(codes(&plan), ["section-incomplete"]);
        assert_has(&plan.findings[0].to_string(), &[cause]);
    }
}

#[test]
fn a_cycle_is_the_whole_weeks_from_its_first_run() {
    let period = |runs| compare(&with_runs(runs)).cycle.period();
    assert_eq!(
        ["{day: 5}, {day: 11}", "{day: 5}, {day: 12}"].map(period),
        [7, 14]
    );
}

#[test]
fn a_member_is_too_large_once_it_has_grown_past_ibm_is_limit() {
    let is_too_large = |growth: u64| {
        let plan = plan(&format!(
            "tables: [{{name: T, record_length: 1, records: 4294967287, growth_per_day: {growth}}}]\n\
             compare: {{subsets: 1, runs: [{{day: 2, first: 1, last: 1}}]}}"
        ));
        codes(&plan).contains(&"member-too-large")
    };
    assert_eq!([1, 2].map(is_too_large), [false, true]);
}

#[test]
fn a_forecast_counts_weeks_when_the_cycle_has_two() {
    let plan = plan(
        "tables: [{name: T, record_length: 1000, records: 1000, growth_per_day: 20}]\n\
         compare: {subsets: 1, mb_per_second: 1, runs: [\
         {day: mon, first: 1, last: 1, window_minutes: 1}, {day: mon}]}",
    );
    // A minute holds 60,000 records. That takes 2,951 days: cycle 211, of 14 days each.
    assert_eq!(compare(&plan).overrun, Some((Count(422), 0)));
    let forecast = compare(&plan).forecast();
    assert_eq!(
        Vec::from_iter(forecast.iter().map(|(week, _)| *week)),
        [0, 132, 264, 396, 528]
    );
    assert_eq!(forecast[1].1.scale(60_000), 1000 + 132 * 7 * 20);
    let beyond_the_horizon = plan.with(|draft| {
        Arc::make_mut(&mut draft.tables)[0].growth_per_day = Count(10);
        Ok(())
    });
    assert_eq!(compare(&beyond_the_horizon.unwrap()).overrun, None);
}

#[test]
fn gaps_and_overlaps_are_found() {
    assert_eq!(
        codes(&with_runs(
            "{day: 1, first: 1, last: 5}, {day: 2, first: 5, last: 9}"
        )),
        ["bins-repeated", "growth-unknown", "sample-only"]
    );
    let slow = shipped_with(
        "worked-example",
        &[("mb_per_second: 1", "mb_per_second: 0.7")],
    );
    assert_eq!(
        codes(&plan(&slow))
            .iter()
            .filter(|&&code| code == "window-overrun")
            .count(),
        1
    );
}

#[test]
fn the_presets_deal_their_bins() {
    let bins = |preset: Preset| {
        let mut scenario = scenario(&shipped("order-system"));
        preset.apply(scenario.compare.as_mut().unwrap()).unwrap();
        bins_of(&evaluate(&scenario).unwrap())
    };
    assert_eq!(
        bins(Preset::VendorsWeek),
        "1-10 11-20 21-30 31-40 41-50 51-75 76-100"
    );
    assert_eq!(
        bins(Preset::Sample(7)),
        "1-7 8-14 15-21 22-28 29-35 36-42 43-49 50-56 57-63 64-70 71-77 78-84 85-91 92-98 99-100"
    );
}

#[test]
fn a_shortfall_names_the_least_rate_and_the_weeks_that_would_do() {
    let at_rate = |rate: &str| {
        shipped_with(
            "order-system",
            &[("mb_per_second: 1.5", &format!("mb_per_second: {rate}"))],
        )
    };
    let ran = Folder::with(&at_rate("0.5")).run("schedule s.yaml");
    assert_eq!(ran.code, 1);
    assert_has(
        &unwrapped(&ran.out),
        &[
            "can't hold a full compare",
            "a rate of 0.9 MB a second",
            "a cycle of 2 weeks",
        ],
    );
    assert_eq!(
        ["0.8", "0.9"].map(|rate| plan(&at_rate(rate))
            .scheduled(None, &mut stageplan::quantity::unwatched)
            .unwrap()
            .1
            .shortfall
            .is_some()),
        [true, false]
    );
}

#[test]
fn growth_overruns_a_window_in_the_week_that_is_foretold() {
    let mut scenario = scenario(&shipped("worked-example"));
    assert_eq!(
        compare(&evaluate(&scenario).unwrap()).overrun,
        Some((Count(9), 6))
    );
    for week in 1..=9 {
        for table in Arc::make_mut(&mut scenario.tables) {
            table.records = table
                .records
                .map(|records| Count(records.0 + 7 * table.growth_per_day.0));
        }
        assert_eq!(evaluate(&scenario).unwrap().has_errors(), week == 9);
    }
}

fn small_schedules() -> impl Strategy<Value = Scenario> {
    let members = prop::collection::vec((1..40u64, 0..300u64, 0..40u64), 1..3);
    let runs = prop::collection::vec((0..3u64, 0..99u64, 0..99u64, 1..9u64), 1..5);
    (
        members,
        runs,
        1..9u64,
        prop::option::weighted(0.6, 1..200u64),
        0..30u64,
    )
        .prop_map(|(members, runs, subsets, stripe, ms)| {
            let mut yaml = String::from("tables:\n");
            for (at, (length, records, growth)) in members.iter().enumerate() {
                yaml += &format!(
                    "- {{name: T{at}, record_length: {length}, records: {records}, growth_per_day: \
                 {growth}}}\n"
                );
            }
            let interleave = stripe.map_or("none".into(), |bytes| bytes.to_string());
            let mut day = 1;
            yaml += &format!(
                "compare:\n  subsets: {subsets}\n  interleave: {interleave}\n  mb_per_second: \
             0.01\n  reposition_ms: {ms}\n  runs:\n"
            );
            for (days, one, other, minutes) in runs {
                let one = 1 + one % subsets;
                let other = 1 + other % subsets;
                day += days;
                yaml += &format!(
                    "  - {{day: {day}, first: {}, last: {}, window_minutes: {minutes}}}\n",
                    one.min(other),
                    one.max(other)
                );
            }
            scenario(&yaml)
        })
}

/// The stretches of `true`, numbered from 1.
fn stretches(flags: &[bool]) -> Vec<Span> {
    let mut done = 0;
    let stretch = |chunk: &[bool]| {
        done += chunk.len() as u64;
        chunk[0].then(|| Span {
            first: done + 1 - chunk.len() as u64,
            last: done,
        })
    };
    flags
        .chunk_by(|one, next| one == next)
        .filter_map(stretch)
        .collect()
}

/// The fullest window, as an exact fraction. At 0.01 MB a second, 10 bytes take a millisecond.
fn fullest(scenario: &Scenario) -> (u64, u64) {
    let plan = evaluate(scenario).unwrap();
    let section = scenario.compare.as_ref().unwrap();
    let runs = compare(&plan)
        .runs
        .iter()
        .zip(section.runs.iter())
        .map(|(run, given)| {
            (
                run.reading.bytes.0
                    + run.reading.repositions.0 * section.reposition_ms.thousandths / 100,
                given.window_minutes.unwrap().0,
            )
        });
    runs.max_by(|one, other| (one.0 * other.1).cmp(&(other.0 * one.1)))
        .unwrap()
}

/// Every way to assign the bins after `done` to the runs from `run` on.
fn assigns(scenario: &Scenario, run: usize, done: u64) -> Vec<Scenario> {
    let section = scenario.compare.as_ref().unwrap();
    if run == section.runs.len() {
        return if done == section.subsets.0 {
            vec![scenario.clone()]
        } else {
            vec![]
        };
    }
    let assign = |last| {
        let mut assigned = scenario.clone();
        let given = &mut Arc::make_mut(&mut assigned.compare.as_mut().unwrap().runs)[run];
        (given.first, given.last) = (last > done)
            .then_some((Bin::Number(done + 1), Bin::Number(last)))
            .unzip();
        assigns(&assigned, run + 1, last)
    };
    (done..=section.subsets.0).flat_map(assign).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_bin_arithmetic_equals_a_record_by_record_count(scenario in small_schedules()) {
        let plan = evaluate(&scenario).unwrap();
        let section = scenario.compare.as_ref().unwrap();
        let compare = compare(&plan);
        let subsets = section.subsets.0;
        let mut readings = vec![[0; 3]; compare.runs.len()];
        for (at, table) in scenario.tables.iter().enumerate() {
            let on = |offset| table.records.unwrap().0 + table.growth_per_day.0 * offset;
            let mut missed = vec![true; on(compare.runs[0].offset) as usize];
            for (run, reading) in compare.runs.iter().zip(&mut readings) {
                let records = on(run.offset);
                let bins = run.bins.unwrap();
                let bin_of = |record: u64| match section.interleave {
                    Interleave::Bytes(bytes) => {
                        (record - 1) / (bytes.0 / table.record_length.0).max(1) % subsets + 1
                    }
                    _ => (1..).find(|bin| record <= bin * records / subsets).unwrap(),
                };
                let read: Vec<bool> = (1..=records)
                    .map(|record| (bins.first..=bins.last).contains(&bin_of(record)))
                    .collect();
                for (missed, read) in missed.iter_mut().zip(&read) {
                    *missed &= !read;
                }
                let count = read.iter().filter(|&&read| read).count() as u64;
                *reading = [
                    reading[0] + count,
                    reading[1] + count * table.record_length.0,
                    reading[2] + stretches(&read).len() as u64,
                ];
            }
            let gaps = stretches(&missed);
            let member = &compare.cycle.members[at];
            let coverage = compare.members[at];
            prop_assert_eq!(&compare.cycle.missed_ranges(member, 1000), &gaps);
            prop_assert_eq!(
                coverage.missed.0,
                gaps.iter().map(|gap| gap.size()).sum::<u64>()
            );
            prop_assert_eq!(
                (
                    coverage.covered.0 + coverage.missed.0,
                    coverage.missed_ranges.0
                ),
                (missed.len() as u64, gaps.len() as u64)
            );
            let playback = Playback::new(&compare.cycle, member, None);
let records = 1..=missed.len() as u64;
let unread = records.map(|record| playback.reader_of(record).is_none());
prop_assert_eq!(Vec::from_iter(unread), missed);
        }
        let computed: Vec<_> = compare
            .runs
            .iter()
            .map(|run| run.reading)
            .map(|r| [r.records.0, r.bytes.0, r.repositions.0])
            .collect();
        prop_assert_eq!(computed, readings);
    }

    #[test]
    fn the_schedule_is_as_good_as_exhaustive_search(scenario in small_schedules()) {
        let compare = Some(
            schedule(CompareInputs::new(&scenario).unwrap(), &mut unwatched)
                .unwrap()
                .compare,
        );
        let scheduled = Scenario {
            compare,
            ..scenario.clone()
        };
        let all = assigns(&scenario, 0, 0);
        prop_assert!(all.contains(&scheduled));
        let ours = fullest(&scheduled);
        prop_assert!(
            all.iter()
                .map(fullest)
                .all(|other| ours.0 * other.1 <= other.0 * ours.1)
        );
    }
}

#[test]
fn the_members_costs_add_up_to_the_runs() {
    let tables = "tables: [{name: SMALL, record_length: 10, records: 1000}, {name: BIG, record_length: \
         100, records: 90000}]";
    let runs = "[{day: mon, first: 1, last: 1}, {day: tue, first: 2, last: 2}]";
    let folder = Folder::with(&format!(
        "{tables}\ncompare: {{subsets: 2, mb_per_second: 1, runs: {runs}}}"
    ));
    let members = &folder.json("export s.yaml")["compare"]["tables"];
    assert_eq!(
        [&members[0]["bytes"], &members[1]["bytes"]],
        [10_000, 9_000_000]
    );
    assert_eq!(members[1]["seconds"], 9.0);
    let report = folder.ok("export s.yaml");
    let schedule = report.split_once("Compare schedule").unwrap().1;
    assert!(schedule.find("BIG") < schedule.find("SMALL"), "{schedule}");
}

#[test]
fn of_the_best_deals_the_most_even_is_chosen() {
    let assigned = |subsets: u64, windows: &[u64]| {
        let runs = (1..)
            .zip(windows)
            .map(|(day, minutes)| format!("{{day: {day}, window_minutes: {minutes}}},"));
        let plan = plan(&format!(
            "tables: [{{name: T, record_length: 100, records: {subsets}000}}]\n\
             compare: {{subsets: {subsets}, interleave: none, runs: [{}]}}",
            String::from_iter(runs)
        ));
        bins_of(
            &plan
                .scheduled(None, &mut stageplan::quantity::unwatched)
                .unwrap()
                .0,
        )
    };
    assert_eq!(assigned(6, &[60; 5]), "1 2 3 4-5 6");
    assert_eq!(assigned(15, &[60; 7]), "1-2 3-4 5-6 7-8 9-10 11-13 14-15");
    assert_eq!(assigned(9, &[120, 60, 120, 60, 120]), "1-2 3 4-5 6 7-9");
}

#[test]
fn a_run_may_end_as_the_next_starts_but_is_never_scheduled_to() {
    // A record takes a second.
    let with_records = |records: u64| {
        plan(&format!(
            "tables: [{{name: T, record_length: 1000, records: {records}}}]\n\
             compare: {{subsets: 1, mb_per_second: 0.001, runs: [\
             {{day: 1, start: '1:00', first: 1, last: 1}}, \
             {{day: 1, start: '1:01', first: 1, last: 1}}]}}"
        ))
    };
    let overlaps = |records| codes(&with_records(records)).contains(&"runs-overlap");
    assert_eq!([60, 61].map(overlaps), [false, true]);
    let first_run = compare(&with_records(60)).cycle.runs[0];
    assert_eq!(first_run.limit(), Some(Duration::from_seconds(59)));
}

#[test]
fn only_the_first_missed_ranges_are_listed() {
    let plan = plan(
        "tables: [{name: T, record_length: 100, records: 9000}]
compare: {subsets: 2, interleave: 100, runs: [{day: 1, first: 1, last: 1}]}",
    );
    let cycle = &compare(&plan).cycle;
    let ranges = cycle.missed_ranges(&cycle.members[0], 3);
    assert_eq!(
        Vec::from_iter(ranges.iter().map(Span::to_string)),
        ["2", "4", "6"]
    );
}

#[test]
fn a_member_that_grows_needs_more_weeks() {
    // A window holds 60 records, and a bin starts with 10.
    let weeks = |growth: u64| {
        let plan = plan(&format!(
            "tables: [{{name: T, record_length: 1000, records: 180, growth_per_day: {growth}}}]\n\
             compare: {{subsets: 18, interleave: none, mb_per_second: 0.001, \
             runs: [{{day: 1, window_minutes: 1}}]}}"
        ));
        plan.scheduled(None, &mut stageplan::quantity::unwatched)
            .unwrap()
            .1
            .shortfall
            .unwrap()
            .weeks
    };
    assert_eq!(
        [0, 1, 1000].map(weeks),
        [Some(Count(3)), Some(Count(4)), None]
    );
}

#[test]
fn runs_that_overlap_are_found_and_scheduled_apart_or_explained() {
    let yaml = read("tests/data/cases/runs-overlap.yaml");
    let folder = Folder::with(&yaml);
    assert_has(
        &unwrapped(&folder.run("check s.yaml").out),
        &[
            "runs-overlap",
            "The Mon compare takes 41 h 41 min",
            "the Tue run starts after 24 h",
        ],
    );
    // Tuesday's run has until next Monday, which is time enough for both bins.
    folder.ok("schedule s.yaml --write");
    let repaired = plan(&folder.read("s.yaml"));
    assert_eq!(
        (
            codes(&repaired),
            repaired.compare.ready().unwrap().outcome.coverage.missed.0
        ),
        (vec!["growth-unknown"], 0)
    );

    let slower = Folder::with(&yaml.replace("mb_per_second: 2", "mb_per_second: 0.5"));
    assert_has(
        &unwrapped(&slower.run("schedule s.yaml").out),
        &[
            "a run reaches the start of the next",
            "a rate of 1.2 MB a second",
            "no number of weeks",
        ],
    );
}

#[test]
fn runs_that_read_nothing_are_found_and_given_records() {
    let yaml = read("tests/data/cases/empty-runs.yaml");
    assert_eq!(
        codes(&plan(&yaml)),
        ["run-reads-nothing", "run-reads-nothing", "growth-unknown"]
    );
    let (repaired, _) = plan(&yaml)
        .scheduled(None, &mut stageplan::quantity::unwatched)
        .unwrap();
    assert_eq!(codes(&repaired), ["growth-unknown"]);
    assert!(
        repaired
            .compare
            .ready()
            .unwrap()
            .runs
            .iter()
            .all(|run| run.reading.records.0 > 15_000)
    );
    let moving = plan(&yaml.replace("subsets: 900", "subsets: 900\n  interleave: none"));
    assert_eq!(
        moving
            .findings
            .iter()
            .map(|finding| finding.level().to_string())
            .collect::<Vec<_>>(),
        ["warning"]
    );
}

#[test]
fn a_forecast_with_no_growth_says_that_it_does_not_know() {
    let yaml = "tables: [{name: T, record_length: 100, records: 1000}]\ncompare: {subsets: 1, \
        mb_per_second: 1, runs: [{day: mon, first: 1, last: 1, window_minutes: 60}]}";
    assert_has(
        &unwrapped(&Folder::with(yaml).ok("export s.yaml")),
        &["we don't know how long"],
    );
}
