//! Loading, exporting, saving, importing, fitting and comparing the estate.

use std::fmt::Write;

use divan::Bencher;
use stageplan::export::{ExportInput, Format, export_to};
use stageplan::plan::{Diff, Plan, WhatIfResults};
use stageplan::quantity::{Bytes, unwatched};
use stageplan::scenario::{Change, Rows, Scenario, UnitId, UnitOfRecovery};
use stageplan::staging::{self, Membership, MembershipInputs};
use stageplan::store::{Document, OnConflict};

use crate::estate::import_file;
use crate::estate::{self, SCALES};
use stageplan::import::InputKind;

#[divan::bench(args = SCALES, sample_count = 7)]
fn serde_yaml_alone(bencher: Bencher, scale: usize) {
    let text = estate::text(scale);
    bencher.bench(|| serde_yaml::from_str::<serde_yaml::Value>(&text).unwrap());
}

#[divan::bench(args = SCALES, sample_count = 7)]
fn load(bencher: Bencher, scale: usize) {
    let file = estate::file(scale);
    bencher.bench(|| Document::open(&file).unwrap().plan().unwrap());
}

const FORMATS: [&str; 8] = [
    "json", "text", "markdown", "csv", "html", "xlsx", "config", "cl",
];

#[divan::bench(consts = SCALES, args = FORMATS, sample_count = 5)]
fn load_and_export<const SCALE: usize>(bencher: Bencher, format: &str) {
    let format: Format = clap::ValueEnum::from_str(format, false).unwrap();
    let file = estate::file(SCALE);
    bencher.bench(|| {
        let plan = Document::open(&file).unwrap().plan().unwrap();
        let input = ExportInput::new(&plan, "estate", jiff::civil::Date::ZERO);
        let mut bytes = Vec::new();
        export_to(&mut bytes, &input, format).unwrap();
        bytes
    });
}

#[divan::bench(args = SCALES, sample_count = 7)]
fn save_one_number(bencher: Bencher, scale: usize) {
    bencher
        .with_inputs(|| estate::open(scale))
        .bench_refs(|(document, plan)| {
            let path = document.path().unwrap().to_owned();
            plan.scenario
                .set(Rows::Units.at(50, UnitOfRecovery::CONCURRENCY), "500")
                .unwrap();
            document
                .save(&plan.scenario, &path, OnConflict::Refuse)
                .unwrap()
        });
}

#[divan::bench(args = SCALES, sample_count = 7)]
fn import_tables(bencher: Bencher, scale: usize) {
    let rows: String = (0..10_000 / scale)
        .map(|at| format!("{},{}\n", estate::table(at), 50 + at))
        .collect();
    let file = estate::write("tables.csv", format!("name,record_length\n{rows}"));
    let (_, plan) = estate::open(scale);
    bencher.bench(|| import_file(&[InputKind::Tables], &file, &plan.scenario).unwrap());
}

#[divan::bench(args = SCALES, sample_count = 7)]
fn import_ddl(bencher: Bencher, scale: usize) {
    let columns: String = (0..20)
        .map(|at| format!(",\n  COLUMN_{at} VARCHAR(30) NOT NULL WITH DEFAULT"))
        .collect();
    let create = |at| {
        format!(
            "CREATE TABLE {} (ID BIGINT NOT NULL{columns});\n",
            estate::table(at)
        )
    };
    let file = estate::write(
        "tables.sql",
        (0..10_000 / scale).map(create).collect::<String>(),
    );
    bencher.bench(|| import_file(&[InputKind::Tables], &file, &Scenario::default()).unwrap());
}

#[divan::bench(args = SCALES, sample_count = 7)]
fn import_changes(bencher: Bencher, scale: usize) {
    let mut sheet = String::from("unit,concurrency,table,inserts,updates,deletes\n");
    for unit in 0..1000 / scale {
        for (table, _) in estate::changes(unit, scale) {
            writeln!(sheet, "UNIT_{unit},7,{table},1,2,3").unwrap();
        }
    }
    let file = estate::write("changes.csv", sheet);
    let (_, plan) = estate::open(scale);
    bencher.bench(|| import_file(&[InputKind::Changes], &file, &plan.scenario).unwrap());
}

/// It names each table of each subscription, in a scenario that has them all by name already.
#[divan::bench(args = SCALES, sample_count = 7)]
fn import_subscriptions(bencher: Bencher, scale: usize) {
    let rows: String = (0..10_000 / scale)
        .map(|at| format!("NEW_{},{}\n", at % 5, estate::table(at)))
        .collect();
    let file = estate::write("subscriptions.csv", format!("subscription,table\n{rows}"));
    let scenario = estate::open(scale).1.scenario;
    let scenario = import_file(&[InputKind::Subscriptions], &file, &scenario)
        .unwrap()
        .scenario;
    bencher.bench(|| import_file(&[InputKind::Subscriptions], &file, &scenario).unwrap());
}

#[divan::bench(args = SCALES, sample_count = 7)]
fn what_ifs(bencher: Bencher, scale: usize) {
    let plan = Document::open(&estate::with_what_ifs(scale))
        .unwrap()
        .plan()
        .unwrap();
    bencher.bench(|| WhatIfResults::new(&plan).complete().unwrap().len());
}

/// The budget is a third of the size.
fn time_fit(bencher: Bencher, plan: &Plan) {
    let sized = plan.staging.as_ref().unwrap();
    let budget = Bytes(sized.required.0 / 3);
    bencher.bench(|| staging::fit(plan.workload(), sized, budget, &mut unwatched));
}

#[divan::bench(args = SCALES, sample_count = 20)]
fn patterns(bencher: Bencher, scale: usize) {
    let (_, plan) = estate::open(scale);
    bencher.bench(|| Membership::new(&MembershipInputs::new(&plan.scenario)));
}

#[divan::bench(args = SCALES, sample_count = 7)]
fn fit(bencher: Bencher, scale: usize) {
    time_fit(bencher, &estate::open(scale).1);
}

#[divan::bench(args = SCALES, sample_count = 7)]
fn diff(bencher: Bencher, scale: usize) {
    let (_, old) = estate::open(scale);
    let mut edited = estate::open(scale).1.scenario;
    for unit in 0..1000 / scale {
        edited
            .set(Rows::Changes(UnitId(unit)).at(0, Change::INSERTS), "777")
            .unwrap()
    }
    let new = old.after(edited).unwrap();
    bencher.bench(|| Diff::between(&old, &new));
}
