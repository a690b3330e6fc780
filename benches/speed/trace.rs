//! A real log, repeated to 5 million events.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use divan::Bencher;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use stageplan::import::Logs;
use stageplan::plan::{Plan, evaluate};
use stageplan::quantity::unwatched;
use stageplan::{import, store};

use crate::estate::import_file;
use crate::estate::{SCALES, write};
use stageplan::import::InputKind;

const FOLDER: &str = "tests/data/traces";
const EVENTS: usize = 5_000_000;

fn text(events: usize) -> String {
    let mut log = String::new();
    let file = File::open(Path::new(FOLDER).join("tpcc.csv.gz")).unwrap();
    GzDecoder::new(file).read_to_string(&mut log).unwrap();
    let header = log.lines().take(1);
    let rows = log.lines().skip(1).cycle().take(events);
    header.chain(rows).flat_map(|line| [line, "\n"]).collect()
}

/// An event every 250 microseconds.
fn with_times(log: &str) -> String {
    let mut lines = log.lines();
    let mut timed = format!("{},time\n", lines.next().unwrap());
    for (at, line) in lines.enumerate() {
        let seconds = at / 4000;
        let time = format!(
            "{:02}.{:02}.{:06}",
            seconds / 60,
            seconds % 60,
            at % 4000 * 250
        );
        writeln!(timed, "{line},2026-03-31-23.{time}").unwrap();
    }
    timed
}

fn gzipped(log: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(log.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[derive(Clone, Copy, Debug)]
enum Log {
    Plain,
    Timed,
    Gzipped,
    ATenth,
}

const LOGS: [Log; 4] = [Log::Plain, Log::Timed, Log::Gzipped, Log::ATenth];

impl Log {
    fn file(self) -> PathBuf {
        match self {
            Self::Plain => write("trace.csv", text(EVENTS)),
            Self::Timed => write("timed.csv", with_times(&text(EVENTS))),
            Self::Gzipped => write("trace.csv.gz", gzipped(&text(EVENTS))),
            Self::ATenth => write("tenth.csv", text(EVENTS / 10)),
        }
    }
}

/// Each subscription holds every table, which is the most work for a replay.
fn plan(subscriptions: usize) -> Plan {
    let scenario = store::parse("tables: []").unwrap();
    let tables = import_file(
        &[InputKind::Tables],
        &Path::new(FOLDER).join("tables.csv"),
        &scenario,
    )
    .unwrap();
    let mut text = store::render(&tables.scenario);
    write("trace.yaml", &text);
    text += "subscriptions: [\n";
    for at in 0..subscriptions {
        writeln!(text, "  {{name: S{at}, tables: [\"*\"]}},").unwrap();
    }
    evaluate(&store::parse(&(text + "  ]")).unwrap()).unwrap()
}

#[divan::bench(args = LOGS, sample_count = 10)]
fn csv_alone(bencher: Bencher, log: Log) {
    let path = log.file();
    bencher.bench(|| {
        let file = File::open(&path).unwrap();
        let text: Box<dyn Read> = match log {
            Log::Gzipped => Box::new(GzDecoder::new(file)),
            _ => Box::new(file),
        };
        let mut reader = csv::Reader::from_reader(text);
        let mut row = csv::ByteRecord::new();
        while reader.read_byte_record(&mut row).unwrap() {}
    });
}

fn time_replay(bencher: Bencher, file: &Path, plan: &Plan) {
    bencher.bench(|| import::replay(&Logs::at(file), plan, &mut unwatched).unwrap());
}

#[divan::bench(args = LOGS, sample_count = 10)]
fn replay(bencher: Bencher, log: Log) {
    time_replay(bencher, &log.file(), &plan(0));
}

#[divan::bench(args = [50, 500], sample_count = 7)]
fn replay_with_subscriptions(bencher: Bencher, subscriptions: usize) {
    time_replay(bencher, &Log::ATenth.file(), &plan(subscriptions));
}

/// Two million events, in transactions of ten changes of which so many are always open.
#[divan::bench(args = [10, 10_000], sample_count = 10)]
fn replay_with_open_transactions(bencher: Bencher, open: usize) {
    let mut log = String::from("ur,op,table,plan\n");
    for at in 0..2_000_000 {
        let thread = at % open;
        let turn = at / open + at % open;
        let ur = turn / 11 * open + thread;
        let line = if turn % 11 == 10 {
            "commit,"
        } else {
            "U,stock"
        };
        writeln!(log, "{ur},{line},P").unwrap();
    }
    time_replay(bencher, &write(&format!("open-{open}.csv"), log), &plan(0));
}

/// A million changes, in transactions of ten that overlap, and out of order.
#[divan::bench(args = SCALES, sample_count = 3)]
fn replay_a_change_list(bencher: Bencher, scale: usize) {
    let count = 1_000_000 / scale;
    let mut list = String::from("ur,op,table,plan,position,commit_position\n");
    for at in 0..count {
        let position = at * 7919 % count;
        let ur = position / 10;
        writeln!(list, "{ur},U,stock,P,{position:X},{:X}", ur * 10 + 500).unwrap();
    }
    time_replay(bencher, &write("list.csv", list), &plan(0));
}

#[divan::bench(args = [Log::Plain, Log::ATenth], sample_count = 7)]
fn derive(bencher: Bencher, log: Log) {
    let file = log.file();
    let plan = plan(0);
    bencher.bench(|| import_file(&[InputKind::Log], &file, &plan.scenario).unwrap());
}
