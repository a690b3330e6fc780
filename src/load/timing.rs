//! Our best-case time for a load: a pipeline runs at its slowest stage, and CPUs and disks are
//! never shared.

use std::fmt;

use serde::Serialize;

use crate::quantity::{Count, Decimal, Duration, Overflow, Ratio};
use crate::scenario::{Load, LoadMode};

/// An initial process has buffers for this many readers.
pub const BUFFERED_READERS: Count = Count(16);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Read,
    Convert,
    Write,
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Read => "read",
            Self::Convert => "convert",
            Self::Write => "write",
        })
    }
}

/// The busiest process of one stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StageTime {
    pub stage: Stage,
    /// Records a second.
    pub rate: Count,
    pub records: Count,
    pub time: Duration,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timing {
    pub stages: [StageTime; 3],
    pub time: Duration,
    pub bottleneck: Stage,
    pub fullness: Option<Ratio>,
    /// Equal partitions would save a load this much time.
    pub cost_of_unevenness: Option<Duration>,
    /// Maintenance takes these times with 1, 2, ... 16 workers.
    pub by_workers: Vec<Duration>,
    /// In maintenance, this is the fewest workers that fit the window or, if none do, that keep up
    /// with reading.
    pub advised_workers: Option<Count>,
    /// Whether some number of workers fits the window.
    pub can_fit: bool,
    /// The time of the processes after the initial one. A worker both converts and writes.
    pub downstream: Duration,
}

pub(super) fn partition_records(load: &Load, records: Count) -> Vec<Count> {
    let part = |share: Option<Decimal>| match share {
        Some(share) => (records.wide() * share.wide()).div_ceil(Decimal::HUNDRED.wide()) as u64,
        None => records.0.div_ceil(load.partitions.len() as u64),
    };
    load.partitions
        .iter()
        .map(|partition| Count(part(partition.share_percent)))
        .collect()
}

impl StageTime {
    fn new(stage: Stage, records: Count, rate: Count) -> Result<Self, Overflow> {
        Ok(Self {
            stage,
            rate,
            records,
            time: Duration::from_fraction(records.wide() * 1000, rate.wide())?,
        })
    }
}

impl Timing {
    pub(super) fn new(
        load: &Load,
        records: Count,
        partitions: &[Count],
    ) -> Result<Option<Self>, Overflow> {
        let rates = &load.rates;
        let (Some(read), Some(convert), Some(write)) = (rates.read, rates.convert, rates.write)
        else {
            return Ok(None);
        };
        let sources = load.sources.iter().map(|source| source.records);
        let source = sources.max().unwrap_or_default();
        let workers = load.workers.unwrap_or(Count(1));
        let busiest = partitions.iter().copied().max();
        let busiest = busiest.unwrap_or(Count(source.0.div_ceil(workers.0)));
        let reading = StageTime::new(Stage::Read, source, read)?;
        let converting = StageTime::new(Stage::Convert, busiest, convert)?;
        let writing = StageTime::new(Stage::Write, busiest, write)?;
        let stages = [reading, converting, writing];
        let slower = if write < convert { writing } else { converting };

        let mut cost_of_unevenness = None;
        let mut by_workers = vec![];
        let mut advised_workers = None;
        let downstream = if load.mode == LoadMode::Load {
            let each = Count(records.0.div_ceil(partitions.len() as u64));
            let even = StageTime::new(slower.stage, each, slower.rate)?;
            cost_of_unevenness = Some(slower.time.above(even.time.max(reading.time)));
            slower.time
        } else {
            // A worker converts and then writes, so a record takes it 1/convert + 1/write = sum /
            // product seconds.
            let sum = convert.wide() + write.wide();
            let product = convert.wide() * write.wide();
            let with = |workers: u64| {
                Duration::from_fraction(source.wide() * 1000 * sum, product * u128::from(workers))
            };
            by_workers = (1..=BUFFERED_READERS.0)
                .map(|n| Ok(with(n)?.max(reading.time)))
                .collect::<Result<_, _>>()?;
            advised_workers =
                Some(Count::checked((read.wide() * sum).div_ceil(product))?.min(BUFFERED_READERS));
            with(workers.0)?
        };
        let time = downstream.max(reading.time);
        let window = load.window_minutes.map(Duration::from_minutes);
        let fewest_that_fit = by_workers.iter().position(|&time| Some(time) <= window);
        let fewest_that_fit = fewest_that_fit.map(|at| Count::from(at + 1));
        Ok(Some(Self {
            stages,
            time,
            bottleneck: if reading.time >= downstream {
                Stage::Read
            } else {
                slower.stage
            },
            fullness: window.map(|window| time.share_of(window)),
            cost_of_unevenness,
            by_workers,
            advised_workers: fewest_that_fit.or(advised_workers),
            can_fit: fewest_that_fit.is_some(),
            downstream,
        }))
    }
}
