//! The arithmetic of a load.

use crate::load::{BUFFERED_READERS, Blocking, LoadPlan, MESSAGE, Timing};
use crate::quantity::Duration;
use crate::report::cell::{Cell, Figure};
use crate::scenario::{Load, LoadMode};
use crate::text::{cut, first_few};

pub const ASSUMPTIONS: [&str; 3] = [
    "The vendor's: messages of 32,000 bytes, the processes of a load and their order, and 16 \
     buffers for readers.",
    "Ours: -T whenever there are two imports or more, an initial process for each source, the \
     maintenance commands, and the time, which is a best case because it ignores shared CPUs and \
     disks.",
    "These figures and commands have not been tested against a NonStop system.",
];

fn blocking([records, bytes]: [&'static str; 2], blocking: Blocking) -> [Figure; 2] {
    let length = blocking.record_length;
    [
        Figure::new(
            records,
            blocking.records,
            format!("whole records of {length} bytes in {MESSAGE}"),
        ),
        Figure::new(
            bytes,
            blocking.bytes,
            format!("{} x {length}", blocking.records),
        ),
    ]
}

pub fn figures(section: &Load, load: &LoadPlan) -> Vec<Figure> {
    let mut figures = load
        .timing
        .as_ref()
        .map(|timing| times(section, timing))
        .unwrap_or_default();
    figures.extend(blocking(
        ["Records a message, in", "Bytes used, in"],
        load.input,
    ));
    figures.extend(blocking(
        ["Records a message, out", "Bytes used, out"],
        load.output,
    ));
    figures
}

fn times(section: &Load, timing: &Timing) -> Vec<Figure> {
    let [read, convert, write] = timing.stages;
    let reading = format!("the largest source, {} / {}", read.records, read.rate);
    let how = match (section.mode, section.workers) {
        (LoadMode::Maintenance, Some(workers)) => {
            format!(
                "the longer of {reading}, and {} x (1/{} + 1/{}) / {workers}",
                read.records, convert.rate, write.rate
            )
        }
        _ => format!(
            "the longest of {reading}; the largest partition, {} / {}; and that / {}",
            convert.records, convert.rate, write.rate
        ),
    };
    let mut figures = vec![Figure::new(
        "Best-case time",
        Cell::measure(timing.time),
        how,
    )];
    figures.extend(
        timing
            .fullness
            .zip(section.window_minutes)
            .map(|(fullness, minutes)| {
                Figure::new(
                    "Window used",
                    Cell::measure(fullness),
                    format!("{} of {}", timing.time, Duration::from_minutes(minutes)),
                )
            }),
    );
    figures.push(Figure::new(
        "Bottleneck",
        Cell::measure(timing.bottleneck),
        "a pipeline runs at its slowest stage",
    ));
    figures.extend(timing.cost_of_unevenness.map(|cost| {
        Figure::new(
            "Cost of unevenness",
            Cell::measure(cost),
            format!("equal partitions would take {}", timing.time.above(cost)),
        )
    }));
    figures.extend(timing.advised_workers.map(|workers| {
        let how = format!(
            "{} x (1/{} + 1/{}), rounded up, keep up with reading; at most {BUFFERED_READERS}",
            read.rate, convert.rate, write.rate
        );
        Figure::new("Advised workers", workers, how)
    }));
    figures
}

/// The whole load in a line.
pub fn answer(load: &LoadPlan) -> String {
    let records = load.records.of("record");
    match &load.timing {
        Some(timing) => format!(
            "{records} in {} at best, limited by the {} stage",
            timing.time, timing.bottleneck
        ),
        None => format!("{records} to load. Give the rates to see a time."),
    }
}

/// What must hold on the night, which no figure shows.
pub fn conditions(section: &Load) -> Vec<String> {
    let mut conditions = Vec::new();
    let bare = section
        .sources
        .iter()
        .filter(|source| source.layout.is_none() && !source.file.ends_with(')'));
    let files = first_few(bare.map(|source| cut(&source.file, 40)), 5);
    if !files.is_empty() {
        conditions.push(format!(
            "No `layout` is given for {files}, so each block will count as one record."
        ));
    }
    if section.mode == LoadMode::Load {
        conditions.push("A parallel load needs a range-partitioned table with no indexes.".into());
    }
    conditions
}
