//! Cycles of several weeks, a night that goes wrong, and one record's way through a cycle.

use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::json;
use stageplan::compare::{CatchUp, Cycle, Playback, Span};
use stageplan::quantity::{Ratio, unwatched};

use crate::support::random::seeded;
use crate::support::{Folder, assert_has, plan, shipped, shipped_with, unwrapped};

/// A member, and a run a day, each with so many bins and a window of so many minutes.
fn small_cycle(records: u64, growth: u64, interleave: &str, runs: &[(u64, u64)]) -> String {
    let mut done = 0;
    let mut text = String::new();
    for (day, (bins, minutes)) in (1..).zip(runs) {
        text += &format!(
            "  - {{day: {day}, first: {}, last: {}, window_minutes: {minutes}}}\n",
            done + 1,
            done + bins
        );
        done += bins;
    }
    format!(
        "tables: [{{name: T, record_length: 100, records: {records}, growth_per_day: {growth}}}]
compare:\n  subsets: {done}\n  interleave: {interleave}\n  mb_per_second: 0.001\n  runs:\n{text}"
    )
}

/// Tries every way of giving the bins, in order, to the runs from `run` on.
fn best_fullness(cycle: &Cycle, bins: &[u64], run: usize) -> Ratio {
    let is_last = run + 1 == cycle.runs.len();
    let with = |count: usize| {
        let bytes = |&bin: &u64| {
            cycle
                .read(
                    cycle.runs[run].offset,
                    Span {
                        first: bin,
                        last: bin,
                    },
                )
                .bytes
                .0
        };
        // A byte takes a millisecond.
        let own = Ratio::new(
            bins[..count].iter().map(bytes).sum(),
            cycle.runs[run].window.unwrap().millis,
        );
        if is_last {
            own
        } else {
            own.max(best_fullness(cycle, &bins[count..], run + 1))
        }
    };
    let least = if is_last { bins.len() } else { 0 };
    (least..=bins.len()).map(with).min().unwrap()
}

fn interleaves() -> impl Strategy<Value = &'static str> {
    prop::sample::select(vec!["none", "100", "700", "calc"])
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn catching_up_reads_each_bin_that_is_left_once_and_as_evenly_as_brute_force(
        (records, growth, interleave) in (1..3000u64, 0..300u64, interleaves()),
        runs in prop::collection::vec((1..4u64, 1..9u64), 4..7),
        missed in prop::collection::btree_set(0..3usize, 1..3),
    ) {
        let plan = plan(&small_cycle(records, growth, interleave, &runs));
        let cycle = &plan.compare.ready().unwrap().cycle;
        let first_left = missed.last().unwrap() + 1;
        let is_left = |run: &usize| *run >= first_left || missed.contains(run);
        let bins_of = |bins: Span| bins.first..=bins.last;
        let undone = (0..runs.len()).filter(is_left);
        let left = Vec::from_iter(undone.flat_map(|run| bins_of(cycle.runs[run].bins.unwrap())));
        let catch_up = CatchUp::new(cycle, missed.clone(), &mut unwatched).unwrap();
        let planned = catch_up.runs.iter().flat_map(|run| run.ranges.iter().copied().flat_map(bins_of));
        prop_assert_eq!(Vec::from_iter(planned), left.clone());
        prop_assert_eq!(catch_up.fullest(), Some(best_fullness(cycle, &left, first_left)));
    }

    #[test]
    fn a_record_has_a_reader_exactly_if_the_coverage_has_it(
        (records, growth, interleave) in (1..600u64, 0..300u64, interleaves()),
        runs in prop::collection::vec((1..4u64, 1..2u64), 2..7),
        has_a_gap in any::<bool>(),
    ) {
        let text = small_cycle(records, growth, interleave, &runs);
        let plan = plan(&if has_a_gap { text.replace("subsets: ", "subsets: 1") } else { text });
        let cycle = &plan.compare.ready().unwrap().cycle;
        let playback = Playback::new(cycle, &cycle.members[0], None);
        let unread = BTreeSet::from_iter((1..=records).filter(|&record| playback.reader_of(record).is_none()));
        let missed = cycle.missed_ranges(&cycle.members[0], usize::MAX);
        prop_assert_eq!(unread, missed.iter().flat_map(|gap| gap.first..=gap.last).collect());
    }
}

#[test]
fn two_missed_nights_are_spread_over_the_runs_after_the_second() {
    let folder = Folder::with(&shipped("worked-example"));
    let ran = folder.run("schedule s.yaml --missed tue 4 --format json");
    let answer: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.code, &answer["fits"]), (0, &json!(true)));
    assert_eq!(
        (&answer["runs"][0]["run"], &answer["runs"][0]["ranges"][0]),
        (&json!(5), &json!([11, 20]))
    );
}

#[test]
fn the_commands_that_catch_up_are_printed_and_nothing_is_saved() {
    let folder = Folder::with(&shipped("order-system"));
    let printed = folder.ok("schedule s.yaml --missed wed");
    assert_has(
        &unwrapped(&printed),
        &[
            "Without Wed, bins 16-100 fit the 4 runs left",
            "Thu at 22:00",
            "ADVSUBSET(100 *CALC 16 ",
        ],
    );
    assert_eq!(folder.read("s.yaml"), shipped("order-system"));
    assert_has(
        &folder.run("schedule s.yaml --missed sun").out,
        &["no run is left"],
    );
    assert_has(
        &folder.refused("schedule s.yaml --missed 8"),
        &["from 1 to 7"],
    );
}

fn too_slow() -> Folder {
    Folder::with(&shipped_with(
        "order-system",
        &[("mb_per_second: 1.5", "mb_per_second: 0.4")],
    ))
}

#[test]
fn a_schedule_that_does_not_fit_exits_1_and_the_weeks_that_it_advises_do_fit() {
    let folder = too_slow();
    let ran = folder.run("schedule s.yaml");
    assert_eq!(ran.code, 1);
    assert_has(&ran.out, &["--weeks 3"]);
    assert!(!ran.out.contains("`schedule`"), "{}", ran.out);
    assert_eq!(folder.run("schedule s.yaml --weeks 2").code, 1);
    assert_has(
        &folder.ok("schedule s.yaml --weeks 3 --write"),
        &["W1 Mon", "W3 Sun"],
    );
    assert_has(
        &folder.refused("schedule s.yaml --missed mon"),
        &["8 for W2 Mon"],
    );
}

#[test]
fn up_to_four_weeks_get_monthly_entries_and_more_get_commands_that_stop_a_program() {
    let folder = too_slow();
    folder.ok("schedule s.yaml --weeks 3 --write");
    let cl = unwrapped(&folder.ok("export s.yaml --format cl").replace(" +\n", " "));
    assert_eq!(cl.matches("FRQ(*MONTHLY)").count(), 21);
    assert_has(
        &cl,
        &[
            "JOB(CMPSUN3) CMD(",
            "SCDDAY(*SUN) SCDTIME(080000) RELDAYMON(3)",
            "RMVJOBSCDE JOB(CMPMON) ",
        ],
    );

    folder.write(
        "none.yaml",
        folder
            .read("s.yaml")
            .replace("interleave: calc", "interleave: none"),
    );
    assert_has(
        &folder.refused("export none.yaml --format cl"),
        &["*NONE depends on the order"],
    );

    folder.ok("schedule s.yaml --weeks 5 --write");
    let cl = folder.ok("export s.yaml --format cl");
    let mut commands = cl
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with("/*"));
    assert_eq!(
        (commands.next(), cl.contains("ADDJOBSCDE")),
        (Some("RETURN"), false)
    );
}

#[test]
fn deleting_a_run_renames_no_entry_and_removes_its_own() {
    let text = shipped("order-system");
    let without = Vec::from_iter(text.lines().filter(|line| !line.contains("day: wed"))).join("\n");
    let cl = Folder::with(&without).ok("export s.yaml --format cl");
    assert_has(&cl, &["RMVJOBSCDE JOB(CMPWED) ", "ADDJOBSCDE JOB(CMPTHU) "]);
    assert!(!cl.contains("ADDJOBSCDE JOB(CMPWED"));
}

#[test]
fn more_subsets_are_advised_only_where_the_plan_would_last_much_longer() {
    let advises = |subsets| {
        let folder = Folder::with(&shipped_with("order-system", &[("subsets: 100", subsets)]));
        folder
            .run("schedule s.yaml")
            .out
            .contains("subsets the runs would be more even")
    };
    assert_eq!(["subsets: 20", "subsets: 2000"].map(advises), [true, false]);
}

#[test]
fn a_scenario_with_only_a_compare_has_a_page_of_its_own_and_none_of_db2s_words() {
    let folder = Folder::with(&shipped("missed-records"));
    folder.write("t.csv", "name,record_length\nAPPLIB/ORDERS,200\n");
    let page = folder.ok("export s.yaml --brief");
    assert_has(
        &page,
        &["Compare schedule:", "Covered 95%, 50 missed.", "Approved"],
    );
    for command in [
        "export s.yaml",
        "export s.yaml --brief",
        "check s.yaml s.yaml",
        "import tables t.csv --into s.yaml",
    ] {
        let out = folder.run(command).out;
        assert!(
            !out.contains("STG64LIMIT") && !out.contains("needs a log"),
            "{out}"
        );
    }
}
