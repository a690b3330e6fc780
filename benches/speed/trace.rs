//! A real log, repeated to 5 million events.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use divan::Bencher;
use stageplan::import::log;
use stageplan::import::log::Logs;
use stageplan::plan::{Plan, evaluate};
use stageplan::quantity::unwatched;
use stageplan::scenario::Scenario;
use stageplan::{import, store};

use crate::estate::write;

static INPUTS: LazyLock<(PathBuf, Plan)> = LazyLock::new(|| {
    let folder = Path::new("tests/data/traces");
    let mut log = String::new();
    flate2::read::GzDecoder::new(std::fs::File::open(folder.join("tpcc.csv.gz")).unwrap())
        .read_to_string(&mut log)
        .unwrap();
    let lines = log
        .lines()
        .take(1)
        .chain(log.lines().skip(1).cycle().take(5_000_000));
    let mut scenario = Scenario::default();
    import::tables(&folder.join("tables.csv"), &scenario)
        .unwrap()
        .edit
        .apply(&mut scenario);
    write("trace.yaml", store::render(&scenario));
    (
        write(
            "trace.csv",
            lines.flat_map(|line| [line, "\n"]).collect::<String>(),
        ),
        evaluate(&scenario).unwrap(),
    )
});

#[divan::bench(sample_count = 7)]
fn csv_alone(bencher: Bencher) {
    let (file, _) = &*INPUTS;
    bencher.bench(|| {
        let mut reader = csv::Reader::from_path(file).unwrap();
        let mut row = csv::ByteRecord::new();
        while reader.read_byte_record(&mut row).unwrap() {}
    });
}

#[divan::bench(sample_count = 7)]
fn replay(bencher: Bencher) {
    let (file, plan) = &*INPUTS;
    bencher.bench(|| log::replay(&Logs::at(file), plan, None, &mut unwatched).unwrap());
}

#[divan::bench(sample_count = 7)]
fn derive(bencher: Bencher) {
    let (file, plan) = &*INPUTS;
    bencher.bench(|| log::derive(&Logs::at(file), &plan.scenario, &mut unwatched).unwrap());
}
