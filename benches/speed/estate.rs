//! A generated estate: 10,000 tables, 1,000 units, 100,000 changes and 50 subscriptions, or a part
//! of that.

use stageplan::import::{ImportError, Imported, InputKind, Sources};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use stageplan::plan::Plan;
use stageplan::store::Document;

pub const SCALES: [usize; 2] = [1, 10];

pub fn table(at: usize) -> String {
    format!("APP{:02}.TABLE_{at:05}", at % 50)
}

/// Unit, table, inserts, updates and deletes.
pub fn changes(unit: usize, scale: usize) -> impl Iterator<Item = (String, [usize; 3])> {
    (0..100).map(move |row| {
        (
            table((unit * 37 + row * 7) % (10_000 / scale)),
            [(unit + row) % 90, row * 3, row % 11],
        )
    })
}

pub fn text(scale: usize) -> String {
    let mut text = String::from("# A generated estate.\nversion: 3\ntables:\n");
    for at in 0..10_000 / scale {
        let length = 40 + at * 13 % 3000;
        let records = (at as u64 * 2_654_435_761) % 4_000_000_000;
        writeln!(
            text,
            "  - {{name: {}, record_length: {length}, records: {records}, growth_per_day: {at}}}",
            table(at)
        )
        .unwrap();
    }
    text += "units_of_recovery:\n";
    for unit in 0..1000 / scale {
        writeln!(
            text,
            "  - name: UNIT_{unit}\n    concurrency: {}   # at month end\n    changes:",
            1 + unit % 40
        )
        .unwrap();
        for (table, [inserts, updates, deletes]) in changes(unit, scale) {
            writeln!(
                text,
                "      - {{table: {table}, inserts: {inserts}, updates: {updates}, deletes: \
                 {deletes}}}"
            )
            .unwrap();
        }
    }
    text += "subscriptions:\n";
    for at in 0..50 {
        writeln!(text, "  - {{name: SUB_{at}, tables: [\"APP{at:02}.*\"]}}").unwrap()
    }
    text += "compare:\n  data_group: APP SYSA SYSB\n  subsets: 100\n  mb_per_second: 900000\n  \
         reposition_ms: 0.001\n  runs:\n";
    let days = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
    for (day, [first, last]) in days.iter().zip([
        [1, 8],
        [9, 16],
        [17, 24],
        [25, 32],
        [33, 40],
        [41, 70],
        [71, 100],
    ]) {
        let minutes = if last > 40 { 480 } else { 120 };
        writeln!(
            text,
            "    - {{day: {day}, first: {first}, last: {last}, start: \"22:00\", \
             window_minutes: {minutes}}}"
        )
        .unwrap();
    }
    text
}

/// Writes an input where benches/memory.sh finds it too.
pub fn write(name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, contents).unwrap();
    path
}

pub fn file(scale: usize) -> PathBuf {
    write(&format!("estate-{scale}.yaml"), text(scale))
}

/// The estate with ten what-ifs: two of each kind of step.
pub fn with_what_ifs(scale: usize) -> PathBuf {
    let mut text = text(scale) + "what_ifs:\n";
    for at in 0..2 {
        for (kind, step) in [
            (
                "rows",
                format!("units: [\"UNIT_*{at}\"], rows_percent: 200"),
            ),
            (
                "jobs",
                format!("units: [\"UNIT_*{at}\"], concurrency_percent: 150"),
            ),
            ("commits", format!("units: [UNIT_{at}], commit_every: 1000")),
            ("bytes", format!("tables: [\"APP0{at}.*\"], add_bytes: 200")),
            (
                "move",
                format!("tables: [\"APP0{at}.*0{at}\"], from: SUB_{at}, to: NEW"),
            ),
        ] {
            writeln!(text, "  - {{name: {kind} {at}, steps: [{{{step}}}]}}").unwrap();
        }
    }
    write(&format!("what-ifs-{scale}.yaml"), text)
}

/// Each subscription has ten patterns, with no fixed start or end to look up.
pub fn with_500_patterns() -> PathBuf {
    let mut text = text(1);
    for at in 0..50 {
        let patterns: Vec<String> = (0..10)
            .map(|digit| format!("*{at:02}.TABLE_0{digit}*"))
            .collect();
        text = text.replace(&format!("[\"APP{at:02}.*\"]"), &format!("{patterns:?}"));
    }
    write("patterns.yaml", text)
}

pub fn open(scale: usize) -> (Document, Plan) {
    let document = Document::open(&file(scale)).unwrap();
    let plan = document.plan().unwrap();
    (document, plan)
}

pub fn import_file(
    kinds: &'static [InputKind],
    file: &std::path::Path,
    into: &stageplan::scenario::Scenario,
) -> Result<Imported, ImportError> {
    stageplan::import::import(
        &Sources::new(file, kinds),
        into,
        &mut stageplan::quantity::unwatched,
    )
}
