//! 10,000 members of up to 4 billion records, 100 bins and 7 runs.

use std::sync::Arc;

use divan::Bencher;
use stageplan::compare::{self, CompareInputs, ComparePlan};
use stageplan::quantity::{Count, unwatched};

use crate::estate::{self, SCALES};

#[divan::bench(args = [4_000_000_000, 1000], sample_count = 30)]
fn simulate(bencher: Bencher, most_records: u64) {
    let mut scenario = estate::open(1).1.scenario;
    for table in Arc::make_mut(&mut scenario.tables) {
        table.records = table.records.map(|records| Count(records.0 % most_records));
    }
    bencher.bench(|| ComparePlan::new(&CompareInputs::new(&scenario).unwrap()).unwrap());
}

#[divan::bench(args = SCALES, sample_count = 7)]
fn schedule(bencher: Bencher, scale: usize) {
    let scenario = estate::open(scale).1.scenario;
    bencher.bench(|| {
        compare::schedule(CompareInputs::new(&scenario).unwrap(), &mut unwatched).unwrap()
    });
}
