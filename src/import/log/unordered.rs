//! Puts the logs that come in any order into log order, and ends each transaction at its place.

use std::mem;

use super::clock::Clock;
use super::event::{Action, Event, Events, FileNames, NEVER, Order};
use crate::import::notice::Notify;
use crate::import::sorter::{Sorted, Sorter};
use crate::import::source::InputError;
use crate::quantity::LogTime;
use crate::scenario::LowerBound;
use crate::staging::{Ending, LogFacts};

/// What CDC gives as the CCID of a change that was made outside any transaction.
const NO_TRANSACTION: &str = "0";

/// Events are sorted by their position and, at a tie, with changes before ends.
type Placed = (u128, bool, Event);

fn position_of(time: LogTime) -> u128 {
    time.0.abs_diff(i64::MIN).into()
}

/// Makes the commit of an event's transaction.
fn commit_of(event: &Event, position: u128, time: Option<LogTime>) -> Placed {
    let commit = Event {
        commit_position: event.commit_position,
        ur: event.ur.clone(),
        action: Action::End(Ending::Commit),
        time,
        file: event.file,
        ..Event::default()
    };
    (position, true, commit)
}

/// The events of one layout, from all its files, while they wait to be sorted.
pub struct Unordered {
    order: Order,
    sorter: Sorter<Placed>,
    lacks_times: bool,
    first_time: Option<LogTime>,
}

impl Unordered {
    pub fn new(order: Order) -> Self {
        Self {
            order,
            sorter: Sorter::default(),
            lacks_times: false,
            first_time: None,
        }
    }

    pub fn add(&mut self, mut event: Event, clock: &mut Clock) -> Result<(), InputError> {
        if !matches!(event.action, Action::Change(_) | Action::End(_)) {
            event.ur = String::new();
            event.time = None;
            return self.sorter.push((0, false, event));
        }
        self.lacks_times |= event.time.is_none();
        self.first_time = self.first_time.into_iter().chain(event.time).min();
        let mut end = None;
        let position = match (self.order, event.time) {
            (Order::AsWritten | Order::ByPosition, _) => event.position,
            // These are first sorted by their ids, to find each transaction's last record.
            (Order::UntilLastRecord, _) => return self.sorter.push((0, false, event)),
            (_, None) => return Err(InputError::at(event.line, "this row has no time")),
            (Order::ByTime, Some(time)) => position_of(time),
            (Order::FromStartToEnd, Some(start)) => {
                end = clock.end_after(start, &event.end_text, event.line)?;
                event.commit_position = Some(end.map_or(NEVER, position_of));
                position_of(start)
            }
        };
        if let Some(commit) = event.commit_position.filter(|&commit| commit != NEVER) {
            self.sorter.push(commit_of(&event, commit, end))?;
        }
        self.sorter.push((position, event.action.is_end(), event))
    }

    /// An audit record's position is its time, and its transaction ends with its last record. With
    /// no times, the transactions follow one another.
    fn place_audit_records(&mut self) -> Result<(), InputError> {
        let mut by_id = mem::take(&mut self.sorter).sorted()?;
        let mut number = 1;
        let mut latest = None;
        while let Some((_, _, mut event)) = by_id.take()? {
            let time = event.time.filter(|_| !self.lacks_times);
            let position = time.map_or(number, position_of);
            latest = latest.max(time);
            event.commit_position = Some(number);
            let is_last = by_id.peek().is_none_or(|(_, _, next)| next.ur != event.ur);
            if (is_last || event.ur == NO_TRANSACTION) && !event.ur.is_empty() {
                let commit = commit_of(&event, latest.map_or(number, position_of), latest);
                self.sorter.push(commit)?;
                number += 1;
                latest = None;
            }
            self.sorter.push((position, event.action.is_end(), event))?;
        }
        Ok(())
    }

    /// Gives the first time, if every event has one, and the events in order.
    pub fn sorted(
        mut self,
        names: &FileNames,
        facts: &mut LogFacts,
    ) -> Result<(Option<LogTime>, Box<dyn Events>), InputError> {
        if self.order == Order::UntilLastRecord {
            facts.is_audit = true;
            let doubt = "some records have no TIMSTAMP, so no transactions are seen to overlap";
            facts.unreadable_time = self.lacks_times.then(|| doubt.into());
            self.place_audit_records()?;
        } else if self.order == Order::ByTime {
            let doubt = "the time goes back again and again, so we sorted the lines by time";
            facts.doubt(LowerBound::TimesGoBack, doubt.into());
        }
        let events = SortedEvents {
            sorted: self.sorter.sorted()?,
            has_positions: matches!(self.order, Order::ByPosition | Order::FromStartToEnd),
            names: names.clone(),
        };
        Ok((self.first_time, Box::new(events)))
    }
}

struct SortedEvents {
    sorted: Sorted<Placed>,
    has_positions: bool,
    names: FileNames,
}

impl Events for SortedEvents {
    fn read(&mut self, event: &mut Event, _: Notify) -> Result<bool, InputError> {
        let Some((_, is_end, next)) = self.sorted.take()? else {
            return Ok(false);
        };
        *event = next;
        // Each change has brought its transaction's commit, and only the first end counts.
        let is_same_end = |(_, _, other): &Placed| {
            let is_same = (other.commit_position, &other.ur) == (event.commit_position, &event.ur);
            is_end && is_same && event.commit_position.is_some()
        };
        while self.sorted.peek().is_some_and(is_same_end) {
            self.sorted.take()?;
        }
        // Within one second, a transaction may well have two records that look alike.
        let has_a_fraction = event.time.is_some_and(|time| time.0 % LogTime::SECOND != 0);
        if let Some((_, _, other)) = self.sorted.peek()
            && (other.file != event.file && matches!(event.action, Action::Change(_)))
            && (self.has_positions || has_a_fraction)
            && other.checksum() == event.checksum()
        {
            return Err(InputError::new(self.names.overlap(event.file, other.file)));
        }
        Ok(true)
    }
}
