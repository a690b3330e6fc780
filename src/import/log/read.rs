//! Reads the files of a log, one after another, into a replay or into units of recovery.

use std::ops::ControlFlow;
use std::path::Path;

use super::file::LogFile;
use super::lanes::Lanes;
use super::layout::{Layout, Shape};
use super::options::{LogOptions, Logs};
use super::order::Unordered;
use super::raw::{Batch, RawRow};
use super::resolve::Resolver;
use super::source::{Meter, STANDARD_INPUT};
use crate::import::error::{ImportError, InputError};
use crate::plan::Plan;
use crate::quantity::{Progress, Ratio};
use crate::staging::{Derived, Deriver, Observer, Replay, ReplayInputs, Tracker};
use crate::text::first_few;

pub fn replay(logs: &Logs, plan: &Plan, progress: Progress) -> Result<Replay, ImportError> {
    read(logs, plan, &mut (), progress)
}

pub fn derive(logs: &Logs, plan: &Plan, progress: Progress) -> Result<Derived, ImportError> {
    let mut deriver = Deriver::default();
    let replay = read(logs, plan, &mut deriver, progress)?;
    replay
        .require_ends()
        .map_err(|why| in_all(logs, InputError::new(why)))?;
    Ok(deriver.finish(replay))
}

fn name_of(path: &Path) -> &Path {
    if path == STANDARD_INPUT {
        Path::new("standard input")
    } else {
        path
    }
}

fn in_all(logs: &Logs, error: InputError) -> ImportError {
    error.in_file(Path::new(&first_few(
        logs.files.iter().map(|file| name_of(file).display()),
        3,
    )))
}

fn read(
    logs: &Logs,
    plan: &Plan,
    observer: &mut dyn Observer,
    progress: Progress,
) -> Result<Replay, ImportError> {
    let mut reading = LogReading {
        resolver: Resolver::new(&plan.scenario, &logs.options),
        lanes: Lanes::new(Tracker::new(ReplayInputs::of(plan.workload()), observer)),
        unordered: Unordered::new(),
        shape: None,
        meter: Meter::of(&logs.files),
        progress,
    };
    for path in &logs.files {
        reading
            .file(path, &logs.options)
            .map_err(|error| error.in_file(name_of(path)))?;
    }
    let replay = reading.finish().map_err(|error| in_all(logs, error))?;
    match observer.refusal() {
        Some(refusal) => Err(in_all(logs, InputError::new(refusal))),
        None => Ok(replay),
    }
}

struct LogReading<'a> {
    resolver: Resolver<'a>,
    lanes: Lanes<'a>,
    unordered: Unordered,
    /// That of the first file.
    shape: Option<Shape>,
    meter: Meter,
    progress: Progress<'a>,
}

/// Where rows must be sorted, reading them is the first half of the work.
fn half(done: Ratio, halves_before: u32) -> Ratio {
    Ratio::new((done.scale(500) + 500 * halves_before).into(), 1000)
}

fn tell(progress: Progress, done: Ratio) -> Result<(), String> {
    match progress(done) {
        ControlFlow::Continue(()) => Ok(()),
        ControlFlow::Break(()) => Err("the reading was stopped".into()),
    }
}

impl LogReading<'_> {
    fn file(&mut self, path: &Path, options: &LogOptions) -> Result<(), InputError> {
        let file = LogFile::open(path, &self.meter, options)?;
        let shape = *self.shape.get_or_insert(file.layout.shape);
        if shape != file.layout.shape {
            let message = format!(
                "this is {}, and the first file is {shape}: read one shape at a time",
                file.layout.shape
            );
            return Err(InputError::at(file.layout.header_line, message));
        }
        let ignored = &mut self.resolver.facts.ignored_columns;
        for title in file.layout.header.ignored() {
            if !ignored.contains(&title) {
                ignored.push(title);
            }
        }
        while file.next_batch(|batch| self.batch(&file.layout, batch))? {
            if let Some(refusal) = self.lanes.tracker.refusal() {
                return Err(InputError::new(refusal));
            }
            let read = self.meter.share_read();
            tell(
                self.progress,
                if shape == Shape::Log {
                    read
                } else {
                    half(read, 0)
                },
            )
            .map_err(InputError::new)?;
        }
        Ok(())
    }

    fn batch(&mut self, layout: &Layout, batch: &Batch) -> Result<(), InputError> {
        for raw in batch.rows() {
            self.row(layout, raw).map_err(|why| raw.error(why))?;
        }
        Ok(())
    }

    #[inline]
    fn row(&mut self, layout: &Layout, raw: RawRow) -> Result<(), String> {
        let Some(row) = self.resolver.resolve(layout, raw)? else {
            return Ok(());
        };
        if layout.shape == Shape::Log {
            return self.lanes.take(row.ur, &row);
        }
        // Once the rows are sorted, a bad name's line would be unknown.
        self.lanes.plans.of(row.plan)?;
        match layout.shape {
            Shape::Audit => self.unordered.add_audited(&row),
            _ => self.unordered.add_listed(layout, raw, &row),
        }
    }

    fn finish(mut self) -> Result<Replay, InputError> {
        let mut facts = self.resolver.finish()?;
        facts.is_audit = self.shape == Some(Shape::Audit);
        if self.unordered.lacks_times() {
            facts.unreadable_time.get_or_insert(
                "some records have no TIMSTAMP, so no transactions are seen to overlap".into(),
            );
        }
        self.unordered
            .replay(&mut self.lanes, &mut |done| {
                tell(self.progress, half(done, 1))
            })
            .map_err(InputError::new)?;
        self.lanes.tracker.finish(facts).map_err(InputError::new)
    }
}
