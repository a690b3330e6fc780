//! One file of a log, and what its first events tell. It is opened again when its turn comes.

use std::sync::Arc;

use super::clock::Clock;
use super::event::{Event, Events, Log, Order};
use super::repeats::Start;
use crate::import::lines::{Meter, SetAside};
use crate::import::source::Head;
use crate::import::source::{InputError, Lines, Reading};
use crate::quantity::LogTime;

const FIRST_EVENTS: usize = 2000;

pub struct LogFile {
    pub name: Arc<str>,
    /// The file's size on the disk, or 0 for a pipe.
    pub(super) bytes: u64,
    pub(super) order: Order,
    pub(super) may_be_audit: bool,
    pub(super) start: Start,
    /// The first and the last time among the first events, if they have times.
    pub(super) times: Vec<String>,
    pub(super) is_day_first: Option<bool>,
    layout: &'static dyn Layout,
    lines: SetAside,
}

/// One way of laying out a log.
pub trait Layout: Sync {
    fn recognises(&self, head: &Head, reading: &Reading) -> bool;
    fn open(&self, lines: Lines, reading: &Reading) -> Result<Log, InputError>;
}

impl LogFile {
    pub(super) fn new(
        lines: Lines,
        layout: &'static dyn Layout,
        reading: &Reading,
    ) -> Result<Self, InputError> {
        let mut log = layout.open(lines.start(), reading)?;
        let mut event = Event::default();
        let mut clock = Clock::default();
        let mut start = Start::default();
        let mut times = Vec::new();
        let mut previous = None;
        let mut steps_back = 0;
        for _ in 0..FIRST_EVENTS {
            match log.events.read(&mut event, &mut |_, _| {}) {
                Ok(true) => start.add(&event),
                // A fault at the end of the head may be none in the whole file.
                Err(error) if lines.is_all_in_head() => return Err(error),
                _ => break,
            }
            if !event.time_text.is_empty() {
                times.truncate(1);
                times.push(event.time_text.clone());
                let time = clock.read(&event.time_text);
                steps_back += usize::from(goes_back(previous, time));
                previous = time;
            }
        }
        // One step back may be the end of summer time. More show that the lines are in another order.
        let is_shuffled = log.order == Order::AsWritten && steps_back > 1;
        Ok(Self {
            name: Arc::clone(&lines.name),
            bytes: lines.path.metadata().map_or(0, |file| file.len()),
            order: if is_shuffled {
                Order::ByTime
            } else {
                log.order
            },
            may_be_audit: log.may_be_audit,
            start,
            times,
            is_day_first: clock.is_day_first,
            layout,
            lines: lines.set_aside(),
        })
    }

    pub(super) fn open(
        self,
        meter: &Meter,
        reading: &Reading,
    ) -> Result<Box<dyn Events>, InputError> {
        Ok(self.layout.open(self.lines.open(meter)?, reading)?.events)
    }
}

/// Clocks differ a little, so only a step of more than a minute counts.
pub(super) fn goes_back(before: Option<LogTime>, after: Option<LogTime>) -> bool {
    let step = before
        .zip(after)
        .map(|(before, after)| before.0.saturating_sub(after.0));
    step > Some(LogTime::MINUTE)
}
