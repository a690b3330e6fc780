//! `import log` and `replay`.

use std::io::Read;

use serde_json::json;
use stageplan::import::{self, Logs};
use stageplan::quantity::unwatched;
use stageplan::scenario::{
    Owner, StagingOptions, Subscription, SubscriptionId, Table, TableId, UnitId, UnitOfRecovery,
};
use stageplan::staging::{LogFacts, ReplayInputs, Tracker};

use crate::support::{Folder, assert_has, in_repository, plan, resaved, scenario, shipped};

pub const TABLES: &str = "tables: [{name: A, record_length: 20}, {name: B, record_length: 720}]\n";
/// A row of A is 300 bytes, and a row of B is 1,000.
pub const SMALL_TRACE: &str = "ur,op,table,plan\n1,insert,A,P\n2,update,A,P\n1,delete,B,P\n\
    9,commit,,\n1,commit,,P\n1,update,B,Q\n2,rollback,,P\n";

pub fn unpacked(name: &str) -> String {
    let file =
        std::fs::File::open(in_repository(&format!("tests/data/traces/{name}.csv.gz"))).unwrap();
    let mut text = String::new();
    flate2::read::GzDecoder::new(file)
        .read_to_string(&mut text)
        .unwrap();
    text
}

#[test]
fn the_real_traces_give_their_known_figures() {
    for (name, events, total, peak, with_backlog) in [
        ("tpcb", 80_000, 41_664, 30_018, 56_058),
        ("tpcc", 85_567, 1_523_176, 719_461, 983_102),
        ("tpcc-batch", 126_589, 39_439_072, 35_281_140, 35_544_056),
    ] {
        let folder = Folder::new();
        folder.copy("tests/data/traces/tables.csv");
        folder.copy(&format!("tests/data/traces/{name}.csv.gz"));
        let without_plans: String = unpacked(name)
            .lines()
            .map(|line| format!("{}\n", line.rsplit_once(',').unwrap().0))
            .collect();
        folder.write("shapes.csv", without_plans);
        for (trace, into) in [
            (format!("{name}.csv.gz"), "plans.yaml"),
            ("shapes.csv".into(), "shapes.yaml"),
        ] {
            folder.ok(&format!("import tables tables.csv --into {into}"));
            folder.ok(&format!("import log {trace} --into {into}"));
            assert_eq!(
                folder.json(&format!("export {into}"))["staging"]["total_change_volume"],
                total,
                "{trace}"
            );
            let once = folder.read(into);
            folder.ok(&format!("import log {trace} --into {into}"));
            assert_eq!(folder.read(into), once);
        }
        let replay = folder.json(&format!("replay plans.yaml {name}.csv.gz"));
        let figures = ["events", "peak_bytes", "peak_with_backlog_bytes"]
            .map(|key| replay[key].as_u64().unwrap());
        assert_eq!(figures, [events, peak, with_backlog]);
        let at_peak = replay["at_peak"]
            .as_array()
            .unwrap()
            .iter()
            .map(|unit| unit["bytes"].as_u64().unwrap());
        assert_eq!(at_peak.sum::<u64>(), peak);
    }
}

#[test]
fn a_small_trace_replays_as_worked_by_hand_however_it_was_saved() {
    let typed = [
        SMALL_TRACE.to_uppercase().replace(',', " ; "),
        format!("A title\n\n{}", SMALL_TRACE.replace(",A,", ",a,")),
        // Columns of a fixed width, with a blank schema.
        SMALL_TRACE
            .replace(",B,", ",B       ,")
            .replace('\n', ",        \n")
            .replacen("        ", "schema", 1),
    ];
    let folder = Folder::with(TABLES);
    for file in resaved(SMALL_TRACE)
        .into_iter()
        .chain(typed.map(String::into_bytes))
    {
        folder.write("t.csv", file);
        let replay = folder.json("replay s.yaml t.csv");
        let figures = [
            "events",
            "peak_bytes",
            "peak_with_backlog_bytes",
            "open_at_end",
        ]
        .map(|key| &replay[key]);
        assert_eq!(figures, [7, 600 + 2000, 1300 + 600 + 2000, 1]);
        assert_eq!(
            replay["at_peak"],
            json!([{"unit": "Q", "open": 1, "bytes": 2000}, {"unit": "P", "open": 1, "bytes": 600}])
        );
    }
}

#[test]
fn a_trace_lowers_no_figure_unless_asked_to() {
    let unit = |concurrency, inserts| {
        let changes =
            format!("[{{table: A, inserts: {inserts}, updates: 1}}, {{table: B, deletes: 1}}]");
        let q = "{name: Q, concurrency: 1, in_log: {plan: Q}, changes: [{table: B, updates: 1}]}";
        format!(
            "{TABLES}units_of_recovery: [{{name: p, concurrency: {concurrency}, changes: \
             {changes}}}, {q}]\n"
        )
    };
    let folder = Folder::with(&unit(1, 50));
    folder.write("t.csv", SMALL_TRACE);
    assert_has(
        &folder.ok("import log t.csv --into s.yaml"),
        &["Kept figures that are above the log's in p"],
    );
    let units = |yaml: &str| scenario(yaml).units_of_recovery;
    assert_eq!(units(&folder.read("s.yaml")), units(&unit(2, 50)));
    folder.ok("import log t.csv --into s.yaml --replace");
    assert_eq!(units(&folder.read("s.yaml")), units(&unit(2, 1)));
}

#[test]
fn replay_says_when_the_scenario_is_too_small() {
    let folder = Folder::with(&format!(
        "{TABLES}units_of_recovery: [{{name: P, concurrency: 1, waiting: 0, changes: [{{table: A, inserts: \
         1}}]}}]"
    ));
    folder.write("t.csv", SMALL_TRACE);
    assert_has(&folder.ok("replay s.yaml t.csv"), &["too small", "2,600"]);
    folder.ok("import log t.csv --into s.yaml");
    assert!(!folder.ok("replay s.yaml t.csv").contains("too small"));
}

#[test]
fn a_bad_trace_is_refused_whole() {
    let folder = Folder::with(TABLES);
    let gzipped = std::fs::read(in_repository("tests/data/traces/tpcb.csv.gz")).unwrap();
    let with = |rows: &str| format!("{SMALL_TRACE}{rows}").into_bytes();
    for (file, message) in [
        (
            with("3,insert,Y,P\n3,insert,X,P\n3,delete,y,P\n"),
            "no record length is known for X, ",
        ),
        (
            with("3,upsert,A,P\n"),
            "line 9: `op` is `upsert`, and not insert",
        ),
        ("ur,op,table\n".into(), "no row changes"),
        (with(",insert,A,P\n"), "line 9: this row has no `ur`"),
        (with("3,insert,,P\n"), "line 9: this change has no table"),
        (gzipped[..gzipped.len() / 2].to_vec(), "can't be read"),
    ] {
        folder.write("t.csv", file);
        assert_has(
            &folder.refused("import log t.csv --into s.yaml"),
            &[message],
        );
        assert_has(&folder.refused("replay s.yaml t.csv"), &[message]);
        assert_eq!(folder.read("s.yaml"), TABLES);
    }
}

#[test]
fn each_subscription_has_its_own_peak() {
    let subscriptions = "subscriptions: [{name: SA, tables: [A]}, {name: SB, tables: [B]}, {name: BOTH, tables: \
         ['*']}]";
    let folder = Folder::with(&format!("{TABLES}{subscriptions}"));
    folder.write("t.csv", SMALL_TRACE);
    let space = |name, peak, with_backlog| {
        json!({
            "name": name,
            "peak_bytes": peak,
            "peak_with_backlog_bytes": with_backlog,
        })
    };
    assert_eq!(
        folder.json("replay s.yaml t.csv")["subscriptions"],
        json!([
            space("SA", 900, 900),
            space("SB", 2000, 3000),
            space("BOTH", 2600, 3900)
        ])
    );
}

#[test]
fn a_replay_goes_stale_with_its_inputs_and_with_nothing_else() {
    let plan = plan(&shipped("order-system"));
    let replay = Tracker::new(ReplayInputs::new(plan.workload()), None)
        .finish(LogFacts::default())
        .unwrap();
    for (place, text, still_holds) in [
        (TableId(0).at(Table::RECORD_LENGTH), "421", false),
        (SubscriptionId(0).at(Subscription::TABLES), "SALES.*", false),
        (
            Owner::Staging.at(StagingOptions::COMPLETED_GROUPS),
            "11",
            false,
        ),
        (TableId(0).at(Table::RECORDS), "5", true),
        (UnitId(0).at(UnitOfRecovery::CONCURRENCY), "5", true),
    ] {
        let mut draft = plan.scenario.clone();
        draft.set(place, text).unwrap();
        assert_eq!(
            plan.after(draft).unwrap().would_repeat(&replay),
            still_holds,
            "{place}"
        );
    }
}

#[test]
fn fit_advises_no_commit_every_few_rows_when_rarer_ones_will_do() {
    let folder = Folder::new();
    folder.copy("tests/data/traces/tables.csv");
    folder.copy("tests/data/traces/tpcc-batch.csv.gz");
    folder.ok("import tables tables.csv --into s.yaml");
    folder.ok("import log tpcc-batch.csv.gz --into s.yaml");
    let fit = folder.json("fit s.yaml --budget 10M");
    let combined = fit["combined"].as_array().unwrap();
    assert_eq!(combined.len(), 2);
    assert!(
        combined
            .iter()
            .all(|unit| unit["commit_every"].as_u64() >= Some(100))
    );
    let advice = folder.ok("fit s.yaml --budget 10M");
    assert!(
        !advice.contains("every 5 rows") && advice.contains("are retained"),
        "{advice}"
    );
}

/// Saved scenarios hold these names, so a later log must give the same ones.
#[test]
fn a_transaction_with_no_plan_is_named_by_its_shape() {
    let folder = Folder::with(TABLES);
    folder.write(
        "t.csv",
        "ur,op,table,rows\n1,U,B,1\n1,I,A,1\n1,commit\n\
         2,I,A,10\n2,commit\n3,I,A,9\n3,commit\n4,D,A,1\n",
    );
    let names = [
        "A+1 1-9 rows 57207a31",
        "A 10-99 rows a31c254d",
        "A 1-9 rows a31c254d",
        "A 1-9 rows d5d97fec",
    ];
    folder.ok("import log t.csv --into s.yaml");
    let units = scenario(&folder.read("s.yaml")).units_of_recovery;
    assert_eq!(
        Vec::from_iter(units.iter().map(|unit| unit.name.as_str())),
        names
    );
    let largest = &folder.json("replay s.yaml t.csv")["largest"];
    assert_eq!(
        [0, 1, 2, 3].map(|rank| &largest[rank]["unit"]),
        [1, 2, 0, 3].map(|at| names[at])
    );
}

#[test]
fn transactions_that_never_end_are_all_open_together() {
    let folder = Folder::with(TABLES);
    let rows: String = (1..=6).map(|ur| format!("{ur},I,A,P\n")).collect();
    folder.write("t.csv", format!("ur,op,table,plan\n{rows}6,commit\n"));
    folder.ok("import log t.csv --into s.yaml");
    assert_eq!(scenario(&folder.read("s.yaml"))[UnitId(0)].concurrency.0, 6);
    assert_eq!(
        folder.json("replay s.yaml t.csv")["at_peak"],
        json!([{"unit": "P", "open": 6, "bytes": 1800}])
    );
}

#[test]
fn a_plan_for_every_run_is_refused_with_the_column_that_it_should_be() {
    let folder = Folder::with(TABLES);
    let rows: String = (0..25_000)
        .map(|run| format!("1,I,A,P{run}\n1,commit\n"))
        .collect();
    folder.write("t.csv", format!("ur,op,table,plan\n{rows}"));
    assert_has(
        &folder.refused("import log t.csv --into s.yaml"),
        &["over 20,000 kinds", "rename that column to `job`"],
    );
    assert_eq!(folder.read("s.yaml"), TABLES);
}

#[test]
fn a_peak_keeps_the_sum_of_a_crowd_and_only_its_largest_transactions() {
    let folder = Folder::new();
    let rows: String = (1..=50).map(|ur| format!("{ur},I,A,P,{ur}\n")).collect();
    let file = folder.write("t.csv", format!("ur,op,table,plan,rows\n{rows}1,commit\n"));
    let replay = import::replay(&Logs::at(&file), &plan(TABLES), &mut unwatched).unwrap();
    let last = &replay.all_tables().peak;
    assert_eq!(
        (last.units[0].open.0, last.units[0].bytes.0),
        (50, 1275 * 300)
    );
    assert_eq!(
        Vec::from_iter(last.transactions.iter().map(|(open, _)| open.rows.0)),
        Vec::from_iter((31..=50).rev())
    );
}
