//! The arithmetic of a load.

use crate::load::{BUFFERED_READERS, LoadPlan, MESSAGE, Timing};
use crate::quantity::Duration;
use crate::report::cell::{Cell, Figures};
use crate::scenario::{Load, LoadMode};

pub const ASSUMPTIONS: [&str; 3] = [
    "The vendor's: messages of 32,000 bytes, the processes of a load and their order, and 16 \
     buffers for readers.",
    "Ours: -T whenever there are two imports or more, an initial process for each source, the \
     maintenance commands, and the time, which is a best case because it ignores shared CPUs and \
     disks.",
    "These figures and commands have not been tested against a NonStop system.",
];

pub fn figures(section: &Load, load: &LoadPlan) -> Figures {
    let mut figures = Figures::default();
    if let Some(timing) = &load.timing {
        times(&mut figures, section, timing);
    }
    for (way, blocking) in [("in", load.input), ("out", load.output)] {
        let records = blocking.records;
        let length = blocking.record_length;
        let how = format!("whole records of {length} bytes in {MESSAGE}");
        figures.add(&format!("Records a message, {way}"), records, how);
        let how = format!("{records} x {length}");
        figures.add(&format!("Bytes used, {way}"), blocking.bytes, how);
    }
    figures
}

fn times(figures: &mut Figures, section: &Load, timing: &Timing) {
    let [read, convert, write] = timing.stages;
    let reading = format!("the largest source, {} / {}", read.records, read.rate);
    let each = format!("(1/{} + 1/{})", convert.rate, write.rate);
    let how = match (section.mode, section.workers) {
        (LoadMode::Maintenance, Some(workers)) => format!(
            "the longer of {reading}, and {} x {each} / {workers}",
            read.records
        ),
        _ => format!(
            "the longest of {reading}; the largest partition, {} / {}; and that / {}",
            convert.records, convert.rate, write.rate
        ),
    };
    figures.add("Best-case time", timing.time, how);
    if let Some((fullness, minutes)) = timing.fullness.zip(section.window_minutes) {
        let how = format!("{} of {}", timing.time, Duration::from_minutes(minutes));
        figures.add("Window used", Cell::measure(fullness), how);
    }
    let how = "a pipeline runs at its slowest stage";
    figures.add("Bottleneck", Cell::measure(timing.bottleneck), how);
    if let Some(cost) = timing.cost_of_unevenness {
        let how = format!("equal partitions would take {}", timing.time.above(cost));
        figures.add("Cost of unevenness", cost, how);
    }
    if let Some(workers) = timing.advised_workers {
        let how = match section.window_minutes.filter(|_| timing.can_fit) {
            Some(minutes) => format!(
                "the fewest that fit the window of {}",
                Duration::from_minutes(minutes)
            ),
            None => format!(
                "{} x {each}, rounded up, keep up with reading; at most {BUFFERED_READERS}",
                read.rate
            ),
        };
        figures.add("Advised workers", workers, how);
    }
}

/// Sums up the whole load in a line.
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
    let condition = "A parallel load needs a range-partitioned table with no indexes.";
    Vec::from_iter((section.mode == LoadMode::Load).then(|| condition.into()))
}
